package input

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read"
	"benchbook/generator/read/criterion"
	"benchbook/generator/read/rounds"
	"benchbook/generator/read/source"
	"benchbook/generator/recorded"
)

// A reading is one file read one way. Blocks that read a file alike share it.
type reading struct {
	path string
	data *config.Data
	file *read.File
	err  error

	dimensions, metrics []string // the roles that other files settle
	isAlone             bool
}

// Read reads what the experiment's data blocks name.
func (loader *Loader) Read() (analysis.Input, error) {
	in := analysis.Input{Experiment: loader.Experiment}
	readings, byBlock, histories, err := loader.plan()
	var problems diag.List
	problems.Add(err)
	described, descriptions, err := loader.Files.Formats()
	loader.Inputs = append(loader.Inputs, descriptions...)
	if err != nil {
		problems.Add(err)
		return analysis.Input{}, problems
	}
	if len(readings) == 1 && len(slices.Concat(histories...)) == 0 {
		readings[0].isAlone = true
	}
	parallel.For(len(readings), 1, func(i int) { loader.readFile(readings[i], described) })
	stale := loader.agreeOnRoles(readings)
	parallel.For(len(stale), 1, func(i int) { loader.readFile(stale[i], described) })
	freeText(readings)
	problems.Add(failRounds(readings))
	failUnfinished(readings)
	failGaps(readings)
	failChangedChecksums(readings)
	problems.Add(checkGrouping(readings))

	sources, public := map[string]*dataset.Source{}, map[string]bool{}
	for _, r := range readings {
		if r.err != nil {
			problems.Add(r.data.Blame("path", r.err))
			continue
		}
		if sources[r.path] == nil {
			sources[r.path] = r.file.Source
			r.file.Source.Public = loader.publicName(r.path, public)
			r.file.Source.IsRound = rounds.IsRound(r.path)
			in.Files = append(in.Files, r.file)
			loader.Inputs = append(loader.Inputs, r.path)
			loader.Warnings = append(loader.Warnings, r.file.Warnings...)
		}
		for _, t := range r.file.Tables {
			t.Sources[0] = sources[r.path]
		}
	}
	in.Blocks = make([]shape.Input, len(byBlock))
	for i, paths := range histories {
		data := loader.Experiment.Data[i]
		in.Blocks[i].Data = data
		if len(paths) == 0 {
			continue
		}
		history, block, err := recorded.Load(loader.Files, paths, data)
		if err != nil {
			problems.Add(err)
			continue
		}
		history.Source.Public = loader.publicName(data.Path, public)
		in.Blocks[i], in.Histories = block, append(in.Histories, history)
		in.Experiment = in.Experiment.WithDefaultTrend()
		loader.Inputs = append(loader.Inputs, paths...)
	}
	if err := problems.Err(); err != nil {
		return analysis.Input{}, err
	}
	for i, readings := range byBlock {
		for _, r := range readings {
			in.Blocks[i].Tables = append(in.Blocks[i].Tables, r.file.Tables...)
		}
		copies := loader.labelCriterion(&in.Blocks[i], readings)
		in.Files = slices.DeleteFunc(in.Files, func(f *read.File) bool { return len(f.Tables) == 1 && copies[f.Tables[0]] })
		if err := loader.labelSides(&in.Blocks[i], readings); err != nil {
			return analysis.Input{}, err
		}
	}
	labelSubjects(in)
	labelRates(in)
	if loader.Settle != nil {
		var warnings diag.List
		in, warnings = loader.Settle(in)
		loader.Warnings = append(loader.Warnings, warnings...)
		return in, nil
	}
	return withLoadsOfGlobs(in), nil
}

// plan lists the readings to do, and those and the recorded runs that each data block needs.
func (loader *Loader) plan() (readings []*reading, byBlock [][]*reading, histories [][]string, err error) {
	var problems diag.List
	type use struct{ path, how string }
	shared, selected := map[use]*reading{}, map[use]bool{}
	e, reruns := loader.Experiment, loader.rerunFiles()
	here := sync.OnceValue(func() string { dir, _ := os.Getwd(); return dir })
	for i := range e.Data {
		data := &e.Data[i]
		paths, err := loader.Files.Expand(data.Path)
		problems.Add(data.Blame("path", err))
		how := fmt.Sprint(data.Dimensions, data.Metrics, data.Decimal, data.Pattern, data.Requests)
		what := fmt.Sprint(how, data.Has, data.Ignore, data.Labels, data.Split)
		var own []*reading
		runs, paths := loader.separateRuns(data, criterion.Pick(paths))
		for _, name := range paths {
			if name != data.Path && (loader.isOwnFile(name) || reruns[name]) {
				continue
			}
			// Only two blocks can name one file, and perhaps in two ways.
			file := name
			if len(e.Data) > 1 {
				if file = filepath.Clean(loader.Files.Display(name)); !filepath.IsAbs(file) {
					file = filepath.Join(here(), file)
				}
			}
			if selected[use{file, what}] {
				problems.Add(data.At("path").Errorf("%s is read twice in the same way, which would double its runs", loader.Files.Display(name)).
					WithHint("remove one of the two, or label them apart"))
			}
			if selected[use{file, what}] = true; shared[use{name, how}] == nil {
				shared[use{name, how}] = &reading{path: name, data: data}
				readings = append(readings, shared[use{name, how}])
			}
			if own = append(own, shared[use{name, how}]); data.Publish {
				loader.Raw = append(loader.Raw, name)
			}
		}
		byBlock, histories = append(byBlock, own), append(histories, runs)
	}
	return readings, byBlock, histories, problems.Err()
}

// separateRuns divides a block's files into histories and results to read. An experiment's
// own runs are left to the block that stands for them, even where another names their folder.
func (loader *Loader) separateRuns(data *config.Data, paths []string) (runs, others []string) {
	own := loader.Experiment.History + "/"
	for _, name := range paths {
		isOwn := own != "/" && strings.HasPrefix(name, own) && path.Ext(name) == config.RunExtension
		if isOwn && data.Recorded {
			runs = append(runs, name)
		} else if !isOwn && !data.Recorded {
			others = append(others, name)
		}
	}
	if data.Recorded {
		return runs, nil
	}
	return recorded.Split(loader.Files, others)
}

// isOwnFile reports whether a file that a folder or glob took in is part of the write-up.
func (loader *Loader) isOwnFile(name string) bool {
	return name == loader.Experiment.Notes || slices.Contains([]string{".toml", ".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif"}, strings.ToLower(path.Ext(name)))
}

func (loader *Loader) readFile(r *reading, described []source.Format) {
	file, err := loader.Files.OpenResults(r.path)
	if r.err = err; err == nil {
		defer file.Close()
		opts := r.data.Options
		opts.IsAlone = r.isAlone
		opts.Formats = slices.Concat(opts.Formats, described)
		opts.Dimensions = slices.Concat(opts.Dimensions, r.dimensions, analysis.NeededDimensions(loader.Experiment, r.data))
		opts.Metrics = slices.Concat(opts.Metrics, r.metrics)
		readResults := read.Read
		if rounds.FailureOf(r.path) != dataset.NoFailure {
			readResults = readFailedRound
		}
		r.file, r.err = readResults(loader.Files.Display(r.path), file, read.Options{Options: opts, Checksum: loader.Checksums})
	}
}

// freeText lets the analysis reuse the memory of long files. The collector would first wait for as much again.
func freeText(readings []*reading) {
	const long = 8 << 20
	size := 0
	for _, r := range readings {
		if r.file != nil {
			size += r.file.TextSize
		}
	}
	if size >= long {
		runtime.GC()
	}
}

// publicName names a file without the build machine's folders, and unlike any name taken so far.
func (loader *Loader) publicName(name string, taken map[string]bool) string {
	if name = filepath.ToSlash(name); name == "-" {
		name = "standard input"
	} else if config.IsInside(name) {
		name = strings.TrimPrefix(path.Clean(name), loader.Experiment.Dir+"/")
	} else {
		name = path.Base(name)
	}
	for n, base := 2, name; taken[name]; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	taken[name] = true
	return name
}
