package stats

import (
	"math"
	"slices"
	"sync"
)

// maxExactRanks bounds the exact test, whose cost grows with the fourth power of the runs.
// Like benchstat's, it reaches 50 runs a side.
const maxExactRanks = 100

// MannWhitney returns the two-sided p-value of the rank test of a against b. It is exact, ties
// included, up to 100 values in all, and the normal approximation beyond.
func MannWhitney(a, b []float64) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	pooled := slices.Concat(a, b)
	slices.Sort(pooled)
	// Ranks are doubled so that the mid-ranks of ties stay whole.
	ranks := make([]int, len(pooled))
	ties := 0.0
	for first := 0; first < len(pooled); {
		end := first
		for end < len(pooled) && pooled[end] == pooled[first] {
			end++
		}
		for i := first; i < end; i++ {
			ranks[i] = first + end + 1
		}
		size := float64(end - first)
		ties += size*size*size - size
		first = end
	}
	sum := 0
	for _, v := range a {
		i, _ := slices.BinarySearch(pooled, v)
		sum += ranks[i]
	}
	if pooled[0] == pooled[len(pooled)-1] {
		return 1
	}
	if len(pooled) <= maxExactRanks {
		return exactTails(rankSums(ranks, len(a), ties > 0), sum)
	}
	m, n, all := float64(len(a)), float64(len(b)), float64(len(pooled))
	distance := math.Abs(float64(sum)/2-m*(all+1)/2) - 0.5
	deviation := math.Sqrt(m * n / 12 * (all + 1 - ties/(all*(all-1))))
	return StudentTwoSidedP(max(distance, 0)/deviation, math.Inf(1))
}

// LeastRankP returns the smallest p-value that the rank test can give for samples of two sizes.
func LeastRankP(m, n int) float64 {
	p := 2.0
	for i := 1; i <= min(m, n) && p > 0; i++ {
		p *= float64(i) / float64(max(m, n)+i)
	}
	return p
}

var untiedSums sync.Map // [2]int{m, all} to the result of rankSums

// rankSums counts the ways to pick m of the ranks, by their sum.
func rankSums(ranks []int, m int, tied bool) []float64 {
	key := [2]int{m, len(ranks)}
	if sums, ok := untiedSums.Load(key); ok && !tied {
		return sums.([]float64)
	}
	width := m*ranks[len(ranks)-1] + 1
	ways := make([]float64, (m+1)*width) // by how many were picked, then by their sum
	ways[0] = 1
	for i, rank := range ranks {
		for picked := min(i+1, m); picked > max(0, m-len(ranks)+i); picked-- {
			from := ways[(picked-1)*width:][:(picked-1)*rank+1]
			to := ways[picked*width+rank:][:len(from)]
			for s, count := range from {
				to[s] += count
			}
		}
	}
	if !tied {
		untiedSums.Store(key, slices.Clone(ways[m*width:]))
	}
	return ways[m*width:]
}

// exactTails returns twice the share of the ways that are as extreme as sum, on its nearer side.
func exactTails(ways []float64, sum int) float64 {
	var atMost, atLeast, total float64
	for s, count := range ways {
		total += count
		if s <= sum {
			atMost += count
		}
		if s >= sum {
			atLeast += count
		}
	}
	return min(1, 2*min(atMost, atLeast)/total)
}
