// Package perfstat reads `perf stat`: its text in any locale, and its -x and -j output.
//
// A run, or one interval or processor of it, is one row with a column for each event, so that a
// formula can relate its counters. The figures that perf derives from them are left out.
package perfstat

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A counter is one event's line in any of the formats.
type counter struct {
	interval    float64       // when it ended, or 0
	place       dataset.Label // the processor, core, socket or thread
	event, unit string
	value       float64 // NaN if it was not counted
	noise       float64 // the standard error in percent, or NaN
	running     float64 // percent of the time, or 0
	decimals    int
	rate        harness.Figure // what perf derived from it, if anything
}

// runs gathers counters into rows.
type runs struct {
	*harness.Sheet
	doc      *source.Document
	command  string
	repeats  int  // of -r, where known
	headed   bool // the run began with a header, so only another header ends it
	interval float64
	ordinal  int // of the interval
	rows     map[dataset.Label]int
	first    map[int]string // the first event of each of rows
	seen     map[rowEvent]int
	latest   *dataset.Summary
	value    float64         // that latest describes
	failure  dataset.Failure // of the command whose counters come next
	means    meanTest
}

type rowEvent struct {
	row   int
	event string
}

func newRuns(doc *source.Document, format string) *runs {
	return &runs{Sheet: harness.NewSheet(doc, format), doc: doc,
		rows: map[dataset.Label]int{}, first: map[int]string{}, seen: map[rowEvent]int{}}
}

// start begins a run.
func (r *runs) start(command string, repeats int, headed bool) {
	r.doc.Omits = dataset.ExitStatus
	r.command, r.repeats, r.headed, r.interval, r.ordinal = command, repeats, headed, 0, 0
	r.forgetRows()
}

func (r *runs) forgetRows() {
	// Clearing a map that once was large would cost its whole size for every run.
	if r.latest = nil; len(r.seen) > 256 {
		r.rows, r.first, r.seen = map[dataset.Label]int{}, map[int]string{}, map[rowEvent]int{}
	}
	clear(r.rows)
	clear(r.first)
	clear(r.seen)
}

// row returns the current row of a place.
func (r *runs) row(n int, place dataset.Label) int {
	row, ok := r.rows[place]
	if !ok {
		// Intervals go by number, since no two runs agree on the nanosecond at which they end.
		interval := dataset.Label{Name: "interval"}
		if r.ordinal > 0 {
			interval.Value = strconv.Itoa(r.ordinal)
		}
		row = r.Row(n, harness.Context("command", r.command), interval, place)
		r.rows[place] = row
		if r.failure != dataset.NoFailure {
			r.Fail(row, r.failure)
			r.failure = dataset.NoFailure
		}
	}
	return row
}

func (r *runs) add(n int, c counter) {
	spelling := c.event
	c.normalise()
	if c.interval != r.interval {
		if c.interval < r.interval {
			r.ordinal = 0
		}
		if r.interval = c.interval; c.interval > 0 {
			r.ordinal++
		}
		r.forgetRows()
	}
	if r.latest = nil; math.IsNaN(c.value) {
		r.Doc.Skip(n, "an event that was not counted or is not supported")
		return
	}
	if row, ok := r.rows[c.place]; ok && !r.headed && c.interval == 0 && r.first[row] == c.event {
		r.start("", 0, false)
	}
	row := r.row(n, c.place)
	if r.first[row] == "" {
		r.first[row] = c.event
	}
	// An event can be in several groups, each of which counts it apart.
	key := rowEvent{row, c.event}
	if r.seen[key]++; r.seen[key] > 1 {
		c.event += " #" + strconv.Itoa(r.seen[key])
	}
	column := r.Define(c.event, c.unit, describeEvent)
	if !strings.HasPrefix(c.event, spelling) {
		column.Header = strings.Clone(spelling)
	}
	r.set(n, row, column, harness.Figure{Value: c.value, Decimals: c.decimals})
	r.means.see(row, c)
	r.qualify(c.noise, c.running)
}

func (r *runs) set(n, row int, column *dataset.Column, f harness.Figure) {
	f.PutSummary(column, row, dataset.Summary{Line: n, N: r.repeats})
	r.latest, r.value = column.Summary(row), f.Value
	r.Doc.Claim(n, source.Result)
}

// qualify gives the latest value its noise and its share of the time.
func (r *runs) qualify(noise, running float64) {
	if r.latest == nil {
		return
	}
	if stdErr := r.value * noise / 100; stdErr >= 0 && !math.IsInf(stdErr, 0) {
		r.latest.Kind, r.latest.Error = dataset.StdErr, stdErr
	}
	if running > 0 && running < 100 {
		r.latest.Running = running / 100
	}
}

func describeEvent(m *dataset.Metric) {
	if m.Better == unit.Unknown && slices.Contains([]string{"branches", "context-switches"}, plainEvent(m.Name)) {
		m.Better = unit.Lower
	}
}

// close lets "cycles" find "cycles:u" or "cpu_core/cycles/", unless several events would answer.
func (r *runs) close() {
	if !r.means.shown() {
		r.widenErrors()
	}
	r.Close()
	spellings := map[string]int{}
	for _, c := range r.Columns {
		spellings[plainEvent(c.Name)]++
	}
	for _, c := range r.Columns {
		if plain := plainEvent(c.Name); plain != c.Name && spellings[plain] == 1 {
			c.Header = strings.Clone(plain)
		}
	}
}

// plainEvent removes an event's modifiers, and the name of the processor's counting unit.
func plainEvent(event string) string {
	if parts := strings.Split(event, "/"); len(parts) == 3 && harness.StartsWith(parts[0], "cpu", "arm", "apple") {
		event = parts[1]
	}
	if name, modifiers, ok := strings.Cut(event, ":"); ok && strings.Trim(modifiers, "ukhIGHpPSDWebR") == "" {
		event = name
	}
	return usualName(event)
}

// usualName picks one of the names that versions of perf give to an event.
func usualName(event string) string {
	switch event {
	case "cpu-cycles":
		return "cycles"
	case "branch-instructions":
		return "branches"
	case "cs":
		return "context-switches"
	case "faults":
		return "page-faults"
	case "migrations":
		return "cpu-migrations"
	case "idle-cycles-frontend":
		return "stalled-cycles-frontend"
	case "idle-cycles-backend":
		return "stalled-cycles-backend"
	}
	return event
}

// normalise undoes what differs between versions of perf, so that their counters pair.
func (c *counter) normalise() {
	pmu, event := "", c.event
	if slash := strings.IndexByte(event, '/'); slash >= 0 {
		pmu, event = event[:slash+1], event[slash+1:]
	}
	end := strings.IndexAny(event+":", ":/ ")
	if usual := usualName(event[:end]); usual != event[:end] {
		c.event = pmu + usual + event[end:]
	}
	// Clocks without a unit are in milliseconds in old versions, and whole nanoseconds in some new ones.
	switch {
	case c.unit != "" || !isClock(c.event):
	case c.decimals > 0:
		c.unit = "msec"
	default:
		c.unit = "ns"
	}
}

func isClock(event string) bool {
	event = plainEvent(event)
	return event == "task-clock" || event == "cpu-clock"
}

// readDeath recognises what perf prints when its command is killed. It says nothing of an exit code.
func (r *runs) readDeath(n int, line string) bool {
	_, reason, _ := strings.Cut(line, ": ")
	if !slices.Contains(vocabulary.FaultNames[:], reason) && !slices.Contains(vocabulary.KillNames[:], reason) {
		return false
	}
	r.failure = dataset.Crashed
	r.Doc.Claim(n, source.Note)
	return true
}

// isCommonEvent reports whether an event is enough to recognise a line that has no header.
func isCommonEvent(event string) bool {
	switch plainEvent(event) {
	case "task-clock", "cpu-clock", "cycles", "instructions", "context-switches", "cpu-migrations",
		"page-faults", "branches", "branch-misses", "cache-references", "cache-misses":
		return true
	}
	return false
}

// parsePlace reads "CPU3", "S0-D0-C1", "N0" or a thread's "name-4711". The kinds that gather
// several processors are followed by a count of them.
func parsePlace(word string) (place dataset.Label, hasCount, ok bool) {
	last := word[strings.LastIndexByte(word, '-')+1:]
	level := strings.TrimRight(last, "0123456789")
	switch name := placeLevels[level]; {
	case level == last || harness.StartsWithDigit(word):
	case level == "CPU":
		return dataset.Label{Name: "processor", Value: word}, false, true
	case name != "" && harness.StartsWith(word, "S", "N"):
		return dataset.Label{Name: name, Value: word}, true, true
	case level == "":
		return dataset.Label{Name: "thread", Value: word}, false, true
	}
	return place, false, false
}

var placeLevels = map[string]string{"S": "socket", "D": "die", "C": "core", "N": "node", "CLS": "cluster", "ID": "cache"}

// isInterval reports whether a word is the time that -I prints, always to the nanosecond.
func isInterval(word string) bool {
	seconds, nanos, _ := strings.Cut(word, ".")
	return len(nanos) == 9 && harness.IsWhole(seconds) && harness.IsWhole(nanos)
}

// parseDecimal reads a number whose last mark, if it has one, is the decimal mark.
// It returns NaN for anything else.
func parseDecimal(text string) float64 {
	mark := byte('.')
	if i := strings.LastIndexAny(text, ".,"); i >= 0 {
		mark = text[i]
	}
	if value, ok := number.Parse(text, mark); ok {
		return value
	}
	return math.NaN()
}

// decimalsOf counts the digits after a number's last mark.
func decimalsOf(text string) int {
	if mark := strings.LastIndexAny(text, ".,"); mark >= 0 {
		return len(text) - mark - 1
	}
	return 0
}

func isUncounted(text string) bool {
	return harness.StartsWith(text, "<not counted>", "<not supported>")
}
