package trend

import (
	"cmp"
	"math"
	"net/url"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// A Range is where in history a cause lies: after From and no later than To, most likely at At.
// They index Trend.Points.
type Range struct{ From, At, To int }

// Range returns where the cause of c lies.
func (c *Change) Range() Range {
	places := c.Series.Places
	return Range{int(places[c.From]), int(places[c.At]), int(places[c.To])}
}

// join narrows the range of a step by that of another with the same cause, or widens that of a drift.
func (r Range) join(other Range, kind Kind) Range {
	if kind == Drift {
		return Range{min(r.From, other.From), min(r.At, other.At), max(r.To, other.To)}
	}
	r.From, r.To = max(r.From, other.From), min(r.To, other.To)
	r.At = min(max(r.At, r.From+1), r.To)
	return r
}

func (r Range) overlaps(other Range) bool { return r.From < other.To && other.From < r.To }

// A Cause is changes that count as one: a benchmark's on several machines, or those that most
// benchmarks made together.
type Cause struct {
	Range
	Changes  []*Change // largest standing first
	together *Together
}

// Together returns the move of most benchmarks that c is, or nil.
func (c *Cause) Together() *Together { return c.together }

// UsualRatio returns the ratio of a move that most benchmarks made: as far as it stands, if it does.
func (c *Cause) UsualRatio() float64 {
	if !c.Stands() {
		return c.together.Ratio
	}
	shares := slice.Map(c.Changes, func(change *Change) float64 { return change.StandingSize() / change.Size() })
	return math.Pow(c.together.Ratio, median(shares))
}

// Stands reports whether c is a regression that is known to be still there.
func (c *Cause) Stands() bool { return slices.ContainsFunc(c.Changes, (*Change).Stands) }

// Unmeasured reports whether c is a regression that was neither seen to go nor is known to stand.
func (c *Cause) Unmeasured() bool {
	return !slices.ContainsFunc(c.Changes, func(change *Change) bool { return !change.Unmeasured() })
}

// MayBeMachine reports whether most benchmarks moved, and no other machine confirms it.
func (c *Cause) MayBeMachine() bool {
	elsewhere := func(other *Change) bool { return other.Series.track.machine != c.Changes[0].Series.track.machine }
	return c.Together() != nil && !slices.ContainsFunc(c.Changes, elsewhere)
}

// Causes groups some changes, largest standing first.
func (t *Trend) Causes(changes []*Change) []*Cause {
	var causes []*Cause
	byTogether, given := map[*Together]*Cause{}, map[*Together]int{}
	for _, c := range changes {
		given[c.Together]++
	}
	for _, c := range changes {
		if cause := byTogether[c.Together]; cause != nil {
			cause.Changes = append(cause.Changes, c)
			continue
		}
		cause := &Cause{Range: c.Range(), Changes: []*Change{c}}
		// The few that are left of a move which was mostly undone count one by one.
		if c.Together != nil && 2*given[c.Together] > c.Together.found {
			cause.together, byTogether[c.Together] = c.Together, cause
		}
		causes = append(causes, cause)
	}
	for _, cause := range byTogether {
		// Noise misplaces some, so the middle one speaks for all.
		byPlace := slices.SortedStableFunc(slices.Values(cause.Changes), func(a, b *Change) int {
			return cmp.Or(a.Range().At-b.Range().At, a.Range().To-b.Range().To, a.Range().From-b.Range().From)
		})
		cause.Range = byPlace[len(byPlace)/2].Range()
	}
	causes = t.joinTwins(causes)
	for _, cause := range causes {
		slices.SortStableFunc(cause.Changes, largerFirst)
	}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return largerFirst(a.Changes[0], b.Changes[0]) })
	return causes
}

func largerFirst(a, b *Change) int {
	return cmp.Or(cmp.Compare(b.StandingSize(), a.StandingSize()), cmp.Compare(b.Size(), a.Size()))
}

// joinTwins makes one of the causes that differ only in machine, and whose ranges share a point.
// Where most benchmarks moved, the metric may differ too.
func (t *Trend) joinTwins(causes []*Cause) (joined []*Cause) {
	type twins struct {
		benchmark int
		column    *dataset.Column
		kind      Kind
		verdict   compare.Verdict
	}
	_, names := t.SplitIdentity()
	benchmarks, latest := dataset.NewGrouper(names), map[twins]*Cause{}
	slices.SortStableFunc(causes, func(a, b *Cause) int { return a.From - b.From })
	for _, cause := range causes {
		c := cause.Changes[0]
		key := twins{kind: c.Kind, verdict: c.Verdict}
		if cause.together == nil {
			key.benchmark, key.column = benchmarks.Group(c.Series.Case()), c.Series.Column
		}
		twin := latest[key]
		if twin == nil || !twin.overlaps(cause.Range) || twin.Changes[0].Series == c.Series {
			latest[key], joined = cause, append(joined, cause)
			continue
		}
		twin.Range, twin.Changes = twin.join(cause.Range, c.Kind), append(twin.Changes, cause.Changes...)
	}
	return joined
}

// An Event is the causes at one place in history, which most likely are one and the same.
type Event struct {
	Kind Kind
	Range
	Causes []*Cause // largest standing first
}

// Events groups some changes, newest first. A step that noise leaves in doubt goes to the place
// within its range that the most others have. Drifts go together if they start at one point.
func (t *Trend) Events(changes []*Change) []*Event {
	causes := t.Causes(changes)
	votes := make([]int, len(t.Points))
	for _, cause := range causes {
		if cause.Changes[0].Kind == Step {
			votes[cause.At] += len(cause.Changes)
		}
	}
	type key struct {
		kind Kind
		at   int
	}
	var events []*Event
	byKey := map[key]*Event{}
	for _, cause := range causes {
		kind, r := cause.Changes[0].Kind, cause.Range
		for place := r.From + 1; kind == Step && place <= r.To; place++ {
			if votes[place] > votes[r.At] {
				r.At = place
			}
		}
		e := byKey[key{kind, r.At}]
		if e == nil {
			e = &Event{Kind: kind, Range: r}
			byKey[key{kind, r.At}], events = e, append(events, e)
		}
		e.Range, e.Causes = e.join(r, kind), append(e.Causes, cause)
	}
	slices.SortStableFunc(events, func(a, b *Event) int { return b.At - a.At })
	return events
}

// Count returns how many commits came after one point up to another, or how many points if they
// are not commits. Where some commits may not have been recorded, that is only the least.
func (t *Trend) Count(from, to int) (n int, exact bool) {
	a, b := t.Points[from], t.Points[to]
	if !a.IsCommit() && !b.IsCommit() {
		return to - from, true
	}
	if a.Depth > 0 && b.Depth-a.Depth >= to-from {
		return b.Depth - a.Depth, true
	}
	exact = true
	for place := from + 1; place <= to; place++ {
		n++
		if parent := t.Points[place].Parent; parent == "" {
			exact = false
		} else if parent != t.Points[place-1].Commit {
			n, exact = n+1, false
		}
	}
	return n, exact
}

// IsCommit reports whether p is named by a hash, rather than a number, a date or a version.
func (p *Point) IsCommit() bool {
	name := cmp.Or(p.Commit, p.Label)
	isHex := len(name) >= minAbbreviation && strings.Trim(name, "0123456789abcdef") == ""
	return isHex && strings.ContainsAny(name, "abcdef")
}

// RangeLink returns the address of what came after one point up to another, or "".
func (t *Trend) RangeLink(from, to *Point) string {
	name := func(p *Point) string { return url.PathEscape(cmp.Or(p.Commit, p.Label)) }
	return strings.NewReplacer("{from}", name(from), "{to}", name(to)).Replace(t.Link)
}
