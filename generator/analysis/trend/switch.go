package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// A series switches where its imported points end and recorded ones begin. An import may not say which
// machine it ran on, and may hold a mean where benchbook takes a median, so a move there need not be the code's.

// findSwitch returns the index of the first recorded value of a series that starts with imported ones,
// which is its length if there is none yet. It returns 0 for any other series, and for counts.
func (t *Trend) findSwitch(s *Series) int {
	n := 0
	for n < len(s.Places) && !s.Column.Exact && t.Point(s, n).Imported && !t.Point(s, n).OwnNames {
		n++
	}
	return n
}

// keepsMachine reports whether a track's first case names its machine.
func (t *Trend) keepsMachine(tr *track) bool {
	i := slices.IndexFunc(t.Identity, func(d *dataset.Dimension) bool { return d.Name == Machine })
	return i >= 0 && t.Identity[i].Code(tr.cases[0]) != 0
}

// A witness is the share of a suite that a switch left where it was. New hardware would move most of it.
type witness struct{ unmoved, all int }

// add counts a series by its value after the switch.
func (w *witness) add(s *Series, after float64) {
	const slight, noises = 0.03, 3
	before := s.steadyValues()[max(0, s.imported-blockLength/2):s.imported]
	if len(before) < minLevel || !s.isTimed() {
		return
	}
	level := median(before[max(0, len(before)-minDetour):])
	w.all++
	if sizeOf(Ratio(level, after)) <= max(slight, noises*noiseOf(s.ruler.measure(before), 1)) {
		w.unmoved++
	}
}

// showsSameMachine reports whether most series stayed, leaving aside one that is in question.
func (w witness) showsSameMachine() bool {
	return w.unmoved > 0 && 5*w.unmoved >= 3*(w.all-1)
}

// exceedsMethod reports whether a move is more than the way of taking a value would explain. Slow
// repeats raise a mean above the median by any amount, so a gain never is.
func exceedsMethod(verdict compare.Verdict, ratio float64) bool {
	return verdict != compare.Better && sizeOf(ratio) >= math.Log1p(compare.LargeChange)
}

// setSwitchesApart takes from each series the move at its switch, unless that can only be the code's.
func (u *suite) setSwitchesApart(threshold float64) {
	switched := slices.DeleteFunc(slices.Clone(u.series), func(s *Series) bool {
		return s.imported == 0 || s.imported == len(s.Values)
	})
	var w witness
	for _, s := range switched {
		w.add(s, median(s.steadyValues()[s.imported:min(len(s.Values), s.imported+minDetour)]))
	}
	for _, s := range switched {
		sameMachine := s.track.keepsMachine || w.showsSameMachine()
		isInDoubt := func(c *Change) bool {
			holdsSwitch := c.From < s.imported && s.imported <= c.To
			if sameMachine {
				return holdsSwitch && c.Kind != Drift && !exceedsMethod(c.Verdict, c.Ratio())
			}
			// The new machine's level may have been too brief to be found.
			return c.Kind != Drift && (holdsSwitch || c.At > s.imported && c.At-s.imported < minLevel)
		}
		if i := slices.IndexFunc(s.Changes, isInDoubt); i >= 0 {
			s.Switch = s.Changes[i]
			s.Changes = slices.Delete(s.Changes, i, i+1)
			s.Switch.Kind, s.Switch.Undone, s.Switch.Remains = Unconfirmed, nil, s.Switch.After.Value
			s.findUndone(threshold)
		} else if c := s.Fresh; c != nil && c.From < s.imported && isInDoubt(c) {
			s.Switch, s.Fresh = c, nil
			s.Fit[len(s.Fit)-1].Last = c.At - 1
			s.extendFit(len(s.Values)-1, c.After.Value)
		}
	}
	groupSwitches(switched)
}

// groupSwitches marks the moves that most of some series made the same way.
func groupSwitches(series []*Series) {
	byWay := map[bool][]*Change{}
	for _, s := range series {
		if c := s.Switch; c != nil && s.isTimed() {
			byWay[c.rose()] = append(byWay[c.rose()], c)
		}
	}
	for _, moves := range byWay {
		if n := len(moves); areMost(n, len(series)) {
			together := &Together{Moved: n, Of: len(series), Ratio: median(slice.Map(moves, (*Change).Ratio)), found: n}
			for _, c := range moves {
				c.Together = together
			}
		}
	}
}

// restsOnImport reports whether a series has too few recorded values to be the baseline of a run.
func (s *Series) restsOnImport() bool {
	return s.imported > 0 && len(s.Values)-s.imported < compare.MinRuns
}

// NamesMachine reports whether it is known which machine a series' last value is from.
func (s *Series) NamesMachine() bool { return s.track.keepsMachine || s.imported < len(s.Values) }

// FirstLevel returns where the fit of a series starts, carried across any Switch.
func (s *Series) FirstLevel() float64 {
	if c := s.Switch; c != nil && !math.IsNaN(c.Ratio()) {
		return s.Fit[0].Start * c.Ratio()
	}
	return s.Fit[0].Start
}

// Switches lists the Switch of each series that has one.
func (t *Trend) Switches() []*Change {
	return t.collect(func(s *Series) *Change { return s.Switch })
}
