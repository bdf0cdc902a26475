package jsondoc

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/read/source"
)

func TestValues(t *testing.T) {
	tests := []struct {
		name, text string
		want       []string
	}{
		{"amid text", "[INFO] run\n```json\n{\n \"a\": \"}\"\n}\n```\n", []string{"3-5 <nil>"}},
		{"two on a line", `{"a":1} {"a":2}` + "\n" + `[{"a":3}]`, []string{"1-1 <nil>", "1-1 <nil>", "2-2 <nil>"}},
		{"damaged record", "{\"a\":1,\n{\"a\":2}\n", []string{"1-1 the JSON is cut short", "2-2 <nil>"}},
		{"cut before text", "[\n {\"a\":1},\nDone\n", []string{"1-2 the JSON is cut short"}},
		{"wrong bracket", `{"a":[1}}`, []string{"1-1 the JSON is not well formed"}},
		{"deep", strings.Repeat("[", 5000), []string{"1-1 " + errTooDeep.Error()}},
	}
	for _, test := range tests {
		var got []string
		for v := range Values(source.New("f", test.text, source.Options{})) {
			got = append(got, fmt.Sprintf("%d-%d %v", v.Line(), v.LastLine(), v.Err))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestMembers(t *testing.T) {
	doc := source.New("f", `{"a\u00b5": 1.5e3, "b": NaN, "c": "-INF", "d": "7", "e": [], "f": 1 2}`, source.Options{})
	var got []string
	for v := range Values(doc) {
		for name, member := range v.Members() {
			if f, ok := member.Float(); ok {
				got = append(got, fmt.Sprint(name, "=", f))
			} else {
				got = append(got, fmt.Sprint(name, ":", member, " ", member.Err))
			}
		}
	}
	want := []string{"aµ=1500", "b=NaN", "c=NaN", "d:7 <nil>", "e:[] <nil>", "f:1 the JSON is not well formed"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

type record struct {
	Name string   `json:"name"`
	Runs []Number `json:"runs"`
}

func TestRecords(t *testing.T) {
	doc := source.New("f", `[
  {"name": "NaN", "runs": [1, NaN, -Infinity, "NaN"]},
  {"name": "wrong",
   "runs": [true]},
  {"name": "b", "runs": [2]},
  {"name": "cut", "runs": [3`, source.Options{})
	var got []string
	for v := range Values(doc) {
		for element, r := range Records[record](v) {
			got = append(got, fmt.Sprint(element.Line(), *r))
		}
		v.Claim(source.Header)
	}
	for _, p := range doc.Problems {
		got = append(got, p.Error())
	}
	want := []string{"2 {NaN [1 NaN NaN NaN]}", "5 {b [2]}",
		`f:4:1: warning: line not read: the JSON field "/runs/0" holds the wrong kind of value`,
		"f:6:1: warning: line not read: the JSON is cut short"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGroups(t *testing.T) {
	for text, want := range map[string]string{
		`{"G": [[1, "NaN"], [], [2.5]]}`: "{[1 NaN 2.5] [2 0 1]} <nil>",
		`{"G": [[NaN]]}`:                 "{[NaN] [1]} <nil>",
		`{"G": null}`:                    "{[] []} <nil>",
		`{"G": [1]}`:                     `{[] []} the JSON field "/G" holds the wrong kind of value`,
	} {
		for v := range Values(source.New("f", text, source.Options{})) {
			var r struct{ G Groups }
			err := v.Decode(&r)
			if got := fmt.Sprint(r.G, err); got != want {
				t.Errorf("%s: got %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzValues(f *testing.F) {
	f.Add("text\n[{\"name\": \"a\\n\", \"runs\": [1, NaN]},\n{\"b\": {\"c\": null}}]\n{\"a\":")
	f.Fuzz(func(t *testing.T, text string) {
		var walk func(Value)
		walk = func(v Value) {
			v.Float()
			for _, member := range v.Members() {
				walk(member)
			}
			for element := range v.Elements() {
				walk(element)
			}
			for range Records[record](v) {
			}
			v.Claim(source.Header)
		}
		for v := range Values(source.New("f", text, source.Options{})) {
			walk(v)
		}
	})
}
