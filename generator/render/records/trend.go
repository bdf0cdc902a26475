package records

import (
	"bufio"
	"io"
	"slices"
	"strconv"
	"time"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/report"
)

// WriteTrendJSON prints an object for each change and failure in a report's first trend.
func WriteTrendJSON(w io.Writer, r *report.Report) error {
	out, t := bufio.NewWriter(w), r.Trends[0]
	for _, o := range t.Outages {
		out.Write(append(outageLine(t, o).inert(), "}\n"...))
	}
	changes := slices.Concat(t.Changes(), t.Switches())
	mayBeMachine := map[*trend.Together]bool{}
	for _, cause := range t.Causes(changes) {
		for _, c := range cause.Changes {
			mayBeMachine[c.Together] = cause.MayBeMachine()
		}
	}
	for _, c := range slices.Concat(changes, t.EarlyChanges(), t.Unconfirmed()) {
		l := changeLine(t, c)
		if together := c.Together; together != nil {
			l.number(`,"together":{"moved":`, float64(together.Moved))
			l.number(`,"of":`, float64(together.Of))
			l.number(`,"ratio":`, together.Ratio)
			l = append(strconv.AppendBool(append(l, `,"may_be_machine":`...), mayBeMachine[together]), '}')
		}
		out.Write(append(l.inert(), "}\n"...))
	}
	return out.Flush()
}

func (l *jsonLine) identity(key string, t *trend.Trend, id dataset.CaseID) {
	*l = append(append(*l, key...), '{')
	comma := ""
	for _, d := range t.Identity {
		if value := d.Value(id); value != "" {
			l.text(comma, d.Name)
			l.text(":", value)
			comma = ","
		}
	}
	*l = append(*l, '}')
}

// pointRange says where a cause lies, and what is known of the last point that it may be.
func (l *jsonLine) pointRange(t *trend.Trend, r trend.Range) {
	from, to := t.Points[r.From], t.Points[r.To]
	l.text(`,"from":`, from.Label)
	l.text(`,"to":`, to.Label)
	if n, exact := t.Count(r.From, r.To); exact {
		l.number(`,"count":`, float64(n))
	}
	if !to.Date.IsZero() {
		l.text(`,"to_date":`, to.Date.UTC().Format(time.RFC3339))
	}
	if to.Subject != "" {
		l.text(`,"to_subject":`, to.Subject)
	}
	if t.Link != "" {
		l.text(`,"link":`, t.RangeLink(from, to))
	}
}

func changeLine(t *trend.Trend, c *trend.Change) (l jsonLine) {
	s := c.Series
	l.identity(`{"dims":`, t, s.Case())
	l.text(`,"metric":`, s.Column.Name)
	l.text(`,"kind":`, string(c.Kind))
	l.text(`,"at":`, t.Point(s, c.At).Label)
	l.number(`,"ratio":`, c.Ratio())
	if c.Kind == trend.Unconfirmed {
		l.text(`,"verdict":`, string(compare.Unclear))
		l.text(`,"leans":`, string(c.Verdict))
		l = strconv.AppendBool(append(l, `,"import_ends":`...), c == s.Switch)
	} else {
		l.text(`,"verdict":`, string(c.Verdict))
	}
	l.text(`,"unit":`, s.Column.Unit.Name)
	l.number(`,"before":`, c.Before.Value)
	l.number(`,"after":`, c.After.Value)
	l.pointRange(t, c.Range())
	l = strconv.AppendBool(append(l, `,"stands":`...), c.Stands())
	if c.Stands() {
		l.number(`,"standing_ratio":`, c.StandingRatio())
	}
	if c.TwoModes {
		l = append(l, `,"two_modes":true`...)
	}
	if c.Undone != nil {
		l.text(`,"undone_at":`, t.Point(s, c.Undone.At).Label)
	}
	if s.Retired {
		l.text(`,"last_measured":`, t.Point(s, len(s.Values)-1).Label)
	}
	if s.Successor != nil {
		l.identity(`,"renamed_to":`, t, s.Successor.Case())
	}
	return l
}

func outageLine(t *trend.Trend, o *trend.Outage) (l jsonLine) {
	l.identity(`{"dims":`, t, o.Case)
	l.text(`,"metric":`, o.Column.Name)
	l.text(`,"kind":`, "failure")
	l.text(`,"at":`, t.Points[o.First].Label)
	l.text(`,"ratio":null,"verdict":`, string(compare.Failed))
	l.text(`,"failure":`, o.Why.String())
	if o.From >= 0 {
		l.pointRange(t, trend.Range{From: o.From, At: o.First, To: o.First})
	}
	l = strconv.AppendBool(append(l, `,"stands":`...), o.Stands)
	if o.Mended >= 0 {
		l.text(`,"undone_at":`, t.Points[o.Mended].Label)
	}
	return l
}
