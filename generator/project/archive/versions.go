package archive

import (
	"maps"
	"slices"
	"sync"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// A review checks the figures that another version recorded. That version may have named, pooled,
// paired and judged the same results otherwise, so a figure that differs from today's is let pass,
// and reported, if the raw files still bear it out: a value must be a centre of their numbers, and
// a ratio must follow from the recorded values. Anything else is a failure.
type review struct {
	at         diag.Position
	result     *analysis.Result
	experiment *config.Experiment
	written    func() []float64 // every number in the raw files, in order of size

	cases    *labelIndex[dataset.CaseID]
	recorded map[group]*labelIndex[*figure]
	paired   map[string]map[string]string // by comparison: the labels that its changes have, all blank
	found    map[string]*figure           // by key

	failures   diag.List
	otherwise  [departures][]string // the figures that passed though they differ, in words
	unrecorded int                  // values that only this version finds
	moved      map[string]bool      // metrics with such a value or ratio
}

// A group is the figures of one kind and metric.
type group struct{ kind, metric string }

// A departure is a way in which this version may differ from another.
type departure int

const (
	readOtherwise departure = iota
	pairedOtherwise
	judgedOtherwise
	departures
)

var departureVerbs = [departures]string{"reads", "compares", "judges"}

// maxExamples is how many figures a warning quotes.
const maxExamples = 3

// review checks the archive's figures against a result. inputs are the raw files.
func (a *archive) review(run *generator.Run, result *analysis.Result, inputs []string) *review {
	found := figuresOf(result, a.Dimensions)
	r := &review{
		at: a.at, experiment: run.Experiment, result: result,
		written: sync.OnceValue(func() []float64 {
			numbers := append(numbersIn(a.contents, inputs), numbersRead(run)...)
			slices.Sort(numbers)
			return slices.Compact(numbers)
		}),
		recorded: map[group]*labelIndex[*figure]{}, found: map[string]*figure{}, moved: map[string]bool{},
		paired: map[string]map[string]string{},
	}
	for i, key := range keysOf(found) {
		r.found[key] = &found[i]
	}
	r.cases = newLabelIndex(result.Pool.Cases, func(id dataset.CaseID, name string) string {
		return result.Pool.Table.FindDimension(name).Value(id)
	})
	for i, f := range a.Figures {
		index := r.recordedAs(f.Kind, f.Metric)
		index.items = append(index.items, &a.Figures[i])
		if f.Kind == "change" {
			r.notePaired(f)
		}
	}
	unrecorded := maps.Clone(r.found)
	// Values are recorded before the ratios that rest on them, and inputs before what they derive.
	for i, key := range keysOf(a.Figures) {
		r.check(key, &a.Figures[i])
		delete(unrecorded, key)
	}
	for _, f := range unrecorded {
		if f.Kind == "value" && !f.Minor {
			r.unrecorded++
			r.moved[f.Metric] = true
		}
	}
	return r
}

func (r *review) notePaired(change figure) {
	if r.paired[change.Compare] == nil {
		r.paired[change.Compare] = map[string]string{}
	}
	for name := range change.Labels {
		r.paired[change.Compare][name] = ""
	}
}

func (r *review) recordedAs(kind, metric string) *labelIndex[*figure] {
	g := group{kind, metric}
	if r.recorded[g] == nil {
		r.recorded[g] = newLabelIndex(nil, func(f *figure, name string) string { return f.Labels[name] })
	}
	return r.recorded[g]
}

func (r *review) check(key string, was *figure) {
	is := r.found[key]
	difference, isFirm := differ(key, was, is)
	switch {
	case difference == "":
	case !isFirm:
		r.otherwise[judgedOtherwise] = append(r.otherwise[judgedOtherwise], difference)
	case was.Kind == "value" && (was.Minor || r.bearsOutValue(was, is)):
		r.otherwise[readOtherwise] = append(r.otherwise[readOtherwise], difference)
		r.moved[was.Metric] = true
	case was.Kind != "value" && (was.Minor || r.bearsOutRatio(was)):
		r.otherwise[pairedOtherwise] = append(r.otherwise[pairedOtherwise], difference)
		r.moved[was.Metric] = true
	default:
		r.failures.Add(r.at.Errorf("%s", difference))
	}
}

// departed counts the figures that passed though they differ.
func (r *review) departed() (n int) {
	for _, differences := range r.otherwise {
		n += len(differences)
	}
	return n
}

// warnings says what this version sees otherwise, with the first few figures of each kind.
func (r *review) warnings() (warnings diag.List) {
	for kind, differences := range r.otherwise {
		if differences == nil {
			continue
		}
		figures := unit.Plural(len(differences), "figure")
		warnings.Add(r.at.Warnf("this version %s %s otherwise", departureVerbs[kind], figures))
		for _, difference := range differences[:min(len(differences), maxExamples)] {
			warnings.Add(r.at.Warnf("%s", difference))
		}
	}
	if r.unrecorded > 0 {
		warnings.Add(r.at.Warnf("this version finds %s that the archive does not record",
			unit.Plural(r.unrecorded, "value")))
	}
	return warnings
}

// bearsOutValue reports whether a recorded value follows from the raw files. is may be nil.
func (r *review) bearsOutValue(was, is *figure) bool {
	t := r.result.Pool.Table
	if was.Numbers.Value == nil || was.Numbers.N == nil || r.isRederived(was.Metric) {
		return true
	}
	value, runs := *was.Numbers.Value, int(*was.Numbers.N)
	labels := maps.Clone(was.Labels)
	maps.DeleteFunc(labels, func(name, _ string) bool { return t.FindDimension(name) == nil })
	var rows []int32
	for _, id := range r.cases.with(labels) {
		rows = append(rows, r.result.Pool.CaseRows(id)...)
	}
	sameRuns := false
	for _, column := range t.Columns {
		// What led may now support, as when a mean gave way to a median. Other metrics do not count.
		if is != nil && column.Name != was.Metric && !column.Minor {
			continue
		}
		factor, converts := column.Unit.To(unit.Parse(was.Unit))
		for _, numbers := range poolings(column, rows) {
			if isCentre(value, numbers) || converts && isCentre(value/factor, numbers) {
				return true
			}
			sameRuns = sameRuns || column.Name == was.Metric && (len(numbers) == runs || runs == 0)
		}
	}
	if is != nil && sameRuns && is.Unit == was.Unit {
		return false
	}
	// The rows behind it are no longer read as one case, or no longer read at all.
	return r.isWritten(value, runs)
}

// isRederived reports whether a formula made a metric from inputs that have no one centre, or that
// this version reads otherwise.
func (r *review) isRederived(metric string) bool {
	for _, d := range r.result.Shaped.Derivations {
		if d.Name == metric {
			return slices.ContainsFunc(d.Inputs, func(c *dataset.Column) bool {
				return c.HasSummaries() || r.moved[c.Name]
			})
		}
	}
	// A formula that can no longer be worked out has lost an input, which was reported before it.
	derives := func(c config.Column) bool { return c.Name == metric && c.Expr != "" }
	return len(r.moved) > 0 && slices.ContainsFunc(r.experiment.Columns, derives)
}

// poolings returns the sets of numbers that a value of some rows could be the centre of:
// their values, their samples, and the means of their processes.
func poolings(column *dataset.Column, rows []int32) [][]float64 {
	var values, samples, processes []float64
	for _, row := range rows {
		if !column.Has(int(row)) {
			continue
		}
		values = append(values, column.Value(int(row)))
		if s := column.Summary(int(row)); s != nil && s.Samples != nil {
			samples = append(samples, s.Samples...)
			processes = s.AppendProcessMeans(processes)
		} else {
			samples = append(samples, column.Value(int(row)))
		}
	}
	isEmpty := func(numbers []float64) bool { return numbers == nil }
	return slices.DeleteFunc([][]float64{values, samples, processes}, isEmpty)
}

func isCentre(value float64, numbers []float64) bool {
	return agree(value, stats.Mean(numbers)) || agree(value, stats.Median(numbers))
}

// bearsOutRatio reports whether the ratio of a change, geomean or total follows from what else is recorded.
func (r *review) bearsOutRatio(was *figure) bool {
	if was.Numbers.Ratio == nil {
		return true // it states nothing
	}
	if was.Kind == "change" {
		return r.isRatioOfSums(was, []*figure{was})
	}
	// The manifest does not say which rows were references, so a summary without them cannot be worked out.
	hasReferences := func(c config.Compare) bool { return c.ID == was.Compare && c.Reference != "" }
	if r.moved[was.Metric] && slices.ContainsFunc(r.experiment.Compares, hasReferences) {
		return true
	}
	parts := slice.Filter(r.recordedAs("change", was.Metric).with(was.Labels), func(f *figure) bool {
		return f.Compare == was.Compare && f.Candidate == was.Candidate
	})
	if was.Kind == "total" {
		return r.isRatioOfSums(was, parts)
	}
	var ratios stats.Logs
	for _, part := range parts {
		if part.Numbers.Ratio != nil {
			ratios.Add(*part.Numbers.Ratio)
		}
	}
	return agree(*was.Numbers.Ratio, ratios.Geomean())
}

// isRatioOfSums reports whether a figure's ratio is that of its candidate to another side, in the sum
// of the recorded values behind some changes. The manifest does not name the baseline.
func (r *review) isRatioOfSums(f *figure, changes []*figure) bool {
	sums := map[dataset.Label]float64{}
	for _, change := range changes {
		labels := map[string]string{}
		maps.Copy(labels, r.paired[f.Compare])
		maps.Copy(labels, change.Labels)
		for _, v := range r.recordedAs("value", f.Metric).with(labels) {
			for name, value := range v.Labels {
				if v.Numbers.Value != nil {
					sums[dataset.Label{Name: name, Value: value}] += *v.Numbers.Value
				}
			}
		}
	}
	for candidate, sum := range sums {
		if candidate.Value != f.Candidate {
			continue
		}
		for other, baseline := range sums {
			if other.Name == candidate.Name && agree(*f.Numbers.Ratio, sum/baseline) {
				return true
			}
		}
	}
	return false
}
