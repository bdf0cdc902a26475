package analysis

import (
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// The dimension, and its values, by which new results are set against recent history.
const (
	sideDimension = "compared side"
	historySide   = "history"
	candidateSide = "candidate"
)

// maxStale is how many points a machine may have missed for its history to be a baseline.
const maxStale = 30

// CandidateLabels returns the labels that mark a data block as new results for AgainstHistory.
// Without a commit, even one that their files state, they stay out of the history itself.
func CandidateLabels(block config.Trend) []config.Label {
	return []config.Label{{Name: sideDimension, Value: candidateSide}, {Name: block.Over}}
}

// AgainstHistory returns a result whose one comparison sets r's new results, as one run on a machine,
// against the recent points of its first trend. The block must have no By.
func (r *Result) AgainstHistory(block config.Compare, machine string) (*Result, diag.List, error) {
	side := r.Pool.Table.FindDimension(sideDimension)
	if side == nil {
		return nil, nil, errNoCandidates()
	}
	h := &recent{pool: r.Pool, trend: r.Trends[0], table: &dataset.Table{Sources: r.Pool.Table.Sources}}
	h.candidates = keepCases(r.Pool.Cases, func(c dataset.CaseID) bool { return side.Code(c) != 0 })
	if h.candidates == nil {
		return nil, nil, errNoCandidates()
	}
	h.metrics = followedMetrics(h.trend)
	warnings := h.chooseMachine(machine)
	if r.Experiment.Trends[0].Metrics == nil {
		warnings.Add(h.checkMetrics())
	}
	h.pair()
	h.fill()
	if h.doubtsImport {
		const message = "the history is imported and names no machine, and too few results agree with it to tell " +
			"that it is this one, so times are untested"
		warnings.Add(diag.Position{}.Warnf(message).WithHint("record three runs on this machine"))
	}

	block.By, block.Baseline, block.ID = sideDimension, historySide, "comparison"
	block.Thresholds = slices.Concat(r.Experiment.Trends[0].Thresholds, block.Thresholds)
	sides := &Result{Pool: compare.NewPool(h.table), Censor: r.Censor}
	comparison, err := sides.compareExpecting(block, h.expected)
	if err != nil {
		return nil, warnings, err
	}
	return r.WithComparison(sides.Pool, block, comparison), warnings, nil
}

// followedMetrics returns a trend's, and with no series, any in which it has only failures.
func followedMetrics(t *trend.Trend) []*trend.Metric {
	metrics := slices.Clone(t.Metrics)
	for _, o := range t.Outages {
		if !slices.ContainsFunc(metrics, func(m *trend.Metric) bool { return m.Column == o.Column }) {
			metrics = append(metrics, &trend.Metric{Column: o.Column})
		}
	}
	return metrics
}

func errNoCandidates() error {
	return diag.Position{}.Errorf("the experiment's exclusions leave none of these results")
}

// recent builds the table of both sides: the rows of the new results, and a row for each recent
// point of each series.
type recent struct {
	pool       *compare.Pool
	trend      *trend.Trend
	metrics    []*trend.Metric
	candidates []dataset.CaseID

	machines []*dataset.Dimension // that say which machine a series is from
	own      []dataset.Label      // the new results' value in each of them, or ""
	borrowed []dataset.Label      // those of the baseline, if it is from another machine

	paired   []*dataset.Dimension
	keys     *dataset.Grouper       // numbers a benchmark, whatever its side and machine
	newCases map[int]dataset.CaseID // a candidate for each key
	renamed  map[int]int            // the keys that history has under other names

	table    *dataset.Table
	expected map[compare.Measure]*compare.Expected
	// doubtsImport says that an imported baseline may be from another machine.
	doubtsImport bool
}

func (h *recent) isConstant(d *dataset.Dimension) bool {
	return !slices.ContainsFunc(h.candidates, func(c dataset.CaseID) bool { return d.Code(c) != d.Code(h.candidates[0]) })
}

// chooseMachine borrows the latest history of another machine if this one has none that is recent.
func (h *recent) chooseMachine(machine string) (warnings diag.List) {
	machines, _ := h.trend.SplitIdentity()
	h.machines = slice.Filter(machines, h.isConstant)
	for _, d := range h.machines {
		value := d.Value(h.candidates[0])
		if d.Name == trend.Machine {
			value = d.Shown(machine)
		}
		h.own = append(h.own, dataset.Label{Name: d.Name, Value: value, Context: true})
	}
	var latest *trend.Series
	for _, m := range h.trend.Metrics {
		for _, s := range m.Series {
			if h.isOnMachine(s.Case(), h.own) && len(h.trend.Points)-s.LastPlace() <= maxStale {
				return nil
			}
			if latest == nil || s.LastPlace() > latest.LastPlace() {
				latest = s
			}
		}
	}
	if latest == nil || h.isOnMachine(latest.Case(), h.own) {
		return nil
	}
	var is, was []string
	for i, d := range h.machines {
		own, other := h.own[i].Value, d.Value(latest.Case())
		h.borrowed = append(h.borrowed, dataset.Label{Name: d.Name, Value: other, Context: true})
		if own != "" && other != "" && own != other {
			is, was = append(is, own), append(was, other)
		}
	}
	const message = "there is no recent history from this machine, %q, so times are untested; the baseline is from %q"
	warnings.Add(diag.Position{}.Warnf(message, strings.Join(is, ", "), strings.Join(was, ", ")).
		WithHint("record three runs on it, or give machines that are alike one --machine label"))
	return warnings
}

// checkMetrics warns of the new results' metrics that no series has.
func (h *recent) checkMetrics() error {
	var names []string
	for _, column := range h.pool.Table.Columns {
		isFollowed := slices.ContainsFunc(h.metrics, func(m *trend.Metric) bool { return m.Column == column })
		isMeasured := slices.ContainsFunc(h.candidates, func(c dataset.CaseID) bool {
			return h.pool.Estimate(c, column) != nil
		})
		if isMeasured && !isFollowed && !column.Minor {
			names = append(names, column.Name)
		}
	}
	if names == nil {
		return nil
	}
	return diag.Position{}.Warnf("not compared, for having no history yet: %s", diag.Quote(names))
}

// isOnMachine reports whether a case is not known to be from another machine than some labels say.
func (h *recent) isOnMachine(c dataset.CaseID, labels []dataset.Label) bool {
	for i, d := range h.machines {
		if own, was := labels[i].Value, d.Value(c); own != "" && was != "" && own != was {
			return false
		}
	}
	return true
}

// isBaseline reports whether a case of the history is from the machine that was chosen.
func (h *recent) isBaseline(c dataset.CaseID) bool {
	if h.borrowed != nil {
		return h.isOnMachine(c, h.borrowed)
	}
	return h.isOnMachine(c, h.own)
}

// pair has results pair on all that tells either side's cases apart. Machines are chosen, not paired.
func (h *recent) pair() {
	dimensions := h.pool.Table.Dimensions
	h.paired = slice.Filter(dimensions, func(d *dataset.Dimension) bool {
		return !h.isConstant(d) || slices.Contains(h.trend.Identity, d) && !trend.DescribesMachine(d)
	})
	h.keys, h.newCases, h.renamed = dataset.NewGrouper(h.paired), map[int]dataset.CaseID{}, map[int]int{}
	for _, c := range h.candidates {
		h.newCases[h.keys.Group(c)] = c
	}
	hasOldName := func(s *trend.Series) bool { return h.trend.Points[s.LastPlace()].OtherNames }
	var old []dataset.CaseID
	known := map[int]bool{}
	for _, m := range h.trend.Metrics {
		for _, s := range m.Series {
			key := h.keys.Group(s.Case())
			if _, isPaired := h.newCases[key]; !isPaired && !known[key] && h.isUsable(s) && hasOldName(s) {
				old = append(old, s.Case())
			}
			known[key] = known[key] || h.isUsable(s)
		}
	}
	if old == nil {
		return
	}
	slices.Sort(old) // names that are alike pair in the order of the files
	current := slice.Filter(h.candidates, func(c dataset.CaseID) bool { return !known[h.keys.Group(c)] })
	names := slice.Filter(dimensions, func(d *dataset.Dimension) bool { return !trend.DescribesMachine(d) })
	for i, j := range trend.MatchNames(names, old, current) {
		if j >= 0 {
			h.renamed[h.keys.Group(old[i])] = h.keys.Group(current[j])
		}
	}
}

func (h *recent) isUsable(s *trend.Series) bool {
	return h.isBaseline(s.Case()) && (!s.Retired || s.MachineRetired)
}

// keyOf returns the key of a case of the history.
func (h *recent) keyOf(c dataset.CaseID) int {
	key := h.keys.Group(c)
	if renamed, ok := h.renamed[key]; ok {
		return renamed
	}
	return key
}
