package source

import "strings"

const (
	// ActionPrefix starts the data.js that github-action-benchmark publishes.
	ActionPrefix = "window.BENCHMARK_DATA"
	// ActionHeadSize is as much of a file as IsActionData looks at.
	ActionHeadSize = 512
)

// IsActionData reports whether a file starts as github-action-benchmark's data.js does, or as the
// same data in JSON, whose keys may have been sorted. Its entries are an object of suites; a plain
// list of them is somebody's own format.
func IsActionData(text string) bool {
	head := text[:min(len(text), ActionHeadSize)]
	has := func(key string) bool { return strings.Contains(head, `"`+key+`"`) }
	_, entries, _ := strings.Cut(head, `"entries"`)
	hasSuites := strings.HasPrefix(strings.TrimLeft(entries, ": \t\r\n"), "{")
	isJSON := hasSuites && (has("lastUpdate") || has("repoUrl") || has("benches"))
	return isJSON || strings.Contains(head, ActionPrefix)
}
