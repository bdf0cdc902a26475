package table

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/source"
)

// readRows takes the lines under the header for as long as rows keep coming.
func (b *block) readRows(title string) {
	current := &part{title: title}
	b.parts = []*part{current}
	titled := false // whether titles stand between the rows
	type splitRow struct {
		cells []string
		last  int
	}
	ahead := readAhead[splitRow]{doc: b.doc, start: b.end, work: func(n int) (r splitRow) {
		r.cells, r.last = b.cells(n)
		return r
	}}
	lastText := b.end // blank lines alone, however many, do not end a delimited table
	for n := b.end + 1; (n <= b.end+lookAhead || lastText <= b.end && b.style.separator != 0) && b.doc.IsFree(n); n++ {
		line := b.doc.Line(n)
		adjacent := n == b.end+1
		if b.isFiller(line) {
			if adjacent && !isBlank(line) {
				b.take(n, source.Header)
			}
			continue
		}
		lastText = n
		split := ahead.at(n)
		cells, last := split.cells, split.last
		expectsTitle := titled || len(current.rows) == 0
		couldBeTitle := expectsTitle && len(nonBlank(cells)) == 1
		switch isComment := strings.HasPrefix(line, "#") && (len(line) < 2 || !isDigit(line[1])); {
		case isFence(line), isHeading(line) && b.style == pipes:
			b.finish()
			return
		case isComment && !b.isHeader(cells) && startBlock(b.doc, n, nil) == nil:
		case b.isHeader(cells) && b.onlyFillerBefore(n) && b.upper == nil && b.lower == nil:
			b.copies = append(b.copies, n)
			b.take(n, source.Header)
		case !isComment && b.isRow(cells) && (adjacent || b.resumes(n, cells)), adjacent && b.isFailedRow(n, cells) && !couldBeTitle:
			if text, ok := b.titleBefore(n, expectsTitle); ok {
				titled, current = true, &part{title: joinTitles(title, text)}
				b.parts = append(b.parts, current)
			}
			b.reportMisfits(n)
			current.rows = append(dataset.Reserve(current.rows, 1), row{n, cells})
			for ; n < last; n++ {
				b.doc.Claim(n, source.Result)
			}
			b.take(n, source.Result)
		case b.isHeader(cells), b.resemblesHeader(cells), startBlock(b.doc, n, nil) != nil:
			b.finish()
			return
		}
	}
	b.finish()
}

func (b *block) take(n int, role source.Role) {
	b.doc.Claim(n, role)
	b.end = n
}

func (b *block) onlyFillerBefore(n int) bool { return b.next(b.end) == n }

// resumes reports whether a row that comes after a gap belongs to this table.
func (b *block) resumes(n int, cells []string) bool {
	agree, disagree := b.likeness(cells)
	return !b.startsAnother(n) && (agree > disagree || b.onlyFillerBefore(n))
}

// startsAnother reports whether a line that would fit as a row is the header of the next table.
func (b *block) startsAnother(n int) bool {
	return b.style == pipes && grid.IsRule(b.doc.Line(n+1)) && !grid.IsRule(b.doc.Line(n-1))
}

// isFailedRow reports whether a line with no numbers is a row, and not the next header.
func (b *block) isFailedRow(n int, cells []string) bool {
	if _, words := b.likeness(cells); words > 1 && b.style.separator != 0 && b.isFiller(b.doc.Line(n-1)) && startBlock(b.doc, n, nil) != nil {
		return false
	}
	return cells != nil && len(b.header) > 1 && !b.isHeader(cells) && !b.resemblesHeader(cells) && !b.startsAnother(n) &&
		cells[0] != b.header[0] && (b.style.gap == 0 && len(cells) == len(b.header) || slices.ContainsFunc(cells, isFailure))
}

// titleBefore returns a title that stands between row n and the rows before it. A blank line sets
// a title apart from a line of log output, unless titles are expected.
func (b *block) titleBefore(n int, expected bool) (string, bool) {
	at := b.next(b.end)
	if at == n || at == 0 || b.next(at) != n || !expected && !b.isFiller(b.doc.Line(at-1)) || b.looksLikeRow(at) {
		return "", false
	}
	text, ok := caption(b.doc.Line(at))
	if ok {
		b.doc.Claim(at, source.Note)
	}
	return text, ok
}

// looksLikeRow reports whether a line that does not fit the header was meant to.
func (b *block) looksLikeRow(n int) bool {
	line := b.doc.Line(n)
	if !b.doc.IsFree(n) || !b.style.appliesTo(line) || strings.HasPrefix(line, "#") {
		return false
	}
	if b.style.gap > 0 {
		return 2*figures(texts(alignedFields(line, 1))) >= max(len(b.header), 3)
	}
	cells, _ := b.style.split(line)
	return figures(cells) > 0 || len(cells) > 1 && b.doc.Unterminated(n)
}

// reportMisfits warns of the lines before row n that were meant as rows.
func (b *block) reportMisfits(n int) {
	for at := b.end + 1; at < n; at++ {
		switch {
		case !b.doc.IsFree(at) || isBlank(b.doc.Line(at)):
		case b.isFiller(b.doc.Line(at)):
			b.doc.Claim(at, source.Header)
		case b.looksLikeRow(at):
			b.misfit(at)
		}
	}
}

func (b *block) misfit(n int) {
	if b.doc.Unterminated(n) {
		b.doc.Damaged(n, source.CutShort)
	} else {
		b.doc.Damaged(n, fmt.Sprintf("its cells do not match the %d columns of the header", len(trimBlank(b.header))))
	}
}

// isStranded reports whether line n, which is past the end of the table, is just like its rows.
func (b *block) isStranded(n int) bool {
	if b.style.separator == 0 || !b.isPlainRow(n) {
		return false
	}
	cells, _ := b.cells(n)
	return slices.EqualFunc(cells, b.numeric, func(cell string, numeric bool) bool { return isFigure(cell) == numeric })
}

// finish deals with the end of the table: rows that do not fit, a cut, and totals.
func (b *block) finish() {
	for b.looksLikeRow(b.end+1) && startBlock(b.doc, b.end+1, nil) == nil && !b.isUpperHeader(b.end+1) {
		b.end++
		b.misfit(b.end)
	}
	for _, p := range b.parts {
		if n := len(p.rows); n > 1 && b.doc.Unterminated(p.rows[n-1].line) && isCut(p.rows) {
			b.doc.Damaged(p.rows[n-1].line, source.CutShort)
			p.rows = p.rows[:n-1]
		}
		for n := len(p.rows); n > 2 && isFooter(p.rows[n-1], p.rows[:n-1]); n-- {
			b.doc.Skip(p.rows[n-1].line, "an aggregate of the rows above")
			p.rows = p.rows[:n-1]
		}
	}
}

// isCut reports whether the last number of the last row has fewer decimals than all those above it.
func isCut(rows []row) bool {
	decimals := func(r row) int {
		cell := r.cells[len(r.cells)-1]
		if at := strings.LastIndexAny(cell, ".,"); at >= 0 && isFigure(cell) {
			return len(cell) - at
		}
		return 0
	}
	last, above := rows[len(rows)-1], rows[max(0, len(rows)-50):len(rows)-1]
	usual := decimals(above[0])
	// A program that drops trailing zeros gives short numbers too, and never a final zero.
	return decimals(last) < usual && !isMissing(last.cells[len(last.cells)-1]) &&
		!slices.ContainsFunc(above, func(r row) bool { return decimals(r) != usual }) &&
		slices.ContainsFunc(above, func(r row) bool { return strings.HasSuffix(r.cells[len(r.cells)-1], "0") && usual > 2 })
}

// isFooter reports whether a last row is a total, rather than one more run of a case by that name.
func isFooter(last row, above []row) bool {
	name := last.cells[0]
	return wordsOf(name).are(footerWords) && !slices.ContainsFunc(above, func(r row) bool { return r.cells[0] == name })
}
