package unit

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var (
	bracketed = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^(.*?)\\s*(?:[(\\[`](?:in )?([^()\\[\\]`]+)[)\\]`]|(?:, | in | / )(\\S+))$")
	})
	camelPer  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-zB])Per([A-Z])`) })
	perSecond = strings.NewReplacer("_per_", "/", " per ", "/", "_Per_", "/", " Per ", "/", "-per-", "/")
)

// SplitHeader separates a column's header, such as "latency (ms)" or "time_ns", into a name
// and a unit. A header that is only a unit, such as "seconds", is both.
func SplitHeader(header string) (name string, u Unit) {
	if name, u = splitSuffix(strings.TrimSpace(header)); u.Known() {
		return name, u
	}
	// A statistic can follow the unit, as in "latency_ms.p99" and "msAverage".
	cut := max(strings.LastIndexAny(name, "_ ."), camelCut(name))
	if cut > 0 && isStatistic(strings.ToLower(strings.TrimLeft(name[cut:], "_ ."))) {
		_, u = splitSuffix(strings.TrimRight(name[:cut], "_ ."))
	}
	return name, u
}

func isStatistic(word string) bool {
	return slices.Contains(statistics, word) || len(word) > 1 && word[0] == 'p' && strings.Trim(word[1:], "0123456789") == ""
}

func splitSuffix(header string) (name string, u Unit) {
	if strings.HasSuffix(header, "）") {
		header = strings.NewReplacer("（", "(", "）", ")").Replace(header)
	}
	if strings.HasSuffix(header, "`)") {
		header = strings.ReplaceAll(header, "`", "")
	}
	if strings.ContainsAny(header, ")]` ") {
		if m := bracketed().FindStringSubmatch(header); m != nil && m[1] != "" {
			if u := Parse(m[2] + m[3]); u.Known() {
				return m[1], u
			}
		}
	}
	text := perSecond.Replace(header)
	if strings.Contains(text, "Per") {
		text = camelPer().ReplaceAllString(text, "$1/$2")
	}
	if cut := strings.LastIndexByte(text, '_'); cut > 0 && (text[cut:] == "_s" || text[cut:] == "_sec") {
		// "mb_s" and "ops_sec" are rates, spelt without a slash.
		before := strings.ToLower(text[strings.LastIndexAny(text[:cut], "_ .")+1 : cut])
		if before == "throughput" {
			return header, Parse(Rate)
		}
		if Parse(before).Base == Bytes || slices.Contains(rateWords, before) {
			text = text[:cut] + "/" + text[cut+1:]
		}
	}
	if each, ok := strings.CutSuffix(text, "_op"); ok {
		text = each + "/op"
	}
	top, _, _ := strings.Cut(text, "/")
	cut := strings.LastIndexAny(top, "_ -.")
	if cut < 0 {
		cut = camelCut(top)
	}
	last := strings.TrimLeft(text[max(cut, 0):], "_ -.")
	u = Parse(last)
	switch {
	case !u.Known() || isAmbiguous(last, cut > 0):
		return header, Unit{}
	case cut <= 0:
		return header, u
	}
	return strings.TrimRight(text[:cut], "_ -."), u
}

// camelCut finds the unit in a name such as "elapsedMs".
func camelCut(s string) int {
	for i := len(s) - 2; i > 0; i-- {
		if unicode.IsUpper(rune(s[i])) && (unicode.IsLower(rune(s[i-1])) || unicode.IsDigit(rune(s[i-1])) && unicode.IsLower(rune(s[i+1]))) && s[i-1] != 'i' {
			return i
		}
	}
	return -1
}

// isAmbiguous reports whether a word of a header more often means something other than a unit:
// "latency_min" is a minimum, and "variant B" is not in bytes.
func isAmbiguous(word string, isSuffix bool) bool {
	if word == "s" {
		return !isSuffix
	}
	return (len(word) == 1 || word == "с") && word != Percent || strings.EqualFold(word, "min") || strings.EqualFold(word, "bits")
}

var statistics = strings.Fields("mean avg average median min max std stdev stddev total")

// Words that settle a direction when a metric's unit does not.
var (
	lowerWords = strings.Fields(`time times timing timings latency duration elapsed runtime wall cycles instructions miss misses
		faults allocs allocations memory rss cpi errors stalled stalls deviation migrations switches p50 p90 p95 p99`)
	rateWords   = strings.Fields("ops kops mops req reqs tok tokens items rows msgs")
	higherWords = strings.Fields("throughput speedup ipc bandwidth ops")
)

// Better guesses which direction is good for a metric, from its unit or else its name.
func Better(name string, u Unit) Direction {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	has := func(list []string) bool {
		return slices.ContainsFunc(words, func(w string) bool {
			return slices.Contains(list, w)
		})
	}
	switch {
	case u.IsRate() && has(lowerWords):
		// Misses or allocations a second also rise when the code merely runs faster.
		return Unknown
	case u.IsRate():
		return Higher
	case len(words) > 1 && words[0] == "free" && !u.IsTime(), slices.Contains(words, "saved"):
		return Unknown
	case slices.Contains(words, "pending") && !u.IsTime():
		// More misses are pending at once when they overlap, which is faster.
		return Unknown
	case u.IsTime():
		return Lower
	case has(higherWords):
		return Higher
	case u.Base == Bytes, u.Base == Allocs, u.Base == Joules:
		return Lower
	case has(lowerWords), len(words) > 0 && strings.HasSuffix(words[len(words)-1], "time"):
		return Lower
	}
	return Unknown
}
