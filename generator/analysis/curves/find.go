package curves

import (
	"cmp"
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// This file recognises sweeps and trade-offs by their names, for data that comes with no config.

// Load returns the setting that some cases sweep, or nil.
func Load(t *dataset.Table, cases []dataset.CaseID) *dataset.Dimension {
	for _, word := range vocabulary.Loads.Words() {
		for _, d := range t.Dimensions {
			if len(d.Values) > MinSteps && slices.Contains(vocabulary.Split(d.Name), word) && isSwept(d, cases) {
				return d
			}
		}
	}
	return nil
}

func isSwept(d *dataset.Dimension, cases []dataset.CaseID) bool {
	numbered := slice.Filter(cases, func(id dataset.CaseID) bool {
		_, ok := d.Number(id)
		return ok
	})
	return countGroups(numbered, []*dataset.Dimension{d}) >= MinSteps
}

// Throughput returns the first metric that says how much work was done in a second, or nil.
func Throughput(metrics []*dataset.Column) *dataset.Column {
	return first(metrics, func(c *dataset.Column) bool {
		words := vocabulary.Split(c.Name)
		isRate := c.Unit.IsRate() || words.Any(vocabulary.Throughputs)
		return isRate && c.Better != unit.Lower && !words.Any(vocabulary.Offers+vocabulary.Deviations)
	})
}

// Latency returns the latency that a budget limits, or else the percentile nearest to p99, or else
// the first. It is nil if there is none.
func Latency(metrics []*dataset.Column, budget Budget) *dataset.Column {
	isLatency := func(c *dataset.Column) bool {
		words := vocabulary.Split(c.Name)
		isNamed := vocabulary.IsPercentile(c.Name) || words.Any(vocabulary.Latencies+vocabulary.Delays)
		isTime := c.Unit.IsTime() || c.Unit.Name == "" && c.Better != unit.Higher
		return isNamed && isTime && !words.Any(vocabulary.Deviations)
	}
	limited := first(budget.Columns(), func(c *dataset.Column) bool { return isLatency(c) || c.Unit.IsTime() })
	if limited != nil {
		return limited
	}
	latencies := slice.Filter(metrics, isLatency)
	slice.SortDescending(latencies, func(c *dataset.Column) float64 {
		switch p, _, _ := vocabulary.ParsePercentile(c.Name); {
		case c.Minor:
			return -1
		case p > 99:
			return 60 // after p90 and before the median, since few requests lie so far out
		default:
			return float64(p)
		}
	})
	return first(latencies, isLatency)
}

// IsLoadTest reports whether a table has both a throughput and a latency.
func IsLoadTest(t *dataset.Table) bool {
	return t.Len() > 0 && Latency(t.Columns, nil) != nil && Throughput(t.Columns) != nil
}

// FindSweep returns the sweep of load in a scope's cases, or nil.
func FindSweep(pool *compare.Pool, budget Budget, scope Scope) *Sweep {
	metrics := compare.ByImportance(pool.Table.Columns, nil)
	throughput, latency := Throughput(metrics), Latency(metrics, budget)
	if throughput == nil || latency == nil {
		return nil
	}
	cases := slice.Filter(pool.Cases, scope.Keeps)
	setting := Load(pool.Table, cases)
	if setting == nil {
		return nil
	}
	// A light load may make too few requests for a p99.
	isComplete := func(c *dataset.Column) bool {
		return !slices.ContainsFunc(cases, func(id dataset.CaseID) bool {
			return pool.Estimate(id, throughput) != nil && pool.Estimate(id, c) == nil
		})
	}
	latency = cmp.Or(Latency(slice.Filter(metrics, isComplete), budget), latency)
	plane, err := NewPlane(pool, throughput, latency, budget, scope)
	if err != nil {
		return nil
	}
	// What is compared tells curves apart, unless it is the load under another name.
	versions := slice.Filter(scope.compared(), func(d *dataset.Dimension) bool {
		return !dataset.AreSynonyms(plane.Cases(), d, setting)
	})
	s := NewSweep(*plane, setting, versions)
	isCurve := func(c *Curve) bool { return len(c.Steps) >= MinSteps }
	if 2*slice.Count(s.Curves, isCurve) < len(s.Curves) || !slices.ContainsFunc(s.Points, (*Point).IsDrawn) {
		return nil
	}
	return s
}

// Effort returns a setting that buys quality with time, such as a level, or nil.
func Effort(t *dataset.Table) *dataset.Dimension {
	return first(t.Dimensions, func(d *dataset.Dimension) bool {
		return len(d.Values) > 2 && vocabulary.Efforts.In(d.Name)
	})
}

// FindTradeOff returns the trade of size or quality against time in a scope's cases, or nil.
func FindTradeOff(pool *compare.Pool, budget Budget, scope Scope) *TradeOff {
	t := pool.Table
	setting := Effort(t)
	metrics := compare.ByImportance(t.Columns, budget.Columns())
	quality, speed := qualityOf(metrics, budget, setting != nil), speedOf(metrics, budget)
	if quality == nil || speed == nil {
		return nil
	}
	plane, err := NewPlane(pool, speed, quality, budget, scope)
	if err != nil || plane.X.Better == unit.Unknown || plane.Y.Better == unit.Unknown {
		return nil
	}
	trade := &TradeOff{Plane: *plane, Setting: setting}
	trade.sortDimensions(scope.compared())
	trade.MarkFrontiers()
	// Where one point is the best at everything, nothing is traded.
	isTrade := func(f *Frontier) bool { return len(f.All) >= MinSteps && (len(f.Points) > 1 || budget != nil) }
	if !slices.ContainsFunc(trade.Frontiers, isTrade) {
		return nil
	}
	return trade
}

// sortDimensions tells the choices, which compete, from what they were given, which does not.
func (t *TradeOff) sortDimensions(compared []*dataset.Dimension) {
	cases := t.Cases()
	isChoice := func(d *dataset.Dimension) bool {
		isNamed := (vocabulary.Codecs + vocabulary.Alternatives).In(d.Name)
		return d != t.Setting && (isNamed || slices.Contains(compared, d))
	}
	t.Families = dataset.Distinguishing(slice.Filter(t.dimensions, isChoice), cases)
	if len(t.Families) == 0 {
		mayBeChoice := func(d *dataset.Dimension) bool {
			return d != t.Setting && !isNumeric(d, cases) && !vocabulary.Corpora.In(d.Name)
		}
		t.Families = slice.First(dataset.Varying(slice.Filter(t.dimensions, mayBeChoice), cases), 1)
	}
	if t.Setting == nil {
		t.Workloads = dataset.Distinguishing(t.dimensions, cases, t.Families...)
	} else {
		t.Workloads = t.Apart(t.Setting, t.Families)
	}
}

// qualityOf takes a plain size or ratio only beside a setting such as a level.
func qualityOf(metrics []*dataset.Column, budget Budget, hasEffort bool) *dataset.Column {
	isQuality := func(c *dataset.Column) bool {
		words := vocabulary.Split(c.Name)
		if c.Unit.IsTime() || c.Unit.IsRate() || words.Any(vocabulary.Allocations+" input original speed time vs versus ") {
			return false
		}
		isPlain := isRatio(c) || words.Any(vocabulary.Outputs)
		return words.Any(vocabulary.Qualities+vocabulary.Compressions) || isPlain && hasEffort && !c.Minor
	}
	qualities := slice.Filter(metrics, isQuality)
	return cmp.Or(first(qualities, budget.Limits), first(qualities, isRatio), first(qualities, isQuality))
}

// speedOf prefers a speed to a time, and encoding to decoding.
func speedOf(metrics []*dataset.Column, budget Budget) *dataset.Column {
	isSpeed := func(c *dataset.Column) bool {
		return c.Unit.IsRate() || !c.Unit.IsTime() && (vocabulary.Throughputs+" speed ").In(c.Name)
	}
	isTimed := func(c *dataset.Column) bool { return isSpeed(c) || c.Unit.IsTime() || vocabulary.Durations.In(c.Name) }
	timed := slice.Filter(metrics, isTimed)
	main := slice.Filter(timed, func(c *dataset.Column) bool { return !c.Minor && !vocabulary.Decodings.In(c.Name) })
	return cmp.Or(first(timed, budget.Limits), first(main, isSpeed), first(main, isTimed), first(timed, isTimed))
}

// first returns the first item that passes a test, or nil.
func first[T any](items []*T, test func(*T) bool) *T {
	if i := slices.IndexFunc(items, test); i >= 0 {
		return items[i]
	}
	return nil
}
