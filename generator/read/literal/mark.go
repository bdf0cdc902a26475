package literal

import (
	"regexp"
	"strings"
	"sync"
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
