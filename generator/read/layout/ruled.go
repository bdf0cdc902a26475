package layout

import (
	"slices"
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// This file reads aligned tables whose columns only a broken rule shows, as PowerShell's do:
//
//	Files Tool    Seconds
//	----- ----    -------
//	   10 grep -F 0.19

// ruledFields returns the names on line n by the dashes under them. It returns nil unless each run of dashes
// has a name, and every row lines up with them.
func ruledFields(doc *source.Document, n int) []grid.Field {
	header, rule := doc.Line(n), doc.Line(n+1)
	if !strings.HasPrefix(strings.TrimSpace(rule), "-") || strings.Trim(rule, "- ") != "" {
		return nil
	}
	fields := grid.Fields(nil, rule, 1)
	names := underRule(header, fields)
	isUnit := func(name string) bool { return harness.StartsWith(name, "(", "[") }
	if len(fields) < 2 || len(nonBlank(names)) != len(fields) || slices.ContainsFunc(names, isUnit) {
		return nil
	}
	endsRows := func(line string) bool { return isBlank(line) || isFence(line) || grid.IsRule(line) }
	for row := n + 2; doc.IsFree(row) && !endsRows(doc.Line(row)); row++ {
		if fitRuled(doc.Line(row), fields) == nil {
			return nil
		}
	}
	for i, name := range names {
		fields[i].Text = name
	}
	return fields
}

// fitRuled returns the cells of a row that lines up with the rule, or nil.
func fitRuled(line string, columns []grid.Field) []string {
	words, cells := grid.Fields(nil, line, 1), underRule(line, columns)
	for i, cell := range cells {
		touches := func(word grid.Field) bool { return word.Start == columns[i].Start || word.End == columns[i].End }
		if cell != "" && !slices.ContainsFunc(words, touches) {
			return nil
		}
	}
	return cells
}

// underRule gives each word of a line to the column that it stands in, or else to that of the word
// before it. It returns nil if a word stands in two.
func underRule(line string, columns []grid.Field) []string {
	cells := make([]string, len(columns))
	at := 0
	for _, word := range grid.Fields(nil, line, 1) {
		for at+1 < len(columns) && columns[at+1].Start < word.End {
			at++
		}
		if at > 0 && word.Start < columns[at-1].End {
			return nil
		}
		cells[at] = strings.TrimSpace(cells[at] + " " + literal.Plain(word.Text))
	}
	return cells
}
