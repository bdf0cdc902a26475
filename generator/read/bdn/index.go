package bdn

import "benchbook/generator/dataset"

// A runIndex finds the run behind a row of a table, which may be sorted in another order.
type runIndex struct {
	having map[runKey][]*run // in the order of the log
	named  map[runKey]int    // how many runs have a label of some name, with any value
}

type runKey struct{ method, name, value string }

func newRunIndex(runs []*run) *runIndex {
	x := &runIndex{map[runKey][]*run{}, map[runKey]int{}}
	for _, r := range runs {
		for _, l := range r.labels {
			if key := (runKey{r.labels[0].Value, l.Name, l.Value}); r.samples != nil {
				x.having[key] = append(x.having[key], r)
				x.named[runKey{method: key.method, name: key.name}]++
			}
		}
	}
	return x
}

// take returns the first run of a method that fits a row and that no other row has taken, or nil.
// It looks among those that share the row's rarest label, of the labels that every run has.
func (x *runIndex) take(method string, labels []dataset.Label, fits func(*run) bool) *run {
	rarest, all := runKey{method, dataset.Benchmark, method}, x.named[runKey{method: method, name: dataset.Benchmark}]
	if all == 0 {
		return nil
	}
	for _, l := range labels {
		key := runKey{method, l.Name, l.Value}
		if l.Value != "" && x.named[runKey{method: method, name: l.Name}] == all && len(x.having[key]) < len(x.having[rarest]) {
			rarest = key
		}
	}
	for i, r := range x.having[rarest] {
		if !r.taken && fits(r) {
			if r.taken = true; i == 0 {
				x.having[rarest] = x.having[rarest][1:]
			}
			return r
		}
	}
	return nil
}
