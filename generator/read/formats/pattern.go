package formats

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"benchbook/generator/internal/tomldoc"
)

// figureExpr matches a number and any unit: "1,200", "4.06ms", "0.67 secs", "1m30s", "1:02.5", "NaN".
const figureExpr = `(?:[-+]?(?:\d(?:[\d.,:]*\d)?|\.\d+)(?:[eE][-+]?\d+)?(?:[hm]\d[\d.hm]*)?|-?(?i:nan|inf|n/a))` +
	`(?:\s*[a-zA-ZµμÂ\x{FFFD}%/]+)?`

// A pattern is a regular expression whose groups are fields.
type pattern struct {
	re      *regexp.Regexp
	fields  []fieldSpec
	literal string // that every match holds
}

func decodePatterns(t *tomldoc.Table, key string) (patterns []*pattern) {
	for i, text := range t.Texts(key) {
		if p := decodePattern(text, site{t, key, i}); p != nil {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

func decodePattern(text string, at site) *pattern {
	p, err := compile(text, at)
	if err != nil {
		const hint = `write a regular expression in single quotes, with {name} for a number and {name:\w+} for text`
		at.table.Problems.Add(at.position().Errorf("%v", err).WithHint(hint))
	}
	return p
}

// groupPrefix starts the names of the groups that stand for braces, whose own names may hold anything.
const groupPrefix = "field_"

func compile(text string, at site) (*pattern, error) {
	p := &pattern{}
	expr, err := p.translate(text, at)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if cause, ok := errors.AsType[*syntax.Error](err); ok {
		// The error quotes the translation, which its author has never seen.
		return nil, fmt.Errorf("the pattern cannot be read: %v", cause.Code)
	}
	if p.re, err = regexp.Compile(expr); err != nil {
		return nil, err
	}
	for i := range p.fields {
		p.fields[i].group = p.re.SubexpIndex(fmt.Sprint(groupPrefix, i))
	}
	for group, name := range p.re.SubexpNames() {
		if name != "" && !strings.HasPrefix(name, groupPrefix) {
			p.fields = append(p.fields, fieldSpec{name: name, group: group, at: at})
		}
	}
	for _, part := range append(tree.Sub, tree) {
		isNeeded := tree.Op == syntax.OpConcat || part == tree
		isExact := part.Op == syntax.OpLiteral && part.Flags&syntax.FoldCase == 0
		if isNeeded && isExact && len(part.Rune) > len(p.literal) {
			p.literal = string(part.Rune)
		}
	}
	return p, nil
}

// translate returns text as a plain regular expression, and adds the fields in its braces to p.
func (p *pattern) translate(text string, at site) (string, error) {
	var expr strings.Builder
	for text != "" {
		length := tokenLength(text)
		token := text[:length]
		switch {
		case token[0] == ' ' && strings.ContainsAny(token, "?*"):
			expr.WriteString(`\s*`)
		case token[0] == ' ':
			expr.WriteString(`\s+`)
		case token[0] == '{' && !strings.HasSuffix(token, "}"):
			return "", errors.New(`a { is never closed; write \{ for the character itself`)
		case token[0] == '{' && !isRepetition(token):
			group, err := p.translateField(token[1:length-1], at)
			if err != nil {
				return "", err
			}
			expr.WriteString(group)
		default:
			expr.WriteString(token)
		}
		text = text[length:]
	}
	return expr.String(), nil
}

// translateField takes what stands between braces: "", ":expression", "name", "name:expression" or "name=constant".
func (p *pattern) translateField(inside string, at site) (expr string, err error) {
	if inside == "" {
		return "(?:" + figureExpr + ")", nil
	}
	name, rest := inside, ""
	if cut := strings.IndexAny(inside, ":="); cut >= 0 {
		name, rest = inside[:cut], inside[cut:]
	}
	if name == "" && rest[0] == ':' {
		expr, err = p.translate(rest[1:], at)
		return "(?:" + expr + ")", err
	}
	spec := newSpec(name, at)
	spec.constant, spec.isConstant = strings.CutPrefix(rest, "=")
	index := len(p.fields)
	p.fields = append(p.fields, spec)
	switch {
	case rest == "":
		expr = figureExpr
	case !spec.isConstant:
		expr, err = p.translate(rest[1:], at)
	}
	return fmt.Sprintf("(?P<%s%d>%s)", groupPrefix, index, expr), err
}

func isRepetition(braces string) bool {
	return len(braces) > len("{}") && strings.Trim(braces, "{0123456789,}") == ""
}

// tokenLength measures the escape, class, braces, run of spaces or single byte that text starts with.
func tokenLength(text string) int {
	switch text[0] {
	case '\\':
		if len(text) > 2 && strings.Contains("xpP", text[1:2]) && text[2] == '{' {
			return 2 + tokenLength(text[2:])
		}
		return min(2, len(text))
	case ' ':
		rest := strings.TrimLeft(text, " ")
		if rest != "" && strings.Contains("?*+", rest[:1]) {
			rest = rest[1:]
		}
		return len(text) - len(rest)
	case '[':
		end := 1
		for end < len(text) && text[end] != ']' {
			if text[end] == '\\' {
				end++
			}
			end++
		}
		return min(end+1, len(text))
	case '{':
		end := 1
		for end < len(text) && text[end] != '}' {
			end += tokenLength(text[end:])
		}
		return min(end+1, len(text))
	}
	return 1
}

// find returns the offsets of the groups of each match in text.
func (p *pattern) find(text string) [][]int {
	if !strings.Contains(text, p.literal) {
		return nil
	}
	return p.re.FindAllStringSubmatchIndex(text, -1)
}

func (p *pattern) matches(text string) bool {
	return strings.Contains(text, p.literal) && p.re.MatchString(text)
}

// A capture is a field whose name may still hold variables.
type capture struct {
	fieldSpec
	text      string
	line      int
	isSetting bool
}

// captures returns the fields of one match. A group that took no part in it is empty.
func (p *pattern) captures(text string, match []int, line int) []capture {
	var absent, present []capture
	for _, spec := range p.fields {
		if spec.group < 0 || match[2*spec.group] < 0 {
			spec.isConstant = false
			absent = append(absent, capture{fieldSpec: spec, line: line})
		} else {
			start, end := match[2*spec.group], match[2*spec.group+1]
			present = append(present, capture{fieldSpec: spec, text: text[start:end], line: line})
		}
	}
	// Alternatives may name one field twice, and the later of two wins.
	return append(absent, present...)
}
