package layout

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

// findMatches makes a row of each match of the user's pattern, and a column of each named group.
func findMatches(doc *source.Document) []*Sheet {
	matches := &Part{}
	s := &Sheet{Format: "pattern", Line: 1, Parts: []*Part{matches}}
	var groups []int
	for group, name := range doc.Pattern.SubexpNames() {
		if name != "" {
			s.addColumn(name, OwnHeader)
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		doc.Problems.Add(doc.At(0).Errorf("the pattern has no named groups").
			WithHint(`name each dimension and metric, as in (?P<name>\w+) took (?P<time>\S+ ms)`))
		return nil
	}
	ahead := readAhead[[]Row]{doc: doc, work: func(n int) (rows []Row) {
		for _, match := range doc.Pattern.FindAllStringSubmatch(doc.Line(n), -1) {
			cells := make([]string, len(groups))
			for i, group := range groups {
				cells[i] = strings.TrimSpace(match[group])
			}
			rows = append(rows, Row{Line: n, Cells: cells})
		}
		return rows
	}}
	for n, line := range doc.FreeLines() {
		found := ahead.at(n)
		matches.Rows = append(dataset.Reserve(matches.Rows, len(found)), found...)
		if found == nil && !isBlank(line) {
			doc.Skip(n, "does not match the pattern")
		}
	}
	return []*Sheet{s}
}
