package criterion

import (
	"path"
	"slices"
	"strings"
)

// A Place is where in Criterion's folder a file stands: BENCHMARK/BASELINE/FILE.
type Place struct{ Benchmark, Baseline string }

// Latest is the baseline that every run writes.
const Latest = "new"

// resultFiles say the same of a run, the best for a comparison first. Only estimates pair with the console.
var resultFiles = []string{"estimates.json", "sample.json", "raw.csv"}

// Locate finds the place of a file of results below a folder named criterion or, if there is none, below root.
func Locate(root, file string) (place Place, ok bool) {
	file = "/" + strings.ReplaceAll(path.Clean(file), `\`, "/")
	const own = "/criterion/"
	if i := strings.LastIndex(file, own); i >= 0 {
		file = file[i+len(own):]
	} else if file, ok = strings.CutPrefix(file, "/"+path.Clean(root)+"/"); !ok || root == "" {
		return place, false
	}
	run := path.Dir(file)
	if !slices.Contains(resultFiles, path.Base(file)) || path.Dir(run) == "." {
		return place, false
	}
	return Place{Benchmark: path.Dir(run), Baseline: path.Base(run)}, true
}

// Pick returns some files without those in Criterion's folder that hold no results, or repeat another's.
// Of base and new it keeps new, since Criterion ends each run by copying that to base.
func Pick(files []string) []string {
	has := map[string]bool{}
	benchmarks := map[string]bool{} // their folders
	for _, file := range files {
		has[file] = true
	}
	for _, file := range files {
		if run := path.Dir(file); path.Base(file) == "benchmark.json" && bestIn(run, has) != "" {
			benchmarks[path.Dir(run)] = true
		}
	}
	if len(benchmarks) == 0 {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		run := path.Dir(file)
		baseline := path.Base(run)
		if !benchmarks[path.Dir(run)] {
			return strings.Contains("/"+file, "/report/") // groups have pages too
		}
		isCopy := baseline == "base" && bestIn(path.Join(run, "..", Latest), has) != ""
		return file != bestIn(run, has) || baseline == "change" || isCopy
	})
}

// bestIn returns the file to read in a run's folder, or "".
func bestIn(run string, has map[string]bool) string {
	for _, name := range resultFiles {
		if file := path.Join(run, name); has[file] {
			return file
		}
	}
	return ""
}
