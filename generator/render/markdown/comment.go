package markdown

import (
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
	beyond     int // rows that could never fit, and so were not formatted
}

func (s *section) add(rows []report.Row) {
	size := 0
	for _, cells := range report.Cells(rows) {
		s.lines = append(s.lines, Row(cells))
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
// the rest folded, and no more than GitHub takes.
func WriteComment(w io.Writer, r *report.Report) error {
	opening := []*section{{lines: []string{Text(r.Finding) + "\n"}}, {head: "\n> [!WARNING]\n"}}
	for _, doubt := range r.DoubtLines() {
		opening[1].lines = append(opening[1].lines, "> - "+Escape(doubt)+"\n")
	}
	var regressions, others []*section
	shown, omitted := r.MainMetrics()
	rankings, shown := r.Rankings(shown)
	for _, view := range r.CurveTables() {
		others = append(others, rankingSection(view, false))
	}
	for i, view := range rankings {
		others = append(others, rankingSection(view, i > 0))
	}
	for _, m := range shown {
		worse, rest := metricSections(m, r.MetricTable(m))
		regressions, others = append(regressions, worse), append(others, rest)
	}
	closing := []*section{{}}
	if last := strings.TrimSpace(Text(r.Advice) + " " + Escape(omitted)); last != "" {
		closing[0].lines = []string{"\n" + last + "\n"}
	}
	room, _ := share(slices.Concat(opening, closing), commentLimit/4)
	room, droppedWorse := share(regressions, room+commentLimit*3/4)
	_, dropped := share(others, room)

	var b strings.Builder
	for _, s := range slices.Concat(opening, regressions, others, closing) {
		b.WriteString(s.String())
	}
	if dropped += droppedWorse; dropped > 0 {
		b.WriteString("\nLeft out to fit a comment: " + unit.Plural(dropped, "row"))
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
	s := &section{head: "\n### " + Escape(view.Title) + "\n\n" + Header(t.Columns)}
	s.add(t.Rows)
	s.foot = lines(t.Footer) + "\n" + Escape(strings.Join(view.Remarks, " ")) + "\n"
	if isFolded {
		s.head, s.foot = "\n"+Details(view.Title)+Header(t.Columns), s.foot+"\n</details>\n"
	}
	return s
}

func lines(rows []report.Row) (text string) {
	for _, cells := range report.Cells(rows) {
		text += Row(cells)
	}
	return text
}

func isBad(c *compare.Change) bool {
	return c.Tendency() == compare.Worse || c.Verdict == compare.Failed
}

// metricSections divides a metric's table into its failures and regressions and, folded, everything else.
// A breakdown stays in one piece, which is open if its total is worse.
func metricSections(m *compare.Metric, view *report.View) (worse, rest *section) {
	t := view.Tables[0]
	rows, title := t.Rows, Escape(view.Title)
	isWorse := func(row report.Row) bool { return isBad(row.Change) }
	if m.Totalled {
		inTotal := slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool { return isBad(&c.Overall.Change) })
		isWorse = func(report.Row) bool { return inTotal }
		rows = slices.Concat(rows, t.Footer)
	} else {
		rows = report.SortedByChange(rows)
	}
	worse, rest = &section{head: "\n### " + title + "\n\n" + Header(t.Columns)}, &section{}
	worse.add(slice.Filter(rows, isWorse))
	rest.add(slices.DeleteFunc(rows, isWorse))
	remarks := strings.TrimSpace(strings.Join(view.Remarks, " ") + " " + view.Legend)
	remarks = "\n" + Escape(remarks) + "\n"
	footer := ""
	if !m.Totalled {
		footer = lines(t.Footer)
	}
	if rest.lines == nil {
		worse.foot = footer + remarks
		return worse, rest
	}
	count := unit.Plural(rest.count(), "row")
	if worse.lines != nil {
		count = unit.Plural(rest.count(), "other row")
	}
	rest.head = "\n" + Details(view.Title+" ("+count+")") + Header(t.Columns)
	rest.foot = footer + remarks + "\n</details>\n"
	return worse, rest
}
