package records

import (
	"bufio"
	"io"
	"strconv"

	"benchbook/generator/report"
)

// WriteTrendJSON prints an object for each change in a report's first trend.
func WriteTrendJSON(w io.Writer, r *report.Report) error {
	out, t := bufio.NewWriter(w), r.Trends[0]
	for _, c := range t.Changes() {
		s, l, comma := c.Series, jsonLine(`{"dims":{`), ""
		for _, d := range t.Identity {
			if value := d.Value(s.Cases[0]); value != "" {
				l.text(comma, d.Name)
				l.text(":", value)
				comma = ","
			}
		}
		l.text(`},"metric":`, s.Column.Name)
		l.text(`,"kind":`, string(c.Kind))
		l.text(`,"at":`, t.Point(s, c.At).Label)
		l.number(`,"ratio":`, c.Ratio())
		l.text(`,"verdict":`, string(c.Verdict))
		l.text(`,"unit":`, s.Column.Unit.Name)
		l.number(`,"before":`, c.Before.Value)
		l.number(`,"after":`, c.After.Value)
		l.text(`,"from":`, t.Point(s, c.From).Label)
		l.text(`,"to":`, t.Point(s, c.To).Label)
		out.Write(append(strconv.AppendBool(append(l, `,"stands":`...), c.Stands()), "}\n"...))
	}
	return out.Flush()
}
