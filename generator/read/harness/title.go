package harness

// This file says what title a line of text gives, if it is fit for one.

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

func heading(text string) (level int, title string) {
	// A line in bold that is too wordy for a caption stands over the captions after it.
	for _, mark := range [...]string{"**", "__"} {
		if bold := Unwrap(text, mark, mark); bold != text && bold != "" && captionOf(text) == "" && !HasMeasurement(bold) {
			text = "###### " + bold
		}
	}
	rest := strings.TrimLeft(text, "#")
	level = len(text) - len(rest)
	if strings.Contains(rest, "](") {
		rest = " " + literal.Plain(rest)
	}
	if level > 6 || !strings.HasPrefix(rest, " ") || isLong(rest) || mayBePrivate(rest) || CountsRuns(rest) {
		return 0, ""
	}
	return level, strings.Trim(rest, " #*`:")
}

func isLong(title string) bool {
	return len(title) > maxTitle && utf8.RuneCountInString(title) > maxTitle
}

// diaryDate is how a person dates an entry. A program's stamp has seconds.
var diaryDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^20\d\d[-/]\d\d[-/]\d\d \d\d?:\d\d(?: ?[AaPp][Mm])?(?: +|$)`)
})

// mayBePrivate reports whether text might hold a path, an address or a shell's prompt.
func mayBePrivate(text string) bool {
	// The route in "GET /users" is what tells the runs of a load test apart.
	for _, method := range [...]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"} {
		text = strings.ReplaceAll(text, method+" /", "")
	}
	text = WithoutClock(strings.ReplaceAll(text, " / ", " "))
	return strings.ContainsAny(text, `\@$~`) || strings.Contains(text, "./") || strings.Contains(text, " /") || strings.Contains(text, "://")
}

// WithoutClock drops the "@" of a processor's "@ 2.3GHz", which is no address.
func WithoutClock(title string) string {
	if before, after, found := strings.Cut(title, " @ "); found && strings.Contains(after, "Hz") && StartsWithDigit(after) {
		return before + " " + after
	}
	return title
}

// RemarkOn returns the comment that ends a line, if it is fit for a title.
func RemarkOn(line string) string {
	at := strings.LastIndex(line, " # ")
	if at < 0 || strings.TrimSpace(line[:at]) == "" {
		return ""
	}
	return captionOf(strings.TrimSpace(line[at+len(" # "):]))
}

// captionOf returns the words of a short line such as "// parallel", "**After:**" or "Threads: 4".
// It refuses a time, a measurement or a sentence, which would tell repeats apart.
func captionOf(text string) string {
	title := Undressed(strings.Trim(strings.ReplaceAll(Undressed(text), "`", ""), "/*_-=>: "))
	if strings.HasPrefix(title, "#") && !StartsWithDigit(title[1:]) {
		title = strings.TrimSuffix(strings.TrimLeft(title, "#=> "), " "+title[:len(title)-len(strings.TrimLeft(title, "#"))])
	}
	if strings.HasPrefix(title, "20") {
		title = diaryDate().ReplaceAllString(title, "")
	}
	isShort := !isLong(title) && strings.Count(title, " ") <= 7
	if !isShort || !strings.ContainsFunc(title, unicode.IsLetter) && !isTuple(title) || CountsRuns(title) {
		return ""
	}
	isCode := strings.HasSuffix(title, ";") && !strings.HasPrefix(text, "//")
	isPath := text[0] == '/' && !StartsWith(text, "//", "/*")
	key, value, hasValue := strings.Cut(title, ": ")
	isOutput := title == text && HasMeasurement(title) || hasValue && !isChosen(value) ||
		StartsWithDigit(title) && (strings.Contains(title, " faster than ") || strings.Contains(title, " slower than "))
	if isCode || isPath || isOutput || strings.ContainsAny(key, ":|\t<{[") || strings.HasSuffix(title, ".") || mayBePrivate(title) {
		return ""
	}
	return title
}

// Undressed returns a title without the marks of a comment, the brackets of a log or the tags of a fold.
func Undressed(title string) string {
	if _, rest, found := strings.Cut(title, "<summary>"); found {
		title, _, _ = strings.Cut(rest, "</summary>")
		return literal.Plain(strings.TrimSpace(title))
	}
	return Unwrap(strings.TrimPrefix(title, "// "), "[", "]")
}

// Unwrap drops a pair of brackets that stand around the whole of a text.
func Unwrap(text, opening, closing string) string {
	if inside, ok := strings.CutPrefix(text, opening); ok && strings.Index(inside, closing) == len(inside)-len(closing) {
		return strings.TrimSuffix(inside, closing)
	}
	return text
}

// isTuple knows settings that are printed without their names, as in "(20000, 20)".
func isTuple(text string) bool {
	values := strings.Split(strings.Trim(text, "()"), ", ")
	return len(values) > 1 && slice.Count(values, isChosen) == len(values)
}

// HasMeasurement tells "Took 2574 ms" from "delay 100 ms".
func HasMeasurement(text string) bool {
	return slices.ContainsFunc(Figures(nil, text), func(f Figure) bool {
		u := unit.Parse(f.Unit)
		return (u.IsTime() || u.IsRate()) && !number.IsRound(f.Value)
	})
}

func isChosen(value string) bool {
	v, ok := number.Parse(value, '.')
	return ok && number.IsRound(v)
}

// sideIn returns the "before" or "after" of a sentence that leads in to an output, and is too long for its title.
func sideIn(text string) string {
	if !strings.HasSuffix(text, ":") {
		return ""
	}
	words := vocabulary.Split(text[strings.LastIndex(text, ". ")+1:])
	switch before, after := slices.Contains(words, "before"), slices.Contains(words, "after"); {
	case words.StartIn(" baseline "):
		return "baseline" // whatever it came after
	case before && !after:
		return "before"
	case after && !before:
		return "after"
	}
	return ""
}
