package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// A State is the most pressing thing to say of a series.
type State string

// The states, most pressing first.
const (
	Failing     State = "failing"
	Regressed   State = "regressed"
	Unconfirmed State = "unconfirmed"
	Shifted     State = "changed" // in a metric with no better direction
	Improved    State = "improved"
	Recovered   State = "recovered"
	Steady      State = "steady"
	Young       State = "too short to tell"
	Retired     State = "no longer measured"
)

var states = []State{Failing, Regressed, Unconfirmed, Shifted, Improved, Recovered, Steady, Young, Retired}

// describe fills in what the overview says of a series. The Value of a cell is what it sorts by.
func (t *timeline) describe(s *Series) {
	u, last := s.Column.Unit, len(s.Values)-1
	for _, c := range s.AllChanges() {
		notes := append([]string{string(c.Verdict)}, t.status(c)...)
		if !t.isOnePoint(c.Range()) {
			notes = append(notes, "within "+t.rangeText(c.Range()))
		}
		s.Moves = append(s.Moves, Move{c, moveText(c.Before.Value, c.After.Value, u), strings.Join(notes, ", ")})
	}

	s.Latest = Cell{Figure: plain(unit.Format(s.Values[last], u)), Value: s.Values[last]}
	if s.LastPlace() < len(t.trend.Points)-1 {
		s.Latest.Note = "at " + t.label(s.Series, last)
	}
	s.Change, s.Overall = Cell{Figure: plain(unit.Missing)}, Cell{Figure: plain(unit.Missing)}
	if len(s.Changes) > 0 {
		s.Overall = moveCell(s.FirstLevel(), s.Level(), s.Column)
	}
	s.Scatter = s.Series.Scatter()
	s.Noise = noiseCell(s.Scatter, u)

	var c *trend.Change
	s.State, c = stateOf(s.Series)
	s.Focus = s.LastPlace()
	if c != nil {
		now := c.After.Value
		if c.Stands() {
			now = c.Remains
		}
		s.Change, s.Focus = moveCell(c.Before.Value, now, s.Column), c.Range().At
	}
	s.Change.Note = string(s.State)
	switch s.State {
	case Failing:
		o := s.Outages()[len(s.Outages())-1]
		s.Change.Text, s.Change.Verdict, s.Focus = o.Why.String(), compare.Failed, o.Last
		s.Change.Note = "since " + t.trend.Points[o.First].Label
	case Regressed, Shifted, Improved:
		s.Change.Verdict = c.Verdict
	}
	if c := s.Switch; c != nil {
		s.Change.Note += "; " + moveText(c.Before.Value, c.After.Value, u) + " where the import ends"
	}
	if s.Fresh != nil && s.State != Unconfirmed && s.State != Failing {
		s.Change.Note += "; then " + s.Moves[len(s.Moves)-1].Text + ", unconfirmed"
	}
}

// moveCell's value is the size of a move, which is positive for the worse.
func moveCell(before, after float64, column *dataset.Column) Cell {
	const fromZero = 1000 // beyond the logarithm of any ratio
	size := math.Log(trend.Ratio(before, after))
	if math.IsNaN(size) {
		size = fromZero * float64(cmp.Compare(after, before))
	}
	if column.Better == unit.Higher {
		size = -size
	}
	return Cell{Figure: plain(moveText(before, after, column.Unit)), Value: size}
}

// noiseCell gives the noise of the latest runs.
func noiseCell(scatter trend.Scatter, u unit.Unit) Cell {
	if scatter.Sizes == nil {
		return Cell{Figure: plain(unit.Missing), Value: -1}
	}
	size := scatter.Sizes[len(scatter.Sizes)-1]
	switch {
	case size == 0:
		return Cell{Figure: plain("none")}
	case scatter.Relative:
		return Cell{Figure: plain(unit.Spread(math.Expm1(size))), Value: size}
	}
	return Cell{Figure: plain("±" + unit.Format(size, u))}
}

// stateOf returns a series' state, and the change that it rests on, if any.
func stateOf(s *trend.Series) (State, *trend.Change) {
	var last *trend.Change
	if n := len(s.Changes); n > 0 {
		last = s.Changes[n-1]
	}
	standing := slice.Filter(s.Changes, (*trend.Change).Stands)
	switch {
	case slices.ContainsFunc(s.Outages(), func(o *trend.Outage) bool { return o.Stands }):
		return Failing, nil
	case s.Retired:
		return Retired, last
	case standing != nil:
		return Regressed, slices.MaxFunc(standing, cmpStanding)
	case s.Fresh != nil:
		return Unconfirmed, s.Fresh
	case s.Early != nil && last == nil:
		return Unconfirmed, s.Early
	case len(s.Values) < trend.MinPoints:
		return Young, nil
	case last == nil:
		return Steady, nil
	case last.Verdict == compare.Changed:
		return Shifted, last
	case slices.ContainsFunc(s.Changes, func(c *trend.Change) bool { return c.Undone == last }):
		return Recovered, last
	}
	return Improved, last
}

func cmpStanding(a, b *trend.Change) int { return cmp.Compare(a.StandingSize(), b.StandingSize()) }
