package bdn

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// sortColumns finds the columns that describe the benchmark, and those that hold its statistics.
// The first come before the second unless someone has moved them. CSV lists some forty settings
// of the job, of which only those that differ say anything.
func (s *summary) sortColumns() (describing, statistics []int) {
	first, last := slices.Index(s.names, "AnalyzeLaunchVariance"), slices.Index(s.names, "WarmupCount")
	var doubtful []int
	for i, name := range s.names {
		switch isSetting := first >= 0 && last >= 0 && i >= min(first, last) && i <= max(first, last) && name != "Runtime"; {
		case isSetting && !s.varies(i):
		case slices.Contains(diagnosed, name):
			statistics = append(statistics, i)
		case i < s.firstStat, isSetting, slices.Contains([]string{"Method", job, class, "Runtime"}, name):
			describing = append(describing, i)
		case s.isPlain(i):
			doubtful = append(doubtful, i)
		default:
			statistics = append(statistics, i)
		}
	}
	// A table lists no benchmark twice, so what alone tells two rows apart is a parameter.
	for _, i := range doubtful {
		if with := append(describing, i); s.countCases(with) > s.countCases(describing) {
			describing = with
		} else {
			statistics = append(statistics, i)
		}
	}
	slices.Sort(statistics)
	return describing, statistics
}

// diagnosed are the columns of the memory diagnoser, which no parameter is named like.
var diagnosed = []string{allocated, "Gen0", "Gen1", "Gen2", "Gen 0", "Gen 1", "Gen 2", "Alloc Ratio", "RatioSD"}

func (s *summary) varies(column int) bool {
	first := s.rows[0].cells
	return slices.ContainsFunc(s.rows, func(row summaryRow) bool {
		return column < min(len(row.cells), len(first)) && row.cells[column] != "" && row.cells[column] != first[column]
	})
}

// isPlain reports whether a column starts with a word or a whole number, unlike most statistics.
func (s *summary) isPlain(column int) bool {
	cell := ""
	if first := s.rows[0].cells; column < len(first) {
		cell = first[column]
	}
	return !isDerived(s.names[column]) && s.names[column] != "Iterations" && s.units[column] == "" &&
		(harness.IsWhole(cell) || len(cell) > len("NA") && !harness.StartsWithDigit(cell))
}

func (s *summary) countCases(columns []int) int {
	cases := map[string]bool{}
	for _, row := range s.rows {
		var key strings.Builder
		for _, i := range columns {
			if i < len(row.cells) {
				key.WriteString(row.cells[i] + "\n")
			}
		}
		cases[key.String()] = true
	}
	return len(cases)
}

// isDerived reports whether a column compares rows, or describes the shape of their samples.
func isDerived(name string) bool {
	return slices.ContainsFunc([]string{"Ratio", "Scaled", "Rank", "Delta", "Place", "Baseline", "Skewness", "Kurtosis", "MValue", "MannWhitney", "Welch", "LogicalGroup"},
		func(word string) bool { return strings.Contains(name, word) })
}

func (s *summary) write(t *harness.Sheet, log *logReader, ignored map[string]bool) {
	s.findDecimal()
	describing, statistics := s.sortColumns()
	for _, name := range s.names[s.firstStat:] {
		if isDerived(name) && !ignored[name] {
			ignored[name], t.Ignored = true, append(t.Ignored, dataset.Ignored{Name: strings.Clone(name), Why: harness.Derived})
		}
	}
	others := slices.DeleteFunc(statistics, func(i int) bool {
		return i == s.centre || s.names[i] == "Error" || s.names[i] == "Iterations" || isDerived(s.names[i])
	})
	var labels []dataset.Label
	for _, row := range s.rows {
		if harness.TooWide(s.doc, t.Table, row.line) {
			return
		}
		if len(row.cells) != len(s.names) {
			s.doc.Damaged(row.line, harness.Ragged)
			continue
		}
		labels = labels[:0]
		for _, i := range describing {
			labels = append(labels, label(s.doc, s.names[i], row.cells[i]))
		}
		v, u, ok := s.quantity(s.centre, row.cells[s.centre])
		switch {
		case row.cells[s.centre] == "NA":
			t.FailedRow(row.line, dataset.Failed, log.complete(labels, math.NaN(), u, nil)...)
			continue
		case s.isCut(row):
			s.doc.Damaged(row.line, harness.CutShort)
			continue
		case !ok || u.Base != unit.Seconds:
			s.doc.Damaged(row.line, harness.Unreadable)
			continue
		}
		d := s.detail(row.cells, u)
		labels = log.complete(labels, v.Value, u, &d)
		at := t.AddRow(t.Case(labels...), row.line)
		v.PutSummary(harness.Column(t.Table, harness.Time, u, harness.Metric), at, d)
		s.writeOthers(t.Table, at, row.cells, others)
		s.doc.Claim(row.line, source.Result)
	}
}

// isCut reports whether a file's last row has lost the unit that its last column should have.
func (s *summary) isCut(row summaryRow) bool {
	last := len(s.names) - 1
	if !s.doc.Unterminated(row.line) {
		return false
	}
	figure, own := s.cutUnit(last, row.cells[last])
	_, above := s.cutUnit(last, s.rows[0].cells[min(last, len(s.rows[0].cells)-1)])
	return figure != "" && !own.Known() && (above.Known() || s.names[last] == allocated)
}

var errorColumns = []struct {
	name string
	kind dataset.ErrorKind
}{{"Error", dataset.Interval}, {"StdErr", dataset.StdErr}, {"StdError", dataset.StdErr}, {"StdDev", dataset.StdDev}}

func (s *summary) detail(cells []string, centre unit.Unit) (d dataset.Summary) {
	d.Median = s.names[s.centre] == "Median"
	if i := slices.Index(s.names, "Iterations"); i > s.firstStat {
		n, _, _ := s.quantity(i, cells[i])
		d.N = int(max(0, min(n.Value, 1e9)))
	}
	for _, column := range errorColumns {
		i := slices.Index(s.names, column.name)
		if i < 0 {
			continue
		}
		v, u, ok := s.quantity(i, cells[i])
		if factor, converts := u.To(centre); ok && converts && v.Value >= 0 {
			if d.Kind, d.Error = column.kind, v.Value*factor; d.Kind == dataset.Interval {
				d.Confidence = confidence
			}
			break
		}
	}
	return d
}

func (s *summary) writeOthers(t *dataset.Table, row int, cells []string, columns []int) {
	for _, i := range columns {
		name := s.names[i]
		v, u, ok := s.quantity(i, cells[i])
		if cells[i] == "-" && !isStatistic(name) {
			u, ok = zeroUnit(name), true
		}
		if ok {
			v.Put(harness.Column(t, name, u, metricOf), row)
		}
	}
}

// zeroUnit returns the unit of a dash, which is how the diagnosers write 0.
func zeroUnit(column string) unit.Unit {
	if harness.StartsWith(strings.ToLower(column), "allocated", "native memory", "code size") {
		return unit.Parse(unit.Bytes)
	}
	return unit.Unit{}
}

// isStatistic reports whether a column describes the times, where a dash is no value.
func isStatistic(column string) bool {
	const statistics = vocabulary.Centres + vocabulary.Extremes + vocabulary.Deviations + " stderr q1 q3 ops p0 "
	return statistics.Names(column) || vocabulary.IsPercentile(column)
}
