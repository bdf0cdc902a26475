package text

import (
	"bufio"
	"io"
	"strings"

	"benchbook/generator/report"
)

// WriteValues prints the finding and the values of a report that compares nothing.
func WriteValues(w io.Writer, r *report.Report, screen Screen) error {
	p := printer{bufio.NewWriter(w), screen}
	p.conclusion(r)
	for _, view := range r.PlainTables() {
		p.WriteByte('\n')
		p.table(newSheet(view.Tables[0]))
		p.paragraph(faint, strings.Join(view.Remarks, " "))
	}
	return p.Flush()
}
