package output

import (
	"errors"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"benchbook/generator/diag"
)

func TestWriteFileReplacesOnlyItsOwn(t *testing.T) {
	filler := strings.Repeat("x", 2*markReach)
	for _, test := range []struct {
		name, old, mark string
		replaced        bool
	}{
		{name: "empty", mark: Mark, replaced: true},
		{name: "mark at the start", old: Mark + filler, mark: Mark, replaced: true},
		{name: "mark at the end", old: filler + Mark, mark: Mark, replaced: true},
		{name: "CSV header", old: "a,metric,value\n" + filler, mark: ",metric,value\n", replaced: true},
		{name: "mark quoted in the middle", old: filler + Mark + filler, mark: Mark},
		{name: "no mark", old: "mine", mark: Mark},
		{name: "no mark given", old: "mine"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			tree{"out": test.old}.save(t, ".")
			err := WriteFile("out", []byte("new"), test.mark, nil)
			if test.replaced {
				must(t, err)
				wantTree(t, ".", tree{"out": "new"})
			} else {
				wantError(t, err, "did not write this")
				wantTree(t, ".", tree{"out": test.old})
			}
		})
	}
}

func TestWriteFileRefusesInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	tree{"in": Mark, "sub/": ""}.save(t, ".")
	symlink(t, "in", "soft")
	must(t, os.Link("in", "hard"))
	before := load(t, ".")
	for _, name := range []string{"in", "sub/../in", "soft", "hard"} {
		wantError(t, WriteFile(name, nil, Mark, []string{"-", "in"}), "replace the input")
		wantError(t, WriteFile("in", nil, Mark, []string{name}), "replace the input")
	}
	if WriteFile("missing/../in", nil, Mark, []string{"in"}) == nil {
		t.Error("a path through a missing folder reached the input")
	}
	wantTree(t, ".", before)
}

func TestWriteFilePaths(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, WriteFile("a/b/out", []byte(Mark), Mark, nil))
	symlink(t, "a/b/out", "link")
	must(t, WriteFile("link", []byte("new"), Mark, nil))
	must(t, WriteFile(os.DevNull, []byte("new"), Mark, nil))
	wantError(t, WriteFile("a", nil, Mark, nil), "not a file")
	wantError(t, WriteFile("c/", nil, Mark, nil), "names a folder")
	wantError(t, WriteFile("", nil, Mark, nil), "empty")
	wantTree(t, ".", tree{"a/b/out": "new", "link": "link"})
}

func TestCreateFileHasOneWinner(t *testing.T) {
	t.Chdir(t.TempDir())
	errs := make([]error, 8)
	var writers sync.WaitGroup
	for i := range errs {
		writers.Go(func() { errs[i] = CreateFile("runs/1", []byte(strconv.Itoa(i))) })
	}
	writers.Wait()
	var losers diag.List
	for i, err := range errs {
		if err == nil {
			wantTree(t, ".", tree{"runs/1": strconv.Itoa(i)})
		} else if !errors.Is(err, fs.ErrExist) {
			t.Errorf("got %v, want fs.ErrExist", err)
		}
		losers.Add(err)
	}
	if want := "runs/1: error: this file already exists"; len(losers) != len(errs)-1 || losers.Error() != want {
		t.Errorf("got %d refusals: %v", len(losers), losers)
	}
}
