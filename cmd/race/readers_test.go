package main

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"benchbook/generator/read"
	"benchbook/generator/render/inspect"
)

func TestInputsAreReadAsTheirFormats(t *testing.T) {
	for _, r := range readers() {
		t.Run(r.name, func(t *testing.T) {
			m := &maker{dir: t.TempDir(), random: rand.New(rand.NewPCG(1, 0))}
			cases := r.write(m, 8000)
			var opts read.Options
			if r.pattern != "" {
				opts.Pattern = regexp.MustCompile(r.pattern)
			}
			file, err := read.Open(filepath.Join(m.dir, "new"), opts)
			if err != nil || len(file.Warnings) > 0 {
				t.Fatal(err, file)
			}
			var description strings.Builder
			inspect.Text(&description, file)
			if err := r.check(description.String(), cases); err != nil {
				t.Error(err)
			}
			if r.check(description.String(), cases+1) == nil {
				t.Error("a missing case passes the check")
			}
		})
	}
}
