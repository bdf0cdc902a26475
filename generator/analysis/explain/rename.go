package explain

import (
	"cmp"
	"slices"

	"github.com/agnivade/levenshtein"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

const (
	// maxUnpaired rows of each side, the heaviest, are tried against each other.
	maxUnpaired = 30
	// maxCompared letters at each end of a name are enough, and edit distance is quadratic.
	maxCompared = 60
	// alike is the share of letters that two names must have in common.
	alike = 0.7
	// A part of a profile under light is not worth matching. One over heavy is known by its weight.
	light, heavy = 0.01, 0.10
)

// A Rename is a removed row and an added one that are probably the same thing.
type Rename struct {
	Removed, Added *compare.Row
	Dimension      *dataset.Dimension // the only one in which they differ
	ByWeight       bool               // the names are not alike
	score          float64
}

// Renames returns the likely renames in a contrast, the surest first.
func Renames(c *compare.Contrast) (renames []Rename) {
	var removed, added []*compare.Row
	for _, row := range c.Rows {
		switch {
		case row.Reference || row.Failures != nil:
		case row.Candidate == nil && (!c.Metric.Totalled || weight(row) >= light):
			removed = append(removed, row)
		case row.Baseline == nil && (!c.Metric.Totalled || weight(row) >= light):
			added = append(added, row)
		}
	}
	var all []Rename
	added = heaviest(added)
	for _, old := range heaviest(removed) {
		for _, now := range added {
			if rename, ok := match(old, now); ok {
				all = append(all, rename)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Rename) int { return cmp.Compare(b.score, a.score) })
	for _, rename := range all {
		if !slices.ContainsFunc(renames, func(r Rename) bool { return r.Removed == rename.Removed || r.Added == rename.Added }) {
			renames = append(renames, rename)
		}
	}
	return slices.DeleteFunc(renames, Rename.survives)
}

// Names returns the old name and the new.
func (r Rename) Names() (old, now string) {
	return r.Dimension.Value(r.Removed.Case()), r.Dimension.Value(r.Added.Case())
}

// survives reports whether either name is on both sides, in which case both are real.
func (r Rename) survives() bool {
	old, now := r.Names()
	return slices.ContainsFunc(r.Added.Contrast.Rows, func(row *compare.Row) bool {
		name := r.Dimension.Value(row.Case())
		return name == old && row.Candidate != nil || name == now && row.Baseline != nil
	})
}

// weight returns an unpaired row's value, as a share of its side if the rows add up.
func weight(row *compare.Row) float64 {
	value, whole := cmp.Or(row.Baseline, row.Candidate).Value, row.Contrast.Overall
	if !whole.Total {
		return value
	} else if row.Baseline != nil {
		return value / whole.Baseline
	}
	return value / whole.Candidate
}

func heaviest(rows []*compare.Row) []*compare.Row {
	slices.SortStableFunc(rows, func(a, b *compare.Row) int { return cmp.Compare(weight(b), weight(a)) })
	return rows[:min(len(rows), maxUnpaired)]
}

func match(removed, added *compare.Row) (Rename, bool) {
	r, m := Rename{Removed: removed, Added: added}, added.Contrast.Metric
	for _, d := range m.Comparison.Paired {
		if d.Code(removed.Case()) != d.Code(added.Case()) {
			if r.Dimension != nil {
				return r, false
			}
			r.Dimension = d
		}
	}
	if r.Dimension == nil {
		return r, false
	}
	old, now := r.Names()
	if _, isNumber := r.Dimension.Number(added.Case()); isNumber || old == "" || now == "" {
		return r, false
	}
	// A library's functions come and go as the program calls them, however alike their names.
	if r.Dimension.Name == dataset.Function && (vocabulary.IsLibraryFunction(old) || vocabulary.IsLibraryFunction(now)) {
		return r, false
	}
	old, now = withoutSharedScope(old, now)
	old, now = ends(old), ends(now)
	likeness := 1 - float64(levenshtein.ComputeDistance(old, now))/float64(max(len(old), len(now)))
	lesser := min(weight(removed), weight(added))
	if lesser <= 0 {
		return r, false
	}
	closeness := lesser / max(weight(removed), weight(added))
	r.score, r.ByWeight = 2*likeness+closeness, likeness < alike
	if r.ByWeight {
		return r, closeness > 0.9 && (m.Totalled && lesser >= heavy || likeness >= 0.5)
	}
	return r, closeness > 0.5 || likeness > 0.9
}

// withoutSharedScope drops the package or class that two names have in common, which would make
// any two of its functions look alike.
func withoutSharedScope(a, b string) (string, string) {
	scope := 0
	for i := 0; i < min(len(a), len(b))-1 && a[i] == b[i]; i++ {
		if a[i] == '.' || a[i] == ':' {
			scope = i + 1
		}
	}
	return a[scope:], b[scope:]
}

func ends(name string) string {
	if len(name) <= 2*maxCompared {
		return name
	}
	return name[:maxCompared] + name[len(name)-maxCompared:]
}
