package layout

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

const unmatched = "does not match the pattern"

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
	if spansLines(doc.Pattern) {
		matches.Rows = matchAcrossLines(doc, groups)
		return []*Sheet{s}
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
			doc.Skip(n, unmatched)
		}
	}
	return []*Sheet{s}
}

// spansLines reports whether a pattern asks for a line end, by "\n" or by a dot under the flag s.
// A class such as "\s" does not, so that a pattern for one line never runs on into the next.
func spansLines(pattern *regexp.Regexp) bool {
	var spans func(*syntax.Regexp) bool
	spans = func(re *syntax.Regexp) bool {
		isLineEnd := re.Op == syntax.OpLiteral && slices.Contains(re.Rune, '\n')
		return isLineEnd || re.Op == syntax.OpAnyChar || slices.ContainsFunc(re.Sub, spans)
	}
	tree, err := syntax.Parse(pattern.String(), syntax.Perl)
	return err == nil && spans(tree)
}

// matchAcrossLines matches the whole text. "^" and "$" still stand for the ends of a line.
func matchAcrossLines(doc *source.Document, groups []int) (rows []Row) {
	text := source.New(doc.Name, strings.ReplaceAll(doc.Text, "\r\n", "\n"), doc.Options)
	for _, match := range regexp.MustCompile("(?m)"+doc.Pattern.String()).FindAllStringSubmatchIndex(text.Text, -1) {
		row := Row{Line: text.LineAt(match[0]), Cells: make([]string, len(groups)), CellLines: make([]int, len(groups))}
		for i, group := range groups {
			if start, end := match[2*group], match[2*group+1]; start >= 0 {
				row.Cells[i], row.CellLines[i] = strings.TrimSpace(text.Text[start:end]), text.LineAt(start)
			}
		}
		doc.ClaimFree(row.Line, text.LineAt(max(match[0], match[1]-1)), source.Result)
		rows = append(rows, row)
	}
	for n, line := range doc.FreeLines() {
		if !isBlank(line) {
			doc.Skip(n, unmatched)
		}
	}
	return rows
}
