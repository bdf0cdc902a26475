package gobench

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// A crash is the end of a test binary. Its stack trace may yet say which benchmark was running.
type crash struct {
	line   int
	why    dataset.Failure
	name   string
	traced bool // a stack trace has begun, so the line was no mere output of a benchmark
	placed bool // the trace has named a benchmark
}

// crashIn recognises the first line that the runtime or the go command prints for a crash.
func crashIn(line string) dataset.Failure {
	switch {
	case harness.StartsWith(line, "panic: test timed out", "Test killed with ", "*** Test killed with "):
		return dataset.TimedOut
	case harness.StartsWith(line, "panic: ", "fatal error: ", "signal: ", "runtime: goroutine stack exceeds",
		"SIGQUIT: ", "SIGSEGV: ", "SIGILL: ", "SIGBUS: ", "SIGABRT: "):
		return dataset.Crashed
	case isStopped(line):
		return dataset.CutShort
	case strings.HasPrefix(line, "exit status "):
		return dataset.NonZeroExit
	}
	return dataset.NoFailure
}

// isStopped recognises what a shell or a CI system prints when the go command itself is killed.
func isStopped(line string) bool {
	switch line {
	case "Killed", "Killed: 9", "Terminated", "Terminated: 15", "^C", "^Csignal: interrupt":
		return true
	}
	return harness.StartsWith(line, "Error: The operation was canceled", "##[error]The operation was canceled")
}

// readCrash reads the lines of a crash, and reports whether this is one.
func (s *stream) readCrash(n int, words []string) bool {
	if s.crash == nil && !mayCrash(words[0]) {
		return false
	}
	line := strings.Join(words, " ")
	why := crashIn(line)
	switch c := s.crash; {
	case why == dataset.CutShort && c == nil && s.ending != source.Unfinished:
		return false
	case why == dataset.NonZeroExit && (c != nil || s.failure != ""):
		s.endCrash()
	case why != dataset.NoFailure && c == nil:
		s.crash = &crash{line: n, why: why, name: s.pending}
	case c == nil:
		return false
	case why == dataset.TimedOut:
		c.why = why
	case words[0] == "goroutine":
		c.traced = true
	case !c.traced, !strings.HasSuffix(line, ")") && !strings.Contains(line, ".go:") && words[0] != "created":
		return false
	case !c.placed:
		s.place(line)
	}
	s.note(n, source.Note)
	return true
}

// mayCrash spares most lines the search for a crash.
func mayCrash(first string) bool {
	switch first {
	case "fatal", "exit", "Test", "***", "Killed", "Terminated", "^C", "##[error]The":
		return true
	}
	return strings.HasSuffix(first, ":")
}

// place names the crash after a frame such as "example.com/ring.BenchmarkPop.func1(0xc000)".
func (s *stream) place(frame string) {
	_, rest, found := strings.Cut(frame, "."+prefix)
	end := strings.IndexAny(rest, ".(")
	if !found || end < 0 || !strings.HasSuffix(frame, ")") {
		return
	}
	function := prefix + rest[:end]
	isWithin := func(name string) bool {
		return name == function || harness.StartsWith(name, function+"/", function+"-")
	}
	// As the process dies, it may still print the benchmark's name, or a result of no iterations.
	s.crash.name, s.crash.placed = function, true
	if isWithin(s.pending) {
		s.crash.name = s.pending
	}
}

// endCrash records the crash in progress, if there is one.
func (s *stream) endCrash() {
	if c := s.crash; c != nil {
		s.crash = nil
		s.fail(c.line, c.why, cmp.Or(c.name, harness.WholeRun))
	}
}

// readFail reads "--- FAIL: BenchmarkSort/small", which is then repeated for each enclosing benchmark.
func (s *stream) readFail(n int, name string) {
	if isName(name) && !strings.HasPrefix(s.failure, name+"/") {
		s.fail(n, dataset.Failed, name)
		return
	}
	s.pending = ""
	s.note(n, source.Note)
}

// readTrailer reads the line that ends a package: "ok", "FAIL" or "?", its path, and a time or a reason.
func (s *stream) readTrailer(n int, words []string) {
	failed, pkg := words[0] == "FAIL", words[1]
	b := s.current()
	s.endCrash()
	if failed && b.settings[pkgSetting] != pkg && b.isClosed {
		s.batch = b.with(pkgSetting, pkg)
	}
	s.note(n, source.Note)
	switch {
	case failed && slices.Contains(words, "failed]"):
		s.batch = s.batch.with(pkgSetting, pkg)
		s.fail(n, dataset.Failed, harness.Build)
	case failed && s.failure == "":
		s.fail(n, dataset.Failed, cmp.Or(s.pending, harness.WholeRun))
	}
	if b = s.batch; b.isUsed && b.settings[pkgSetting] == "" {
		b.trailer = pkg
		s.batch = &batch{settings: b.settings, custom: b.custom}
	}
	s.batch.isClosed = true
	s.pending, s.failure, s.hasTrailer = "", "", true
}

func (s *stream) fail(n int, why dataset.Failure, name string) {
	b := s.current()
	b.isUsed = true
	// The name is kept from the batch's own, since it may lack their ending.
	s.entries = append(s.entries, entry{batch: b, name: name})
	s.sheet.Fail(s.table.AddRow(dataset.CaseID(len(s.entries)-1), n), why)
	s.note(n, source.Result)
	s.pending, s.failure = "", name
}
