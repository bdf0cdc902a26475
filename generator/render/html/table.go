package html

import (
	"html/template"
	"math"
	"strconv"

	"benchbook/generator/analysis/doubt"
	"benchbook/generator/diag"
	"benchbook/generator/report"
)

// Tables and figures are written by hand: html/template takes ten microseconds a row, and a
// report can have tens of thousands.

func escape(text string) string { return template.HTMLEscapeString(diag.Printable(text)) }

func appendAll(b []byte, parts ...string) []byte {
	for _, part := range parts {
		b = append(b, part...)
	}
	return b
}

func (p *pageWriter) appendText(b []byte, text report.Text) []byte {
	for _, f := range text {
		b = p.AppendFigure(b, f)
	}
	return b
}

// AppendFigure implements notes.Page. With scripts off, a number leads to the list of sources.
func (p *pageWriter) AppendFigure(b []byte, f report.Figure) []byte {
	switch {
	case f.Origin != nil:
		number := strconv.Itoa(p.ledger.Number(f.Origin))
		b = appendAll(b, `<a class="figure" href="#`+methodAnchor+`" data-o="`, number, `">`, escape(f.Text), "</a>")
	case f.Link != nil:
		b = appendChartLink(b, f.Link, "name", f.Text)
	case f.IsName:
		b = appendAll(b, `<b class="name">`, escape(f.Text), "</b>")
	default:
		b = append(b, escape(f.Text)...)
	}
	return appendDoubts(b, f.Doubts, "")
}

// appendDoubts marks a figure with the doubts about it. page is the address of the page that lists them.
func appendDoubts(b []byte, doubts doubt.Set, page string) []byte {
	for _, number := range doubts.Numbers() {
		n := strconv.Itoa(number)
		b = appendAll(b, `<a class="doubt" href="`, page, "#doubt.", n, `" aria-label="Doubt `, n, `">!`, n, "</a>")
	}
	return b
}

func (p *pageWriter) appendTable(b []byte, title string, t *report.Table) []byte {
	b = appendAll(b, `<div class="table"><div class="scroll" tabindex="0" role="group" aria-label="`, escape(title), `"><table>`)
	b = appendHead(b, t.Columns)
	b = p.appendRows(append(b, "<tbody>"...), t.Columns, t.Rows[:t.Shown])
	if t.Shown < len(t.Rows) {
		// These are hidden only while scripts can bring them back.
		b = p.appendRows(append(b, `<tbody class="more">`...), t.Columns, t.Rows[t.Shown:])
	}
	if t.Rest != nil {
		b = p.appendRows(append(b, `<tbody class="rest">`...), t.Columns, []report.Row{*t.Rest})
	}
	if t.Unlisted != nil {
		b = p.appendRows(append(b, `<tbody class="unlisted">`...), t.Columns, []report.Row{*t.Unlisted})
	}
	if len(t.Footer) > 0 {
		b = p.appendRows(append(b, "<tfoot>"...), t.Columns, t.Footer)
	}
	return append(b, "</table></div></div>\n"...)
}

// roleNames tell assets/table.js how to write a column's cells as numbers.
var roleNames = map[report.Role]string{
	report.Label:      "label",
	report.Amount:     "amount",
	report.Change:     "change",
	report.Interval:   "interval",
	report.Difference: "difference",
	report.Share:      "share",
	report.Verdict:    "verdict",
}

func appendHead(b []byte, columns []report.Column) []byte {
	b = append(b, "<thead>"...)
	if columns[len(columns)-1].Group != "" {
		b = append(b, `<tr class="groups">`...)
		for first, end := 0, 0; first < len(columns); first = end {
			for end < len(columns) && columns[end].Group == columns[first].Group {
				end++
			}
			if columns[first].Group == "" {
				b = append(b, "<td"...)
			} else {
				b = append(b, `<th scope="colgroup"`...)
			}
			b = appendAll(b, ` colspan="`, strconv.Itoa(end-first), `">`, escape(columns[first].Group))
		}
	}
	b = append(b, "<tr>"...)
	for _, c := range columns {
		b = append(b, `<th scope="col"`...)
		if !c.Numeric {
			b = append(b, ` class="t"`...)
		}
		if role := roleNames[c.Role]; role != "" {
			b = appendAll(b, " data-role=", role)
		}
		if c.Metric != nil {
			b = appendAll(b, ` data-unit="`, escape(c.Metric.Unit.Name), `"`)
		}
		b = appendAll(b, ">", escape(c.Name))
		if c.Unit != "" {
			b = appendAll(b, " <small>", escape(c.Unit), "</small>")
		}
	}
	return append(b, "</thead>\n"...)
}

func (p *pageWriter) appendRows(b []byte, columns []report.Column, rows []report.Row) []byte {
	p.ledger.NumberRows(rows) // so that the batches only look their numbers up
	return appendBatches(&p.bulk, b, rows, report.RowsPerBatch, func(b []byte, rows []report.Row) []byte {
		for _, cells := range report.Cells(rows) {
			b = append(b, "<tr>"...)
			for i := range cells {
				b = p.appendCell(b, &cells[i], columns[i].Numeric)
			}
			b = append(b, '\n')
		}
		return b
	})
}

func (p *pageWriter) appendCell(b []byte, c *report.Cell, numeric bool) []byte {
	b = append(b, "<td"...)
	switch {
	case c.Verdict != "" && !numeric:
		b = appendAll(b, ` class="t `, string(c.Verdict), `"`)
	case c.Verdict != "":
		b = appendAll(b, " class=", string(c.Verdict))
	case !numeric:
		b = append(b, " class=t"...)
	}
	if c.Origin != nil && !p.inert {
		b = strconv.AppendInt(append(b, " data-o="...), int64(p.ledger.Number(c.Origin)), 10)
	}
	if !math.IsNaN(c.Value) && !math.IsInf(c.Value, 0) && !p.inert {
		b = strconv.AppendFloat(append(b, " data-v="...), c.Value, 'g', 10, 64)
	}
	if c.High != 0 && !math.IsInf(c.High, 0) && !p.inert {
		b = strconv.AppendFloat(append(b, " data-high="...), c.High, 'g', 10, 64)
	}
	b = appendDoubts(appendAll(b, ">", escape(c.Text)), c.Doubts, "")
	if c.Note != "" {
		b = appendAll(b, " <small>", escape(c.Note), "</small>")
	}
	if c.Link != nil {
		b = appendChartLink(append(b, ' '), c.Link, "to-chart", "chart")
	}
	return b
}
