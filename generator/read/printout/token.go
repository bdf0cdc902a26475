package printout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

type tokenKind uint8

const (
	word      tokenKind = iota
	figure              // a number, with any unit and error
	assign              // ":" or " = "
	bind                // "=" with no space before it, whose key and value are one word each
	separator           // a comma, a bar, a bracket or a wide gap
)

// A token is a piece of a line.
type token struct {
	kind tokenKind
	text string
	unit string // of a figure
}

// marks are tried in order at the start of a token.
var marks = [...]struct {
	text string
	kind tokenKind
}{
	{"->", assign}, {"=>", assign}, {"→", assign}, {":", assign}, {"：", assign}, {"=", assign}, {"- ", assign},
	{"– ", assign}, {"— ", assign}, {",", separator}, {";", separator}, {"|", separator}, {"│", separator},
	{"(", separator}, {")", separator}, {"[", separator}, {"]", separator}, {"/ ", separator}, {"..", separator},
	{"\t", separator}, {"  ", separator},
}

// tokenize appends the tokens of a line.
func tokenize(tokens []token, line string) []token {
	for rest := line; rest != ""; {
		var t token
		t, rest = nextToken(rest, tokens)
		if t.text == "=" && len(rest)+1 < len(line) && line[len(line)-len(rest)-2] != ' ' {
			t.kind = bind
		}
		if t.text != "" {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// nextToken cuts a token from s. One with no text stands for a space or an ornament.
func nextToken(s string, before []token) (t token, rest string) {
	if aside := leadingAside(s); aside != "" {
		return token{kind: word, text: aside}, s[len(aside):]
	}
	for _, m := range marks {
		if rest, ok := strings.CutPrefix(s, m.text); ok {
			return token{kind: m.kind, text: m.text}, rest
		}
	}
	if t, rest, ok := cutFigure(s, endsInAssignment(before)); ok {
		return t, rest
	}
	r, size := utf8.DecodeRuneInString(s)
	if isOrnament(r) && !strings.HasPrefix(s, "./") {
		return token{}, s[size:]
	}
	end := max(wordEnd(s), size)
	return token{kind: word, text: strings.TrimRight(s[:end], ".!*`\"'")}, s[end:]
}

// leadingAside returns the words in brackets that s starts with, if they are part of a name: "(cached)".
func leadingAside(s string) string {
	if s[0] != '(' {
		return ""
	}
	inside, _, isClosed := strings.Cut(s[1:min(len(s), maxBracket)], ")")
	if !isClosed || strings.ContainsAny(inside, "0123456789:=±") || isUnit(inside) || isFailure(inside) {
		return ""
	}
	return s[:len(inside)+2]
}

func isOrnament(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("*`\"'~≈.•>", r) || r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Mn)
}

func endsInAssignment(tokens []token) bool {
	for len(tokens) > 0 && tokens[len(tokens)-1].kind == separator {
		tokens = tokens[:len(tokens)-1]
	}
	return len(tokens) > 0 && tokens[len(tokens)-1].kind == assign
}

// wordEnd returns the length of the word that s starts with. Brackets that touch it are part of
// it, as in "fib(30)", and so are the colons of "std::sort" and "http://".
func wordEnd(s string) int {
	for i := 0; i < len(s); i++ {
		rest := s[i:]
		switch c := s[i]; {
		case strings.HasPrefix(rest, "::") || strings.HasPrefix(rest, ":/") || strings.HasPrefix(rest, `:\`):
			i++
		case c == ':' && i > 0 && isDigit(s[i-1]) && isDigit(s[0]) && startsWithDigit(rest[1:]):
		case c == '(' || c == '[' || c == '<':
			length := strings.IndexAny(rest[:min(len(rest), maxBracket)], ")]>")
			if length < 0 || startsWithDigit(rest[1:]) && hasUnit(rest[1:length]) {
				return i
			}
			i += length
		case c <= ' ' || strings.IndexByte(":=,;|)]", c) >= 0:
			return i
		case strings.HasPrefix(rest, "..") || strings.HasPrefix(rest, "：") || strings.HasPrefix(rest, "->"):
			return i
		}
	}
	return len(s)
}

// maxBracket is the longest text in brackets that is taken as part of a word.
const maxBracket = 60

func hasUnit(s string) bool { return unit.Parse(s[len(number.Prefix(s)):]).IsTime() }

// cutFigure cuts a number that is a word of its own from s, with its unit and its error.
// Only a value that was assigned may have spaces between its thousands.
func cutFigure(s string, isAssigned bool) (t token, rest string, ok bool) {
	text, unitName, rest, ok := cutQuantity(s, isAssigned)
	if !ok {
		return token{}, s, false
	}
	for _, sign := range [...]string{"±", "+/-", "+-"} {
		after, hasSign := strings.CutPrefix(strings.TrimLeft(rest, " ("), sign)
		if !hasSign {
			continue
		}
		if spread, spreadUnit, after, ok := cutQuantity(strings.TrimLeft(after, " "), false); ok {
			text, rest = text+" ± "+spread, after
			if unitName == "" && spreadUnit != unit.Percent {
				unitName = spreadUnit
			}
			if unitName == "" || spreadUnit == unit.Percent {
				return token{figure, text, unitName}, rest, true
			}
		}
	}
	return token{figure, text, unitName}, rest, true
}

func cutQuantity(s string, isAssigned bool) (text, unitName, rest string, ok bool) {
	if !startsWithDigit(strings.TrimLeft(s[:min(len(s), 3)], "+-.")) {
		return "", "", s, false
	}
	digits := number.Prefix(s)
	for isAssigned && !strings.ContainsAny(digits, ".,") && isThousands(s[len(digits):]) {
		digits = s[:len(digits)+1+len(number.Prefix(s[len(digits)+1:]))]
	}
	if !isNumber(digits) {
		return "", "", s, false
	}
	rest = s[len(digits):]
	attached := strings.TrimRight(rest[:wordEnd(rest)], ".!*`")
	if strings.HasPrefix(rest, ":") && startsWithDigit(rest[1:]) {
		attached = rest[:len(number.Prefix(rest[1:]))+1]
	}
	if before, _, found := strings.Cut(attached, "±"); found {
		attached = before
	}
	rest = rest[len(attached):]
	switch {
	case attached == "":
		unitName, rest = cutUnit(rest)
		return strings.TrimSpace(digits + " " + unitName), unitName, rest, true
	case isCompoundDuration(attached):
		return digits + attached, unit.Seconds, rest, true
	case remainder(digits, attached, rest) != "":
		more := remainder(digits, attached, rest)
		return digits + attached + more, unit.Seconds, rest[len(more):], true
	case attached == "k" || attached == "K" || attached == "M":
		unitName, rest = cutUnit(rest)
		return digits + attached + unitName, unitName, rest, true
	}
	// "1a" and "1b" are names, though "b" can stand for bytes.
	return digits + attached, attached, rest, isUnit(attached) && attached != "b"
}

// remainder returns the start of rest if it completes a duration, as " 110us" does after "265ms".
func remainder(digits, unitName, rest string) string {
	var smaller string
	switch unitName {
	case "h":
		smaller = "m"
	case "m", "min":
		smaller = "s"
	case "s":
		smaller = "ms"
	case "ms":
		smaller = "us"
	}
	if smaller == "" || strings.ContainsAny(digits, ".,") || !strings.HasPrefix(rest, " ") {
		return ""
	}
	next := rest[1 : 1+wordEnd(rest[1:])]
	count, ok := strings.CutSuffix(strings.Replace(next, "µ", "u", 1), smaller)
	if value, isNumber := number.Parse(count, '.'); !ok || !isNumber || value >= 1000 {
		return ""
	}
	return " " + next
}

// isThousands reports whether s starts with a space and exactly three digits.
func isThousands(s string) bool {
	return len(s) >= 4 && s[0] == ' ' && len(s[1:])-len(strings.TrimLeft(s[1:], "0123456789")) == 3
}

func isNumber(s string) bool {
	_, withPoint := number.Parse(s, '.')
	_, withComma := number.Parse(s, ',')
	return withPoint || withComma
}

// isCompoundDuration reports whether s is the rest of a duration such as "1m23.4s" or "1:23.4".
func isCompoundDuration(s string) bool {
	if s[0] == ':' {
		return strings.Contains(s, ".")
	}
	return len(s) > 2 && (s[0] == 'm' || s[0] == 'h') && isDigit(s[1]) && strings.Trim(s, "0123456789.hms") == ""
}

func isUnit(s string) bool { return s == "x" || s == "×" || s != "#" && unit.Parse(s).Known() }

// cutUnit cuts the unit that follows a number after a space, if there is one.
func cutUnit(s string) (unitName, rest string) {
	const widestGap = 2
	rest = strings.TrimLeft(s, " ")
	if len(s)-len(rest) > widestGap {
		return "", s
	}
	bracket := ""
	if strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "[") {
		bracket, rest = rest[:1], rest[1:]
	}
	end := wordEnd(rest)
	unitName, rest = strings.TrimRight(rest[:end], ".!*`"), rest[end:]
	if after, ok := strings.CutPrefix(rest, " per "); ok && unitName != "" {
		end = wordEnd(after)
		unitName, rest = unitName+"/"+strings.TrimRight(after[:end], "."), after[end:]
	}
	next := strings.TrimLeft(rest, " ")
	// In "3 min: 2" the word is the next key, but in "4 KB: 2 ms" it is a size's unit.
	isKey := (strings.HasPrefix(next, ":") || strings.HasPrefix(next, "=")) && unit.Parse(unitName).Base != unit.Bytes
	isOpen := bracket != "" && !strings.HasPrefix(rest, ")") && !strings.HasPrefix(rest, "]")
	isStatistic := vocabulary.Extremes.Has(unitName) && startsWithDigit(next)
	if !isUnit(unitName) || isKey || isOpen || isStatistic {
		return "", s
	}
	return unitName, rest
}

func isDigit(c byte) bool           { return '0' <= c && c <= '9' }
func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }
