package vocabulary

import (
	"strconv"
	"strings"
)

// A Percentile is a rank from 0 to 100: 99.9 for "p999".
type Percentile float64

// String returns the usual spelling: "p50", "p99.9".
func (p Percentile) String() string { return "p" + strconv.FormatFloat(float64(p), 'f', -1, 64) }

// Words that stand before or after a percentile's number.
const (
	rankPrefixes     List = " p tp pc pct pctl pctile perc percentile percentiles ptile "
	quantilePrefixes List = " q quantile quantiles "
	latencyPrefixes  List = " lat latency rt rtt "
	rankSuffixes     List = " p pct pctl pctile perc percentile ptile ile tile quantile "
	ordinals         List = " th st nd rd "
	// notRanks make a percentage something else, as in "95% CI" and "80% load".
	notRanks = Bounds + " confidence conf error err margin lower upper low high lo hi load fill full hit hits " +
		"read reads write writes cpu "
)

// ParsePercentile finds the percentile in a name such as "latency_p99", "p(95)", "99.9th", "99%" or "q0.99".
// The quantity is the rest of the name, "latency", and may be empty. A median is not reported; see Medians.
func ParsePercentile(name string) (p Percentile, quantity string, ok bool) {
	for start := 0; start < len(name); start++ {
		if !isDigit(name[start]) {
			continue
		}
		end := numberEnd(name, start)
		p, from, to, ok := percentileAt(name, start, end)
		if ok {
			return p, joinAround(name[:from], name[to:]), true
		}
		start = end
	}
	return 0, "", false
}

// IsPercentile reports whether a name holds a percentile.
func IsPercentile(name string) bool {
	_, _, ok := ParsePercentile(name)
	return ok
}

// PercentileName respells a name so that it ends with its percentile: "99th latency" is "latency p99".
// Any other name is returned as it is.
func PercentileName(name string) string {
	p, quantity, ok := ParsePercentile(name)
	before, endsWithIt := strings.CutSuffix(name, p.String())
	if !ok || endsWithIt && strings.Trim(before, separators) == quantity {
		return name
	}
	return strings.TrimSpace(quantity + " " + p.String())
}

// percentileAt reads the number name[start:end] as a percentile, and says how far its spelling extends.
func percentileAt(name string, start, end int) (p Percentile, from, to int, ok bool) {
	number := strings.ReplaceAll(strings.ReplaceAll(name[start:end], "_", "."), ",", ".")
	prefix, from := wordBefore(name, start)
	to, hasSuffix := suffixEnd(name, end)
	if to < len(name) && isSmall(name[to]) && !hasSuffix && !TimeSuffixes.Has(name[to:]) {
		return 0, 0, 0, false
	}
	isFraction := strings.HasPrefix(number, "0.") || number == "1.00" || number == "1.0"
	switch {
	case quantilePrefixes.Has(prefix):
		// "q1" and "Q14" are as often queries.
		ok = isFraction || len(prefix) > 1 || commonRanks.Has(number)
	case rankPrefixes.Has(prefix):
		// "p1" and "P2" are as often players, phases or processors.
		ok = len(number) > 1 || len(prefix) > 1 || number == "5"
	case !hasSuffix && latencyPrefixes.Has(prefix):
		from, ok = start, tailRanks.Has(number) // "latency_10" is as often at a size of 10
	case hasSuffix:
		from, isFraction = start, false
		// "2nd" is no rank, and neither is the 1 of "1-Percentile".
		isDoubtful := ordinals.Has(strings.ToLower(name[end:to])) || len(number) == 1 && name[end] == '-'
		isPercentage := strings.TrimSpace(name[end:to]) == "%"
		ok = (!isDoubtful || commonRanks.Has(number)) && (!isPercentage || isRankAmong(number, name))
	}
	if !ok {
		return 0, 0, 0, false
	}
	if strings.ContainsAny(name[from:start], `([{"`) && strings.IndexAny(name[to:], `)]}"`) == 0 {
		to++
	}
	p, ok = rank(number, isFraction)
	return p, from, to, ok
}

const (
	commonRanks List = " 10 25 50 75 80 90 95 98 99 99.5 99.9 99.99 99.999 995 999 9999 "
	tailRanks   List = " 90 95 99 99.9 999 "
	// TimeSuffixes are the units that may be written as part of a percentile's name.
	TimeSuffixes List = " ns us ms s "
)

// isRankAmong tells "99% latency" from "95% CI".
func isRankAmong(number, name string) bool {
	value, _ := strconv.ParseFloat(number, 64)
	return (value >= 50 || value == 25) && !notRanks.In(name)
}

// rank reads "99.9", "999" and the fraction "0.999" alike. It moves the decimal mark in the text,
// so that nothing is rounded.
func rank(number string, isFraction bool) (Percentile, bool) {
	switch {
	case isFraction:
		number += "e2"
	case len(number) > 2 && number != "100" && !strings.Contains(number, "."):
		if number[0] != '9' {
			return 0, false
		}
		number = number[:2] + "." + number[2:]
	}
	value, err := strconv.ParseFloat(number, 64)
	return Percentile(value), err == nil && value <= 100
}

// numberEnd returns the end of the digits at start, with any decimals. Identifiers write "99_9" for 99.9.
func numberEnd(name string, start int) int {
	end := digitsEnd(name, start)
	if end+1 >= len(name) || !isDigit(name[end+1]) {
		return end
	}
	whole, mark := name[start:end], name[end]
	isSpelt := (mark == '_' || mark == ',') && (whole == "0" || whole == "99" && name[end+1] >= '5')
	if mark == '.' || isSpelt {
		return digitsEnd(name, end+1)
	}
	return end
}

func digitsEnd(name string, at int) int {
	for at < len(name) && isDigit(name[at]) {
		at++
	}
	return at
}

// wordBefore returns the word before a number in lower case, and where it starts.
func wordBefore(name string, number int) (word string, start int) {
	before := strings.TrimRight(name[:number], ` _-.:=([{"`)
	words := Split(before)
	if len(words) == 0 {
		return "", number
	}
	word = words[len(words)-1]
	start = len(before) - len(word)
	if start < 0 || !strings.EqualFold(before[start:], word) {
		return "", number
	}
	return word, start
}

// suffixEnd passes over what marks the number before it as a rank: "th", "%", "th percentile", "%ile".
func suffixEnd(name string, at int) (end int, found bool) {
	end = at
	if word := lettersAt(name, end); ordinals.Has(word) {
		end += len(word)
	}
	if rest := strings.TrimLeft(name[end:], " "); strings.HasPrefix(rest, "%") {
		end = len(name) - len(rest) + 1
	}
	next := len(name) - len(strings.TrimLeft(name[end:], " _-"))
	if word := lettersAt(name, next); rankSuffixes.Has(word) {
		end = next + len(word)
	}
	return end, end > at
}

// lettersAt returns the word that starts at an index, in lower case.
func lettersAt(name string, at int) string {
	end := at
	for end < len(name) && isSmall(name[end]|0x20) {
		if end > at && !isSmall(name[end]) && isSmall(name[end-1]) {
			break
		}
		end++
	}
	return strings.ToLower(name[at:end])
}

const separators = " _-.:,/"

// joinAround closes the gap that a percentile left, keeping one separator.
func joinAround(before, after string) string {
	for _, pair := range [...]string{"()", "[]", "{}"} {
		if strings.HasSuffix(before, pair[:1]) && strings.HasPrefix(after, pair[1:]) {
			before, after = before[:len(before)-1], after[1:]
		}
	}
	return strings.Trim(strings.TrimRight(before, separators)+after, separators)
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
