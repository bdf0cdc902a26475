package html

import (
	"slices"
	"strconv"

	"benchbook/generator/render/chart"
	"benchbook/generator/report"
	"benchbook/generator/report/plot"
)

const chartsPerBatch = 4

// AppendView implements notes.Page.
func (p *pageWriter) AppendView(b []byte, id string) []byte {
	v, _ := p.page.View(id) // which the notes were checked against
	return p.appendView(b, v)
}

// appendOpening appends the first chart, which notes would otherwise push off the first screen, and
// returns the views without it. A view that the notes place stays whole, as their text may point at it.
func (p *pageWriter) appendOpening(b []byte) ([]byte, []*report.View) {
	views, note := p.page.Views, p.page.Note
	i := slices.IndexFunc(views, func(v *report.View) bool { return len(v.Charts) > 0 })
	if i < 0 || note.OpensWithView() {
		return b, views
	}
	rest, first := *views[i], *views[i].Charts[0]
	rest.Charts = rest.Charts[1:]
	switch {
	case note.Places(views[i]) || rest.Grid:
		first.ID, first.Compact = first.ID+"-opening", false
	case len(rest.Charts)+len(rest.Tables) == 0:
		return p.appendView(b, views[i]), slices.Delete(slices.Clone(views), i, i+1)
	default:
		views = slices.Replace(slices.Clone(views), i, i+1, &rest)
	}
	return p.appendView(b, &report.View{ID: rest.ID + ".opening", Title: rest.Title, Charts: []*plot.Chart{&first}}), views
}

func (p *pageWriter) appendView(b []byte, v *report.View) []byte {
	element, heading := "figure", "figcaption"
	if v.Folded && (p.page.Note == nil || !p.page.Note.Places(v)) {
		element, heading = "details", "summary"
	}
	b = appendAll(b, "<", element, ` class="view" id="`, escape(viewAnchor(v)), `"><`, heading, ">",
		escape(v.Title), "</", heading, ">\n")
	if v.Lead != nil {
		b = append(p.appendText(append(b, `<p class="lead">`...), v.Lead), "</p>\n"...)
	}
	if v.Grid {
		b = append(b, `<div class="timelines">`...)
	}
	for _, c := range v.Charts {
		p.hasCharts, p.hasFlames = p.hasCharts || c.Kind != plot.Flame, p.hasFlames || c.Kind == plot.Flame
	}
	b = appendBatches(&p.bulk, b, v.Charts, chartsPerBatch, func(b []byte, charts []*plot.Chart) []byte {
		for _, c := range charts {
			if v.Grid {
				b = append(b, "<div>"...)
			}
			if c.Title != v.Title {
				b = appendAll(b, `<p class="subtitle">`, escape(c.Title), "</p>")
			}
			if b = chart.AppendHTML(b, c, !p.inert); v.Grid {
				b = append(b, "</div>"...)
			}
		}
		return b
	})
	if v.Grid {
		b = append(b, "</div>"...)
	}
	switch {
	case v.Dashboard != nil:
		b, p.hasDashboard = p.appendDashboard(b, v.Dashboard), true
	case v.Events != nil:
		b = appendFolded(b, v.Events, shownEvents, "events", " smaller", p.appendEvent)
	default:
		for _, t := range v.Tables {
			b = p.appendTable(b, v.Title, t)
		}
	}
	if v.Remarks != nil {
		b = append(b, `<p class="remarks">`...)
		for _, remark := range v.Remarks {
			b = appendAll(b, escape(remark), " ")
		}
		b = append(b, "</p>"...)
	}
	return appendAll(b, "</", element, ">\n")
}

// How many events, and changes within one, are shown before the rest are folded.
const shownEvents, shownChanges = 6, 4

func (p *pageWriter) appendEvent(b []byte, e report.Event) []byte {
	if e.Link != "" {
		b = appendAll(b, `<a href="`, escape(e.Link), `" rel="noreferrer">`, escape(e.Range), "</a>")
	} else {
		b = appendAll(b, "<b>", escape(e.Range), "</b>")
	}
	b = appendAll(b, " ", escape(e.Subject), ` <span class="where">`, escape(e.Remark))
	b = append(appendComparisonLink(b, e), "</span>"...)
	return appendFolded(b, e.Changes, shownChanges, "changes", " more", p.appendText)
}

// appendFolded appends a list whose items past the first few are folded away.
func appendFolded[T any](b []byte, items []T, shown int, class, more string, appendItem func([]byte, T) []byte) []byte {
	list := func(items []T) {
		b = appendAll(b, `<ul class="`, class, `">`)
		for _, item := range items {
			b = append(appendItem(append(b, "<li>"...), item), "</li>\n"...)
		}
		b = append(b, "</ul>"...)
	}
	if len(items) <= shown+1 {
		list(items)
		return b
	}
	list(items[:shown])
	b = appendAll(b, "<details><summary>", strconv.Itoa(len(items)-shown), more, "</summary>")
	list(items[shown:])
	return append(b, "</details>"...)
}
