package printout

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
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

// isPadding reports whether t is a gap or a row of dots, which may only line up a key and its value.
func (t token) isPadding() bool { return t.kind == separator && strings.Trim(t.text, " \t.") == "" }

func withoutPadding(tokens []token) []token {
	for len(tokens) > 0 && tokens[len(tokens)-1].isPadding() {
		tokens = tokens[:len(tokens)-1]
	}
	return tokens
}

// marks are tried in order at the start of a token.
var marks = [...]struct {
	text string
	kind tokenKind
}{
	{"<=", assign}, {"->", assign}, {"=>", assign}, {"→", assign}, {":", assign}, {"：", assign}, {"=", assign}, {"- ", assign},
	{"– ", assign}, {"— ", assign}, {",", separator}, {";", separator}, {"|", separator}, {"│", separator},
	{"(", separator}, {")", separator}, {"[", separator}, {"]", separator}, {"/ ", separator}, {"..", separator},
	{"{", separator}, {"}", separator}, {"，", separator}, {"\t", separator}, {"  ", separator},
}

// tokenize appends the tokens of a line.
func tokenize(tokens []token, line string) []token {
	for rest := line; rest != ""; {
		var t token
		t, rest = nextToken(rest, tokens)
		if t.text == "=" && len(rest)+1 < len(line) && line[len(line)-len(rest)-2] != ' ' {
			t.kind = bind
		}
		if t.kind == assign && strings.HasSuffix(t.text, " ") && endsInValue(tokens) {
			t.kind = separator // a dash between pairs
		}
		if t.kind == assign || t.kind == bind {
			tokens = withoutPadding(tokens)
		}
		if t.text != "" && !(t.isPadding() && endsInAssignment(tokens)) {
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
	if rest, ok := strings.CutPrefix(s, "# "); ok && (endsInQuantity(before) || opensWithPair(rest)) {
		return token{kind: separator, text: "#"}, rest
	}
	for _, m := range marks {
		if rest, ok := strings.CutPrefix(s, m.text); ok {
			return token{kind: m.kind, text: m.text}, rest
		}
	}
	if shape := leadingShape(s); shape != "" {
		return token{kind: word, text: strings.ReplaceAll(shape, " ", "")}, s[len(shape):]
	}
	if t, rest, ok := cutFigure(s, endsInAssignment(before)); ok {
		return t, rest
	}
	r, size := utf8.DecodeRuneInString(s)
	if isOrnament(r) && !strings.HasPrefix(s, "./") {
		return token{}, s[size:]
	}
	end := max(wordEnd(s), size)
	if isStarred(s[:end]) {
		return token{kind: word, text: s[:end]}, s[end:]
	}
	return token{kind: word, text: strings.TrimRight(s[:end], ".!*`\"'")}, s[end:]
}

var spacedShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+(?: [x×] \d+\b)+`) })

// leadingShape returns the size such as "128 x 128" that s starts with, but not the count in "3 x 1.5 ms".
func leadingShape(s string) string {
	if !startsWithDigit(s) || !harness.StartsWith(strings.TrimLeft(s, "0123456789"), " x ", " × ") {
		return ""
	}
	shape := spacedShape().FindString(s)
	rest := s[len(shape):]
	if name, _ := cutUnit(rest); unit.Parse(name).IsTime() || strings.HasPrefix(rest, ".") && startsWithDigit(rest[1:]) {
		return ""
	}
	return shape
}

// isStarred knows the names of searches and trees, such as "A*" and "IDA*", from words in emphasis.
func isStarred(word string) bool {
	stem, ok := strings.CutSuffix(word, "*")
	return ok && stem != "" && len(stem) <= 3 && strings.TrimFunc(stem, unicode.IsUpper) == ""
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
	return unicode.IsSpace(r) || strings.ContainsRune("*`\"'~≈.•>»", r) || isSymbol(r)
}

func endsInValue(tokens []token) bool {
	n := len(tokens)
	return n > 1 && tokens[n-1].kind == figure && (tokens[n-2].kind == bind || tokens[n-2].text == ":")
}

func opensWithPair(text string) bool {
	word, _ := harness.Word(text)
	return strings.Index(word, "=") > 0
}

func endsInQuantity(tokens []token) bool {
	tokens = withoutPadding(tokens)
	return len(tokens) > 0 && tokens[len(tokens)-1].unit != ""
}

func endsInAssignment(tokens []token) bool {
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
		case c == ':' && i > 0 && startsWithModelSize(rest[1:]):
		case c == '(' || c == '[' || c == '<':
			length := strings.IndexAny(rest[:min(len(rest), maxBracket)], ")]>")
			if length < 0 || startsWithDigit(rest[1:]) && hasUnit(rest[1:length]) {
				return i
			}
			i += length
		case c <= ' ' || strings.IndexByte(":=,;|)]}", c) >= 0:
			return i
		case harness.StartsWith(rest, "..", "：", "，", "->"):
			return i
		}
	}
	return len(s)
}

// startsWithModelSize knows the tag of a name such as "llama3:8b".
func startsWithModelSize(s string) bool {
	rest, found := strings.CutPrefix(strings.TrimLeft(s, "0123456789.x"), "b")
	return found && startsWithDigit(s) && (rest == "" || strings.IndexByte(" -:,", rest[0]) >= 0)
}

// maxBracket is the longest text in brackets that is taken as part of a word.
const maxBracket = 60

func hasUnit(s string) bool { return isPace(unit.Parse(strings.TrimSpace(s[len(number.Prefix(s)):]))) }

func isDigit(c byte) bool           { return '0' <= c && c <= '9' }
func startsWithDigit(s string) bool { return s != "" && isDigit(s[0]) }
