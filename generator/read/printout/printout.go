// Package printout reads what a home-made program printed: lines of "name: value unit" or
// "key=value", sentences with figures in them, and blocks of those under titles.
//
// Each line is cut into keyed items, a survey of all the lines gives each key a role, and the
// items are gathered into records. Package infer makes a table of those.
package printout

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxKeys bounds the settings and measurements of a printout. Text with more is a log, not a list of results.
const maxKeys = 200

// A Printout is the results in a document's free lines.
type Printout struct {
	// Lines has the numbers of the lines that hold measurements or settings, in order.
	Lines []int
	// Keyed counts those of them that say what their figure is, as a row of a table does not.
	Keyed int

	measured, sentences int
	isCut               bool // its last line is
	isTimed             bool
	isBreakdown         bool

	doc     *source.Document
	records []record
	phases  map[string]bool // the columns that time a part of the work
	recaps  []int           // lines that repeat figures from above
	unread  []int           // lines with figures that nothing names

	directions map[int]unit.Direction // by line
}

// Find looks for results in a document's free lines, and claims none. It returns nil if there are
// none, or if as many figures would be left unread.
func Find(doc *source.Document) *Printout {
	lines := parseLines(doc)
	p := &Printout{doc: doc, isCut: isCut(doc, lines)}
	if p.isCut {
		lines = lines[:len(lines)-1]
	}
	s := newSurvey(lines)
	fields := make([][]field, len(lines))
	s.forEach(lines, func(s *survey, i int) { fields[i] = s.fields(lines[i]) })
	keys := map[string]bool{}
	for i, l := range lines {
		p.tally(l, fields[i], s)
		if slices.ContainsFunc(fields[i], isUnread) {
			// A line with no time in it may still be all that tells two blocks apart.
			fields[i], l.isUnread = nil, s.firstMeasurement(l) < 0 && !strings.Contains(l.text, ".")
		}
		for _, f := range fields[i] {
			keys[f.key] = true
		}
	}
	// One sentence with a figure in it is a remark.
	isRemark := p.measured == 1 && p.sentences == 1
	if p.measured <= len(p.unread) || isRemark || len(keys) > maxKeys {
		return nil
	}
	restoreSigns(lines, fields)
	p.directions = statedDirections(lines)
	p.phases, p.isTimed, p.isBreakdown = s.phaseKeys, s.hasUnits, s.isBreakdown
	p.records, p.recaps = withoutRecaps(joinSequels(assemble(lines, fields)))
	return p
}

// linesPerBatch are enough to pay for a worker, and for filling its memory of keys.
const linesPerBatch = 2048

// parseLines returns what each free line says that is not blank.
func parseLines(doc *source.Document) []*line {
	var numbers []int
	var texts []string
	for n, text := range failAfterErrors(failQueries(doc.FreeLines())) {
		if strings.TrimSpace(text) != "" {
			numbers, texts = append(numbers, n), append(texts, text)
		}
	}
	lines := make([]*line, len(texts))
	parallel.Batches(len(lines), linesPerBatch, func(first, end int) {
		var p parser
		for i := first; i < end; i++ {
			lines[i] = p.parse(numbers[i], texts[i])
		}
	})
	return lines
}

// restoreSigns puts a leading + or - back into the names that only it tells apart, as in a diff.
// Elsewhere it is a bullet.
func restoreSigns(lines []*line, fields [][]field) {
	firstSigns, differs := map[string]string{}, map[string]bool{}
	for i, l := range lines {
		if len(fields[i]) == 0 || fields[i][0].key != nameKey {
			continue
		}
		name := fields[i][0].value
		if _, seen := firstSigns[name]; !seen {
			firstSigns[name] = l.sign()
		}
		differs[name] = differs[name] || firstSigns[name] != l.sign()
	}
	for i, l := range lines {
		for j, f := range fields[i] {
			if f.key == nameKey && differs[f.value] {
				fields[i][j].value = l.sign() + f.value
			}
		}
	}
}

func isUnread(f field) bool { return f.role == unread }

func (p *Printout) tally(l *line, fields []field, s *survey) {
	if slices.ContainsFunc(fields, isUnread) {
		p.unread = append(p.unread, l.number)
		return
	}
	if len(fields) == 0 {
		return
	}
	p.Lines = append(p.Lines, l.number)
	first := s.firstMeasurement(l)
	if l.isKeyed || first >= 0 && s.phrase(l.items[first].key, l.items[first]).measure != "" {
		p.Keyed++
	}
	if slices.ContainsFunc(fields, isMeasurement) {
		p.measured++
		if l.isSentence {
			p.sentences++
		}
	}
}

// Read adds the printout's table to its document, and claims its lines.
func (p *Printout) Read() {
	for _, r := range p.records {
		for _, f := range r {
			role := source.Note
			if f.role == measurement || p.doc.Role(f.line) == source.Result {
				role = source.Result
			}
			p.doc.Claim(f.line, role)
		}
	}
	if p.isCut {
		p.doc.Damaged(p.doc.Len(), source.CutShort)
	}
	for _, n := range p.recaps {
		p.doc.Skip(n, "it repeats figures from above")
	}
	for _, n := range p.unread {
		p.doc.Damaged(n, "it has figures that nothing names")
	}
	columns, rows := tabulate(p.records)
	first := len(p.doc.Tables)
	infer.Table(p.doc, "printed lines", columns, layout.UnlikeBlocks(p.doc, rows)...)
	for _, t := range p.doc.Tables[first:] {
		t.Ranked = !p.isBreakdown
		putSummariesLast(t, p.phases)
		if c := t.FindColumn(valueKey); c != nil && looksTimed(t, c) {
			c.Better = unit.Lower
			c.Guess = dataset.GuessedTime
		}
		if len(p.directions) > 0 {
			p.obeyDirections(t)
		}
	}
}

// putSummariesLast lets the measurements lead that have a direction and are printed again and again.
// Those that are far fewer describe the input or sum up the rest.
func putSummariesLast(t *dataset.Table, phases map[string]bool) {
	counts, most := map[*dataset.Column]int{}, 0
	for _, c := range t.Columns {
		counts[c] = len(c.Numbers())
		most = max(most, counts[c])
	}
	isRare := func(c *dataset.Column) bool { return !c.HasFailures() && (counts[c] == 1 || 3*counts[c] < most) }
	hasPace := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return isPace(c.Unit) })
	isAside := func(c *dataset.Column) bool { return hasPace && c.Better == unit.Unknown }
	hasEach := slices.ContainsFunc(t.Columns, isTimeOfEach)
	isTotal := func(c *dataset.Column) bool {
		return hasEach && c.Name == "time" && !strings.Contains(c.Unit.Name, "/")
	}
	isExtreme := func(c *dataset.Column) bool { return vocabulary.Extremes.In(c.Name) && c.Unit.IsTime() }
	isPhase := func(c *dataset.Column) bool { return phases[c.Name] }
	hasRate := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return c.Unit.IsRate() && !isSteady(c) })
	isFixed := func(c *dataset.Column) bool { return hasRate && c.Unit.IsTime() && (isSteady(c) || isErratic(t, c)) }
	for _, goesLast := range []func(*dataset.Column) bool{isFixed, isTotal, isPhase, isExtreme, isAside, isRare} {
		last := slice.Filter(t.Columns, goesLast)
		t.Columns = append(slices.DeleteFunc(t.Columns, goesLast), last...)
	}
	for _, c := range t.Columns[min(1, len(t.Columns)):] {
		c.Minor = c.Minor || isRare(c) && vocabulary.Quotients.In(c.Name)
	}
}

// isSteady reports whether a column has several values within 2%, as the length of a timed test has.
func isSteady(c *dataset.Column) bool {
	values := c.Numbers()
	return len(values) > 1 && slices.Max(values) <= 1.02*slices.Min(values)
}

// isErratic reports whether the runs of some case take times far apart at much the same rate, as a search for
// something random does.
func isErratic(t *dataset.Table, times *dataset.Column) bool {
	rates := t.Columns[slices.IndexFunc(t.Columns, func(c *dataset.Column) bool { return c.Unit.IsRate() })]
	byCase := map[dataset.CaseID][]int{}
	for row := range times.All() {
		if rates.Has(row) {
			byCase[t.Cases[row]] = append(byCase[t.Cases[row]], row)
		}
	}
	for _, rows := range byCase {
		own := slice.Map(rows, times.Value)
		if slices.Max(own) > 2*slices.Min(own) && stats.AreAlike(slice.Map(rows, rates.Value)) {
			return true
		}
	}
	return false
}

func isTimeOfEach(c *dataset.Column) bool {
	return c.Unit.IsTime() && strings.HasPrefix(c.Name, "time per ")
}

// looksTimed reports whether bare figures are fractions that were measured again and again.
// Those between a half and one may as well be scores.
func looksTimed(t *dataset.Table, c *dataset.Column) bool {
	values := c.Numbers()
	isWhole := func(v float64) bool { return v == math.Trunc(v) }
	if c.Unit.Name != "" || len(values) < dataset.MinRuns*t.CaseCount()/2 || slices.ContainsFunc(values, isWhole) {
		return false
	}
	return len(values) > t.CaseCount() && slices.Min(values) > 0 && slices.Min(values) < 0.5
}
