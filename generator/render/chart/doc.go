// Package chart draws a plot.Chart as HTML, with a static and a live form, or as an SVG file.
// It picks scales, ticks and label sizes; what to show, and in what order, is left to report.
// Package raster makes PNG files.
//
// To add a chart:
//
//   - Add a Kind in report/plot/plot.go, and its name in config.Kind.
//   - Map dimensions to its points in viewer.addChart. To have it appear with no config, choose it in
//     report/opening.go.
//   - Turn the points into a figure here, as heatmap.go does. The SVG, live chart and PNG are drawn from that.
//   - Add hard cases to gallery_test.go. "go test -run Gallery -gallery DIR" writes them out.
package chart
