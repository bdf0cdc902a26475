package privacy

import (
	"strings"

	"benchbook/generator/vocabulary"
)

// hideMentions hides the people and hosts that a sentence points at: "run by Ann Lee on zeus",
// "Ann's laptop", "thanks @ann". Ordinary words stay, as in "run on gpu".
func hideMentions(text string) string {
	if !strings.Contains(text, " ") {
		return text
	}
	e := editor{text: text}
	hasAction, previous := strings.HasPrefix(text, "By"), ""
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = endBefore(text, start, " ,;()")
		word := strings.TrimRight(text[start:end], ".:!?")
		if word == "" {
			continue
		}
		owner, isPossessive := strings.CutSuffix(strings.ReplaceAll(word, "’", "'"), "'s")
		next := text[min(end+1, len(text)):]
		switch {
		case isPossessive && vocabulary.Computers.In(next[:endBefore(next, 0, " ")]):
			e.replace(start, start+len(owner), someUser)
		case word[0] == '@' && isCredit(previous) && len(word) > 1 && isLetter(word[1]):
			e.replace(start+1, start+len(word), someUser)
		case (previous == "by" && hasAction || previous == "thanks") && (isName(word) || isInitial(text[start:end])):
			end = fullNameEnd(text, start+len(word), end)
			e.replace(start, end, someUser)
		case previous == "on" && (hasAction || isLikelyHost(word)) && isHostName(word),
			vocabulary.Hosts.Has(previous) && isHostName(word),
			vocabulary.Nodes.Has(previous) && isLikelyHost(word):
			e.replace(start, start+len(word), someHost)
		}
		previous = strings.ToLower(word)
		goesOn := previous == "by" || previous == "on" || e.done > start
		hasAction = vocabulary.Actions.Has(previous) || hasAction && goesOn
	}
	return e.String()
}

func isCredit(word string) bool { return vocabulary.List(" by thanks cc from per to and ").Has(word) }

// isName reports whether a word could be a person's or a computer's own.
func isName(word string) bool {
	isWord := runEnd(word, 0, func(b byte) bool { return isNamePart(b) || b >= 0x80 }) == len(word)
	return isWord && !isDigit(word[0]) && word != Omitted && !vocabulary.Articles.Has(strings.ToLower(word)) &&
		!isHarmless(word)
}

// isHostName leaves "Graviton" and "M2", since hosts are written in small letters and products are not.
func isHostName(word string) bool { return word == strings.ToLower(word) && isName(word) }

func isInitial(word string) bool { return len(word) == 2 && isUpper(word[0]) && word[1] == '.' }

// fullNameEnd returns the end of the capitalised words after a first name, which ends at one index
// without its punctuation and at another with it.
func fullNameEnd(text string, end, punctuated int) int {
	if punctuated >= 2 && isInitial(text[punctuated-2:punctuated]) {
		end = punctuated
	}
	for end+1 < len(text) && text[end] == ' ' && isUpper(text[end+1]) {
		end = endBefore(text, end+1, " ,;:.()")
	}
	return end
}
