package criterion

import (
	"encoding/json"
	"io"
	"path"
	"slices"
	"strings"
)

// A Place is where in Criterion's folder a file stands: BENCHMARK/BASELINE/FILE.
type Place struct{ Benchmark, Baseline string }

const (
	latest  = "new"  // the baseline that every run writes
	unnamed = "base" // the one that it is copied to, unless another is named

	// AboutFile stands beside the results of a run.
	AboutFile = "benchmark.json"
)

// ReadName returns the name in an AboutFile, or "".
func ReadName(r io.Reader) string {
	const longest = 1 << 16
	var about struct {
		Name string `json:"full_id"`
	}
	if json.NewDecoder(io.LimitReader(r, longest)).Decode(&about) != nil {
		return ""
	}
	return about.Name
}

// GivesWay reports whether, of two baselines that hold one run, the first has the less telling name.
func GivesWay(baseline, other string) bool {
	return baseline == unnamed && other == latest || baseline == latest && other != latest && other != unnamed
}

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
// Where base and new are the only baselines it keeps new, of which base is a copy.
func Pick(files []string) []string {
	has := map[string]bool{}
	benchmarks := map[string]int{} // the baselines in each one's folder
	for _, file := range files {
		has[file] = true
	}
	for _, file := range files {
		if run := path.Dir(file); path.Base(file) == AboutFile && bestIn(run, has) != "" {
			benchmarks[path.Dir(run)]++
		}
	}
	if len(benchmarks) == 0 {
		return files
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		run := path.Dir(file)
		baseline := path.Base(run)
		if benchmarks[path.Dir(run)] == 0 {
			return strings.Contains("/"+file, "/report/") // groups have pages too
		}
		hasLatest := bestIn(path.Join(run, "..", latest), has) != ""
		isCopy := baseline == unnamed && hasLatest && benchmarks[path.Dir(run)] <= 2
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
