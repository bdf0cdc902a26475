package input

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// withLoadsFromNames labels results with the load in their files' names, as in v1-c16.txt. Tools such
// as hey do not print it, so a sweep would otherwise be pooled as repeats. It reports whether the
// files are such a sweep, and returns any other input as it is.
func withLoadsFromNames(in analysis.Input) (analysis.Input, bool) {
	loads := namedLoads(in)
	if len(loads) == 0 {
		loads = numberedLoads(in)
	}
	if len(loads) == 0 {
		return in, false
	}
	in = cloneInput(in)
	for i, block := range in.Blocks {
		labels := map[*dataset.Table][]dataset.Label{}
		maps.Copy(labels, block.Labels)
		for _, t := range block.Tables {
			if load, ok := loads[t]; ok && !statesLoad(t, load) {
				labels[t] = slices.Concat(labels[t], []dataset.Label{load})
			}
		}
		in.Blocks[i].Labels = labels
	}
	return in, true
}

// namedLoads returns the loads that files' names spell out, if they make a curve or would be pooled.
func namedLoads(in analysis.Input) map[*dataset.Table]dataset.Label {
	loads := map[*dataset.Table]dataset.Label{}
	names, values := map[string]bool{}, map[string]bool{}
	for _, block := range in.Blocks {
		for _, t := range slice.Filter(block.Tables, curves.IsLoadTest) {
			setting, value, _ := vocabulary.CutLoad(path.Base(t.Source(0).Public))
			if setting != "" && !block.Data.Recorded {
				loads[t], names[setting], values[value] = dataset.Label{Name: setting, Value: value}, true, true
			}
		}
	}
	mixesLoads := func(side []*dataset.Table) bool {
		return slices.ContainsFunc(side, func(t *dataset.Table) bool { return loads[t] != loads[side[0]] })
	}
	if len(names) != 1 || len(values) < curves.MinSteps && !slices.ContainsFunc(loadTestsBySide(in), mixesLoads) {
		return nil
	}
	return loads
}

func readsNames(c config.Column) bool { return slices.Contains(formula.Names(c.Expr), "file") }

// withLoadsOfGlobs is withLoadsFromNames for a config, unless that does its own telling of files apart.
func withLoadsOfGlobs(in analysis.Input) analysis.Input {
	e := in.Experiment
	labelsLoad := func(d config.Data) bool {
		return slices.ContainsFunc(d.Labels, func(l config.Label) bool { return vocabulary.Loads.In(l.Name) })
	}
	swept, isSweep := withLoadsFromNames(in)
	if !isSweep || slices.ContainsFunc(e.Columns, readsNames) || slices.ContainsFunc(e.Data, labelsLoad) {
		return in
	}
	return swept
}

// statesLoad reports whether a table has a load itself, perhaps under another name.
func statesLoad(t *dataset.Table, load dataset.Label) bool {
	isSame := func(d *dataset.Dimension) bool {
		return vocabulary.Clients.In(d.Name) && slices.Contains(d.Values, load.Value)
	}
	return t.FindDimension(load.Name) != nil || slices.ContainsFunc(t.Dimensions, isSame)
}

// FindCurves is a Settle that takes labelled files for the parts of a trade-off or the steps of a sweep, if they are.
func FindCurves(in analysis.Input) (analysis.Input, diag.List) {
	in, isSweep := withLoadsFromNames(in)
	switch {
	case arePartsOfTradeOff(in.Blocks):
		in = withoutFiles(in)
	case isSweep:
		in = withVersions(in)
	}
	return in, nil
}

// withVersions returns a sweep whose files go by what is left of their names without their loads and
// rounds, in order of load within each such version. A lone version is not compared.
func withVersions(in analysis.Input) analysis.Input {
	type step struct {
		block   shape.Input
		data    config.Data
		version int
		load    float64
	}
	var steps []step
	var versions []string
	for i, data := range in.Experiment.Data {
		label := data.Labels[0]
		_, value, version := vocabulary.CutLoad(label.Value)
		load, err := strconv.ParseFloat(value, 64)
		if err != nil {
			return in
		}
		if !slices.Contains(versions, version) {
			versions = append(versions, version)
		}
		block := in.Blocks[i]
		data.Labels = []config.Label{{Name: label.Name, Value: version}}
		block.Data.Labels = data.Labels
		steps = append(steps, step{block, data, slices.Index(versions, version), load})
	}
	if len(versions) > 1 && slices.Contains(versions, "") {
		return in
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Or(a.version-b.version, cmp.Compare(a.load, b.load)) })
	in = cloneInput(in)
	for i, s := range steps {
		in.Blocks[i], in.Experiment.Data[i] = s.block, s.data
	}
	if len(versions) == 1 {
		return withoutFiles(in)
	}
	return in
}

// arePartsOfTradeOff reports whether each input measures something else at the same settings, as a
// file of sizes and a file of times do. Those are to be joined, and cannot be compared.
func arePartsOfTradeOff(inputs []shape.Input) bool {
	measuredIn := map[string]int{}
	for i, input := range inputs {
		for _, t := range input.Tables {
			if curves.Effort(t) == nil {
				return false
			}
			for _, key := range t.MetricKeys() {
				if other, ok := measuredIn[key]; ok && other != i {
					return false
				}
				measuredIn[key] = i
			}
		}
	}
	return true
}

// withoutFiles returns an input whose files are neither told apart nor compared.
func withoutFiles(in analysis.Input) analysis.Input {
	in = cloneInput(in)
	in.Experiment.Compares = nil
	for i := range in.Blocks {
		in.Experiment.Data[i].Labels, in.Blocks[i].Data.Labels = nil, nil
	}
	return in
}
