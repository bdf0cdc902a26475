//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// A compositeAction is the part of an action.yml that decides what the shell does.
type compositeAction struct {
	dir    string
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Env map[string]string
		}
	}
}

func loadAction(t *testing.T) compositeAction {
	dir, err := filepath.Abs("../../.github/actions/benchbook")
	if err != nil {
		t.Fatal(err)
	}
	// Listing the folder tells go test's cache that the scripts matter too.
	if _, err := os.ReadDir(dir); err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(dir, "action.yml"))
	if err != nil {
		t.Fatal(err)
	}
	action := compositeAction{dir: dir}
	if err := yaml.Unmarshal(text, &action); err != nil {
		t.Fatal(err)
	}
	return action
}

func TestActionSubstitutesNothingIntoTheShell(t *testing.T) {
	for _, step := range loadAction(t).Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			t.Errorf("step %q has an expression; pass it through env", step.Run)
		}
	}
}

func TestAction(t *testing.T) {
	if testing.Short() {
		t.Skip("builds benchbook")
	}
	action, runnerTemp := loadAction(t), t.TempDir()
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/action",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"action": action.run, "record": action.record},
		Setup: func(env *testscript.Env) error {
			// The install step needs Go's caches and settings.
			for _, variable := range os.Environ() {
				if strings.HasPrefix(variable, "GO") || strings.HasPrefix(variable, "HOME=") || strings.HasPrefix(variable, "XDG_") {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Setenv("GITHUB_ACTION_PATH", action.dir)
			env.Setenv("RUNNER_TEMP", runnerTemp)
			return nil
		},
	})
}

// run is the script command "action INPUT=VALUE...", in which \n starts a new line.
// It runs the shell steps as GitHub's runner does.
func (a compositeAction) run(ts *testscript.TestScript, wantFailure bool, args []string) {
	context := map[string]string{"github.action_ref": "v9"}
	for name, input := range a.Inputs {
		context["inputs."+name] = input.Default
	}
	for _, arg := range args {
		name, value, _ := strings.Cut(arg, "=")
		if _, ok := a.Inputs[name]; !ok {
			ts.Fatalf("the action has no input %q", name)
		}
		context["inputs."+name] = strings.ReplaceAll(value, `\n`, "\n")
	}
	for _, name := range []string{"GITHUB_OUTPUT", "GITHUB_PATH", "GITHUB_STEP_SUMMARY"} {
		ts.Setenv(name, filepath.Join(ts.Getenv("WORK"), name))
		ts.Check(os.WriteFile(ts.Getenv(name), nil, 0o666))
	}

	var err error
	for _, step := range a.Runs.Steps {
		if step.Run == "" || err != nil {
			continue
		}
		for name, expression := range step.Env {
			value, ok := context[strings.Trim(expression, "${} ")]
			if !ok {
				ts.Fatalf("%s has no value", expression)
			}
			ts.Setenv(name, value)
		}
		err = ts.Exec("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		for added := range strings.Lines(ts.ReadFile(ts.Getenv("GITHUB_PATH"))) {
			ts.Setenv("PATH", strings.TrimSpace(added)+":"+ts.Getenv("PATH"))
		}
	}
	if failed := err != nil; failed != wantFailure {
		ts.Fatalf("the action ended with error %v", err)
	}
}

// record is the script command "record", which has the action record run.txt for the commit in the folder ci.
func (a compositeAction) record(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("GITHUB_SHA", strings.TrimSpace(ts.ReadFile("ci/.git/refs/heads/main")))
	ts.Check(ts.Chdir("ci"))
	a.run(ts, false, []string{"command=record", "experiment=speed", "machine=ci", "files=run.txt"})
	ts.Check(ts.Chdir(ts.Getenv("WORK")))
}
