package unit

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Missing stands for a value that is unknown or undefined.
const Missing = "–"

const significant = 4

type rung struct {
	name   string
	factor float64
}

var (
	timeLadder   = []rung{{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}}
	binaryLadder = []rung{{"B", 1}, {"KiB", 1 << 10}, {"MiB", 1 << 20}, {"GiB", 1 << 30}, {"TiB", 1 << 40}}
	byteLadder   = []rung{{"B", 1}, {"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}, {"TB", 1e12}}
	countLadder  = []rung{{"", 1}, {"M", 1e6}, {"G", 1e9}, {"T", 1e12}}
)

// A Scale prints values that will be read together in one unit and to one precision.
type Scale struct {
	Label    string  // the unit shown: "µs/op"
	Factor   float64 // shown value over given value
	prefix   string  // of a count, which clings to the number: "1.2M"
	decimals int
}

// ScaleFor picks the scale that gives the smallest non-zero value four significant digits.
func ScaleFor(u Unit, values ...float64) Scale {
	least, whole := math.Inf(1), true
	for _, v := range values {
		if v = math.Abs(v); v > 0 && !math.IsInf(v, 0) {
			least, whole = min(least, v), whole && v == math.Trunc(v)
		}
	}
	s := Scale{Label: u.Name, Factor: 1}
	if u.Base == Count {
		s.Label = strings.TrimPrefix(u.Name, Count)
	}
	if math.IsInf(least, 0) {
		return s
	}
	ladder, factor, per := ladderOf(u)
	step := ladder[0]
	for _, r := range ladder[1:] {
		// Climb just short of the rung, or 999.97 µs would print as "1000 µs".
		if least*factor >= r.factor*0.99995 {
			step = r
		}
	}
	s.Factor = factor / step.factor
	if ladder[0].name == "" {
		s.prefix = step.name
	} else {
		s.Label = step.name + per
	}
	if !whole || s.Factor < 1 {
		s.decimals = max(0, significant-1-int(math.Floor(math.Log10(least*s.Factor*1.00005))))
	}
	return s
}

// SharedScale picks a scale for a column of values: the multiple that suits the middle of their
// range, with the decimals that the smallest needs, but no more than any of them has.
// It reports false if that would make the largest too long to read.
func SharedScale(u Unit, values []float64) (s Scale, fits bool) {
	least, most := Extremes(values)
	if most == 0 {
		return ScaleFor(u), true
	}
	return ScaleFor(u, math.Sqrt(least)*math.Sqrt(most)).Aligned(values)
}

// Extremes returns the least and the greatest size among the values that are finite and not zero.
// The greatest is 0 if there is none.
func Extremes(values []float64) (least, most float64) {
	least = math.Inf(1)
	for _, v := range values {
		if v = math.Abs(v); v > 0 && !math.IsInf(v, 0) {
			least, most = min(least, v), max(most, v)
		}
	}
	return least, most
}

// Aligned is SharedScale for a multiple that is already chosen.
func (s Scale) Aligned(values []float64) (_ Scale, fits bool) {
	least, most := Extremes(values)
	if most == 0 {
		return s, true
	}
	magnitude := func(v float64) int { return int(math.Floor(math.Log10(v * s.Factor * 1.00005))) }
	s.decimals = max(0, significant-2-magnitude(least), significant-1-magnitude(most))
	if s.Label == Percent {
		s.decimals = percentDecimals(least, most)
	}
	s.dropZeros(values)
	return s, magnitude(most)+1+s.decimals <= 6 || most <= 100*least
}

// percentDecimals is for values in percent: nobody reads a hundredth of a point beside whole points.
func percentDecimals(least, most float64) int {
	if most < 1 || least < 0.095 || most > 99.9 && most < 100 {
		return 2 + min(1, max(0, -1-int(math.Floor(math.Log10(most)))))
	}
	return 1
}

// dropZeros gives up the decimals that none of some values has.
func (s *Scale) dropZeros(values []float64) {
	needsLast := func(v float64) bool {
		v *= s.Factor * math.Pow10(s.decimals-1)
		return math.Abs(v-math.Round(v)) > 1e-9*math.Abs(v)
	}
	for s.decimals > 0 && !slices.ContainsFunc(values, needsLast) {
		s.decimals--
	}
}

// Among returns a scale with the same multiple, and the decimals that the smallest of some values needs.
func (s Scale) Among(values ...float64) Scale {
	if least, most := Extremes(values); most > 0 {
		s.decimals = max(0, significant-1-int(math.Floor(math.Log10(least*s.Factor*1.00005))))
		s.dropZeros(values)
	}
	return s
}

// ladderOf returns the multiples that u may be shown in, u's size in the ladder's terms,
// and the denominator that the label keeps.
func ladderOf(u Unit) (ladder []rung, factor float64, per string) {
	top := u.Name
	if i := strings.IndexByte(top, '/'); i >= 0 {
		top, per = top[:i], top[i:]
	}
	switch {
	case u.IsTime():
		return timeLadder, u.factor, per
	case u.Base == Bytes && (u.factor == 1 || math.Mod(u.factor, 1000) != 0):
		return binaryLadder, u.factor, per
	case u.Base == Bytes:
		return byteLadder, u.factor, per
	case u.Base == Bandwidth && strings.Contains(top, "i"):
		return binaryLadder, u.factor, Rate
	case u.Base == Bandwidth:
		return byteLadder, u.factor, Rate
	}
	return countLadder, 1, per
}

// room is enough for nearly any figure, which is then put together on the stack.
const room = 40

// Number prints v without its unit.
func (s Scale) Number(v float64) string { return string(s.appendNumber(make([]byte, 0, room), v)) }

func (s *Scale) appendNumber(b []byte, v float64) []byte {
	v *= s.Factor
	switch size := math.Abs(v); {
	case math.IsNaN(v) || math.IsInf(v, 0):
		return append(b, Missing...)
	case v == 0:
		return append(b, '0')
	case s.Label == Percent && v > 0 && v < 0.5*math.Pow10(-s.decimals):
		return appendFixed(append(b, '<'), math.Pow10(-s.decimals), s.decimals)
	case size >= 1e15 || s.decimals > 8:
		return append(appendBrief(b, v, significant), s.prefix...)
	}
	return append(appendFixed(b, v, s.decimals), s.prefix...)
}

// Format prints v with its unit.
func (s Scale) Format(v float64) string {
	b := s.appendNumber(make([]byte, 0, room), v)
	switch {
	case string(b) == Missing:
		return Missing
	case s.Label != "" && s.Label != Percent && s.Label != "×" && s.Label[0] != '/':
		b = append(b, ' ')
	}
	return string(append(b, s.Label...))
}

// Format prints a lone value in the multiple of u that suits it: "1.004 ms".
func Format(v float64, u Unit) string {
	s, _ := SharedScale(u, []float64{v})
	return s.Format(v)
}

// Fixed prints v to a number of decimals, with its thousands grouped from five digits up.
func Fixed(v float64, decimals int) string {
	return string(appendFixed(make([]byte, 0, room), v, decimals))
}

func appendFixed(b []byte, v float64, decimals int) []byte {
	text := strconv.AppendFloat(make([]byte, 0, room), math.Abs(v), 'f', decimals, 64)
	if v < 0 && len(bytes.Trim(text, "0.")) > 0 {
		b = append(b, minus...)
	}
	digits := len(text)
	if decimals > 0 {
		digits -= decimals + 1
	}
	if digits > 4 {
		for group := (digits-1)%3 + 1; digits > 3; digits, group = digits-group, 3 {
			b, text = append(append(b, text[:group]...), ','), text[group:]
		}
	}
	return append(b, text...)
}

const minus = "−"

// appendBrief prints some significant digits, with an exponent if need be.
func appendBrief(b []byte, v float64, digits int) []byte {
	if v < 0 {
		b = append(b, minus...)
	}
	return strconv.AppendFloat(b, math.Abs(v), 'g', digits, 64)
}

// Ratio prints a ratio to three significant digits: "2.18×".
func Ratio(r float64) string {
	if !(r > 0) || math.IsInf(r, 0) {
		return Missing
	}
	if r < 1e-6 || r > 1e12 {
		return strconv.FormatFloat(r, 'g', 3, 64) + "×"
	}
	return Fixed(r, max(0, 2-int(math.Floor(math.Log10(r*1.0005))))) + "×"
}

// Change prints a ratio as a signed percentage: 1.019 is "+1.9%".
func Change(ratio float64) string {
	b := appendShare(append(make([]byte, 0, room), '+'), ratio-1)
	if text := string(b[1:]); !(ratio > 1) || text == Missing || text == "0.0%" {
		b = b[1:]
	}
	return string(b)
}

// Share prints a fraction as a percentage: 0.3276 is "32.8%".
func Share(fraction float64) string { return string(appendShare(make([]byte, 0, room), fraction)) }

// Spread prints a fraction as a margin: 0.021 is "±2.1%".
func Spread(fraction float64) string {
	return string(appendShare(append(make([]byte, 0, room), "±"...), fraction))
}

func appendShare(b []byte, fraction float64) []byte {
	percent, decimals := 100*fraction, 1
	switch size := math.Abs(percent); {
	case math.IsNaN(percent) || math.IsInf(percent, 0):
		return append(b, Missing...)
	case size >= 1e12:
		return append(appendBrief(b, percent, 3), Percent...)
	case size >= 99.95 && fraction > 0:
		decimals = 0
	case size < 0.095 && size >= 0.005, size >= 99.95 && size < 100:
		decimals = 2
	}
	return append(appendFixed(b, percent, decimals), Percent...)
}

// Plural prints a count with its noun: "1 run", "3 runs".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Fixed(float64(n), 0) + " " + noun
}

// Convert multiplies v by a factor between units, and drops the last digit's rounding error,
// so that 1.004 ms is exactly 1004 µs.
func Convert(v, factor float64) float64 {
	var text [32]byte
	converted, _ := strconv.ParseFloat(string(strconv.AppendFloat(text[:0], v*factor, 'e', 14, 64)), 64)
	return converted
}
