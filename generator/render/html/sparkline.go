package html

import (
	"math"
	"slices"
	"strconv"

	"benchbook/generator/report"
	"benchbook/generator/stats"
)

// A sparkline is drawn in whole units, of which assets/dashboard.css fits about four to a pixel.
const (
	sparkWidth   = 480
	sparkHeight  = 100
	sparkColumns = 48
	// sparkSpan is the least that its height spans, in logarithms. Noise of 1% is then half a pixel.
	sparkSpan = 0.5
)

// appendSparkline draws a series across the whole of a history of some points.
func appendSparkline(b []byte, s *report.Series, points int) []byte {
	x := func(place int32) int { return int(place) * sparkWidth / max(1, points-1) }
	places, values := thin(s.Places, s.Values, points)
	span := 0.0
	if slices.Min(values) > 0 {
		for i, v := range values {
			values[i] = math.Log(v)
		}
		span = sparkSpan
	}
	least, most := slices.Min(values), slices.Max(values)
	if span == 0 {
		span = sparkSpan * max(most, -least, math.SmallestNonzeroFloat64*4)
	}
	span = max(span, most-least)
	y := func(v float64) int { return int(math.Round(sparkHeight * (0.5 - (v-least-(most-least)/2)/span))) }

	b = append(b, `<svg viewBox="0 0 480 100" preserveAspectRatio="none" aria-hidden="true"><path d="M`...)
	lastX, lastY := 0, 0
	for i, place := range places {
		// Steps from the last point take fewer digits.
		b = appendPair(b, x(place)-lastX, y(values[i])-lastY)
		lastX, lastY = x(place), y(values[i])
		if i == 0 {
			b = append(b, "l0 0"...)
		}
	}
	b = append(appendPair(append(b, `"/><path class="end" d="M`...), lastX, lastY), `h0"/>`...)
	if failed := s.Failed(); len(failed) > 0 {
		b = append(b, `<path class="failed" d="`...)
		columns := make([]int, len(failed))
		for i, place := range failed {
			columns[i] = x(place)
		}
		for _, column := range slices.Compact(columns) {
			b = append(appendPair(append(b, 'M'), column, sparkHeight), "v-25"...)
		}
		b = append(b, `"/>`...)
	}
	return append(b, "</svg>"...)
}

func appendPair(b []byte, x, y int) []byte {
	b = strconv.AppendInt(append(b, ' '), int64(x), 10)
	return strconv.AppendInt(append(b, ' '), int64(y), 10)
}

// thin returns the median of the values in each column, and the last value as it is.
func thin(places []int32, values []float64, points int) (kept []int32, medians []float64) {
	column := func(i int) int { return int(places[i]) * sparkColumns / points }
	last := len(values) - 1
	var own []float64
	for first, end := 0, 0; first < last; first = end {
		for end < last && column(end) == column(first) {
			end++
		}
		own = append(own[:0], values[first:end]...)
		kept, medians = append(kept, places[(first+end)/2]), append(medians, stats.Median(own))
	}
	return append(kept, places[last]), append(medians, values[last])
}
