package compare

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A Shortfall is a row whose time flatters the candidate, because it did less work in it.
type Shortfall struct {
	Row     *Row
	Work    string // what was counted
	Was, Is float64

	mayBeSaving bool // the run ended sooner, and may have had no need of the rest
}

// HidesRegression reports whether the time for each piece of work doubled, though the time did not rise.
func (s Shortfall) HidesRegression() bool {
	return !s.mayBeSaving && s.Row.Ratio*s.Was >= (1+alarm)*s.Is
}

// isTelling reports whether the missing work hides a regression, or accounts for a good part of a gain.
func (s Shortfall) isTelling() bool {
	const far = 0.9
	if !s.Row.IsPaired() || s.Row.Reference || s.Row.Verdict == Worse || !(s.Is < s.Was) {
		return false
	}
	return s.HidesRegression() || s.Row.Ratio < far && s.Is < far*s.Was
}

func (s Shortfall) String() string {
	contrast := s.Row.Contrast
	count := func(v float64) string { return strconv.FormatFloat(math.Round(v), 'f', -1, 64) }
	where := ""
	if name := contrast.Metric.RowNamer()(s.Row); name != contrast.Candidate {
		where = " in " + name
	}
	text := fmt.Sprintf("%s did less work than %s%s (%s %s against %s)",
		contrast.Candidate, contrast.Metric.Comparison.Baseline, where, s.Work, count(s.Is), count(s.Was))
	if s.HidesRegression() {
		text += ", and took longer for each piece of it"
	}
	return text
}

// Shortfalls returns the rows whose times are not of equal work, in the candidate's favour.
func (c *Comparison) Shortfalls() (found []Shortfall) {
	lead := slices.IndexFunc(c.Metrics, func(m *Metric) bool { return m.Unit.IsTime() })
	if lead < 0 || !vocabulary.MayBeTotal(c.Metrics[lead].Name, c.Metrics[lead].Unit) {
		return nil
	}
	times := c.Metrics[lead]
	for _, context := range c.Context {
		// A harness has already divided its time by its loops.
		isDivided := times.Why == "" && vocabulary.LoopCounts.In(context.Dimension.Name)
		if vocabulary.CountsWork(context.Dimension.Name) && !isDivided {
			found = append(found, times.askedLess(context)...)
		}
	}
	for _, m := range c.Metrics {
		if m.Better == unit.Unknown && !m.Declared && vocabulary.CountsWork(m.Name) {
			found = append(found, times.didLess(m)...)
		}
	}
	return found
}

// askedLess looks at an amount that each side was set to do.
func (m *Metric) askedLess(context Context) (found []Shortfall) {
	was, _ := dataset.ParseLabel(context.Values[0])
	for _, row := range m.Rows() {
		if !row.IsPaired() {
			continue
		}
		is, ok := dataset.ParseLabel(context.Dimension.Value(row.Candidate.Case))
		if s := (Shortfall{Row: row, Work: context.Dimension.Name, Was: was, Is: is}); ok && s.isTelling() {
			found = append(found, s)
		}
	}
	return found
}

// didLess looks at an amount that was measured. A solver may well take fewer and longer steps, so unless
// the amount is of what the run was for, the run must have had a fixed length, or have done nothing.
func (m *Metric) didLess(work *Metric) (found []Shortfall) {
	const steady = 1.05
	isPurpose := vocabulary.CountsOutput(work.Name)
	timed := map[rowKey]*Row{}
	for _, row := range m.Rows() {
		timed[row.key()] = row
	}
	for _, counted := range work.Rows() {
		row := timed[counted.key()]
		if row == nil || !counted.IsPaired() {
			continue
		}
		s := Shortfall{Row: row, Work: work.Name, Was: counted.Baseline.Value, Is: counted.Candidate.Value}
		s.mayBeSaving = s.Is > 0 && row.Ratio*steady <= 1
		if (isPurpose || !s.mayBeSaving) && s.isTelling() {
			found = append(found, s)
		}
	}
	return found
}
