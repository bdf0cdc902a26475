package scaffold

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/render/notes"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// notes returns the text of notes.md. It may be published unedited, so it holds no advice.
func (d *draft) notes() string {
	var sentences []string
	for _, wordings := range d.sentences() {
		// Some names cannot be written in a selection, and some rows have no ratio.
		i := slices.IndexFunc(wordings, func(sentence string) bool {
			_, err := notes.Sentence(sentence, d.Report, nil)
			return err == nil
		})
		if i >= 0 {
			sentences = append(sentences, wordings[i])
		}
	}
	return "## In detail\n\n" + strings.Join(sentences, "\n\n") + "\n"
}

// sentences returns what is worth saying, each in one or more wordings, the best first.
func (d *draft) sentences() [][]string {
	if len(d.Trends) > 0 {
		over := strings.ReplaceAll(d.Experiment.Trends[0].Over, "_", " ")
		return [][]string{{"Each series is followed from one " + over + " to the next. A change is listed once it has lasted."}}
	}
	if changes := d.changeSentences(); changes != nil {
		return append(d.totalSentence(), changes...)
	}
	return [][]string{{d.valueSentence()}}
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

// changeSentences tell of the largest change for the worse and the largest for the better, or
// else of the largest of all.
func (d *draft) changeSentences() (sentences [][]string) {
	if d.comparison == nil {
		return nil
	}
	m, suspect := d.comparison.Metric(d.metrics[0]), d.suspectCases()
	rows := slices.DeleteFunc(m.Rows(), func(row *compare.Row) bool {
		return !row.IsPaired() || suspect[row.Baseline.Case] || suspect[row.Candidate.Case]
	})
	byWeight := func(a, b *compare.Row) int {
		if m.Totalled {
			return cmp.Compare(math.Abs(a.Difference), math.Abs(b.Difference))
		}
		return cmp.Compare(a.Size(), b.Size())
	}
	for _, verdict := range []compare.Verdict{compare.Worse, compare.Better} {
		if found := slice.Filter(rows, func(row *compare.Row) bool { return row.Tendency() == verdict }); len(found) > 0 {
			sentences = append(sentences, d.changeWordings(slices.MaxFunc(found, byWeight)))
		}
	}
	if sentences == nil && len(rows) > 0 {
		sentences = append(sentences, d.changeWordings(slices.MaxFunc(rows, byWeight)))
	}
	return sentences
}

// totalSentence tells of the whole, if the rows are its parts.
func (d *draft) totalSentence() [][]string {
	c := d.comparison
	if !c.Metric(d.metrics[0]).Totalled {
		return nil
	}
	total := func(side string) string {
		return "{{ value " + d.metricWord(d.metrics[0]) + " " + analysis.SelectionWord(c.By.Name, side) + " total }}"
	}
	return [][]string{{fmt.Sprintf("In all, %s %s\n%s against\n%s for %s.",
		code(c.Candidates[0]), d.measures(), total(c.Candidates[0]), total(c.Baseline), code(c.Baseline))}}
}

// changeWordings use no word such as "falls", which new data could make false.
func (d *draft) changeWordings(row *compare.Row) []string {
	opening := code(row.Contrast.Candidate)
	if subject := d.subject(row.Baseline, d.comparison.By); subject != "" {
		opening = "For " + subject + ", " + opening
	}
	values := fmt.Sprintf("%s %s\n%s against\n%s for %s,\n", opening, d.measures(),
		d.figure("value", row.Candidate), d.figure("value", row.Baseline), code(d.comparison.Baseline))
	return []string{
		values + "a change of " + d.figure("change", row.Candidate) + ".",
		values + "a difference of " + d.figure("difference", row.Candidate) + ".",
	}
}

// measures returns the words between what was measured and its figure in the leading metric.
func (d *draft) measures() string {
	column := d.metrics[0]
	switch {
	case column.Unit.IsTime() && (column.Name == column.Unit.Name || (vocabulary.Centres + " time ").Names(column.Name)):
		return "takes"
	case column.Unit.IsTime() && column.Additive:
		return "spends"
	case column.Unit.IsRate() && (column.Name == column.Unit.Name || strings.EqualFold(column.Name, "throughput")):
		return "reaches"
	}
	return "has a " + code(column.Name) + " of"
}

// valueSentence tells of the case that costs the most.
func (d *draft) valueSentence() string {
	column, suspect := d.metrics[0], d.suspectCases()
	all := d.estimates(column)
	if sound := slice.Filter(all, func(e *compare.Estimate) bool { return !suspect[e.Case] }); len(sound) > 0 {
		all = sound
	}
	byValue := func(a, b *compare.Estimate) int { return cmp.Compare(a.Value, b.Value) }
	e := slices.MaxFunc(all, byValue)
	if column.Better == unit.Higher {
		e = slices.MinFunc(all, byValue)
	}
	subject := "The benchmark"
	if name := d.subject(e, nil); name != "" {
		subject = "The case " + name
	}
	return fmt.Sprintf("%s %s %s.", subject, d.measures(), d.figure("value", e))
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

// metricWord names a metric within braces.
func (d *draft) metricWord(column *dataset.Column) string {
	metric := d.metricName(column)
	if metric != dataset.Key(metric) {
		return strconv.Quote(metric)
	}
	return metric
}

func (d *draft) figure(verb string, e *compare.Estimate) string {
	words := []string{"{{", verb, d.metricWord(e.Column)}
	for _, dimension := range d.identifying(e) {
		words = append(words, analysis.SelectionWord(dimension.Name, dimension.Value(e.Case)))
	}
	return strings.Join(append(words, "}}"), " ")
}

// subject names an estimate's case in prose, leaving one dimension out.
func (d *draft) subject(e *compare.Estimate, except *dataset.Dimension) string {
	var names, settings []string
	for _, dimension := range d.identifying(e) {
		value := dimension.Value(e.Case)
		_, isNumber := dimension.Number(e.Case)
		switch {
		case dimension == except || value == "":
		case isNumber:
			settings = append(settings, code(dimension.Name+" = "+value))
		default:
			names = append(names, code(value))
		}
	}
	if names != nil && settings != nil {
		return diag.And(names) + " at " + diag.And(settings)
	}
	return diag.And(append(names, settings...))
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
