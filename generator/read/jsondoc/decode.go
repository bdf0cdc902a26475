package jsondoc

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/parallel"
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
	f, ok := parseFloat(string(text))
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
	text := unsafe.String(unsafe.SliceData(value), len(value))
	g.Values, g.Sizes = make([]float64, 0, strings.Count(text, ",")+1), make([]int, 0, strings.Count(text, "["))
	for at, depth := 0, 0; at < len(text); at = skipSpace(text, at+1) {
		switch text[at] {
		case '[':
			if depth++; depth == 2 {
				g.Sizes = append(g.Sizes, 0)
			}
		case ']':
			depth--
		case ',':
		default:
			length, _ := measure(text[at:])
			f, ok := parseFloat(text[at : at+length])
			if !ok || depth != 2 {
				return errors.New("not an array of arrays of numbers")
			}
			g.Values, at = append(g.Values, f), at+length-1
			g.Sizes[len(g.Sizes)-1]++
		}
	}
	return nil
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
	// The decoder only reads its input, so it needs no copy.
	err := json.Unmarshal(unsafe.Slice(unsafe.StringData(text), len(text)), out, lenient)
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
	elements := []Value{v}
	if !v.IsObject() {
		elements = slices.Collect(v.Elements())
	}
	return func(yield func(Value, *T) bool) {
		for batch := range slices.Chunk(elements, batchSize) {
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

func decodeAll[T any](values []Value) ([]T, []error) {
	records, errs := make([]T, len(values)), make([]error, len(values))
	parallel.For(len(values), 16, func(i int) { errs[i] = values[i].Decode(&records[i]) })
	return records, errs
}
