package jsondoc

import (
	"errors"
	"iter"
	"math"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A Value is a JSON value in a document. The zero Value stands for one that is absent.
type Value struct {
	Text string // as written
	Err  error  // why it breaks off, if it does; the parts before the break can still be read

	doc    *source.Document
	offset int
	line   int     // 0 until it is needed
	large  outline // of the outermost value
	origin int     // the offset of that
}

// IsObject reports whether v is an object.
func (v Value) IsObject() bool { return strings.HasPrefix(v.Text, "{") }

// IsArray reports whether v is an array.
func (v Value) IsArray() bool { return strings.HasPrefix(v.Text, "[") }

// IsString reports whether v is a string.
func (v Value) IsString() bool { return strings.HasPrefix(v.Text, `"`) }

// Line returns the line that v starts on.
func (v Value) Line() int {
	if v.line != 0 {
		return v.line
	}
	return v.doc.LineAt(v.offset)
}

// LastLine returns the line that v ends on.
func (v Value) LastLine() int { return v.doc.LineAt(v.offset + max(0, len(v.Text)-1)) }

// Elements yields the elements of an array. If the array breaks off within one, it has Err set.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for at, more := v.firstPart('['); more; {
			element := v.part(at)
			at, more = v.nextPart(&element)
			if !yield(element) {
				return
			}
		}
	}
}

// Members yields the names and values of an object in order. If the object breaks off within a
// member, that value has Err set.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for at, more := v.firstPart('{'); more; {
			name := v.part(at)
			colon := skipSpace(v.Text, at+len(name.Text))
			if !name.IsString() || !strings.HasPrefix(v.Text[colon:], ":") {
				name.Err = errSyntax
				yield("", name)
				return
			}
			member := v.part(skipSpace(v.Text, colon+1))
			at, more = v.nextPart(&member)
			if !yield(name.String(), member) {
				return
			}
		}
	}
}

// Member returns the first member of an object that has a name, or the zero Value.
func (v Value) Member(name string) Value {
	for found, member := range v.Members() {
		if found == name {
			return member
		}
	}
	return Value{}
}

// Has reports whether an object has a member.
func (v Value) Has(name string) bool { return v.Member(name).doc != nil }

// First returns an array's first element, or v itself if it has none.
func (v Value) First() Value {
	for element := range v.Elements() {
		return element
	}
	return v
}

func (v Value) part(at int) Value {
	var length int
	var err error
	if rest := v.Text[at:]; strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, "[") {
		length = v.large.length(v.offset + at - v.origin)
	}
	if length == 0 {
		length, err = measure(v.Text[at:])
	}
	part := valueOf(v.doc, v.offset+at, length, err)
	part.large, part.origin = v.large, v.origin
	if part.Err != nil && v.Err != nil && at+len(part.Text) == len(v.Text) {
		part.Err = v.Err
	}
	return part
}

func (v Value) firstPart(bracket byte) (at int, ok bool) {
	if v.Text == "" || v.Text[0] != bracket {
		return 0, false
	}
	return v.partAfter(0)
}

// nextPart finds what follows a part, and marks the part as damaged if that is not a separator.
func (v Value) nextPart(part *Value) (at int, ok bool) {
	at = skipSpace(v.Text, part.offset-v.offset+len(part.Text))
	switch {
	case part.Err != nil, at == len(v.Text), at == len(v.Text)-1 && v.Err == nil:
		return 0, false
	case v.Text[at] != ',':
		part.Err = errSyntax
		return 0, false
	}
	return v.partAfter(at)
}

func (v Value) partAfter(separator int) (at int, ok bool) {
	at = skipSpace(v.Text, separator+1)
	return at, at < len(v.Text)-1 || at < len(v.Text) && v.Err != nil
}

// String returns a string's content, or any other value as it is written.
func (v Value) String() string {
	if !v.IsString() || v.Err != nil {
		return v.Text
	}
	if !strings.Contains(v.Text, `\`) {
		return v.Text[1 : len(v.Text)-1]
	}
	// A bad escape comes back as a replacement character, which is the most that can be shown.
	unquoted, _ := jsontext.AppendUnquote(nil, v.Text)
	return string(unquoted)
}

// Float returns a number's value. A null, or a NaN or infinity in or out of quotes, is NaN.
// It reports false for anything else, including a finite number in quotes.
func (v Value) Float() (float64, bool) {
	if v.Err != nil {
		return 0, false
	}
	return parseFloat(v.Text)
}

func parseFloat(text string) (float64, bool) {
	if f, length := number.CutPlain(text, '.'); length > 0 && length == len(text) {
		return f, true
	}
	if text != "" && text[len(text)-1]-'0' <= 9 {
		f, err := strconv.ParseFloat(text, 64)
		return f, err == nil
	}
	if len(text) > len(`"-Infinity"`) {
		return 0, false
	}
	f, err := strconv.ParseFloat(strings.TrimLeft(strings.Trim(text, `"`), "+-"), 64)
	return math.NaN(), text == "null" || err == nil && (math.IsNaN(f) || math.IsInf(f, 0))
}

// Claim claims those of v's lines that are still free, and reports where v breaks off, if it does.
// So claim the results within a value first, and then the whole of it as source.Header.
func (v Value) Claim(role source.Role) {
	if v.Err != nil {
		v.Damaged(v.Err)
	}
	v.doc.ClaimFree(v.Line(), v.LastLine(), role)
}

// Skip claims v's free lines as holding no result, for a reason that must not quote them.
func (v Value) Skip(reason string) {
	for n, last := v.Line(), v.LastLine(); n <= last; n++ {
		if v.doc.IsFree(n) {
			v.doc.Skip(n, reason)
		}
	}
}

// Damaged reports that v cannot be read, because of v.Err, an error from Decode, or the reader's
// own. It skips v's lines, unless v only breaks off: then it skips the line of the break.
func (v Value) Damaged(err error) {
	line := v.Line()
	if located, ok := errors.AsType[*decodeError](err); ok {
		line = located.line
	} else if err == v.Err {
		line = v.LastLine()
	}
	problem := v.doc.At(line).Warnf("line not read: %v", err)
	if err == errTooDeep {
		problem = v.doc.At(line).Errorf("%v", err)
	}
	// A break is met once in each value that it lies within.
	if n := len(v.doc.Problems); n == 0 || v.doc.Problems[n-1] != problem {
		v.doc.Problems.Add(problem)
	}
	if err != v.Err {
		v.Skip(err.Error())
	} else if v.doc.IsFree(line) {
		v.doc.Skip(line, err.Error())
	}
}
