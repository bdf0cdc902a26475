// Package raster draws charts as PNG images.
package raster

import (
	"errors"
	"io"

	"benchbook/generator/chart"
)

// WritePNG writes the chart as a PNG image, dark on light.
func WritePNG(w io.Writer, c *chart.Chart) error { return errors.ErrUnsupported }
