package vocabulary

import (
	"slices"
	"strings"
)

// Words for the sides of a comparison.
const (
	baselines List = " before old baseline base control previous previously prev original orig reference ref unpatched " +
		"unoptimized unoptimised upstream default 旧 优化前 修改前 "
	// untouched are baselines only where no surer word says so: "after, without cache" is a candidate.
	untouched  List = " pre without vanilla stock unmodified "
	candidates List = " after new candidate patched patch treatment optimized optimised proposed pr head contender next " +
		"新 优化后 修改后 "
	// earlier and later are sides only against each other: "release" is no baseline beside "debug".
	earlier List = " release released stable prod production legacy expected off disabled champion last yesterday " +
		"develop existing avant antes vorher alt prima "
	later List = " dev devel development nightly canary staging beta experimental modern actual on enabled challenger " +
		"this today now current latest feature après apres después despues depois nachher neu dopo "
)

// A Side is the part that a name plays in a comparison. A lower Side is more surely the baseline.
type Side int8

const (
	Baseline   Side = iota - 2 // "before", "old", "baseline"
	MainBranch                 // "main", which is the baseline beside a feature but the candidate beside "old"
	Neither
	Candidate // "after", "new", "patched"
)

// SideOf returns the part that a label or a file's name suggests. One with words of both sides suggests neither.
func SideOf(name string) Side {
	words := Split(name)
	for i, word := range words {
		// A numbered run is "old1", but "base64" is a word of its own.
		if last := len(word) - 1; isDigit(word[last]) {
			words[i] = word[:last]
		}
	}
	isBaseline, isCandidate := words.Any(baselines), words.Any(candidates)
	switch {
	case words.StartIn(Negations+" pre ") && words.EndIn(" patch pr optimized optimised "):
		return Baseline
	case isBaseline && isCandidate:
		return Neither
	case isBaseline:
		return Baseline
	case isCandidate:
		return Candidate
	case words.Any(MainBranches + untouched):
		return MainBranch
	}
	return Neither
}

// DefaultBaseline returns the index of the name that most sounds like a baseline, or of the oldest
// version. The first wins a tie, and the name of their dimension may be empty.
// Words that all the names share say nothing, so "new_order/before" comes before "new_order/after".
func DefaultBaseline(dimension string, names []string) int {
	if len(names) == 0 {
		return 0
	}
	shared := sharedWords(names)
	own := make([]Words, len(names))
	best, bestSide := 0, Candidate+1
	for i, name := range names {
		own[i] = slices.DeleteFunc(Split(name), func(word string) bool { return shared[word] })
		if side := SideOf(strings.Join(own[i], " ")); side < bestSide {
			best, bestSide = i, side
		}
	}
	if bestSide != Neither || best != 0 {
		return best
	}
	if i := slices.IndexFunc(names, isAncestor); i >= 0 {
		return i
	}
	isWith := func(w Words) bool { return w.Are(" with ") }
	if i := slices.IndexFunc(own, func(w Words) bool { return w.Are(" no ") }); i >= 0 && slices.ContainsFunc(own, isWith) {
		return i
	}
	i := slices.IndexFunc(own, func(w Words) bool { return w.Are(earlier) })
	if i >= 0 && slices.ContainsFunc(own, func(w Words) bool { return w.StartIn(later) }) {
		return i
	}
	return oldestVersion(dimension, names)
}

// AreSides reports whether two short names are such as "main" and "this PR", or "develop" and "feature".
func AreSides(names []string) bool {
	const longest = 3 // words
	if len(names) != 2 || len(Split(names[0])) > longest || len(Split(names[1])) > longest {
		return false
	}
	isEarlier := func(name string) bool { return SideOf(name) < Neither || (earlier + " current ").Names(name) }
	isLater := func(name string) bool {
		return SideOf(name) == Candidate || Split(name).StartIn(later+" post mine my ")
	}
	return isEarlier(names[0]) && isLater(names[1]) || isEarlier(names[1]) && isLater(names[0])
}

// isAncestor knows git's HEAD~1 and HEAD^.
func isAncestor(name string) bool {
	name = strings.TrimRight(name, "0123456789")
	return len(name) > 1 && strings.ContainsAny(name[len(name)-1:], "~^")
}

// sharedWords returns the words that are in every name.
func sharedWords(names []string) map[string]bool {
	var shared map[string]bool
	for i, name := range names {
		still := map[string]bool{}
		for _, word := range Split(name) {
			if i == 0 || shared[word] {
				still[word] = true
			}
		}
		shared = still
	}
	return shared
}
