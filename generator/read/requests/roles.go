package requests

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// roles says what the dimensions and metrics of a home-made table are to a log.
type roles struct {
	labels    []*dataset.Dimension
	latencies []*dataset.Column
	others    []*dataset.Column
	ignored   []dataset.Ignored
}

// findRoles returns nil unless a table's rows may be requests. It may be only a sample of its file,
// so how many there are for each case is left to the caller.
func findRoles(t *dataset.Table, opts source.Options, ends endings) *roles {
	forced := opts.Requests == source.Always
	namesRequests := func(d *dataset.Dimension) bool { return vocabulary.Requests.In(d.Name) }
	ofRequests := forced || ends.byHTTP || ends.known && slices.ContainsFunc(t.Dimensions, namesRequests)
	r := &roles{ignored: slices.Clone(t.Ignored)}
	for _, c := range t.Columns {
		switch {
		case outcomeOf(c.Name, cellsOf(c)) != nil:
		case isClock(c.Name) || len(t.Columns) > 1 && isElapsedTime(c):
			r.ignored = append(r.ignored, dataset.Ignored{Name: c.Name, Why: "a timestamp"})
		case !c.Unit.Known() && vocabulary.Split(c.Name).Without(" id ").Are(vocabulary.Tokens+vocabulary.Callers):
			r.ignored = append(r.ignored, dataset.Ignored{Name: c.Name, Why: "numbers a request or its caller"})
		case c.ErrorKind() != dataset.NoError && !forced:
			return nil // each row is a whole run
		case isLatency(c.Metric, ofRequests):
			r.latencies = append(r.latencies, c)
		default:
			r.others = append(r.others, c)
		}
	}
	if r.latencies == nil && forced {
		r.latencies, r.others = r.others, nil
	}
	if r.latencies == nil {
		return nil
	}
	for _, d := range t.Dimensions {
		asked := slices.ContainsFunc(opts.Dimensions, func(name string) bool { return dataset.SameName(name, d.Name) })
		why := whyNoLabel(d, t.Len(), ofRequests)
		switch {
		case asked || why == "" && outcomeOf(d.Name, d.Values) == nil:
			r.labels = append(r.labels, d)
		case why != "":
			r.ignored = append(r.ignored, dataset.Ignored{Name: d.Name, Why: why})
		}
	}
	return r
}

func isClock(name string) bool {
	words := vocabulary.Split(name).Without(" time s ms us ns sec seconds unix ")
	return words.Are(vocabulary.Clocks + vocabulary.Instants)
}

// isElapsedTime reports whether a time counts up through the log, so is when and not how long.
func isElapsedTime(c *dataset.Column) bool {
	if !vocabulary.Split(c.Name).Are(" time t elapsed ") {
		return false
	}
	quarter := c.Count() / 4
	i, early, late := 0, math.Inf(-1), math.Inf(1)
	for _, v := range c.All() {
		if i < quarter {
			early = max(early, v)
		} else if i >= 3*quarter {
			late = min(late, v)
		}
		i++
	}
	return quarter >= 10 && early < late
}

func isLatency(m dataset.Metric, ofRequest bool) bool {
	if m.Unit.Known() && !m.Unit.IsTime() {
		return false
	}
	return vocabulary.IsLatency(cmp.Or(m.Header, m.Name), ofRequest)
}

// cellsOf returns the first values of a column as text.
func cellsOf(c *dataset.Column) (cells []string) {
	for row := range c.Between(0, 100) {
		cells = append(cells, cellOf(c, row))
	}
	return cells
}

func cellOf(c *dataset.Column, row int) string {
	if !c.Has(row) {
		return ""
	}
	return strconv.FormatFloat(c.Value(row), 'f', -1, 64)
}

// whyNoLabel says why a dimension does not set a log's cases apart, or returns "". It goes by name
// too, or a table of hundreds of benchmarks would pass for one case.
func whyNoLabel(d *dataset.Dimension, rows int, ofRequests bool) string {
	words, distinct := vocabulary.Split(d.Name), len(d.Values)-1
	noun := words.Without(" id no nr num name ")
	switch {
	case isClock(d.Name):
		return "a timestamp"
	case noun.Are(vocabulary.Callers) && !isSetting(d.Values[1:]):
		return "says who made the request"
	case 2*distinct > rows && (ofRequests || words.Are(" id ") || noun.Are(vocabulary.Tokens+vocabulary.Addresses)):
		return "tells one request from the next"
	case 20*distinct > rows && ofRequests && words.EndIn(vocabulary.Addresses+vocabulary.Tokens):
		return "has too many values to give each a distribution"
	}
	return ""
}

// isSetting tells threads 1, 2, 4 and 8 from the numbers or names of the threads of one test.
func isSetting(values []string) bool {
	var numbers []float64
	for _, value := range values {
		v, ok := dataset.ParseLabel(value)
		if !ok {
			return len(values) <= 2 // as likely two clients that are being compared
		}
		numbers = append(numbers, v)
	}
	const mostSettings = 20
	if len(numbers) <= 2 || len(numbers) > mostSettings {
		return len(numbers) <= 2
	}
	return slices.Max(numbers)-slices.Min(numbers) >= float64(len(numbers))
}

// newLog returns an empty log for a table with these roles.
func (r *roles) newLog(format string) *log {
	l := &log{format: format + " of requests", ignored: r.ignored}
	for _, d := range r.labels {
		l.labels = append(l.labels, dataset.Label{Name: d.Name, Context: d.Context})
	}
	for _, c := range r.latencies {
		metric := c.Metric
		if isLatency(metric, true) {
			metric.Better = unit.Lower
		}
		l.latencies = append(l.latencies, metric)
	}
	for _, c := range r.others {
		l.others = append(l.others, c.Metric)
	}
	return l
}
