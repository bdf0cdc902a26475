package read

import (
	"slices"
	"strings"
	"unicode/utf8"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// account gives a reason for each line that no format took, and checks what the formats made.
func account(doc *source.Document, tables []*dataset.Table) {
	accountForLines(doc, len(tables) > 0)
	slices.SortStableFunc(doc.Skips, func(a, b source.Skip) int { return a.First - b.First })
	for _, t := range tables {
		checkNames(doc, t)
	}
	warnOfIdleFormats(doc, tables)
	if len(tables) == 0 && doc.Problems.Err() == nil {
		doc.Problems.Add(noResults(doc))
	}
}

// warnOfIdleFormats says if the user's own description recognises a file, but none read it.
// A slip in a pattern would otherwise leave the file to be guessed at, in silence.
func warnOfIdleFormats(doc *source.Document, tables []*dataset.Table) {
	isDescribed := func(t *dataset.Table) bool { return t.Description != "" }
	if doc.Pattern != nil || slices.ContainsFunc(tables, isDescribed) {
		return
	}
	for _, format := range doc.Formats {
		if format.Detect(doc.Text) {
			doc.Problems.Add(diag.Position{File: doc.Name}.
				Warnf("the file has the signature of %q, but that description finds no results in it", format.Name).
				WithHint("check its start and its other patterns or paths against the file"))
		}
	}
}

func accountForLines(doc *source.Document, hasResults bool) {
	// A tool prints many figures that are no results, but a script's rows of them should have been read.
	isOwn := !slices.ContainsFunc(doc.Tables, func(t *dataset.Table) bool { return t.Len() > 0 && !isHomeMade(t) })
	for n, line := range doc.FreeLines() {
		switch limit := layout.PastLimit(doc, n); {
		case strings.TrimSpace(line) == "":
		case limit != nil && hasResults:
			doc.Damaged(n, "it is too long or too wide for a row of a table")
		case limit != nil && !strings.Contains(line, "\x00"):
			if doc.Problems.Err() == nil {
				doc.Problems.Add(limit)
			}
			return
		case !hasResults || !looksLikeResult(doc, n) && !(isOwn && opensRows(doc, n)) && !opensTimings(doc, n):
			doc.Skip(n, "text around the results")
		case doc.Unterminated(n):
			doc.Damaged(n, source.CutShort)
		default:
			doc.Damaged(n, "it looks like a result, but fits no format")
		}
	}
}

// These keep a sentence that quotes a figure from passing for a result.
const (
	maxResultWords = 12
	maxResultName  = 80 // bytes
)

// looksLikeResult reports whether a line has a figure as only benchmarks print them, or stands
// among results and is like them.
func looksLikeResult(doc *source.Document, n int) bool {
	line := doc.Line(n)
	if len(line) > 500 {
		return false
	}
	fields := strings.Fields(line)
	if len(fields) > maxResultWords || strings.HasSuffix(line, ".") && !doc.Unterminated(n) {
		return false
	}
	above := n > 1 && doc.Role(n-1) == source.Result
	if above && doc.Unterminated(n) && len(line) > 3 && strings.HasPrefix(doc.Line(n-1), line[:4]) {
		return true
	}
	for i, field := range fields {
		_, after, ok := number.Cut(field[strings.IndexByte(field, '=')+1:], '.')
		if !ok {
			continue
		}
		if after == "" && i+1 < len(fields) {
			after = fields[i+1]
		}
		u := unit.Parse(after)
		isPerOperation := u.Known() && strings.Contains(after, "/") && (u.IsTime() || u.Base == unit.Rate)
		if u.IsTime() && vocabulary.Centres.Names(field[:max(0, strings.IndexByte(field, '='))]) {
			return true
		}
		if after == "±" || isPerOperation || u.IsTime() && above && len(fields) == len(strings.Fields(doc.Line(n-1))) {
			return true
		}
	}
	return false
}

// opensRows reports whether line n is the first of several that are mostly figures, and as long.
func opensRows(doc *source.Document, n int) bool {
	widthOf := func(n int) int {
		line := doc.Line(n)
		if len(line) > 500 || !strings.Contains(line, ".") || doc.Role(n) != source.Free && doc.Role(n) != source.Skipped {
			return 0
		}
		cells := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t,;|", r) })
		if figures := slice.Count(cells, literal.IsFigure); figures < 2 || 3*figures < 2*len(cells) {
			return 0
		}
		return len(cells)
	}
	if !doc.IsFree(n + 1) {
		return false
	}
	width := widthOf(n)
	return width > 0 && widthOf(n+1) == width && (n == 1 || widthOf(n-1) == 0)
}

// opensTimings reports whether line n is the first of several such as "parse: 12.3 ms".
func opensTimings(doc *source.Document, n int) bool {
	isTiming := func(n int) bool {
		name, value, _ := strings.Cut(doc.Line(n), ": ")
		isOpen := doc.Role(n) == source.Free || doc.Role(n) == source.Skipped
		return isOpen && len(name) < maxResultName && literal.IsTimed(strings.TrimSpace(value)) && harness.HasMeasurement(value)
	}
	return doc.IsFree(n+1) && isTiming(n) && isTiming(n+1) && (n == 1 || !isTiming(n-1))
}

// checkNames reports the first name that is not UTF-8, since any guess at it could be wrong.
func checkNames(doc *source.Document, t *dataset.Table) {
	check := func(name string) bool {
		if utf8.ValidString(name) {
			return true
		}
		line := int(t.Lines[0])
		if at := strings.Index(doc.Text, name); at >= 0 {
			line = doc.LineAt(at)
		} else if row := slices.IndexFunc(t.Cases, func(id dataset.CaseID) bool {
			return slices.ContainsFunc(t.Dimensions, func(d *dataset.Dimension) bool { return d.Value(id) == name })
		}); row >= 0 {
			line = int(t.Lines[row]) // most of a long file's text is not kept
		}
		doc.Problems.Add(doc.At(line).Errorf("the name %.60q is not valid UTF-8", name).WithHint(saveAsUTF8))
		return false
	}
	names := [][]string{{t.Title}}
	for _, d := range t.Dimensions {
		names = append(names, []string{d.Name}, d.Values)
	}
	for _, c := range t.Columns {
		names = append(names, []string{c.Name, c.Unit.Name})
	}
	for _, list := range names {
		for _, name := range list {
			if !check(name) {
				return
			}
		}
	}
}

const saveAsUTF8 = "save the file as UTF-8"

func noResults(doc *source.Document) error {
	problem := doc.At(1).Errorf("no results found")
	switch {
	case strings.TrimSpace(doc.Text) == "":
		return doc.At(1).Errorf("no results found: the file is empty")
	case strings.Contains(doc.Text, "\x00"):
		return problem.WithHint("the file is not text, or is UTF-16 with no byte-order mark; " + saveAsUTF8)
	case doc.Pattern != nil:
		return problem.WithHint("no line both matches the pattern and has a number in one of its groups")
	}
	return problem.WithHint("the file is not a table, nor the output of a tool that docs/formats.md lists; " + table.Advice(doc))
}
