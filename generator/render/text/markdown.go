package text

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/render/markdown"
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

func (s *section) add(t table, rows []report.Row) {
	size := 0
	for _, cells := range t.cells(rows) {
		s.lines = append(s.lines, markdown.Row(cells))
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

func writeMarkdown(w io.Writer, r *report.Report, _ Screen) error {
	opening := []*section{{lines: []string{markdown.Text(r.Finding) + "\n"}}, {head: "\n> [!WARNING]\n"}}
	for _, doubt := range Doubts(r) {
		opening[1].lines = append(opening[1].lines, "> - "+markdown.Escape(doubt)+"\n")
	}
	var regressions, others []*section
	shown, omitted := metrics(r)
	for _, m := range shown {
		view, t, advises := metricView(r, m)
		if advises {
			view.Remarks = append(view.Remarks, adviceLegend)
		}
		worse, rest := metricSections(m, view, t)
		regressions, others = append(regressions, worse), append(others, rest)
	}
	closing := []*section{{}}
	if omitted != "" {
		closing[0].lines = []string{"\n" + markdown.Escape(omitted) + "\n"}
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

// metricSections divides a metric's table into its regressions and, folded, everything else.
// A breakdown stays in one piece, which is open if its total is worse.
func metricSections(m *compare.Metric, view *report.View, t table) (worse, rest *section) {
	rows, title := t.Rows, markdown.Escape(view.Title)
	isWorse := func(row report.Row) bool { return row.Change.Tendency() == compare.Worse }
	if m.Totalled {
		inTotal := slices.ContainsFunc(m.Contrasts, func(c *compare.Contrast) bool { return c.Overall.Tendency() == compare.Worse })
		isWorse = func(report.Row) bool { return inTotal }
		rows = slices.Concat(rows, t.Footer)
	} else {
		report.SortByChange(rows)
	}
	worse, rest = &section{head: "\n### " + title + "\n\n" + markdown.Header(t.Columns)}, &section{}
	worse.add(t, slices.DeleteFunc(slices.Clone(rows), func(row report.Row) bool { return !isWorse(row) }))
	rest.add(t, slices.DeleteFunc(rows, isWorse))
	remarks := "\n" + markdown.Escape(strings.Join(view.Remarks, " ")) + "\n"
	footer := ""
	if !m.Totalled {
		for _, cells := range t.cells(t.Footer) {
			footer += markdown.Row(cells)
		}
	}
	if rest.lines == nil {
		worse.foot = footer + remarks
		return worse, rest
	}
	count := unit.Plural(rest.count(), "row")
	if worse.lines != nil {
		count = unit.Plural(rest.count(), "other row")
	}
	rest.head = "\n" + markdown.Details(view.Title+" ("+count+")") + markdown.Header(t.Columns)
	rest.foot = footer + remarks + "\n</details>\n"
	return worse, rest
}
