package printout

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/internal/slice"
)

// A record is the fields of one run: its own, and the titles and settings that stand over it.
type record []field

// value returns what a record has for a key, or "".
func (r record) value(key string) string {
	if i := slices.IndexFunc(r, func(f field) bool { return f.key == key }); i >= 0 {
		return r[i].value
	}
	return ""
}

func (r record) firstMeasurement() field { return r[slices.IndexFunc(r, isMeasurement)] }

func (r record) lastLine() (n int) {
	for _, f := range r {
		n = max(n, f.line)
	}
	return n
}

// identity is the same for records that would pass for repeats without one key.
func (r record) identity(without string) string {
	var labels []string
	for _, f := range r {
		if f.key != without && (isTitle(f) || f.role == setting) {
			labels = append(labels, f.key+"="+f.value)
		}
	}
	slices.Sort(labels)
	return strings.Join(append(labels, r.firstMeasurement().key), "\x00")
}

// An assembler gathers fields into records.
//
// It keeps the fields in force in order, outermost first. A key that comes again ends the record,
// and withdraws what followed it the last time. So a setting holds until it is given anew.
type assembler struct {
	isTrailing map[string]bool // the keys that follow the measurements that they describe

	records []record
	block   int // the first of the records under the latest title

	open       record
	settled    int // how many of open stood there at its last measurement
	indent     int // of the line that named the open record's case
	lastIndent int // of the last line of measurements
	hasLevel   map[string]bool
	counts     map[string]int // of the fields with each key
}

// assemble returns the records of some lines, given the fields of each.
func assemble(lines []*line, fields [][]field) []record {
	a := &assembler{isTrailing: trailingKeys(lines, fields), hasLevel: map[string]bool{}}
	a.counts = map[string]int{}
	for _, f := range slices.Concat(fields...) {
		a.counts[f.key]++
	}
	headings := findHeadings(lines, fields, a.isTrailing)
	for i, l := range lines {
		a.endSetting(headings[i])
		for _, h := range headings[i] {
			a.addTitle(h)
		}
		a.add(l, fields[i])
	}
	a.close()
	return a.records
}

// joinSequels gives a line such as "Speedup: 3.9" to the case on the line above it, where such lines
// follow several cases of one block. They would otherwise pass for repeats.
func joinSequels(records []record) []record {
	owners := make([]int, len(records)) // the named record that each follows, or itself
	firstNames, differs := map[string]string{}, map[string]bool{}
	for i, r := range records {
		owners[i] = i
		if i == 0 || r.value(nameKey) != "" || records[i-1].lastLine()+1 != r.firstMeasurement().line {
			continue
		}
		name := records[owners[i-1]].value(nameKey)
		if name == "" || slices.ContainsFunc(r, func(f field) bool { return f.isLocal && f.role == setting }) {
			continue
		}
		owners[i] = owners[i-1]
		id := r.identity("")
		firstNames[id] = cmp.Or(firstNames[id], name)
		differs[r.firstMeasurement().key] = differs[r.firstMeasurement().key] || firstNames[id] != name
	}
	for i, r := range records {
		if owners[i] != i && differs[r.firstMeasurement().key] {
			owner := records[owners[i]]
			records[i] = append(r, owner[slices.IndexFunc(owner, func(f field) bool { return f.key == nameKey })])
		}
	}
	return records
}

// withoutRecaps drops the records under a title such as "Summary" that only repeat figures from above.
// It returns their lines too.
func withoutRecaps(records []record) (kept []record, lines []int) {
	printed := map[string]bool{}
	for _, r := range records {
		figures := slice.Filter(r, isMeasurement)
		isNew := slices.ContainsFunc(figures, func(f field) bool { return !printed[f.value] || isRound(f.value) })
		if !isNew && slices.ContainsFunc(r, func(f field) bool { return isTitle(f) && f.heading.sumsUp() }) {
			lines = append(lines, slice.Map(figures, func(f field) int { return f.line })...)
			continue
		}
		for _, f := range figures {
			printed[f.value] = true
		}
		kept = append(kept, r)
	}
	return kept, slices.Compact(lines)
}

func isMeasurement(f field) bool { return f.role == measurement }

// openingKeys returns the keys that ever stand before the first measurement of their paragraph.
func openingKeys(lines []*line, fields [][]field) map[string]bool {
	opens := map[string]bool{}
	var keys []string
	isOpening := true
	for i, l := range lines {
		if i > 0 && lines[i-1].number+1 < l.number {
			keys, isOpening = keys[:0], true
		}
		if slices.ContainsFunc(fields[i], isMeasurement) {
			for _, key := range keys {
				opens[key] = true
			}
			keys, isOpening = keys[:0], false
		}
		for _, f := range fields[i] {
			opens[f.key] = opens[f.key] || strings.HasSuffix(l.text, ":")
			if isOpening {
				keys = append(keys, f.key)
			}
		}
	}
	return opens
}

// trailingKeys returns the keys that open no paragraph, and come after the last measurement too.
func trailingKeys(lines []*line, fieldsByLine [][]field) map[string]bool {
	isTrailing, leads := map[string]bool{}, openingKeys(lines, fieldsByLine)
	hasMeasured := false
	var since []string // the keys since the last measurement
	for _, fields := range fieldsByLine {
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
	if isMeasured && a.endsCase(l, fields) {
		a.close()
	}
	for _, f := range fields {
		a.put(f)
	}
	if isMeasured {
		a.settled, a.lastIndent = len(a.open), l.indent
	}
}

// endsCase reports whether a line of measurements is no part of the case that the line above named.
func (a *assembler) endsCase(l *line, fields []field) bool {
	names := func(f field) bool { return f.key == nameKey && f.isLocal }
	if slices.ContainsFunc(fields, names) {
		a.indent = l.indent
		return true
	}
	labels := func(f field) bool { return f.isLocal && (f.role == setting || f.role == counter) }
	isLabelled := labels(fields[0]) || slices.ContainsFunc(fields, labels) && slices.ContainsFunc(a.open, labels)
	// What comes once after many labelled lines sums them all up.
	isOneOfMany := func(f field) bool { return labels(f) && a.counts[f.key] > 1 }
	isSummary := a.counts[fields[0].key] == 1 && slices.ContainsFunc(a.open, isOneOfMany)
	if (isLabelled || isSummary) && l.indent <= a.lastIndent {
		return true
	}
	return slices.ContainsFunc(a.open, names) && l.indent <= a.indent
}

func (a *assembler) put(f field) {
	at := slices.IndexFunc(a.open, func(g field) bool { return g.key == f.key })
	isMeasured := slices.ContainsFunc(a.open, isMeasurement)
	isThisLine := isMeasured && a.open[slices.IndexFunc(a.open, isMeasurement)].line == f.line
	switch {
	case at >= 0 && isThisLine && a.open[at].line != f.line:
		a.open, a.settled = append(slices.Delete(a.open, at, at+1), f), min(a.settled, len(a.open)-1)
		return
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

// endSetting withdraws a setting that has stood over each block of titles, when a title of a new level
// takes its place: "Variations", after "Size 10" and "Size 15".
func (a *assembler) endSetting(headings []*heading) {
	if len(headings) < 2 || a.hasLevel[headings[0].level] || headings[0].worth <= chatter || a.settled < len(a.open) {
		return
	}
	isNext := func(h *heading) bool { return a.hasLevel[h.level] }
	next := slices.IndexFunc(headings, isNext)
	if next < 0 {
		return
	}
	at := slices.IndexFunc(a.open, func(f field) bool { return f.key == headings[next].level }) - 1
	if at >= 0 && a.open[at].role == setting && !a.open[at].isLocal && a.counts[a.open[at].key] > 1 {
		a.close()
		a.open, a.settled = a.open[:at], at
	}
}

// addTitle puts a title in force. The first of its level ends the last of any that looks no grander.
func (a *assembler) addTitle(h *heading) {
	if !a.hasLevel[h.level] && h.worth > chatter {
		a.close()
		isPeer := func(f field) bool { return isTitle(f) && f.heading.isLast && f.heading.rank >= h.rank }
		if at := slices.IndexFunc(a.open[:a.settled], isPeer); at >= 0 {
			a.open, a.settled = slices.Delete(a.open, at, a.settled), at
		}
	}
	a.hasLevel[h.level] = true
	a.put(field{key: h.level, value: h.title, role: title, line: h.number, heading: h})
	a.block = len(a.records)
}
