package dataset

import (
	"slices"
	"strconv"
)

// A Span is a run of lines, both ends included.
type Span struct{ First, Last int }

// Spans gathers lines, in any order, into runs.
func Spans(lines []int) (spans []Span) {
	for _, line := range lines {
		spans = appendLine(spans, line)
	}
	return joinSpans(spans)
}

// appendLine extends the last span if the line follows it.
func appendLine(spans []Span, line int) []Span {
	if n := len(spans); n > 0 && line == spans[n-1].Last+1 {
		spans[n-1].Last = line
		return spans
	}
	return append(Reserve(spans, 1), Span{line, line})
}

// joinSpans sorts spans in place, and joins those that touch.
func joinSpans(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return a.First - b.First })
	joined := spans[:0]
	for _, s := range spans {
		if n := len(joined); n > 0 && s.First <= joined[n-1].Last+1 {
			joined[n-1].Last = max(joined[n-1].Last, s.Last)
		} else {
			joined = append(joined, s)
		}
	}
	return joined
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
