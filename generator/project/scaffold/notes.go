package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/render/notes"
	"benchbook/generator/vocabulary/privacy"
)

// notes returns the text of notes.md. It may be published unedited, so it holds no advice.
func (d *draft) notes() string {
	text := "## What was measured\n\n"
	// Some names cannot be written in a selection, and some rows have no ratio.
	for _, sentence := range append(d.changeSentences(), d.rangeSentence()) {
		if _, err := notes.Sentence(sentence, d.Report, nil); err == nil {
			text += sentence + "\n\n"
			break
		}
	}
	for _, v := range d.views {
		text += "{{ view " + v.id + " }}\n\n"
	}
	return strings.TrimSuffix(text, "\n")
}

// suspectCases returns the cases with rows that a suggestion would drop. They often hold the
// extremes, and a sentence about one would stop building once the author took the suggestion.
func (d *draft) suspectCases() map[dataset.CaseID]bool {
	type place struct {
		source *dataset.Source
		line   int
	}
	lines, cases, t := map[place]bool{}, map[dataset.CaseID]bool{}, d.Pool.Table
	for _, f := range d.Findings {
		if strings.Contains(f.Resolve, "[[exclude]]") {
			for _, line := range f.Lines {
				lines[place{f.Source, line}] = true
			}
		}
	}
	for row, c := range t.Cases {
		if lines[place{t.Source(row), int(t.Lines[row])}] {
			cases[c] = true
		}
	}
	return cases
}

// changeSentences tell of the largest change, with a verdict if any has one.
func (d *draft) changeSentences() []string {
	if d.comparison == nil {
		return nil
	}
	column := d.metrics[0]
	m, suspect := d.comparison.Metric(column), d.suspectCases()
	rows := slices.DeleteFunc(m.Rows(), func(row *compare.Row) bool {
		return !row.IsPaired() || suspect[row.Baseline.Case] || suspect[row.Candidate.Case]
	})
	if len(rows) == 0 {
		return nil
	}
	weight := func(row *compare.Row) float64 {
		if m.Totalled {
			return max(row.Difference, -row.Difference)
		}
		return row.Size()
	}
	if changed := slices.DeleteFunc(slices.Clone(rows), func(row *compare.Row) bool { return !row.Verdict.IsChange() }); len(changed) > 0 {
		rows = changed
	}
	row := slices.MaxFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(weight(a), weight(b)) })
	opening := "The "
	if subject := d.subject(row.Baseline, d.comparison.By); subject != "" {
		opening = "For " + subject + ", the "
	}
	values := fmt.Sprintf("%s%s is\n%s with %s and\n%s with %s,\n", opening, code(column.Name),
		d.figure("value", row.Baseline), code(d.comparison.Baseline), d.figure("value", row.Candidate), code(row.Contrast.Candidate))
	return []string{
		values + "a change of " + d.figure("change", row.Candidate) + ".",
		values + "a difference of " + d.figure("difference", row.Candidate) + ".",
	}
}

func (d *draft) rangeSentence() string {
	column := d.metrics[0]
	all, suspect, opening := d.estimates(column), d.suspectCases(), "The"
	if sound := slices.DeleteFunc(slices.Clone(all), func(e *compare.Estimate) bool { return suspect[e.Case] }); len(sound) > 0 && len(sound) < len(all) {
		all, opening = sound, "Suspect cases aside, the"
	}
	byValue := func(a, b *compare.Estimate) int { return cmp.Compare(a.Value, b.Value) }
	tell := func(e *compare.Estimate) string {
		if subject := d.subject(e, nil); subject != "" {
			return d.figure("value", e) + " for " + subject
		}
		return d.figure("value", e)
	}
	low, high := slices.MinFunc(all, byValue), slices.MaxFunc(all, byValue)
	switch {
	case low == high:
		return fmt.Sprintf("%s %s is %s.", opening, code(column.Name), tell(high))
	case column.Additive:
		return fmt.Sprintf("%s largest %s is\n%s.", opening, code(column.Name), tell(high))
	}
	return fmt.Sprintf("%s %s ranges from\n%s to\n%s.", opening, code(column.Name), tell(low), tell(high))
}

// identifying returns the dimensions that single an estimate out, with none to spare.
func (d *draft) identifying(e *compare.Estimate) (needed []*dataset.Dimension) {
	rivals := d.estimates(e.Column)
	// Names outlast circumstances such as a tool's version, so they are tried first.
	for _, context := range []bool{false, true} {
		for _, dimension := range d.Pool.Table.Dimensions {
			differs := func(other *compare.Estimate) bool { return dimension.Code(other.Case) != dimension.Code(e.Case) }
			if dimension.Context == context && slices.ContainsFunc(rivals, differs) {
				needed, rivals = append(needed, dimension), slices.DeleteFunc(rivals, differs)
			}
		}
	}
	return needed
}

func (d *draft) figure(verb string, e *compare.Estimate) string {
	metric := d.metricName(e.Column)
	if metric != dataset.Key(metric) {
		metric = strconv.Quote(metric)
	}
	words := []string{"{{", verb, metric}
	for _, dimension := range d.identifying(e) {
		words = append(words, analysis.SelectionWord(dimension.Name, dimension.Value(e.Case)))
	}
	return strings.Join(append(words, "}}"), " ")
}

// subject names an estimate's case in prose, leaving one dimension out.
func (d *draft) subject(e *compare.Estimate, except *dataset.Dimension) string {
	var parts []string
	for _, dimension := range d.identifying(e) {
		value := dimension.Value(e.Case)
		if _, isNumber := dimension.Number(e.Case); isNumber {
			value = dimension.Name + "=" + value
		}
		if dimension != except && value != "" {
			parts = append(parts, code(value))
		}
	}
	return strings.Join(parts, ", ")
}

// code writes a name as a code span, in which Markdown and directives stay text.
func code(name string) string {
	name = diag.Printable(strings.Join(strings.Fields(privacy.Hide(name)), " "))
	fence := "`"
	for strings.Contains(name, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		name = " " + name + " "
	}
	return fence + name + fence
}
