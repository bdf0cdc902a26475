package generator

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// pipeline lists the folders so that each imports only its own packages and those before it.
// A package takes the place of the longest entry that its path starts with.
var pipeline = strings.Fields(`assets templates diag internal unit stats vocabulary dataset read config
	analysis recorded input report render generator project internal/browsertest`)

func stageOf(path string) int {
	name := strings.TrimPrefix(strings.TrimPrefix(path, "benchbook/"), "generator/")
	for {
		stage := slices.Index(pipeline, name)
		cut := strings.LastIndexByte(name, '/')
		if stage >= 0 || cut < 0 {
			return stage
		}
		name = name[:cut]
	}
}

func TestImportsFollowThePipeline(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if stageOf(paths[0]) < 0 {
			t.Errorf("%s has no place in the pipeline", paths[0])
		}
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, "benchbook/") && stageOf(imported) > stageOf(paths[0]) {
				t.Errorf("%s imports %s, which comes later", paths[0], imported)
			}
		}
	}
}
