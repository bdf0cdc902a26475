package alternatives

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

const (
	maxSides     = 32     // beyond which values list cases rather than alternatives
	maxRivals    = 100    // unless their heading says what they are, as "language" does
	maxSpread    = 1000   // of lone results, beyond which they hardly did the same work
	fewSides     = 16     // beyond which benchmarks are a suite, not a contest
	fairCoverage = 0.6    // below which the sides were hardly meant to do the same work
	minCoverage  = 1. / 3 // the share of the other sides' cases that must have a partner in the baseline
)

// A candidate is one way to divide results into sides.
type candidate struct {
	Choice
	heading string // the dimension's name, if the sides are all of its values
	isPart  bool   // the cases are parts of a whole, such as a profile's functions
	ranked  bool   // the tool itself sets the sides against each other

	isOfNames     bool    // the sides are a part of the names
	isLeaf        bool    // that part is the last, after a slash
	leavesTasks   bool    // what is left of the names says what was done
	restTellsWork bool    // most of it at least mentions an operation or an input
	isGrouped     bool    // another dimension divides the sides into contests of their own
	spread        float64 // the largest result over the smallest

	hasUnity     bool // a column of ratios is 1 for one side alone, against which the file sets the others
	isBesideTool bool // the sides are in a home-made table, in a file that has a tool's results too
	mixesTasks   bool // a dimension such as "kernel" says that the sides did different work
	isRemark     bool // the sides only describe cases that an earlier column names
	includesLone bool // the sides are named by their resources too, so that a serial one has partners

	hasQuotient  bool            // the sides are columns, beside one such as "speedup"
	isAside      bool            // they have one row, beside a table of other results
	isIncidental bool            // they have no direction, beside a time or a rate that has
	inQuotient   bool            // that column names a side
	isBareHeader bool            // each side is the whole header of a home-made column, whose unit stands elsewhere
	first        *dataset.Column // of those that are sides

	sides []string
	tasks []map[int]bool // for each side, the work that it did
	apart int            // cases that are on no side
	// isSound holds the sides that did some task without a failure or an error, if that is known.
	isSound map[string]bool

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
	baseline := vocabulary.DefaultBaseline("", c.sides)
	switch {
	case wanted != "":
		baseline = dataset.IndexValue(c.sides, wanted)
		if baseline < 0 {
			return false
		}
	case !c.hasSide(vocabulary.Baseline) && !c.hasSide(vocabulary.MainBranch), c.coverageOf(baseline) < minCoverage:
		for i := range c.sides {
			if c.fitness(i) > c.fitness(baseline) {
				baseline = i
			}
		}
	}
	c.Baseline = c.sides[baseline]
	c.IsSure = c.isBeforeAndAfter()
	for i, tasks := range c.tasks {
		if i != baseline {
			c.shared = max(c.shared, countShared(tasks, c.tasks[baseline]))
		}
	}
	c.coverage = c.coverageOf(baseline)
	// Without tasks in common, a part of the names is no more than the whole.
	if c.isOfNames && !c.isCrossed() {
		return false
	}
	return c.coverage >= minCoverage
}

// fitness rates a side as the baseline. Against one that failed throughout, the others could not be ranked.
func (c *candidate) fitness(side int) int {
	if len(c.isSound) > 1 && !c.isSound[c.sides[side]] {
		return 0
	}
	return c.partners(side)
}

// markSound records that a side did a task well.
func (c *candidate) markSound(side string) {
	if c.isSound == nil {
		c.isSound = map[string]bool{}
	}
	c.isSound[side] = true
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

func (c *candidate) isBeforeAndAfter() bool {
	return len(c.sides) == 2 && c.hasSide(vocabulary.Baseline) && c.hasSide(vocabulary.Candidate)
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
