package layout

import (
	"strings"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
)

// This file reads aligned tables whose columns only a broken rule shows, as PowerShell's do:
//
//	Files Tool    Seconds
//	----- ----    -------
//	   10 grep -F 0.19

// ruledFields returns a header's names by the dashes under them. It returns nil unless each run of dashes has a name.
func ruledFields(header, rule string) []grid.Field {
	if !strings.HasPrefix(strings.TrimSpace(rule), "-") || strings.Trim(rule, "- ") != "" {
		return nil
	}
	fields := grid.Fields(nil, rule, 1)
	names := underRule(header, fields)
	if len(fields) < 2 || len(nonBlank(names)) != len(fields) {
		return nil
	}
	for i, name := range names {
		fields[i].Text = name
	}
	return fields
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
