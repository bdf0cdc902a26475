package layout

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
)

// This file reads lines such as "before: 412, 409, 415 ms", which list the runs of one case.

// runLists splits such a line into its name and its first run, which is enough to find the lists and their titles.
var runLists = &style{format: "list of runs"}

var listMarks = strings.NewReplacer(", ", " ", "; ", " ", "[", "", "]", "")

// cutRuns returns a line's name and the figures after it, or no figures unless it has several and nothing else.
func cutRuns(line string) (name string, runs []string) {
	const longest = 1000 // bytes, past which nobody typed it
	name, list, found := strings.Cut(strings.TrimLeft(line, " \t-*"), ": ")
	if !found || name == "" || len(list) > longest || strings.Count(list, " ") < dataset.MinRuns-1 {
		return "", nil
	}
	runs = texts(alignedFields(listMarks.Replace(list), 1))
	if len(runs) < dataset.MinRuns || figures(runs)+slice.Count(runs, literal.IsStandIn) < len(runs) {
		return "", nil
	}
	return literal.Plain(name), withLastUnit(runs)
}

// spreadRuns gives each run a row, and reports whether the rows are such lists: at least half agree
// as repeats do. Figures that always rise are rather a minimum, a mean and a maximum.
func spreadRuns(doc *source.Document, parts []*Part) bool {
	first := parts[0].Rows[0].Line
	_, opening := cutRuns(doc.Line(first))
	if names, isComment := cutComment(doc.Line(first - 1)); isComment && namesIn(names, len(opening)+1) != nil {
		return false
	}
	isList := map[int]bool{}
	alike, rising := 0, 0
	for _, p := range parts {
		var rows []Row
		for _, r := range p.Rows {
			name, runs := cutRuns(doc.Line(r.Line))
			for _, run := range runs {
				rows = append(rows, Row{Line: r.Line, Cells: []string{name, run}})
			}
			values := valuesOfOneKind(runs)
			if len(values) > 1 && slices.IsSorted(values) && values[0] < values[len(values)-1] {
				rising++
			}
			if len(values) > 1 && stats.AreAlike(values) {
				alike++
			}
			isList[r.Line] = true
		}
		p.Rows = rows
	}
	// A result of any other shape would be lost.
	for n, line := range doc.FreeLines() {
		_, value, _ := strings.Cut(line, ": ")
		if value = strings.TrimLeft(value, " ["); !isList[n] && value != "" && (literal.IsDigit(value[0]) || literal.IsStandIn(value)) {
			return false
		}
	}
	return 2*alike >= len(isList) && rising < len(isList)
}

// valuesOfOneKind returns the figures among some cells, or nil unless they are above zero and in one unit.
func valuesOfOneKind(cells []string) (values []float64) {
	unit := ""
	for _, cell := range cells {
		f, isFigure := literal.Parse(cell, '.')
		if !isFigure {
			continue
		}
		if f.Value <= 0 || values != nil && f.Unit != unit {
			return nil
		}
		values, unit = append(values, f.Value), f.Unit
	}
	return values
}
