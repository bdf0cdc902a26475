package diag

import (
	"strings"
	"testing"
)

func TestGuardBreaksCommandsHoweverTheyAreWritten(t *testing.T) {
	for text, want := range map[string]string{
		"::error::x\n":                 ":∶error::x\n",
		"a\n \t::add-mask::x\n::y":     "a\n \t:∶add-mask::x\n:∶y",
		"a\r::x":                       "a\r:∶x",
		"\u00a0\u200b::x":              "\u00a0\u200b:∶x",
		"a ##[error]b ###vso[task.x]":  "a ## [error]b ###vso [task.x]",
		"##teamcity[x]":                "##teamcity [x]",
		"std::sort\n: :\n## Title [a]": "std::sort\n: :\n## Title [a]",
	} {
		for cut := range len(text) {
			var out strings.Builder
			g := &Guard{W: &out}
			g.Write([]byte(text[:cut]))
			g.Write([]byte(text[cut:]))
			if got := out.String(); got != want {
				t.Errorf("%q cut at %d became %q", text, cut, got)
			}
		}
	}
}
