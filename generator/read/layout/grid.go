package layout

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// LookAhead is how many lines may stand between a header and its rows, or between two rows.
const LookAhead = 12

// A block is a header and the lines under it.
type block struct {
	doc       *source.Document
	style     *style
	line      int          // of the header
	header    []string     // one for each cell of a row
	fields    []grid.Field // the header, where it is aligned
	isRuled   bool         // only the dashes under the header show its columns
	copies    []int        // the lines that have this header
	lower     []string     // a second row of the header, under it
	upper     []string     // or above it
	numeric   []bool       // by column, in the first row
	parts     []*Part
	fractions []bool // by column, whether a decimal comma cuts its numbers in two
	preface   string
	bareRows  map[*Part]Row // the titles that could also be rows with no values
	end       int           // the last line that belongs to it
}

// findGrids finds the tables that have a header and a line for each row.
func findGrids(doc *source.Document) []*Sheet {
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
			if previous != nil && n > previous.end+LookAhead && previous.isStranded(n) {
				doc.Damaged(n, "it is too far below the last row of its table; repeat the header above it")
			} else if previous != nil && previous.opensOtherHeader(n) && previous.looksLikeRow(n+1) {
				doc.Damaged(n, "it seems to head a table, but the rows under it do not match it")
			}
			continue
		}
		if len(b.header) > MaxColumns {
			doc.Problems.Add(TooWide(doc, n))
			return nil
		}
		b.claimHeader()
		b.preface = prefaceOf(b, previous)
		b.readRows(titles.above(b, previous))
		blocks = append(blocks, b)
		previous, n = b, b.end
		starts.restart(n)
	}
	tellApart(doc, blocks)
	return gather(doc, blocks)
}

// startBlock returns a block if line n is a header, in whichever style has rows to match it.
func startBlock(doc *source.Document, n int, previous *block) *block {
	line := doc.Line(n)
	if grid.IsRule(line) || isFence(line) || strings.HasPrefix(line, "##") && isHeading(line) {
		return nil
	}
	if grid.HasPipe(line) && isInBody(doc, n) {
		return nil
	}
	if previous != nil && previous.end == n-1 {
		if b := previous.closingHeader(n); b != nil {
			return b
		}
	}
	line, isComment := uncommented(line)
	for _, s := range styles {
		if !s.appliesTo(line) {
			continue
		}
		b := block{doc: doc, style: s, line: n, end: n}
		if s.gap > 0 {
			b.fields = alignedFields(line, s.gap)
			if ruled := ruledFields(doc, n); len(ruled) > len(b.fields) {
				b.fields, b.isRuled = ruled, true
			}
			b.header = texts(b.fields)
		} else {
			b.header, _ = s.split(line)
		}
		if b.hasRows() && !(isComment && isBlank(doc.Line(n+1))) {
			return new(b)
		}
	}
	if previous == nil && headsOneColumn(doc, n, line) {
		return &block{doc: doc, style: tabs, line: n, end: n, header: []string{strings.Trim(line, `": `)}}
	}
	return nil
}

// closingHeader returns a block with no rows if line n repeats b's header under the rows.
func (b *block) closingHeader(n int) *block {
	line := b.doc.Line(n)
	cells, _ := b.style.split(line)
	if !b.resemblesHeader(cells) {
		return nil
	}
	closing := &block{doc: b.doc, style: b.style, line: n, end: n, header: cells}
	closing.fields = alignedFields(line, max(b.style.gap, 1))
	if closing.hasRows() {
		return nil
	}
	return closing
}

// uncommented blanks the "#" before a header that is a comment, as gnuplot has it. With a wide gap
// after it, the sign is the name of a column of row numbers.
func uncommented(line string) (text string, isComment bool) {
	if len(line) < 2 || line[0] != '#' || strings.HasPrefix(line, "#  ") {
		return line, false
	}
	if line[1] != ' ' && !literal.IsLetter(line[1]) {
		return line, false
	}
	return " " + line[1:], true
}

// headsOneColumn reports whether line n, near the top of a file, names the lone numbers under it.
func headsOneColumn(doc *source.Document, n int, line string) bool {
	const longestName = 40
	if n > LookAhead || len(doc.Tables) > 0 || len(line) >= longestName {
		return false
	}
	line = strings.TrimSpace(line)
	if !strings.ContainsFunc(line, unicode.IsLetter) || literal.IsFigure(line) || literal.IsStandIn(line) {
		return false
	}
	found := 0
	for below := n + 1; below <= n+LookAhead && found < 2; below++ {
		cell := strings.TrimSpace(doc.Line(below))
		switch {
		case literal.IsStandIn(cell), cell == "" && isMeasurement(line):
		case !literal.IsFigure(cell), isPair(cell) && strings.Contains(line, " "):
			return false
		default:
			found++
		}
	}
	return found == 2 && !hasAnotherList(doc, n, line)
}

// hasAnotherList reports whether lone numbers also stand under some other text than line n has.
// Each text is then the title of its list.
func hasAnotherList(doc *source.Document, n int, text string) bool {
	for m, line := range doc.FreeLines() {
		line = strings.TrimSpace(line)
		if m == n || line == "" || line == text || literal.IsDigit(line[0]) || !isListTitle(doc, m) {
			continue
		}
		if literal.IsFigure(strings.TrimSpace(doc.Line(m + 1))) {
			return true
		}
	}
	return false
}

// isPair reports whether a line is two numbers, such as "3 120", which would also pass for 3120.
func isPair(line string) bool {
	cells := strings.Fields(line)
	return len(cells) == 2 && figures(cells) == 2
}

// isFiller reports whether a line only spaces rows out.
func (b *block) isFiller(line string) bool {
	return grid.IsRule(line) || !strings.ContainsFunc(line, func(r rune) bool {
		return !unicode.IsSpace(r) && !strings.ContainsRune(`,;|│"`, r)
	})
}

// next returns the first free line after n that is not filler, or 0.
func (b *block) next(n int) int {
	for m := n + 1; m <= n+LookAhead && b.doc.IsFree(m); m++ {
		if !b.isFiller(b.doc.Line(m)) {
			return m
		}
	}
	return 0
}

// cells splits the row that starts on line n into one cell for each column, and returns the line
// on which it ends. The cells are nil if the line does not fit the header.
func (b *block) cells(n int) (cells []string, last int) {
	line := b.doc.Line(n)
	if b.isRuled {
		return fitRuled(line, b.fields), n
	}
	if b.style.gap > 0 {
		return fitAligned(line, b.fields, b.style.gap), n
	}
	if len(b.header) > 1 && !b.style.appliesTo(line) && !strings.HasPrefix(line, `"`) {
		return nil, n
	}
	cells, closed := b.style.split(line)
	for last = n; !closed; {
		last++
		if last > n+LookAhead || !b.doc.IsFree(last) {
			return nil, n
		}
		line += "\n" + b.doc.Line(last)
		cells, closed = b.style.split(line)
	}
	if b.style == pipes && last == n {
		cells, last = b.unwrap(n, cells)
	}
	width := len(b.header)
	if len(cells) != width && b.style == tabs {
		cells = b.underNames(cells)
	}
	if len(cells) > width && b.style.separator != 0 {
		cells = b.withTrailingRuns(b.withFractions(cells))
	}
	if len(cells) == width+1 && b.endsPastBorder(line) && !literal.IsFigure(cells[width]) {
		cells = cells[:width]
	}
	switch {
	case len(cells) == 0, len(trimBlank(cells)) > width:
		return nil, n
	case len(cells) >= len(trimBlank(b.header)):
		return padded(cells, width), last
	case b.doc.Unterminated(last):
		return nil, n
	case b.endsInFailure(cells), b.stopsAlongSteps(cells):
		return padded(cells, width), last
	case b.style == pipes:
		return cells, last // what the missing cells mean is for the header to say
	case b.style == tabs && 2*len(cells) > width:
		return padded(cells, width), last // editors strip the tabs at the end of a line
	}
	return nil, n
}

// endsInFailure reports whether a short row has an error's message where its first measurement belongs.
func (b *block) endsInFailure(cells []string) bool {
	last := len(cells) - 1
	isFailure := literal.Failure(cells[last]) != dataset.NoFailure
	return last > 0 && isFailure && slices.IndexFunc(b.header, isMeasurement) == last
}

// stopsAlongSteps reports whether a short row lacks only the largest of the sizes that run across the header.
func (b *block) stopsAlongSteps(cells []string) bool {
	steps := trimBlank(b.header)[1:]
	return len(cells) > 2 && isText(cells[0]) && figures(steps) == len(steps) && figures(cells) == len(cells)-1
}

// endsPastBorder reports whether a row goes on after the stroke that closes its table.
func (b *block) endsPastBorder(line string) bool {
	return b.style == pipes && !grid.IsClosed(line) && grid.IsClosed(b.doc.Line(b.line))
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
	hasNumber := slices.ContainsFunc(cells, literal.IsFigure) || b.hasMoments(cells) ||
		b.style.gap == 0 && slices.ContainsFunc(cells, isComposite)
	if !hasNumber || b.isHeader(cells) {
		return false
	}
	if b.numeric == nil {
		b.numeric = make([]bool, max(len(b.header), len(cells)))
		for i, cell := range cells {
			b.numeric[i] = literal.IsFigure(cell)
		}
	}
	if b.style.gap == 0 {
		return true
	}
	agree, disagree := b.likeness(cells)
	return agree > disagree || agree > 0 && b.style.gap > 1
}

// isPlainRow reports whether line n is beyond doubt a row: it has no scraps, and is not mostly words.
func (b *block) isPlainRow(n int) bool {
	if !b.doc.IsFree(n) {
		return false
	}
	cells, _ := b.cells(n)
	if !b.isRow(cells) || 4*figures(cells) < len(cells) || strings.ContainsAny(b.doc.Line(n), ";{}") {
		return false
	}
	isKey := func(cell string) bool { return strings.HasSuffix(cell, ":") }
	return b.style.gap != 1 || !slices.ContainsFunc(slices.Concat(b.header, cells), isKey)
}

// likeness counts the cells that are numbers, and those that are words, where the first row has numbers.
func (b *block) likeness(cells []string) (agree, disagree int) {
	for i, cell := range cells[:min(len(cells), len(b.numeric))] {
		switch {
		case !b.numeric[i]:
		case literal.IsFigure(cell):
			agree++
		case i > 0 && cell != "" && !literal.IsStandIn(cell):
			disagree++
		}
	}
	return agree, disagree
}

func (b *block) isHeader(cells []string) bool {
	if b.header[0] == "" && slices.Equal(cells, b.header[1:]) {
		return true
	}
	return slices.Equal(trimBlank(cells), trimBlank(b.header))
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
	if b.style.separator != 0 {
		return
	}
	for n := b.line - 1; b.doc.IsFree(n) && !isBlank(b.doc.Line(n)) && b.isFiller(b.doc.Line(n)); n-- {
		b.doc.Claim(n, source.Header)
	}
}
