package rust

import (
	"strings"
	"unicode/utf8"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Divan reads the tree that divan prints.
var Divan = source.Format{Name: "divan", Detect: harness.Mentions("│ slowest"), Read: readDivan}

// The cells of a line after the tree and the fastest time, which share the first.
const (
	divanSlowest = iota
	divanMedian
	divanMean
	divanSamples
	divanCells = 5
)

// maxPath bounds a name, which each leaf under a branch repeats.
const maxPath = 1000

type branch struct {
	name   string // from the root
	indent int
}

type divanReader struct {
	*harness.Sheet
	target  string
	path    []branch
	row     int    // of the latest leaf, or -1
	tally   string // the allocator operation that the next lines count
	cells   []string
	figures []harness.Figure
}

func readDivan(doc *source.Document) {
	r := divanReader{Sheet: harness.NewSheet(doc, "divan")}
	inTree := false
	for n, line := range doc.FreeLines() {
		line = literal.PlainSpaces(line)
		if isPanic(line) && (inTree && strings.Contains(line, "─ ") || len(r.path) > 0 && r.row < 0) {
			r.readPanic(n, line)
			continue
		}
		if !strings.Contains(line, "─ ") && !strings.Contains(line, "│") {
			if strings.HasPrefix(line, "Timer precision:") {
				doc.Claim(n, source.Note)
			}
			inTree = inTree && strings.TrimSpace(line) != ""
			continue
		}
		if before, _, ok := strings.Cut(line, "│ slowest"); ok {
			r.target, _ = harness.LastWord(harness.Bare(before))
			r.path, r.row, inTree = nil, -1, true
			doc.Claim(n, source.Header)
		} else if inTree || r.path != nil && strings.Count(line, "│") >= divanCells && strings.Contains(line, "─ ") {
			inTree = true
			r.readLine(n, line)
		}
	}
	r.Close()
}

// readPanic blames the latest leaf, since divan prints a name before it runs the benchmark.
func (r *divanReader) readPanic(n int, line string) {
	if start, _, _ := strings.Cut(line, "thread '"); strings.Contains(start, "─ ") {
		r.readLine(n, start)
	}
	if len(r.path) > 0 {
		name := r.path[len(r.path)-1].name
		r.FailedRow(n, dataset.Crashed, harness.Name(name), harness.Context(targetLabel, r.target))
	}
	r.path = nil
}

func (r *divanReader) readLine(n int, line string) {
	tree, rest, isNode := strings.Cut(line, "─ ")
	if !isNode {
		rest = strings.TrimLeft(harness.Bare(line), "│ ")
	}
	r.cells = grid.Pipes(r.cells[:0], rest)
	if len(r.cells) == 0 {
		r.Doc.Claim(n, source.Header)
		return
	}
	first, cells := r.cells[0], r.cells[1:]
	timed := len(cells) > 0 && cells[divanSlowest] != ""
	switch {
	case isNode:
		r.readNode(n, utf8.RuneCountInString(tree), first, cells, timed)
	case !timed:
		r.tally = strings.TrimSuffix(first, ":")
		r.Doc.Claim(n, source.Header)
	default:
		r.readCounter(n, cells)
	}
}

func (r *divanReader) readNode(n, indent int, first string, cells []string, timed bool) {
	name, ignored := strings.CutSuffix(first, "(ignored)")
	if timed {
		name, _ = harness.LastWord(first)
		name, _ = harness.LastWord(name)
	}
	for len(r.path) > 0 && r.path[len(r.path)-1].indent >= indent {
		r.path = r.path[:len(r.path)-1]
	}
	path := strings.TrimSpace(name)
	if len(r.path) > 0 {
		path = r.path[len(r.path)-1].name + "/" + path
	}
	r.path = append(r.path, branch{path[:min(len(path), maxPath)], indent})
	r.row, r.tally = -1, ""
	switch {
	case len(path) > maxPath:
		r.Doc.Damaged(n, "a benchmark's name may have at most 1000 bytes")
	case ignored:
		r.Doc.Skip(n, harness.NotRun)
	case !timed:
		r.Doc.Claim(n, source.Header)
	default:
		r.readTimes(n, path, first[len(name):], cells)
	}
}

func (r *divanReader) readTimes(n int, name, fastest string, cells []string) {
	r.figures = harness.Figures(r.figures[:0], fastest)
	for _, cell := range cells[:min(len(cells), divanSamples+1)] {
		r.figures = harness.Figures(r.figures, cell)
	}
	if len(cells) < divanCells || len(r.figures) != divanSamples+2 {
		r.Doc.Damaged(n, "a benchmark needs four times and a count of samples")
		return
	}
	r.row = r.Row(n, harness.Name(name), harness.Context(targetLabel, r.target))
	for i := range r.figures {
		switch f := &r.figures[i]; f.Unit {
		case "m":
			f.Unit = "min"
		case "d":
			*f = harness.Figure{Value: 24 * f.Value, Unit: "h"}
		}
	}
	quickest, f := r.figures[0], r.figures[1:]
	median, mean, slowest, samples := f[divanMedian], f[divanMean], f[divanSlowest], f[divanSamples].Count()
	median.PutSummary(r.Main(harness.Time, median.Unit), r.row, dataset.Summary{N: samples, Median: true})
	mean.PutSummary(r.Minor("mean", mean.Unit), r.row, dataset.Summary{N: samples})
	quickest.Put(r.Minor("fastest", quickest.Unit), r.row)
	slowest.Put(r.Minor("slowest", slowest.Unit), r.row)
}

// readCounter reads the median of a line under a benchmark: a throughput, or the number or the
// size of the allocator's operations.
func (r *divanReader) readCounter(n int, cells []string) {
	r.figures = r.figures[:0]
	if len(cells) > divanMean {
		r.figures = harness.Figures(r.figures, cells[divanMedian])
	}
	if r.row < 0 || len(r.figures) != 1 {
		r.Doc.Damaged(n, "a counter needs a benchmark above it, and four figures")
		return
	}
	f := r.figures[0]
	name := rateName(r.Sheet, f.Unit)
	switch {
	case r.tally != "" && f.Unit == "":
		name = r.tally + " count"
	case r.tally != "":
		name = r.tally + " size"
	}
	column := r.Define(name, f.Unit, func(m *dataset.Metric) {
		m.Minor, m.Exact, m.Better = r.tally != "alloc", r.tally != "", unit.Higher
		if m.Exact {
			m.Better = unit.Lower
		}
	})
	f.PutSummary(column, r.row, dataset.Summary{Line: n, Median: true})
	r.Doc.Claim(n, source.Result)
}
