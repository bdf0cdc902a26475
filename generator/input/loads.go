package input

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file keeps load tests apart whose loads nothing states, and which would pass for repeats.

const (
	// Repeats at one rate come within sameRate of each other.
	sameRate = 1.03
	// Results that are plainlyApart are not repeats, if their files' names suggest as much.
	plainlyApart = 1.5
	// A number past mostLoad in a file's name is a date or an id.
	mostLoad = 100_000
)

func loadTestsBySide(in analysis.Input) [][]*dataset.Table {
	return tablesBySide(in, curves.IsLoadTest)
}

// tablesBySide groups the tables of one kind that no label tells apart. There are none where the config
// goes by the files' names itself.
func tablesBySide(in analysis.Input, isOfKind func(*dataset.Table) bool) [][]*dataset.Table {
	isByFile := func(c config.Compare) bool { return c.By == "file" }
	if slices.ContainsFunc(in.Experiment.Columns, readsNames) || slices.ContainsFunc(in.Experiment.Compares, isByFile) {
		return nil
	}
	var tests []*dataset.Table
	sides := map[*dataset.Table]string{}
	for _, block := range in.Blocks {
		for _, t := range block.Tables {
			if !block.Data.Recorded && isOfKind(t) && !t.Source(0).IsRound {
				labels := slice.Map(block.Data.Labels, func(l config.Label) string { return l.Name + "=" + l.Value })
				tests, sides[t] = append(tests, t), fmt.Sprint(labels, block.Labels[t])
			}
		}
	}
	return groupTables(tests, func(t *dataset.Table) string { return sides[t] })
}

func groupTables(tables []*dataset.Table, keyOf func(*dataset.Table) string) (groups [][]*dataset.Table) {
	places := map[string]int{}
	for _, t := range tables {
		key := keyOf(t)
		if _, ok := places[key]; !ok {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], t)
	}
	return groups
}

var digits = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+`) })

// numberedLoads returns the loads of files named like run-16.txt and run-64.txt, if the results of
// some side are too far apart to be repeats.
func numberedLoads(in analysis.Input) map[*dataset.Table]dataset.Label {
	loads, isSweep := map[*dataset.Table]dataset.Label{}, false
	likeness := func(t *dataset.Table) string {
		return fmt.Sprint(digits().ReplaceAllString(t.Source(0).Name, "0"), t.Labels(t.Cases[0]))
	}
	for _, side := range loadTestsBySide(in) {
		side = slice.Filter(side, func(t *dataset.Table) bool { return t.Len() == 1 })
		for _, alike := range groupTables(side, likeness) {
			numbers := settingInNames(alike)
			for i, n := range numbers {
				loads[alike[i]] = dataset.Label{Name: "load", Value: strconv.Itoa(n)}
			}
			isSweep = isSweep || numbers != nil && areApart(alike)
		}
	}
	if !isSweep {
		return nil
	}
	return loads
}

// settingInNames returns, for files whose names differ only in numbers, the first such number that
// does not count 1, 2, 3. It is nil if there is none.
func settingInNames(tables []*dataset.Table) []int {
	names := slice.Map(tables, func(t *dataset.Table) []string { return digits().FindAllString(t.Source(0).Name, -1) })
	for place := range names[0] {
		numbers := slice.Map(names, func(name []string) int {
			n, _ := strconv.Atoi(name[place]) // the largest int, if it is too long
			return n
		})
		distinct := slices.Compact(slices.Sorted(slices.Values(numbers)))
		least, most := distinct[0], distinct[len(distinct)-1]
		if most > mostLoad && most > least {
			return nil
		}
		if most-least >= len(distinct) {
			return numbers
		}
	}
	return nil
}

// areApart reports whether some tests of one row differ plainly in throughput or typical latency.
func areApart(tests []*dataset.Table) bool {
	var throughputs, latencies []float64
	for _, t := range tests {
		throughputs = append(throughputs, baseValue(curves.Throughput(t.Columns)))
		// Tails differ that much between repeats.
		typical := cmp.Or(t.FindColumn("latency p50"), t.FindColumn("latency"), curves.Latency(t.Columns, nil))
		latencies = append(latencies, baseValue(typical))
	}
	isWide := func(x []float64) bool { return slices.Max(x) >= plainlyApart*slices.Min(x) }
	return isWide(throughputs) || isWide(latencies)
}

func baseValue(c *dataset.Column) float64 {
	if factor, ok := c.Unit.To(unit.Parse(c.Unit.Base)); ok {
		return c.Value(0) * factor
	}
	return c.Value(0)
}

// An attack is a row of a tool that prints the rate at which it sent requests, and not the one asked for.
type attack struct {
	table     *dataset.Table
	row, side int
	rate      float64
}

// labelRates gives vegeta's reports their rates, if some side has more than one. Sides that have one
// each may have been run flat out, and must still pair.
func labelRates(in analysis.Input) {
	const setting = "rate"
	attacks := findAttacks(in)
	slices.SortFunc(attacks, func(a, b attack) int { return cmp.Compare(a.rate, b.rate) })
	labels := map[*dataset.Table][]string{}
	sideLabels, isSweep := map[int]string{}, false
	for len(attacks) > 0 {
		end := 1
		for end < len(attacks) && attacks[end].rate <= sameRate*attacks[0].rate {
			end++
		}
		label := rateText(attacks[end-1].rate)
		for _, a := range attacks[:end] {
			if d := a.table.FindDimension(setting); d != nil {
				label = cmp.Or(d.Value(a.table.Cases[a.row]), label)
			}
		}
		for _, a := range attacks[:end] {
			if labels[a.table] == nil {
				labels[a.table] = make([]string, a.table.Len())
			}
			labels[a.table][a.row] = label
			isSweep = isSweep || cmp.Or(sideLabels[a.side], label) != label
			sideLabels[a.side] = label
		}
		attacks = attacks[end:]
	}
	if !isSweep {
		return
	}
	for t, byRow := range labels {
		if d := t.FindDimension(setting); d != nil {
			for row, id := range t.Cases {
				byRow[row] = cmp.Or(d.Value(id), byRow[row])
			}
		}
		t.Relabel(setting, func(row int) string { return byRow[row] })
	}
}

// findAttacks leaves out files whose names give their loads.
func findAttacks(in analysis.Input) (attacks []attack) {
	for side, tables := range loadTestsBySide(in) {
		for _, t := range tables {
			rates := t.FindColumn(dataset.OfferedRate)
			if rates == nil || !strings.HasPrefix(t.Format, "vegeta") {
				continue
			}
			if setting, _, _ := vocabulary.CutLoad(path.Base(t.Source(0).Public)); setting != "" {
				continue
			}
			for row, rate := range rates.All() {
				attacks = append(attacks, attack{t, row, side, rate})
			}
		}
	}
	return attacks
}

// rateText drops the little by which a measured rate lies above the one asked for.
func rateText(rate float64) string {
	if rate < 10 {
		return strconv.FormatFloat(rate, 'g', 2, 64)
	}
	return strconv.FormatFloat(math.Floor(rate), 'f', 0, 64)
}
