package hyperfine

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// Console reads what hyperfine prints.
var Console = source.Format{Name: "hyperfine", Read: readConsole,
	Detect: harness.Mentions("Time (mean ", "Time (abs ", stopped, killed)}

// hyperfine stops with one of these at the first run that fails, unless it is told to ignore failures.
const (
	stopped = "Error: Command terminated with non-zero exit code"
	killed  = "Error: The process has been terminated by a signal"
)

func readConsole(doc *source.Document) {
	var (
		results   []*result
		command   string
		latest    *result // until the next command starts
		inSummary bool
		figures   []harness.Figure
	)
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		_, rest, _ := strings.Cut(line, "):")
		switch name, starts := cutCommand(line); {
		case starts:
			command, latest, inSummary = name, nil, false
			doc.Claim(n, source.Header)
		case harness.StartsWith(line, "Time (mean ", "Time (abs "):
			r := result{line: n, command: command}
			command, latest = "", nil
			if !r.readTime(rest, strings.HasPrefix(line, "Time (abs ")) {
				doc.Damaged(n, "the time or its unit is missing or malformed")
				continue
			}
			doc.Claim(n, source.Result)
			results = append(results, &r)
			latest = &r
		case command != "" && strings.HasPrefix(line, "Error: "):
			failure := dataset.NonZeroExit
			if strings.HasPrefix(line, killed) {
				failure = dataset.Crashed
			}
			results = append(results, &result{line: n, command: command, failure: failure})
			command = ""
		case latest == nil:
		case strings.HasPrefix(line, "Range (min "):
			if figures = harness.Figures(figures[:0], rest); latest.readRange(n, figures) {
				doc.Claim(n, source.Result)
			} else {
				doc.Damaged(n, "a range needs two times")
			}
		case strings.HasPrefix(line, "Warning: "):
			if strings.Contains(line, "non-zero exit code") {
				latest.failure = dataset.NonZeroExit
			}
			doc.Skip(n, "hyperfine's advice")
		case line == "Summary", line == "Relative speed comparison":
			inSummary = true
			fallthrough
		case inSummary && (strings.HasSuffix(line, " ran") || harness.StartsWithDigit(line)):
			doc.Skip(n, harness.Derived)
		default:
			inSummary = inSummary && line == ""
		}
	}
	fill(harness.NewSheet(doc, "hyperfine"), results)
}

// cutCommand reads "Benchmark 1: make", which older versions number "#1".
func cutCommand(line string) (command string, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, "*"), "Benchmark ")
	ordinal, command, _ := strings.Cut(rest, ":")
	if !ok || !harness.IsWhole(strings.TrimPrefix(ordinal, "#")) {
		return "", false
	}
	return grid.Plain(strings.TrimSpace(strings.TrimPrefix(command, "**"))), true
}

// readTime reads "3.0 ms ± 1.0 ms [User: 1.8 ms, System: 0.6 ms]".
func (r *result) readTime(text string, isSingle bool) bool {
	wall, cpu, _ := strings.Cut(text, "[")
	var buffer [2]harness.Figure
	figures := harness.Figures(buffer[:0], wall)
	if len(figures) == 0 || !isTime(figures[0]) {
		return false
	}
	r.time = figures[0]
	if isSingle {
		r.detail.N = 1
	} else if len(figures) > 1 && figures[1].Unit == r.time.Unit {
		r.detail = harness.Spread(figures[1].Value, 0)
	}
	if figures = harness.Figures(buffer[:0], cpu); len(figures) >= 2 && isTime(figures[0]) && isTime(figures[1]) {
		r.others = append(make([]other, 0, 4), other{"user", figures[0]}, other{"system", figures[1]})
	}
	return true
}

func (r *result) readRange(line int, figures []harness.Figure) bool {
	if len(figures) < 2 || !isTime(figures[0]) || !isTime(figures[1]) {
		return false
	}
	r.extremes, r.rangeLine = []other{{"min", figures[0]}, {"max", figures[1]}}, line
	if len(figures) > 2 && figures[2].Unit == "runs" {
		r.detail.N = figures[2].Count()
	}
	return true
}

func isTime(f harness.Figure) bool { return unit.Parse(f.Unit).Base == unit.Seconds }
