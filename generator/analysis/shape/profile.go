package shape

import (
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// WeighProfiles makes profiles that each ran for a fixed time fit to compare. Their amounts say
// how long they ran, not how fast. If each has the results of one benchmark beside it, as old.prof
// has old.txt, they become times for each operation. Otherwise they become shares of the whole.
func WeighProfiles(inputs []Input) []Input {
	if slices.ContainsFunc(inputs, Input.isRecorded) {
		return weighProfiles(inputs, 1)
	}
	return weighProfiles(inputs, 2)
}

// weighProfiles leaves fewer profiles than the least as they are. One is enough where a history has the others.
func weighProfiles(inputs []Input, least int) []Input {
	var profiles []*dataset.Table
	byStem := map[string][]*dataset.Table{}
	for _, input := range inputs {
		for _, t := range input.Tables {
			switch {
			case t.Window != nil && input.Data.SameWork:
				return inputs
			case t.Window != nil && !slices.Contains(profiles, t):
				profiles = append(profiles, t)
			case t.Window == nil && len(t.Sources) > 0:
				byStem[stem(t)] = append(byStem[stem(t)], t)
			}
		}
	}
	if len(profiles) < least || !ranForFixedTimes(profiles) && !areEquallyLong(profiles) {
		return inputs
	}
	weighed := map[*dataset.Table]*dataset.Table{}
	for _, t := range profiles {
		if factor, u, ok := perOperation(t, byStem[stem(t)]); ok {
			weighed[t] = scaledProfile(t, factor, u)
		}
	}
	if len(weighed) < len(profiles) {
		for _, t := range profiles {
			weighed[t] = scaledProfile(t, 100/whole(t), unit.Parse(unit.Percent))
		}
	}
	inputs = slices.Clone(inputs)
	for i := range inputs {
		inputs[i] = inputs[i].replacing(weighed)
	}
	return inputs
}

func (in Input) replacing(replacements map[*dataset.Table]*dataset.Table) Input {
	out := Input{Data: in.Data, Tables: slices.Clone(in.Tables), Labels: maps.Clone(in.Labels)}
	for i, t := range in.Tables {
		if replacement := replacements[t]; replacement != nil {
			out.Tables[i] = replacement
		}
		if in.isRecorded() {
			out.Labels[out.Tables[i]] = in.Labels[t]
		}
	}
	return out
}

func stem(t *dataset.Table) string {
	name := t.Sources[0].Name
	return strings.TrimSuffix(name, path.Ext(name))
}

// ranForFixedTimes reports whether a harness paced the profiles, or a timer stopped them all: at the
// same second, or each at a multiple of five.
func ranForFixedTimes(profiles []*dataset.Table) bool {
	// Stopping a profiler takes a moment. Under the shortest, any program might seem timed.
	const overrun, shortest = 0.3, 3
	areWhole, areEqual, areRound := true, true, true
	for _, t := range profiles {
		if t.Window.Harness != "" {
			return true
		}
		seconds, fraction := math.Modf(t.Window.Seconds)
		areWhole = areWhole && seconds >= shortest && fraction <= overrun
		areEqual = areEqual && seconds == math.Floor(profiles[0].Window.Seconds)
		areRound = areRound && math.Mod(seconds, 5) == 0
	}
	return areWhole && (areEqual && len(profiles) > 1 || areRound)
}

// areEquallyLong reports whether some stacks that do not say how long they ran add up to about the
// same. That is what a timer leaves, however much slower the program got.
func areEquallyLong(profiles []*dataset.Table) bool {
	const tolerance = 1.02
	saysMore := func(t *dataset.Table) bool { return t.Window.Seconds > 0 || len(t.Profiles) == 0 }
	if len(profiles) < 2 || slices.ContainsFunc(profiles, saysMore) {
		return false
	}
	wholes := slice.Map(profiles, whole)
	return slices.Max(wholes) <= tolerance*slices.Min(wholes)
}

// perOperation returns the factor that makes the harness's part of a profile equal to the time of
// the one benchmark in some results. The count of iterations would not do: it leaves out the trial runs.
func perOperation(profile *dataset.Table, results []*dataset.Table) (factor float64, u unit.Unit, ok bool) {
	if len(results) != 1 || profile.Window.Harness == "" {
		return 0, u, false
	}
	r, time := results[0], results[0].FindColumn("time")
	isOneCase := !slices.ContainsFunc(r.Cases, func(c dataset.CaseID) bool { return c != r.Cases[0] })
	if time == nil || time.Count() < r.Len() || !isOneCase {
		return 0, u, false
	}
	functions := profile.FindDimension(dataset.Function)
	row := slices.IndexFunc(profile.Cases, func(c dataset.CaseID) bool {
		return functions.Value(c) == profile.Window.Harness
	})
	for _, c := range costColumns(profile, dataset.Total) {
		inHarness := c.Value(row) * toFirst(profile, c)
		// If most of the work is on other threads, the time for an operation is not their sum.
		if c.Unit.IsTime() && inHarness > whole(profile)/3 {
			return stats.Median(time.Numbers()) / inHarness, time.Unit, true
		}
	}
	return 0, u, false
}

// costColumns returns a metric's columns, of which there is one for each unit that the file uses.
func costColumns(t *dataset.Table, name string) []*dataset.Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *dataset.Column) bool { return c.Name != name })
}

// toFirst returns the factor from a column's unit to that of a profile's first column.
func toFirst(t *dataset.Table, c *dataset.Column) float64 {
	factor, _ := c.Unit.To(t.Columns[0].Unit)
	return factor
}

// whole returns all that a profile measured, in the unit of its first column.
func whole(t *dataset.Table) float64 {
	sum := func(name string, weight func(*dataset.Column) float64) (sum float64) {
		for _, c := range costColumns(t, name) {
			for _, v := range c.All() {
				sum += v * weight(c)
			}
		}
		return sum
	}
	listed := sum(dataset.Self, func(c *dataset.Column) float64 { return toFirst(t, c) })
	// A list of the top functions says how much of the whole they are.
	if percent := sum(dataset.Self+dataset.Share, func(*dataset.Column) float64 { return 1 }); percent > 0 {
		return listed * 100 / percent
	}
	return listed
}

// scaledProfile returns a view of a profile with its costs in another unit. The factor is from the
// unit of its first column. Its other amounts keep their values, but are neither better nor worse.
func scaledProfile(t *dataset.Table, factor float64, u unit.Unit) *dataset.Table {
	view := t.View()
	view.Columns = nil
	for _, c := range t.Columns {
		if c.Name != dataset.Self && c.Name != dataset.Total {
			other := *c
			other.Better, other.Minor = unit.Unknown, true
			view.Columns = append(view.Columns, &other)
			continue
		}
		metric := c.Metric
		metric.Unit = u
		scaled, own := view.Column(metric), factor*toFirst(t, c)
		for row, v := range c.All() {
			scaled.Set(row, v*own)
			scaled.SetFactor(row, own)
		}
	}
	view.Profiles = slices.Clone(t.Profiles)
	for i := range view.Profiles {
		view.Profiles[i].Metric.Unit = u.Times(factor, u.Name)
	}
	return view
}
