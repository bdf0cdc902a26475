package perfstat

import (
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

var (
	// Delimited reads the output of -x, which has no header and no quoting.
	Delimited = source.Format{Name: "perf stat -x", Read: readDelimited,
		Detect: func(text string) bool { return findSeparator(text) != "" }}
	// JSON reads the output of -j.
	JSON = source.Format{Name: "perf stat -j", Read: readJSON,
		Detect: func(text string) bool { return strings.Contains(harness.Head(text), `"counter-value"`) }}
)

// findSeparator returns the separator of the first line that only perf would write, or "".
func findSeparator(text string) string {
	head := harness.Head(text)
	if !harness.Mentions("100.00", "100,00", "cycles", "instructions", "-clock", "-misses", "# started on")(head) {
		return ""
	}
	isFirst := true // so that no header stands over it
	isStarted := strings.HasPrefix(head, "# started on")
	for line := range strings.Lines(head) {
		isWhole := strings.Contains(line, "100.00") || strings.Contains(line, "100,00")
		if !isFirst && !isStarted && !isWhole {
			continue
		}
		for _, separator := range []string{";", "\t", "|", ","} {
			c, ok := parseDelimited(strings.TrimSpace(line), separator)
			if ok && (c.unit == "" || c.unit == "msec") && (isCommonEvent(c.event) && isFirst || isStarted ||
				(c.unit == "" || isCommonEvent(c.event)) && isWhole && c.running == 100) {
				return separator
			}
		}
		isFirst = isFirst && !strings.ContainsAny(line, ";\t|,")
	}
	return ""
}

func readDelimited(doc *source.Document) {
	separator := findSeparator(doc.FreeText())
	if separator == "" {
		return
	}
	r := newRuns(doc, "perf stat -x")
	for n, line := range doc.FreeLines() {
		if r.readStart(n, line) {
			continue
		}
		line = strings.Trim(line, " ")
		c, ok := parseDelimited(line, separator)
		switch follows := !doc.IsFree(n-1) || doc.Line(n-1) == ""; {
		case ok && (c.running > 0 || math.IsNaN(c.value) || !doc.Unterminated(n) && follows):
			r.add(n, c)
		case follows && strings.Contains(line, strings.Repeat(separator, 3)):
			doc.Skip(n, harness.Derived)
		case follows && strings.Contains(line, separator) && harness.StartsWithDigit(line):
			doc.Damaged(n, "a counter needs a number, a unit, an event and its running time")
		}
	}
	r.close()
}

// readStart recognises what comes before a run: the line that -o adds, or the death of the command.
func (r *runs) readStart(n int, line string) bool {
	if !strings.HasPrefix(line, "# started on ") {
		return r.readDeath(n, line)
	}
	r.start("", 0, false)
	r.Doc.Claim(n, source.Note)
	return true
}

// fields takes the fields of a line in turn.
type fields struct{ rest, separator string }

func (f *fields) peek() string {
	ahead := *f
	return ahead.next()
}

// next leaves off the quotes and spaces that a spreadsheet or a script may add.
func (f *fields) next() (field string) {
	field, f.rest, _ = strings.Cut(f.rest, f.separator)
	return strings.Trim(field, `" `)
}

// decimal takes a number, which a decimal comma may have split into two fields.
func (f *fields) decimal() string {
	field := f.next()
	if f.separator != "," || !harness.IsWhole(field) {
		return field
	}
	if fraction := strings.TrimSuffix(f.peek(), "%"); harness.IsWhole(fraction) && (len(fraction) == 2 || len(fraction) == 6) {
		return field + "," + f.next()
	}
	return field
}

// parseDelimited reads [interval] [place] count, unit, event, [cgroup] [noise] run time, running.
func parseDelimited(line, separator string) (c counter, ok bool) {
	f := fields{line, separator}
	if first := f.peek(); isInterval(first) {
		c.interval = parseDecimal(f.next())
	} else if first == "summary" {
		f.next()
	}
	if place, hasCount, ok := parsePlace(f.peek()); ok {
		c.place = place
		if f.next(); hasCount {
			f.next()
		}
	}
	count := f.decimal()
	c.value, c.unit, c.event = parseDecimal(count), f.next(), f.next()
	c.decimals = decimalsOf(count)
	if math.IsNaN(c.value) && !isUncounted(count) || c.event == "" || c.event[0] < 'A' || harness.StartsWithDigit(c.unit) {
		return c, false
	}
	// The terms of "cpu/event=0x3c,umask=1/" have commas of their own.
	if end := strings.IndexByte(f.rest, '/'); strings.Count(c.event, "/") == 1 && end >= 0 {
		c.event, f.rest = c.event+separator+f.rest[:end], f.rest[end:]
		c.event += f.next()
	}
	if cgroup := f.peek(); cgroup != "" && !harness.StartsWithDigit(cgroup) {
		c.event += " " + f.next()
	}
	c.noise = math.NaN()
	if ahead := f; strings.HasSuffix(ahead.decimal(), "%") {
		c.noise = parseDecimal(strings.TrimSuffix(f.decimal(), "%"))
	}
	if f.rest == "" { // as in old versions
		return c, true
	}
	runTime := parseDecimal(f.next())
	c.running = parseDecimal(f.decimal())
	c.setRate(f.next(), f.next())
	return c, runTime >= 0 && c.running <= 100
}

func readJSON(doc *source.Document) {
	r := newRuns(doc, "perf stat -j")
	for n, line := range doc.FreeLines() {
		if r.readStart(n, line) || !strings.HasPrefix(strings.TrimLeft(line, "[ \t"), "{") {
			continue
		}
		switch c, ok := parseJSON(line); {
		case ok:
			r.add(n, c)
		case strings.Contains(line, `"counter-`):
			doc.Damaged(n, "a counter needs a number, an event and its running time")
		case strings.Contains(line, `"metric-value"`), strings.Contains(line, `"metricgroup"`):
			doc.Skip(n, harness.Derived)
		}
	}
	r.close()
}

// parseJSON does without a JSON parser, since perf writes decimal commas and stray ones.
// Its objects are flat, and it escapes nothing.
func parseJSON(line string) (c counter, ok bool) {
	c.noise, c.running = math.NaN(), math.NaN()
	var rate string
	for {
		var name, value string
		_, line, _ = strings.Cut(line, `"`)
		if name, line, _ = strings.Cut(line, `"`); name == "" {
			return c, ok && c.event != "" && !math.IsNaN(c.running)
		}
		if line = strings.TrimLeft(line, " :"); strings.HasPrefix(line, `"`) {
			value, line, _ = strings.Cut(line[1:], `"`)
		} else if end := strings.IndexAny(line, `"}`); end >= 0 {
			value = strings.TrimRight(line[:end], ", ")
		}
		switch name {
		case "counter-value":
			c.value = parseDecimal(value)
			ok = !math.IsNaN(c.value) || isUncounted(value)
		case "metric-value":
			rate = value
		case "metric-unit":
			c.setRate(rate, value)
		case "unit":
			c.unit = value
		case "event":
			c.event = value
		case "cgroup":
			c.event = strings.TrimSpace(c.event + " " + value)
		case "variance":
			c.noise = parseDecimal(value)
		case "pcnt-running":
			c.running = parseDecimal(value)
		case "interval":
			c.interval = parseDecimal(value)
			if math.IsNaN(c.interval) {
				return c, false
			}
		case "cpu":
			c.place, _, _ = parsePlace("CPU" + value)
		case "core", "die", "socket", "node", "thread", "cluster", "cache":
			c.place = dataset.Label{Name: name, Value: value}
		}
	}
}
