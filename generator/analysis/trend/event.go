package trend

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
)

// An Event is changes that came at one place in history, and so most likely share a cause.
type Event struct {
	Kind Kind
	// The cause lies after From and no later than To, most likely at At. They index Trend.Points.
	From, At, To int
	Changes      []*Change // largest first
}

// Events groups some changes, newest first. A step that noise leaves in doubt goes to the place
// within its range that the most others have. Drifts go together if they start at one point.
func (t *Trend) Events(changes []*Change) []*Event {
	votes := make([]int, len(t.Points))
	for _, c := range changes {
		if c.Kind == Step {
			votes[c.Series.Places[c.At]]++
		}
	}
	type key struct {
		kind Kind
		at   int
	}
	var events []*Event
	byKey := map[key]*Event{}
	for _, c := range slices.SortedStableFunc(slices.Values(changes), func(a, b *Change) int { return cmp.Compare(b.Size(), a.Size()) }) {
		from, at, to := int(c.Series.Places[c.From]), int(c.Series.Places[c.At]), int(c.Series.Places[c.To])
		for place := from + 1; c.Kind == Step && place <= to; place++ {
			if votes[place] > votes[at] {
				at = place
			}
		}
		e := byKey[key{c.Kind, at}]
		if e == nil {
			e = &Event{Kind: c.Kind, From: from, At: at, To: to}
			byKey[key{c.Kind, at}], events = e, append(events, e)
		}
		if e.Changes = append(e.Changes, c); c.Kind == Step {
			e.From, e.To = max(e.From, from), min(e.To, to)
		} else {
			e.From, e.To = min(e.From, from), max(e.To, to)
		}
	}
	slices.SortStableFunc(events, func(a, b *Event) int { return b.At - a.At })
	return events
}

// RangeLink returns the address of what came after one point up to another, or "".
func (t *Trend) RangeLink(from, to *Point) string {
	name := func(p *Point) string { return url.PathEscape(cmp.Or(p.Commit, p.Label)) }
	return strings.NewReplacer("{from}", name(from), "{to}", name(to)).Replace(t.Link)
}
