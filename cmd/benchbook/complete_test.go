package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// printed runs a command line and returns its standard output.
func printed(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := run(t.Context(), args, nil, &stdout, &stderr); code != 0 {
		t.Fatalf("%q: exit %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func completions(t *testing.T, args ...string) []string {
	words := strings.Fields(printed(t, append([]string{"__completeNoDesc"}, args...)...))
	return words[:len(words)-1] // the last is an instruction to the shell
}

func TestEveryCommandHelpsAndCompletes(t *testing.T) {
	commands := completions(t, "")
	if !slices.Contains(commands, "completion") || !slices.Contains(commands, "build") {
		t.Fatalf("the commands are %q", commands)
	}
	for _, command := range commands {
		if command == "help" || command == "completion" {
			continue
		}
		help := printed(t, command, "--help")
		if _, examples, _ := strings.Cut(help, "Examples:"); !strings.Contains(examples, "benchbook "+command) {
			t.Errorf("%s has no example", command)
		}
		takesExistingID := strings.Contains(help, "benchbook "+command+" ID") && command != "new"
		if takesExistingID && !slices.Contains(completions(t, command, "-c", "../../config.toml", "batch"), "batch-size") {
			t.Errorf("%s does not complete ids", command)
		}
		for _, flag := range regexp.MustCompile(`(--(?:format|test|fail-on|decimal)) \w`).FindAllStringSubmatch(help[strings.Index(help, "Flags:"):], -1) {
			if len(completions(t, command, flag[1], "")) == 0 {
				t.Errorf("%s does not complete %s", command, flag[1])
			}
		}
	}
}
