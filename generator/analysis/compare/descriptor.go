package compare

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// setDescriptorsAside pairs without the columns of a home-made table that only describe a case, such
// as the plan that a query was given, where they would keep it from pairing. Such a column tells no
// two cases of a side apart. It returns the pairs that result.
func (c *Comparison) setDescriptorsAside(sides [][]dataset.CaseID, pairs [][]pair) [][]pair {
	name := c.Naming()
	if name == nil || !slices.ContainsFunc(pairs, hasStraysOnBothSides) {
		return pairs
	}
	all := c.Paired
	var aside []*dataset.Dimension
	try := func(without []*dataset.Dimension) ([][]pair, bool) {
		c.Paired = slices.DeleteFunc(slices.Clone(all), func(d *dataset.Dimension) bool { return slices.Contains(without, d) })
		return c.match(sides)
	}
	// Two of them can block a pair together, so all go before any comes back.
	for _, d := range slices.Backward(all) {
		if d == name || d.Why == "" {
			continue
		}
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

// Naming returns the dimension of a home-made table that says which benchmark a case is of, or nil:
// the one that is so named, or else the first that is not numbers.
func (c *Comparison) Naming() *dataset.Dimension {
	isGuessed := func(d *dataset.Dimension) bool { return d.Why != "" && !d.Context && len(d.Values) > 1 }
	for _, fits := range [...]func(*dataset.Dimension) bool{
		func(d *dataset.Dimension) bool { return len(d.Values) > 2 && vocabulary.Benchmarks.Names(d.Name) },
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

// Unmatched returns the names of the benchmarks that a candidate and the baseline both have, but with
// other labels, so that not one of their cases could be compared.
func (c *Comparison) Unmatched(candidate string) []string {
	name := c.Naming()
	if name == nil {
		return nil
	}
	type presence struct{ baseline, candidate, paired bool }
	found := make([]presence, len(name.Values))
	for _, m := range c.Metrics {
		for _, contrast := range m.Contrasts {
			if contrast.Candidate != candidate {
				continue
			}
			for _, row := range contrast.Rows {
				p := &found[name.Code(row.Case())]
				p.baseline = p.baseline || row.Verdict == Removed
				p.candidate = p.candidate || row.Verdict == Added
				p.paired = p.paired || row.Verdict != Removed && row.Verdict != Added
			}
		}
	}
	var names []string
	for code, p := range found {
		if code > 0 && p.baseline && p.candidate && !p.paired {
			names = append(names, name.Values[code])
		}
	}
	return names
}
