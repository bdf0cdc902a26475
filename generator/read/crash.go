package read

import (
	"slices"
	"sort"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/read/table"
	"benchbook/generator/vocabulary"
)

// This file finds what a shell or runtime printed of a dying program, around results of any format.

// A crash is a line that reports one.
type crash struct {
	line int
	why  dataset.Failure
}

// readAroundCrashes reads a document's home-made results, or else its last resorts, and fails the work that it says has crashed.
func readAroundCrashes(doc *source.Document) {
	crashes := findCrashes(doc)
	// Left as they are, such lines would pass for titles. Once claimed, they would end a table.
	doc.Erase(slice.Map(crashes, func(c crash) int { return c.line }))
	table.Read(doc)
	readLastResorts(doc)
	for _, c := range crashes {
		if doc.IsFree(c.line) {
			doc.Skip(c.line, "it says that a program failed")
		}
	}
	failCrashes(doc, crashes)
	if doc.Ending == source.NoEnding && endsInTrouble(doc) {
		doc.Ending = source.Troubled
	}
}

// endsInTrouble reports whether the lines after the last result speak of an error, in any program's
// words. That alone fails nothing: a summary may as well count no errors.
func endsInTrouble(doc *source.Document) bool {
	const mostLines, longest = 200, 500
	last := max(0, doc.Len()-mostLines)
	for _, t := range doc.Tables {
		if t.Len() > 0 {
			last = max(last, int(t.Lines[t.Len()-1]))
		}
	}
	for n := last + 1; n <= doc.Len(); n++ {
		line := doc.Line(n)
		if vocabulary.SpeaksOfTrouble(line[:min(len(line), longest)]) {
			return true
		}
	}
	return false
}

// complaints returns the lines of the reports, such as that of `time`, that follow an error message.
func complaints(doc *source.Document) (lines []int32) {
	if doc.Omits != dataset.ExitStatus {
		return nil
	}
	tables := tablesWithResults(doc)
	for n := 1; n <= doc.Len(); n++ {
		if isReport(doc, n) || vocabulary.ErrorMessage(strings.TrimSpace(doc.Line(n))) == nil || !precedesReport(doc, n) {
			continue
		}
		if t, row := rowAfter(tables, n); t != nil {
			lines = append(lines, t.Lines[row])
		}
	}
	return lines
}

func tablesWithResults(doc *source.Document) []*dataset.Table {
	return slice.Filter(doc.Tables, func(t *dataset.Table) bool { return t.Len() > 0 && len(t.Columns) > 0 })
}

// findCrashes looks at the lines that are no part of a tool's results.
func findCrashes(doc *source.Document) (crashes []crash) {
	// A load test's script kills its server, so only a program of one's own is taken to be what was killed.
	isOwn := !doc.HasResults()
	for n := 1; n <= doc.Len(); n++ {
		if isReport(doc, n) {
			continue
		}
		switch line := strings.TrimSpace(doc.Line(n)); {
		case line == "":
		case literal.IsDigit(line[len(line)-1]) && !strings.Contains(line, " "): // as most rows of a table
		case isFault(line), endsNodeTrace(doc, n), isOwn && isKill(line):
			crashes = append(crashes, crash{n, dataset.Crashed})
		case isOwn && isBadExit(line):
			crashes = append(crashes, crash{n, dataset.NonZeroExit})
		// Any script may lack a program that it can do without, so the rest count only if nothing follows them.
		case doc.Omits != dataset.ExitStatus || !precedesReport(doc, n):
		case isSignal(line, vocabulary.KillNames[:]):
			crashes = append(crashes, crash{n, dataset.Crashed})
		case holdsAny(line, vocabulary.LaunchErrors[:]), vocabulary.FatalMessage(line) != nil:
			crashes = append(crashes, crash{n, dataset.NonZeroExit})
		}
	}
	return crashes
}

// isCrash reports whether a line would be a crash in a home-made table.
func isCrash(line string) bool {
	line = strings.TrimSpace(line)
	return isFault(line) || isKill(line) || isBadExit(line)
}

// isBadExit reports whether a line is make's or a CI service's word that a command failed.
func isBadExit(line string) bool {
	isMake := strings.HasPrefix(line, "make") && strings.Contains(line, ": *** [") && !strings.HasSuffix(line, "(ignored)")
	return isMake || harness.StartsWith(line, vocabulary.ExitReports[:]...)
}

func isKill(line string) bool { return isSignal(line, vocabulary.KillNames[:1]) }

func isFault(line string) bool {
	return harness.StartsWith(line, vocabulary.CrashOpenings[:]...) ||
		isSignal(line, vocabulary.FaultNames[:]) ||
		strings.Contains(line, ": ") && holdsAny(line, vocabulary.CrashReports[:]) ||
		isDeviceError(line) ||
		strings.Contains(line, "out of memory") && isLoggedError(line)
}

// endsNodeTrace knows the version that Node prints under the stack of an error that nothing caught.
func endsNodeTrace(doc *source.Document, n int) bool {
	return strings.HasPrefix(doc.Line(n), "Node.js v") && (strings.HasPrefix(doc.Line(n-2), "    at ") || doc.Line(n-2) == "}")
}

// isDeviceError knows a kernel that never ran, after which a program goes on to print a time of nearly nothing.
func isDeviceError(line string) bool {
	if !harness.StartsWith(line, vocabulary.DeviceErrors[:]...) {
		return false
	}
	_, said, _ := strings.Cut(line, ": ")
	isDistance := literal.IsFigure(said) && strings.ContainsAny(said, ".e") // from the right answer
	return !isDistance && !holdsAny(line, vocabulary.DeviceSuccesses[:])
}

// isLoggedError reports whether a line opens, after any timestamp, with a level such as "ERROR".
func isLoggedError(line string) bool {
	word, _ := harness.Word(strings.TrimLeft(line, "0123456789-/:.,T[] "))
	return word == strings.ToUpper(word) && !strings.ContainsAny(word, ",;") && vocabulary.Split(word).Are(" error fatal ")
}

// isSignal reports whether a line is a shell's word that a program died of one of some signals.
func isSignal(line string, signals []string) bool {
	text, isPrefixed := cutShellPrefix(line)
	for _, name := range signals {
		if len(text) < len(name) || text[0]|0x20 != name[0]|0x20 || !strings.EqualFold(text[:len(name)], name) {
			continue
		}
		rest := text[len(name):]
		number, isNumbered := strings.CutPrefix(rest, ": ") // on macOS
		switch {
		case isPrefixed && (rest == "" || rest[0] == ' ' || isNumbered):
			return true
		case !strings.HasPrefix(text, name):
		case rest == "", strings.HasPrefix(strings.TrimSpace(rest), "(core dumped)"):
			return true
		case isNumbered && number != "0" && vocabulary.FatalSignals.Has(number):
			return true
		}
	}
	return false
}

// cutShellPrefix removes "zsh: ", a job's "[1]  4711 " or a script's "run.sh: line 3: 4711 ".
func cutShellPrefix(line string) (rest string, found bool) {
	if rest, found = strings.CutPrefix(line, "zsh: "); found {
		return rest, true
	}
	if _, rest, found = strings.Cut(line, ": line "); !found {
		rest, found = strings.CutPrefix(line, "[1]  ")
	}
	if rest = strings.TrimLeft(rest, "0123456789: "); !found || rest == "" {
		return line, false
	}
	return rest, true
}

func holdsAny(line string, phrases []string) bool {
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) })
}

// precedesReport reports whether the next line that is not blank is part of a tool's results.
func precedesReport(doc *source.Document, n int) bool {
	for next := n + 1; next <= doc.Len(); next++ {
		if strings.TrimSpace(doc.Line(next)) != "" {
			return isReport(doc, next)
		}
	}
	return false
}

func isReport(doc *source.Document, n int) bool {
	return doc.Role(n) == source.Result || doc.Role(n) == source.Header
}

// failCrashes turns reports of crashes into failures. A report such as that of `time` is of the
// program that died just before it. Elsewhere nothing says which benchmark was running.
func failCrashes(doc *source.Document, crashes []crash) {
	tables := tablesWithResults(doc)
	var unplaced []crash
	for _, c := range crashes {
		if t, row := rowAfter(tables, c.line); t != nil && doc.Omits == dataset.ExitStatus {
			t.Fail(row, c.why)
		} else {
			unplaced = append(unplaced, c)
		}
	}
	switch {
	case unplaced == nil, slices.ContainsFunc(tables, (*dataset.Table).HasFailures):
	case len(tables) > 0:
		failWholeRun(tables, unplaced[0])
	case doc.Problems.Err() == nil:
		doc.Problems.Add(doc.At(unplaced[0].line).Errorf("no results found: the program crashed"))
	}
}

// rowAfter returns the first row whose figures follow a line, or a nil table if none does.
func rowAfter(tables []*dataset.Table, line int) (found *dataset.Table, foundRow int) {
	lineOf := func(t *dataset.Table, row int) int { return t.Line(row, t.Columns[0]) }
	for _, t := range tables {
		row := sort.Search(t.Len(), func(row int) bool { return lineOf(t, row) > line })
		if row < t.Len() && (found == nil || lineOf(t, row) < lineOf(found, foundRow)) {
			found, foundRow = t, row
		}
	}
	return found, foundRow
}

// failWholeRun adds a failed row to the table that was being written. It is one more run of
// the table's case, if that is the only one.
func failWholeRun(tables []*dataset.Table, c crash) {
	t := tables[0]
	for _, later := range tables {
		if int(later.Lines[0]) < c.line {
			t = later
		}
	}
	id := t.Cases[0]
	if t.CaseCount() > 1 || slices.ContainsFunc(t.Dimensions, isName) {
		name := harness.Name(harness.WholeRun)
		if i := slices.IndexFunc(t.Dimensions, isName); i >= 0 {
			name.Name = t.Dimensions[i].Name
		}
		row := sort.Search(t.Len(), func(row int) bool { return int(t.Lines[row]) > c.line })
		id = t.Case(append(t.ContextOf(t.Cases[max(0, row-1)]), name)...)
	}
	t.Fail(t.AddRow(id, c.line), c.why)
}

// isName reports whether a dimension's values are words, among which another does no harm.
func isName(d *dataset.Dimension) bool {
	return !d.Context && slices.ContainsFunc(d.Values, func(value string) bool {
		_, isNumber := dataset.ParseLabel(value)
		return value != "" && !isNumber
	})
}
