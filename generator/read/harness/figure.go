package harness

import (
	"math"
	"strings"
	"unicode/utf8"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
)

// A Figure is a number and the word that follows it.
type Figure struct {
	Value    float64
	Unit     string
	Decimals int // as written
}

// ParseFigure reads a whole string as a number, as number.Parse does.
func ParseFigure(text string, decimal byte, unitName string) (Figure, bool) {
	value, ok := number.Parse(text, decimal)
	return Figure{value, unitName, number.Decimals(text, decimal)}, ok
}

// Put makes f the value of a row.
func (f Figure) Put(c *dataset.Column, row int) {
	c.Set(row, f.Value)
	if f.Decimals > 0 {
		c.SetDecimals(row, f.Decimals)
	}
}

// PutSummary makes f the value of a row, with what else the file says about it.
func (f Figure) PutSummary(c *dataset.Column, row int, summary dataset.Summary) {
	c.SetSummary(row, f.Value, summary)
	f.Put(c, row)
}

// IsTime reports whether f is a duration.
func (f Figure) IsTime() bool { return unit.Parse(f.Unit).Base == unit.Seconds }

// In returns f's value in another unit, or NaN if it does not convert.
func (f Figure) In(unitName string) float64 {
	if f.Unit == unitName {
		return f.Value
	}
	factor, ok := unit.Parse(f.Unit).To(unit.Parse(unitName))
	if !ok {
		return math.NaN()
	}
	return f.Value * factor
}

// Count returns f as a number of runs, or 0 if it cannot be one.
func (f Figure) Count() int {
	if f.Value >= 1 && f.Value <= math.MaxInt32 {
		return int(f.Value)
	}
	return 0
}

// Figures appends the unsigned numbers in s, as tools that ignore the locale print them.
// It passes over whatever stands between them, so a garbled "±" does no harm.
// It returns none if one of them is malformed.
func Figures(figures []Figure, s string) []Figure {
	for i := 0; i < len(s); i++ {
		if !isDigit(s[i]) {
			continue
		}
		end := numberEnd(s, i)
		f, ok := ParseFigure(s[i:end], '.', "")
		if !ok {
			return figures[:0]
		}
		start := skipSpace(s, end)
		end = start
		for end < len(s) && inUnit(s[end]) {
			end++
		}
		f.Unit = RepairUnit(s[start:end])
		figures = append(figures, f)
		i = end - 1
	}
	return figures
}

func numberEnd(s string, i int) int {
	for ; i < len(s); i++ {
		switch c, next := s[i], s[i+1:]; {
		case isDigit(c), (c == '.' || c == ',') && StartsWithDigit(next):
		case c == 'e' && len(next) > 1 && (next[0] == '-' || next[0] == '+') && isDigit(next[1]):
			i++
		default:
			return i
		}
	}
	return i
}

func inUnit(c byte) bool {
	return (c|0x20)-'a' < 26 || c >= utf8.RuneSelf || c == '/' || c == '%' || c == '?'
}

// RepairUnit restores a "µ" that went through the wrong encoding, the only prefix that can.
func RepairUnit(unit string) string {
	prefix, ok := strings.CutSuffix(unit, "s")
	if ok && prefix != "" && prefix != "μ" &&
		!strings.ContainsFunc(prefix, func(r rune) bool { return r < utf8.RuneSelf && r != '?' }) {
		return "µs"
	}
	return unit
}

// Margin describes a mean whose 95% margin of error is given in percent.
func Margin(mean, percent float64, n int) dataset.Summary {
	if margin := mean * percent / 100; margin >= 0 && !math.IsInf(margin, 0) {
		return dataset.Summary{Kind: dataset.Interval, Error: margin, Confidence: 0.95, N: n}
	}
	return dataset.Summary{N: n}
}

// Spread describes a mean and its standard deviation, which one run or a NaN leaves unknown.
func Spread(deviation float64, n int) dataset.Summary {
	if n != 1 && deviation >= 0 {
		return dataset.Summary{Kind: dataset.StdDev, Error: deviation, N: n}
	}
	return dataset.Summary{N: n}
}
