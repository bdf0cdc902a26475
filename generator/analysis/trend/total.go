package trend

import (
	"maps"
	"slices"

	"benchbook/generator/analysis/compare"
)

// ForecastTotal returns what to expect of the sum of some series, such as a profile's functions, given
// its value in a new run. A series that lacks a point spent nothing there. It is nil if history is too short.
func ForecastTotal(parts []*Series, threshold, next float64) *compare.Expected {
	sums := map[int32]float64{}
	for _, s := range parts {
		for i, place := range s.Places {
			sums[place] += s.Values[i]
		}
	}
	total := &Series{Column: parts[0].Column, Places: slices.Sorted(maps.Keys(sums))}
	for _, place := range total.Places {
		total.Values = append(total.Values, sums[place])
	}
	total.track = &track{machine: &machine{places: total.Places}}
	suitesOf([]*Series{total})
	total.fit(threshold)
	total.findFresh(threshold)
	return Forecasts(map[*Series]float64{total: next})[total].Noise
}
