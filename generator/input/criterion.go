package input

import (
	"path"
	"slices"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
	"benchbook/generator/read/criterion"
)

// labelCriterion names the results in Criterion's folder, whose files do not say what they are of.
// Criterion ends each run by copying it to a baseline, so this drops and returns one of each such pair.
func (loader *Loader) labelCriterion(block *shape.Input, readings []*reading) (copies map[*dataset.Table]bool) {
	places := map[*dataset.Table]criterion.Place{}
	runs := map[string][]*dataset.Table{} // by benchmark
	for _, r := range readings {
		place, ok := criterion.Locate(block.Data.Path, r.path)
		if !ok || len(r.file.Tables) != 1 || !criterion.Wrote(r.file.Tables[0]) {
			continue
		}
		t := r.file.Tables[0]
		if name := loader.criterionName(r.path); name != "" {
			place.Benchmark = name
			t.Relabel(dataset.Benchmark, func(int) string { return name })
		}
		places[t], runs[place.Benchmark] = place, append(runs[place.Benchmark], t)
	}
	copies = map[*dataset.Table]bool{}
	for t, place := range places {
		copies[t] = slices.ContainsFunc(runs[place.Benchmark], func(other *dataset.Table) bool {
			isSame := slices.Equal(t.Columns[0].Numbers(), other.Columns[0].Numbers())
			return isSame && criterion.GivesWay(place.Baseline, places[other].Baseline)
		})
	}
	block.Tables = slices.DeleteFunc(block.Tables, func(t *dataset.Table) bool { return copies[t] })
	baselines := map[string]bool{}
	for _, t := range block.Tables {
		if place, ok := places[t]; ok {
			baselines[place.Baseline] = true
		}
	}
	if len(places) > 0 && block.Labels == nil {
		block.Labels = map[*dataset.Table][]dataset.Label{}
	}
	for t, place := range places {
		if t.FindDimension(dataset.Benchmark) == nil {
			block.Labels[t] = append(block.Labels[t], dataset.Label{Name: dataset.Benchmark, Value: place.Benchmark})
		}
		if len(baselines) > 1 {
			block.Labels[t] = append(block.Labels[t], dataset.Label{Name: dataset.Variant, Value: place.Baseline})
		}
	}
	return copies
}

// criterionName returns the name of the benchmark that a file is of, which its folder's name may mangle, or "".
func (loader *Loader) criterionName(file string) string {
	about, err := loader.Files.OpenResults(path.Join(path.Dir(file), criterion.AboutFile))
	if err != nil {
		return ""
	}
	defer about.Close()
	return criterion.ReadName(about)
}
