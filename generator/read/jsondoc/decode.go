package jsondoc

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/share"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// A Number is a float that may also be written as null, NaN or an infinity, which all give NaN.
type Number float64

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (n *Number) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, err := dec.ReadValue()
	if err != nil {
		return err
	}
	f, ok := parseFloat(share.Text(text))
	if !ok {
		return errors.New("not a number")
	}
	*n = Number(f)
	return nil
}

// Groups is an array of arrays of Numbers, laid end to end.
type Groups struct {
	Values []float64
	Sizes  []int
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom. Nested slices would cost reflection and a copy.
func (g *Groups) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if *g = (Groups{}); err != nil || value.Kind() == 'n' {
		return err
	}
	// The decoder has checked the syntax, so only brackets and commas stand between the items.
	text := share.Text(value)
	values, sizes := make([]float64, 0, 64), make([]int, 0, 16)
	for at, depth := 0, 0; at < len(text); at = skipSpace(text, at+1) {
		switch text[at] {
		case '[':
			if depth++; depth == 2 {
				sizes = append(sizes, 0)
			}
		case ']':
			depth--
		case ',':
		default:
			f, length, ok := cutFloat(text[at:])
			if !ok || depth != 2 {
				return errors.New("not an array of arrays of numbers")
			}
			values, at = append(values, f), at+length-1
			sizes[len(sizes)-1]++
		}
	}
	g.Values, g.Sizes = append([]float64{}, values...), append([]int{}, sizes...)
	return nil
}

// cutFloat reads the value that s starts with, which is not the end of s.
func cutFloat(s string) (f float64, length int, ok bool) {
	if f, length = number.CutPlain(s, '.'); length > 0 && s[length]|0x20 != 'e' {
		return f, length, true
	}
	length, _ = measure(s)
	f, ok = parseFloat(s[:length])
	return f, length, ok
}

// A Text is a string, or a number or boolean as it is written.
type Text string

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (t *Text) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	text, err := dec.ReadValue()
	if text.Kind() != 'n' {
		*t = Text(Value{Text: string(text)}.String())
	}
	return err
}

// Fields are the members of an object, by name. A map would cost several times as much.
type Fields[T any] []Field[T]

// A Field is one of those.
type Field[T any] struct {
	Name  string
	Value T
}

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (f *Fields[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	token, err := dec.ReadToken()
	if *f = nil; err != nil || token.Kind() == 'n' {
		return err
	} else if token.Kind() != '{' {
		return errors.New("not an object")
	}
	for token, err = dec.ReadToken(); err == nil && token.Kind() != '}'; token, err = dec.ReadToken() {
		*f = append(*f, Field[T]{Name: token.String()})
		if err := json.UnmarshalDecode(dec, &(*f)[len(*f)-1].Value); err != nil {
			return err
		}
	}
	slices.SortStableFunc(*f, func(a, b Field[T]) int { return strings.Compare(a.Name, b.Name) })
	return err
}

// Floats converts a list of numbers.
func Floats(numbers []Number) []float64 {
	floats := make([]float64, len(numbers))
	for i, n := range numbers {
		floats[i] = float64(n)
	}
	return floats
}

// A decodeError quotes no value, since its message may be published as a reason for skipping.
type decodeError struct {
	line    int
	message string
}

func (e *decodeError) Error() string { return e.message }

var (
	lenient = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	// stringOrNonFinite matches strings too, so that a NaN within one is passed over.
	stringOrNonFinite = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[-+]?(?i:nan|inf(?:inity)?)\b`)
	})
)

// Decode stores v in what out points to, as json.Unmarshal does, with a bare NaN or infinity
// read as null. Pass its error to v.Damaged.
func (v Value) Decode(out any) error {
	if v.Err != nil {
		return v.Err
	}
	text := v.Text
	err := json.Unmarshal(share.Bytes(text), out, lenient)
	if _, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		text = stringOrNonFinite().ReplaceAllStringFunc(text, func(match string) string {
			if match[0] == '"' {
				return match
			}
			return "null"
		})
		err = json.Unmarshal([]byte(text), out, lenient)
	}
	if err == nil {
		return nil
	}
	offset, message := int64(0), errSyntax.Error()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = syntax.ByteOffset
	} else if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		offset = wrong.ByteOffset
		message = fmt.Sprintf("the JSON field %.60q holds the wrong kind of value", wrong.JSONPointer)
	}
	return &decodeError{v.Line() + strings.Count(text[:min(int(offset), len(text))], "\n"), message}
}

// batchSize is how many records are decoded in parallel before any is yielded.
const batchSize = 512

// Records decodes a lone object, or each element of an array, as a T, and reports what it cannot.
// It claims each element's lines as results after its turn, unless the caller has skipped them.
func Records[T any](v Value) iter.Seq2[Value, *T] {
	return func(yield func(Value, *T) bool) {
		for batch := range v.batches {
			records, errs := decodeAll[T](batch)
			for i, element := range batch {
				if errs[i] != nil {
					element.Damaged(errs[i])
					element.Skip(errs[i].Error())
					continue
				}
				if element.line = element.Line(); !yield(element, &records[i]) {
					return
				}
				element.Claim(source.Result)
			}
		}
	}
}

// batches yields a lone object, or the elements of an array, in a slice that it reuses.
func (v Value) batches(yield func([]Value) bool) {
	var batch []Value
	if v.IsObject() {
		batch = append(batch, v)
	}
	for element := range v.Elements() {
		if batch = append(batch, element); len(batch) == batchSize {
			if !yield(batch) {
				return
			}
			batch = batch[:0]
		}
	}
	yield(batch)
}

func decodeAll[T any](values []Value) ([]T, []error) {
	records, errs := make([]T, len(values)), make([]error, len(values))
	parallel.For(len(values), 16, func(i int) { errs[i] = values[i].Decode(&records[i]) })
	return records, errs
}
