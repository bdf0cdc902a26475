package formats

import (
	"os"
	"regexp"
	"strconv"
	"strings"
)

// A field is a piece of a tool's output, with the name that a description gives it.
type field struct {
	name string
	unit string // that the description or a heading gives a bare number
	text string
	line int
	// isSetting makes it a dimension though the description does not list it.
	isSetting bool
}

// A fieldSpec names a field. Its parts may hold $variables.
type fieldSpec struct {
	name, unit string
	constant   string
	isConstant bool // its text is constant, and not taken from the file
	group      int  // of its pattern
	at         site
}

// newSpec takes apart a name such as "latency (ms)".
func newSpec(name string, at site) fieldSpec {
	name, unit := cutUnit(name)
	return fieldSpec{name: name, unit: unit, at: at}
}

func cutUnit(heading string) (name, unit string) {
	heading = strings.TrimSpace(heading)
	open := strings.LastIndexByte(heading, '(')
	if open <= 0 || !strings.HasSuffix(heading, ")") {
		return heading, ""
	}
	return strings.TrimSpace(heading[:open]), heading[open+1 : len(heading)-1]
}

func (s fieldSpec) isComputed() bool { return strings.Contains(s.name, "$") }

// variables lists the fields that s refers to.
func (s fieldSpec) variables() (names []string) {
	expand(s.name+" "+s.unit+" "+s.constant, func(name string) string {
		names = append(names, name)
		return ""
	})
	return names
}

// field returns the field with some text.
func (s fieldSpec) field(text string, line int, lookUp func(string) string) field {
	if s.isConstant {
		text = expand(s.constant, lookUp)
	}
	// Padding follows the widest cell, so it differs from run to run.
	if strings.Contains(text, "  ") {
		text = strings.Join(strings.Fields(text), " ")
	}
	name := strings.TrimSpace(expand(s.name, lookUp))
	return field{name: name, unit: expand(s.unit, lookUp), text: strings.TrimSpace(text), line: line}
}

// expand replaces each $variable in a template.
func expand(template string, lookUp func(string) string) string {
	if !strings.Contains(template, "$") {
		return template
	}
	return os.Expand(template, func(name string) string { return shortest(lookUp(name)) })
}

// shortest drops a number's trailing zeros, so that the percentiles "99.90" and "99.900" get one name.
func shortest(text string) string {
	_, err := strconv.ParseFloat(text, 64)
	if err != nil || !strings.Contains(text, ".") || strings.ContainsAny(text, "eE") {
		return text
	}
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}

// A glob matches names. In it, * stands for anything and {a,b} for either word.
type glob struct {
	text string
	re   *regexp.Regexp // nil for a plain name
}

func newGlob(text string) glob {
	if !strings.ContainsAny(text, "*{") {
		return glob{text: text}
	}
	var expr strings.Builder
	depth := 0
	for _, r := range text {
		switch {
		case r == '*':
			expr.WriteString("(.+)")
		case r == '{':
			depth++
			expr.WriteString("(?:")
		case r == '}' && depth > 0:
			depth--
			expr.WriteString(")")
		case r == ',' && depth > 0:
			expr.WriteString("|")
		default:
			expr.WriteString(regexp.QuoteMeta(string(r)))
		}
	}
	// Braces that nest too deeply to compile leave a plain name, which check finds unused.
	re, _ := regexp.Compile("^" + expr.String() + strings.Repeat(")", depth) + "$")
	return glob{text, re}
}

func (g glob) matches(name string) bool {
	return name == g.text || g.re != nil && g.re.MatchString(name)
}

// fill replaces each * of a template with what the same * of g matches in name.
func (g glob) fill(template, name string) string {
	if g.re == nil || !strings.Contains(template, "*") {
		return template
	}
	for i, part := range g.re.FindStringSubmatch(name) {
		if i > 0 {
			template = strings.Replace(template, "*", shortest(part), 1)
		}
	}
	return template
}
