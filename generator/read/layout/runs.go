package layout

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
)

// This file reads lines such as "before: 412, 409, 415 ms", which list the runs of one case.

var runLists = &style{format: "list of runs"}

// cutRuns returns a line's name and its figures, or no figures unless they agree as repeats do.
func cutRuns(line string) (name string, runs []string) {
	const most = 100
	name, list, found := strings.Cut(strings.TrimLeft(line, " \t-*"), ": ")
	if !found || name == "" || len(list) > most*len("1234.567 ms, ") {
		return "", nil
	}
	list = strings.NewReplacer(", ", " ", "; ", " ", "[", "", "]", "").Replace(list)
	runs = texts(alignedFields(list, 1))
	if len(runs) < dataset.MinRuns || figures(runs) < len(runs) {
		return "", nil
	}
	runs = withLastUnit(runs)
	values, units := parseRuns(runs)
	if len(slices.Compact(units)) > 1 || slices.Min(values) <= 0 || !stats.AreAlike(values) {
		return "", nil
	}
	return literal.Plain(name), runs
}

func parseRuns(runs []string) (values []float64, units []string) {
	for _, run := range runs {
		f, _ := literal.Parse(run, '.')
		values, units = append(values, f.Value), append(units, f.Unit)
	}
	return values, units
}

// spreadRuns gives each run a row, and reports whether the rows were all such lists. Figures that
// always rise are rather a minimum, a mean and a maximum.
func spreadRuns(doc *source.Document, parts []*Part) bool {
	for _, line := range doc.FreeLines() {
		_, value, _ := strings.Cut(line, ": ")
		if _, runs := cutRuns(line); runs == nil && harness.StartsWithDigit(strings.TrimLeft(value, " [")) {
			return false
		}
	}
	allRise := true
	for _, p := range parts {
		var rows []Row
		for _, r := range p.Rows {
			name, runs := cutRuns(doc.Line(r.Line))
			values, _ := parseRuns(runs)
			allRise = allRise && slices.IsSorted(values) && values[0] < values[len(values)-1]
			for _, run := range runs {
				rows = append(rows, Row{Line: r.Line, Cells: []string{name, run}})
			}
		}
		p.Rows = rows
	}
	return !allRise
}
