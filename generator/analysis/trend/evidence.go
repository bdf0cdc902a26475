package trend

import (
	"math"
	"slices"
	"sync"

	"benchbook/generator/stats"
)

// Surprise is the negative logarithm of the chance that one level would give such points.
const (
	// reach is how many points on each side of a cut are evidence for it.
	reach = 60
	// leastSurprise is what a cut needs, before allowing for the places where it could have been.
	leastSurprise = 6.2
	// maxPlaces bounds that allowance, so that a change does not vanish as its history grows.
	maxPlaces = 500
	// splitCost allows for trying every value as the one that parts the two sides.
	splitCost = 3
	// leastGap is how many standard errors must lie between two levels.
	leastGap = 3
	// fewPoints is the length up to which ranks alone could never be surprising enough.
	fewPoints = 24
	// plainSide is how many points on each side show a plain step by themselves.
	plainSide = 10
)

// evidence scores a cut between two stretches. It takes 1 to stand.
func (p *profile) evidence(from, cut, to int) float64 {
	low, high := ordered(p.beside(from, cut, to, reach))
	if min(len(low), len(high)) < minLevel {
		// Below any other score, and such that so short a stretch joins the neighbour that it is nearer to.
		return -1 / (1 + middle(high) - middle(low))
	}
	// Ranks assume nothing of the noise, which may have several modes and far spikes.
	surprise := rankSurprise(low, high)
	if len(low)+len(high) <= fewPoints {
		surprise = max(surprise, p.normalSurprise(low, high))
	} else {
		surprise += p.clarity(from, cut, to)
	}
	// Few places are as near the end as a fresh step is.
	needed := neededSurprise(min(len(p.y), 4*(len(p.y)-cut)))
	// Ranks also differ where only the noise does, so the medians must be apart too.
	gap := p.gap(low, high) / leastGap
	return max(min(surprise/needed, gap*gap), p.plainness(from, cut, to))
}

// neededSurprise allows for the places where a cut could have been.
func neededSurprise(places int) float64 {
	return leastSurprise + math.Log(float64(min(places, maxPlaces)))
}

// ordered returns two stretches sorted, the one with the lower median first.
func ordered(a, b []float64) (low, high []float64) {
	low, high = slices.Clone(a), slices.Clone(b)
	slices.Sort(low)
	slices.Sort(high)
	if middle(low) > middle(high) {
		return high, low
	}
	return low, high
}

// middle returns the median of sorted values.
func middle(sorted []float64) float64 {
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// rankSurprise takes the better of two tests. Mann and Whitney's sees a small shift in many points.
// Fisher's, on the points to either side of some value, sees a few points that stand apart.
func rankSurprise(low, high []float64) float64 {
	m, n := len(low), len(high)
	wins, split := 0.0, 0.0
	for i, j := 0, 0; i < m && j < n; {
		value, lowBefore, highBefore := min(low[i], high[j]), i, j
		for i < m && low[i] == value {
			i++
		}
		for j < n && high[j] == value {
			j++
		}
		wins += float64(i-lowBefore) * (float64(n-j) + float64(j-highBefore)/2)
		surprise := logChoose(m+n, i+j) - logChoose(m, i) - logChoose(n, j)
		if i == m && j == 0 {
			split = surprise
		} else if i*n > j*m {
			split = max(split, surprise-splitCost)
		}
	}
	z := (wins - float64(m*n)/2) / math.Sqrt(float64(m*n*(m+n+1))/12)
	return max(split, -math.Log(math.Erfc(max(z, 0)/math.Sqrt2)))
}

var logFactorials = sync.OnceValue(func() []float64 {
	table := make([]float64, 2*reach+1)
	for i := 2; i < len(table); i++ {
		table[i] = table[i-1] + math.Log(float64(i))
	}
	return table
})

func logChoose(n, k int) float64 {
	f := logFactorials()
	return f[n] - f[k] - f[n-k]
}

// clarity adds what ranks leave out: that a jump is far larger than the roughness around it,
// spikes included. It tells a short detour in a calm series from a run of luck in a rough one.
func (p *profile) clarity(from, cut, to int) float64 {
	const near, ordinary, most = 20, 2.5, 5
	before, after := p.beside(from, cut, to, near)
	a, b := median(before), median(after)
	roughness := max(p.floor, stats.Mean(append(distancesFrom(a, before), distancesFrom(b, after)...)))
	return most * min(1, max(0, math.Log(math.Abs(b-a)/roughness/ordinary)))
}

// normalSurprise is from Student's test, without the spikes.
func (p *profile) normalSurprise(low, high []float64) float64 {
	// Beside a large step, a point that narrowly misses its level still belongs to it.
	near := max(spikeReach*p.noise, (middle(high)-middle(low))/8)
	sums := func(sorted []float64) (m moments) {
		for _, v := range sorted {
			if math.Abs(v-middle(sorted)) <= near {
				m = m.with(0, v, 1)
			}
		}
		return m
	}
	a, b := sums(low), sums(high)
	if min(a.n, b.n) < minLevel {
		return 0
	}
	df := a.n + b.n - 2
	// The cut was put where the two sides look calmest, so their own spread may be too small.
	stdErr := max(math.Sqrt((a.cost()+b.cost())/df), 0.8*p.noise, p.floor) * math.Sqrt(1/a.n+1/b.n)
	return -math.Log(stats.StudentTwoSidedP((b.level()-a.level())/stdErr, df))
}

// gap returns how many standard errors lie between two medians. Noise that wanders makes them
// less certain, though never less so than a single point is.
func (p *profile) gap(low, high []float64) float64 {
	_, above := p.medianErrors(low)
	below, _ := p.medianErrors(high)
	stdErr := math.Hypot(above, below)
	if p.wander > 1 {
		spread := max(spreadOf(distancesFrom(middle(low), low)), spreadOf(distancesFrom(middle(high), high)))
		stdErr = max(stdErr, min(p.wander*stdErr, spread))
	}
	return (middle(high) - middle(low)) / stdErr
}

// medianErrors returns the standard error of a median on each side, from the order statistics
// that are two of them away. A side is taken as nearly as wide as the other, unless spikes widen that.
func (p *profile) medianErrors(sorted []float64) (below, above float64) {
	n := float64(len(sorted))
	k, errors := int(max(0, math.Round((n-1)/2-math.Sqrt(n)))), 2.0
	if k == 0 && n >= minDetour {
		k, errors = 1, (n-3)/math.Sqrt(n) // the next ones in are nearer, but one spike does not reach them
	}
	below, above = (middle(sorted)-sorted[k])/errors, (sorted[len(sorted)-1-k]-middle(sorted))/errors
	mean, floor := (below+above)/2, p.floor/math.Sqrt(n)
	return max(below, min(mean, 2*below), floor), max(above, min(mean, 2*above), floor)
}

// plainness scores a step that the points next to it show by themselves, however rough the series
// is further off: they lie apart but for one a side, by several times their noise.
func (p *profile) plainness(from, cut, to int) float64 {
	const leastJump, leastNoises = 0.05, 3.5
	if min(cut-from, to-cut) < plainSide {
		return 0
	}
	low, high := ordered(p.beside(from, cut, to, plainSide))
	jump := middle(high) - middle(low)
	if low[plainSide-2] >= high[1] || jump < leastJump {
		return 0
	}
	deviation := max(median(distancesFrom(middle(low), low)), median(distancesFrom(middle(high), high)), p.floor)
	return jump / (deviation / normalMAD) / leastNoises
}
