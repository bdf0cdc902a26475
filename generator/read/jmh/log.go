package jmh

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

var modeNames = map[string]string{"Throughput": "thrpt", "Average time": "avgt", "Sampling time": "sample",
	"Single shot invocation time": "ss"}

// A logReader follows the console log. A benchmark's iterations, its "Result" block and its row in
// the closing table describe one measurement, so they become one result.
type logReader struct {
	doc     *source.Document
	results *[]*result
	latest  map[string]*result // by key, for the table's rows to find
	runtime string             // from a header that no benchmark followed

	run       *result // the benchmark in progress
	fork      int
	moreForks bool
	warming   bool  // the fork or iteration in progress only warms up
	warmUp    bool  // the fork in progress only warms up
	awaited   await // a score that is yet to be printed
	metric    string
	forkOf    map[string]int // the fork of each metric's last sample
	index     map[string]int // of each metric in run.scores
}

type await uint8

const (
	nothing await = iota
	iteration
	summary
	finished // the summaries have begun, so what follows is detail
)

func (l *logReader) read(n int, line string, words []string) {
	indented := strings.HasPrefix(line, "  ")
	line = strings.TrimSpace(line)
	if setting, ok := strings.CutPrefix(line, "# "); ok && l.setting(n, setting) {
		return
	}
	switch {
	case len(words) > 1 && words[0] == "Iteration" && strings.HasSuffix(words[1], ":") && (l.run != nil || l.fork > 0):
		l.begin()
		l.warming, l.awaited = l.warmUp, iteration
		l.sample(n, "", words[2:])
		if why := failureIn(line); why != dataset.NoFailure {
			l.fail(n, why)
		}
	case l.run == nil && strings.HasPrefix(line, `Result "`) && strings.Contains(l.doc.Line(n+1), "9%)"):
		l.begin()
		l.beginSummary(n, line)
	case l.run != nil && len(words) == 0 && l.fork == 0 && l.awaited == finished:
		l.end()
	case l.run == nil || len(words) == 0:
	case !l.started() && words[0] != "Result":
	case strings.HasPrefix(line, "```"):
		l.end()
	case words[0] == "Result" || words[0] == "Result:" || strings.HasPrefix(line, "Secondary result "):
		l.beginSummary(n, line)
	case failureIn(line) != dataset.NoFailure:
		l.awaited = nothing
		l.fail(n, failureIn(line))
	case l.awaited == iteration:
		l.sample(n, "", words)
	case l.awaited == summary:
		l.summary(n, words)
	case l.awaited == nothing && len(l.run.scores) > 0 && strings.HasSuffix(words[0], ":") && indented:
		l.sample(n, l.run.metricName(words[0]), words[1:])
	default:
		l.doc.Skip(n, logDetail)
	}
}

// failureIn recognises what JMH prints in place of an iteration's score, or beside it.
func failureIn(line string) dataset.Failure {
	switch {
	case strings.Contains(line, "(benchmark timed out"), strings.Contains(line, "(*interrupt*)"):
		return dataset.TimedOut
	case strings.Contains(line, "<failure"):
		return dataset.Crashed
	case strings.Contains(line, "<forked VM failed"):
		return dataset.NonZeroExit
	}
	return dataset.NoFailure
}

func (l *logReader) fail(n int, why dataset.Failure) {
	if l.run.failure == dataset.NoFailure {
		l.run.failure = why
		l.score(n, "")
		l.run.scores[0].Line = n
	}
	if why != dataset.TimedOut {
		l.moreForks = false // JMH gives up on the benchmark
	}
	l.doc.Claim(n, source.Result)
}

var headerKeys = []string{"VM options", "Blackhole mode", "Measurement", "Timeout", "Benchmark", "Parameters", "***", "WARNING"}

const logDetail = "detail in JMH's log"

// setting reads a line that starts with "#", and reports whether it was JMH's.
func (l *logReader) setting(n int, text string) bool {
	key, value, _ := strings.Cut(text, ":")
	value = strings.TrimSpace(value)
	switch {
	case key == "JMH version", key == "VM version", key == "VM invoker", key == "Warmup", key == "Threads",
		key == "Benchmark" && l.run == nil && strings.Contains(value, "."), // pasted from there on
		key == "Benchmark mode", strings.HasPrefix(key, "JMH ") && strings.Contains(key, "(released"):
		// Before version 1.0 each fork repeated the header, which then had no version in it.
		if l.fork > 0 && (!l.moreForks || strings.Contains(key, "version") || key[0] == 'J') {
			l.end()
		}
		l.begin()
	case key == "Fork", key == "Warmup Fork":
		l.fork++
		this, all, _ := strings.Cut(value, " of ")
		l.warmUp, l.moreForks, l.awaited = key != "Fork", this != all, nothing
	case strings.HasPrefix(key, "Warmup Iteration"):
		l.warming, l.awaited = true, nothing
		if why := failureIn(text); why != dataset.NoFailure && l.run != nil {
			l.fail(n, why)
		} else {
			l.doc.Skip(n, "warm-up")
		}
		return true
	case strings.HasPrefix(key, "Run complete"):
		l.end()
	case key != "Run progress" && (l.run == nil || !l.started() && !harness.StartsWith(key, headerKeys...)):
		return false
	}
	first, _, _ := strings.Cut(value, ",")
	switch key {
	case "VM version":
		l.run.runtime = first
	case "Threads":
		l.run.threads, _, _ = strings.Cut(value, " ")
	case "Benchmark mode":
		l.run.mode = modeNames[first]
	case "Benchmark":
		l.run.setName(value)
	case "Parameters":
		l.run.params = parseParams(value)
	}
	l.doc.Claim(n, source.Note)
	return true
}

// parseParams reads "(size = 10, text = a, b)".
func parseParams(text string) []dataset.Label {
	var params []dataset.Label
	pieces := strings.Split(strings.TrimSuffix(strings.TrimPrefix(text, "("), ")"), " = ")
	name := pieces[0]
	for i, value := range pieces[1:] {
		next := ""
		if comma := strings.LastIndex(value, ", "); comma >= 0 && i+2 < len(pieces) {
			value, next = value[:comma], value[comma+2:]
		}
		if name != "" && value != "" {
			params = append(params, harness.Param(name, value))
		}
		name = next
	}
	return params
}

// started tells a benchmark in progress from a few lines of a header, pasted above a table.
func (l *logReader) started() bool { return l.fork > 0 || l.run.name != "" }

func (l *logReader) begin() {
	if l.run == nil {
		l.run, l.forkOf, l.index = &result{}, map[string]int{}, map[string]int{}
	}
}

// score returns the run's score for a metric, adding it if need be.
func (l *logReader) score(n int, metric string) *score {
	i, ok := l.index[metric]
	if !ok {
		i = len(l.run.scores)
		l.index[metric] = i
		l.run.scores = append(l.run.scores, score{secondary: metric, value: math.NaN(), Summary: dataset.Summary{Line: n}})
	}
	return &l.run.scores[i]
}

// sample reads an iteration's score. The benchmark's own output may push it to a later line.
func (l *logReader) sample(n int, metric string, words []string) {
	found, ok := parseScore(words)
	if ok = ok && found.N == 0 && (metric != "" || strings.Contains(found.unit, "op")); !ok || math.IsNaN(found.value) {
		l.doc.Skip(n, logDetail)
		return
	}
	l.awaited = nothing
	if l.warming {
		l.doc.Skip(n, "warm-up")
		return
	}
	if l.doc.Unterminated(n) && isCut(found.unit) {
		l.doc.Damaged(n, harness.CutShort)
		return
	}
	s := l.score(n, metric)
	if s.Processes == nil || l.forkOf[metric] != l.fork {
		s.Processes, l.forkOf[metric] = append(s.Processes, 0), l.fork
	}
	s.Processes[len(s.Processes)-1]++
	s.Samples, s.unit, s.Approximate = append(s.Samples, found.value), found.unit, s.Approximate || found.Approximate
	l.doc.Claim(n, source.Result)
}

// beginSummary reads `Result "org.example.Codec.encode":`, which old versions follow with the score.
func (l *logReader) beginSummary(n int, line string) {
	l.metric, l.moreForks = "", false
	_, rest, _ := strings.Cut(line, ":")
	if parts := strings.Split(line, `"`); len(parts) == 3 {
		var named benchmark
		l.metric, rest = named.setName(parts[1]), strings.TrimPrefix(parts[2], ":")
		if l.run.name == "" {
			l.run.name = named.name
		}
		if l.metric == "" && (line[0] == 'S' || l.awaited == finished) {
			l.metric = l.run.metricName(parts[1])
		}
	}
	l.awaited = summary
	l.doc.Claim(n, source.Header)
	if words := strings.Fields(rest); len(words) > 0 {
		l.summary(n, words)
	}
}

func (l *logReader) summary(n int, words []string) {
	if len(words) == 3 && words[0] == "N" {
		l.score(n, l.metric).N = harness.Count(words[2])
		l.doc.Claim(n, source.Result)
		return
	}
	if len(words) > 2 && words[0] == "mean" {
		words = words[2:]
	}
	l.awaited = finished
	found, ok := parseScore(words)
	if !ok || l.doc.Unterminated(n) && isCut(found.unit) {
		l.doc.Skip(n, logDetail)
		return
	}
	s := l.score(n, l.metric)
	found.secondary, found.Line, found.N = l.metric, n, s.N
	// The iterations are samples of an average, but not of a sum or a maximum.
	if kind := words[len(words)-1]; kind == "[Average]" || kind[0] != '[' {
		found.Samples, found.Processes, found.Approximate = s.Samples, s.Processes, found.Approximate || s.Approximate
	} else {
		found.Kind, found.Error, found.Confidence = dataset.NoError, 0, 0
	}
	*s = found
	l.doc.Claim(n, source.Result)
}

// end closes the benchmark in progress. One that was cut off stands on its iterations so far.
func (l *logReader) end() {
	run, sawHeader := l.run, l.run != nil && l.run.mode != ""
	if run == nil {
		l.fork = 0
		return
	}
	*l = logReader{doc: l.doc, results: l.results, latest: l.latest}
	if len(run.scores) == 0 {
		l.runtime = run.runtime
		return
	}
	if run.name == "" {
		l.doc.Damaged(run.scores[0].Line, "the log does not say which benchmark these iterations are of")
		return
	}
	for i := range run.scores {
		s := &run.scores[i]
		if math.IsNaN(s.value) && s.secondary == "" && s.Samples != nil {
			s.value = mean(s.Samples)
		}
		if s.N == 0 && sawHeader {
			s.N = len(s.Samples)
		}
		if s.Approximate && !math.IsNaN(s.value) && s.value >= 0.001 {
			s.Approximate, s.Samples = false, nil
		}
		if s.Approximate || !sawHeader || s.Samples == nil {
			s.Samples, s.Processes = nil, nil
		}
	}
	l.latest[run.key()] = run
	*l.results = append(*l.results, run)
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v / float64(len(values))
	}
	return sum
}

func (b *benchmark) key() string {
	parts := []string{b.name, b.mode}
	for _, p := range b.params {
		parts = append(parts, p.Value)
	}
	return strings.Join(parts, "\n")
}

// merge gives a row of the table what the log said of it, and withdraws the log's copy.
// A row whose score differs is from another run, and both are kept.
func (l *logReader) merge(b *benchmark, s *score) {
	if b.runtime = l.runtime; len(l.latest) == 0 {
		return
	}
	run := l.latest[b.key()]
	if run != nil && (b.pkg == "" || strings.Contains("."+run.pkg, "."+b.pkg[:1])) {
		b.pkg, b.threads, b.runtime = run.pkg, run.threads, run.runtime
	} else if run = l.latest[b.name+"\n"]; run == nil {
		return
	}
	i := slices.IndexFunc(run.scores, func(logged score) bool { return logged.secondary == s.secondary })
	if i < 0 || run.scores[i].value != s.value || run.failure != dataset.NoFailure {
		return
	}
	if logged := run.scores[i]; max(s.N, 1) == len(logged.Samples) || b.mode == "sample" {
		s.Samples, s.Processes = logged.Samples, logged.Processes
	}
	run.scores[i].value = math.NaN()
}
