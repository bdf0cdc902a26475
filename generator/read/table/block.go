package table

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// lookAhead is how many lines may stand between a header and its rows, or between two rows.
const lookAhead = 12

// A block is a header and the lines under it.
type block struct {
	doc     *source.Document
	style   *style
	line    int          // of the header
	header  []string     // one for each cell of a row
	fields  []grid.Field // the header, where it is aligned
	copies  []int        // the lines that have this header
	lower   []string     // a second row of the header, under it
	upper   []string     // or above it
	numeric []bool       // by column, in the first row
	parts   []*part
	end     int // the last line that belongs to it
}

// findGrids finds the tables that have a header and a line for each row.
func findGrids(doc *source.Document) []*sheet {
	var blocks []*block
	var previous *block
	titles := newOutline(doc)
	starts := readAhead[*block]{doc: doc, work: func(n int) *block {
		if !doc.IsFree(n) || isBlank(doc.Line(n)) {
			return nil
		}
		return startBlock(doc, n, previous)
	}}
	for n := doc.NextFree(1); n <= doc.Len(); n = doc.NextFree(n + 1) {
		b := starts.at(n)
		if b == nil {
			// What came between may have changed what they mean, so they are not simply read.
			if previous != nil && n > previous.end+lookAhead && previous.isStranded(n) {
				doc.Damaged(n, "it is too far below the last row of its table; repeat the header above it")
			}
			continue
		}
		if len(b.header) > MaxColumns {
			doc.Problems.Add(tooWide(doc, n))
			return nil
		}
		b.claimHeader()
		b.readRows(titles.above(b, previous))
		blocks, previous, n = append(blocks, b), b, b.end
		starts.restart(n)
	}
	return gather(doc, blocks)
}

// startBlock returns a block if line n is a header, in whichever style has rows to match it.
func startBlock(doc *source.Document, n int, previous *block) *block {
	line := doc.Line(n)
	if grid.IsRule(line) || isFence(line) {
		return nil
	}
	if previous != nil && previous.end == n-1 {
		// A header under its rows needs none below it.
		if cells, _ := previous.style.split(line); previous.resemblesHeader(cells) {
			b := &block{doc: doc, style: previous.style, line: n, end: n, header: cells}
			if b.fields = alignedFields(line, max(b.style.gap, 1)); !b.hasRows() {
				return b
			}
		}
	}
	// A header can be a comment, as gnuplot has it.
	isComment := line[0] == '#' && len(line) > 1 && (line[1] == ' ' || isLetter(line[1])) && !strings.HasPrefix(line, "#  ")
	if isComment {
		line = " " + line[1:]
	}
	for _, s := range styles {
		if !s.appliesTo(line) {
			continue
		}
		b := block{doc: doc, style: s, line: n, end: n}
		if s.gap > 0 {
			b.fields = alignedFields(line, s.gap)
			b.header = texts(b.fields)
		} else {
			b.header, _ = s.split(line)
		}
		if b.hasRows() && !(isComment && isBlank(doc.Line(n+1))) {
			return new(b)
		}
	}
	if isFigure(strings.TrimSpace(doc.Line(n+1))) && isFigure(strings.TrimSpace(doc.Line(n+2))) && !isFigure(strings.TrimSpace(line)) &&
		len(line) < 40 && n <= lookAhead && len(doc.Tables) == 0 && previous == nil {
		return &block{doc: doc, style: styles[1], line: n, end: n, header: []string{strings.Trim(line, `" `)}}
	}
	return nil
}

// isFiller reports whether a line only spaces rows out.
func (b *block) isFiller(line string) bool {
	return grid.IsRule(line) || !strings.ContainsFunc(line, func(r rune) bool {
		return !unicode.IsSpace(r) && r != ',' && r != ';' && r != '|' && r != '│' && r != '"'
	})
}

// next returns the first free line after n that is not filler, or 0.
func (b *block) next(n int) int {
	for m := n + 1; m <= n+lookAhead && b.doc.IsFree(m); m++ {
		if !b.isFiller(b.doc.Line(m)) {
			return m
		}
	}
	return 0
}

// hasRows reports whether the header is one, which is so if rows follow that match it.
// It completes a header that takes two lines or lacks a name for the first column.
func (b *block) hasRows() bool {
	if len(b.fields) == 1 && b.style.gap > 0 && b.fields[0].Start == 0 {
		return false // a lone name, with no room for a column before it
	}
	n := b.next(b.line)
	isRuled := grid.IsRule(b.doc.Line(b.line + 1))
	if n == 0 || len(b.header) < 1 || !b.couldBeHeader(isRuled, n) {
		return false
	}
	first, _ := b.style.split(b.doc.Line(n))
	if below := b.next(n); below != 0 && figures(first) == 0 && b.style.gap == 0 {
		cells, _ := b.style.split(b.doc.Line(below))
		if figures(cells) > 0 && b.stack(first, len(cells)) {
			b.end, n, first = n, below, cells
		}
	}
	if b.lacksFirstName(n, first) {
		b.header = slices.Insert(b.header, 0, "")
		if b.style.gap > 0 {
			b.fields = slices.Insert(b.fields, 0, grid.Field{End: b.fields[0].Start - 1})
		}
	}
	if len(trimBlank(b.header)) < 2 {
		return false
	}
	if b.couldBeChance(isRuled) {
		return b.isPlainRow(n) && b.isPlainRow(n+1)
	}
	for tries := 0; n != 0 && tries < lookAhead; n, tries = b.next(n), tries+1 {
		cells, _ := b.cells(n)
		switch {
		case b.isRow(cells):
			return true
		case cells == nil && tries == 0 && b.isTitle(n):
		case cells == nil:
			// A damaged row or a line of log output may come first.
			return b.style.gap == 0 && b.isPlainRow(n+1) && (b.isPlainRow(n+2) || b.isPlainRow(n+3))
		case b.resemblesHeader(cells), !isRuled && !slices.ContainsFunc(cells[1:], isFailure):
			return false
		}
	}
	return false
}

// isPlainRow reports whether line n is beyond doubt a row: it has no scraps, and is not mostly words.
func (b *block) isPlainRow(n int) bool {
	if !b.doc.IsFree(n) {
		return false
	}
	cells, _ := b.cells(n)
	return b.isRow(cells) && 4*figures(cells) >= len(cells) && !strings.ContainsAny(b.doc.Line(n), ";{}") &&
		!(b.style.gap == 1 && slices.ContainsFunc(slices.Concat(b.header, cells), func(cell string) bool { return strings.HasSuffix(cell, ":") }))
}

// isFailure reports whether a cell can stand where a number should, in the first rows of a table.
func isFailure(cell string) bool {
	return cell != "" && isMissing(cell) || among(" error failed fail timeout skipped oom dnf ", strings.ToLower(cell))
}

// couldBeHeader allows numbers in a header only where they are settings, as in "threads 1 2 4".
func (b *block) couldBeHeader(isRuled bool, firstRow int) bool {
	if b.style != pipes && (b.style.gap == 1 && isSentence(b.doc.Line(b.line)) || slices.ContainsFunc(b.header, isNoName)) {
		return false
	}
	var settings []float64
	for _, cell := range b.header {
		if f, ok := parseFigure(cell, '.'); ok && (f.unit == "" || unit.Parse(f.unit).Known()) {
			settings = append(settings, f.value)
		} else if isList(cell) || isFigure(cell) && !ok {
			return false
		}
	}
	if len(settings) == 0 || isRuled && b.style == pipes {
		return true
	}
	if len(settings) == 1 || len(settings) == 2 && !isRuled && b.header[0] != "" || !slices.IsSorted(settings) || isFigure(b.header[0]) ||
		slices.ContainsFunc(b.header, func(cell string) bool { return strings.Contains(cell, ".") }) {
		return false
	}
	if s := spacingOf(settings); !s.round || s.distinct < len(settings) {
		return false
	}
	below, _ := b.style.split(b.doc.Line(firstRow))
	return len(below) > 0 && below[0] != b.header[0]
}

// inScraps holds a byte of each thing that isNoName looks for.
var inScraps = [256]bool{';': true, '{': true, '}': true, '/': true, ' ': true, '(': true, ')': true, '=': true, '-': true, ',': true}

// isNoName reports whether a cell is a scrap of prose or code, and so cannot name a column.
func isNoName(cell string) bool {
	return hasByte(cell, &inScraps) && (strings.ContainsAny(cell, ";{}") || strings.Contains(cell, "//") || strings.Count(cell, " ") > sentenceSpaces ||
		strings.Count(cell, "(") != strings.Count(cell, ")") || cell == "=" || cell == "-" || strings.HasSuffix(cell, ",") || isSentence(cell))
}

// couldBeChance reports whether running text might happen to look like this header and a row.
func (b *block) couldBeChance(isRuled bool) bool {
	line := b.doc.Line(b.line)
	return !isRuled && (b.style.gap == 1 || b.style.gap > 0 && (len(b.doc.Tables) > 0 || strings.Contains(line, ":")) ||
		b.style == commas && strings.Contains(line, ", ") && strings.Count(line, " ") >= 2*len(b.header))
}

func isSentence(text string) bool {
	return strings.Count(text, " ") >= 3 && strings.ContainsAny(text[len(text)-1:], ".:!?")
}

// lacksFirstName reports whether the rows start with a name that has no header above it.
func (b *block) lacksFirstName(n int, first []string) bool {
	if b.style.gap == 0 {
		if m := b.next(n); m != 0 {
			second, _ := b.style.split(b.doc.Line(m))
			return b.style != pipes && len(first) == len(b.header)+1 && len(second) == len(first) && len(b.header) > 1 &&
				!slices.Contains(first, "") && (b.style != commas || strings.HasPrefix(b.doc.Line(n), `"`))
		}
		return false
	}
	fields := alignedFields(b.doc.Line(n), b.style.gap)
	return len(fields) == len(b.header)+1 && fields[0].End < b.fields[0].Start
}

// cells splits the row that starts on line n into one cell for each column, and returns the line
// on which it ends. The cells are nil if the line does not fit the header.
func (b *block) cells(n int) (cells []string, last int) {
	line := b.doc.Line(n)
	if b.style.gap > 0 {
		return fitAligned(line, b.fields, b.style.gap), n
	}
	if len(b.header) > 1 && !b.style.appliesTo(line) && !strings.HasPrefix(line, `"`) {
		return nil, n
	}
	cells, closed := b.style.split(line)
	for last = n; !closed; {
		if last++; last > n+lookAhead || !b.doc.IsFree(last) {
			return nil, n
		}
		line += "\n" + b.doc.Line(last)
		cells, closed = b.style.split(line)
	}
	width := len(b.header)
	if len(cells) != width && b.style.separator == '\t' {
		cells = b.underNames(cells)
	}
	if len(cells) == width+1 && b.style == pipes && !grid.IsClosed(line) && grid.IsClosed(b.doc.Line(b.line)) && !isFigure(cells[width]) {
		cells = cells[:width] // a remark past the border
	}
	switch short := len(cells) < len(trimBlank(b.header)); {
	case len(cells) == 0, len(trimBlank(cells)) > width:
		return nil, n
	case short && (b.style != pipes && (b.style.separator != '\t' || 2*len(cells) <= width) || b.doc.Unterminated(last)):
		return nil, n
	case short && b.style == pipes:
		// What the missing cells mean is for the header to say.
		return cells, last
	}
	return padded(cells, width), last
}

// underNames deals cells that runs of tabs line up to the named columns, if there is one for each.
func (b *block) underNames(cells []string) []string {
	filled := nonBlank(cells)
	if len(filled) != len(nonBlank(b.header)) || b.header[0] == "" {
		return cells
	}
	cells = make([]string, len(b.header))
	for i, name := range b.header {
		if name != "" {
			cells[i], filled = filled[0], filled[1:]
		}
	}
	return cells
}

func padded(cells []string, width int) []string {
	if len(cells) >= width {
		return cells[:width]
	}
	return append(cells, make([]string, width-len(cells))...)
}

// isRow reports whether cells hold a number. In aligned text, where any line of the right length
// fits, they must also be like the first row.
func (b *block) isRow(cells []string) bool {
	if !slices.ContainsFunc(cells, isFigure) || b.isHeader(cells) {
		return false
	}
	if b.numeric == nil {
		b.numeric = make([]bool, max(len(b.header), len(cells)))
		for i, cell := range cells {
			b.numeric[i] = isFigure(cell)
		}
	}
	if b.style.gap == 0 {
		return true
	}
	agree, disagree := b.likeness(cells)
	return agree > disagree || agree > 0 && b.style.gap > 1
}

// likeness counts the cells that are numbers, and those that are words, where the first row has numbers.
func (b *block) likeness(cells []string) (agree, disagree int) {
	for i, cell := range cells[:min(len(cells), len(b.numeric))] {
		if b.numeric[i] && isFigure(cell) {
			agree++
		} else if b.numeric[i] && i > 0 && cell != "" && !isFailure(cell) {
			disagree++
		}
	}
	return agree, disagree
}

func (b *block) isHeader(cells []string) bool {
	return slices.Equal(trimBlank(cells), trimBlank(b.header)) || b.header[0] == "" && slices.Equal(cells, b.header[1:])
}

// resemblesHeader reports whether cells are another header for the same kind of table.
func (b *block) resemblesHeader(cells []string) bool {
	return len(cells) == len(b.header) && figures(cells) == 0 && 2*differences(cells, b.header) <= len(cells)
}

func (b *block) isTitle(n int) bool {
	_, ok := caption(b.doc.Line(n))
	return ok && b.style.gap != 1 && !strings.HasPrefix(b.doc.Line(n), "#")
}

func (b *block) claimHeader() {
	for n := b.line; n <= b.end; n++ {
		b.doc.Claim(n, source.Header)
	}
	b.copies = []int{b.line}
	b.findUpperHeader()
	for n := b.line - 1; b.doc.IsFree(n) && !isBlank(b.doc.Line(n)) && b.isFiller(b.doc.Line(n)) && (b.style == pipes || b.style.gap > 0); n-- {
		b.doc.Claim(n, source.Header)
	}
}
