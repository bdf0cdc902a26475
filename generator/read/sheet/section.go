package sheet

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// The levels of title above a row, outermost first: six of headings, then these.
const (
	caption = 6 + iota // a short line of text
	group              // see Group
	levels
)

type title struct {
	text string
	line int
}

type outline [levels]title

// Group notes that the tool itself opens a named group of results on a line.
func (s *Sheet) Group(line int, name string) {
	s.Doc.Claim(line, source.Note)
	s.groups[line] = name
}

// divide gives rows a section where the same case stands under different titles, such as two
// machines' names. Titles that tell nothing apart are left out, so that files still pair.
func (s *Sheet) divide() {
	if s.CaseCount() == s.Len() {
		return
	}
	outlines := s.outlines()
	var needed [levels]bool
	latest := make([]*outline, s.CaseCount())
	for row, c := range s.Cases {
		if before := latest[c]; before != nil {
			if level, ok := before.differs(outlines[row]); ok {
				needed[level] = true
			}
		}
		latest[c] = outlines[row]
	}
	if !slices.Contains(needed[:], true) {
		return
	}
	for row, c := range s.Cases {
		var parts []string
		for level, t := range outlines[row] {
			if needed[level] && t.text != "" {
				parts = append(parts, t.text)
				s.Doc.Claim(t.line, source.Note)
			}
		}
		s.Cases[row] = s.Case(append(s.Labels(c), Context(dataset.Section, strings.Join(parts, " / ")))...)
	}
}

// differs returns the outermost level at which two outlines differ. A caption on one side alone
// does not count: it may be something that the first run printed as it ended.
func (o *outline) differs(other *outline) (level int, ok bool) {
	for level := range levels {
		a, b := o[level].text, other[level].text
		if a != b && (level != caption || a != "" && b != "") {
			return level, true
		}
	}
	return 0, false
}

// outlines returns the titles above each row.
func (s *Sheet) outlines() []*outline {
	outlines := make([]*outline, s.Len())
	var current outline
	shared, n := &outline{}, 1
	for row, line := range s.Lines {
		for ; n < int(line); n++ {
			if level, text := s.titleAt(n); text != "" {
				current[level] = title{text, n}
				if level < caption {
					clear(current[level+1:])
				}
			}
		}
		if current != *shared {
			shared = new(current)
		}
		outlines[row] = shared
	}
	return outlines
}

func (s *Sheet) titleAt(n int) (level int, text string) {
	if s.Doc.Role(n) == source.Note {
		return group, s.groups[n]
	}
	if !s.Doc.IsFree(n) {
		return 0, ""
	}
	line := strings.TrimSpace(s.Doc.Line(n))
	marks, _ := Word(line)
	switch under := s.Doc.Line(n + 1); {
	case marks != "" && len(marks) <= caption && strings.Trim(marks, "#") == "":
		level = len(marks) - 1
	case len(under) >= 3 && strings.Trim(under, "=") == "":
		level = 0
	default:
		level = caption
	}
	text = strings.Trim(line, "#*=->/:_ \t")
	if !isTitle(text) || level == caption && isRemark(text) {
		return 0, ""
	}
	return level, text
}

// isTitle rules out prompts, paths, clock times and titles that only number a repeat.
func isTitle(text string) bool {
	if len(text) > 80 || !strings.ContainsFunc(text, unicode.IsLetter) ||
		strings.ContainsAny(text, "$@|│\\~<{;❯➜") || strings.Count(text, "/") > 1 || strings.Count(text, ":") > 1 ||
		strings.HasPrefix(text, "```") {
		return false
	}
	word, rest := Word(strings.ToLower(text))
	return !slices.Contains([]string{"run", "round", "iteration", "trial", "attempt", "pass", "repeat"}, word) ||
		strings.Trim(rest, "#0123456789 /of") != ""
}

// isRemark reports whether a line reads like a sentence, or like a program's own output.
func isRemark(text string) bool {
	return strings.HasSuffix(text, ".") || strings.Contains(text, ": ") || strings.Contains(text, "./") ||
		slices.ContainsFunc(Figures(nil, text), func(f Figure) bool { return unit.Parse(f.Unit).IsTime() })
}
