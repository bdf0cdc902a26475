package generator

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read"
	"benchbook/generator/report"
)

// A reading is one file read one way. Blocks that read a file alike share it.
type reading struct {
	path string
	data *config.Data
	file *read.File
	err  error
}

// read reads what the data blocks name, and lists each file once in a.Files.
func (run *Run) read(a *report.Analysis) ([]shape.Input, error) {
	readings, byBlock, recorded, err := run.plan()
	var problems diag.List
	problems.Add(err)
	parallel.For(len(readings), 1, func(i int) { run.readFile(readings[i]) })

	sources, public := map[string]*dataset.Source{}, map[string]bool{}
	for _, r := range readings {
		if problems.Add(r.data.Blame("path", r.err)); r.err != nil {
			continue
		}
		if sources[r.path] == nil {
			sources[r.path] = r.file.Source
			r.file.Source.Public = run.publicName(r.path, public)
			a.Files, run.Inputs = append(a.Files, r.file), append(run.Inputs, r.path)
			run.Warnings = append(run.Warnings, r.file.Warnings...)
		}
		for _, t := range r.file.Tables {
			t.Sources[0] = sources[r.path]
		}
	}
	inputs := make([]shape.Input, len(byBlock))
	for i, paths := range recorded {
		inputs[i].Data = run.Experiment.Data[i]
		problems.Add(run.readRecorded(paths, &inputs[i], public))
	}
	if err := problems.Err(); err != nil {
		return nil, err
	}
	for i, readings := range byBlock {
		for _, r := range readings {
			inputs[i].Tables = append(inputs[i].Tables, r.file.Tables...)
		}
	}
	return inputs, nil
}

// plan lists the readings to do, and those and the recorded runs that each data block needs.
func (run *Run) plan() (readings []*reading, byBlock [][]*reading, recorded [][]string, err error) {
	var problems diag.List
	type use struct{ path, how string }
	shared, selected := map[use]*reading{}, map[use]bool{}
	e := run.Experiment
	here := sync.OnceValue(func() string { dir, _ := os.Getwd(); return dir })
	for i := range e.Data {
		data := &e.Data[i]
		paths, err := run.Files.Expand(data.Path)
		problems.Add(data.Blame("path", err))
		how := fmt.Sprint(data.Dimensions, data.Metrics, data.Decimal, data.Pattern)
		what := fmt.Sprint(how, data.Has, data.Ignore, data.Labels, data.Split)
		var own []*reading
		runs, paths := run.separateRuns(data, paths)
		for _, name := range paths {
			if name != data.Path && run.isOwnFile(name) {
				continue
			}
			// Only two blocks can name one file, and perhaps in two ways.
			file := name
			if len(e.Data) > 1 {
				if file = filepath.Clean(run.Files.Display(name)); !filepath.IsAbs(file) {
					file = filepath.Join(here(), file)
				}
			}
			if selected[use{file, what}] {
				problems.Add(data.At("path").Errorf("%s is read twice in the same way, which would double its runs", run.Files.Display(name)).
					WithHint("remove one of the two, or label them apart"))
			}
			if selected[use{file, what}] = true; shared[use{name, how}] == nil {
				shared[use{name, how}] = &reading{path: name, data: data}
				readings = append(readings, shared[use{name, how}])
			}
			if own = append(own, shared[use{name, how}]); data.Publish {
				run.raw = append(run.raw, name)
			}
		}
		byBlock, recorded = append(byBlock, own), append(recorded, runs)
	}
	return readings, byBlock, recorded, problems.Err()
}

// isOwnFile reports whether a file that a folder or glob took in is part of the write-up.
func (run *Run) isOwnFile(name string) bool {
	return name == run.Experiment.Notes || slices.Contains([]string{".toml", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"}, strings.ToLower(path.Ext(name)))
}

func (run *Run) readFile(r *reading) {
	file, err := run.Files.OpenResults(r.path)
	if r.err = err; err == nil {
		defer file.Close()
		opts := r.data.Options
		opts.Dimensions = slices.Concat(opts.Dimensions, run.trendDimensions(r.data))
		r.file, r.err = read.Read(run.Files.Display(r.path), file, read.Options{Options: opts, Checksum: run.Checksums})
	}
}

// publicName names a file without the build machine's folders, and unlike any name taken so far.
func (run *Run) publicName(name string, taken map[string]bool) string {
	if name = filepath.ToSlash(name); name == "-" {
		name = "standard input"
	} else if config.IsInside(name) {
		name = strings.TrimPrefix(path.Clean(name), run.Experiment.Dir+"/")
	} else {
		name = path.Base(name)
	}
	for n, base := 2, name; taken[name]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	taken[name] = true
	return name
}
