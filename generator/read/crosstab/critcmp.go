package crosstab

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Critcmp reads critcmp's table, and its --list. A result is a ratio, Criterion's mean and standard
// deviation, and a throughput: "1.25  51.5±0.41µs  1213.6 MB/sec".
var Critcmp = source.Format{Name: "critcmp", Detect: harness.Mentions("?/sec", "B/sec", "Elem/sec"), Read: readCritcmp}

type critcmpResult struct {
	start      int // of its ratio in the line
	time       harness.Figure
	deviation  float64
	throughput []grid.Field // a number and its unit, or none
}

func readCritcmp(doc *source.Document) {
	s := harness.NewSheet(doc, "critcmp")
	var columns []grid.Field
	listed := "" // the benchmark whose baselines are being listed
	for n, line := range harness.Lines(doc) {
		line = harness.Bare(line)
		below := harness.Bare(doc.Line(n + 1))
		isHeader := strings.HasPrefix(below, "--") && strings.Trim(below, "- \t") == "" && doc.IsFree(n+1)
		if isHeader && hasResults(doc.Line(n+2)) {
			columns, listed = critcmpHeader(line)
			doc.ClaimFree(n, n+1, source.Header)
			continue
		}
		name, results := parseCritcmpRow(line)
		switch {
		case results == nil:
		case listed != "" && len(results) == 1:
			results[0].add(s, n, listed, name)
		case columns == nil && len(results) > 1:
			doc.Damaged(n, "the header that names the baselines is missing")
		case columns == nil:
			results[0].add(s, n, name, "")
		default:
			addCritcmpRow(s, n, name, results, columns)
		}
	}
	s.Close()
}

func hasResults(line string) bool {
	_, results := parseCritcmpRow(literal.PlainSpaces(line))
	return results != nil
}

// critcmpHeader returns the columns of a table, or else the benchmark that a list is of.
func critcmpHeader(line string) (columns []grid.Field, listed string) {
	fields := grid.Fields(nil, line, 2)
	if len(fields) == 1 {
		fields = grid.Fields(nil, line, 1)
	}
	if len(fields) > 1 && fields[0].Text == "group" {
		return fields[1:], ""
	}
	return nil, strings.TrimSpace(line)
}

func addCritcmpRow(s *harness.Sheet, n int, name string, results []critcmpResult, columns []grid.Field) {
	places := make([]int, len(results))
	for i, r := range results {
		places[i] = i
		// A baseline that lacks the benchmark leaves its cell blank.
		if len(results) != len(columns) {
			places[i] = slices.IndexFunc(columns, func(c grid.Field) bool { return c.Start == r.start })
		}
	}
	if slices.Contains(places, -1) {
		s.Doc.Damaged(n, "the row does not line up with its header")
		return
	}
	for i, r := range results {
		r.add(s, n, name, columns[places[i]].Text)
	}
}

func parseCritcmpRow(line string) (name string, results []critcmpResult) {
	if !strings.Contains(line, "±") || !strings.Contains(line, "/sec") {
		return "", nil
	}
	words := grid.Fields(nil, line, 1)
	for i := 2; i+2 < len(words) && len(results) < harness.MaxWidth; i++ {
		mean, deviation, _ := strings.Cut(words[i].Text, "±")
		spread := harness.Figures(nil, deviation)
		if len(spread) != 1 || !spread[0].IsTime() || !strings.HasSuffix(words[i+2].Text, "/sec") {
			continue
		}
		time, ok := harness.ParseFigure(mean, '.', spread[0].Unit)
		if !ok {
			continue
		}
		if results == nil {
			name = strings.TrimSpace(string([]rune(line)[:words[i-1].Start]))
		}
		results = append(results, critcmpResult{words[i-1].Start, time, spread[0].Value, words[i+1 : i+3]})
	}
	return name, results
}

func (r critcmpResult) add(s *harness.Sheet, n int, name, baseline string) {
	row := s.Row(n, harness.Name(name), variant(baseline))
	r.time.PutSummary(s.Main(harness.Time, r.time.Unit), row, harness.Spread(r.deviation, 0))
	rate, ok := harness.ParseFigure(r.throughput[0].Text, '.', r.throughput[1].Text)
	if !ok {
		return
	}
	// critcmp counts elements, as well as bytes, in powers of 1024.
	base, metric := unit.Parse("B/s"), harness.Throughput
	if strings.Contains(rate.Unit, "Elem") {
		base, metric = unit.Parse("elem/s"), harness.Throughput+" (elem/s)"
	}
	power := float64(1 + strings.IndexByte("KMG", rate.Unit[0]))
	rate.Put(s.Define(metric, rate.Unit, func(m *dataset.Metric) {
		m.Unit, m.Better, m.Minor = base.Times(math.Pow(1024, power), rate.Unit), unit.Higher, true
	}), row)
}
