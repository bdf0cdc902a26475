// Package pytest reads pytest-benchmark's tables and JSON.
package pytest

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

const headerStart = "Name (time in "

// Console reads the tables that end a test session.
var Console = source.Format{Name: "pytest-benchmark", Read: readConsole,
	Detect: harness.Mentions(headerStart, "(defaults: timer=")}

// The statistics of a benchmark. The first of mean, median, minimum and maximum that a table
// has is its time.
const (
	mean = iota
	median
	minimum
	maximum
	iqr
	ops
	stdDev
	rounds
	iterations
	outliers
	statisticCount
)

var headers = [statisticCount]string{"Mean", "Median", "Min", "Max", "IQR", "OPS", "StdDev", "Rounds", "Iterations", "Outliers"}

var metricNames = [...]string{"mean", "median", "min", "max", "iqr", "ops"}

// statistics are NaN where the file lacks them.
type statistics [statisticCount]harness.Figure

type units struct{ time, ops string }

func (st *statistics) add(s *harness.Sheet, row int, u units, samples []float64) {
	hasTime := false
	for i, name := range metricNames {
		switch {
		case math.IsNaN(st[i].Value):
		case i == ops:
			st[i].Put(s.Minor(name, u.ops), row)
		case hasTime || i == iqr:
			st[i].Put(s.Minor(name, u.time), row)
		default:
			hasTime = true
			detail := dataset.Summary{N: st[rounds].Count(), Median: i == median}
			if i == mean {
				detail = harness.Spread(st[stdDev].Value, detail.N)
			}
			detail.Samples = samples
			st[i].PutSummary(s.Define(harness.Time, u.time, func(m *dataset.Metric) { m.Header = name }), row, detail)
		}
	}
}

type header struct {
	units
	group   string
	columns []int // of statistics
}

func readConsole(doc *source.Document) {
	s := harness.NewSheet(doc, "pytest-benchmark")
	var h *header
	var group string
	var system, runtime dataset.Label
	tests := session{rows: map[string][]int{}}
	for n, line := range doc.FreeLines() {
		line = strings.Trim(harness.Bare(line), "| ")
		failed, hasFailed := parseFailure(n, line)
		switch {
		case hasFailed:
			tests.failures = append(tests.failures, failed)
		case strings.Contains(line, "= test session starts ="):
			tests.end(s)
		case strings.HasPrefix(line, headerStart):
			if h = parseHeader(line, group); h != nil {
				doc.Claim(n, source.Header)
			}
			group = ""
		case strings.HasPrefix(line, "-") && strings.Contains(line, " benchmark"):
			h, group = nil, parseGroup(line)
			doc.Claim(n, source.Note)
		case strings.HasPrefix(line, "platform ") && strings.Contains(line, " -- Python "):
			platform, versions, _ := strings.Cut(strings.TrimPrefix(line, "platform "), " -- ")
			python, _, _ := strings.Cut(versions, ",")
			system, runtime = harness.Context(dataset.OS, platform), harness.Context(dataset.Runtime, python)
			doc.Claim(n, source.Note)
		case s.Len() > 0 && harness.StartsWith(line, "Legend:", "Outliers: ", "OPS: "):
			doc.Claim(n, source.Note)
		case h == nil:
		case grid.IsRule(line):
			if _, _, goesOn := h.parseRow(harness.Bare(doc.Line(n + 1))); !goesOn && doc.Role(n-1) != source.Header {
				h = nil
			}
			doc.Claim(n, source.Header)
		case !strings.ContainsAny(line, "0123456789"):
			if strings.HasPrefix(line, "```") || line == "" && doc.Line(n+1) == "" {
				h = nil
			}
		default:
			name, st, ok := h.parseRow(line)
			switch {
			case ok:
				name, run := cutSavedRun(name)
				row := s.Row(n, dataset.Label{Name: "group", Value: h.group}, harness.Name(name),
					dataset.Label{Name: dataset.Variant, Value: run}, system, runtime)
				st.add(s, row, h.units, nil)
				tests.rows[name] = append(tests.rows[name], row)
			case doc.IsFree(n - 1):
				h = nil
			default:
				doc.Damaged(n, harness.Unreadable)
			}
		}
	}
	tests.end(s)
	s.Close()
}

// parseGroup reads "---- benchmark 'sort': 4 tests ----".
func parseGroup(line string) string {
	_, rest, _ := strings.Cut(line, " benchmark '")
	return rest[:max(0, strings.LastIndex(rest, "':"))]
}

// parseHeader returns nil for a table that was redrawn with other columns.
func parseHeader(line, group string) *header {
	timeUnit, rest, _ := strings.Cut(strings.TrimPrefix(line, headerStart), ")")
	h := &header{units: units{timeUnit, "ops/s"}, group: group}
	for word := range strings.FieldsSeq(rest) {
		if i := slices.Index(headers[:], strings.TrimSuffix(word, "(*)")); i >= 0 {
			h.columns = append(h.columns, i)
		} else if strings.HasSuffix(word, "ops/s)") {
			h.ops = strings.Trim(word, "()")
		} else {
			return nil
		}
	}
	if len(h.columns) == 0 || len(h.columns) > statisticCount {
		return nil
	}
	return h
}

// parseRow reads from the right, since a name may hold spaces and numbers.
func (h *header) parseRow(line string) (name string, st statistics, ok bool) {
	for i := range st {
		st[i].Value = math.NaN()
	}
	for _, column := range slices.Backward(h.columns) {
		var word string
		if line, word = harness.LastWord(line); strings.HasSuffix(word, ")") {
			// A ratio to the column's best, which a wide one leaves no space before.
			if word, _, _ = strings.Cut(word, "("); word == "" {
				line, word = harness.LastWord(line)
			}
		}
		if column == outliers {
			ok = strings.Contains(word, ";")
		} else {
			st[column], ok = harness.ParseFigure(word, '.', "")
		}
		if !ok {
			return "", st, false
		}
	}
	return line, st, line != ""
}

// cutSavedRun splits "test_sort (0001_9f3c2aa)" or "test_sort (NOW)" of --benchmark-compare.
func cutSavedRun(name string) (test, run string) {
	if test, last := harness.LastWord(name); test != "" && strings.HasPrefix(last, "(") && strings.HasSuffix(last, ")") {
		return test, strings.Trim(last, "()")
	}
	return name, ""
}
