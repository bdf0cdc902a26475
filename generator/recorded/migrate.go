package recorded

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// migrate gives a run in format 1 the metrics and failures that reading its results would give today.
// Its benchmarks keep their names, which a trend joins to the new ones by their words.
func migrate(r *Run) {
	if r.Depth <= 2 {
		r.Depth = 0 // most likely that of a shallow clone
	}
	recoverFailures(r)
	has := func(name string) bool {
		return slices.ContainsFunc(r.Table.Columns, func(c *dataset.Column) bool { return c.Name == name })
	}
	isVitest := has("throughput") && has("p995") && has("p999")
	for _, c := range r.Table.Columns {
		switch {
		case c.Name == "mean" && isVitest:
			c.Name, c.Header = "latency", ""
		case isVitest:
			c.Name = vocabulary.PercentileName(c.Name)
		case c.Name == "cpu-cycles" && !has("cycles"):
			c.Name = "cycles"
		case c.Name == "branch-instructions" && !has("branches"):
			c.Name = "branches"
		}
		isPercentile := vocabulary.IsPercentile(c.Name)
		c.Minor = c.Minor && !isPercentile
		// Format 1 may have "failures per second" as better when higher, and a percentile as neither.
		if isPercentile || c.Better != unit.Unknown {
			c.Better = cmp.Or(vocabulary.Better(c.Name, c.Unit), c.Better)
		}
	}
}

var vitestGroup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\|bench\| (.*?) \(\d+ tests?\)`) })

// migrateLabel takes from a group of vitest 5's the project and count of tests that format 1 has in it.
func migrateLabel(value string) string {
	if !strings.HasPrefix(value, "|bench| ") {
		return value
	}
	return vitestGroup().ReplaceAllString(value, "$1")
}

// describeAsLatest lets the latest run with a metric say what sort it is, as its reader knew best.
func describeAsLatest(runs []*Run) {
	latest := map[string]*dataset.Metric{}
	for _, r := range slices.Backward(runs) {
		for _, c := range r.Table.Columns {
			if m := latest[c.Name]; m == nil {
				latest[c.Name] = &c.Metric
			} else if m.Unit.Base == c.Unit.Base {
				c.Minor, c.Exact = m.Minor, m.Exact
				// The action's custom tools are told a direction, where a reader can only guess one.
				if r.Imported != actionName || c.Better == unit.Unknown {
					c.Better = cmp.Or(m.Better, c.Better)
				}
			}
		}
	}
}
