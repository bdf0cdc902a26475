package alternatives

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// inDimensions offers the values of each dimension.
func inDimensions(t *dataset.Table, cases []dataset.CaseID, isRanked bool) (found []*candidate) {
	isPart := slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return c.Additive })
	firstMetric, spread, isSound := firstMetrics(t), spreadOf(t), soundCases(t)
	for _, d := range t.Dimensions {
		c := &candidate{Choice: Choice{By: d.Name}, heading: d.Name, isPart: isPart}
		if sides := len(d.Values) - 1; sides < 2 || sides > c.maxSides() || isPartialCopy(t, cases, d) {
			continue
		}
		c.ranked, c.isGrouped = isRanked && d.Name == dataset.Benchmark, groupingOf(t, cases, d) != nil
		c.spread, c.isRemark = spread, remarksOnName(t, cases, d)
		c.hasUnity, c.mixesTasks = hasUnity(t, d), mixesTasks(t, cases, d)
		c.isBesideTool = isBesideTool(t, d)
		tasks := dataset.NewGrouper(taskDimensions(t, cases, d))
		// Neither a blank cell nor the other tables of a home-made file say anything against its rivals.
		isOwnTable := d.Why != "" && c.isHeadedAsRivals()
		isShared := sharedMetrics(cases, d, firstMetric)
		for _, id := range cases {
			if isSound[id] {
				c.markSound(d.Value(id))
			}
			switch {
			case d.Why != "" && len(isShared) > 0 && !isShared[firstMetric[id]] && !isOwnTable:
				// A home-made file may go on to measure something else of one side.
			case !isOwnTable:
				// Cases that were measured in different ways, such as by time and by rate, do not pair.
				c.add(d.Value(id), tasks.Group(id)*len(t.Columns)+firstMetric[id])
			case d.Value(id) != "":
				c.add(d.Value(id), tasks.Group(id))
			}
		}
		found = append(found, c)
		for _, lone := range slices.Concat(c.loneSides(), slice.Filter(c.sides, vocabulary.Unparallel.In)) {
			if joined := withResources(t, cases, d, lone); joined != nil {
				found = append(found, joined)
				break
			}
		}
	}
	return found
}

// firstMetrics returns, for each case, the index of the first column that is not minor and has a value in it.
// A case that only failed gets 0.
func firstMetrics(t *dataset.Table) []int {
	first := make([]int, t.CaseCount())
	for i, column := range slices.Backward(t.Columns) {
		for row := range column.All() {
			if !column.Minor {
				first[t.Cases[row]] = i
			}
		}
	}
	return first
}

// soundCases reports, for each case, whether some run of it neither failed nor counted errors.
func soundCases(t *dataset.Table) []bool {
	isTroubled := make([]bool, t.Len())
	for _, c := range t.Columns {
		for row := range c.AllFailures() {
			isTroubled[row] = true
		}
		if vocabulary.CountsErrors(c.Name) {
			for row, errors := range c.All() {
				isTroubled[row] = isTroubled[row] || errors > 0
			}
		}
	}
	isSound := make([]bool, t.CaseCount())
	for row, id := range t.Cases {
		isSound[id] = isSound[id] || !isTroubled[row]
	}
	return isSound
}

// sharedMetrics returns the first metrics that the cases of several values of d have.
func sharedMetrics(cases []dataset.CaseID, d *dataset.Dimension, firstMetric []int) map[int]bool {
	owners, isShared := map[int]string{}, map[int]bool{}
	for _, id := range cases {
		metric, side := firstMetric[id], d.Value(id)
		switch owner := owners[metric]; {
		case owner == "":
			owners[metric] = side
		case side != "" && side != owner:
			isShared[metric] = true
		}
	}
	return isShared
}

// hasUnity reports whether a small table has a column such as "speedup" that is 1 throughout for just
// one value of d. Beside two times, such a column sets those against each other, and is 1 by chance.
func hasUnity(t *dataset.Table, d *dataset.Dimension) bool {
	if t.Len() > sampleRows || slice.Count(t.Columns, func(c *dataset.Column) bool { return c.Unit.IsTime() }) > 1 {
		return false
	}
	return slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool {
		if !vocabulary.Ratios.In(c.Name) || c.Unit.Base == unit.Percent {
			return false
		}
		isOne := map[string]bool{}
		for row, value := range c.All() {
			side := d.Value(t.Cases[row])
			soFar, seen := isOne[side]
			isOne[side] = value == 1 && (soFar || !seen)
		}
		return slice.Count(d.Values[1:], func(side string) bool { return isOne[side] }) == 1
	})
}

// isBesideTool reports whether a home-made dimension labels none of the results of a tool in the same file.
func isBesideTool(t *dataset.Table, d *dataset.Dimension) bool {
	at := slices.IndexFunc(t.Columns, func(c *dataset.Column) bool { return c.Why == "" })
	if d.Why == "" || at < 0 {
		return false
	}
	for row := range t.Columns[at].All() {
		if d.Code(t.Cases[row]) != 0 {
			return false
		}
	}
	return true
}

// mixesTasks reports whether each value of d belongs to one of several tasks, some of which have more than one.
func mixesTasks(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) bool {
	return d.Why != "" && slices.ContainsFunc(t.Dimensions, func(task *dataset.Dimension) bool {
		tasks := len(task.Values) - 1
		return task.Why != "" && vocabulary.Works.Names(task.Name) && tasks > 1 && tasks < len(d.Values)-1 &&
			dataset.Determines(cases, []*dataset.Dimension{d}, task)
	})
}

// spreadOf returns the largest value of a small table's first metric over the smallest, or else 0.
func spreadOf(t *dataset.Table) float64 {
	if len(t.Columns) == 0 || t.Len() > sampleRows {
		return 0
	}
	least, most := unit.Extremes(t.Columns[0].Numbers())
	return most / least
}

// taskDimensions returns the dimensions that vary within some value of d. The others only describe it.
func taskDimensions(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) []*dataset.Dimension {
	byValue := dataset.NewPartition(cases, d)
	return slices.DeleteFunc(slices.Clone(t.Dimensions), func(other *dataset.Dimension) bool {
		isProcs := other.Context && other.Name == dataset.Cores // any benchmark can be run with each -cpu
		return other == d || isProcs || byValue.Determines(other)
	})
}

// isPartialCopy reports whether another dimension says all that d does, and also labels cases that d leaves blank.
func isPartialCopy(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) bool {
	return slices.ContainsFunc(t.Dimensions, func(other *dataset.Dimension) bool {
		differs := func(id dataset.CaseID) bool { return d.Value(id) != other.Value(id) }
		contradicts := func(id dataset.CaseID) bool { return d.Value(id) != "" && differs(id) }
		return !slices.ContainsFunc(cases, contradicts) && slices.ContainsFunc(cases, differs)
	})
}

// remarksOnName reports whether a home-made column tells the cases apart just as the text before it does.
func remarksOnName(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension) bool {
	earlier := t.Dimensions[:slices.Index(t.Dimensions, d)]
	return d.Why != "" && len(cases) > 0 && slices.ContainsFunc(earlier, func(name *dataset.Dimension) bool {
		_, isNumber := dataset.ParseLabel(name.Value(cases[0]))
		return !isNumber && !name.Context && dataset.Determines(cases, []*dataset.Dimension{name}, d) &&
			len(name.Values) <= len(d.Values)+1
	})
}
