package harness

import (
	"strings"
	"testing"
)

func TestContainsAgreesWithStrings(t *testing.T) {
	for _, text := range []string{"", `"`, `a"`, `"a"`, `a" "a"`, " a", "a a", "aa"} {
		for _, phrase := range []string{`"a"`, " a", "a", `" `, "aa"} {
			if got := contains(text, phrase); got != strings.Contains(text, phrase) {
				t.Errorf("contains(%q, %q) = %v", text, phrase, got)
			}
		}
	}
}
