package table

import (
	"strings"

	"benchbook/generator/read/source"
)

// findMatches makes a row of each match of the user's pattern, and a column of each named group.
func findMatches(doc *source.Document) []*sheet {
	matches := &part{}
	s := &sheet{format: "pattern", line: 1, parts: []*part{matches}}
	var groups []int
	for group, name := range doc.Pattern.SubexpNames() {
		if name != "" {
			s.addColumn(name, ownHeader)
			groups = append(groups, group)
		}
	}
	if len(groups) == 0 {
		doc.Problems.Add(doc.At(0).Errorf("the pattern has no named groups").
			WithHint(`name each dimension and metric, as in (?P<name>\w+) took (?P<time>\S+ ms)`))
		return nil
	}
	for n, line := range doc.FreeLines() {
		found := doc.Pattern.FindAllStringSubmatch(line, -1)
		for _, match := range found {
			cells := make([]string, len(groups))
			for i, group := range groups {
				cells[i] = strings.TrimSpace(match[group])
			}
			matches.rows = append(matches.rows, row{n, cells})
		}
		if found == nil && !isBlank(line) {
			doc.Skip(n, "does not match the pattern")
		}
	}
	return []*sheet{s}
}
