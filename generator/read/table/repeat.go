package table

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// findRepeats makes one metric of columns such as "run1", "run2" and "run3", each a row further on.
func (v *survey) findRepeats(opts source.Options) {
	type series struct{ name, unit string }
	var found map[series][]*column
	for _, c := range v.columns {
		if name, _, ok := cutRunNumber(c.words); ok && c.lists == 0 && c.isNumeric() &&
			!named(opts.Dimensions, &c.metric) && !named(opts.Metrics, &c.metric) {
			if found == nil {
				found = map[series][]*column{}
			}
			key := series{name, c.metric.Unit.Name}
			found[key] = append(found[key], c)
		}
	}
	for key, runs := range found {
		if !areNumberedInTurn(runs) {
			continue
		}
		m := dataset.MetricFromHeader(key.name)
		if key.unit != "" {
			m.Unit = runs[0].metric.Unit
		}
		if m.Name == "" {
			if m.Name = "value"; runs[0].unit().IsTime() {
				m.Name = "time"
			}
		}
		m.Better = unit.Better(m.Name, m.Unit)
		for i, c := range runs {
			c.metric, c.words, c.isRun, c.repeat = m, wordsOf(m.Name), true, i
		}
	}
}

// areNumberedInTurn tells runs from checkpoints, such as "iteration 10" and "iteration 100".
func areNumberedInTurn(runs []*column) bool {
	_, first, _ := cutRunNumber(runs[0].words)
	for i, c := range runs {
		if _, number, _ := cutRunNumber(c.words); number != first+i {
			return false
		}
	}
	return len(runs) > 1 && first <= 1
}

// cutRunNumber takes "run 2" or "trial2" out of a name.
func cutRunNumber(name words) (rest string, number int, ok bool) {
	for i, word := range name {
		stem := strings.TrimRight(word, "0123456789")
		digits, end := word[len(stem):], i+1
		if digits == "" && end < len(name) {
			digits, end = name[end], end+1
		}
		if digits == "" || !among(repeatWords, stem) {
			continue
		}
		if number, err := strconv.Atoi(digits); err == nil {
			return strings.Join(slices.Concat(name[:i], name[end:]), "_"), number, true
		}
	}
	return "", 0, false
}
