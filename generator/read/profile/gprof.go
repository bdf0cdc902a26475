package profile

import (
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// Gprof reads gprof's flat profile, and takes the totals from its call graph.
var Gprof = source.Format{Name: "gprof", Detect: harness.Mentions("/call  name", "/call name", "index % time"), Read: readGprof}

type gprofSection int

const (
	outside gprofSection = iota
	flatProfile
	callGraph
	nameIndex
)

type gprofReader struct {
	*Parts
	section     gprofSection
	perCallUnit string
	untotalled  map[string][]int // rows of the flat profile that the call graph has yet to reach
}

func readGprof(doc *source.Document) {
	r := gprofReader{Parts: NewParts(doc, "gprof")}
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		first, rest := harness.Word(line)
		switch {
		case first == "time" && strings.HasPrefix(rest, "seconds") && strings.Contains(rest, "/call"):
			before, _, _ := strings.Cut(rest, "/call")
			_, r.perCallUnit = harness.LastWord(before)
			r.section, r.untotalled = flatProfile, map[string][]int{}
			r.StartRun()
			doc.Claim(n, source.Header)
		case first == "index" && strings.HasPrefix(rest, "% time"):
			if r.section = callGraph; r.untotalled == nil {
				r.StartRun()
			}
			doc.Claim(n, source.Header)
		case line == "Index by function name":
			r.section, r.untotalled = nameIndex, nil
			doc.Claim(n, source.Header)
		case first == "%" && strings.HasPrefix(rest, "cumulative"),
			harness.StartsWith(line, "Flat profile:", "Each sample counts as", "Call graph", "granularity: "):
			doc.Claim(n, source.Note)
		case line == "" || line == "...":
		case !r.readLine(n, line):
			r.section = outside
		}
	}
	r.setWindow("", 0)
	r.Close()
}

// readLine reports whether a line belongs to the current section.
func (r *gprofReader) readLine(n int, line string) bool {
	switch {
	case r.section == flatProfile && harness.StartsWithDigit(line):
		r.readFlat(n, line)
	case r.section == callGraph && line[0] == '[':
		r.readPrimary(n, line)
	case r.section == callGraph && (harness.StartsWithDigit(line) || line == "<spontaneous>" || grid.IsRule(line)):
		r.Doc.Skip(n, "a caller or callee in the call graph")
	case r.section == nameIndex && line[0] == '[':
		r.Doc.Claim(n, source.Header)
	default:
		return false
	}
	return true
}

// cutNumbers appends the numbers that a line starts with, as many as there is room for.
func cutNumbers(numbers []float64, line string) ([]float64, string) {
	for len(numbers) < cap(numbers) {
		word, rest := harness.Word(line)
		value, ok := number.Parse(strings.Replace(word, ",", ".", 1), '.')
		if !ok {
			break
		}
		numbers, line = append(numbers, value), rest
	}
	return numbers, line
}

// readFlat reads "40.11 0.79 0.79 1386 0.00 0.00 name", whose last three figures may be blank.
func (r *gprofReader) readFlat(n int, line string) {
	const share, self, calls, selfPerCall, totalPerCall = 0, 2, 3, 4, 5
	figures, name := cutNumbers(make([]float64, 0, 6), line)
	if name == "" || len(figures) != 3 && len(figures) != 6 {
		r.Doc.Damaged(n, "a function needs three or six figures and a name")
		return
	}
	row := r.Part(n, function(name))
	r.untotalled[name] = append(r.untotalled[name], row)
	r.Cost(dataset.Self, "s").Set(row, figures[self])
	r.Cost(dataset.Total, "s")
	r.Cost(dataset.Self+dataset.Share, "%").Set(row, figures[share])
	if len(figures) > calls {
		r.calls().Set(row, figures[calls])
		r.Cost(dataset.Self+" per call", r.perCallUnit+"/call").Set(row, figures[selfPerCall])
		r.Cost(dataset.Total+" per call", r.perCallUnit+"/call").Set(row, figures[totalPerCall])
	}
}

// readPrimary reads "[3] 94.9 0.12 1.75 1048+1354 name <cycle 1> [3]".
func (r *gprofReader) readPrimary(n int, line string) {
	const self, children = 1, 2
	_, line = harness.Word(line)
	figures, name := cutNumbers(make([]float64, 0, 3), line)
	if called, rest := harness.Word(name); harness.StartsWithDigit(called) {
		name = rest
	}
	name, index := harness.LastWord(name)
	if len(figures) < 3 || name == "" || !strings.HasSuffix(index, "]") {
		r.Doc.Damaged(n, "a function needs three figures, a name and an index")
		return
	}
	if strings.HasPrefix(name, "<cycle ") {
		r.Doc.Skip(n, "the sum of a cycle of functions")
		return
	}
	name, _, _ = strings.Cut(name, " <cycle ")
	var row int
	if rows := r.untotalled[name]; len(rows) > 0 {
		row, r.untotalled[name] = rows[0], rows[1:]
	} else {
		row = r.Part(n, function(name))
		r.Cost(dataset.Self, "s").Set(row, figures[self])
	}
	// Rounding undoes what binary fractions add to a sum of decimals.
	total := math.Round((figures[self]+figures[children])*1e6) / 1e6
	totals := r.Cost(dataset.Total, "s")
	totals.Computed = true
	totals.SetSummary(row, total, dataset.Summary{Line: n})
	r.Doc.Claim(n, source.Result)
}
