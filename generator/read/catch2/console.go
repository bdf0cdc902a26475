package catch2

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// Console is the default reporter's output, in which a result takes three lines.
var Console = source.Format{Name: consoleName, Read: readConsole, Detect: func(text string) bool {
	return harness.Mentions("benchmark name ", ": FAILED:")(text)
}}

const (
	consoleName = "Catch2 console"
	// maxTitleLines bounds the search for the rule above a test case's name.
	maxTitleLines = 20
)

type consoleReader struct {
	doc *source.Document
	*report
	path     []string
	width    int     // of the name column; 0 outside a table
	analysed bool    // the table has means on lines of their own
	pieces   []int   // lines that may hold the start of a wrapped name
	open     *result // a result whose standard deviation is yet to come
}

func readConsole(doc *source.Document) {
	r := consoleReader{doc: doc, report: &report{Sheet: harness.NewSheet(doc, consoleName)}}
	for n, line := range harness.Lines(doc) {
		line, _, _ = strings.Cut(line, " <--") // a remark
		words := strings.Fields(line)
		switch text := strings.Join(words, " "); {
		case strings.Contains(text, "benchmark name samples iterations"):
			r.close()
			r.width, r.analysed = max(1, strings.Index(line, "samples")-strings.Index(line, "benchmark")), !strings.HasSuffix(text, "mean")
			doc.Claim(n, source.Header)
		case isRule(text, '.'):
			r.close()
			r.readTitle(n)
			if len(r.path) > 0 && r.path[0] != r.testCase.name {
				r.startTestCase(r.path[0])
			}
		case strings.HasSuffix(text, ": FAILED:") && isLocation(strings.TrimSuffix(text, ": FAILED:")):
			r.close()
			r.failTestCase(n, dataset.Failed)
			r.width = 0 // the table starts anew after the message
		case text == "due to a fatal error condition:":
			r.failTestCase(n, dataset.Crashed)
		case isRule(text, '='), strings.HasPrefix(text, "```"), strings.HasPrefix(text, "Randomness seeded to"):
			r.close()
			r.endRun()
			r.width = 0
		case r.width == 0:
		case text == "mean low mean high mean", text == "std dev low std dev high std dev", isRule(text, '-'):
			r.close()
			doc.Claim(n, source.Header)
		case text == "":
			r.pieces = nil
		case strings.Contains(text, "Benchmark failed ("):
			name, _, _ := strings.Cut(text, "Benchmark failed (")
			r.readFailure(n, strings.Fields(name))
		default:
			r.readLine(n, words)
		}
	}
	r.close()
	r.finish()
}

func isRule(text string, mark rune) bool {
	return len(text) >= 20 && !strings.ContainsFunc(text, func(r rune) bool { return r != mark })
}

func (r *consoleReader) line(n int) string { return harness.Uncomment(r.doc.Line(n)) }

// readTitle reads what stands above the dotted line: a rule, the names, a rule and the source
// file. People often trim the first rule, or the second along with the file.
func (r *consoleReader) readTitle(dots int) {
	top := dots
	var rules []int
	for top > max(1, dots-maxTitleLines) && len(rules) < 2 && strings.TrimSpace(r.line(top-1)) != "" {
		if top--; isRule(strings.TrimSpace(r.line(top)), '-') {
			rules = append(rules, top)
		}
	}
	if r.path = nil; rules == nil {
		return
	}
	first, last := top+1, rules[0]-1
	if len(rules) == 1 && isLocation(r.line(dots-1)) {
		first = max(top, last)
	} else if len(rules) == 1 {
		first, last = rules[0]+1, dots-1
	}
	margin := strings.Index(r.line(rules[0]), "-")
	for n := min(first, rules[len(rules)-1]); n <= dots; n++ {
		text := strings.TrimSpace(r.line(n))
		switch {
		case n < first || n > last:
		case r.path == nil || strings.Index(r.line(n), text) == margin+2:
			r.path = append(r.path, text)
		default:
			r.path[len(r.path)-1] += " " + text
		}
		if r.doc.IsFree(n) {
			r.doc.Claim(n, source.Note)
		}
	}
}

// isLocation reports whether a line is like "tree.cpp:18" or "tree.cpp(18)".
func isLocation(line string) bool {
	return strings.Contains(line, ".") && harness.StartsWithDigit(line[strings.LastIndexAny(line, ":(")+1:])
}

func (r *consoleReader) readLine(n int, words []string) {
	times, rest := cutTimes(words)
	switch last := len(rest) - 1; {
	case len(times) == 1 && last > 0 && harness.IsWhole(rest[last]) && harness.IsWhole(rest[last-1]):
		r.begin(n, rest[:last-1])
		r.open.N = harness.Count(rest[last-1])
		// With analysis, this time is only an estimate of how long the run will take.
		if !r.analysed {
			r.open.mean = times[0]
			r.close()
		}
	case len(times) == 3 && r.open != nil:
		r.extendName(n, rest)
		if r.open.mean.Unit != "" {
			r.close()
			return
		}
		mean := times[0]
		r.open.mean, r.open.line = mean, n
		r.open.setInterval(times[1].In(mean.Unit), times[2].In(mean.Unit), defaultConfidence)
	case len(times) == 3:
		r.doc.Damaged(n, "the line with the benchmark's name and number of samples is missing")
	case len(strings.TrimSpace(r.line(n))) < r.width:
		r.pieces = append(r.pieces[max(0, len(r.pieces)-maxTitleLines):], n)
	default:
		r.pieces = nil
	}
}

// readFailure takes the end of the benchmark's name, unless it was printed with an estimate above.
func (r *consoleReader) readFailure(n int, name []string) {
	if r.open == nil || r.open.mean.Unit != "" {
		r.begin(n, name)
	}
	r.failBenchmark(n, r.open.name, r.path)
	r.open, r.pieces = nil, nil
}

// begin starts a result, whose name may have begun on the lines above.
func (r *consoleReader) begin(n int, name []string) {
	pieces := r.pieces
	r.close()
	r.open = &result{path: r.path, line: n}
	for _, above := range pieces {
		r.extendName(above, strings.Fields(r.line(above)))
	}
	r.extendName(n, name)
}

func (r *consoleReader) extendName(n int, words []string) {
	name, piece := r.open.name, strings.Join(words, " ")
	// Catch2 hyphenates a word that is wider than the column.
	if whole, ok := strings.CutSuffix(name, "-"); ok && piece != "" && len(name)-strings.LastIndexByte(name, ' ') > r.width-4 {
		r.open.name = whole + piece
	} else {
		r.open.name = strings.TrimSpace(name + " " + piece)
	}
	r.doc.Claim(n, source.Result)
}

func (r *consoleReader) close() {
	if r.open != nil && r.open.mean.Unit != "" {
		r.add(r.open)
	} else if r.open != nil {
		r.doc.Damaged(r.open.line, "the benchmark's mean is missing")
	}
	r.open, r.pieces = nil, nil
}

// cutTimes takes up to three times from the end of a line.
func cutTimes(words []string) (times []harness.Figure, rest []string) {
	for len(words) >= 2 && len(times) < 3 {
		unitName := words[len(words)-1]
		if unitName == "m" {
			unitName = "min"
		}
		f, ok := harness.ParseFigure(words[len(words)-2], '.', unitName)
		if !ok || !f.IsTime() {
			break
		}
		times, words = append(times, f), words[:len(words)-2]
	}
	slices.Reverse(times)
	return times, words
}
