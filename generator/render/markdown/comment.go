package markdown

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// commentLimit is GitHub's 65,536 characters, less room for the count of what was cut and for a
// workflow's own lines. A step summary allows more.
const commentLimit = 62_000

// A section is some lines that can be cut short, and what must surround them.
type section struct {
	head, foot string
	lines      []string
	beyond     int                               // rows that could never fit, and so were not formatted
	shorten    func([]report.Cell) []report.Cell // if set, makes a row's cells those of the section's columns
}

func (s *section) line(cells []report.Cell) string {
	if s.shorten != nil {
		cells = s.shorten(cells)
	}
	return Row(cells)
}

func (s *section) format(rows []report.Row) (text string) {
	for _, cells := range report.Cells(rows) {
		text += s.line(cells)
	}
	return text
}

func (s *section) add(rows []report.Row) {
	size := 0
	for _, cells := range report.Cells(rows) {
		s.lines = append(s.lines, s.line(cells))
		if size += len(s.lines[len(s.lines)-1]); size > commentLimit {
			break
		}
	}
	s.beyond = len(rows) - len(s.lines)
}

func (s *section) count() int { return len(s.lines) + s.beyond }

func (s *section) String() string { return s.head + strings.Join(s.lines, "") + s.foot }

func (s *section) size() int {
	size := len(s.head) + len(s.foot)
	for _, line := range s.lines {
		size += len(line)
	}
	return size
}

// cut keeps as many lines as fit in room, and returns how many it dropped.
func (s *section) cut(room int) int {
	room -= len(s.head) + len(s.foot)
	kept := 0
	for ; kept < len(s.lines) && len(s.lines[kept]) <= room; kept++ {
		room -= len(s.lines[kept])
	}
	dropped := s.count() - kept
	if s.lines = s.lines[:kept]; kept == 0 {
		*s = section{}
	}
	return dropped
}

// share cuts sections to fit in room together. What the small ones leave goes to the large.
func share(sections []*section, room int) (left, dropped int) {
	// A table needs this much to be worth having, so with very many the last ones go without.
	const least = 2000
	bySize := slices.SortedStableFunc(slices.Values(sections), func(a, b *section) int { return a.size() - b.size() })
	for i, s := range bySize {
		dropped += s.cut(min(room, max(least, room/(len(bySize)-i))))
		room -= s.size()
	}
	return room, dropped
}

// WriteComment writes a report's comparisons as a comment on a pull request: regressions first,
// then the main gains, the rest folded, and no more than GitHub takes.
func WriteComment(w io.Writer, r *report.Report) error {
	opening := []*section{{lines: []string{Text(r.Finding) + "\n"}}, {head: "> [!WARNING]\n"}}
	for _, doubt := range r.DoubtLines() {
		opening[1].lines = append(opening[1].lines, "> - "+Escape(doubt)+"\n")
	}
	var winners, regressions, gains, others []*section
	shown, omitted := r.MainMetrics()
	rankings, shown := r.Rankings(shown, true)
	for _, view := range r.CurveTables() {
		curves := rankingSection(view, false)
		curves.head = "\n### " + Escape(view.Title) + "\n" + curves.head
		others = append(others, curves)
	}
	for i, view := range rankings {
		if i == 0 && r.OpensWithRanking() {
			winners = append(winners, rankingSection(view, false))
		} else {
			others = append(others, rankingSection(view, i > 0))
		}
	}
	shown, still := report.WithoutStill(shown)
	needsCounts := false // unless the finding and one table give them at a glance
	for _, m := range shown {
		view := r.CommentTable(m)
		open, rest := metricSections(m, view)
		if cases := len(view.Tables[0].Rows); cases > max(fewCases, open.count()) || len(shown) > 1 {
			needsCounts = true
		}
		if slices.ContainsFunc(m.Rows(), func(row *compare.Row) bool { return isBad(&row.Change) }) {
			regressions = append(regressions, open)
		} else {
			gains = append(gains, open)
		}
		others = append(others, rest)
	}
	if needsCounts {
		opening[0].lines = append(opening[0].lines, counts(r.Tally()))
	}
	others = append(gains, others...)
	closing := []*section{{}}
	remarks := Escape(strings.TrimSpace(r.SidesRemark() + still + omitted))
	if last := strings.TrimSpace(remarks + " " + Text(r.CommentAdvice())); last != "" {
		closing[0].lines = []string{"\n" + last + "\n"}
	}
	room, _ := share(slices.Concat(opening, closing), commentLimit/4)
	room, droppedWorse := share(regressions, room+commentLimit*3/4)
	_, dropped := share(slices.Concat(winners, others), room)

	var b strings.Builder
	for _, s := range slices.Concat(opening, winners, regressions, others, closing) {
		b.WriteString(s.String())
	}
	if dropped += droppedWorse; dropped > 0 {
		b.WriteString("\nLeft out for length: " + unit.Plural(dropped, "row"))
		if droppedWorse > 0 {
			b.WriteString(", including " + unit.Plural(droppedWorse, "smaller regression"))
		}
		b.WriteString(". `benchbook report` shows every row.\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func rankingSection(view *report.View, isFolded bool) *section {
	t := view.Tables[0]
	s := &section{head: "\n" + Header(t.Columns)}
	s.add(t.Rows)
	s.foot = s.format(t.Footer)
	if view.Remarks != nil {
		s.foot += "\n" + Escape(strings.Join(view.Remarks, " ")) + "\n"
	}
	if isFolded {
		s.head, s.foot = "\n"+Details(view.Title)+Header(t.Columns), s.foot+"\n</details>\n"
	}
	return s
}

func isBad(c *compare.Change) bool {
	return c.Tendency() == compare.Worse || c.Verdict == compare.Failed
}

const (
	mainGains  = 5  // of a metric, that stand in the open after its regressions
	foldedRows = 20 // of a metric's other changes, that are listed at all
	fewRows    = 4  // that need no summary
	fewCases   = 10 // whose verdicts need no count
)

// divide returns a metric's failures, regressions and main gains, and its other changes. What did not
// move is only counted. A breakdown stays in one piece, which is shown if its total changed.
func divide(m *compare.Metric, t *report.Table) (shown, others []report.Row) {
	if m.Totalled {
		if slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool { return c.Overall.Prominence() > 1 }) {
			return t.AllRows(), nil
		}
		return nil, t.AllRows()
	}
	for _, row := range report.SortedByChange(t.Rows) {
		if isBad(row.Change) {
			shown = append(shown, row)
		} else if row.Change.Tendency().IsChange() {
			others = append(others, row)
		}
	}
	if len(others) <= 2*mainGains { // a fold would be longer than what it hides
		return append(shown, others...), nil
	}
	return append(shown, others[:mainGains]...), others[mainGains:]
}

// metricSections returns the table of a metric's main changes, and a folded one of the others.
func metricSections(m *compare.Metric, view *report.View) (open, rest *section) {
	t := view.Tables[0]
	if len(t.Rows) == 1 && len(m.Comparison.Metrics[0].Rows()) == 1 && !m.Totalled {
		return loneSection(m, t), &section{}
	}
	shown, others := divide(m, t)
	// What a table spends on a geomean or on intervals, it must have saved in rows.
	hasRoom := len(t.Rows) > fewRows && len(shown) < len(t.Rows) && !m.Totalled
	columns := slices.Clone(t.Columns)
	columns[0].Name = report.FirstHeading(m, columns[0])
	folded := slice.First(others, foldedRows)
	open = changesSection(columns, shown, m.Totalled || hasRoom && 2*len(shown) < len(t.Rows))
	open.head = "\n" + open.head
	if hasRoom {
		open.foot = open.format(t.Footer)
	}
	rest = changesSection(columns, folded, false)
	rest.beyond += len(others) - len(folded)
	count := unit.Plural(rest.count(), "other row")
	if shown == nil {
		count = unit.Plural(rest.count(), "row")
	}
	rest.head, rest.foot = "\n"+Details(view.Title+" ("+count+")")+rest.head, "\n</details>\n"
	return open, rest
}

// loneSection has a line for a metric of the only benchmark, since a table of one row is mostly heading.
func loneSection(m *compare.Metric, t *report.Table) *section {
	var values, remarks []string
	var change report.Cell
	var subject, shownUnit string
	for _, cells := range report.Cells(t.Rows) {
		for i, cell := range cells {
			switch column := t.Columns[i]; {
			case cell.Text == "":
			case column.Role == report.Label:
				subject += Figure(cell.Figure) + " "
			case column.Role == report.Amount:
				values, shownUnit = append(values, Figure(cell.Figure)), column.Unit
			case column.Role == report.Change:
				change = cell
			case column.Role == report.Verdict:
				change.Note = cmp.Or(cell.Note, cell.Text)
			case column.Role == report.Interval && cell.Text != unit.Missing:
				remarks = append(remarks, cell.Text)
			}
		}
	}
	change.Note = strings.Trim(strings.Join(append([]string{change.Note}, remarks...), ", "), ", ")
	amounts := strings.TrimSpace(strings.Join(values, " → ") + " " + Escape(shownUnit))
	return &section{lines: []string{"\n- " + subject + Escape(m.Name) + ": " + amounts + ", " + Cell(change) + "\n"}}
}

// changesSection makes a comparison's rows as short as they can be: each has its verdict beside its
// change, and no spreads or advice.
func changesSection(columns []report.Column, rows []report.Row, withIntervals bool) *section {
	verdict := slices.IndexFunc(columns, func(c report.Column) bool { return c.Role == report.Verdict })
	isKept := func(c report.Column) bool {
		return c.Role != report.Verdict && c.Role != report.Detectable && c.Role != report.RunsNeeded &&
			(withIntervals || c.Role != report.Interval)
	}
	change := slices.IndexFunc(columns, func(c report.Column) bool { return c.Role == report.Change })
	shared, isShared := sharedJudgement(rows, change, verdict)
	if isShared {
		columns = slices.Clone(columns)
		columns[change].Name += " (all " + shared.Text + doubtMarks(shared) + ")"
	}
	s := &section{head: Header(slice.Filter(columns, isKept))}
	s.shorten = func(cells []report.Cell) (kept []report.Cell) {
		for i, cell := range cells {
			if columns[i].Role == report.Amount && strings.HasPrefix(cell.Note, "±") {
				cell.Note = ""
			}
			if columns[i].Role == report.Change && verdict >= 0 {
				cell.Note = cmp.Or(cells[verdict].Note, cells[verdict].Text)
			}
			if i == change && isShared && cell.Note == shared.Text && cell.Doubts == shared.Doubts {
				cell.Note, cell.Doubts, cell.Verdict = "", 0, ""
			}
			if isKept(columns[i]) {
				kept = append(kept, cell)
			}
		}
		return kept
	}
	s.add(rows)
	return s
}

// sharedJudgement returns the verdict and the doubts of several rows, if they are the same in all,
// and so can be said once in the heading.
func sharedJudgement(rows []report.Row, change, verdict int) (shared report.Figure, ok bool) {
	if len(rows) < 2 || change < 0 || verdict < 0 {
		return shared, false
	}
	for row, cells := range report.Cells(rows) {
		own := report.Figure{Text: cmp.Or(cells[verdict].Note, cells[verdict].Text), Doubts: cells[change].Doubts}
		if shared.Text != "" && own != shared || !row.Change.Verdict.IsChange() {
			return shared, false
		}
		shared = own
	}
	return shared, true
}

// counts returns the line that counts the cases by verdict, if that says more than the finding does.
func counts(t *report.Tally) string {
	// A contest's table already ends with its wins.
	if t == nil || t.IsContest {
		return ""
	}
	var parts []string
	cases, worse := 0, 0
	for _, c := range t.Counts {
		parts, cases = append(parts, c.String()), cases+c.Cases
		if c.Verdict == compare.Worse {
			worse = c.Cases
		}
	}
	if cases < 3 || worse == cases {
		return ""
	}
	return "\n" + strings.Join(parts, " · ") + "\n"
}
