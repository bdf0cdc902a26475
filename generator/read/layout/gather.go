package layout

import (
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// gather makes one sheet of the blocks that have the same header, so that they are read alike.
func gather(doc *source.Document, blocks []*block) []*Sheet {
	if len(blocks) > 1 {
		respell(doc, blocks)
	}
	blanks := slices.ContainsFunc(blocks, (*block).marksAbsence)
	opening := blanketStatement(doc, blocks)
	byHeader := map[string]*Sheet{}
	var sheets []*Sheet
	var parts []*Part
	for _, b := range blocks {
		b.parts = slices.DeleteFunc(b.parts, func(p *Part) bool { return len(p.Rows) == 0 })
		if len(b.parts) == 0 {
			continue
		}
		if b.upper != nil || b.lower != nil {
			b.joinStatistics()
		}
		variantAt := -1
		if b.upper != nil || b.lower != nil {
			variantAt = b.unpivot(blanks)
		}
		key := b.key() + b.quantity()
		s := byHeader[key]
		if s == nil {
			s = &Sheet{Format: b.style.format, Line: b.line, Names: b.header, Preface: opening + b.preface, style: b.style}
			s.Origins = make([]Origin, len(b.header))
			byHeader[key] = s
			sheets = append(sheets, s)
		}
		if variantAt >= 0 {
			s.Origins[variantAt], s.reshaped = SecondHeader, true
		}
		for _, p := range b.parts {
			for i := range p.Rows {
				p.Rows[i].Cells = padded(p.Rows[i].Cells, len(s.Names))
			}
		}
		s.Parts = append(s.Parts, b.parts...)
		parts = append(parts, b.parts...)
	}
	shortenTitles(parts)
	return sheets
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
	words := vocabulary.Split(rare[at])
	isStutter := len(words) > 1 && len(slices.Compact(slices.Clone(words))) == 1
	switch {
	case found.Unit != usual.Unit && (found.Unit.Known() || usual.Name != usual.Header):
		return -1
	case digits(rare[at]) != digits(common[at]), words.Any(vocabulary.Centres + vocabulary.Extremes):
		return -1
	case len(rare[at])+len(common[at]) > 200:
		return -1
	case dataset.SameName(rare[at], common[at]):
		return at
	case len(usual.Name) >= 6 && levenshtein.ComputeDistance(found.Name, usual.Name) <= 1+len(usual.Name)/7:
		return at
	case isStutter && slices.Contains(vocabulary.Split(common[at]), words[0]):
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

// quantity returns what a block's title says that it measures, if that is no time and its header does not say.
// Tables of times and of errors often have the same rivals across the top.
func (b *block) quantity() string {
	title := b.parts[0].Title
	words := vocabulary.Split(title[strings.LastIndex(title, titleSeparator)+1:])
	at := slices.IndexFunc(words, (vocabulary.Memories + " error accuracy ").Has)
	if at < 0 || words.Any(vocabulary.Durations) || slices.ContainsFunc(b.header, isMeasurement) {
		return ""
	}
	return words[at]
}
