package alternatives

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// joiners stand between the words of a column's name.
const joiners = "_ -."

// fewRows are no more than a summary has.
const fewRows = 5

// sampleRows is how many rows show well enough which of them some columns cover.
const sampleRows = 500

// A family is columns of one kind whose names are the same but for a part.
type family struct {
	prefix, suffix string // one at most is set, with its joiner
	base           string
	better         unit.Direction
}

// inColumns offers the columns that measure one thing for each alternative, such as "time_old" and "time_new".
func inColumns(t *dataset.Table) (found []*candidate) {
	families, members := gatherFamilies(t)
	quotients := quotientsOf(t)
	for _, f := range families {
		c := &candidate{Choice: Choice{By: freeName(t)}, first: members[f][0], hasQuotient: len(quotients) > 0}
		c.isBareHeader = f.isWholeName() && f.base != "" && c.first.Why != "" && !dataset.MetricFromHeader(c.first.Header).Unit.Known()
		isMain := c.first == t.Columns[0] && f.better != unit.Unknown
		var quoted []string
		for _, column := range members[f] {
			side := f.side(column.Name)
			c.inQuotient = c.inQuotient || slices.ContainsFunc(quotients, func(q *dataset.Column) bool {
				return strings.Contains(q.Name, side)
			})
			quoted = append(quoted, regexp.QuoteMeta(side))
			for row := 0; row < t.Len(); row += 1 + t.Len()/sampleRows {
				if column.Has(row) {
					c.markSound(side)
				}
				if column.Has(row) || column.Failure(row) != dataset.NoFailure {
					c.add(side, int(t.Cases[row]))
				} else if !isMain || c.first.Has(row) {
					// The main result need not cover rows that only sum it up.
					c.add("", 0)
				}
			}
		}
		if c.isBeforeAndAfter() && 2*len(c.tasks[0]) >= t.CaseCount() {
			c.apart = 0 // the rows of a few other cases say nothing against such a pair
		}
		c.isAside = c.first.Count() == 1 && t.CaseCount() > fewRows
		c.isIncidental = f.better == unit.Unknown && slice.Count(t.Columns, (*dataset.Column).TakesTime) > 0 &&
			2*len(c.sides) <= len(t.Columns)
		sides := "(?P<" + c.By + ">" + strings.Join(quoted, "|") + ")"
		switch {
		case f.prefix != "":
			c.Split = "(?P<metric>" + metricPattern(quotients) + ")" + joinerIn(f.prefix[len(f.prefix)-1:]) + sides
		case f.suffix != "":
			c.Split = sides + joinerIn(f.suffix[:1]) + "(?P<metric>.+)"
		default:
			c.Split = sides
		}
		if f.isPlausible(t, c) {
			found = append(found, c)
		}
	}
	// The first column is the main result. Later families tend to be its spread or its speed-up.
	found = slices.DeleteFunc(found, (*candidate).listsTasks)
	// One figure for each side, such as the time to start, is an aside to a table of them.
	if slices.ContainsFunc(found, func(c *candidate) bool { return c.first.Count() > 2 && c.first.Better != unit.Unknown }) {
		found = slices.DeleteFunc(found, func(c *candidate) bool { return c.first.Count() == 1 })
	}
	if len(found) > 0 && found[0].first.Guess == dataset.GuessedTime {
		return found[:1] // the largest family
	}
	return slice.Filter(found, func(c *candidate) bool { return c.first == found[0].first || c.isBeforeAndAfter() })
}

// metricPattern matches what is measured before a side's name. "speedup_vs_eager" measures nothing of eager.
func metricPattern(quotients []*dataset.Column) string {
	if slices.ContainsFunc(quotients, func(c *dataset.Column) bool { return vocabulary.List(" vs ").In(c.Name) }) {
		return ".*(?:[^s]|[^v]s)"
	}
	return ".+"
}

// quotientsOf returns the columns such as "speedup", or "birch / cedar" beside those two.
func quotientsOf(t *dataset.Table) []*dataset.Column {
	isColumn := map[string]bool{}
	for _, c := range t.Columns {
		isColumn[c.Name] = true
	}
	return slice.Filter(t.Columns, func(c *dataset.Column) bool {
		top, bottom, _ := strings.Cut(c.Name, "/")
		return vocabulary.Quotients.In(c.Name) || isColumn[strings.TrimSpace(top)] && isColumn[strings.TrimSpace(bottom)]
	})
}

// gatherFamilies returns the families of several columns, in the order of their first.
func gatherFamilies(t *dataset.Table) (families []family, members map[family][]*dataset.Column) {
	members = map[family][]*dataset.Column{}
	for _, c := range t.Columns {
		for _, f := range familiesOf(c) {
			if members[f] == nil {
				families = append(families, f)
			}
			members[f] = append(members[f], c)
		}
	}
	// Whole names are a family only if it is more than those that share a word, and one other.
	hasKin := withKin(members)
	var dropped []family
	for f := range members {
		lone := slice.Filter(members[f], func(c *dataset.Column) bool { return !hasKin[c] })
		isRival := len(lone) == 1 && lone[0].Guess == dataset.GuessedTime // it names no measurement
		if f.isWholeName() && len(lone) < 2 && !isRival || !f.isWholeName() && len(lone) > 0 && isOutnumbered(f, members) {
			dropped = append(dropped, f)
		}
	}
	for _, f := range dropped {
		members[f] = nil
	}
	families = slices.DeleteFunc(families, func(f family) bool { return len(members[f]) < 2 || len(members[f]) > maxSides })
	slices.SortStableFunc(families, func(a, b family) int {
		earlier := slices.Index(t.Columns, members[a][0]) - slices.Index(t.Columns, members[b][0])
		return cmp.Or(earlier, len(members[b])-len(members[a]))
	})
	return families, members
}

// isOutnumbered reports whether there are more columns of a family's kind than it has.
func isOutnumbered(f family, members map[family][]*dataset.Column) bool {
	return len(members[family{base: f.base, better: f.better}]) > len(members[f])+1
}

// withKin returns the columns that share with another a word for what was measured or done, or that
// share both ends of their names, as in a grid. "Fast Sets" and "Fast Bits" are just rivals with like names.
func withKin(members map[family][]*dataset.Column) map[*dataset.Column]bool {
	hasKin, sharesStart, sharesEnd := map[*dataset.Column]bool{}, map[*dataset.Column]bool{}, map[*dataset.Column]bool{}
	for f, columns := range members {
		if f.isWholeName() || len(columns) < 2 {
			continue
		}
		isTelling := slices.ContainsFunc(vocabulary.Split(f.prefix+f.suffix).Without(vocabulary.Structures), func(word string) bool {
			return len(word) == 1 || vocabulary.DescribesMeasurement(word) || vocabulary.IsOperation(word)
		})
		for _, c := range columns {
			sharesStart[c], sharesEnd[c] = sharesStart[c] || f.prefix != "", sharesEnd[c] || f.suffix != ""
			hasKin[c] = hasKin[c] || isTelling || sharesStart[c] && sharesEnd[c]
		}
	}
	return hasKin
}

// familiesOf returns every way to take a column's name as a side and something measured.
func familiesOf(c *dataset.Column) (families []family) {
	if c.Minor || c.Additive || c.Unit.Base == unit.Percent || c.IsAllZero() {
		return nil
	}
	add := func(prefix, suffix string) {
		f := family{prefix, suffix, c.Unit.Base, c.Better}
		if namesSide(f.side(c.Name), c.Unit.IsTime() || vocabulary.Durations.In(prefix+suffix)) {
			families = append(families, f)
		}
	}
	depth := 0
	for i := 1; i < len(c.Name)-1; i++ {
		depth += strings.Count("([", c.Name[i-1:i]) - strings.Count(")]", c.Name[i-1:i])
		if depth > 0 {
			continue // what is in brackets stays whole
		}
		if isWithinNumber(c.Name, i) || vocabulary.NamesRevision(c.Name) {
			continue
		}
		if strings.IndexByte(joiners, c.Name[i]) >= 0 {
			add(c.Name[:i+1], "")
			add("", c.Name[i:])
		} else if startsWord(c.Name, i) && vocabulary.DescribesMeasurement(c.Name[i:]) {
			add("", c.Name[i:])
		} else if startsWord(c.Name, i) && vocabulary.DescribesMeasurement(c.Name[:i]) {
			add(c.Name[:i], "")
		}
	}
	add("", "")
	return families
}

// startsWord reports whether a word of camel case starts within a name, as "Time" does in "GPUTime".
func startsWord(name string, at int) bool {
	isCapital := func(at int) bool { return 'A' <= name[at] && name[at] <= 'Z' }
	return isCapital(at) && strings.IndexByte(joiners, name[at-1]) < 0 && (!isCapital(at-1) || !isCapital(at+1))
}

// joinerIn returns a pattern for the edge of a shared part, which is empty in camel case.
func joinerIn(edge string) string {
	if !strings.Contains(joiners, edge) {
		return ""
	}
	return regexp.QuoteMeta(edge)
}

func namesSide(text string, isTime bool) bool {
	words, describes := vocabulary.Split(text), vocabulary.DescribesMeasurement
	if isTime {
		describes = vocabulary.DescribesTime
	}
	if isImplementation(text) {
		return true
	}
	isQuotient := strings.Contains(text, "/") && !strings.HasPrefix(text, "@") || words.Any(vocabulary.Quotients) ||
		words.Are(vocabulary.Differences)
	// In "sqlite (memory)", the brackets say which sqlite.
	if name, _, isQualified := strings.Cut(text, " ("); isQualified {
		words = vocabulary.Split(name)
	}
	// The deviation of a column is part of it by now, so "std_sort" and "std::map" are the standard library's.
	if len(words) > 1 && words[0] == "std" {
		words = words[1:]
	}
	return len(words) > 0 && !slices.ContainsFunc(words, describes) && !isQuotient && !words.EndIn(vocabulary.Goals+" threshold ")
}

// isImplementation knows names such as "std" and "GPU total", whose words can also describe a measurement.
func isImplementation(name string) bool {
	return vocabulary.Split(name).Without(vocabulary.Totals).Are(vocabulary.Implementations)
}

func (f family) isWholeName() bool { return f.prefix == "" && f.suffix == "" }

func (f family) side(name string) string { return name[len(f.prefix) : len(name)-len(f.suffix)] }

// isPlausible rules out columns that are alike only in being numbers, or that are parts of a total.
func (f family) isPlausible(t *dataset.Table, c *candidate) bool {
	isBare := f.isWholeName() && f.base == "" && len(c.sides) == len(t.Columns)
	if c.namesBaseline() && (isBare || c.hasSide(vocabulary.Candidate)) || c.namesBrands() || c.areReleases() {
		return true
	}
	isTotal := func(c *dataset.Column) bool {
		isAlike := c.Unit.Base == f.base && (f.base != "" || c.Better == f.better)
		return isAlike && vocabulary.Totals.In(c.Name) && !isImplementation(c.Name)
	}
	if slices.ContainsFunc(t.Columns, isTotal) {
		return false
	}
	if vocabulary.Events.In(f.prefix + f.suffix) {
		return false
	}
	u := unit.One(f.base, f.base)
	// Beside a time, several accuracies are kinds of score.
	isTimed := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return c.Unit.IsTime() })
	isScore := isTimed && f.better == unit.Higher && !vocabulary.Paces.In(f.prefix+f.suffix)
	isPace := u.IsTime() || u.IsRate() || f.base == "" && f.better != unit.Unknown && !isScore
	// A tool's own times, such as those of a request's phases, stand beside one that names no side.
	hasMain := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool {
		isAlike := c.Unit.Base == f.base && c.Better == f.better
		return !c.Minor && isAlike && vocabulary.DescribesTime(c.Name) && !isImplementation(c.Name)
	})
	// A quotient beside a time is seldom of columns that say nothing of what they measure.
	return isPace && !hasMain || c.hasQuotient && (f.better != unit.Unknown || !isTimed)
}

// tasksAcross returns the pattern that makes cases of a table's columns, if they are several like
// pieces of work that each side did. Otherwise it returns "".
func tasksAcross(t *dataset.Table) string {
	const fewest = 3
	columns := t.Columns
	isOther := func(c *dataset.Column) bool {
		isAlike := c.Unit.Base == columns[0].Unit.Base && c.Better == columns[0].Better && c.Better != unit.Unknown
		isPace := c.Unit.IsTime() || c.Unit.IsRate() || columns[0].Guess == dataset.GuessedTime
		return !isAlike || !isPace || c.Why == "" || c.Minor || vocabulary.IsPercentile(c.Name) ||
			(vocabulary.Totals + vocabulary.Statistics + vocabulary.Durations).In(c.Name)
	}
	if len(columns) < fewest || slices.ContainsFunc(columns, isOther) || t.FindDimension(dataset.Benchmark) != nil {
		return ""
	}
	// A word such as "call" may name a piece of work too, if most of the others plainly do.
	if 2*slice.Count(columns, func(c *dataset.Column) bool { return namesSide(c.Name, c.Unit.IsTime()) }) <= len(columns) {
		return ""
	}
	return asBenchmarks(columns)
}

func asBenchmarks(columns []*dataset.Column) string {
	names := slice.Map(columns, func(c *dataset.Column) string { return regexp.QuoteMeta(c.Name) })
	return "(?P<" + dataset.Benchmark + ">" + strings.Join(names, "|") + ")"
}
