package table

import (
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/read/grid"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
)

// A figure is a number in a cell, with what stands beside it.
type figure struct {
	value     float64
	unit      string
	spread    float64 // after "±", in the same unit
	hasSpread bool
}

// plusMinus lists how "±" is typed, and what it becomes in the wrong encoding.
var plusMinus = [...]string{"Â±", "±", "+/-", "+-", "&plusmn;", `\pm`, "\xb1", "\ufffd"}

// inPlusMinus and inMarkup hold a byte of each thing to look for, which spares most cells the search.
var (
	inPlusMinus = [256]bool{0xb1: true, '+': true, '&': true, '\\': true, 0xef: true}
	inMarkup    = [256]bool{'<': true, ']': true, '*': true, '&': true, '\'': true, '`': true, 0xa0: true}
)

var digits = [256]bool{'0': true, '1': true, '2': true, '3': true, '4': true, '5': true, '6': true, '7': true, '8': true, '9': true}

func hasByte(s string, set *[256]bool) bool {
	for i := range len(s) {
		if set[s[i]] {
			return true
		}
	}
	return false
}

func cutPlusMinus(s string) (before, after string, found bool) {
	if !hasByte(s, &inPlusMinus) {
		return s, "", false
	}
	for _, sign := range plusMinus {
		// The Latin-1 byte is also the last of many UTF-8 letters.
		if before, after, found = strings.Cut(s, sign); found && (sign != "\xb1" || !utf8.ValidString(s)) {
			return strings.TrimRight(before, " ("), strings.TrimSpace(after), true
		}
	}
	return s, "", false
}

// parseFigure reads cells such as "12.5", "1,200 ops/s", "12.3 ± 0.4 ms" and "4 ms (2.1x)".
// A cell that is only "± 0.4" is read as that number.
func parseFigure(cell string, mark byte) (f figure, ok bool) {
	if cell == "" || isLetter(cell[0]) || !hasByte(cell, &digits) {
		return f, false
	}
	if last := cell[len(cell)-1]; isDigit(last) || last == mark {
		if f.value, ok = number.Parse(cell, mark); ok {
			return f, true
		}
	}
	centre, spread, hasSpread := cutPlusMinus(cell)
	if centre == "" {
		centre, hasSpread = spread, false
	}
	if f.value, f.unit, ok = parseQuantity(centre, mark); !ok || !hasSpread {
		return f, ok
	}
	if !strings.Contains(spread, "(") {
		spread = strings.Replace(spread, ")", "", 1)
	}
	size, sizeUnit, ok := parseQuantity(spread, mark)
	if f.unit == "" && sizeUnit != unit.Percent {
		f.unit = sizeUnit
	}
	if ok {
		f.spread, f.hasSpread = spreadIn(f, size, sizeUnit)
	}
	return f, f.hasSpread
}

// spreadIn converts a spread, which may be a percentage, to the unit of the figure that it is of.
func spreadIn(f figure, spread float64, spreadUnit string) (float64, bool) {
	switch spreadUnit {
	case "", f.unit:
		return spread, true
	case unit.Percent:
		return max(f.value, -f.value) * spread / 100, true
	}
	factor, ok := unit.Parse(spreadUnit).To(unit.Parse(f.unit))
	return spread * factor, ok
}

var multiples = map[string]float64{"k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9}

// parseQuantity reads a number and its unit, less any remark in brackets or mark such as a trophy.
func parseQuantity(s string, mark byte) (value float64, unitName string, ok bool) {
	s = withoutSigns(s)
	lead := leadingNumber(s)
	if value, ok = number.Parse(lead, mark); !ok {
		return 0, "", false
	}
	unitName, _, _ = strings.Cut(s[len(lead):], "(")
	unitName = strings.TrimFunc(unitName, func(r rune) bool {
		return unicode.IsSpace(r) || r == '*' || r == '†' || r > unicode.MaxLatin1 && unicode.In(r, unicode.So, unicode.Mn)
	})
	if multiple, ok := multiples[unitName]; ok {
		return value * multiple, "", true
	}
	if strings.ContainsFunc(unitName, unicode.IsDigit) {
		seconds, ok := parseDuration(s)
		return seconds, unit.Seconds, ok
	}
	return value, unitName, unitName == "" || isUnitLike(unitName) && !isNumberedName(s)
}

// isNumberedName reports whether text is like "9th Gen Core", whose first word is no quantity.
func isNumberedName(text string) bool {
	word, _, isPhrase := strings.Cut(text, " ")
	if word == "" || isDigit(word[len(word)-1]) {
		return false
	}
	ending := strings.TrimLeft(word, "0123456789")
	return isPhrase && len(ending) > 1 && !strings.ContainsFunc(ending, func(r rune) bool { return r < 'a' || r > 'z' }) && !unit.Parse(ending).Known()
}

// withoutSigns drops a plus, or the sign of a rough figure.
func withoutSigns(s string) string {
	if s != "" && isDigit(s[0]) {
		return s
	}
	return strings.TrimLeft(s, "~≈+ ")
}

func isUnitLike(s string) bool {
	return len(s) <= 20 && strings.Count(s, " ") <= 2 && !strings.ContainsFunc(s, func(r rune) bool {
		return !unicode.IsLetter(r) && !strings.ContainsRune("/%×- ", r)
	})
}

var asGoDuration = strings.NewReplacer(" ", "", ":", "", "min", "m")

// parseDuration reads "1m23.4s", "2h 5m" and "1:23.4" as seconds.
func parseDuration(s string) (float64, bool) {
	if parts := strings.Split(s, ":"); (len(parts) == 2 || len(parts) == 3) && isDigit(s[len(s)-1]) {
		s = ""
		for i, part := range parts {
			if i > 0 && len(part) != 2 && strings.IndexByte(part, '.') != 2 {
				return 0, false
			}
			s += part + []string{"h", "m", "s"}[3-len(parts)+i]
		}
	}
	d, err := time.ParseDuration(asGoDuration.Replace(s))
	return d.Seconds(), err == nil
}

// leadingNumber is like number.Prefix, and lets spaces group the digits, as they can within a cell.
func leadingNumber(s string) string {
	end := len(number.Prefix(s))
	for end > 0 && end+1 < len(s) && s[end] == ' ' && isDigit(s[end+1]) {
		end += 1 + len(number.Prefix(s[end+1:]))
	}
	return s[:end]
}

// isFigure reports whether a cell is a number under either decimal mark, or a list of numbers.
func isFigure(cell string) bool {
	_, ok := parseFigure(cell, '.')
	if !ok && hasByte(cell, &decimalMarks) {
		_, ok = parseFigure(cell, ',')
	}
	return ok || isList(cell)
}

// isList reports whether a cell is like "[1.5, 1.7]".
func isList(cell string) bool {
	if len(cell) < 2 || cell[0] != '[' || cell[len(cell)-1] != ']' {
		return false
	}
	for _, item := range listItems(cell) {
		if _, ok := number.Parse(item, '.'); !ok && !isMissing(item) {
			return false
		}
	}
	return true
}

func listItems(cell string) []string {
	return strings.FieldsFunc(cell[1:len(cell)-1], func(r rune) bool { return r == ',' || r == ';' || r <= ' ' })
}

// isMissing reports whether a cell is one of the ways to write that there is no value.
func isMissing(cell string) bool {
	if len(cell) > len("-infinity") {
		return strings.HasPrefix(cell, "<not ")
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "#n/a", "<na>", "n.a.", "nan", "-nan", "null", "nil", "none", "-", "--", "---", "–", "—", "?", "[]",
		"inf", "+inf", "-inf", "infinity", "-infinity":
		return true
	}
	return false
}

var dates = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:\b|T)|\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b|\d\d:\d\d:\d\d`)
})

// hasDate reports whether text holds a date or a time of day.
func hasDate(text string) bool {
	marks := 0
	for i := 1; i < len(text)-1; i++ {
		if isDigit(text[i-1]) && isDigit(text[i+1]) && strings.IndexByte("-/.:", text[i]) >= 0 {
			marks++
		}
	}
	return marks >= 2 && dates().MatchString(text)
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`</?(?:su[bp]|b|i|em|strong|code|small|ins)>|!\[[^\]]*\]\([^)]*\)|\[([^\]]+)\]\([^)]*[./#][^)]*\)|\*\*(\S[^*]*)\*\*`)
})

var htmlSpaces = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ")

// plain removes what only dresses a cell or title: emphasis, links, tags and a console's quotes.
func plain(text string) string {
	if !hasByte(text, &inMarkup) {
		return text
	}
	text = withPlainSpaces(text)
	if strings.Contains(text, "</") || strings.Contains(text, "](") || strings.Contains(text, "**") {
		text = strings.TrimSpace(markup().ReplaceAllString(text, "$1$2"))
	}
	if strings.Contains(text, "<br") || strings.Contains(text, "&nbsp;") {
		text = strings.TrimSpace(htmlSpaces.Replace(text))
	}
	if len(text) > 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		return text[1 : len(text)-1]
	}
	return grid.Plain(text)
}

// withPlainSpaces undoes the no-break spaces of text that was copied from a web page.
func withPlainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

func isDigit(c byte) bool   { return c-'0' <= 9 }
func isLetter(c byte) bool  { return (c|0x20)-'a' <= 'z'-'a' }
func isBlank(s string) bool { return strings.TrimSpace(s) == "" }
