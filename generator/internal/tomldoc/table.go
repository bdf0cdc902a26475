// Package tomldoc hands out the values of a TOML file by type, and knows where each one stands,
// so that every problem in a file can be reported at its line.
package tomldoc

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/BurntSushi/toml"

	"benchbook/generator/diag"
)

// A Table hands out a TOML table's values by type, and notes each problem at its key.
// Decoding into structs would stop at the first, and cite the wrong block for it.
type Table struct {
	Place
	values     map[string]any
	known      []string // the keys that were asked for
	missing    []string // those of them that were required and absent
	Incomplete bool     // a value is missing or wrong
	Problems   *diag.List
}

// Parse returns the top table of a TOML file, or nil.
func Parse(name, text string, problems *diag.List) *Table {
	t := &Table{Place: Place{file: &tomlFile{name: name, text: text}}, Problems: problems}
	_, err := toml.Decode(text, &t.values)
	if err == nil {
		return t
	}
	problem := diag.Position{File: name}.Errorf("%v", err)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		problem.Line, problem.Column, problem.Message = syntax.Position.Line, syntax.Position.Col, syntax.Message
	}
	problems.Add(problem.WithHint("text goes in quotes, and in single quotes if it holds a backslash or a double quote"))
	return nil
}

// Fail notes a problem with a key's value, or with the table itself if key is empty.
func (t *Table) Fail(key, hint, format string, args ...any) {
	t.Incomplete = true
	t.Problems.Add(t.At(key).Errorf(format, args...).WithHint(hint))
}

func (t *Table) get(key string) any {
	if !slices.Contains(t.known, key) {
		t.known = append(t.known, key)
	}
	return t.values[key]
}

// Has reports whether a key is present.
func (t *Table) Has(key string) bool { return t.get(key) != nil }

// Keys lists the keys that are present, in the order of the alphabet.
func (t *Table) Keys() []string { return slices.Sorted(maps.Keys(t.values)) }

// asText also takes numbers and dates, so that `baseline = 1024` needs no quotes.
func asText(value any) (string, bool) {
	switch v := value.(type) {
	case nil:
		return "", true
	case string:
		return v, true
	case int64:
		return strconv.FormatInt(v, 10), true
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), true
	case bool:
		return strconv.FormatBool(v), true
	case time.Time:
		return v.Format(time.DateOnly), true
	}
	return "", false
}

// Text returns a value as text, or "" if it is absent.
func (t *Table) Text(key string) string {
	text, ok := asText(t.get(key))
	if !ok {
		t.Fail(key, "write it as "+key+` = "…"`, "%s takes one value, not a list or a table", key)
	}
	return text
}

// RequiredText is like Text for a key whose absence Finish reports.
func (t *Table) RequiredText(key string) string {
	if value := t.get(key); value == nil || value == "" {
		t.missing, t.Incomplete = append(t.missing, key), true
	}
	return t.Text(key)
}

// Texts takes a list, or one value in place of a list of one.
func (t *Table) Texts(key string) (texts []string) {
	values, isList := t.get(key).([]any)
	if !isList && t.Has(key) {
		values = []any{t.get(key)}
	}
	for _, value := range values {
		text, ok := asText(value)
		if !ok {
			t.Fail(key, "write it as "+key+` = ["a", "b"]`, "%s takes a list of names", key)
			return nil
		}
		texts = append(texts, text)
	}
	return texts
}

// Choice returns one of some words, or "".
func (t *Table) Choice(key string, choices ...string) string {
	text := t.Text(key)
	if text != "" && !slices.Contains(choices, text) {
		t.Fail(key, diag.Suggest(text, "choices", choices), "%s cannot be %q", key, text)
		return ""
	}
	return text
}

// Flag returns true or false, and false if the key is absent.
func (t *Table) Flag(key string) bool {
	flag, ok := t.get(key).(bool)
	if !ok && t.Has(key) {
		t.Fail(key, "write true or false, without quotes", "%s is not true or false", key)
	}
	return flag
}

// Number returns a finite number, or 0 if the key is absent.
func (t *Table) Number(key string) float64 {
	switch v := t.get(key).(type) {
	case nil:
		return 0
	case int64:
		return float64(v)
	case float64:
		if !math.IsNaN(v) && !math.IsInf(v, 0) {
			return v
		}
	}
	t.Fail(key, "write it in digits, without quotes", "%s is not a number", key)
	return 1
}

// IsTable reports whether a key holds a table.
func (t *Table) IsTable(key string) bool {
	_, ok := t.get(key).(map[string]any)
	return ok
}

// Table returns a table whose keys are the user's own. It is empty if absent.
func (t *Table) Table(key string) *Table {
	values, ok := t.get(key).(map[string]any)
	if !ok && t.Has(key) {
		t.Fail(key, "write it as "+key+" = { name = value }", "%s takes a table", key)
	}
	return &Table{Place: t.child(key), values: values, Problems: t.Problems}
}

// Tables takes [[key]] blocks, a list of inline tables, or a single [key] block.
func (t *Table) Tables(key string) (tables []*Table) {
	add := func(place Place, value any) {
		if values, ok := value.(map[string]any); ok {
			tables = append(tables, &Table{Place: place, values: values, Problems: t.Problems})
		} else {
			t.Fail(key, "start each on a line of its own with [["+key+"]]", "%s takes blocks of keys", key)
		}
	}
	switch v := t.get(key).(type) {
	case nil:
	case []map[string]any:
		for i, values := range v {
			add(t.child(key).child(strconv.Itoa(i)), values)
		}
	case []any:
		for i, value := range v {
			add(t.child(key).child(strconv.Itoa(i)), value)
		}
	default:
		add(t.child(key), v)
	}
	return tables
}

// Finish reports the keys that nothing asked for, or else the required ones that are absent:
// a misspelt key is one mistake, not two.
func (t *Table) Finish() {
	misspelt := false
	for key := range t.values {
		if !slices.Contains(t.known, key) {
			misspelt = true
			hint := diag.Suggest(key, "keys here", t.known)
			t.Problems.Add(t.AtKey(key).Errorf("unknown key %q", key).WithHint(hint))
		}
	}
	for _, key := range t.missing {
		if !misspelt {
			t.Fail(key, "add "+key+` = "…"`, "this block needs a value for %s", key)
		}
	}
}

// KeysAsWritten lists the keys that are present, in the order of the file.
func (t *Table) KeysAsWritten() []string {
	keys := t.Keys()
	slices.SortStableFunc(keys, func(a, b string) int { return t.child(a).span().key - t.child(b).span().key })
	return keys
}
