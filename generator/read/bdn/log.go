package bdn

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

const logStart = "// Benchmark: "

// A logReader follows the lines around summary tables: the machine's description, and the log,
// whose measurements become the samples of the table's rows.
type logReader struct {
	doc *source.Document
	environment
	cpuLine int
	inLog   bool
	runs    []*run // since the last table
	waiting *runIndex
	stale   bool // a table has followed the runs
}

// A run is what the log says of one benchmark.
type run struct {
	labels    []dataset.Label // method, class, job, then parameters
	line      int
	samples   []float64 // in nanoseconds
	processes []int
	launched  bool
	mean      float64
	taken     bool // by a row of a table
	failed    bool
}

func (l *logReader) read(n int, line string) {
	text := strings.TrimSpace(line)
	switch {
	case strings.HasPrefix(text, logStart):
		if l.stale {
			l.runs, l.waiting, l.stale = nil, nil, false
		}
		l.runs, l.inLog = append(l.runs, &run{labels: displayLabels(l.doc, text[len(logStart):])}), true
	case strings.HasPrefix(text, "// * ") && strings.HasSuffix(text, " *"), strings.HasPrefix(text, "// ***** "):
		l.inLog = !strings.Contains(text, "End") && !strings.Contains(text, "cleanup") && !strings.Contains(text, "Summary")
	case !l.inLog && l.readEnvironment(n, strings.TrimSpace(harness.Uncomment(text))):
		l.doc.Claim(n, source.Note)
		return
	case strings.HasPrefix(text, "```"):
		l.inLog = false
		return
	case !l.inLog || text == "":
		return
	case len(l.runs) > 0 && !l.stale && l.runs[len(l.runs)-1].read(n, text):
		l.doc.Claim(n, source.Result)
		return
	}
	l.doc.Skip(n, "detail in BenchmarkDotNet's log")
}

func (l *logReader) readEnvironment(n int, text string) bool {
	switch {
	case harness.StartsWith(text, "BenchmarkDotNet v", "BenchmarkDotNet=v", "BenchmarkDotNet.Core=v", "BenchmarkDotNet-Dev=v"):
		_, os, _ := strings.Cut(text, ", ")
		l.environment, l.cpuLine = environment{os: runtimeName(strings.TrimPrefix(os, "OS="))}, n+1
	case l.cpuLine == 0 || n > l.cpuLine+maxEnvironmentLines:
		return false
	case strings.HasPrefix(text, "OS="):
		l.os = runtimeName(text[len("OS="):])
	case strings.HasPrefix(text, "Processor="), n == l.cpuLine && strings.Contains(text, " CPU"):
		l.cpu, _, _ = strings.Cut(strings.TrimPrefix(text, "Processor="), ",")
	case strings.Contains(text, " : "):
		// The host's line comes first. With several jobs, a column tells their runtimes.
		if _, runtime, _ := strings.Cut(text, " : "); l.runtime == "" || n > 2 && strings.Contains(l.doc.Line(n-1), "[Host]") && !strings.Contains(l.doc.Line(n+1), " : ") {
			l.runtime = runtimeName(runtime)
		}
	default:
		return strings.HasPrefix(text, ".NET ") || strings.Contains(text, "=") && !strings.Contains(text, "|")
	}
	return true
}

const maxEnvironmentLines = 20

// displayLabels reads "Lists.Add: ShortRun(IterationCount=3) [Size=10, Kind=a]".
func displayLabels(doc *source.Document, display string) []dataset.Label {
	name, rest, _ := strings.Cut(display, ": ")
	if end := strings.Index(display, "': "); end >= 0 && strings.Contains(name, ".'") {
		name, rest = display[:end+1], display[end+len("': "):]
	}
	typeName, method, _ := strings.Cut(name, ".")
	jobText, params, _ := strings.Cut(rest, " [")
	id, settings, _ := strings.Cut(jobText, "(")
	labels := []dataset.Label{label(doc, "Method", method), label(doc, class, typeName), label(doc, job, id)}
	for setting := range strings.SplitSeq(strings.TrimSuffix(settings, ")"), ", ") {
		if runtime, ok := strings.CutPrefix(setting, "Runtime="); ok {
			labels = append(labels, label(doc, "Runtime", runtime))
		}
	}
	return append(labels, paramLabels(strings.TrimSuffix(params, "]"), ", ")...)
}

// paramLabels reads "Size=10, Kind=a". A piece with no "=" continues the value before it.
func paramLabels(text, separator string) []dataset.Label {
	var labels []dataset.Label
	start := 0 // of the last value
	for at := 0; at < len(text); {
		piece, _, _ := strings.Cut(text[at:], separator)
		if name, _, ok := strings.Cut(piece, "="); ok && name != "" {
			labels, start = append(labels, harness.Param(name, "")), at+len(name)+1
		}
		if at += len(piece); len(labels) > 0 {
			labels[len(labels)-1].Value = text[start:at]
		}
		at += len(separator)
	}
	return labels
}

// read takes "WorkloadResult 1: 8192 op, 600501708.00 ns, 73.3034 us/op". The other stages are
// warm-ups, or come before the overhead and the outliers are taken out.
func (r *run) read(n int, text string) bool {
	r.launched = r.launched || strings.HasPrefix(text, "// Launch: ")
	if harness.StartsWith(text, "No Workload Results were obtained", "ExitCode != 0 and no results reported") {
		r.failed, r.line = true, n
		return true
	}
	if !strings.HasPrefix(text, "WorkloadResult") && !strings.HasPrefix(text, "Result ") {
		return false
	}
	_, figures, _ := strings.Cut(text, ": ")
	words := strings.Fields(figures)
	if len(words) < 4 || words[3] != "ns," {
		return false
	}
	operations, _ := number.Parse(words[0], '.')
	total, ok := number.Parse(strings.Replace(words[2], ",", ".", 1), '.')
	if !ok || operations < 1 {
		return false
	}
	if r.launched || r.processes == nil {
		r.processes, r.launched = append(r.processes, 0), false
	}
	r.processes[len(r.processes)-1]++
	r.samples, r.line = append(r.samples, total/operations), n
	r.mean += (total/operations - r.mean) / float64(len(r.samples))
	return true
}

func (l *logReader) summarised() { l.stale, l.inLog, l.cpuLine = true, false, 0 }

// complete adds the environment to a row's labels and, if the log has the row, its samples.
func (l *logReader) complete(labels []dataset.Label, mean float64, u unit.Unit, d *dataset.Summary) []dataset.Label {
	if l.waiting == nil {
		l.waiting = newRunIndex(l.runs)
	}
	value := func(name string) string {
		if i := slices.IndexFunc(labels, func(l dataset.Label) bool { return l.Name == name }); i >= 0 {
			return labels[i].Value
		}
		return ""
	}
	factor, _ := unit.Parse("ns").To(u)
	// The table rounds its means to three digits or more.
	r := l.waiting.take(value(dataset.Benchmark), labels, func(r *run) bool {
		return math.Abs(r.mean*factor-mean) <= 0.005*mean && !slices.ContainsFunc(r.labels, func(own dataset.Label) bool {
			return value(own.Name) != "" && value(own.Name) != own.Value
		})
	})
	if r != nil {
		d.N, d.Samples, d.Processes = len(r.samples), dataset.Summary{Samples: r.samples}.Scaled(factor).Samples, r.processes
	}
	if len(l.runs) > 0 && value(class) == "" {
		// Without a column for it, a table is of one class.
		labels = append(labels, l.runs[len(l.runs)-1].labels[1])
	}
	for _, context := range l.labels() {
		if value(context.Name) == "" {
			labels = append(labels, context)
		}
	}
	return labels
}

// writeUnsummarised adds the benchmarks of a log that ends before its table.
func (l *logReader) writeUnsummarised(t *harness.Sheet) {
	if l.stale {
		return
	}
	for _, r := range l.runs {
		switch {
		case r.failed:
			t.FailedRow(r.line, dataset.Failed, r.labels...)
		case r.samples != nil:
			summary := dataset.Summary{N: len(r.samples), Samples: r.samples, Processes: r.processes}
			t.Main(harness.Time, "ns").SetSummary(t.Row(r.line, r.labels...), r.mean, summary)
		}
	}
}
