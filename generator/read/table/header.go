package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// stack takes a line of text under the header as its second row, if the two can be lined up with
// rows of some width. It is so when the line holds units, or repeats under each heading.
func (b *block) stack(lower []string, width int) bool {
	names := nonBlank(lower)
	if len(names) == 0 || slices.ContainsFunc(names, isFailure) {
		return false
	}
	if len(lower) == len(b.header) && !slices.ContainsFunc(names, func(s string) bool { return !unit.Parse(strings.Trim(s, "()[]")).Known() }) {
		for i, cell := range lower {
			if cell != "" {
				b.header[i] += " (" + strings.Trim(cell, "()[]") + ")"
			}
		}
		return true
	}
	lower = trimBlank(lower)
	lead, size := repetition(lower)
	if size < 2 {
		return false
	}
	upper := slices.Compact(nonBlank(b.header))
	count := (len(lower) - lead) / size
	keys := width - count*size
	if len(upper) < count || keys < 0 || len(lower) < width && len(upper) != keys+count && lead != keys {
		return false
	}
	if len(lower) < width && lead == len(upper)-count && lead < keys && len(b.header) == width {
		keys = lead // the rows end in blank cells
	}
	header := padded(slices.Clone(b.header[:min(keys, len(b.header))]), keys)
	for i := range header {
		if i < lead && lower[i] != "" {
			header[i] = lower[i]
		}
	}
	outer, inner := upper[len(upper)-count:], lower[lead:lead+size]
	if measured(inner) > measured(outer) || measured(inner) == measured(outer) && len(b.header) >= width-size {
		b.header, b.upper = append(header, lower[lead:]...), outer
		return true
	}
	for _, name := range outer {
		header = append(header, slices.Repeat([]string{name}, size)...)
	}
	b.header, b.lower = header, inner
	return true
}

// measured returns the share of names that are those of metrics.
func measured(names []string) float64 {
	count := 0
	for _, name := range names {
		if m := dataset.MetricFromHeader(name); m.Better != unit.Unknown || m.Unit.Known() || wordsOf(name).any(centreWords) {
			count++
		}
	}
	return float64(count) / float64(len(names))
}

// repetition finds the group of names that, after some lead, repeats to the end. Its size is 0
// if there is none.
func repetition(names []string) (lead, size int) {
	for lead := range min(len(names), lookAhead) {
		rest := names[lead:]
		size := slices.Index(rest[1:], rest[0]) + 1
		if size > 0 && rest[0] != "" && len(rest)%size == 0 && slices.Equal(rest[size:], rest[:len(rest)-size]) {
			return lead, size
		}
	}
	return 0, 0
}

// findUpperHeader looks above a header that repeats itself for the name of each repetition.
func (b *block) findUpperHeader() {
	header := trimBlank(b.header)
	lead, size := repetition(header)
	if size == 0 || b.upper != nil || b.lower != nil {
		return
	}
	count := (len(header) - lead) / size
	for n := b.line - 1; n > b.line-lookAhead && b.doc.IsFree(n); n-- {
		cells, _ := b.style.split(b.doc.Line(n))
		if names := slices.Compact(nonBlank(cells)); len(names) == count && !b.isFiller(b.doc.Line(n)) {
			b.upper = names
			b.doc.Claim(n, source.Header)
			return
		}
	}
	for i := range count {
		if size > 1 {
			b.upper = append(b.upper, strconv.Itoa(i+1))
		}
	}
}

// isUpperHeader reports whether line n stands right above another table's header.
func (b *block) isUpperHeader(n int) bool {
	below := b.next(n)
	return below != 0 && startBlock(b.doc, below, nil) != nil
}

// variants returns the names in the second header row, less a first word that they share.
func (b *block) variants() []string {
	names := slices.Concat(b.upper, b.lower)
	first, _, _ := strings.Cut(names[0], " ")
	if !slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, first+" ") }) {
		for i := range names {
			names[i] = names[i][len(first)+1:]
		}
	}
	return names
}

// unpivot rewrites a block that has variants side by side with a row for each variant.
// Blanks says whether its file marks a variant that is absent from the end of a row.
func (b *block) unpivot(blanks bool) (variantAt int) {
	variants := b.variants()
	header := trimBlank(b.header)
	size := b.groupSize()
	lead := len(header) - size*len(variants)
	position := func(variant, i int) int {
		if b.lower != nil {
			return lead + i*len(variants) + variant
		}
		return lead + variant*size + i
	}
	pick := func(cells []string, variant int, name string) []string {
		picked := append(slices.Clone(cells[:lead]), name)
		for i := range size {
			picked = append(picked, cells[position(variant, i)])
		}
		return picked
	}
	for _, p := range b.parts {
		var rows []row
		for _, r := range p.rows {
			if blanks && lead == 0 && b.upper != nil && len(r.cells) == size {
				// With no blank after them, the cells that were lost are those before.
				r.cells = append(make([]string, len(header)-size), r.cells...)
			}
			r.cells = padded(r.cells, len(b.header))
			before := len(rows)
			for variant, name := range variants {
				cells := pick(r.cells, variant, name)
				if slices.ContainsFunc(cells[lead+1:], func(s string) bool { return !isMissing(s) }) || variant == len(variants)-1 && len(rows) == before {
					rows = append(rows, row{r.line, cells})
				}
			}
		}
		p.rows = rows
	}
	b.header = pick(header, 0, dataset.Variant)
	return lead
}

// groupSize returns the number of columns that each variant has.
func (b *block) groupSize() int {
	header := trimBlank(b.header)
	if b.upper != nil {
		_, size := repetition(header)
		return size
	}
	size := 0
	for end := len(header); end >= len(b.lower) && header[end-1] == header[end-len(b.lower)]; end -= len(b.lower) {
		size++
	}
	return size
}

// marksAbsence reports whether a row has the cells of its first variant, then a blank one.
func (b *block) marksAbsence() bool {
	if b.upper == nil {
		return false
	}
	size := b.groupSize()
	return slices.ContainsFunc(b.parts, func(p *part) bool {
		return slices.ContainsFunc(p.rows, func(r row) bool { return len(r.cells) == size+1 && r.cells[size] == "" })
	})
}

func differences(a, b []string) int {
	n := 0
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}

// misspelling returns the one column in which a rare header is a slip for a common one, or -1.
// Names that differ in a number or a unit are never slips.
func misspelling(rare, common []string) int {
	if len(rare) != len(common) || len(rare) < 3 || differences(rare, common) != 1 {
		return -1
	}
	at := 0
	for rare[at] == common[at] {
		at++
	}
	found, usual := dataset.MetricFromHeader(rare[at]), dataset.MetricFromHeader(common[at])
	digits := func(s string) string {
		return strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, s)
	}
	words := wordsOf(rare[at])
	switch {
	case found.Unit != usual.Unit && (found.Unit.Known() || usual.Name != usual.Header), digits(rare[at]) != digits(common[at]), words.any(centreWords + extremeWords), len(rare[at])+len(common[at]) > 200:
		return -1
	case dataset.SameName(rare[at], common[at]),
		len(usual.Name) >= 6 && levenshtein.ComputeDistance(found.Name, usual.Name) <= 1+len(usual.Name)/7,
		len(words) > 1 && len(slices.Compact(slices.Clone(words))) == 1 && slices.Contains(wordsOf(common[at]), words[0]):
		return at
	}
	return -1
}

// respell reads a header with a slip in it as its more numerous twins are spelt.
func respell(doc *source.Document, blocks []*block) {
	uses := map[string]int{}
	var distinct []*block
	for _, b := range blocks {
		if uses[b.key()] == 0 && len(distinct) < maxShapes {
			distinct = append(distinct, b)
		}
		uses[b.key()] += len(b.copies)
	}
	distinct = slices.DeleteFunc(distinct, func(b *block) bool { return uses[b.key()] < 2 })
	for _, b := range blocks {
		own := uses[b.key()]
		for _, common := range distinct {
			if at := misspelling(b.header, common.header); at >= 0 && uses[common.key()] >= 2*own {
				for _, line := range b.copies {
					doc.HeaderVariants = append(doc.HeaderVariants, source.HeaderVariant{
						Line: line, Found: strings.Clone(b.header[at]), ReadAs: strings.Clone(common.header[at])})
				}
				b.header = common.header
				break
			}
		}
	}
}

func (b *block) key() string { return b.style.format + "\n" + strings.Join(b.header, "\n") }

// gather makes one sheet of the blocks that have the same header, so that they are read alike.
func gather(doc *source.Document, blocks []*block) []*sheet {
	if len(blocks) > 1 {
		respell(doc, blocks)
	}
	blanks := slices.ContainsFunc(blocks, (*block).marksAbsence)
	byHeader := map[string]*sheet{}
	var sheets []*sheet
	var parts []*part
	for _, b := range blocks {
		b.parts = slices.DeleteFunc(b.parts, func(p *part) bool { return len(p.rows) == 0 })
		if len(b.parts) == 0 {
			continue
		}
		variantAt := -1
		if b.upper != nil || b.lower != nil {
			variantAt = b.unpivot(blanks)
		}
		s := byHeader[b.key()]
		if s == nil {
			s = &sheet{format: b.style.format, line: b.line, style: b.style, names: b.header, origins: make([]origin, len(b.header))}
			byHeader[b.key()], sheets = s, append(sheets, s)
		}
		if variantAt >= 0 {
			s.origins[variantAt] = secondHeader
		}
		for _, p := range b.parts {
			for i := range p.rows {
				p.rows[i].cells = padded(p.rows[i].cells, len(s.names))
			}
		}
		s.parts, parts = append(s.parts, b.parts...), append(parts, b.parts...)
	}
	shortenTitles(parts)
	return sheets
}
