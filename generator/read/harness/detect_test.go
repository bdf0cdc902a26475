package harness

import (
	"strings"
	"testing"
)

func TestContainsAgreesWithStrings(t *testing.T) {
	for _, text := range []string{"", `"`, `a"`, `"a"`, `a" "a"`, " a", "a a", "aa"} {
		for _, phrase := range []string{`"a"`, " a", "a", `" `, "aa"} {
			// Padding makes each byte of the phrase the rarest in turn.
			for _, padding := range []string{"", strings.Repeat(`"`, 200), strings.Repeat("a.", 100), strings.Repeat(" ", 200)} {
				for _, text := range []string{text + padding, padding + text} {
					if got := contains(text, phrase); got != strings.Contains(text, phrase) {
						t.Errorf("contains(%q, %q) = %v", text, phrase, got)
					}
				}
			}
		}
	}
}
