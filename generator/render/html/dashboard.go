package html

import (
	"net/url"
	"slices"
	"strconv"

	"benchbook/generator/render/chart"
	"benchbook/generator/report"
)

// The assets of a page with a dashboard.
var (
	dashboardScripts = []string{"format.js", "series.js", "timeline.js", "dashboard.js"}
	dashboardStyle   = "dashboard.css"
)

const (
	firstSeries    = 50 // rows that are laid out before the script runs
	seriesPerBatch = 100
)

// dashboardAnchor starts the address of every state of a trend's dashboard.
func dashboardAnchor(trend int) string {
	if trend == 0 {
		return "history?"
	}
	return "history" + strconv.Itoa(trend+1) + "?"
}

// seriesAnchor is the address of a series' chart. With scripts off, it is that of its row.
func seriesAnchor(trend int, key string) string {
	return dashboardAnchor(trend) + "series=" + url.QueryEscape(key)
}

func appendChartLink(b []byte, link *report.ChartLink, class, text string) []byte {
	if link.Series == "" {
		return appendAll(b, `<a href="#`, dashboardAnchor(link.Trend), `">`, escape(text), "</a>")
	}
	return appendAll(b, `<a class="`, class, `" href="#`, seriesAnchor(link.Trend, link.Series),
		`" data-at="`, escape(link.At), `">`, escape(text), "</a>")
}

// appendComparisonLink leads to the comparison of the two ends of an event's range.
func appendComparisonLink(b []byte, e report.Event) []byte {
	anchor := dashboardAnchor(e.Trend) + url.Values{"from": {e.From}, "to": {e.To}}.Encode()
	return appendAll(b, ` <a class="scripted" href="#`, escape(anchor), `">Compare all series</a>`)
}

// appendDashboard appends charts and an overview that are whole without scripts, and the data from
// which assets/dashboard.js draws any series.
func (p *pageWriter) appendDashboard(b []byte, d *report.Dashboard) []byte {
	b = appendAll(b, `<div class="dashboard" id="`, dashboardAnchor(d.Index), `">`)
	for _, m := range d.Metrics {
		// A link to timelines that the page does not show leads here.
		if p.page.Note == nil || !slices.Contains(p.page.Note.Views, m.View) {
			b = appendAll(b, `<span id="`, escape(viewAnchor(&report.View{ID: m.View})), `"></span>`)
		}
	}
	b = append(b, `<div class="unscripted">`...)
	for _, c := range d.Charts {
		b = chart.AppendHTML(appendAll(b, `<p class="subtitle">`, escape(c.Title), "</p>"), c, false)
	}
	b = append(b, `</div><div class="overview" tabindex="0" role="group" aria-label="Overview"><table><thead><tr>`...)
	for _, heading := range []string{"series", "history", "latest", "change", "overall", "noise"} {
		b = appendAll(b, `<th scope="col" class="`, heading, `">`, heading)
	}
	appendRows := func(b []byte, series []*report.Series) []byte {
		for _, s := range series {
			b = appendSeries(b, d, s)
		}
		return b
	}
	shown := min(len(d.Series), firstSeries)
	b = appendRows(append(b, "</thead><tbody>\n"...), d.Series[:shown])
	b = appendBatches(&p.bulk, append(b, `<tbody class="more">`...), d.Series[shown:], seriesPerBatch, appendRows)
	b = append(b, "</table></div>"...)
	if !p.inert {
		b = p.appendDashboardData(b, d)
	}
	return append(b, "</div>"...)
}

func appendSeries(b []byte, d *report.Dashboard, s *report.Series) []byte {
	name, qualifier := d.Label(s)
	b = appendAll(b, `<tr><th scope="row"><i id="`, seriesAnchor(d.Index, s.Key), `"></i>`, escape(name))
	b = appendNote(b, qualifier)
	b = appendSparkline(append(b, "<td class=history>"...), s, len(d.Trend.Points))
	cell := func(class string, c *report.Cell) {
		b = appendNote(appendAll(b, `<td class="`, class, " ", string(c.Verdict), `">`, escape(c.Text)), c.Note)
	}
	cell("latest", &s.Latest)
	cell("change", &s.Change)
	cell("overall", &s.Overall)
	cell("noise", &s.Noise)
	return append(b, '\n')
}

func appendNote(b []byte, note string) []byte {
	if note == "" {
		return b
	}
	return appendAll(b, " <small>", escape(note), "</small>")
}
