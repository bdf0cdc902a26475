// Package jsondoc finds JSON in a document, whether it is the whole file, one value to a line, or
// pasted amid other text, and knows the line that each part of it stands on.
//
// It only marks where values begin and end, which lets a reader keep what precedes a cut and pass
// over the bare NaN that many tools write. Decoding is left to the JSON library.
//
// It shares memory with that library, since copies cost 14% more processor time on 17 MB of JMH's JSON.
package jsondoc

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"benchbook/generator/read/source"
)

// MaxDepth is how deeply arrays and objects may nest.
const MaxDepth = 100

var (
	errCutShort = errors.New("the JSON is cut short")
	errSyntax   = errors.New("the JSON is not well formed")
	errTooDeep  = fmt.Errorf("the JSON is nested more than %d levels deep, which is the limit", MaxDepth)
)

// Values yields each array or object that starts a free line or follows another on its line.
// It claims nothing. A value that breaks off is yielded as far as it goes, with Err set.
func Values(doc *source.Document) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for n := doc.NextFree(1); n <= doc.Len(); n = doc.NextFree(n + 1) {
			at, lineEnd := doc.Offset(n), doc.Offset(n+1)
			for {
				at = skipSpace(doc.Text[:lineEnd], at)
				if at == lineEnd || !opens(doc.Text[at:]) {
					break
				}
				var large outline
				length, err := containerEnd(doc.Text[at:], &large)
				v := valueOf(doc, at, length, err)
				slices.SortFunc(large, func(a, b extent) int { return int(a.start - b.start) })
				v.line, v.large, v.origin = n, large, at
				if !yield(v) || v.Err == errTooDeep {
					return
				}
				if at += len(v.Text); at > lineEnd {
					n = doc.LineAt(at - 1)
					lineEnd = doc.Offset(n + 1)
				}
				if v.Err != nil {
					break
				}
			}
		}
	}
}

// opens tells the start of JSON from text in brackets, such as "[INFO]" or "[12:00]".
func opens(s string) bool {
	if s[0] != '{' && s[0] != '[' {
		return false
	}
	next := skipSpace(s, 1)
	return next < len(s) && (s[next] == '"' || s[0] == '[' && (s[next] == '{' || s[next] == '['))
}

func skipSpace(s string, i int) int {
	for i < len(s) && s[i] <= ' ' {
		for i++; len(s) >= i+len(indent) && s[i:i+len(indent)] == indent; {
			i += len(indent)
		}
	}
	return i
}

func valueOf(doc *source.Document, offset, length int, err error) Value {
	text := doc.Text[offset : offset+length]
	if err != nil {
		text = strings.TrimRight(text, " \t\r\n")
	}
	return Value{Text: text, Err: err, doc: doc, offset: offset}
}

// An outline lists the large containers within a value, in order, so that they are not measured
// again at each level on the way to them.
type outline []extent

// An extent counts from the start of the outermost value.
type extent struct{ start, length int32 }

const minOutlined = 256

func (o outline) length(start int) int {
	if i, found := slices.BinarySearchFunc(o, int32(start), func(e extent, start int32) int { return int(e.start - start) }); found {
		return int(o[i].length)
	}
	return 0
}

// measure returns the length of the value that s starts with, or how far it goes before it breaks.
func measure(s string) (int, error) {
	switch {
	case s == "":
		return 0, errCutShort
	case s[0] == '"':
		return stringEnd(s, 0)
	case s[0] == '{' || s[0] == '[':
		return containerEnd(s, nil)
	}
	for i := range len(s) {
		if c := s[i]; c <= ' ' || c == ',' || c == ']' || c == '}' {
			if i == 0 {
				return 0, errSyntax
			}
			return i, nil
		}
	}
	return len(s), errCutShort
}

func stringEnd(s string, quote int) (int, error) {
	for i := quote + 1; i < len(s); i++ {
		switch s[i] {
		case '"':
			return i + 1, nil
		case '\\':
			i++
		case '\n':
			return i, errCutShort
		}
	}
	return len(s), errCutShort
}

// containerEnd is measure for an array or an object. It fills in large, unless that is nil.
func containerEnd(s string, large *outline) (int, error) {
	var open [MaxDepth]int32 // where each container starts
	depth := 0
	for i := 0; i < len(s); i++ {
		for i < len(s) && !structural[s[i]] {
			i++
		}
		if i == len(s) {
			break
		}
		switch c := s[i]; c {
		case '"':
			end, err := stringEnd(s, i)
			if err != nil {
				return end, err
			}
			i = end - 1
		case '{', '[':
			if depth == MaxDepth {
				return i, errTooDeep
			}
			open[depth] = int32(i)
			depth++
		case '}', ']':
			if depth--; c != s[open[depth]]+('}'-'{') {
				return i, errSyntax
			}
			if depth == 0 {
				return i + 1, nil
			}
			if length := int32(i+1) - open[depth]; length >= minOutlined && large != nil {
				*large = append(*large, extent{open[depth], length})
			}
		case '\n':
			end := i
			for len(s) > i+len(indent) && s[i+1:i+1+len(indent)] == indent {
				i += len(indent)
			}
			if i == end && !continues(s[:i], s[i+1:], s[open[depth-1]]) {
				return i, errCutShort
			}
		}
	}
	return len(s), errCutShort
}

// indent is skipped in one step, since most of a pretty-printed file is indentation.
const indent = "    "

var structural = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true, '\n': true}

// continues reports whether the next line can belong to an open container. One that does not is
// the text after a cut, or the record that follows a damaged one.
func continues(before, next string, container byte) bool {
	if next == "" || next[0] <= ' ' {
		return true
	}
	if next[0] != '{' && next[0] != '[' {
		return strings.IndexByte(`"]},-0123456789`, next[0]) >= 0
	}
	before = strings.TrimRight(before, " \t\r\n")
	last := before[len(before)-1]
	if last == ':' {
		// A line that is a whole record follows a cut, and is not the member's value.
		line, _, _ := strings.Cut(next, "\n")
		return !strings.HasSuffix(line, "}")
	}
	return container == '[' && (last == '[' || last == ',')
}
