package layout

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// stack takes a line of text under the header as its second row, if the two can be lined up with
// rows of some width. It is so when the line holds units, or repeats under each heading.
func (b *block) stack(lower []string, width int) bool {
	if b.takeUnits(lower) {
		return true
	}
	names := nonBlank(lower)
	if len(names) == 0 || slices.ContainsFunc(names, literal.IsStandIn) {
		return false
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

// takeUnits adds the units in a line under the header to its names, if the line holds nothing else.
func (b *block) takeUnits(lower []string) bool {
	if len(lower) != len(b.header) {
		return false
	}
	header := slices.Clone(b.header)
	found := false
	for i, cell := range lower {
		name := strings.Trim(cell, "()[]")
		switch {
		case literal.IsMissing(name), vocabulary.NoUnits.Names(name):
			continue
		case !unit.Parse(name).Known():
			return false
		case !dataset.MetricFromHeader(header[i]).Unit.Known():
			header[i] += " (" + name + ")"
		}
		// A first cell such as "b" or "s" may as well be a name.
		found = found || i > 0 || !slices.ContainsFunc(lower, literal.IsStandIn) && len(name) > 1
	}
	if found {
		b.header = header
	}
	return found
}

// measured returns the share of names that are those of metrics.
func measured(names []string) float64 {
	count := 0
	for _, name := range names {
		if isMeasurement(name) {
			count++
		}
	}
	return float64(count) / float64(len(names))
}

// repetition finds the group of names that, after some lead, repeats to the end. Its size is 0
// if there is none.
func repetition(names []string) (lead, size int) {
	for lead := range min(len(names), LookAhead) {
		rest := names[lead:]
		size := slices.Index(rest[1:], rest[0]) + 1
		if size > 0 && rest[0] != "" && len(rest)%size == 0 && slices.Equal(rest[size:], rest[:len(rest)-size]) {
			return lead, size
		}
	}
	return 0, 0
}

// groupedHeader returns the header up to its last name. If blank columns part its groups, the last has one too.
func (b *block) groupedHeader() []string {
	header := trimBlank(b.header)
	spaced := append(slices.Clip(header), "")
	if _, size := repetition(spaced); size > 2 {
		return spaced
	}
	return header
}

// findUpperHeader looks above a header that repeats itself for the name of each repetition.
func (b *block) findUpperHeader() {
	header := b.groupedHeader()
	lead, size := repetition(header)
	if size == 0 || b.upper != nil || b.lower != nil {
		return
	}
	b.header = padded(b.header, max(len(b.header), len(header)))
	count := (len(header) - lead) / size
	for n := b.line - 1; n > b.line-LookAhead && b.doc.IsFree(n); n-- {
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
	header := b.groupedHeader()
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
		var rows []Row
		for _, r := range p.Rows {
			if blanks && lead == 0 && b.upper != nil && len(r.Cells) == size {
				// With no blank after them, the cells that were lost are those before.
				r.Cells = append(make([]string, len(header)-size), r.Cells...)
			}
			r.Cells = padded(r.Cells, len(b.header))
			before := len(rows)
			for variant, name := range variants {
				cells := pick(r.Cells, variant, name)
				// A line with no value at all keeps one row, so that it is accounted for.
				isLastChance := variant == len(variants)-1 && len(rows) == before
				if slices.ContainsFunc(cells[lead+1:], isPresent) || isLastChance {
					rows = append(rows, Row{Line: r.Line, Cells: cells})
				}
			}
		}
		p.Rows = rows
	}
	b.header = pick(header, 0, dataset.Variant)
	return lead
}

func isPresent(cell string) bool { return !literal.IsMissing(cell) }

// groupSize returns the number of columns that each variant has.
func (b *block) groupSize() int {
	header := b.groupedHeader()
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
	return slices.ContainsFunc(b.parts, func(p *Part) bool {
		return slices.ContainsFunc(p.Rows, func(r Row) bool { return len(r.Cells) == size+1 && r.Cells[size] == "" })
	})
}
