package inspect

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read"
	"benchbook/generator/unit"
)

const (
	shownValues = 4
	shownSpans  = 6
	valueWidth  = 28
)

// Text describes a file's tables, the role of each column, and every line that was skipped.
func Text(w io.Writer, file *read.File) error {
	p := printer{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)}
	values := 0
	for _, t := range file.Tables {
		for _, c := range t.Columns {
			values += c.Count()
		}
	}
	p.line(fmt.Sprintf("%s: %s in %s", file.Source.Name, unit.Plural(values, "value"), unit.Plural(len(file.Tables), "table")))
	for i, t := range file.Tables {
		p.table(i+1, t)
	}
	if len(file.HeaderVariants) > 0 {
		p.heading("Headers read as their twins are spelt")
	}
	for _, v := range file.HeaderVariants {
		p.line("  "+lines([]dataset.Span{{First: v.Line, Last: v.Line}}), fmt.Sprintf("%q read as %q", v.Found, v.ReadAs))
	}
	if len(file.Skips) > 0 {
		p.heading("Skipped")
	}
	for _, s := range file.Skips {
		p.line("  "+lines([]dataset.Span{s.Span}), s.Reason)
	}
	return p.out.Flush()
}

// A printer aligns cells, and keeps what they hold from driving the terminal.
type printer struct{ out *tabwriter.Writer }

func (p printer) line(cells ...string) {
	for i, cell := range cells {
		cells[i] = diag.Printable(cell)
	}
	fmt.Fprintln(p.out, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
}

func (p printer) heading(text string) {
	p.line()
	p.line(text)
}

func (p printer) table(number int, t *dataset.Table) {
	title := ""
	if t.Title != "" {
		title = fmt.Sprintf(" %q", t.Title)
	}
	rowLines := make([]int, t.Len())
	for row, line := range t.Lines {
		rowLines[row] = int(line)
	}
	p.heading(fmt.Sprintf("Table %d%s: %s, %s of %s, %s", number, title, t.Format,
		unit.Plural(t.Len(), "row"), unit.Plural(t.CaseCount(), "case"), lines(dataset.Spans(rowLines))))
	if t.Description != "" {
		p.line("  read by", t.Description)
	}
	for _, d := range t.Dimensions {
		role := "dimension"
		if d.Context {
			role = "context"
		}
		p.line("  "+role, d.Name, because(listValues(d.Values[1:]), d.Why))
	}
	for _, c := range t.Columns {
		p.line("  metric", c.Name, because(describe(t, c), c.Why))
	}
	for _, column := range t.Ignored {
		p.line("  ignored", column.Name, column.Why)
	}
}

func lines(spans []dataset.Span) string {
	if len(spans) == 1 && spans[0].First == spans[0].Last {
		return "line " + spans[0].String()
	}
	return "lines " + dataset.FormatSpans(spans, shownSpans)
}

func because(text, why string) string {
	if why == "" {
		return text
	}
	return text + " (" + why + ")"
}

func listValues(values []string) string {
	shown := slices.Clone(values[:min(len(values), shownValues)])
	for i, value := range shown {
		if letters := []rune(value); len(letters) > valueWidth {
			shown[i] = string(letters[:valueWidth-1]) + "…"
		}
	}
	text := strings.Join(shown, ", ")
	if more := len(values) - len(shown); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}

func describe(t *dataset.Table, c *dataset.Column) string {
	var parts []string
	if c.Unit.Name != "" {
		parts = append(parts, c.Unit.Name)
	}
	if c.Better == unit.Unknown {
		parts = append(parts, "direction unknown")
	} else {
		parts = append(parts, c.Better.String()+" is better")
	}
	if kind := c.ErrorKind(); kind != dataset.NoError {
		parts = append(parts, "± "+kind.String())
	}
	if missing := t.Len() - c.Count(); missing > 0 {
		parts = append(parts, "none in "+unit.Plural(missing, "row"))
	}
	return strings.Join(parts, ", ")
}
