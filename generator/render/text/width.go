package text

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// shorten cuts the middle out of text, since names tend to differ at their ends.
func shorten(text string, columns int) string {
	runes := []rune(text)
	head, tail := 0, len(runes)
	for room := columns - 1; head < tail; {
		if head <= len(runes)-tail {
			if room -= runeWidth(runes[head]); room < 0 {
				break
			}
			head++
		} else {
			if room -= runeWidth(runes[tail-1]); room < 0 {
				break
			}
			tail--
		}
	}
	return string(runes[:head]) + "…" + string(runes[tail:])
}

func displayWidth(text string) (columns int) {
	for _, r := range text {
		if r < utf8.RuneSelf {
			columns++
		} else {
			columns += runeWidth(r)
		}
	}
	return columns
}

func runeWidth(r rune) int {
	const firstCombining = 0x300
	if r < firstCombining || r == '−' {
		return 1
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	return 1
}
