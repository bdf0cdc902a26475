package printout

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/vocabulary"
)

// Names for what a printout leaves unnamed.
const (
	nameKey   = dataset.Benchmark
	statusKey = "status"
	labelKey  = "param"
	sizeKey   = "size"
	shareKey  = "share"
	valueKey  = "value"
)

// A field is an item whose role is known, under the name of its column.
type field struct {
	key, value string
	role       role
	line       int
	isLocal    bool     // it stands on a line of measurements, and says nothing of other lines
	heading    *heading // of a title
}

// fields returns what a line adds to a record.
func (s *survey) fields(l *line) (fields []field) {
	first := s.firstMeasurement(l)
	run := 0 // where the fields of the latest run start, on a line that has several
	has := func(key string) bool {
		return slices.ContainsFunc(fields[run:], func(f field) bool { return f.key == key })
	}
	add := func(key, value string, r role) {
		if r == measurement && has(key) {
			r = unread // a row of a table, perhaps, and surely not the same figure again
		}
		fields = append(fields, field{key: key, value: value, role: r, line: l.number, isLocal: first >= 0})
	}
	var name, firstKey string
	if first >= 0 {
		name, firstKey = s.nameAndKey(l, l.items[first])
		if name != "" {
			add(nameKey, name, setting)
		}
		if len(l.aside) > 0 {
			h := &heading{line: l, title: strings.Trim(strings.Join(l.aside, " "), "()"), worth: chatter, rank: -1}
			add("after "+firstKey, h.title, title)
			fields[len(fields)-1].heading = h
		}
	}
	for i, it := range l.items {
		p := s.phrase(it.key, it)
		key, r := p.whole, s.roleOf(it)
		switch {
		case i == first:
			key = firstKey
		case r == counter && 0 <= first && first < i && it.isLabel:
			run = len(fields)
			if name != "" {
				add(nameKey, name, setting)
			}
		case r == measurement && run > 0 && it.key == l.items[first].key:
			key = firstKey
		case r == measurement:
			key = s.laterKey(l, l.items[first], it, name, has)
		case r == outcome && isFailure(it.value) && len(l.items) == 1 && s.standsForFigure(p):
			if s.listed[seriesName(p.measure)] != "" {
				add(nameKey, p.subject, setting)
				fields[len(fields)-1].isLocal = true
				key = cmp.Or(p.measure, s.listed[""])
			}
			r = measurement
		case r == outcome && !vocabulary.Flags.Names(key):
			key = statusKey
		case key == "":
			key = labelKey
		}
		add(key, it.value, r)
	}
	return fields
}

// laterKey names a measurement that is not the first of its line.
func (s *survey) laterKey(l *line, first, it item, name string, isTaken func(string) bool) string {
	own, u := s.phrase(it.key, it), unitOf(it)
	key := measureName(own.whole, u.Base)
	lead := s.phrase(strings.Join(l.subject, " "), first).whole
	switch {
	case own.whole == "":
		lead = s.phrase(fullKey(l, first), first).whole
	case lead == "" && vocabulary.Statistics.Names(key) && s.phrase(first.key, first).subject == "":
		// In "latency min 1 ms, max 2 ms" the noun is said once.
		if noun, statistic := harness.LastWord(first.key); vocabulary.Statistics.Names(statistic) {
			lead = noun
		}
	}
	// On a line that names no case, its first words hold for each figure: "Latency: min 1 ms, max 2 ms".
	if name == "" && lead != "" && lead != key && (own.whole != "" || !vocabulary.Durations.In(lead)) {
		key = lead + " " + key
	}
	if _, per, ok := strings.Cut(it.unit, "/"); ok && isTaken(key) && it.unit != first.unit {
		if u.IsRate() {
			return it.unit
		}
		return key + " per " + per
	}
	return key
}
