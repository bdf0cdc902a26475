package layout

import (
	"slices"

	"benchbook/generator/read/number"
	"benchbook/generator/vocabulary"
)

// liftSettings gives a column to each setting that a table lists among its metrics, as in
// "Concurrency | 50". The sheet has a metric's name, perhaps a variant, and then its value.
func (s *Sheet) liftSettings() {
	value := slices.Index(s.Names, "value")
	if s.Names[0] != "metric" || value < 1 || value > 2 {
		return
	}
	isSetting := func(r Row) bool {
		const given = vocabulary.Workloads + vocabulary.LoopCounts + vocabulary.Parts + vocabulary.Threads
		words := vocabulary.Split(r.Cells[0]).Without(" total number of num count concurrent test ")
		v, ok := number.Parse(r.Cells[value], '.')
		isChosen := words.Are(given+" clients connections batchsize ") && number.IsRound(v) && !isMeasurement(r.Cells[0])
		return ok && v >= 1 && (isChosen || words.Are(vocabulary.RunCounts+" n "))
	}
	variant := func(r Row) string {
		if value == 1 {
			return ""
		}
		return r.Cells[1]
	}
	type place struct {
		part          *Part
		name, variant string
	}
	var names []string
	given := map[place]string{}
	for _, p := range s.Parts {
		for _, r := range p.Rows {
			at := place{p, r.Cells[0], variant(r)}
			if _, isRepeated := given[at]; isRepeated {
				return // which results it goes with is then unclear
			}
			if isSetting(r) {
				given[at] = r.Cells[value]
				if !slices.Contains(names, at.name) {
					names = append(names, at.name)
				}
			}
		}
	}
	if names == nil || !slices.ContainsFunc(s.Rows(), func(r Row) bool { return !isSetting(r) }) {
		return
	}
	for _, p := range s.Parts {
		p.Rows = slices.DeleteFunc(p.Rows, isSetting)
		for i, r := range p.Rows {
			for _, name := range names {
				p.Rows[i].Cells = append(slices.Clip(p.Rows[i].Cells), given[place{p, name, variant(r)}])
			}
		}
	}
	for _, name := range names {
		s.addColumn(name, Listed)
	}
	s.reshaped = true
}
