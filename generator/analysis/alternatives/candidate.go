package alternatives

import (
	"path"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const (
	maxSides    = 32     // beyond which values list cases rather than alternatives
	maxRivals   = 100    // unless their heading says what they are, as "language" does
	maxSpread   = 1000   // of lone results, beyond which they hardly did the same work
	fewSides    = 16     // beyond which benchmarks are a suite, not a contest
	minCoverage = 1. / 3 // the share of the other sides' cases that must have a partner in the baseline
)

// A candidate is one way to divide results into sides.
type candidate struct {
	Choice
	heading string // the dimension's name, if the sides are all of its values
	isPart  bool   // the cases are parts of a whole, such as a profile's functions
	ranked  bool   // the tool itself sets the sides against each other

	isOfNames   bool    // the sides are a part of the names
	isLeaf      bool    // that part is the last, after a slash
	leavesTasks bool    // what is left of the names says what was done
	isGrouped   bool    // another dimension divides the sides into contests of their own
	spread      float64 // the largest result over the smallest

	isRemark     bool // the sides only describe cases that an earlier column names
	includesLone bool // the sides are named by their resources too, so that a serial one has partners

	hasQuotient bool            // the sides are columns, beside one such as "speedup"
	inQuotient  bool            // that column names a side
	first       *dataset.Column // of those that are sides

	sides []string
	tasks []map[int]bool // for each side, the work that it did
	apart int            // cases that are on no side

	coverage float64
	shared   int // tasks that the baseline and another side both did
}

// add records that a side, or "" for none, did a task.
func (c *candidate) add(side string, task int) {
	if side == "" {
		c.apart++
		return
	}
	i := slices.Index(c.sides, side)
	if i < 0 {
		i = len(c.sides)
		c.sides, c.tasks = append(c.sides, side), append(c.tasks, map[int]bool{})
	}
	c.tasks[i][task] = true
}

// takeBaseline chooses the baseline: the one wanted, or one that is called so, or else the first
// that did the most of the others' tasks. It reports whether enough cases then have a partner.
func (c *candidate) takeBaseline(wanted string) bool {
	if len(c.sides) < 2 || len(c.sides) > c.maxSides() {
		return false
	}
	baseline := vocabulary.DefaultBaseline(c.sides)
	switch {
	case wanted != "":
		baseline = dataset.IndexValue(c.sides, wanted)
		if baseline < 0 {
			return false
		}
	case !c.hasSide(vocabulary.Baseline) && !c.hasSide(vocabulary.MainBranch), c.coverageOf(baseline) < minCoverage:
		for i := range c.sides {
			if c.partners(i) > c.partners(baseline) {
				baseline = i
			}
		}
	}
	c.Baseline = c.sides[baseline]
	c.IsSure = c.hasSide(vocabulary.Baseline) && c.hasSide(vocabulary.Candidate) && len(c.sides) == 2
	for i, tasks := range c.tasks {
		if i != baseline {
			c.shared = max(c.shared, countShared(tasks, c.tasks[baseline]))
		}
	}
	c.coverage = c.coverageOf(baseline)
	return c.coverage >= minCoverage
}

func (c *candidate) maxSides() int {
	if vocabulary.Rivals.In(c.heading) && c.isHeadedAsRivals() {
		return maxRivals
	}
	return maxSides
}

// coverageOf returns the share of the other cases that have a partner in a side.
func (c *candidate) coverageOf(side int) float64 {
	others := c.apart - len(c.tasks[side])
	for _, tasks := range c.tasks {
		others += len(tasks)
	}
	return float64(c.partners(side)) / float64(others)
}

func (c *candidate) hasSide(side vocabulary.Side) bool {
	return slices.ContainsFunc(c.sides, func(name string) bool { return vocabulary.SideOf(name) == side })
}

// partners counts the cases of the other sides whose task a side did too.
func (c *candidate) partners(side int) (n int) {
	for i, tasks := range c.tasks {
		if i != side {
			n += countShared(tasks, c.tasks[side])
		}
	}
	return n
}

func countShared(a, b map[int]bool) (n int) {
	for task := range a {
		if b[task] {
			n++
		}
	}
	return n
}

// evidence lists the signs that sides are alternatives, or are not. A candidate needs a sum above 0.
var evidence = []struct {
	weight float64
	holds  func(*candidate) bool
}{
	{+3, func(c *candidate) bool { return c.IsSure }},
	{+2, (*candidate).namesBaseline},
	{+2, (*candidate).isHeadedAsRivals},
	{+2, func(c *candidate) bool { return c.ranked || c.hasQuotient }},
	{+2, (*candidate).isCrossed},
	{+1, func(c *candidate) bool { return c.inQuotient && c.first.Better != unit.Unknown }},
	{+2.5, func(c *candidate) bool { return c.includesLone }},
	// What the parts of names share is only an accident of where they were cut.
	{+1, func(c *candidate) bool { return c.sharesWord() && !c.isOfNames }},
	{+0.25, func(c *candidate) bool { return c.isLeaf }},
	{+1.5, func(c *candidate) bool { return c.leavesTasks && !c.isSweep() }},
	{-3, func(c *candidate) bool { return !c.isCrossed() && !c.isHeadedAsRivals() && c.differsInShape() }},
	{+1, func(c *candidate) bool { return slices.ContainsFunc(c.sides, vocabulary.Implementations.In) }},
	{-1.5, (*candidate).isHeadedAsTasks},
	{-2.5, func(c *candidate) bool { return c.isHeadedAsTasks() && !c.isCrossed() && !c.sharesWord() && !c.ranked }},
	{-4, (*candidate).listsTasks},
	{-4, func(c *candidate) bool { return c.isRemark && !c.isHeadedAsRivals() && !c.namesBaseline() }},
	{-3, func(c *candidate) bool {
		return c.spread > maxSpread && c.isHeadedAsTasks() && !c.isCrossed() && !c.sharesWord()
	}},
	{-3, func(c *candidate) bool { return c.isHeadedAsTasks() && !c.ranked && c.isMostlySweep() }},
	{-9, func(c *candidate) bool { return c.isGrouped }},
	{-2, func(c *candidate) bool { return len(c.sides) > fewSides && c.heading == dataset.Section }},
	{-9, func(c *candidate) bool { return c.isPart && !c.isCrossed() }},
	{-9, func(c *candidate) bool { return vocabulary.NeverSides.Names(c.heading) }},
	{-9, func(c *candidate) bool { return len(c.sides) > fewSides && (c.heading == "" || c.isHeadedAsTasks()) }},
	// A sweep is better drawn than compared, but two settings may be all that there is to compare.
	{-3, func(c *candidate) bool { return c.isSweep() && !c.isHeadedAsRivals() }},
	{-9, func(c *candidate) bool { return c.isSweep() && !c.isHeadedAsRivals() && len(c.sides) > 2 }},
	// Taking names or columns apart assumes more than using a dimension does.
	{-0.75, func(c *candidate) bool { return c.heading == "" }},
}

// score is above 0 for a comparison that the data gives a reason to make, or that was asked for.
func (c *candidate) score(isWanted bool) float64 {
	score := c.coverage + 0.5/float64(len(c.sides)-1)
	for _, e := range evidence {
		if e.holds(c) {
			score += e.weight
		}
	}
	if isWanted {
		return max(score, c.coverage/100)
	}
	return score
}

func (c *candidate) namesBaseline() bool { return c.hasSide(vocabulary.Baseline) }

func (c *candidate) isHeadedAsRivals() bool {
	words := vocabulary.Split(c.heading)
	return words.Any(vocabulary.Alternatives+vocabulary.Rivals) && !words.NameSetting() && c.heading != dataset.Section
}

func (c *candidate) isHeadedAsTasks() bool {
	return vocabulary.Split(c.heading).EndIn(vocabulary.Tasks) && !c.isHeadedAsRivals()
}

// isCrossed reports whether sides have several tasks in common. Any two lone cases would pair.
func (c *candidate) isCrossed() bool { return c.shared > 1 }

// sharesWord knows names such as "bubble sort" and "quick sort". Files share their folder and type by chance.
func (c *candidate) sharesWord() bool {
	name := c.sides[0]
	// Methods of one class are often rivals, but classes share words for other reasons.
	if dataset.SharedQualifier(c.sides) == "" {
		name = name[len(dataset.Qualifier(name)):]
	}
	if vocabulary.Split(c.heading).EndIn(" file path ") {
		name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	}
	return slices.ContainsFunc(vocabulary.Split(name), func(word string) bool {
		isEmpty := len(word) < 2 || isNumeric(word) || (vocabulary.Tasks + vocabulary.Fillers).Has(word)
		return !isEmpty && !slices.ContainsFunc(c.sides[1:], func(side string) bool {
			return !strings.Contains(strings.ToLower(side), word)
		})
	})
}

// listsTasks reports whether most sides are told apart by what they do or are given.
func (c *candidate) listsTasks() bool {
	if slices.ContainsFunc(c.sides, vocabulary.NamesSort) {
		return false
	}
	tasks := 0
	for _, words := range c.ownWords() {
		words = words.Without(vocabulary.Auxiliaries)
		if words.Are(vocabulary.Operations) {
			words = vocabulary.Words{strings.Join(words, "")}
		}
		others := len(slices.DeleteFunc(words.Without(vocabulary.Inputs), vocabulary.IsOperation))
		// Under "algorithm", a "binary search" is no task.
		if len(words) > 0 && (others == 0 || others <= len(words)/2 && !c.isHeadedAsRivals()) {
			tasks++
		}
	}
	return 2*tasks > len(c.sides) || len(c.sides) == 2 && tasks == 1 && c.Split != ""
}

// isSweep reports whether the sides differ only in a number, as "4KB" and "8KB" do.
func (c *candidate) isSweep() bool {
	return !slices.ContainsFunc(c.ownWords(), func(words vocabulary.Words) bool {
		return !slices.ContainsFunc(words, isNumeric) || len(words) > 2 ||
			slices.ContainsFunc(words, func(word string) bool { return len(word) > 3 && !isNumeric(word) })
	})
}

// isMostlySweep reports whether most sides differ from one another in numbers alone.
func (c *candidate) isMostlySweep() bool {
	counts := map[string]int{}
	for _, side := range c.sides {
		stem := strings.Join(slices.DeleteFunc(vocabulary.Split(side), isNumeric), " ")
		if counts[stem]++; counts[stem] > 1 && 2*counts[stem] > len(c.sides) {
			return true
		}
	}
	return false
}

// differsInShape reports whether each side has a size of its own, such as "64x56".
func (c *candidate) differsInShape() bool {
	isShape := func(word string) bool { return word[0] <= '9' && strings.Contains(strings.Trim(word, "x"), "x") }
	return !slices.ContainsFunc(c.ownWords(), func(words vocabulary.Words) bool { return !slices.ContainsFunc(words, isShape) })
}

// ownWords returns the words of each side, less those that all sides have.
func (c *candidate) ownWords() []vocabulary.Words {
	all := make([]vocabulary.Words, len(c.sides))
	for i, side := range c.sides {
		all[i] = vocabulary.Split(side)
	}
	own := make([]vocabulary.Words, len(all))
	for i, words := range all {
		own[i] = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			return !slices.ContainsFunc(all, func(other vocabulary.Words) bool { return !slices.Contains(other, word) })
		})
	}
	return own
}

// isNumeric knows "1000" and "4kb", and also a numbered task such as "query12".
func isNumeric(word string) bool {
	stem := strings.TrimRight(word, "0123456789")
	return word[0] >= '0' && word[0] <= '9' || stem != word && vocabulary.NumberedTasks.Has(stem)
}
