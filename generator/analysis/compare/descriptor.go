package compare

import (
	"cmp"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// setDescriptorsAside pairs without the columns of a home-made table that only describe a case, such
// as the plan that a query was given, where they would keep it from pairing. Such a column tells no
// two cases of a side apart. It returns the pairs that result.
func (c *Comparison) setDescriptorsAside(sides [][]dataset.CaseID, pairs [][]pair) [][]pair {
	if !slices.ContainsFunc(pairs, hasStraysOnBothSides) {
		return pairs
	}
	all := c.Paired
	var aside []*dataset.Dimension
	try := func(without []*dataset.Dimension) ([][]pair, bool) {
		c.Paired = slice.Filter(all, func(d *dataset.Dimension) bool { return !slices.Contains(without, d) })
		return c.match(sides)
	}
	// Of two that describe each other, only one can go: no setting, and the one that blocks most.
	var candidates []*dataset.Dimension
	gain := map[*dataset.Dimension]int{}
	for _, d := range slices.Backward(c.doubtfulDimensions()) {
		if loose, distinct := try([]*dataset.Dimension{d}); distinct {
			candidates, gain[d] = append(candidates, d), countPaired(loose)
		}
	}
	slices.SortStableFunc(candidates, func(a, b *dataset.Dimension) int {
		return cmp.Or(settingRank(a)-settingRank(b), gain[b]-gain[a])
	})
	// Two of them can block a pair together, so all go before any comes back.
	for _, d := range candidates {
		if loose, distinct := try(append(aside, d)); distinct {
			aside, pairs = append(aside, d), loose
		}
	}
	for _, d := range slices.Clone(aside) {
		fewer := slices.DeleteFunc(slices.Clone(aside), func(other *dataset.Dimension) bool { return other == d })
		if strict, _ := try(fewer); countPaired(strict) == countPaired(pairs) {
			aside = fewer
		}
	}
	c.Descriptors = aside
	pairs, _ = try(aside)
	return pairs
}

func settingRank(d *dataset.Dimension) int {
	if vocabulary.Split(d.Name).NameSetting() {
		return 1
	}
	return 0
}

// doubtfulDimensions returns those of a home-made table that may not be what tells its cases apart.
func (c *Comparison) doubtfulDimensions() []*dataset.Dimension {
	const most = 16 // each costs a pass over the cases
	name := c.naming()
	doubtful := slice.Filter(c.Paired, func(d *dataset.Dimension) bool { return d != name && d.Why != "" })
	return slice.First(doubtful, most)
}

// naming returns the dimension of a home-made table that says which benchmark a case is of, or nil:
// the one that is so named, or else the first that is not numbers.
func (c *Comparison) naming() *dataset.Dimension {
	isGuessed := func(d *dataset.Dimension) bool { return d.Why != "" && !d.Context && len(d.Values) > 1 }
	for _, fits := range [...]func(*dataset.Dimension) bool{
		func(d *dataset.Dimension) bool { return vocabulary.Benchmarks.Names(d.Name) },
		func(d *dataset.Dimension) bool {
			_, isNumber := dataset.ParseLabel(d.Values[1])
			return len(d.Values) > 2 && !isNumber
		},
		func(d *dataset.Dimension) bool { return len(d.Values) > 2 },
	} {
		for _, d := range c.Paired {
			if isGuessed(d) && fits(d) {
				return d
			}
		}
	}
	return nil
}

func hasStraysOnBothSides(pairs []pair) bool {
	return slices.ContainsFunc(pairs, func(p pair) bool { return p.baseline == absent }) &&
		slices.ContainsFunc(pairs, func(p pair) bool { return p.candidate == absent })
}

func countPaired(byCandidate [][]pair) (n int) {
	for _, pairs := range byCandidate {
		for _, p := range pairs {
			if p.baseline != absent && p.candidate != absent {
				n++
			}
		}
	}
	return n
}

// A Relabelled is a case that went missing, and a new one that differs from it in one doubtful label.
type Relabelled struct {
	Removed, Added *Row
	Dimension      *dataset.Dimension
}

// HiddenRegressions returns the new cases that are twice as bad as a missing one that they may well be.
func (c *Comparison) HiddenRegressions() (found []Relabelled) {
	for _, m := range c.Metrics {
		if m.Supporting || m.Better == unit.Unknown {
			continue
		}
		for _, contrast := range m.Contrasts {
			found = append(found, contrast.hiddenRegressions()...)
		}
	}
	return found
}

func (c *Contrast) hiddenRegressions() (found []Relabelled) {
	removed := slice.Filter(c.Rows, func(r *Row) bool { return r.Verdict == Removed && r.Baseline != nil })
	added := slice.Filter(c.Rows, func(r *Row) bool { return r.Verdict == Added && r.Candidate != nil })
	if len(removed) == 0 || len(added) == 0 {
		return nil
	}
	// worsening is how many times as bad b is as a.
	worsening := func(a, b *Estimate) float64 {
		if c.Metric.Better == unit.Higher {
			return a.Value / b.Value
		}
		return b.Value / a.Value
	}
	paired := c.Metric.Comparison.Paired
	for _, d := range c.Metric.Comparison.doubtfulDimensions() {
		groups := dataset.NewGrouper(slice.Filter(paired, func(other *dataset.Dimension) bool { return other != d }))
		var best []*Row // by group
		for _, r := range removed {
			if g := groups.Group(r.Case()); g == len(best) {
				best = append(best, r)
			} else if worsening(r.Baseline, best[g].Baseline) > 1 {
				best[g] = r
			}
		}
		for _, r := range added {
			g := groups.Group(r.Case())
			if g < len(best) && worsening(best[g].Baseline, r.Candidate) >= 1+alarm {
				found = append(found, Relabelled{best[g], r, d})
			}
		}
	}
	return found
}
