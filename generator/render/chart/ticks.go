package chart

import (
	"math"
	"strconv"
	"strings"

	"benchbook/generator/unit"
)

// A tick is a labelled place on an axis.
type tick struct {
	value, at float64
	text      string
}

// ticksCarryUnits reports whether each tick needs its own multiple, as in 1 µs, 1 ms, 1 s.
func (s *scale) ticksCarryUnits() bool {
	return s.Log && !s.Ratio && (s.Unit.IsTime() || s.Unit.Base == unit.Bytes || s.Unit.Base == unit.Bandwidth)
}

// ticks returns at most about count ticks for the core of the axis, in rising order.
func (s *scale) ticks(count int) []tick {
	low, high := s.value(s.core[0].level), s.value(s.core[1].level)
	ticks := make([]tick, 0, count+2)
	switch {
	case s.names != nil:
		last := len(s.names) - 1
		// Counting back makes sure of the last, which in a history is the latest.
		stride := max(1, (last+count-1)/count)
		if last > 3*count {
			stride = last / count
		}
		for i := last % stride; i <= last; i += stride {
			ticks = append(ticks, tick{float64(i), s.at(float64(i)), s.names[i]})
		}
	case len(s.stops) > 0 && len(s.stops) <= count+3:
		for _, v := range s.stops {
			ticks = append(ticks, s.tickAt(v))
		}
	case s.Log && high/low > 3:
		for _, v := range s.logTicks(low, high, count) {
			ticks = append(ticks, s.tickAt(v))
		}
	default:
		factor := s.shown.Factor
		step := roundStep((high - low) * factor / float64(count))
		decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
		first := math.Ceil(low*factor/step - 1e-9)
		for i := range 2 * count {
			v := (first + float64(i)) * step
			if v > high*factor+step*1e-9 {
				break
			}
			text := unit.Fixed(v, decimals)
			if v != 0 && (decimals > 8 || math.Abs(v) >= 1e12) {
				text = strings.Replace(strconv.FormatFloat(v, 'g', 10, 64), "-", "−", 1)
			}
			if s.Ratio || v == 0 {
				text = trimZeros(text)
			}
			if v != 0 {
				text += s.prefix
			}
			if s.ticksCarryUnits() {
				text += " " + s.shown.Label
			}
			ticks = append(ticks, tick{v / factor, s.at(v / factor), text})
		}
	}
	return ticks
}

// outerTicks returns a tick for each squeezed end of the axis, which is its only guide.
func (s *scale) outerTicks() (ticks []tick) {
	for _, k := range s.knots {
		if k != s.core[0] && k != s.core[1] {
			// Two digits, rounded inwards so as to stay on the axis.
			v, round := s.value(k.level)*s.shown.Factor, math.Floor
			if k.at < 0.5 {
				round = math.Ceil
			}
			if v != 0 {
				step := math.Pow(10, math.Floor(math.Log10(math.Abs(v)))-1)
				v = round(math.Round(v/step*1e6)/1e6) * step
			}
			ticks = append(ticks, s.tickAt(v/s.shown.Factor))
		}
	}
	return ticks
}

func (s *scale) tickAt(v float64) tick {
	var text string
	switch {
	case s.Percentiles:
		return tick{v, s.at(v), percentileAt(v)}
	case s.Ratio:
		text = unit.Ratio(v)
	case s.ticksCarryUnits():
		text = unit.Format(v, s.Unit)
	case s.Log:
		text = unit.ScaleFor(unit.Unit{}, v).Number(v)
	case v == 0:
		text = "0"
	default:
		shown := v * s.shown.Factor
		text = unit.ScaleFor(unit.Unit{}, shown).Number(shown) + s.prefix
	}
	return tick{v, s.at(v), trimZeros(text)}
}

// logTicks returns the densest of the usual series that has at most count+1 values.
func (s *scale) logTicks(low, high float64, count int) (values []float64) {
	base, one, multiples := 10.0, 1.0, []float64{1, 2, 5}
	if s.ticksCarryUnits() {
		one = 1 / s.shown.Factor
	}
	binary := s.ticksCarryUnits() && strings.Contains(unit.ScaleFor(s.Unit, 1e15).Label, "iB")
	if binary || s.Ratio && low > 1.0/20 && high < 20 {
		base, multiples = 2, []float64{1, 1.5}
	}
	if binary {
		multiples = multiples[:1]
	}
	first, last := math.Floor(math.Log(low/one)/math.Log(base)), math.Ceil(math.Log(high/one)/math.Log(base))
	for stride := max(1, math.Floor((last-first)/float64(count+3))); ; {
		values = values[:0]
		for power := math.Floor(first/stride) * stride; power <= last; power += stride {
			for _, m := range multiples {
				if v := m * math.Pow(base, power) * one; v >= low && v <= high {
					values = append(values, v)
				}
			}
		}
		if len(values) <= count+1 {
			return values
		}
		if len(multiples) == 1 {
			stride++
		}
		multiples = multiples[:1]
	}
}

// roundStep returns the 1, 2 or 5 times a power of ten that is nearest to step, leaning up.
func roundStep(step float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(step)))
	for _, m := range [...]float64{1, 2, 5} {
		if step <= m*power*1.3 {
			return m * power
		}
	}
	return 10 * power
}

// trimZeros turns "1.500 ms" into "1.5 ms" and "2.00×" into "2×".
func trimZeros(text string) string {
	point := strings.IndexByte(text, '.')
	if point < 0 {
		return text
	}
	rest := strings.TrimLeft(text[point+1:], "0123456789")
	return strings.TrimSuffix(strings.TrimRight(text[:len(text)-len(rest)], "0"), ".") + rest
}
