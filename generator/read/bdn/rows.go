package bdn

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// describing returns the columns that describe the benchmark. CSV lists some forty settings of
// the job, of which only those that differ say anything.
func (s *summary) describing() []int {
	firstSetting, lastSetting := slices.Index(s.names, "AnalyzeLaunchVariance"), slices.Index(s.names, "WarmupCount")
	var columns []int
	for i, name := range s.names {
		first := s.rows[0].cells
		varies := func() bool {
			return slices.ContainsFunc(s.rows, func(row summaryRow) bool {
				return i < len(row.cells) && i < len(first) && row.cells[i] != "" && row.cells[i] != first[i]
			})
		}
		isSetting := firstSetting >= 0 && i >= firstSetting && i <= lastSetting && name != "Runtime"
		if i < s.firstStat && (!isSetting || varies()) {
			columns = append(columns, i)
		}
	}
	return columns
}

// isDerived reports whether a column compares rows, or describes the shape of their samples.
func isDerived(name string) bool {
	return slices.ContainsFunc([]string{"Ratio", "Scaled", "Rank", "Delta", "Place", "Baseline", "Skewness", "Kurtosis", "MValue", "MannWhitney", "Welch", "LogicalGroup"},
		func(word string) bool { return strings.Contains(name, word) })
}

func (s *summary) write(t *dataset.Table, log *logReader) {
	s.findDecimal()
	describing := s.describing()
	for _, name := range s.names[s.firstStat:] {
		if ignored := (dataset.Ignored{Name: strings.Clone(name), Why: harness.Derived}); isDerived(name) && !slices.Contains(t.Ignored, ignored) {
			t.Ignored = append(t.Ignored, ignored)
		}
	}
	for _, row := range s.rows {
		if harness.TooWide(s.doc, t, row.line) {
			return
		}
		if len(row.cells) != len(s.names) {
			s.doc.Damaged(row.line, harness.Ragged)
			continue
		}
		v, u, ok := s.quantity(s.centre, row.cells[s.centre])
		switch {
		case row.cells[s.centre] == "NA":
			s.doc.Skip(row.line, harness.Failed)
			continue
		case s.isCut(row):
			s.doc.Damaged(row.line, harness.CutShort)
			continue
		case !ok || u.Base != unit.Seconds:
			s.doc.Damaged(row.line, harness.Unreadable)
			continue
		}
		labels := make([]dataset.Label, 0, len(describing)+4)
		for _, i := range describing {
			labels = append(labels, label(s.doc, s.names[i], row.cells[i]))
		}
		d := s.detail(row.cells, u)
		labels = log.complete(labels, v, u, &d)
		at := t.AddRow(t.Case(labels...), row.line)
		harness.Column(t, harness.Time, u, harness.Metric).SetDetailed(at, v, d)
		s.writeOthers(t, at, row.cells)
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

func (s *summary) detail(cells []string, centre unit.Unit) (d dataset.Detail) {
	if i := slices.Index(s.names, "Iterations"); i > s.firstStat {
		n, _, _ := s.quantity(i, cells[i])
		d.N = int(max(0, min(n, 1e9)))
	}
	for _, column := range errorColumns {
		i := slices.Index(s.names, column.name)
		if i < 0 {
			continue
		}
		v, u, ok := s.quantity(i, cells[i])
		if factor, converts := u.To(centre); ok && converts && v >= 0 {
			if d.Kind, d.Error = column.kind, v*factor; d.Kind == dataset.Interval {
				d.Confidence = confidence
			}
			break
		}
	}
	return d
}

func (s *summary) writeOthers(t *dataset.Table, row int, cells []string) {
	for i := s.firstStat; i < len(cells); i++ {
		name := s.names[i]
		if i == s.centre || name == "Error" || name == "Iterations" || isDerived(name) {
			continue
		}
		v, u, ok := s.quantity(i, cells[i])
		if cells[i] == "-" && strings.Contains(name, allocated) {
			v, u, ok = 0, unit.Parse(unit.Bytes), true
		} else if cells[i] == "-" && strings.HasPrefix(name, "Gen") {
			v, u, ok = 0, unit.Unit{}, true
		}
		if ok {
			harness.Column(t, name, u, metricOf).Set(row, v)
		}
	}
}
