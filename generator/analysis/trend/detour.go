package trend

import (
	"math"
	"slices"

	"benchbook/generator/internal/slice"
)

const (
	// minDetour is the fewest points for which a series must leave its level, if it then returns.
	minDetour = 5
	// maxDetour is the most for which its two steps are judged as one.
	maxDetour = plainSide - 1
	// flank is how many points on each side of a detour show how often noise alone goes there.
	flank = 30
	// band is how near a point must be to a level to count as at it, as a share of the way between two.
	band = 0.3
)

// A detour is a stretch that lies further from both its neighbours than they do from each other.
type detour struct {
	before, points, after []float64
	base, level           float64 // of the neighbours, and its own
	returns               bool    // the neighbours are at much the same level
}

// findDetour returns the middle one of three stretches, if it is a short detour.
func (p *profile) findDetour(cuts []int) (d detour, ok bool) {
	from, to := cuts[1], cuts[2]
	if to-from > maxDetour {
		return d, false
	}
	before, after := p.y[max(cuts[0], from-reach):from], p.y[to:min(cuts[3], to+reach)]
	a, b, c := median(before), median(p.y[from:to]), median(after)
	away := min(math.Abs(b-a), math.Abs(b-c))
	d = detour{base: (a + c) / 2, level: b, returns: math.Abs(a-c) < away/2}
	// A spike on its first or last point has been left to the neighbour.
	if d.returns && len(before) > 1 && d.share(p.y[from-1]) > 1 {
		from--
	}
	if d.returns && len(after) > 1 && d.share(p.y[to]) > 1 {
		to++
	}
	d.before, d.points, d.after = p.y[max(cuts[0], from-flank):from], p.y[from:to], p.y[to:min(cuts[3], to+flank)]
	return d, math.Abs(a-c) < away
}

// share returns how much of the way from the base to the detour a point lies.
func (d detour) share(y float64) float64 { return (y - d.base) / (d.level - d.base) }

func (d detour) isAtLevel(y float64) bool { return math.Abs(d.share(y)-1) < band }

// judgeDetour revises the scores of the cuts at the two ends of a short detour.
func (p *profile) judgeDetour(cuts []int, scores []float64) {
	d, ok := p.findDetour(cuts)
	switch {
	case !ok:
	case len(d.points) < minDetour:
		scores[0], scores[1] = belowOne(scores[0]), belowOne(scores[1])
	case d.returns && min(len(d.before), len(d.after)) >= plainSide:
		score := d.surprise() / neededSurprise(len(p.y))
		for i := range scores {
			if score < 1 {
				scores[i] = min(scores[i], score)
			} else if p.wander == 1 && d.standsOut() {
				scores[i] = max(scores[i], score)
			}
		}
	}
}

// surprise goes by how often the points on either side go where the detour's do. Noise with a second
// mode often does. Spikes go as far, but seldom to just that level.
func (d detour) surprise() float64 {
	isFar := func(y float64) bool { return d.share(y) > 1-band }
	chance := func(holds func(float64) bool) (most float64) {
		for _, side := range [][]float64{d.before, d.after} {
			most = max(most, (float64(slice.Count(side, holds))+0.5)/float64(len(side)+1))
		}
		return most
	}
	alike, far := slice.Count(d.points, d.isAtLevel), slice.Count(d.points, isFar)
	surprise := -float64(alike)*math.Log(chance(d.isAtLevel)) - float64(far-alike)*math.Log(chance(isFar))
	return surprise - logChoose(len(d.points), far)
}

// standsOut reports whether the detour is far outside its neighbours' ordinary noise.
func (d detour) standsOut() bool {
	const leastJump, leastNoises = 0.05, 5
	noise := spreadOf(distancesFrom(d.base, slices.Concat(d.before, d.after)))
	return math.Abs(d.level-d.base) > max(leastJump, leastNoises*noise)
}

// mayBeMode reports whether the jump at a cut could be a run of luck: a stretch beside it often jumps
// to the other level, and the other stretch does so too or is brief.
func (p *profile) mayBeMode(from, cut, to int) bool {
	before, after := p.beside(from, cut, to, plainSide)
	a, b := median(before), median(after)
	before, after = p.beside(from, cut, to, reach)
	early, late := detour{base: a, level: b}.isVisitedBy(before), detour{base: b, level: a}.isVisitedBy(after)
	return early && (late || len(after) < flank) || late && len(before) < flank
}

// isVisitedBy reports whether some points are often at the detour's level, and seldom on the way there.
func (d detour) isVisitedBy(y []float64) bool {
	stops := slice.Count(y, func(y float64) bool { return math.Abs(d.share(y)-0.5) <= 0.5-band })
	visits := slice.Count(y, d.isAtLevel)
	return visits >= max(minLevel, len(y)/8) && visits > 4*stops
}

// belowOne keeps the order of scores, and leaves none that would stand.
func belowOne(score float64) float64 {
	const most = 1e6 // a score may be infinite
	return min(score, most) / (1 + min(max(score, 0), most))
}
