package grid

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestSplit(t *testing.T) {
	tests := []struct {
		line   string
		want   []string
		closed bool
	}{
		{"a, b ,,c\r", []string{"a", "b", "", "c"}, true},
		{`"a,b" ,"c""d",""`, []string{"a,b", `c"d`, ""}, true},
		{`"fast" mode,5" disk`, []string{`"fast" mode`, `5" disk`}, true},
		{`a,"b,c`, []string{"a", "b,c"}, false},
	}
	for _, test := range tests {
		if got, closed := Split(nil, test.line, ','); !slices.Equal(got, test.want) || closed != test.closed {
			t.Errorf("Split(%q) = %q, %t", test.line, got, closed)
		}
	}
}

func TestSplitReadsWhatCSVWrites(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cells := rapid.SliceOfN(rapid.Map(rapid.StringOf(rapid.RuneFrom([]rune("aµ,\" \n"))), strings.TrimSpace), 1, 5).Draw(t, "cells")
		var line strings.Builder
		if err := csv.NewWriter(&line).WriteAll([][]string{cells}); err != nil {
			t.Fatal(err)
		}
		if got, closed := Split(nil, line.String(), ','); !slices.Equal(got, cells) || !closed {
			t.Fatalf("Split(%q) = %q, %t", line.String(), got, closed)
		}
	})
}

func TestPipes(t *testing.T) {
	for line, want := range map[string][]string{
		`| a\|b | | c |`: {"a|b", "", "c"},
		"a | b":          {"a", "b"},
		"║ a │ b ║":      {"a", "b"},
	} {
		if got := Pipes(nil, line); !slices.Equal(got, want) {
			t.Errorf("Pipes(%q) = %q", line, got)
		}
	}
}

func TestIsRule(t *testing.T) {
	for line, want := range map[string]bool{"|:-|-:|": true, "+===+": true, "├──┼──┤": true, "| | |": false, "-": false, "--- a": false} {
		if IsRule(line) != want {
			t.Errorf("IsRule(%q) = %t", line, !want)
		}
	}
}

func TestFields(t *testing.T) {
	want := []Field{{"µ map", 1, 6}, {"12", 8, 10}, {"x", 16, 17}}
	if got := Fields(nil, " µ map  12\tx", 2); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
