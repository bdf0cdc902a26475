package perfstat

import (
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

const (
	headerStart = "Performance counter stats"
	elapsed     = "time elapsed"
)

// Text reads what perf stat prints for people.
var Text = source.Format{Name: "perf stat", Read: readText, Detect: func(text string) bool {
	return harness.Mentions(headerStart, "seconds time elapsed", "CPUs utilized", "insn per cycle", "insns per cycle")(text) ||
		harness.Mentions(" unit events", "task-clock", "  cycles", "  instructions", "-misses  ")(harness.Head(text))
}}

type textReader struct {
	*runs
	open    bool      // more counters may follow
	timed   bool      // the run has its elapsed time
	samples []float64 // of --table
	// isCommented is set where the whole run was pasted as a comment. Otherwise "#" starts a
	// derived figure, such as "# 0.27 stalled cycles per insn".
	isCommented bool
}

func readText(doc *source.Document) {
	r := textReader{runs: newRuns(doc, "perf stat")}
	r.Main(elapsed, "s").Header = harness.Time // so that it leads, and answers to either name
	for n, line := range doc.FreeLines() {
		if bare := harness.Bare(line); bare != "" {
			r.readLine(n, bare, strings.HasPrefix(strings.TrimLeft(line, "> \t\u00a0"), "#"))
		}
	}
	r.close()
}

func (r *textReader) begin(command string, repeats int, headed bool) {
	r.start(command, repeats, headed)
	r.open, r.timed, r.samples = true, false, nil
}

func (r *textReader) readLine(n int, line string, isComment bool) {
	first, rest := harness.Word(line)
	switch {
	case r.readDeath(n, line):
	case strings.HasPrefix(line, headerStart):
		command, repeats := parseHeader(strings.TrimPrefix(line[len(headerStart):], " for "))
		r.begin(command, repeats, true)
		r.isCommented = isComment
		r.Doc.Claim(n, source.Header)
	case first == "time" && strings.Contains(rest, "counts") && strings.HasSuffix(rest, "events"):
		// perf repeats this header in the course of a long run.
		r.open, r.isCommented = true, false
		r.Doc.Claim(n, source.Header)
	case isComment && harness.StartsWith(line, "started on ", "Table of individual", "Final result"):
		r.Doc.Claim(n, source.Note)
	case harness.StartsWithDigit(first) && strings.Contains(rest, "seconds ") && r.readSeconds(n, line):
	case r.open && r.repeats > 0 && harness.StartsWith(rest, "(+", "(-") && parseDecimal(first) >= 0:
		r.samples = append(r.samples, parseDecimal(first))
		r.Doc.Claim(n, source.Result)
	default:
		r.readCounter(n, line, isComment)
	}
}

// parseHeader reads "'make -j4' (5 runs):". A process's id says nothing of what was run.
func parseHeader(text string) (command string, repeats int) {
	if i := strings.LastIndex(text, " ("); i >= 0 && strings.Contains(text[i:], " runs)") {
		if figures := harness.Figures(nil, text[i:]); len(figures) == 1 {
			text, repeats = text[:i], figures[0].Count()
		}
	}
	if harness.StartsWith(text, "process id", "thread id") {
		return "", repeats
	}
	text = strings.TrimSuffix(text, ":")
	for _, quotes := range [][2]string{{"'", "'"}, {"‘", "’"}} {
		if inner, ok := strings.CutPrefix(text, quotes[0]); ok {
			text = strings.TrimSuffix(inner, quotes[1])
		}
	}
	return text, repeats
}

// readSeconds reads "8.15 +- 0.01 seconds time elapsed ( +- 0.14% )", or user or system time.
func (r *textReader) readSeconds(n int, line string) bool {
	figures, kind, _ := strings.Cut(line, " seconds ")
	first, rest := harness.Word(figures)
	value := harness.Figure{Value: parseDecimal(first), Decimals: decimalsOf(first)}
	switch kind = strings.TrimSpace(kind); {
	case math.IsNaN(value.Value):
		return false
	case strings.HasPrefix(kind, elapsed):
		if r.timed {
			r.begin("", 0, false)
		}
		r.open, r.timed = false, true
		r.set(n, r.row(n, dataset.Label{}), r.Main(elapsed, "s"), value)
		r.qualify(parseTail(kind))
		if _, stdErr := harness.LastWord(rest); parseDecimal(stdErr) >= 0 {
			r.latest.Kind, r.latest.Error = dataset.StdErr, parseDecimal(stdErr)
		}
		if len(r.samples) == r.repeats {
			r.latest.Samples = r.samples
		}
	case r.timed && (kind == "user" || kind == "sys"):
		r.set(n, r.row(n, dataset.Label{}), r.Minor(kind, "s"), value)
	default:
		return false
	}
	return true
}

func (r *textReader) readCounter(n int, line string, isComment bool) {
	c, hasMetric, ok := parseCounter(line)
	switch {
	case r.open && isComment && !r.isCommented && harness.StartsWithDigit(line):
		r.qualify(parseTail(line))
		r.Doc.Skip(n, harness.Derived)
	case ok && (r.open && (hasMetric || !strings.Contains(c.event, " ")) || (isCommonEvent(c.event) || r.leadsCounters(n, c)) && isLaidOut(r.Doc.Line(n), hasMetric)):
		if !r.open && (r.timed || c.interval == 0) {
			r.begin("", 0, false)
		}
		r.open, r.isCommented = true, isComment
		r.add(n, c)
	case !r.open:
	case hasMetric && !harness.StartsWithDigit(line), hasMetric && c.interval > 0 && c.event == "":
		r.Doc.Skip(n, harness.Derived)
	case harness.StartsWithDigit(line) && (hasMetric || r.Doc.Unterminated(n) || strings.Contains(line, "   ")):
		r.Doc.Damaged(n, "a counter needs a number and an event's name")
	case strings.HasPrefix(line, "```"), n > 1 && harness.Bare(r.Doc.Line(n-1)) == "" && len(r.rows) > 0:
		r.open = false
	}
}

// leadsCounters reports whether a rare event starts a run with no header: common ones follow it.
func (r *textReader) leadsCounters(n int, c counter) bool {
	const lookAhead = 20
	for next := n + 1; next <= n+lookAhead && !strings.Contains(c.event, " "); next++ {
		var ok bool
		if c, _, ok = parseCounter(harness.Bare(r.Doc.Line(next))); !ok || isCommonEvent(c.event) {
			return ok
		}
	}
	return false
}

// isLaidOut tells a counter outside any run from prose such as "300 cycles".
func isLaidOut(line string, hasMetric bool) bool {
	return hasMetric || strings.Contains(harness.Bare(line), "     ") || strings.Contains(line, " msec ")
}

// parseCounter reads "[interval] [place] count [unit] event [# metric] [(noise)] [(running)]".
func parseCounter(line string) (c counter, hasMetric, ok bool) {
	line, metric, hasMetric := strings.Cut(line, "#")
	if word, rest := harness.Word(line); isInterval(word) {
		c.interval, line = parseDecimal(word), rest
	}
	if word, rest := harness.Word(line); !harness.StartsWithDigit(word) && !isUncounted(line) {
		var hasCount bool
		if c.place, hasCount, ok = parsePlace(word); !ok {
			return c, hasMetric, false
		}
		if line = rest; hasCount {
			_, line = harness.Word(line)
		}
	}
	count, rest := cutCount(line)
	tail := metric
	if i := strings.IndexAny(rest, "(["); i >= 0 {
		if rest, tail = rest[:i], rest[i:]+metric; strings.HasPrefix(tail, "(msec)") {
			c.unit = "msec"
		}
	}
	c.noise, c.running = parseTail(tail)
	for _, remark := range [...]string{" //", " <"} {
		rest, _, _ = strings.Cut(rest, remark)
	}
	c.event = strings.TrimSpace(rest)
	if word, event := harness.Word(c.event); event != "" {
		// A unit stands one space after its count, and an event further off.
		if word == "msec" || unit.Parse(word).Known() || len(word) <= 3 && strings.HasPrefix(rest, " "+word) {
			c.unit, c.event = word, event
		}
		c.event = strings.Join(strings.Fields(c.event), " ") // a cgroup follows its event
	}
	if c.event == "" || c.event[0] < 'A' {
		return c, hasMetric, false
	}
	if isUncounted(count) {
		c.value = math.NaN()
		return c, hasMetric, true
	}
	c.value = parseCount(count, c.unit, strings.Contains(metric, ","))
	if c.unit != "" || c.value != math.Trunc(c.value) {
		c.decimals = decimalsOf(count)
	}
	rate, rest := harness.Word(metric)
	rateUnit, _ := harness.Word(rest)
	c.setRate(rate, rateUnit)
	return c, hasMetric, !math.IsNaN(c.value)
}

// cutCount splits off a count, whose digits plain spaces may group.
func cutCount(line string) (count, rest string) {
	if isUncounted(line) {
		end := strings.IndexByte(line, '>') + 1
		return line[:end], line[end:]
	}
	end := 0
	for {
		word, _ := harness.Word(line[end:])
		end += strings.Index(line[end:], word) + len(word)
		if next := line[end:]; len(next) < 4 || next[0] != ' ' || !harness.IsWhole(next[1:4]) {
			return line[:end], next
		}
	}
}

// parseCount reads a count in any locale. perf prints no fraction of three digits, so a last
// group of three is whole, unless milliseconds were rounded to it by hand.
func parseCount(text, unitName string, hasDecimalComma bool) float64 {
	var value float64
	group, marks, mark := 0, 0, rune(0)
	for _, r := range text {
		switch {
		case r >= '0' && r <= '9':
			value, group = value*10+float64(r-'0'), group+1
		case group == 0 || group > 3 && marks > 0 || !strings.ContainsRune(".,'’ \u00a0\u202f\u2009", r):
			return math.NaN()
		default:
			group, marks, mark = 0, marks+1, r
		}
	}
	isMark := mark == '.' || mark == ','
	isRounded := marks == 1 && unitName == "msec" && (mark == ',') == hasDecimalComma
	switch {
	case group == 0 || len(text) > 40:
		return math.NaN()
	case marks == 0, group == 3 && !(isMark && isRounded):
		return value
	case isMark && (unitName != "" || group == 2 || group == 6):
		return value / math.Pow10(group)
	}
	return math.NaN()
}

// parseTail reads the "( +- 0.92% )" and "(29.45%)" that end a line. Old versions have "[29.45%]".
func parseTail(tail string) (noise, running float64) {
	noise = math.NaN()
	for {
		open := strings.IndexAny(tail, "([")
		if open < 0 {
			return noise, running
		}
		tail = tail[open+1:]
		end := strings.IndexAny(tail, "%()[]")
		if end < 0 || tail[end] != '%' {
			continue
		}
		if percent, ok := strings.CutPrefix(strings.TrimSpace(tail[:end]), "+-"); ok {
			noise = parseDecimal(strings.TrimSpace(percent))
		} else {
			running = parseDecimal(strings.TrimPrefix(percent, "scaled from "))
		}
	}
}
