// Package literal says what one cell of a home-made table holds: a figure, a list, a date, a word
// for a failure, or nothing. It sees no other cell; see layout and infer for what needs them.
package literal

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// IsList reports whether a cell is like "[1.5, 1.7]".
func IsList(cell string) bool {
	if len(cell) < 2 || cell[0] != '[' || cell[len(cell)-1] != ']' {
		return false
	}
	for _, item := range ListItems(cell) {
		if _, ok := number.Parse(item, '.'); !ok && !IsStandIn(item) {
			return false
		}
	}
	return true
}

// ListItems returns what stands between the brackets of a list.
func ListItems(cell string) []string {
	return strings.FieldsFunc(cell[1:len(cell)-1], func(r rune) bool {
		return r == ',' || r == ';' || r == '"' || r <= ' '
	})
}

// IsMissing reports whether a cell is one of the ways to write that there is no value.
func IsMissing(cell string) bool {
	if len(cell) > len("#DIV/0!") {
		return strings.HasPrefix(cell, "<not ")
	}
	switch strings.ToLower(cell) {
	case "", "na", "n/a", "<na>", "n.a.", "nan", "-nan", "null", "nil", "none", "-", "--", "---", "–", "—", "?", "[]",
		"#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!":
		return true
	}
	return false
}

// IsInfinite reports whether a cell is one of the ways to write an infinity.
func IsInfinite(cell string) bool {
	cell = strings.TrimLeft(cell, "+-")
	return strings.EqualFold(cell, "inf") || strings.EqualFold(cell, "infinity") || cell == "∞"
}

// maxStandIn is the length of a short message, such as "FAILED (out of memory after 30 s)".
const maxStandIn = 60

// Failure returns the failure that text speaks of, if any: "timeout", "FAILED (OOM)" or "❌".
func Failure(text string) dataset.Failure {
	words := vocabulary.Split(text[:min(len(text), maxStandIn)])
	switch {
	case IsInfinite(text):
		return dataset.Placeholder
	case words.StartIn(vocabulary.Negations):
		return dataset.NoFailure
	case words.Any(vocabulary.Timeouts), hasPhrase(words, vocabulary.TimeoutPhrases), strings.EqualFold(text, "t/o"):
		return dataset.TimedOut
	case words.Any(vocabulary.Crashes + " signal corruption "), hasPhrase(words, vocabulary.CrashPhrases):
		return dataset.Crashed
	case words.Any(vocabulary.Failures), strings.ContainsAny(text, "❌✗✘💥"):
		return dataset.Failed
	}
	return dataset.NoFailure
}

// FailureAfter returns the failure that a remark on a figure names, as in "1.5 (crashed)". A count, as in
// "1.5 (2 errors)", leaves the figure standing.
func FailureAfter(figure string) dataset.Failure {
	at := strings.IndexAny(figure, "([")
	if at < 0 || HasDigit(figure[at:]) {
		return dataset.NoFailure
	}
	if remark := figure[at+1:]; IsStandIn(strings.TrimRight(remark, ")]")) || vocabulary.Split(remark).Any(vocabulary.Crashes) {
		return Failure(remark)
	}
	return dataset.NoFailure
}

// hasPhrase reports whether up to three words on end, run together, are in a list.
func hasPhrase(words vocabulary.Words, list vocabulary.List) bool {
	for start := range words {
		for end := start + 1; end <= min(start+3, len(words)); end++ {
			if words[start:end].Are(list) {
				return true
			}
		}
	}
	return false
}

// IsOmitted reports whether a cell says that nothing was measured, rather than that the work failed.
func IsOmitted(cell string) bool {
	if IsMissing(cell) || isMissingWithUnit(cell) {
		return true
	}
	before, why, _ := strings.Cut(cell, " (")
	if Failure(why) != dataset.NoFailure {
		return false // "n/a (out of memory)"
	}
	return len(cell) <= maxStandIn && (before != "" && IsMissing(before) || vocabulary.Omissions.Names(before))
}

// isMissingWithUnit knows "NAms" and "n/a s", which a script writes when it adds the unit regardless.
func isMissingWithUnit(cell string) bool {
	for _, missing := range [...]string{"NA", "N/A", "n/a", "null", "None", "-"} {
		if name, ok := strings.CutPrefix(cell, missing); ok && unit.Parse(name).Known() {
			return true
		}
	}
	return false
}

// IsStandIn reports whether a cell is no more than a word or sign in place of a number. Unlike
// Failure, it takes neither "error rate" nor a blank cell for one.
func IsStandIn(cell string) bool {
	if cell == "" || len(cell) > maxStandIn {
		return false
	}
	if IsMissing(cell) || IsInfinite(cell) || isMissingWithUnit(cell) {
		return true
	}
	before, _, _ := strings.Cut(cell, " (")
	words := vocabulary.Split(before)
	if len(words) == 0 {
		return Failure(cell) != dataset.NoFailure
	}
	return words.Are(vocabulary.Failures + vocabulary.TimeoutPhrases + vocabulary.CrashPhrases + vocabulary.Skips)
}

var dates = sync.OnceValue(func() *regexp.Regexp {
	const yearFirst = `\b(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?:\b|T)`
	const yearLast = `\b\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d\b`
	return regexp.MustCompile(yearFirst + "|" + yearLast + `|\d\d:\d\d:\d\d`)
})

// IsTimeOfDay reports whether a cell could be read off a clock, as "08:45" could.
func IsTimeOfDay(cell string) bool {
	_, minutesErr := time.Parse("15:04", cell)
	_, secondsErr := time.Parse(time.TimeOnly, cell)
	return minutesErr == nil || secondsErr == nil
}

// HasDate reports whether text holds a date or a time of day.
func HasDate(text string) bool {
	marks := 0
	for i := 1; i < len(text)-1; i++ {
		if IsDigit(text[i-1]) && IsDigit(text[i+1]) && strings.IndexByte("-/.:", text[i]) >= 0 {
			marks++
		}
	}
	return marks >= 2 && dates().MatchString(text)
}

var markup = sync.OnceValue(func() *regexp.Regexp {
	const tag = `</?(?:su[bp]|b|i|em|strong|code|small|ins)>`
	const image = `!\[[^\]]*\]\([^)]*\)`
	const link = `\[([^\]]+)\]\([^)]*[./#][^)]*\)`
	const bold = `\*\*(\S[^*]*)\*\*`
	return regexp.MustCompile(tag + "|" + image + "|" + link + "|" + bold)
})

var (
	exponent = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`((?:^|[^\d.,])(?:2|10))<sup>([-−]?\d+)</sup>`) })
	// footnote is a raised mark after a figure, which must not become one more digit.
	footnote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d(?: ?[\pL/%]+)?\**) ?<sup>[^<]*</sup>`) })
	// struck is a figure that was crossed out for the one after it.
	struck = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:~~[^~]+~~|<(?:s|del)>[^<]+</(?:s|del)>) *(?:→|->)? *(\S)`)
	})
)

var htmlSpaces = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ")

// Plain removes what only dresses a cell or title: emphasis, links, tags and a console's quotes.
func Plain(text string) string {
	if strings.HasSuffix(text, ":") && HasDigit(text) {
		text = trailingEmoji().ReplaceAllString(text, "$1")
	}
	if !hasByte(text, &inMarkup) {
		return text
	}
	text = PlainSpaces(text)
	if strings.Contains(text, "<sup>") {
		text = footnote().ReplaceAllString(exponent().ReplaceAllString(text, "$1^$2"), "$1")
	}
	if strings.Contains(text, "~~") || strings.Contains(text, "</del>") || strings.Contains(text, "</s>") {
		text = strings.TrimSpace(struck().ReplaceAllString(text, "$1"))
	}
	if strings.Contains(text, "</") || strings.Contains(text, "](") || strings.Contains(text, "**") {
		text = strings.TrimSpace(markup().ReplaceAllString(text, "$1$2"))
	}
	if strings.Contains(text, "<br") || strings.Contains(text, "&nbsp;") {
		text = strings.TrimSpace(htmlSpaces.Replace(text))
	}
	if marks := strings.Count(text, "`"); marks > 0 && marks%2 == 0 && marks < len(text) {
		text = strings.TrimSpace(strings.ReplaceAll(text, "`", ""))
	}
	if len(text) > 2 && text[0] == '\'' && text[len(text)-1] == '\'' {
		return text[1 : len(text)-1]
	}
	return grid.Plain(text)
}

// trailingEmoji is a name such as ":trophy:" with which GitHub's Markdown marks a figure.
var trailingEmoji = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d.*?) *:(?:arrow|trophy|star|rocket|zap|fire)\w*:$`)
})

// PlainSpaces undoes the no-break spaces of text that was copied from a web page.
func PlainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

// Each of these holds a byte of every thing to look for, which spares most cells the search.
var (
	inPlusMinus  = [256]bool{0xb1: true, '+': true, '&': true, '\\': true, 0xef: true}
	inMarkup     = [256]bool{'<': true, ']': true, '*': true, '&': true, '\'': true, '`': true, '~': true, 0xa0: true}
	decimalMarks = [256]bool{'.': true, ',': true}
)

func hasByte(s string, set *[256]bool) bool {
	for i := range len(s) {
		if set[s[i]] {
			return true
		}
	}
	return false
}

// HasDigit reports whether s holds an ASCII digit.
func HasDigit(s string) bool {
	for i := range len(s) {
		if IsDigit(s[i]) {
			return true
		}
	}
	return false
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return c-'0' <= 9 }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return (c|0x20)-'a' <= 'z'-'a' }
