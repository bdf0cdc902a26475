package dataset

import (
	"slices"
	"strconv"
	"strings"
)

// A Span is a run of lines, both ends included.
type Span struct{ First, Last int }

// Spans sorts lines in place and gathers them into runs.
func Spans(lines []int) []Span {
	slices.Sort(lines)
	var spans []Span
	for _, line := range lines {
		if n := len(spans); n > 0 && line <= spans[n-1].Last+1 {
			spans[n-1].Last = line
		} else {
			spans = append(spans, Span{line, line})
		}
	}
	return spans
}

func (s Span) String() string {
	if s.First == s.Last {
		return strconv.Itoa(s.First)
	}
	return strconv.Itoa(s.First) + "–" + strconv.Itoa(s.Last)
}

// FormatSpans lists at most limit spans, and counts the lines of the rest: "3–9, 12 and 40 more".
func FormatSpans(spans []Span, limit int) string {
	var shown []string
	more := 0
	for i, s := range spans {
		if i < limit {
			shown = append(shown, s.String())
		} else {
			more += s.Last - s.First + 1
		}
	}
	text := strings.Join(shown, ", ")
	if more > 0 {
		text += " and " + strconv.Itoa(more) + " more"
	}
	return text
}
