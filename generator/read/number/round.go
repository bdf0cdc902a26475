package number

import "math"

// Small is the bound up to which any whole number passes for round.
const Small = 16

// IsRound reports whether v is like 3, 0.25, 2500, 768 or 102400.
func IsRound(v float64) bool {
	v = math.Abs(v)
	if v != math.Trunc(v) {
		thousandths := math.Round(v * 1000)
		return v < 10 && thousandths/1000 == v && IsRound(thousandths) && math.Mod(thousandths, 10) == 0 &&
			(v < 1 && math.Mod(thousandths, 100) == 0 || math.Mod(thousandths, 250) == 0 || v < 0.1)
	}
	if v <= Small || v > 1<<62 {
		return v <= Small
	}
	n := uint64(v)
	odd := n / (n & -n)
	leading := n
	for leading%10 == 0 {
		leading /= 10
	}
	return odd <= 3 || n%1024 == 0 || n%5 == 0 && leading < 100 || n%1000 == 0
}
