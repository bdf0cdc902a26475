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

// isCommand reports whether a line has a prompt or the "+" of a traced script, or starts with a program.
func isCommand(line string) bool {
	if _, ok := CutPrompt(line); ok {
		return true
	}
	word, rest := Word(strings.TrimPrefix(line, "+ "))
	for strings.Contains(word, "=") {
		word, rest = Word(rest)
	}
	isPath := StartsWith(word, "./", "../", `.\`) && !strings.HasSuffix(word, ":")
	isBanner := StartsWithDigit(rest) || StartsWith(rest, "(", "v", ":", "=") // as in "ruby 3.3.0"
	return isPath || vocabulary.Drivers.Has(word) && rest != "" && !isBanner
}

// commandOf returns a command without its prompt, or where it sends its output.
func commandOf(line string) string {
	command, _ := CutPrompt(strings.TrimPrefix(line, "+ "))
	for _, redirection := range [...]string{" > ", " >> ", " 2>", " &> ", " | tee "} {
		command, _, _ = strings.Cut(command, redirection)
	}
	return command
}
