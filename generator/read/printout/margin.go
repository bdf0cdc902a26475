package printout

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/vocabulary"
)

// logPrefix matches what the usual logging libraries put before a message: a time, a level, a thread and a logger.
var logPrefix = sync.OnceValue(func() *regexp.Regexp {
	levels := strings.Join(vocabulary.LogLevels.Words(), "|")
	const (
		clock  = `\[?(?:\d{4}[-/]\d\d[-/]\d\d[ T])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[-+]\d\d:?\d\d)?\]?[\s:|-]*`
		origin = `(?:- |[\w.]+ - |\[[^\]]+\] +)*`
		logger = `(?:\[[\w -]+\] +)?(?:\w+[.:][\w.:$]+ +- +|\w+\.[\w.]+: +)?`
		glog   = `[IWE]\d{4,8} [\d:.]+ +\d+ \S+\] `
		uptime = `\[ *\d+(?:\.\d{6}|s ?)\] `
	)
	level := `\[?(?i:` + levels + `)(?:\]|:(?:[\w.]+:)?|\s+-|\s\s)[\s:|-]*`
	info := origin + `(?:INFO|DEBUG)(?: +[-|])? +` + logger
	return regexp.MustCompile(`^(?:` + glog + `|` + uptime + `|(?:` + clock + `)?(?:` + info + `|` + level + `)?)`)
})

// enumerator matches "1. ", "2) " and "[3/8] " before a word.
var enumerator = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\d{1,2}[.)]|[\[(] ?\d{1,2}(?:/\d+)?[\])]) +\pL`)
})

// buildMessage matches what CMake, make, Cargo, Gradle and test runners print around a program's output.
var buildMessage = sync.OnceValue(func() *regexp.Regexp {
	const (
		cmake = `-- (?:Configuring|Generating|Detecting|Check for|Looking for|Performing|Found|Build|The C)|\[ *\d+%\] `
		cargo = `Compiling \S+ v\d|Finished .* target\(s\) in |running \d+ tests? *$|test result: `
	)
	return regexp.MustCompile(`^(?:` + cmake + `|` + cargo + `|make(?:\[\d+\])?: |BUILD (?:SUCCESSFUL|FAILED) in )`)
})

// newLine separates a line's text from its margin: a log's prefix, an indent, marks and a number in a list.
func newLine(n int, text string) *line {
	text = plainSpaces(text)
	if startsWithDigit(text) || strings.IndexAny(text, "[ID") == 0 || strings.Contains(text, " INFO ") {
		text = text[len(logPrefix().FindString(text)):]
	}
	if strings.Contains(text, "<summary>") {
		text = "## " + harness.Undressed(text)
	}
	trimmed := strings.TrimLeftFunc(text, unicode.IsSpace)
	margin := text[:len(text)-len(trimmed)]
	l := &line{number: n, indent: len(margin) + 3*strings.Count(margin, "\t")}
	if command, ok := harness.CutPrompt(trimmed); ok {
		l.text, l.style, l.isCommand = command, "$", true
		return l
	}
	isBuild := strings.IndexAny(trimmed, "-[mCFtBr") == 0 && buildMessage().MatchString(trimmed)
	if isBuild || isMarkup(trimmed) || isProgress(trimmed) || isErrorMessage(trimmed) {
		return l
	}
	if literal.HasDigit(trimmed) {
		trimmed, l.isCrossed = literal.CutTestMark(trimmed)
	}
	trimmed, l.better = cutDirection(trimmed)
	l.text = strings.TrimLeftFunc(trimmed, isDecoration)
	l.style = strings.TrimSpace(trimmed[:len(trimmed)-len(l.text)])
	if strings.IndexAny(l.text, "0123456789[(") == 0 && enumerator().MatchString(l.text) {
		l.style += "1."
		l.text = l.text[strings.IndexFunc(l.text, unicode.IsLetter):]
	}
	if _, last := harness.LastWord(l.text); !isStarred(last) {
		closes := func(r rune) bool { return isDecoration(r) && !strings.ContainsRune("#+/", r) }
		l.text = strings.TrimRightFunc(strings.TrimSuffix(l.text, " "+l.style), closes)
	}
	if strings.HasSuffix(l.style, "-") && len(l.style) < 3 && strings.Contains(trimmed, "-"+l.text) {
		l.text, l.style = trimmed, "" // a compiler's flag
	}
	l.isSentence = strings.HasSuffix(l.text, ".")
	return l
}

// isMarkup knows a fence, and a line that is only a tag of HTML.
func isMarkup(line string) bool {
	tag, _ := harness.Word(strings.Trim(line, "</>"))
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "<") && vocabulary.Tags.Has(tag)
}

// isProgress knows the progress bars of Keras and tqdm, whose times are estimates.
func isProgress(line string) bool {
	isCounted := startsWithDigit(line) && strings.Contains(line, "/") &&
		(strings.Contains(line, " [==") || strings.Contains(line, " ━━"))
	return isCounted || strings.Contains(line, "%|") && strings.Contains(line, "<")
}

// cutAnnotation removes a remark beside a figure: after an arrow that points back at it, or in brackets
// that compare it with another.
func cutAnnotation(text string) string {
	if open := strings.LastIndex(text, " ("); open > 0 && strings.HasSuffix(text, ")") {
		before, inside := text[:open], text[open:]
		if strings.ContainsAny(before, ":=") && literal.HasDigit(inside) && vocabulary.Comparatives.In(inside) {
			text = before
		}
	}
	for _, arrow := range [...]string{" ←", " <-", " ⬅"} {
		if before, _, found := strings.Cut(text, arrow); found && literal.HasDigit(before) {
			text = before
		}
	}
	return text
}

// plainSpaces is literal.PlainSpaces, except that a no-break space between digits groups thousands, and stays.
func plainSpaces(text string) string {
	const noBreak = "\u00a0"
	before, after, found := strings.Cut(text, noBreak)
	switch {
	case !found:
		return text
	case before != "" && isDigit(before[len(before)-1]) && startsWithDigit(after):
		return before + noBreak + plainSpaces(after)
	}
	return before + " " + plainSpaces(after)
}

func isDecoration(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("=-*#>$/|+_•»", r) || isSymbol(r)
}

func isSymbol(r rune) bool { return r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Mn) }

var slashedFigures = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\pL\w*(?: ?/ ?\pL\w*)+)\)? *[:=] *([\d.]+(?: ?/ ?[\d.]+)+)( ?[\pL/]*)`)
})

// pairSlashed rewrites "min/max = 1/2 ms" as "min=1 ms, max=2 ms".
func pairSlashed(text string) string {
	if strings.Count(text, "/") < 2 {
		return text
	}
	return slashedFigures().ReplaceAllStringFunc(text, func(whole string) string {
		match := slashedFigures().FindStringSubmatch(whole)
		keys, values := strings.Split(match[1], "/"), strings.Split(match[2], "/")
		if len(keys) != len(values) {
			return whole
		}
		for i, key := range keys {
			keys[i] = strings.TrimSpace(key) + "=" + strings.TrimSpace(values[i]) + match[3]
		}
		return strings.Join(keys, ", ")
	})
}

var debugDuration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`Duration \{ secs: (\d+), nanos: (\d{1,9}) \}`)
})

// plainDurations rewrites Rust's "Duration { secs: 2, nanos: 5000000 }" as one figure.
func plainDurations(text string) string {
	if !strings.Contains(text, "nanos: ") {
		return text
	}
	return debugDuration().ReplaceAllStringFunc(text, func(whole string) string {
		match := debugDuration().FindStringSubmatch(whole)
		return literal.JoinNanos(match[1], match[2])
	})
}
