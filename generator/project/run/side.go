package run

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/diag"
	"benchbook/generator/read/rounds"
)

// A Side is a command that takes turns with others. With a Commit, it runs in a work tree of that.
type Side struct {
	rounds.Side
	Command string
}

// ParseSides reads arguments of the form NAME=COMMAND.
func ParseSides(arguments []string) (sides []Side, err error) {
	const example = "write each side as NAME='COMMAND', or give one command and --revisions main,HEAD"
	for _, argument := range arguments {
		name, command, _ := strings.Cut(argument, "=")
		// In "go test -bench=." the sign belongs to the command.
		if name == "" || strings.Contains(name, " -") || strings.TrimSpace(command) == "" {
			return nil, diag.Position{}.Errorf("%q is not a name and a command", argument).WithHint(example)
		}
		if slices.ContainsFunc(sides, func(s Side) bool { return s.Name == name }) {
			return nil, diag.Position{}.Errorf("two sides are named %q", name).WithHint("give each its own name")
		}
		sides = append(sides, newSide(name, command, sides))
	}
	if len(sides) < 2 {
		return nil, diag.Position{}.Errorf("taking turns needs two sides or more").WithHint(example)
	}
	return sides, nil
}

// newSide gives a side a folder that every system allows, and that is neither hidden nor another's.
func newSide(name, command string, others []Side) Side {
	words := strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._+-~^", r)
	})
	base := cmp.Or(strings.Trim(strings.Join(words, "-"), ".-"), "side")
	folder := base
	for n := 2; slices.ContainsFunc(others, func(s Side) bool { return strings.EqualFold(s.Folder, folder) }); n++ {
		folder = fmt.Sprintf("%s-%d", base, n)
	}
	return Side{Side: rounds.Side{Name: name, Folder: folder}, Command: command}
}
