package trend

import (
	"math"
	"slices"
)

// blockLength is how many points share one estimate of noise when steps are proposed.
const blockLength = 40

// A profile is a series as a ruler measures it, with what is known of its noise as a whole.
type profile struct {
	y      []float64
	noise  float64 // the standard deviation between neighbours
	floor  float64 // the least noise that any stretch is taken to have
	wander float64 // see wanderOf
}

func newProfile(y []float64, floor float64) *profile {
	floor = max(floor, 1e-9) // counts have no noise at all
	noise := noiseOf(y, 1)
	return &profile{y: y, noise: max(noise, floor), floor: floor, wander: wanderOf(y, noise)}
}

// findCuts returns where each level starts, and then the number of points.
func (p *profile) findCuts() []int {
	cuts := p.prune(p.propose())
	for range 2 {
		cuts = p.prune(p.recentre(cuts))
	}
	return cuts
}

// propose returns too many cuts: those that show against the noise of the whole series, and those
// that show against the noise around them.
func (p *profile) propose() []int {
	cuts := partition(p.y, p.noise)
	// The latest points may be rougher than any before them, and too few to show it in a block.
	latest := max(0, len(p.y)-blockLength/2)
	cuts = appendCuts(cuts, p.y[latest:], latest, 4*p.noise)
	for from := 0; len(p.y) > blockLength && from+blockLength/2 < len(p.y); from += blockLength / 2 {
		block := p.y[from:min(from+blockLength, len(p.y))]
		noise := max(noiseOf(block, 1), p.floor)
		if noise < 0.7*p.noise || noise > 1.4*p.noise {
			cuts = appendCuts(cuts, block, from, noise)
		}
	}
	slices.Sort(cuts)
	return slices.Compact(cuts)
}

// appendCuts adds those within a block that starts at an index.
func appendCuts(cuts []int, block []float64, start int, noise float64) []int {
	own := partition(block, noise)
	for _, cut := range own[1 : len(own)-1] {
		cuts = append(cuts, start+cut)
	}
	return cuts
}

// prune drops the cuts with too little evidence, the weakest first. Each one that goes lengthens
// the stretches beside it, and so changes the evidence for its neighbours.
func (p *profile) prune(cuts []int) []int {
	known := map[[3]int]float64{}
	for {
		scores := make([]float64, len(cuts))
		scores[0], scores[len(cuts)-1] = math.Inf(1), math.Inf(1)
		for i := 1; i < len(cuts)-1; i++ {
			key := [3]int(cuts[i-1:])
			if _, ok := known[key]; !ok {
				known[key] = p.evidence(cuts[i-1], cuts[i], cuts[i+1])
			}
			scores[i] = known[key]
		}
		for i := 1; i < len(cuts)-2; i++ {
			p.judgeDetour(cuts[i-1:i+3], scores[i:i+2])
		}
		kept := []int{0}
		for i := 1; i < len(cuts); i++ {
			goes := scores[i] < 1 && scores[i] < scores[i-1] && scores[i] <= scores[i+1]
			if !goes {
				kept = append(kept, cuts[i])
			}
		}
		if len(kept) == len(cuts) {
			return cuts
		}
		cuts = kept
	}
}

// beside returns up to n points on each side of a cut, from the stretches that meet there.
func (p *profile) beside(from, cut, to, n int) (before, after []float64) {
	return p.y[max(from, cut-n):cut], p.y[cut:min(to, cut+n)]
}

// recentre moves each cut to its likeliest place between its neighbours.
func (p *profile) recentre(cuts []int) []int {
	cuts = slices.Clone(cuts)
	for i := 1; i < len(cuts)-1; i++ {
		cuts[i], _, _ = p.locate(cuts[i-1], cuts[i], cuts[i+1])
	}
	return cuts
}

// locate returns the most central place for a step near a cut, and the first and last that it may
// well have. Each is the index of the first point at the new level.
func (p *profile) locate(from, cut, to int) (at, earliest, latest int) {
	const doubt = 0.025 // left out at either end
	const near = 20
	before, after := p.beside(from, cut, to, near)
	a, b := p.describe(before), p.describe(after)
	first := cut - len(before)
	weights := make([]float64, len(before)+len(after)-1) // of a step after each point
	sum := 0.0
	for i := range weights {
		sum += a.logDensity(p.y[first+i], b) - b.logDensity(p.y[first+i], a)
		weights[i] = sum
	}
	top, total := slices.Max(weights), 0.0
	for i, w := range weights {
		total += math.Exp(w - top)
		weights[i] = total
	}
	quantile := func(q float64) int {
		i, _ := slices.BinarySearch(weights, q*total)
		return first + i + 1
	}
	return quantile(0.5), quantile(doubt), quantile(1 - doubt)
}

// A stretch is where some neighbouring points lie.
type stretch struct{ level, scale float64 }

func (p *profile) describe(y []float64) stretch {
	level := median(y)
	own := spreadOf(distancesFrom(level, y))
	// A few points say little of their own noise.
	const prior = 3
	n := float64(len(y) - 1)
	return stretch{level, max(p.floor, math.Sqrt((n*own*own+prior*p.noise*p.noise)/(n+prior)))}
}

// logDensity is the likelihood of a point in s, which is mostly normal noise and now and then a
// spike of about the size of the step to another stretch.
func (s stretch) logDensity(y float64, other stretch) float64 {
	const spikeOdds = 0.2
	d := y - s.level
	wide := max(math.Abs(s.level-other.level)/2, 3*max(s.scale, other.scale))
	normal := math.Exp(-d*d/(2*s.scale*s.scale)) / (s.scale * math.Sqrt(2*math.Pi))
	spike := wide / (math.Pi * (wide*wide + d*d))
	return math.Log(normal + spikeOdds*spike)
}

// isSharp reports whether the points next to a cut show a jump that no ramp would explain.
func (p *profile) isSharp(from, cut, to int) bool {
	before, after := p.beside(from, cut, to, 10)
	a, b := p.describe(before), p.describe(after)
	before, after = p.beside(from, cut, to, minLevel)
	jump := b.level - a.level
	return math.Abs(jump) > 4*max(a.scale, b.scale) && (median(after)-median(before))/jump > 0.7
}
