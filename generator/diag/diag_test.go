package diag

import (
	"errors"
	"strings"
	"testing"
)

func TestListPrintsErrorsFirstInOrder(t *testing.T) {
	var list List
	list.Add(Position{"a", 1, 1}.Warnf("odd"))
	if list.Err() != nil {
		t.Error("a warning alone is an error")
	}
	list.Add(Position{"b", 9, 2}.Errorf("late \x1b[2J"))
	list.AddAt(Position{"b", 3, 4}, errors.New("early"))
	list.Add(Position{"b", 3, 4}.Errorf("early"))
	want := "b:3:4: error: early\nb:9:2: error: late \uFFFD[2J\na:1:1: warning: odd"
	if got := list.Err().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	for line := range 100 {
		list.Add(Position{"c", line + 1, 1}.Errorf("again"))
	}
	if got := list.Error(); !strings.HasSuffix(got, "\nand 73 more") {
		t.Errorf("a long list ends %q", got[len(got)-30:])
	}
}

func TestSuggest(t *testing.T) {
	for word, want := range map[string]string{
		"medain":  `did you mean "median"? The names are "mean" and "median"`,
		"nothing": `the names are "mean" and "median"`,
	} {
		if got := Suggest(word, "names", []string{"mean", "median"}); got != want {
			t.Errorf("Suggest(%q) = %s, want %s", word, got, want)
		}
	}
}
