package config

import (
	"io"
	"strings"
	"testing"
)

func TestOnlyAShortPipeIsReadTwice(t *testing.T) {
	for _, size := range []int{0, 100, maxKept - 1, maxKept, maxKept + 100} {
		want := strings.Repeat("0123456789", size/10+1)[:size]
		files := CommandLineFiles(strings.NewReader(want))
		check := func() {
			file, err := files.OpenResults("-")
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			if got, err := io.ReadAll(file); err != nil || string(got) != want {
				t.Errorf("read %d bytes of %d, with error %v", len(got), size, err)
			}
		}
		check()
		if got := files.CanReadTwice("-"); got != (size < maxKept) {
			t.Errorf("of %d bytes, CanReadTwice is %v", size, got)
		} else if got {
			check()
		}
	}
}
