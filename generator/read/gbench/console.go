package gbench

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Console is the default output, with counters in columns or as name=value.
var Console = source.Format{Name: consoleName, Read: readConsole, Detect: harness.Mentions("Iterations", " ns  ", " us  ", " ms  ", "BM_")}

const consoleName = "Google Benchmark console"

type consoleReader struct {
	doc        *source.Document
	records    []record
	preamble   preamble
	inTable    bool
	inMarkdown bool
	oldUnit    string       // from a header such as "Time(ns)", whose rows have no units
	counters   []grid.Field // the header's words from "Iterations" on
	fields     []grid.Field
}

var markdownMarks = strings.NewReplacer("|", " ", "`", " ", "**", "  ")

func readConsole(doc *source.Document) {
	r := consoleReader{doc: doc, preamble: preamble{doc: doc}}
	for n, line := range harness.Lines(doc) {
		if r.inMarkdown = strings.IndexByte(line, '|') >= 0 && (r.inMarkdown || isMarkdownHeader(line)); r.inMarkdown {
			line = markdownMarks.Replace(line)
		}
		r.fields = grid.Fields(r.fields[:0], line, 1)
		if len(r.fields) > 0 && r.fields[0].Text == "#" {
			r.fields = slices.Delete(r.fields, 0, 1)
		}
		switch {
		case len(r.fields) == 0, strings.HasPrefix(line, "```"):
			r.inTable = false
		case r.preamble.read(n, line), r.header(n):
		default:
			r.row(n, line)
		}
	}
	write(doc, consoleName, r.records)
}

// isMarkdownHeader reports whether a Markdown table has the console's columns, and no others.
func isMarkdownHeader(line string) bool {
	names := strings.Join(grid.Pipes(nil, line), " ")
	return strings.EqualFold(strings.TrimSuffix(names, " UserCounters..."), strings.Join(consoleHeader[:], " "))
}

// A preamble is the description of the machine above the console's or the CSV's header.
type preamble struct {
	doc   *source.Document
	cores string
	lines []int
}

func (p *preamble) read(n int, line string) bool {
	line = harness.Bare(line)
	if rest, ok := strings.CutPrefix(line, "Run on ("); ok {
		p.cores, _, _ = strings.Cut(rest, " ")
	} else if !harness.StartsWith(line, "Running ", "CPU Caches:", "L1 ", "L2 ", "L3 ", "L4 ", "Load Average:", "***WARNING***") ||
		strings.Contains(line, "s  ") {
		return false
	}
	p.lines = append(p.lines, n)
	return true
}

// claim takes the lines once a header has shown whose they are.
func (p *preamble) claim() {
	for _, n := range p.lines {
		p.doc.Claim(n, source.Note)
	}
	p.lines = nil
}

var consoleHeader = [...]string{"Benchmark", "Time", "CPU", "Iterations"}

func (r *consoleReader) header(n int) bool {
	f := r.fields
	if len(f) < len(consoleHeader) {
		return false
	}
	for i, name := range consoleHeader {
		if own, _, _ := strings.Cut(f[i].Text, "("); !strings.EqualFold(own, name) {
			return false
		}
	}
	_, oldUnit, _ := strings.Cut(strings.TrimSuffix(f[1].Text, ")"), "(")
	r.inTable, r.oldUnit = true, oldUnit
	r.counters = slices.DeleteFunc(slices.Clone(f[3:]), func(f grid.Field) bool { return f.Text == "UserCounters..." })
	r.preamble.claim()
	for at := n - 1; at <= n+1; at++ {
		if at == n || r.doc.IsFree(at) && grid.IsRule(harness.Uncomment(r.doc.Line(at))) {
			r.doc.Claim(at, source.Header)
		}
	}
	return true
}

func (r *consoleReader) row(n int, line string) {
	f := r.fields
	at, times, width := r.findTimes()
	known := r.inTable || len(r.records) > 0
	switch {
	case known && strings.Contains(line, " ERROR OCCURRED: "):
		name, message, _ := strings.Cut(joinFields(f), " ERROR OCCURRED: ")
		r.fail(n, name, harness.FailureIn(message))
	case known && at == 0 && len(f) > 3 && isNotFinite(f[1].Text) && isTimeUnit(f[2].Text):
		r.fail(n, f[0].Text, dataset.Placeholder)
	case known && strings.Contains(line, " SKIPPED: "):
		r.doc.Skip(n, harness.NotRun)
	case known && at == 0 && slices.ContainsFunc(f, func(f grid.Field) bool { return isFit(f.Text) }),
		known && strings.Count(line, " % ") == 2 && strings.Contains(line, "_cv "):
		r.doc.Skip(n, harness.Derived)
	case at > 0:
		found := record{name: joinFields(f[:at]), cores: r.preamble.cores, figures: times, first: n, last: n}
		found.count = harness.Count(f[at+width].Text)
		found.figures = r.appendCounters(found.figures, f[at+width:])
		if last := len(r.records) - 1; r.doc.Unterminated(n) && last >= 0 && found.isCut(&r.records[last]) {
			r.doc.Damaged(n, harness.CutShort)
			return
		}
		r.records = append(dataset.Reserve(r.records, 1), found)
	case r.inTable && r.doc.Unterminated(n) && len(f) > 1 && f[1].Text[0]-'0' <= 9:
		r.doc.Damaged(n, harness.CutShort)
	case r.inTable && len(f) > 3 && slices.ContainsFunc(f[2:], func(f grid.Field) bool { return f.Text != "s" && isTimeUnit(f.Text) }) &&
		harness.IsWhole(f[len(f)-1].Text):
		r.doc.Damaged(n, harness.Unreadable)
	}
}

func (r *consoleReader) fail(n int, name string, why dataset.Failure) {
	r.records = append(r.records, record{name: name, cores: r.preamble.cores, failure: why, first: n, last: n})
}

func isNotFinite(text string) bool {
	return harness.StartsWith(strings.TrimPrefix(text, "-"), "nan", "inf")
}

// isCut reports whether a last line has lost the "/s" that its counter had on the line before.
func (r *record) isCut(before *record) bool {
	last := len(r.figures) - 1
	return last < len(before.figures) && before.figures[last].metric == r.figures[last].metric &&
		before.figures[last].unit.Base != r.figures[last].unit.Base
}

func isTimeUnit(word string) bool { return word == "ns" || word == "us" || word == "ms" || word == "s" }

// findTimes finds "47.4 ns 28.2 ns 2485874" after a name that may hold spaces.
// Width is the number of words before the iterations.
func (r *consoleReader) findTimes() (at int, times []figure, width int) {
	f, width := r.fields, 4
	if r.inTable && r.oldUnit != "" {
		width = 2
	}
	for at = 1; at+width < len(f); at++ {
		unitName := r.oldUnit
		if width == 4 {
			unitName = f[at+1].Text
		}
		if !isTimeUnit(unitName) || width == 4 && f[at+3].Text != unitName || !harness.IsWhole(f[at+width].Text) ||
			at+width+1 < len(f) && isTimeUnit(f[at+width+1].Text) {
			continue
		}
		wall, u, ok := harness.Duration(f[at].Text, unitName)
		if cpu, _, cpuOK := harness.Duration(f[at+width/2].Text, unitName); ok && cpuOK {
			return at, []figure{
				{harness.Time, wall, u, number.Decimals(f[at].Text, '.')},
				{cpuTime, cpu, u, number.Decimals(f[at+width/2].Text, '.')},
			}, width
		}
	}
	return 0, nil, 0
}

// appendCounters reads the words from the iterations on. What is left over is the row's label.
func (r *consoleReader) appendCounters(figures []figure, words []grid.Field) []figure {
	add := func(name, text string) bool {
		f, ok := parseCounter(name, text)
		if ok && !math.IsNaN(f.value) {
			figures = append(figures, f)
		}
		return ok
	}
	if len(r.counters) > 1 {
		names := r.counters[1:]
		shift := words[0].End - r.counters[0].End
		for i, word := range words[1:] {
			// A name may hold spaces, and ends where its value does.
			end := 1
			for len(names) > len(words)-1-i && end < len(names) && names[end].End+shift <= word.End {
				end++
			}
			if len(names) == 0 || !add(joinFields(names[:end]), word.Text) {
				break
			}
			names = names[end:]
		}
		return figures
	}
	start := 1
	for i := 1; i < len(words); i++ {
		text := words[i].Text
		equals := strings.LastIndexByte(text, '=')
		switch {
		case equals > 0:
			if !add(strings.TrimSpace(joinFields(words[start:i])+" "+text[:equals]), text[equals+1:]) {
				return figures
			}
		case strings.HasSuffix(text, "B/s") && i == start:
			add(bytesPerSecond, strings.Replace(text, "B/s", "/s", 1))
		case text == "items/s" && i == start+1:
			// The versions that print this count items in powers of 1024 too.
			add(itemsPerSecond, binaryPrefix(words[start].Text)+"/s")
		default:
			continue
		}
		start = i + 1
	}
	return figures
}

func joinFields(fields []grid.Field) string {
	texts := make([]string, len(fields))
	for i, f := range fields {
		texts[i] = f.Text
	}
	return strings.Join(texts, " ")
}

func binaryPrefix(text string) string {
	if text != "" && strings.IndexByte("kMGT", text[len(text)-1]) >= 0 {
		return text + "i"
	}
	return text
}

// parseCounter reads "100k", a rate such as "5.7Gi/s", or an inverted one such as "1.8ns".
func parseCounter(name, text string) (figure, bool) {
	if isNotFinite(text) {
		return figure{value: math.NaN()}, true
	}
	v, suffix, ok := number.Cut(text, '.')
	prefix, isRate := strings.CutSuffix(suffix, "/s")
	base := countUnit
	switch {
	case isRate && name == bytesPerSecond:
		// Until 2023 the binary prefixes were printed without their "i".
		prefix, base = binaryPrefix(prefix), bytesUnit
	case isRate:
		base = itemsUnit
	case strings.HasSuffix(suffix, "s"):
		prefix, base = strings.TrimSuffix(suffix, "s"), unit.Parse(unit.Seconds)
	}
	multiple, known := unit.Multiple(prefix)
	if prefix != "" {
		base = base.Times(multiple, suffix)
	}
	return figure{name, v, base, number.Decimals(text, '.')}, ok && known
}
