package formats

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

// maxLine is the length past which a line is not a tool's, and is spared the patterns.
const maxLine = 16 << 10

// headingVariable holds the latest Markdown heading, whose marks patterns do not see.
const headingVariable = "heading"

// fileLabel is the dimension of results that grep gathered from several files.
const fileLabel = "file"

// A textReader finds a description's fields in lines.
type textReader struct {
	*collector
	started int             // how far into the start patterns the record is; 0 outside a record
	tabs    int             // that were cut from the start of the line
	header  *header         // of the table that is being read, or nil
	known   []placed        // the lines that some pattern matched
	titles  map[string]bool // the captions that records began under, without their numbers
}

// A placed line is one that was matched within a record.
type placed struct{ line, record int }

// readText reports whether it found results.
func (d *Description) readText(doc *source.Document) bool {
	r := &textReader{collector: newCollector(d), titles: map[string]bool{}}
	for n, line := range doc.FreeLines() {
		r.tabs = len(line) - len(strings.TrimLeft(line, "\t"))
		line = harness.Bare(cutService(line))
		switch {
		case strings.HasPrefix(line, "```"):
			r.finish()
		case line == "" || len(line) > maxLine:
		case doc.Unterminated(n) && r.mayBeCut(line):
			if r.open != nil || r.rows != nil {
				doc.Damaged(n, source.CutShort)
			}
		default:
			r.endAtTitle(doc, n, line)
			r.read(n, r.asPrinted(n, line))
		}
		if strings.HasPrefix(doc.Line(n), "#") {
			r.variables[headingVariable] = line
		}
	}
	r.finish()
	return r.claim(doc)
}

// endAtTitle ends the record at a line like one that stood over an earlier record, such as "3 users"
// after "2 users". People trim outputs, so the next may have no metric in common with this one.
func (r *textReader) endAtTitle(doc *source.Document, n int, line string) {
	stem := harness.CaptionStem(doc, n)
	switch {
	case stem == "" || r.knows(line):
	case r.titles[stem] && r.hasResults():
		r.finish()
	default:
		r.titles[stem] = true
	}
}

// asPrinted returns a line without what a person or grep added to it, if only then a pattern knows it.
func (r *textReader) asPrinted(n int, line string) string {
	if strings.Count(line, "`") == 2 && line[0] == '`' && line[len(line)-1] == '`' {
		line = strings.Trim(line, "`")
	}
	plain := strings.TrimPrefix(line, "- ")
	if strings.Contains(plain, "`") || strings.Contains(plain, "**") {
		plain = strings.NewReplacer("`", "", "**", "").Replace(plain)
	}
	file, rest := cutFile(strings.TrimPrefix(plain, "#"))
	switch {
	case plain == line && file == "", r.header != nil, r.knows(line):
		return line
	case r.knows(plain):
		return plain
	case file == "" || !r.knows(rest):
		return line
	}
	if file != textOf(r.labels, fileLabel) {
		r.finish()
		r.add([]field{{name: fileLabel, text: file, line: n, isSetting: true}})
	}
	return rest
}

func (r *textReader) knows(line string) bool {
	matches := func(p *pattern) bool { return p.matches(line) }
	return slices.ContainsFunc(r.start, matches) || slices.ContainsFunc(r.lines, matches) ||
		slices.ContainsFunc(r.end, matches) || slices.ContainsFunc(r.ignore, matches)
}

// cutFile cuts the name, and any line number, that grep puts before a line from one of several files.
func cutFile(line string) (file, rest string) {
	file, rest, found := strings.Cut(line, ":")
	if !found || strings.Contains(file, " ") || !strings.ContainsAny(file, "._") {
		return "", line
	}
	if after, ok := strings.CutPrefix(strings.TrimLeft(rest, "0123456789"), ":"); ok {
		rest = after
	}
	return file, strings.TrimSpace(rest)
}

// cutService removes the name that Docker Compose puts before each line: "k6-1  | ".
func cutService(line string) string {
	service, rest, ok := strings.Cut(line, " | ")
	if ok && serviceName().MatchString(service) {
		return rest
	}
	return line
}

var serviceName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z][\w.-]*[-_]\d+ *$`) })

// mayBeCut reports whether a last line with no end stops within a cell of a table.
func (r *textReader) mayBeCut(line string) bool {
	return r.header != nil && r.header.separator == '|' && strings.HasPrefix(line, "|") && !strings.HasSuffix(line, "|")
}

func (r *textReader) read(n int, line string) {
	// A paste may lack a record's first lines, so each start pattern stands in for those before it.
	position := 1 + slices.IndexFunc(r.start, func(p *pattern) bool { return p.matches(line) })
	if position > 0 {
		if position <= r.started && r.hasResults() {
			r.finish()
		}
		if r.started == 0 {
			r.first = n
		}
		r.started = position
	}
	isKnown := slices.ContainsFunc(r.ignore, func(p *pattern) bool { return p.matches(line) })
	if r.started > 0 || r.start == nil {
		isKnown = isKnown || r.readFields(n, line, position)
		r.endAt(n, line, isKnown && position == 0)
	}
	if isKnown {
		r.known = append(r.known, placed{n, r.record})
	}
}

// readFields reports whether a line has a place in the record.
func (r *textReader) readFields(n int, line string, position int) bool {
	if position > 0 {
		r.match(r.start[position-1:position], n, line)
	}
	return r.readTable(n, line) || r.match(r.lines, n, line) || position > 0
}

// endAt ends the record if a line is its last. One that gives no field may be another's title.
func (r *textReader) endAt(n int, line string, isKnown bool) {
	i := slices.IndexFunc(r.end, func(p *pattern) bool { return p.matches(line) })
	if i < 0 || r.end[i].fields == nil && isKnown && r.start == nil && !r.hasResults() {
		return // progress may look the same before the results as after them
	}
	if r.end[i].fields != nil && !isKnown {
		r.match(r.end[i:i+1], n, line)
		r.known = append(r.known, placed{n, r.record})
	}
	r.finish()
}

// match adds the fields of every match of some patterns, and reports whether there was one.
func (r *textReader) match(patterns []*pattern, n int, line string) (found bool) {
	for _, p := range patterns {
		for _, match := range p.find(line) {
			fields := r.resolve(p.captures(line, match, n), false)
			// A field that is named by another has no place until that one is given.
			if len(fields) == 0 || fields[0].name != "" {
				r.add(fields)
				found = true
			}
		}
	}
	return found
}

func (r *textReader) finish() {
	r.endRecord()
	r.started, r.header = 0, nil
}

// claim adds the rows to the document, and takes the lines of the records that they came from.
// It reports whether there were any.
func (r *textReader) claim(doc *source.Document) bool {
	dropCutValue(doc, r.rows)
	rows := withoutWarmUp(doc, r.results(r.rows))
	if rows == nil {
		return false
	}
	isRead := map[int]bool{}
	for _, row := range rows {
		isRead[row.record] = true
		for _, v := range row.values {
			doc.Claim(v.line, source.Result)
		}
	}
	for _, row := range r.rows {
		if row.isSuperseded && isRead[row.record] && doc.IsFree(row.last) {
			doc.Skip(row.last, "later totals replace these")
		}
	}
	for _, known := range r.known {
		// What surrounds a record, such as its banner, is known as well.
		if isRead[known.record] || isRead[known.record-1] || isRead[known.record+1] {
			doc.ClaimFree(known.line, known.line, source.Header)
		}
	}
	// Lines between rows stay free, since they may be titles or another tool's results.
	for _, row := range r.rows {
		for n := row.first; isRead[row.record] && n <= row.last; n++ {
			isDetail := n >= row.firstValue || !isAdded(doc, n)
			if isDetail && doc.IsFree(n) && strings.TrimSpace(doc.Line(n)) != "" {
				doc.Skip(n, "detail that the description leaves out")
			}
		}
	}
	r.write(doc, r.name, rows)
	return true
}

// dropCutValue leaves out a figure at which the file breaks off, going by how its metric is written above.
func dropCutValue(doc *source.Document, rows []*row) {
	n := doc.Len()
	if len(rows) < 2 || !doc.Unterminated(n) {
		return
	}
	last := rows[len(rows)-1]
	endsFile := func(v value) bool { return v.line == n && strings.HasSuffix(doc.Line(n), v.text) }
	at := slices.IndexFunc(last.values, endsFile)
	if at < 0 {
		return
	}
	var written []layout.Row
	for _, r := range rows {
		if i := r.find(last.values[at].column); i >= 0 {
			written = append(written, layout.Row{Cells: []string{r.key(), r.values[i].text}})
		}
	}
	// Unlike a home-made program, a tool does not drop its decimals.
	fractions := slice.Count(written, func(r layout.Row) bool { return strings.Contains(r.Cells[1], ".") })
	lacksDecimals := fractions == len(written)-1 && !strings.Contains(last.values[at].text, ".")
	if len(written) > 1 && (lacksDecimals || layout.IsCut(written)) {
		last.values = slice.Filter(last.values, func(v value) bool { return v.line != n })
		doc.Damaged(n, source.CutShort)
	}
}

// isAdded reports whether a line among a row's settings was put there by a person: a heading, a few
// words that open a paragraph or are one, or a row of a Markdown table.
func isAdded(doc *source.Document, n int) bool {
	line := strings.TrimSpace(doc.Line(n))
	opensParagraph := strings.TrimSpace(doc.Line(n-1)) == "" && strings.TrimSpace(doc.Line(n+1)) != ""
	isName := len(strings.Fields(line)) <= 3 && !strings.ContainsAny(line, ":=")
	isOuter := strings.HasPrefix(line, "# ") && strings.HasPrefix(doc.Line(n+1), "##")
	isLabel := opensParagraph && (isName || strings.HasPrefix(line, "#=>"))
	return harness.StartsWith(line, "##", "|") || isOuter || isLabel || harness.IsBanner(doc, n)
}
