package markdown

import (
	"io"
	"strings"

	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// WriteValues writes the finding and the values of a report that compares nothing, as a comment.
func WriteValues(w io.Writer, r *report.Report) error {
	text := Text(r.Finding) + "\n"
	for _, doubt := range r.DoubtLines() {
		text += "\n> " + Escape(doubt) + "\n"
	}
	for _, view := range r.PlainTables() {
		t := view.Tables[0]
		values := &section{head: "\n" + Header(t.Columns), foot: "\n" + Escape(strings.Join(view.Remarks, " ")) + "\n"}
		values.add(t.Rows)
		dropped := values.cut(commentLimit - len(text))
		text += values.String()
		if dropped > 0 {
			text += "\nLeft out to fit a comment: " + unit.Plural(dropped, "row") + ".\n"
		}
	}
	_, err := io.WriteString(w, text)
	return err
}
