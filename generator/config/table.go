package config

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

// A table hands out a TOML table's values by type, and notes each problem at its key.
// Decoding into structs would stop at the first, and cite the wrong block for it.
type table struct {
	Place
	values     map[string]any
	known      []string // the keys that were asked for
	missing    []string // those of them that were required and absent
	incomplete bool     // a value is missing or wrong
	problems   *diag.List
}

// parse returns the top table of a TOML file, or nil.
func parse(name, text string, problems *diag.List) *table {
	t := &table{Place: Place{file: &tomlFile{name: name, text: text}}, problems: problems}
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

func (t *table) fail(key, hint, format string, args ...any) {
	t.incomplete = true
	t.problems.Add(t.At(key).Errorf(format, args...).WithHint(hint))
}

func (t *table) get(key string) any {
	if !slices.Contains(t.known, key) {
		t.known = append(t.known, key)
	}
	return t.values[key]
}

func (t *table) has(key string) bool { return t.get(key) != nil }

func (t *table) keys() []string { return slices.Sorted(maps.Keys(t.values)) }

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

func (t *table) text(key string) string {
	text, ok := asText(t.get(key))
	if !ok {
		t.fail(key, "write it as "+key+` = "…"`, "%s takes one value, not a list or a table", key)
	}
	return text
}

func (t *table) requiredText(key string) string {
	if value := t.get(key); value == nil || value == "" {
		t.missing, t.incomplete = append(t.missing, key), true
	}
	return t.text(key)
}

// texts takes a list, or one value in place of a list of one.
func (t *table) texts(key string) (texts []string) {
	values, isList := t.get(key).([]any)
	if !isList && t.has(key) {
		values = []any{t.get(key)}
	}
	for _, value := range values {
		text, ok := asText(value)
		if !ok {
			t.fail(key, "write it as "+key+` = ["a", "b"]`, "%s takes a list of names", key)
			return nil
		}
		texts = append(texts, text)
	}
	return texts
}

func (t *table) choice(key string, choices ...string) string {
	text := t.text(key)
	if text != "" && !slices.Contains(choices, text) {
		t.fail(key, diag.Suggest(text, "choices", choices), "%s cannot be %q", key, text)
		return ""
	}
	return text
}

func (t *table) flag(key string) bool {
	flag, ok := t.get(key).(bool)
	if !ok && t.has(key) {
		t.fail(key, "write true or false, without quotes", "%s is not true or false", key)
	}
	return flag
}

func (t *table) number(key string) float64 {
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
	t.fail(key, "write it in digits, without quotes", "%s is not a number", key)
	return 1
}

func (t *table) isTable(key string) bool {
	_, ok := t.get(key).(map[string]any)
	return ok
}

// table returns a table whose keys are the user's own. It is empty if absent.
func (t *table) table(key string) *table {
	values, ok := t.get(key).(map[string]any)
	if !ok && t.has(key) {
		t.fail(key, "write it as "+key+" = { name = value }", "%s takes a table", key)
	}
	return &table{Place: t.child(key), values: values, problems: t.problems}
}

// tables takes [[key]] blocks, a list of inline tables, or a single [key] block.
func (t *table) tables(key string) (tables []*table) {
	add := func(place Place, value any) {
		if values, ok := value.(map[string]any); ok {
			tables = append(tables, &table{Place: place, values: values, problems: t.problems})
		} else {
			t.fail(key, "start each on a line of its own with [["+key+"]]", "%s takes blocks of keys", key)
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

// finish reports the keys that nothing asked for, or else the required ones that are absent:
// a misspelt key is one mistake, not two.
func (t *table) finish() {
	misspelt := false
	for key := range t.values {
		if !slices.Contains(t.known, key) {
			misspelt = true
			hint := diag.Suggest(key, "keys here", t.known)
			t.problems.Add(t.atKey(key).Errorf("unknown key %q", key).WithHint(hint))
		}
	}
	for _, key := range t.missing {
		if !misspelt {
			t.fail(key, "add "+key+` = "…"`, "this block needs a value for %s", key)
		}
	}
}
