package compare_test

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
)

// A sample is one run, in microseconds.
type sample struct {
	name   string
	micros int
}

// drawSuite returns two sides with changes of many sizes, unequal runs, ties and missing cases.
// Values are odd, since runs that all end in 0 look coarser once written as decimals.
func drawSuite(random *rand.Rand) (old, new []sample) {
	for i := range 5 + random.IntN(40) {
		level, noise := math.Pow(10, 1+3*random.Float64()), 0.05*random.Float64()
		draw := func(level float64) (samples []sample) {
			for range random.IntN(13) {
				samples = append(samples, sample{fmt.Sprint("case", i), int(level*math.Exp(noise*random.NormFloat64())) | 1})
			}
			return samples
		}
		old, new = append(old, draw(level)...), append(new, draw(level*math.Exp(0.1*random.NormFloat64()))...)
	}
	return old, new
}

func inMicros(samples []sample) string { return table(samples, "us", "%.0f", 1) }

func table(samples []sample, unit, format string, factor float64) string {
	var b strings.Builder
	fmt.Fprintf(&b, "benchmark,time (%s)\n", unit)
	for _, s := range samples {
		fmt.Fprintf(&b, "%s,"+format+"\n", s.name, float64(s.micros)*factor)
	}
	return b.String()
}

// changes returns each case's change by name, and the geomean's under "".
func changes(a *analysis.Result) map[string]compare.Change {
	c := a.Comparisons[0].Metrics[0].Contrasts[0]
	byName := map[string]compare.Change{"": c.Overall.Change}
	for _, row := range c.Rows {
		byName[a.Pool.Table.FindDimension("benchmark").Value(row.Case())] = row.Change
	}
	return byName
}

// checkProperty holds each of some seeded suites, as rewritten by files, to what expect makes of
// the original's changes.
func checkProperty(t *testing.T, files func(random *rand.Rand, old, new []sample) []string, expect func(compare.Change) compare.Change) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		old, new := drawSuite(random)
		block := config.Compare{Rank: seed%3 == 0}
		original := changes(analyze(t, block, "old", inMicros(old), "new", inMicros(new)))
		rewritten := changes(analyze(t, block, files(random, old, new)...))
		if len(rewritten) != len(original) {
			t.Fatalf("seed %d: %d rows, want %d", seed, len(rewritten), len(original))
		}
		for _, name := range slices.Sorted(maps.Keys(original)) {
			got, want := rewritten[name], expect(original[name])
			if got.Verdict != want.Verdict || got.Leans != want.Leans ||
				!near(got.Ratio, want.Ratio) || !near(got.Low, want.Low) || !near(got.High, want.High) || !near(1+got.P, 1+want.P) {
				t.Fatalf("seed %d, %q:\n got %+v\nwant %+v", seed, name, got, want)
			}
		}
	}
}

func unchanged(c compare.Change) compare.Change { return c }

func TestSwappingSidesInvertsTheRatio(t *testing.T) {
	opposite := func(v compare.Verdict) compare.Verdict {
		pairs := []compare.Verdict{compare.Better, compare.Worse, compare.Added, compare.Removed}
		if i := slices.Index(pairs, v); i >= 0 {
			return pairs[i^1]
		}
		return v
	}
	checkProperty(t, func(_ *rand.Rand, old, new []sample) []string {
		return []string{"new", inMicros(new), "old", inMicros(old)}
	}, func(c compare.Change) compare.Change {
		c.Ratio, c.Low, c.High, c.Verdict, c.Leans = 1/c.Ratio, 1/c.High, 1/c.Low, opposite(c.Verdict), opposite(c.Leans)
		return c
	})
}

func TestRowOrderChangesNothing(t *testing.T) {
	checkProperty(t, func(random *rand.Rand, old, new []sample) []string {
		for _, side := range [][]sample{old, new} {
			random.Shuffle(len(side), func(i, j int) { side[i], side[j] = side[j], side[i] })
		}
		return []string{"old", inMicros(old), "new", inMicros(new)}
	}, unchanged)
}

func TestUnitChangesNothing(t *testing.T) {
	checkProperty(t, func(_ *rand.Rand, old, new []sample) []string {
		return []string{"old", table(old, "s", "%.6f", 1e-6), "new", table(new, "ms", "%.3f", 1e-3)}
	}, unchanged)
}

func TestSplittingFilesChangesNothing(t *testing.T) {
	checkProperty(t, func(random *rand.Rand, old, new []sample) []string {
		i, j := 1+random.IntN(len(old)-1), 1+random.IntN(len(new)-1)
		return []string{"old", inMicros(old[:i]), "new", inMicros(new[j:]), "old", inMicros(old[i:]), "new", inMicros(new[:j])}
	}, unchanged)
}
