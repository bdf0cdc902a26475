package text

import (
	"bufio"
	"io"
	"strings"

	"benchbook/generator/report"
)

// WriteTrend prints the finding of a report's first trend, and a table of its changes.
func WriteTrend(w io.Writer, r *report.Report, screen Screen) error {
	out := bufio.NewWriter(w)
	p := printer{out, screen}
	p.conclusion(r)
	view := r.TrendChanges()
	for _, t := range view.Tables {
		p.WriteByte('\n')
		p.table(newSheet(t))
	}
	p.paragraph(faint, strings.Join(view.Remarks, " "))
	return out.Flush()
}
