package harness

import (
	"regexp"
	"strings"
	"sync"

	"benchbook/generator/vocabulary"
)

// prompt matches those of the usual shells, with any user, host and folder.
var prompt = sync.OnceValue(func() *regexp.Regexp {
	const (
		unix    = `\[?[\w.-]+@[\w.-]+[^$#%>]{0,120}[$#%>] `
		windows = `(?:PS )?[A-Z]:\\[^>]*> ?`
		short   = `(?:[~/]\S* ?)?[$%❯λ] `
		ohMyZsh = `➜ +\S+ (?:git:\(\S+\) )?(?:✗ )?`
	)
	return regexp.MustCompile(`^(?:\(\S+\) )?(?:` + unix + `|` + windows + `|` + short + `|` + ohMyZsh + `)`)
})

// CutPrompt returns the command that follows a shell's prompt, which may name a user and a host.
func CutPrompt(line string) (command string, ok bool) {
	if !strings.ContainsAny(line, `$%@\❯λ➜`) {
		return line, false
	}
	end := len(prompt().FindString(line))
	return strings.TrimSpace(line[end:]), end > 0
}

// commandOf returns a line as a command, if it has a prompt or runs a program by its path.
func commandOf(line string) (command string, ok bool) {
	if command, ok := CutPrompt(line); ok {
		return command, true
	}
	word, rest := Word(line)
	for strings.Contains(word, "=") {
		word, rest = Word(rest)
	}
	isPath := StartsWith(word, "./", "../", `.\`) && !strings.HasSuffix(word, ":")
	return line, isPath || vocabulary.Drivers.Has(word) && rest != ""
}
