package scaffold

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// This repository publishes with the workflow that users get, so one check covers both.
func TestWorkflowIsOurOwn(t *testing.T) {
	ours, err := os.ReadFile("../../../" + WorkflowPath)
	if err != nil {
		t.Fatal(err)
	}
	for _, action := range []string{"a/b/.github/actions/benchbook@v1.2.3", "a-b/c.d/e@release/1"} {
		got, err := Workflow(action)
		if err != nil {
			t.Fatal(err)
		}
		want := strings.Replace(string(ours), "./.github/actions/benchbook", action, 1)
		if diff := cmp.Diff(want, string(got)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", action, diff)
		}
	}
}

func TestWorkflowRefusesOtherActions(t *testing.T) {
	for _, action := range []string{
		"", "a/b@v1", "a/b/c", "a/b/c@", "./a/b@v1", "a/b/../c@v1", "https://example.com/a/b/c@v1",
		"a/b/c@v1\n", "a/b/c@v1\n      - run: id", "a/b/c@v1 # x", "a/b/c@${{ github.token }}",
	} {
		if _, err := Workflow(action); err == nil || !strings.Contains(err.Error(), actionForm) {
			t.Errorf("Workflow(%q): got error %v, want one that shows the form", action, err)
		}
	}
}
