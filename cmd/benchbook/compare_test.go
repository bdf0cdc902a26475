package main

import (
	"io"
	"strings"
	"testing"
)

// Scripts can tell only failure from success, and CI needs a failed gate told from bad input.
func TestCompareExitCodes(t *testing.T) {
	const results = "version,allocs\nold,0\nnew,3\n"
	for flags, want := range map[string]int{
		"--by version": 0,
		"--by version --fail-on worse --baseline new": 0,
		"--by version --fail-on worse":                exitFailed,
		"--by version --fail-on worse --baseline odd": exitBadInput,
		"--fail-on worse":                             exitFailed,
	} {
		if got := run(t.Context(), strings.Fields("compare - "+flags), strings.NewReader(results), io.Discard, io.Discard); got != want {
			t.Errorf("%s: exit code %d, want %d", flags, got, want)
		}
	}
}
