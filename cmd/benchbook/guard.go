package main

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"benchbook/generator/diag"
	"benchbook/generator/vocabulary/privacy"
)

// A messageGuard hides credentials in messages, which quote commands and lines of files.
// Each write must hold whole words.
type messageGuard struct{ diag.Guard }

func (g *messageGuard) Write(p []byte) (int, error) {
	var text strings.Builder
	for line := range strings.Lines(string(p)) {
		content := strings.TrimSuffix(line, "\n")
		text.WriteString(privacy.HideCredentials(content) + line[len(content):])
	}
	if _, err := g.Guard.Write([]byte(text.String())); err != nil {
		return 0, err
	}
	return len(p), nil
}

// terminalOf returns the descriptor of the terminal that a guard writes to, if it does.
func terminalOf(w io.Writer) (fd int, ok bool) {
	if g, isGuard := w.(interface{ Unwrap() io.Writer }); isGuard {
		w = g.Unwrap()
	}
	file, ok := w.(*os.File)
	if !ok {
		return 0, false
	}
	return int(file.Fd()), term.IsTerminal(int(file.Fd()))
}

func isTerminal(w io.Writer) bool {
	_, ok := terminalOf(w)
	return ok
}
