// Package chart draws a plot.Chart as HTML, with a static and a live form, or as an SVG file.
// It picks scales, ticks and label sizes; what to show, and in what order, is left to report.
// Package raster makes PNG files.
package chart
