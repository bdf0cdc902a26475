package input

import (
	"slices"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/dataset"
	"benchbook/generator/read/criterion"
)

// labelCriterion names the results in Criterion's folder, whose files do not say what they are of.
// It drops the latest run of a benchmark where that is also saved under a name.
func labelCriterion(block *shape.Input, readings []*reading) {
	places := map[*dataset.Table]criterion.Place{}
	saved := map[string][]*dataset.Table{} // by benchmark
	for _, r := range readings {
		place, ok := criterion.Locate(block.Data.Path, r.path)
		if !ok || len(r.file.Tables) != 1 || !criterion.Wrote(r.file.Tables[0]) {
			continue
		}
		places[r.file.Tables[0]] = place
		if place.Baseline != criterion.Latest {
			saved[place.Benchmark] = append(saved[place.Benchmark], r.file.Tables[0])
		}
	}
	block.Tables = slices.DeleteFunc(block.Tables, func(t *dataset.Table) bool {
		isSame := func(other *dataset.Table) bool {
			return slices.Equal(t.Columns[0].Numbers(), other.Columns[0].Numbers())
		}
		return places[t].Baseline == criterion.Latest && slices.ContainsFunc(saved[places[t].Benchmark], isSame)
	})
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
}
