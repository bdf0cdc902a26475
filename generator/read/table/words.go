package table

import (
	"slices"
	"strings"
	"unicode"
)

// Structure decides most roles. These words settle what the values alone cannot.
const (
	settingWords   = " n size sizes length len threads thread workers procs processes cores cpus nodes ranks batch depth width height dim dims shape concurrency clients connections level elements items rows cols scale "
	identityWords  = " id pid tid version ver revision rev build line year port "
	repeatWords    = " run iteration iter rep repeat repetition replicate trial sample round attempt "
	counterWords   = repeatWords + "index idx unnamed seed "
	runCountWords  = " samples runs reps repeats repetitions trials rounds "
	contextWords   = " cpu gpu os arch platform machine commit sha "
	privateWords   = " host hostname user username cwd pwd jvmargs "
	secretWords    = " password secret token apikey "
	parameterWords = " params parameters config args options settings "
	clockWords     = " timestamp date datetime ts "
	noteWords      = " note notes comment comments remark remarks message stdout stderr traceback "
	centreWords    = " mean avg average median "
	extremeWords   = " min max minimum maximum p25 p75 p90 p95 p99 p999 "
	aggregateWords = centreWords + "total sum overall geomean min max std stdev stddev warmup "
	boundWords     = " ci ci95 interval range "
	footerWords    = " total totals overall geomean average "
)

// among reports whether a lower-case word is in one of the lists above.
func among(list, word string) bool {
	if word == "" || len(word) >= 16 || strings.Contains(word, " ") {
		return false
	}
	// Searching for the word alone is quicker, since spaces are the commonest byte of a list.
	for at := 1; ; at++ {
		i := strings.Index(list[at:], word)
		if i < 0 {
			return false
		}
		if at += i; list[at-1] == ' ' && list[at+len(word)] == ' ' {
			return true
		}
	}
}

// words are the parts of a column's name, in lower case.
type words []string

// wordsOf splits a name at punctuation and within camel case: "pageLoad_ms" has three words.
func wordsOf(name string) words {
	var found words
	start, previous := -1, ' '
	for i, r := range name + " " {
		inWord := unicode.IsLetter(r) || unicode.IsDigit(r)
		if start >= 0 && (!inWord || unicode.IsUpper(r) && unicode.IsLower(previous)) {
			found, start = append(found, strings.ToLower(name[start:i])), -1
		}
		if inWord && start < 0 {
			start = i
		}
		previous = r
	}
	return found
}

func (w words) any(list string) bool {
	return slices.ContainsFunc(w, func(word string) bool { return among(list, word) })
}

// nameSetting also knows names that run words together, such as "filesize" and "nthreads".
func (w words) nameSetting() bool {
	return w.any(settingWords) || slices.ContainsFunc(w, func(word string) bool {
		return strings.HasSuffix(word, "size") || strings.Contains(word, "thread")
	})
}

func (w words) endIn(list string) bool { return len(w) > 0 && among(list, w[len(w)-1]) }

// are reports whether the whole name, however it is punctuated, is one word of a list.
func (w words) are(list string) bool { return among(list, strings.Join(w, "")) }

func (w words) without(list string) words {
	return slices.DeleteFunc(slices.Clone(w), func(word string) bool { return among(list, word) })
}
