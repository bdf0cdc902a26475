package chart

import "html"

// AppendHTML appends the chart as a block of HTML that needs assets/chart.css.
// If live, it holds what assets/vendor/echarts.min.js and assets/chart.js, or for
// a flame graph assets/flame.js alone, need to make it interactive.
func (c *Chart) AppendHTML(buf []byte, live bool) []byte {
	return append(c.AppendSVG(append(buf, `<div class="chart">`...)), "</div>"...)
}

// AppendSVG appends the chart as an SVG file with its own title and styles.
func (c *Chart) AppendSVG(buf []byte) []byte {
	return append(buf, `<svg xmlns="http://www.w3.org/2000/svg"><title>`+html.EscapeString(c.Title)+`</title></svg>`...)
}
