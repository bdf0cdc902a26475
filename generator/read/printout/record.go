package printout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/vocabulary"
)

// maxTitle is the longest title, in bytes.
const maxTitle = 120

// A record is the fields of one run: its own, and the titles and settings that stand over it.
type record []field

// An assembler gathers fields into records.
//
// It keeps the fields in force in order, outermost first. A key that comes again ends the record,
// and withdraws what followed it the last time. So a setting holds until it is given anew.
type assembler struct {
	isTrailing map[string]bool // the keys that follow the measurements that they describe

	records []record
	block   int // the first of the records under the latest title

	open     record
	settled  int // how many of open stood there at its last measurement
	indent   int // of the line that named the open record's case
	headings []heading
}

// assemble returns the records of some lines, given the fields of each.
func assemble(lines []*line, fields [][]field) []record {
	a := &assembler{isTrailing: trailingKeys(fields)}
	for i, l := range lines {
		a.add(l, fields[i])
	}
	a.close()
	return a.records
}

func isMeasurement(f field) bool { return f.role == measurement }

// trailingKeys returns the keys that come after a measurement the first time, and before none the last.
func trailingKeys(lines [][]field) map[string]bool {
	isTrailing, leads := map[string]bool{}, map[string]bool{}
	hasMeasured := false
	var since []string // the keys since the last measurement
	for _, fields := range lines {
		if slices.ContainsFunc(fields, isMeasurement) {
			hasMeasured, since = true, since[:0]
			continue
		}
		for _, f := range fields {
			leads[f.key] = leads[f.key] || !hasMeasured
			since = append(since, f.key)
			// An outcome is known only afterwards.
			isTrailing[f.key] = f.role == outcome && !leads[f.key]
		}
	}
	for _, key := range since {
		isTrailing[key] = !leads[key]
	}
	return isTrailing
}

func (a *assembler) add(l *line, fields []field) {
	isMeasured := slices.ContainsFunc(fields, isMeasurement)
	if !isMeasured {
		a.addHeading(l)
	}
	if len(fields) == 0 {
		return
	}
	a.placeHeadings()
	if isMeasured && a.endsCase(l, fields) {
		a.close()
	}
	for _, f := range fields {
		a.put(f)
	}
	if isMeasured {
		a.settled = len(a.open)
	}
}

// endsCase reports whether a line of measurements is no part of the case that the line above named.
func (a *assembler) endsCase(l *line, fields []field) bool {
	names := func(f field) bool { return f.key == nameKey && f.isLocal }
	if slices.ContainsFunc(fields, names) {
		a.indent = l.indent
		return true
	}
	return slices.ContainsFunc(a.open, names) && l.indent <= a.indent
}

func (a *assembler) put(f field) {
	at := slices.IndexFunc(a.open, func(g field) bool { return g.key == f.key })
	isMeasured := slices.ContainsFunc(a.open, isMeasurement)
	switch {
	case a.isTrailing[f.key] && !f.isLocal:
		a.putBehind(f)
		return
	case at >= 0 && isMeasured, isMeasured && !f.isLocal && f.role != remark && f.role != outcome:
		a.close()
		at = slices.IndexFunc(a.open, func(g field) bool { return g.key == f.key })
	}
	switch {
	case at >= a.settled:
		a.open = slices.Delete(a.open, at, at+1)
	case at >= 0:
		a.open, a.settled = slices.Delete(a.open, at, a.settled), at
	}
	a.open = append(a.open, f)
}

// putBehind gives a field to the records above it that lack one of its key.
func (a *assembler) putBehind(f field) {
	f.isLocal = true
	if slices.ContainsFunc(a.open, isMeasurement) {
		a.open = append(slices.DeleteFunc(a.open, func(g field) bool { return g.key == f.key }), f)
		a.settled = len(a.open)
		if f.role == outcome {
			return
		}
	}
	for i := len(a.records) - 1; i >= a.block; i-- {
		if slices.ContainsFunc(a.records[i], func(g field) bool { return g.key == f.key }) {
			return
		}
		a.records[i] = append(a.records[i], f)
	}
}

// close ends the open record, if it has a measurement. What stood over it stays in force.
func (a *assembler) close() {
	first := slices.IndexFunc(a.open, isMeasurement)
	if first < 0 {
		return
	}
	a.records = append(a.records, slices.Clone(a.open))
	a.open = slices.DeleteFunc(a.open[:first], func(f field) bool { return f.isLocal })
	a.settled = len(a.open)
}

// addHeading holds back a line whose words may be a title, until it is known how many stand together.
func (a *assembler) addHeading(l *line) {
	if last := len(a.headings) - 1; last >= 0 && l.text == "" && a.headings[last].number == l.number-1 {
		a.headings[last].underline = l.style[:min(1, len(l.style))]
	}
	words := vocabulary.Split(strings.Join(slices.DeleteFunc(slices.Clone(l.subject), isConnective), " "))
	isAside := words.StartIn(vocabulary.Closings) || len(words) > 1 && words.EndIn(vocabulary.Confirmations)
	if l.isProse || !isAside && len(words.Without(vocabulary.Fillers)) > 0 {
		a.headings = append(a.headings, heading{line: l})
	}
}

// A heading is a line whose words may be a title.
type heading struct {
	*line
	underline string
}

// level returns the same text for headings that look alike.
func (h heading) level() string {
	return fmt.Sprint(h.indent, " ", h.style[:min(len(h.style), 6)], h.underline, h.isProse, h.items == nil)
}

// placeHeadings makes titles of the lines held back. Those of one style are told apart by how
// near they stand to the figures.
func (a *assembler) placeHeadings() {
	if a.headings == nil {
		return
	}
	left := map[string]int{}
	for _, h := range a.headings {
		left[h.level()]++
	}
	for _, h := range a.headings {
		level := h.level()
		left[level]--
		if left[level] < maxTitles {
			a.put(field{key: level + strconv.Itoa(left[level]), value: titleOf(h.line), role: title, line: h.number})
		}
	}
	a.headings, a.block = nil, len(a.records)
}

// maxTitles is how many lines of one style above the figures can be titles.
const maxTitles = 3

// prose starts a title that is not fit to publish, but may still be all that tells two blocks apart.
const prose = "\x00"

func titleOf(l *line) string {
	if l.isProse || len(l.text) > maxTitle {
		return prose + l.text
	}
	words := l.subject
	if l.items == nil {
		words = strings.Fields(strings.TrimRight(l.text, ":.…"))
	}
	return strings.Trim(strings.Join(trimWords(words, func(word string) bool {
		return isConnective(word) || vocabulary.Openings.Has(strings.ToLower(word))
	}), " "), "[]")
}
