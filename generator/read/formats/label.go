package formats

import (
	"cmp"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/stats"
)

// labelsOf returns a row's labels that may be published, in the order of the description.
func (w *writer) labelsOf(r *row) (labels []dataset.Label) {
	for _, name := range w.dimensions {
		labels = append(labels, dataset.Label{Name: name, Value: textOf(r.labels, name)})
	}
	for _, f := range r.labels {
		if w.roleOf(f.name) != label {
			labels = append(labels, harness.Param(f.name, f.text))
		}
	}
	for _, name := range w.context {
		labels = append(labels, harness.Context(name, textOf(r.labels, name)))
	}
	return labels
}

// numberRepeats keeps the workers of one run, which a tool reports alike, from passing for runs.
func (w *writer) numberRepeats(rows []*row) {
	if w.number == "" {
		return
	}
	type key struct {
		record int
		id     dataset.CaseID
	}
	groups := map[key][]int{}
	for i, r := range rows {
		k := key{r.record, w.table.Cases[i]}
		groups[k] = append(groups[k], i)
	}
	numbers := make([]int, len(rows))
	for _, group := range groups {
		if len(group) > 1 && !w.areAppended(group, rows[group[0]]) {
			for n, i := range group {
				numbers[i] = n + 1
			}
		}
	}
	if w.ranked {
		w.numberContests(rows, numbers)
	}
	for i, n := range numbers {
		if n > 0 {
			w.addLabel(i, dataset.Label{Name: w.number, Value: strconv.Itoa(n)})
		}
	}
}

// numberContests numbers every row if some name comes again, since a row with no number would have no
// rival. Where each paragraph has a name only once, the paragraphs are the contests.
func (w *writer) numberContests(rows []*row, numbers []int) {
	isNameless := func(r *row) bool { return textOf(r.labels, dataset.Benchmark) == "" }
	if slices.Max(numbers) == 0 || slices.ContainsFunc(rows, isNameless) {
		return
	}
	paragraphs := make([]int, len(rows))
	lastIn := map[dataset.CaseID]int{}
	paragraph, areContests := 1, true
	for i, r := range rows {
		if i > 0 && r.firstValue > rows[i-1].last+1 {
			paragraph++
		}
		areContests = areContests && lastIn[w.table.Cases[i]] != paragraph
		paragraphs[i], lastIn[w.table.Cases[i]] = paragraph, paragraph
		numbers[i] = max(numbers[i], 1)
	}
	if areContests && 2*paragraph <= len(rows) {
		copy(numbers, paragraphs)
	}
}

// areAppended reports whether the rows of one case are from a harness that was started again and
// again, but prints nothing between its runs. Without a name, it takes more of them, or closer ones, to tell.
func (w *writer) areAppended(group []int, first *row) bool {
	const many, near = 5, 1.05
	hasAll := func(c *dataset.Column) bool { return !c.Minor && slice.Count(group, c.Has) == len(group) }
	lead := slices.IndexFunc(w.table.Columns, hasAll)
	if !w.ranked || len(group) < dataset.MinRuns || lead < 0 {
		return false
	}
	values := slice.Map(group, w.table.Columns[lead].Value)
	isSure := textOf(first.labels, dataset.Benchmark) != "" || len(group) >= many
	return isSure && stats.AreAlike(values) || slices.Max(values) <= near*slices.Min(values)
}

// numberUnlike keeps results that are too unlike to be repeats from being pooled: those that have
// no name, and named ones if that is true of them all.
func (w *writer) numberUnlike(rows []*row) {
	const dimension = "result"
	t := w.table
	lead := slices.IndexFunc(t.Columns, func(c *dataset.Column) bool { return !c.Minor })
	if lead < 0 || t.FindDimension(dimension) != nil {
		return
	}
	var measured []int
	for i := range t.Columns[lead].All() {
		measured = append(measured, i)
	}
	groups := dataset.GroupBy(measured, func(i int) dataset.CaseID { return t.Cases[i] }, t.Dimensions...)
	unlike := slice.Filter(groups, func(g []int) bool { return stats.AreScattered(slice.Map(g, t.Columns[lead].Value)) })
	areOtherRuns := len(unlike) > 1 && len(unlike) == len(groups)
	names := slices.Concat(w.fallback, w.private, []string{dataset.Benchmark})
	for _, group := range unlike {
		isNamed := slices.ContainsFunc(names, func(name string) bool { return textOf(rows[group[0]].labels, name) != "" })
		if isNamed && !areOtherRuns {
			continue
		}
		for n, i := range group {
			w.addLabel(i, dataset.Label{Name: dimension, Value: strconv.Itoa(n + 1)})
		}
		t.FindDimension(dimension).Guess = dataset.GuessedRows
	}
}

// addWithheld adds the labels that rows get only where their others, and their titles, will not do.
func (w *writer) addWithheld(rows []*row) {
	hasTitles := w.table.FindDimension(dataset.Section) != nil
	for _, name := range slices.Concat(w.fallback, w.private) {
		isPrivate := slices.Contains(w.private, name)
		texts := slice.Map(rows, func(r *row) string { return textOf(r.labels, name) })
		// People cut the line with the address from all but the first of some repeats.
		for i := 1; isPrivate && i < len(texts); i++ {
			texts[i] = cmp.Or(texts[i], texts[i-1])
		}
		if (isPrivate || hasTitles) && !w.tellsApart(texts) {
			continue
		}
		for i, text := range texts {
			if isPrivate {
				text = w.doc.Alias(name, text)
			}
			w.addLabel(i, harness.Context(name, text))
		}
	}
}

// tellsApart reports whether some texts, one for each row, differ between rows of one case.
func (w *writer) tellsApart(texts []string) bool {
	seen := map[dataset.CaseID]string{}
	for i, text := range texts {
		if earlier, ok := seen[w.table.Cases[i]]; ok && earlier != text {
			return true
		}
		seen[w.table.Cases[i]] = text
	}
	return false
}

func (w *writer) addLabel(i int, l dataset.Label) {
	w.table.Cases[i] = w.table.Case(append(w.table.Labels(w.table.Cases[i]), l)...)
}
