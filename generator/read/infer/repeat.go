package infer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
	"benchbook/generator/vocabulary"
)

// A numbering is a name with "run 2" or "trial2" taken out of it.
type numbering struct {
	rest, word string
	number     int
}

// findRepeats makes one metric of columns such as "run1", "run2" and "run3", each a row further on.
func (v *survey) findRepeats() {
	type series struct{ name, word, unit string }
	var found map[series][]*column
	for _, c := range v.columns {
		n, ok := numberingOf(c.words)
		if !ok || c.lists > 0 || !c.isNumeric() && c.texts > 0 || c.isAsked() {
			continue
		}
		if found == nil {
			found = map[series][]*column{}
		}
		key := series{n.rest, n.word, c.metric.Unit.Name}
		found[key] = append(found[key], c)
	}
	for key, runs := range found {
		isPair := len(runs) == 2 && !vocabulary.Repeats.Has(key.word) // "time1" and "time2" are as often rivals
		if isPair || !areNumberedInTurn(runs) || !vocabulary.SureRepeats.Has(key.word) && !agree(runs) {
			continue
		}
		name := key.name
		if name == "" && runs[0].isTime() {
			name = "time"
		}
		m := dataset.MetricFromHeader(cmp.Or(name, unnamed))
		if key.unit != "" {
			m = dataset.NewMetric(m.Name, key.unit)
		}
		for i, c := range runs {
			c.name(m)
			c.isMeasured, c.isRun, c.repeat = true, true, i
		}
	}
}

// areNumberedInTurn tells runs from checkpoints, such as "iteration 10" and "iteration 100".
func areNumberedInTurn(runs []*column) bool {
	first, _ := numberingOf(runs[0].words)
	for i, c := range runs {
		if n, _ := numberingOf(c.words); n.number != first.number+i {
			return false
		}
	}
	return len(runs) > 1 && first.number <= 1
}

// agree reports whether no column is a quarter above another, in a usual row. Of three or more,
// the first may be a warm-up.
func agree(runs []*column) bool {
	if len(runs) > 2 {
		runs = runs[1:]
	}
	first := runs[0].numbers()
	var low, high float64
	for _, c := range runs[1:] {
		var ratios []float64
		for row, value := range c.numbers() {
			if value > 0 && first[row] > 0 {
				ratios = append(ratios, math.Log(value/first[row]))
			}
		}
		if ratios != nil {
			usual := stats.Median(ratios)
			low, high = min(low, usual), max(high, usual)
		}
	}
	return high-low < math.Log(1.25)
}

func numberingOf(name vocabulary.Words) (numbering, bool) {
	for i, word := range name {
		stem := strings.TrimRight(word, "0123456789")
		digits, end := word[len(stem):], i+1
		if digits == "" && end < len(name) {
			digits, end = name[end], end+1
		}
		number, err := strconv.Atoi(digits)
		switch {
		case err != nil:
		case vocabulary.Repeats.Has(stem):
			return numbering{strings.Join(slices.Concat(name[:i], name[end:]), "_"), stem, number}, true
		case end == len(name) && (stem == "t" || vocabulary.Durations.Has(stem)):
			return numbering{strings.Join(append(name[:i:i], "time"), "_"), stem, number}, true
		}
	}
	return numbering{}, false
}
