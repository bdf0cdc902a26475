// Package diag holds problems with the user's input as data: where, what, and what to try.
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// maxPrinted keeps one systematic mistake from burying the terminal.
const maxPrinted = 30

// A Position is a place in a file. Line and Column count from 1; 0 means unknown.
type Position struct {
	File         string
	Line, Column int
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, max(p.Column, 1))
}

// Errorf returns an error at p.
func (p Position) Errorf(format string, args ...any) Problem {
	return Problem{Position: p, Message: fmt.Sprintf(format, args...)}
}

// Warnf returns a warning at p.
func (p Position) Warnf(format string, args ...any) Problem {
	return Problem{Position: p, Message: fmt.Sprintf(format, args...), Warning: true}
}

// A Problem is one thing wrong with the input. A warning does not stop a command.
type Problem struct {
	Position
	Message string
	Hint    string
	Warning bool
}

// WithHint returns p with advice on how to mend it.
func (p Problem) WithHint(hint string) Problem {
	p.Hint = hint
	return p
}

func (p Problem) Error() string {
	text := "error: " + p.Message
	if p.Warning {
		text = "warning: " + p.Message
	}
	if p.File != "" {
		text = p.Position.String() + ": " + text
	}
	text = Printable(text)
	if p.Hint != "" {
		text += "\n  hint: " + Printable(p.Hint)
	}
	return text
}

// A List gathers problems so that the user sees them all at once.
type List []Problem

// Add appends the problems in err, which may be nil.
func (l *List) Add(err error) { l.AddAt(Position{}, err) }

// AddAt is like Add, and puts problems that have no position at pos.
func (l *List) AddAt(pos Position, err error) {
	if err == nil {
		return
	}
	found, ok := errors.AsType[List](err)
	if !ok {
		problem, ok := errors.AsType[Problem](err)
		if !ok {
			problem.Message = err.Error()
		}
		found = List{problem}
	}
	for _, p := range found {
		if p.File == "" {
			p.Position = pos
		}
		*l = append(*l, p)
	}
}

// Err returns l if it holds anything worse than a warning, and nil otherwise.
func (l List) Err() error {
	if slices.ContainsFunc(l, func(p Problem) bool { return !p.Warning }) {
		return l
	}
	return nil
}

// Error lists errors, then warnings, each in position order.
func (l List) Error() string {
	sorted := slices.Clone(l)
	slices.SortStableFunc(sorted, func(a, b Problem) int {
		if a.Warning != b.Warning {
			if a.Warning {
				return 1
			}
			return -1
		}
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
	sorted = slices.Compact(sorted)
	var lines []string
	for _, p := range sorted[:min(len(sorted), maxPrinted)] {
		lines = append(lines, p.Error())
	}
	if hidden := len(sorted) - maxPrinted; hidden > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", hidden))
	}
	return strings.Join(lines, "\n")
}

// Printable replaces the characters that would drive a terminal or reorder its text.
func Printable(s string) string {
	// Nearly every cell of a table is plain ASCII.
	plain := true
	for i := 0; i < len(s) && plain; i++ {
		plain = s[i]-' ' < 0x7f-' '
	}
	if plain {
		return s
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n':
			return ' '
		case unicode.IsControl(r), r > unicode.MaxASCII && unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
