package input

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// fileDimension holds the names of the files on a command line, unless the results use that word.
const fileDimension = "file"

// Arguments are what a command line says in place of a config.
type Arguments struct {
	// Files are paths, folders or globs, each perhaps written name=path. "-" is Stdin.
	Files   []string
	Stdin   io.Reader
	Reading source.Options
	// Compare says how to compare, or is nil for no comparison. Without By it sets several files
	// against the first, and looks for alternatives within a single file.
	Compare *config.Compare
}

// Loader returns the loader of an experiment made in memory. Files become values of a dimension where
// they are compared or named. Otherwise they are parts of one set of results.
func (args Arguments) Loader() (*Loader, error) {
	names, paths, err := splitArguments(args.Files)
	if err != nil {
		return nil, err
	}
	if names, paths, err = expandRuns(names, paths); err != nil {
		return nil, err
	}
	byFile := args.Compare != nil && args.Compare.By == "" && len(paths) > 1
	isUnnamed := !slices.ContainsFunc(names, func(name string) bool { return name != "" })
	labelled := byFile || !isUnnamed
	nameFiles(names, paths)

	e := &config.Experiment{ID: "report", Dir: ".", Title: privacy.Hide(args.title(names, byFile))}
	for i, path := range paths {
		data := config.Data{Path: path, Options: args.Reading}
		if labelled {
			data.Labels = []config.Label{{Name: fileDimension, Value: names[i]}}
		}
		e.Data = append(e.Data, data)
	}
	if byFile || args.Compare != nil && args.Compare.By != "" {
		e.Compares = []config.Compare{*args.Compare}
		e.Compares[0].ID, e.Compares[0].Ordered = "comparison", byFile
	}
	settle := func(in analysis.Input) (analysis.Input, diag.List) {
		in, isSweep := withLoadsFromNames(in)
		// Files that the user named, or chose a baseline from, are compared as they are.
		isOpen := byFile && isUnnamed && args.Compare.Baseline == ""
		switch {
		case isOpen && arePartsOfTradeOff(in.Blocks):
			in = withoutFiles(in)
			in.Experiment.Title = privacy.Hide(args.title(names, false))
			return in, nil
		case isOpen && isSweep:
			in = withVersions(in)
			if in.Experiment.Compares == nil {
				in.Experiment.Title = privacy.Hide(args.title(names, false))
				return in, nil
			}
			versions := slice.Map(in.Experiment.Data, func(d config.Data) string { return d.Labels[0].Value })
			in.Experiment.Title = privacy.Hide(args.title(versions, true))
		}
		if labelled {
			in = withFileDimension(in, freeDimension(in.Blocks), byFile)
		}
		switch {
		case byFile:
			return in, warnOfOrder(names, args.Compare.Baseline)
		case args.Compare == nil:
			return in, nil
		case args.Compare.By == "":
			return withAlternatives(in, *args.Compare), nil
		case !labelled:
			return in, warnOfPooling(in.Blocks)
		}
		return in, nil
	}
	return &Loader{Files: config.CommandLineFiles(args.Stdin), Experiment: e, Settle: settle}, nil
}

// Paths returns the files without their names.
func (args Arguments) Paths() ([]string, error) {
	_, paths, err := splitArguments(args.Files)
	return paths, err
}

// cloneInput returns a copy of an input whose experiment and blocks are its own to change.
func cloneInput(in analysis.Input) analysis.Input {
	e := *in.Experiment
	e.Data, e.Compares = slices.Clone(e.Data), slices.Clone(e.Compares)
	in.Experiment, in.Blocks = &e, slices.Clone(in.Blocks)
	return in
}

// withFileDimension returns an input whose files are the values of a named dimension, which its
// comparison is then along if byFile is set.
func withFileDimension(in analysis.Input, name string, byFile bool) analysis.Input {
	in = cloneInput(in)
	for i := range in.Blocks {
		data := &in.Experiment.Data[i]
		data.Labels = []config.Label{{Name: name, Value: data.Labels[0].Value}}
		in.Blocks[i].Data = *data
	}
	if byFile {
		in.Experiment.Compares[0].By = name
	}
	return in
}

func (args Arguments) title(names []string, byFile bool) string {
	const mostNamed = 4
	var distinct []string
	for _, name := range names {
		if !slices.Contains(distinct, name) {
			distinct = append(distinct, name)
		}
	}
	switch {
	case len(distinct) > mostNamed:
		return fmt.Sprintf("%s and %d others", distinct[0], len(distinct)-1)
	case byFile && len(distinct) > 1:
		i := max(0, dataset.IndexValue(distinct, args.Compare.Baseline))
		return diag.And(slices.Concat(distinct[:i], distinct[i+1:])) + " against " + distinct[i]
	case args.Compare != nil && args.Compare.By != "":
		return diag.And(distinct) + ", by " + args.Compare.By
	}
	return diag.And(distinct)
}

// warnOfOrder says if the names of the files suggest another baseline than the first.
func warnOfOrder(names []string, baseline string) diag.List {
	likeliest := names[vocabulary.DefaultBaseline("", names)]
	if baseline != "" || likeliest == names[0] {
		return nil
	}
	return diag.List{diag.Position{}.Warnf("the baseline is %q because it comes first, but %q sounds more like one", names[0], likeliest).
		WithHint("put the baseline first, or name it with --baseline")}
}

// warnOfPooling says if two arguments hold the same case, since they may be an old and a new
// version that were not meant to be repeats.
func warnOfPooling(inputs []shape.Input) diag.List {
	if len(inputs) == 1 {
		return nil
	}
	var all dataset.Table
	var firstIn []int // by case
	for i, input := range inputs {
		for _, t := range input.Tables {
			for c := range t.CaseCount() {
				if id := int(all.Case(t.Labels(dataset.CaseID(c))...)); id == len(firstIn) {
					firstIn = append(firstIn, i)
				} else if firstIn[id] != i {
					return diag.List{diag.Position{}.Warnf("%s and %s hold the same cases, which --by pools as repeats", inputs[firstIn[id]].Data.Path, input.Data.Path).
						WithHint("write each as name=path to keep them apart")}
				}
			}
		}
	}
	return nil
}

// freeDimension returns a name for the files' dimension that hides none of the results' own.
func freeDimension(inputs []shape.Input) string {
	name := fileDimension
	has := func(t *dataset.Table) bool { return t.FindDimension(name) != nil }
	for slices.ContainsFunc(inputs, func(input shape.Input) bool { return slices.ContainsFunc(input.Tables, has) }) {
		name = "result " + name
	}
	return name
}

// splitArguments takes name=path apart, unless that is itself the path of a file.
func splitArguments(arguments []string) (names, paths []string, err error) {
	for _, argument := range arguments {
		name, path, isNamed := strings.Cut(argument, "=")
		if _, err := os.Stat(argument); err == nil || !isNamed {
			name, path = "", argument
		}
		if path == "" {
			return nil, nil, diag.Position{}.Errorf("%q names no file", argument).WithHint("write it as path, or as name=path")
		}
		names, paths = append(names, name), append(paths, filepath.ToSlash(path))
	}
	return names, paths, nil
}

// nameFiles fills in the missing names with as little of each path as tells it from the others.
func nameFiles(names, paths []string) {
	alike := map[string][]int{}
	profiles := profilesBeside(names, paths)
	taken := map[string]bool{}
	for i, name := range names {
		if taken[name] = true; name == "" && profiles[i] < 0 {
			alike[pathPart(paths[i], 0)] = append(alike[pathPart(paths[i], 0)], i)
		}
	}
	for i := range names {
		if names[i] != "" || profiles[i] >= 0 {
			continue
		}
		base := pathPart(paths[i], tellingPart(paths, alike[pathPart(paths[i], 0)]))
		names[i] = base
		for n := 2; taken[names[i]]; n++ {
			names[i] = fmt.Sprintf("%s (%d)", base, n)
		}
		taken[names[i]] = true
	}
	for i, results := range profiles {
		if results >= 0 {
			names[i] = names[results]
		}
	}
}

// profilesBeside returns for each unnamed profile the results that it is named after, as old.prof
// is after old.txt, and -1 for every other file.
func profilesBeside(names, paths []string) []int {
	isProfile := func(name string) bool { return slices.Contains([]string{".prof", ".pprof", ".folded"}, path.Ext(name)) }
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	beside := slices.Repeat([]int{-1}, len(paths))
	for i, profile := range paths {
		if names[i] == "" && isProfile(profile) {
			beside[i] = slices.IndexFunc(paths, func(name string) bool { return !isProfile(name) && stem(name) == stem(profile) })
		}
	}
	return beside
}

// tellingPart returns the first pathPart in which some of the paths differ the most.
func tellingPart(paths []string, which []int) (best int) {
	const deepest = 16
	most := 1
	for part := 1; part < deepest && most < len(which); part++ {
		distinct := map[string]bool{}
		for _, i := range which {
			distinct[pathPart(paths[i], part)] = true
		}
		if len(distinct) > most {
			best, most = part, len(distinct)
		}
	}
	return best
}

// pathPart returns for 0 a file's name without its extension, for 1 its whole name, and then the
// folders that hold it, innermost first, for as long as the path gives any.
func pathPart(name string, part int) string {
	if name == "-" {
		return "stdin"
	}
	parts := strings.Split(privacy.HideHome(path.Clean(name)), "/")
	base := parts[len(parts)-1]
	if part > 0 {
		return parts[max(0, len(parts)-part)]
	}
	base = strings.TrimSuffix(strings.TrimSuffix(base, ".gz"), ".zst")
	// What follows the dot in "v1.2" is no extension.
	if extension := path.Ext(base); extension != base && strings.ContainsAny(strings.ToLower(extension), "abcdefghijklmnopqrstuvwxyz") {
		return strings.TrimSuffix(base, extension)
	}
	return base
}
