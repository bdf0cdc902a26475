// Package number reads numbers as tools and locales print them.
package number

import (
	"cmp"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Parse reads a whole string as a finite number whose decimal mark is '.' or ','.
// The other mark, an apostrophe, an underscore or a space may group its digits in threes.
func Parse(s string, decimal byte) (float64, bool) {
	if v, length := CutPlain(s, decimal); length > 0 && length == len(s) {
		return v, true
	}
	return parseLong(s, decimal)
}

func parseLong(s string, decimal byte) (float64, bool) {
	plain := make([]byte, 0, 32)
	inGroup, pastWhole := -1, false // inGroup counts the digits since a group mark
	for i, r := range s {
		switch {
		case r >= '0' && r <= '9':
			if inGroup >= 0 {
				inGroup++
			}
		case r == rune(decimal), r == 'e', r == 'E':
			if inGroup >= 0 && inGroup != 3 {
				return 0, false
			}
			inGroup, pastWhole = -1, true
			if r == rune(decimal) {
				r = '.'
			}
		case r == '−':
			r = '-'
		case r == '-', r == '+':
		case strings.ContainsRune(".,'’_ \u00a0\u202f\u2009", r):
			if pastWhole || inGroup >= 0 && inGroup != 3 || inGroup < 0 && !leadsGroups(s[:i]) {
				return 0, false
			}
			inGroup = 0
			continue
		default:
			return 0, false
		}
		plain = append(plain, byte(r))
	}
	if inGroup >= 0 && inGroup != 3 {
		return 0, false
	}
	v, err := strconv.ParseFloat(string(plain), 64)
	return v, err == nil
}

// leadsGroups reports whether s can stand before a thousands separator.
func leadsGroups(s string) bool {
	s = strings.TrimLeft(s, "+-−")
	return len(s) >= 1 && len(s) <= 3 && s[0] != '0'
}

var powersOfTen = [...]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// CutPlain reads the digits and the decimal mark that s starts with, and returns their length, or 0
// if that is over 19. One division gives what strconv would, at a third of the cost.
func CutPlain(s string, decimal byte) (v float64, length int) {
	var digits uint64
	i := 0
	for ; i < len(s) && s[i]-'0' <= 9; i++ {
		digits = digits*10 + uint64(s[i]-'0')
	}
	whole, decimals := i, 0
	if i < len(s) && s[i] == decimal {
		for i++; i < len(s) && s[i]-'0' <= 9; i++ {
			digits = digits*10 + uint64(s[i]-'0')
		}
		decimals = i - whole - 1
	}
	switch {
	case whole+decimals == 0 || i > len(powersOfTen):
		return 0, 0
	case digits < 1<<53:
		return float64(int64(digits)) / float64(int64(powersOfTen[decimals])), i // both are exact
	}
	return quotient(digits, powersOfTen[decimals]), i
}

// quotient returns the float nearest to a/b, where a has more digits than a float holds, as most that
// Python and JavaScript print have. It saves a third of the time on a million rows of those.
func quotient(a, b uint64) float64 {
	shiftA, shiftB := bits.LeadingZeros64(a), bits.LeadingZeros64(b)
	a, b = a<<shiftA, b<<shiftB
	q, remainder := bits.Div64(a>>1, a<<63, b)
	// q has ten bits to spare, so the last can say that something was left, which breaks a tie.
	return math.Ldexp(float64(q|min(remainder, 1)), shiftB-shiftA-63)
}

// Decimals returns how many digits a number has after its decimal mark, trailing zeros included,
// less its exponent: 2 for "1.00", and 5 for "1.20e-3". It is never negative.
func Decimals(s string, decimal byte) int {
	mark, end := -1, 0
	for i, r := range s {
		switch {
		case r >= '0' && r <= '9':
			end = i + 1
		case r == rune(decimal):
			mark = i
		case r == 'e' || r == 'E':
			exponent, _ := strconv.Atoi(Prefix(s[i+1:]))
			return max(0, Decimals(s[:i], decimal)-exponent)
		case !strings.ContainsRune(punctuation, r):
			return Decimals(s[:end], decimal)
		}
	}
	if mark < 0 {
		return 0
	}
	return max(0, end-mark-1)
}

// punctuation is what may stand among the digits of a number.
const punctuation = "+-−.,'’_eE\u00a0\u202f\u2009"

// Cut reads the number that s starts with, and returns the rest without leading space:
// "12.5 ms" is 12.5 and "ms".
func Cut(s string, decimal byte) (v float64, rest string, ok bool) {
	digits := Prefix(s)
	v, ok = Parse(digits, decimal)
	return v, strings.TrimSpace(s[len(digits):]), ok
}

// Prefix returns as much of the start of s as could be a number, under either decimal mark.
func Prefix(s string) string {
	end := 0
	for i, r := range s {
		if r >= '0' && r <= '9' {
			end = i + 1
		} else if !strings.ContainsRune(punctuation, r) {
			break
		}
	}
	return s[:end]
}

// MarkHint says how to settle a number that reads differently under each decimal mark.
const MarkHint = `if the decimal mark is a point, set decimal = "." in the config or pass --decimal . (otherwise ",")`

// Marks gathers what a table's numbers reveal about its decimal mark.
type Marks struct {
	point, comma int
	// Ambiguous is the first number that reads differently under each mark, such as "1,234".
	Ambiguous string
}

// See notes the evidence in one number, and ignores anything else.
func (m *Marks) See(s string) {
	hasComma := strings.Contains(s, ",")
	if !hasComma && !strings.Contains(s, ".") {
		return
	}
	_, asPoint := Parse(s, '.')
	_, asComma := Parse(s, ',')
	switch {
	case asPoint && asComma:
		// Nobody doubts that a lone "1.234" has a decimal point.
		if m.Ambiguous == "" && hasComma {
			m.Ambiguous = s
		}
	case asPoint:
		m.point++
	case asComma:
		m.comma++
	}
}

// Decimal returns the decimal mark. It reports false if the numbers leave it open and it matters.
func (m *Marks) Decimal() (mark byte, settled bool) {
	if m.comma > m.point {
		return ',', true
	}
	return '.', m.point > 0 || m.Ambiguous == ""
}

// Proven reports whether some number can be read under only one of the marks.
func (m *Marks) Proven() bool { return m.point+m.comma > 0 }

// Add takes in the evidence that other has gathered.
func (m *Marks) Add(other Marks) {
	m.point, m.comma = m.point+other.point, m.comma+other.comma
	m.Ambiguous = cmp.Or(m.Ambiguous, other.Ambiguous)
}
