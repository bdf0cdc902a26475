package literal

import (
	"regexp"
	"strings"
	"sync"

	"benchbook/generator/vocabulary"
)

// testMark leaves out the coloured emoji, since people also mark a faster and a slower way with them.
var testMark = sync.OnceValue(func() *regexp.Regexp {
	const (
		passed = `[✓✔]|\[(?:PASS|PASSED| *OK *)\]|ok \d+ -`
		failed = `[✗✘✕✖]|\[(?:FAIL|FAILED)\]|not ok \d+ -`
	)
	return regexp.MustCompile(`^(?:` + passed + `|(` + failed + `)) +`)
})

// CutTestMark takes off what a test runner puts before a name: a tick, a cross, "[FAIL]" or "not ok 2 -".
func CutTestMark(line string) (rest string, isFailed bool) {
	if strings.IndexAny(line, "✓✔✗✘✕✖[on") != 0 {
		return line, false
	}
	match := testMark().FindStringSubmatch(line)
	if match == nil {
		return line, false
	}
	return line[len(match[0]):], match[1] != ""
}

// IsErrorMessage knows a line such as "Error: cannot open input.db", but not "error: 1e-9" or "Error: none found".
func IsErrorMessage(line string) bool {
	level, message, _ := strings.Cut(line, ": ")
	if len(level) != len("error") || !strings.EqualFold(level, "error") && !strings.EqualFold(level, "fatal") {
		return false
	}
	words := strings.Fields(message)
	const fewest = 3
	return len(words) >= fewest && !HasDigit(words[0]+words[1]) && !strings.ContainsAny(message, "=%") &&
		!vocabulary.Split(message).Any(" none ignored ignoring retrying ")
}
