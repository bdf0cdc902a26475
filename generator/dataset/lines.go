package dataset

import (
	"slices"
	"strconv"
)

// A Span is a run of lines, both ends included.
type Span struct{ First, Last int }

// Spans sorts lines in place and gathers them into runs.
func Spans(lines []int) []Span {
	slices.Sort(lines)
	starts := min(1, len(lines))
	for i := 1; i < len(lines); i++ {
		if lines[i] > lines[i-1]+1 {
			starts++
		}
	}
	spans := slices.Grow([]Span(nil), starts)
	for _, line := range lines {
		if n := len(spans); n > 0 && line <= spans[n-1].Last+1 {
			spans[n-1].Last = line
		} else {
			spans = append(spans, Span{line, line})
		}
	}
	return spans
}

func (s Span) String() string { return string(s.appendTo(nil)) }

func (s Span) appendTo(b []byte) []byte {
	if b = strconv.AppendInt(b, int64(s.First), 10); s.First == s.Last {
		return b
	}
	return strconv.AppendInt(append(b, "–"...), int64(s.Last), 10)
}

// FormatSpans lists at most limit spans, and counts the lines of the rest: "3–9, 12 and 40 more".
func FormatSpans(spans []Span, limit int) string {
	text, more := make([]byte, 0, 64), 0
	for i, s := range spans {
		switch {
		case i >= limit:
			more += s.Last - s.First + 1
		case i > 0:
			text = append(text, ", "...)
			fallthrough
		default:
			text = s.appendTo(text)
		}
	}
	if more > 0 {
		text = append(text, " and "+strconv.Itoa(more)+" more"...)
	}
	return string(text)
}
