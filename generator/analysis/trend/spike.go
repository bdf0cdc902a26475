package trend

import (
	"cmp"
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
)

const (
	// spikeMargin is how much further than any spike so far the next may go.
	spikeMargin = 1.35
	// A spike that came once widens the range by at most this, in logarithms, so that 2× still shows.
	maxLoneSpike = 0.6
	// Spikes in other series widen it by at most this.
	maxBorrowedSpike = 0.3
	// maxRougher is how many times noisier another series may be, for its spikes to say what this one can do.
	maxRougher = 4
)

// A past is what a series' latest values say of its noise. Its figures are as the ruler measures.
type past struct {
	residuals     []float64 // at the indexes from first on
	first         int
	stdDev, reach float64
	// lows and highs are the two furthest residuals on each side, the furthest first.
	lows, highs [2]float64
}

// newPast returns nil if a series is too short to tell.
func newPast(s *Series, chance float64) *past {
	p := &past{first: max(0, s.settled()-maxRemembered)}
	if p.residuals = s.residuals()[p.first:s.settled()]; len(p.residuals) < compare.MinRuns {
		return nil
	}
	p.stdDev, p.reach = noiseReach(p.residuals, chance)
	return p
}

func (p *past) isSpike(residual float64) bool { return math.Abs(residual) > max(4*p.stdDev, 0.05) }

// findSpikes leaves out those of runs that were far more disturbed than one with some number of
// spikes. Where the rest of the suite is calm, what a busy runner once did is no excuse.
func (u *suite) findSpikes(pasts map[*Series]*past, spikesNow int) {
	spikes := make([]int, len(u.places))
	for s, p := range pasts {
		for i, r := range p.residuals {
			if p.isSpike(r) {
				spikes[u.runAt(s.Places[p.first+i])]++
			}
		}
	}
	othersAllowed := 2*max(0, spikesNow-1) + min(2, (len(pasts)-1)/2)
	for s, p := range pasts {
		for i, r := range p.residuals {
			if !p.isSpike(r) || spikes[u.runAt(s.Places[p.first+i])]-1 <= othersAllowed {
				p.highs, p.lows = withLargest(p.highs, r), withLargest(p.lows, -r)
			}
		}
	}
}

// withLargest returns the two largest of three sizes, in order.
func withLargest(largest [2]float64, size float64) [2]float64 {
	return [2]float64{max(largest[0], size), max(largest[1], min(largest[0], size))}
}

// spikeAllowance returns how far the next spike may go, given the two furthest so far.
func spikeAllowance(furthest [2]float64) float64 {
	return max(min(spikeMargin*furthest[0], maxLoneSpike), spikeMargin*furthest[1])
}

// A lender has the spikes that nothing else in their series foretold. Where there were several,
// the next may hit any series that is about as rough.
type lender struct {
	stdDevs     []float64    // of its series, calmest first
	lows, highs [][2]float64 // the largest in the series up to each
}

func newLender(pasts map[*Series]*past) *lender {
	var lending []*past
	for s, p := range pasts {
		if len(p.residuals) >= fewResiduals && s.isTimed() {
			lending = append(lending, p)
		}
	}
	slices.SortFunc(lending, func(a, b *past) int { return cmp.Compare(a.stdDev, b.stdDev) })
	l := &lender{}
	var lows, highs [2]float64
	for _, p := range lending {
		lows, highs = withLargest(lows, p.lone(p.lows)), withLargest(highs, p.lone(p.highs))
		l.stdDevs, l.lows, l.highs = append(l.stdDevs, p.stdDev), append(l.lows, lows), append(l.highs, highs)
	}
	return l
}

// lone returns the further of two residuals if it stands apart, and otherwise 0.
func (p *past) lone(furthest [2]float64) float64 {
	if furthest[0] > max(p.reach, spikeMargin*furthest[1]) {
		return furthest[0]
	}
	return 0
}

// lend returns how far a spike may go in a series that never had one.
func (l *lender) lend(p *past) (below, above float64) {
	n, _ := slices.BinarySearch(l.stdDevs, maxRougher*p.stdDev)
	if n == 0 {
		return 0, 0
	}
	return min(maxBorrowedSpike, spikeMargin*l.lows[n-1][1]), min(maxBorrowedSpike, spikeMargin*l.highs[n-1][1])
}
