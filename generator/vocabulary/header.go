package vocabulary

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"benchbook/generator/unit"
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
func SplitHeader(header string) (name string, u unit.Unit) {
	header = strings.TrimSpace(header)
	name, u = splitSuffix(header)
	// The sign in "99%" marks a percentile, and is no unit.
	if u.Base == unit.Percent && IsPercentile(header) && !IsPercentile(name) {
		name, u = header, unit.Unit{}
	}
	if u.Known() {
		return name, u
	}
	// A statistic can follow the unit, as in "latency_ms.p99" and "msAverage".
	quantity := name
	if _, rest, ok := ParsePercentile(name); ok {
		quantity = rest
		_, u = splitSuffix(quantity)
	}
	cut := max(strings.LastIndexAny(quantity, "_ ."), camelCut(quantity))
	if !u.Known() && cut > 0 && Statistics.Names(quantity[cut:]) {
		_, u = splitSuffix(strings.TrimRight(quantity[:cut], "_ ."))
	}
	if !u.Known() {
		u = cmp.Or(unitWithin(name), unitBefore(name), unitAmid(name))
	}
	return name, u
}

// unitBefore finds a unit of time or a rate that comes first, as in "ms_step" and "fps_wall".
func unitBefore(name string) unit.Unit {
	first, rest, _ := strings.Cut(name, "_")
	u := unit.Parse(first)
	if rest == "" || isDigit(rest[0]) || isAmbiguous(first, false) || !u.IsTime() && !u.IsRate() {
		return unit.Unit{}
	}
	if Split(rest).Any(RunCounts + LoopCounts + Settings + " count ") {
		return unit.Unit{}
	}
	return u
}

// unitAmid finds a short unit of time between other words, as in "load_ms_warm".
func unitAmid(name string) unit.Unit {
	for _, short := range [...]string{"ms", "us", "ns"} {
		_, rest, found := strings.Cut(name, "_"+short+"_")
		if found && !Split(rest).Any(RunCounts+LoopCounts+Ratios+" n count per pct percent ") {
			return unit.Parse(short)
		}
	}
	return unit.Unit{}
}

// unitWithin finds the unit of time that a group of fields is in: "latency_ms.by_size.small".
func unitWithin(path string) unit.Unit {
	group, leaf, isNested := strings.Cut(path, ".")
	if !isNested || strings.Contains(path, " ") || Split(leaf).Any(RunCounts+LoopCounts+Ratios+" n count ") {
		return unit.Unit{}
	}
	if _, u := splitSuffix(group); u.IsTime() {
		return u
	}
	return unitWithin(leaf)
}

// perSecondBytes matches "GBs", "gibs" and "mbs", which are rates with the slash left out.
func perSecondBytes(word string) (unit.Unit, bool) {
	amount, ok := strings.CutSuffix(word, "s")
	if !ok || len(amount) < 2 || len(amount) > 3 || unit.Parse(amount).Base != unit.Bytes {
		return unit.Unit{}, false
	}
	return unit.Parse(amount + "/s"), true
}

// rateNouns make a rate of "_s" or "_sec" after them, which otherwise mean seconds.
const rateNouns List = " ops kops mops req reqs requests tok tokens items rows msgs errors " +
	"frames images samples events records packets messages elements pixels hashes reads writes "

func isRateNoun(word, header string) bool {
	return rateNouns.Has(word) || isMultiple(word) || isWork(word) && throughputs.In(header)
}

// plurals are counted by "(s)" after them, which otherwise means seconds.
const plurals List = " thread core socket node worker client connection "

func splitSuffix(header string) (name string, u unit.Unit) {
	if strings.HasSuffix(header, "）") {
		header = strings.NewReplacer("（", "(", "）", ")").Replace(header)
	}
	if strings.HasSuffix(header, "`)") {
		header = strings.ReplaceAll(header, "`", "")
	}
	if noun, ok := strings.CutSuffix(header, "(s)"); ok && plurals.Has(strings.ToLower(noun)) {
		return header, unit.Unit{}
	}
	if strings.ContainsAny(header, ")]` ") {
		if m := bracketed().FindStringSubmatch(header); m != nil && m[1] != "" {
			if u := unit.Parse(m[2] + m[3]); u.Known() {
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
			return header, unit.Parse(unit.Rate)
		}
		if unit.Parse(before).Base == unit.Bytes || isRateNoun(before, text) {
			text = text[:cut] + "/" + text[cut+1:]
		} else if isWork(before) && !works.Has(before) && !Durations.In(text) {
			// "queries_s" may be how many were answered in a second, or how long they took.
			return header, unit.Unit{}
		}
	}
	if what, size, ok := strings.Cut(text, "/sec_"); ok && unit.Parse(size).Base == unit.Bytes {
		text = what + "_" + size + "/sec" // "transfer_per_sec_mb"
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
	u = unit.Parse(last)
	if rate, ok := perSecondBytes(last); ok && !u.Known() {
		u = rate
	}
	switch {
	case !u.Known() || isAmbiguous(last, cut > 0):
		return header, unit.Unit{}
	case cut <= 0, u.IsRate() && Split(last).StartIn(harms): // "page" alone is no name for page faults
		return header, u
	}
	return strings.TrimRight(text[:cut], "_ -."), u
}

// camelCut finds the unit in a name such as "elapsedMs".
func camelCut(s string) int {
	for i := len(s) - 2; i > 0; i-- {
		// The "B" of "MiB" starts no word.
		followsWord := isSmall(s[i-1]) && s[i-1] != 'i'
		followsNumber := isDigit(s[i-1]) && isSmall(s[i+1])
		if 'A' <= s[i] && s[i] <= 'Z' && (followsWord || followsNumber) {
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
	isLetter := len(word) == 1 && word != unit.Percent || word == "с"
	return isLetter || strings.EqualFold(word, "min") || strings.EqualFold(word, "bits")
}
