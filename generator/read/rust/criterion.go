package rust

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Criterion reads Criterion's console output.
var Criterion = source.Format{Name: "Criterion", Read: readCriterion,
	Detect: harness.Mentions(":   [", "time: [", "time:  [", "time:\t[", ": Warming up for ")}

const cyclesPerByte = "cpb"

type criterionReader struct {
	*harness.Sheet
	announced string             // the name in the latest progress line
	samples   int                // the count in the latest progress line
	latest    []*dataset.Summary // of the latest benchmark, whose count of samples may follow
	ratio     float64            // of the latest time to the saved one, until the verdict on it
	figures   []harness.Figure
}

func readCriterion(doc *source.Document) {
	r := criterionReader{Sheet: harness.NewSheet(doc, "Criterion")}
	var targets targets
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		name, time := cutEstimate(line, "time:")
		_, throughput := cutEstimate(line, "thrpt:")
		isRelative := strings.Contains(time+throughput, "%")
		switch {
		case time+throughput != "" && !isRelative:
			if time != "" {
				r.readTime(n, name, time)
			}
			if throughput != "" {
				r.readThroughput(n, throughput)
			}
		case isPanic(line) && (r.announced != "" || strings.HasPrefix(line, "Benchmarking ")):
			if progress, ok := strings.CutPrefix(line, "Benchmarking "); ok {
				progress, _, _ = strings.Cut(progress, "thread '")
				r.readProgress(n, progress)
			}
			r.FailedRow(n, dataset.Crashed, harness.Name(r.announced))
			r.announced, r.latest = "", nil
		case strings.HasPrefix(line, "Benchmarking "):
			r.readProgress(n, strings.TrimPrefix(line, "Benchmarking "))
		case r.Len() == 0:
			targets.note(doc, n, line)
		case isRelative,
			harness.StartsWith(line, "change:", "Performance has ", "Change within noise", "No change in performance"):
			r.readChange(line, time)
			doc.Skip(n, "a comparison with a saved run")
		case strings.HasPrefix(line, "Found ") && strings.HasSuffix(line, "%)"):
			if r.figures = harness.Figures(r.figures[:0], line); len(r.figures) == 3 {
				for _, d := range r.latest {
					d.N = r.figures[1].Count()
				}
			}
			fallthrough
		case strings.Contains(line, "%) low "), strings.Contains(line, "%) high "),
			strings.HasSuffix(line, "]") && harness.StartsWith(line, "slope ", "mean ", "median "):
			doc.Skip(n, "further statistics of the samples")
		default:
			targets.note(doc, n, line)
		}
	}
	r.Close()
	targets.tellApart(r.Table)
}

// cutEstimate finds "time: [1 ns 2 ns 3 ns]", and returns what precedes it and what follows "[".
func cutEstimate(line, label string) (before, estimate string) {
	before, after, _ := cutLast(line, label)
	estimate, ok := strings.CutPrefix(strings.TrimSpace(after), "[")
	if end := strings.IndexByte(estimate, ']'); end >= 0 {
		estimate = estimate[:end+1]
	}
	if !ok || !harness.StartsWithDigit(strings.TrimLeft(estimate, "+-− ")) {
		return "", ""
	}
	return strings.TrimSpace(before), estimate
}

func (r *criterionReader) readProgress(n int, progress string) {
	name, stage, _ := cutLast(progress, ": ")
	if !harness.StartsWith(stage, "Warming up", "Collecting", "Analyzing") {
		name = strings.TrimSuffix(progress, ":")
	}
	if name != r.announced {
		r.announced, r.samples = name, 0
	}
	if strings.HasPrefix(stage, "Collecting") {
		if r.figures = harness.Figures(r.figures[:0], stage); len(r.figures) > 0 {
			r.samples = r.figures[0].Count()
		}
	}
	r.Doc.Claim(n, source.Note)
}

func (r *criterionReader) readTime(n int, name, estimate string) {
	if progress, ok := strings.CutPrefix(name, "Benchmarking "); ok {
		r.readProgress(n, progress)
		name = r.announced
	}
	if name == "" {
		name = r.nameAbove(n)
	}
	value, detail, ok := r.interval(estimate)
	if name == r.announced {
		detail.N = r.samples
	}
	r.announced, r.latest, r.ratio = "", r.latest[:0], 0
	if !ok || name == "" {
		r.Doc.Damaged(n, "a time needs a name, and three figures in brackets")
		return
	}
	row := r.Row(n, harness.Name(name))
	column := r.Main(harness.Time, value.Unit)
	value.PutSummary(column, row, detail)
	r.latest = append(r.latest, column.Summary(row))
}

// readChange keeps a change in time from a saved run, once Criterion says that it is one. Beside a
// throughput, the change in time has a line of its own.
func (r *criterionReader) readChange(line, time string) {
	_, change := cutEstimate(line, "change:")
	switch bounds := strings.Fields(cmp.Or(change, time)); {
	case len(bounds) == 3:
		if percent, ok := number.Parse(strings.TrimSuffix(bounds[1], "%"), '.'); ok {
			r.ratio = 1 + percent/100
		}
	case strings.HasPrefix(line, "Performance has ") && len(r.latest) > 0:
		r.latest[0].Moved = r.ratio
	}
}

// nameAbove finds a name that was too long to share a line with its time.
func (r *criterionReader) nameAbove(n int) string {
	for n--; r.Doc.IsFree(n); n-- {
		if name := harness.Bare(r.Doc.Line(n)); name != "" && !strings.HasPrefix(name, "```") {
			r.Doc.Claim(n, source.Header)
			return name
		}
	}
	return r.announced
}

func (r *criterionReader) readThroughput(n int, estimate string) {
	value, detail, ok := r.interval(estimate)
	if !ok || len(r.latest) == 0 {
		r.Doc.Damaged(n, "a throughput needs a time above it, and three figures in brackets")
		return
	}
	detail.Line, detail.N = n, r.latest[0].N
	column := r.Minor(rateName(r.Sheet, value.Unit), value.Unit)
	value.PutSummary(column, r.Len()-1, detail)
	r.latest = append(r.latest, column.Summary(r.Len()-1))
	r.Doc.Claim(n, source.Result)
}

// interval reads "998.1 ns 1.0012 µs 1.0100 µs]", in which each figure has its own unit.
func (r *criterionReader) interval(estimate string) (centre harness.Figure, detail dataset.Summary, ok bool) {
	estimate, _, closed := strings.Cut(estimate, "]")
	if r.figures = harness.Figures(r.figures[:0], estimate); closed && len(r.figures) == 1 {
		// People often keep the estimate alone.
		return r.figures[0], detail, unit.Parse(r.figures[0].Unit).Known()
	}
	if !closed || len(r.figures) != 3 {
		return centre, detail, false
	}
	centre = r.figures[1]
	low, high := r.figures[0].In(centre.Unit), r.figures[2].In(centre.Unit)
	if centre.Unit == cyclesPerByte {
		low, high = min(low, high), max(low, high) // they stand in the order of a rate's bounds
	}
	detail = dataset.Summary{Kind: dataset.Interval, Error: (high - low) / 2, Low: low, High: high, Confidence: 0.95}
	return centre, detail, low <= high && !math.IsInf(high, 0)
}

// rateName names a throughput. One that counts other things than the file's first is a metric of its own.
// Under a timer of cycles, Criterion turns it over into cycles for each byte.
func rateName(s *harness.Sheet, unitName string) string {
	base := unit.Parse(unitName).Base
	first := slices.IndexFunc(s.Columns, func(c *dataset.Column) bool { return c.Name == harness.Throughput })
	switch {
	case unitName == cyclesPerByte:
		return "cycles per byte"
	case first >= 0 && s.Columns[first].Unit.Base != base:
		return harness.Throughput + " (" + base + ")"
	}
	return harness.Throughput
}
