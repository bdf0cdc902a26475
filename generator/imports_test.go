package generator

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// pipeline lists the packages so that each imports only those before it.
var pipeline = strings.Fields(`assets templates diag unit stats parallel spreadsheet dataset meaning output read config audit
	formula shape compare trend explain history chart report markdown notes site terminal gate inspect
	generator export archive scaffold serve browsertest`)

func TestImportsFollowThePipeline(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	stage := func(path string) int {
		name, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(path, "benchbook/"), "generator/"), "/")
		return slices.Index(pipeline, name)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if stage(paths[0]) < 0 {
			t.Errorf("%s has no place in the pipeline", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "benchbook/") && stage(imported) > stage(paths[0]) {
				t.Errorf("%s imports %s, which comes later", paths[0], imported)
			}
		}
	}
}
