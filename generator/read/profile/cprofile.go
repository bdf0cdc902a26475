package profile

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// CProfile reads the table that Python's cProfile and pstats print.
var CProfile = source.Format{Name: "cProfile", Detect: harness.Mentions("percall"), Read: readCProfile}

type pythonFunction struct {
	frame
	line               int
	definedAt          string
	calls, self, total float64
}

func readCProfile(doc *source.Document) {
	p := NewParts(doc, "cProfile")
	var run []pythonFunction
	inTable := false
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		switch first, rest := harness.Word(line); {
		case first == "ncalls" && isPythonHeader(rest):
			addPythonRun(p, run)
			run, inTable = run[:0], true
			doc.Claim(n, source.Header)
		case harness.StartsWith(line, "Ordered by:", "List reduced from ") || strings.HasPrefix(rest, "function calls "):
			inTable = false
			doc.Claim(n, source.Note)
		case !inTable || line == "" || strings.Trim(line, ".[]…") == "":
		default:
			if f, ok := parsePythonFunction(first, rest); ok {
				f.line = n
				run = append(run, f)
			} else if harness.StartsWithDigit(first) && (harness.StartsWithDigit(rest) || doc.Unterminated(n)) {
				doc.Damaged(n, "a function needs five figures and a name")
			} else {
				inTable = false
			}
		}
	}
	addPythonRun(p, run)
	p.setWindow("", 0)
	p.Close()
}

func isPythonHeader(rest string) bool {
	words := strings.Fields(rest)
	return len(words) >= 4 && slices.Equal(words[:4], []string{"tottime", "percall", "cumtime", "percall"})
}

// parsePythonFunction reads "177/1 0.033 0.000 0.033 0.033 lib/prof.py:2(fib)". A function that
// was never called has no time for each call.
func parsePythonFunction(calls, rest string) (f pythonFunction, ok bool) {
	calls, _, _ = strings.Cut(calls, "/")
	if f.calls, ok = number.Parse(calls, '.'); !ok {
		return f, false
	}
	times, rest := cutNumbers(make([]float64, 0, 4), rest)
	if rest == "" || len(times) != 4 && (len(times) != 2 || f.calls != 0) {
		return f, false
	}
	f.self, f.total, f.name = times[0], times[len(times)/2], rest
	if place, name, ok := cutDefinition(rest); ok {
		colon := strings.LastIndexByte(place, ':')
		f.name, f.module, f.definedAt = name, pythonModule(place[:colon]), place[colon:]
	} else if at := strings.Index(rest, " at 0x"); at >= 0 {
		f.name = rest[:at] + "}" // an address, which differs in every run
	}
	return f, true
}

// cutDefinition splits "prof.py:2(fib)".
func cutDefinition(text string) (place, name string, ok bool) {
	open := strings.LastIndexByte(text, '(')
	if open < 0 || !strings.HasSuffix(text, ")") {
		return "", "", false
	}
	colon := strings.LastIndexByte(text[:open], ':')
	return text[:open], text[open+1 : len(text)-1], colon >= 0 && harness.IsWhole(text[colon+1:open])
}

// pythonModule keeps of a path what is the same on every machine.
func pythonModule(path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if _, inside, ok := strings.Cut(path, "-packages/"); ok {
		return inside
	}
	if folder, ok := strings.CutSuffix(path, "/__init__.py"); ok {
		return BaseName(folder) + "/__init__.py"
	}
	return BaseName(path)
}

// addPythonRun names functions without their line, which any edit moves, unless a module has
// several of one name.
func addPythonRun(p *Parts, run []pythonFunction) {
	namesakes := make(map[frame]int, len(run))
	for _, f := range run {
		namesakes[f.frame]++
	}
	p.StartRun()
	for _, f := range run {
		if namesakes[f.frame] > 1 {
			f.module += f.definedAt
		}
		row := p.Part(f.line, function(f.name), module(f.module))
		p.Cost(dataset.Self, "s").Set(row, f.self)
		p.Cost(dataset.Total, "s").Set(row, f.total)
		p.calls().Set(row, f.calls)
	}
}
