// Package hyperfine reads hyperfine's console output and its JSON, CSV and Markdown exports.
package hyperfine

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
)

// A result is what any of the formats says about one command.
type result struct {
	line       int
	command    string
	parameters []dataset.Label
	time       harness.Figure
	detail     dataset.Summary
	others     []other
	extremes   []other // the least and the most, where they have a line of their own
	rangeLine  int
	failure    dataset.Failure
	answer     *float64 // the exit code, where 1 is no failure
}

type other struct {
	name string
	harness.Figure
}

func fill(s *harness.Sheet, results []*result) {
	s.Ranked = true
	restoreTemplates(results)
	var labels []dataset.Label
	for _, r := range results {
		labels = append(labels[:0], harness.Name(r.command))
		for _, p := range r.parameters {
			labels = append(labels, harness.Param(p.Name, p.Value))
		}
		row := s.Row(r.line, labels...)
		if r.failure != dataset.NoFailure {
			s.Fail(row, r.failure)
			continue
		}
		r.time.PutSummary(s.Main(harness.Time, r.time.Unit), row, r.detail)
		for _, o := range r.others {
			o.Put(s.Minor(o.name, o.Unit), row)
		}
		if r.answer != nil {
			s.Minor(dataset.ExitCode, "").Set(row, *r.answer)
		}
		for _, o := range r.extremes {
			o.PutSummary(s.Minor(o.name, o.Unit), row, dataset.Summary{Line: r.rangeLine})
		}
	}
	s.Close()
}

// Bounds on the search for templates, beyond which commands stay as they are.
const (
	maxTemplates  = 64
	maxParameters = 16
)

// restoreTemplates turns "make -j4" and "make -j8" back into "make -j{jobs}", so that a scan is
// one benchmark. A value may stand in a command by chance, so a template must give back the
// command exactly, and must have been found from more than one.
func restoreTemplates(results []*result) {
	type filled struct{ template, command string }
	seen, commands := map[filled]bool{}, map[string]int{} // by template
	for _, r := range results {
		if f := (filled{r.template(), r.command}); f.template != f.command && !seen[f] {
			seen[f] = true
			commands[f.template]++
		}
	}
	maps.DeleteFunc(commands, func(_ string, count int) bool { return count < 2 })
	templates := slices.SortedFunc(maps.Keys(commands), func(a, b string) int {
		return cmp.Or(commands[b]-commands[a], strings.Compare(a, b))
	})
	for _, r := range results {
		for _, template := range templates[:min(len(templates), maxTemplates)] {
			if r.expands(template) {
				r.command = template
				break
			}
		}
	}
}

// template replaces each parameter's value wherever it is not part of a longer word or number.
func (r *result) template() string {
	if len(r.parameters) == 0 || len(r.parameters) > maxParameters {
		return r.command
	}
	var b strings.Builder
	b.Grow(len(r.command) + 16)
	for at := 0; at < len(r.command); {
		var longest dataset.Label
		for _, p := range r.parameters {
			if len(p.Value) > len(longest.Value) && strings.HasPrefix(r.command[at:], p.Value) &&
				isBoundary(r.command, at) && isBoundary(r.command, at+len(p.Value)) {
				longest = p
			}
		}
		if longest.Value == "" {
			b.WriteByte(r.command[at])
			at++
		} else {
			b.WriteString("{" + longest.Name + "}")
			at += len(longest.Value)
		}
	}
	return b.String()
}

func isBoundary(s string, i int) bool {
	if i == 0 || i == len(s) {
		return true
	}
	a, b := rune(s[i-1]), rune(s[i])
	return !(unicode.IsDigit(a) && unicode.IsDigit(b) || unicode.IsLetter(a) && unicode.IsLetter(b))
}

// expands reports whether filling in r's parameters makes its command of a template.
func (r *result) expands(template string) bool {
	if start, _, _ := strings.Cut(template, "{"); len(r.parameters) > maxParameters || !strings.HasPrefix(r.command, start) {
		return false
	}
	for _, p := range r.parameters {
		template = strings.ReplaceAll(template, "{"+p.Name+"}", p.Value)
		if len(template) > 2*len(r.command)+1024 {
			return false
		}
	}
	return template == r.command
}
