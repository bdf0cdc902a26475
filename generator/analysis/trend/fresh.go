package trend

import (
	"math"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/stats"
)

const (
	// maxRecent is how many points make up recent history.
	maxRecent = 30
	// maxRemembered is how many points tell what a series' noise can do.
	maxRemembered = 100
	// maxFresh is the most points that an unconfirmed change can have.
	maxFresh = 8
	// fewResiduals is the number below which a spike cannot be told from the noise.
	fewResiduals = 12
)

// recent returns the index of the first of the latest points at one level, among the first n.
func (s *Series) recent(n int) int {
	last := s.Fit[slices.IndexFunc(s.Fit, func(g Segment) bool { return g.Last >= n-1 })]
	if last.Start != last.End {
		return max(0, n-minLevel)
	}
	return max(0, n-maxRecent, min(last.First, n-minLevel))
}

// noiseReach returns the standard deviation of some residuals, and how far from their level the
// next would lie with some chance, if their noise were normal.
func noiseReach(residuals []float64, chance float64) (stdDev, reach float64) {
	n := float64(len(residuals))
	distances := distancesFrom(median(residuals), residuals)
	df := math.Round(0.8 * (n - 1)) // leaving out spikes wastes some of what the points say
	if len(residuals) < fewResiduals {
		for _, d := range distances {
			stdDev += d * d / (n - 1)
		}
		stdDev, df = math.Sqrt(stdDev), n-1
	} else {
		// The latest points count by themselves too, as noise may have grown.
		latest := slices.Clone(distances[max(0, len(distances)-maxRecent):])
		stdDev = max(spreadOf(distances), spreadOf(latest))
	}
	reach = stats.Critical(chance, df) * stdDev * math.Sqrt(1+1.5/min(n, maxRecent))
	// Three points allow almost any noise. Real benchmarks do not have it.
	return stdDev, min(reach, max(math.Log(1.5), 6*stdDev))
}

// findFresh sets s.Fresh if the latest points all lie to one side, further out than noise puts them.
func (s *Series) findFresh(threshold float64) {
	n := len(s.Values)
	if s.Retired || n <= minLevel {
		return
	}
	residuals := s.residuals()[max(0, n-maxRemembered):]
	last := s.Fit[len(s.Fit)-1]
	for k := min(maxFresh, last.Last-last.First+1-minLevel); k > 0; k-- {
		earlier, latest := residuals[:len(residuals)-k], residuals[len(residuals)-k:]
		// One point must lie further out than several need to.
		least := math.Log1p(max(threshold, compare.LargeChange/float64(min(k, 2))))
		centre := median(earlier[max(0, len(earlier)-maxRecent):])
		distance := max(slices.Min(latest)-centre, centre-slices.Max(latest))
		if distance < least {
			continue
		}
		_, reach := noiseReach(earlier, math.Pow(1e-4, 1/float64(min(k, 2))))
		spike := stats.Select(distancesFrom(centre, earlier), (len(earlier)-1)*(100-5*k)/100)
		if distance <= max(reach, 1.25*spike) {
			continue
		}
		values, at, first := s.steadyValues(), n-k, s.recent(n-k)
		c := &Change{Series: s, Kind: Unconfirmed, At: at, From: at - 1, To: at}
		c.Before = Level{median(values[first:at]), first, at - 1}
		c.After = Level{median(values[at:]), at, n - 1}
		c.Remains, c.Verdict = c.After.Value, verdict(s.Column.Better, c.rose())
		s.Fresh = c
		return
	}
}

// findEarly sets s.Early if the first points, too few to be a level, were far better than any since.
func (s *Series) findEarly(threshold float64) {
	values := s.steadyValues()
	if s.Retired || len(values) < MinPoints || s.Fit[0].Last < minLevel-1 || s.imported > 0 && s.imported < minLevel {
		return
	}
	for k := minLevel - 1; k > 0; k-- {
		last := min(s.Fit[0].Last, k+maxRecent)
		c := &Change{Series: s, Kind: Unconfirmed, At: k, From: k - 1, To: k}
		c.Before, c.After = Level{median(values[:k]), 0, k - 1}, Level{median(values[k : last+1]), k, last}
		c.Remains, c.Verdict = c.After.Value, verdict(s.Column.Better, c.rose())
		worstFirst, bestSince := slices.Max(values[:k]), slices.Min(values[k:])
		if !c.rose() {
			worstFirst, bestSince = slices.Min(values[:k]), slices.Max(values[k:])
		}
		isApart := bestSince > worstFirst == c.rose() && exceeds(worstFirst, bestSince, max(threshold, compare.LikelyAlarm))
		if c.Verdict == compare.Worse && isApart {
			s.Early = c
			return
		}
	}
}

// MostLookAlike reports whether most series of s's metric and machine have an unconfirmed change like its own.
func (s *Series) MostLookAlike() bool {
	alike, all := 0, 0
	for _, other := range s.suite.series {
		if other.Retired || !other.isTimed() {
			continue
		}
		all++
		if other.Fresh != nil && other.Fresh.Verdict == s.Fresh.Verdict {
			alike++
		}
	}
	return areMost(alike, all)
}
