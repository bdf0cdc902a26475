package trend

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
)

// Names of the dimensions that recorded runs have.
const (
	Commit  = "commit"
	Branch  = "branch"
	Machine = "machine"
)

// DateNames are the columns that date a point, best first.
var DateNames = []string{"commit_date", "committer_date", "commit_time", "author_date", "date", "datetime", "timestamp"}

var (
	machineWords = []string{Machine, dataset.CPU, dataset.Cores, dataset.OS, dataset.Arch, "host", "hostname", "gpu", "runner", "platform"}
	versionWords = []string{"version", "ver", "release", "tag"}
	// pointWords name what changes with the code, such as the compiler. That is history, not identity.
	pointWords = append([]string{Commit, Branch, dataset.Runtime, "sha", "hash", "rev", "revision", "subject", "message", "author", "build"}, versionWords...)
)

func mentions(d *dataset.Dimension, words []string) bool {
	return slices.ContainsFunc(strings.Split(dataset.Key(d.Name), "_"), func(word string) bool { return slices.Contains(words, word) })
}

// DescribesMachine reports whether a change in d is a change of machine.
func DescribesMachine(d *dataset.Dimension) bool { return mentions(d, machineWords) }

// keepMainBranch drops the cases of other branches than main, master or trunk, or else than the
// one with the most. A case with no branch stays.
func (t *Trend) keepMainBranch(table *dataset.Table, cases []dataset.CaseID) []dataset.CaseID {
	d := table.FindDimension(Branch)
	if d == nil || d == t.Over {
		return cases
	}
	counts := make([]int, len(d.Values))
	for _, c := range cases {
		counts[d.Code(c)]++
	}
	counts[0] = 0
	main := uint32(slices.Index(counts, slices.Max(counts)))
	for _, name := range []string{"trunk", "master", "main"} {
		if counts[d.CodeOf(name)] > 0 {
			main = d.CodeOf(name)
		}
	}
	for code, n := range counts {
		if n > 0 && uint32(code) != main {
			t.Branch, t.OtherBranches = d.Values[main], append(t.OtherBranches, d.Values[code])
		}
	}
	return slices.DeleteFunc(cases, func(c dataset.CaseID) bool { return d.Code(c) != 0 && d.Code(c) != main })
}

// placePoints fills in t.Points, and returns the index among them of a case's point.
func (t *Trend) placePoints(table *dataset.Table, cases []dataset.CaseID, known map[string]Point) func(dataset.CaseID) int32 {
	seen := make([]bool, len(t.Over.Values))
	var firsts []dataset.CaseID
	for _, c := range cases {
		if code := t.Over.Code(c); !seen[code] {
			p := known[t.Over.Values[code]]
			p.Label = t.Over.Values[code]
			seen[code], t.Points, firsts = true, append(t.Points, &p), append(firsts, c)
		}
	}
	for i, date := range datesOf(table, firsts) {
		if t.Points[i].Date.IsZero() {
			t.Points[i].Date = date
		}
	}
	sortPoints(t.Points, mentions(t.Over, versionWords))
	places := make([]int32, len(t.Over.Values))
	for i, p := range t.Points {
		places[t.Over.CodeOf(p.Label)] = int32(i)
	}
	return func(c dataset.CaseID) int32 { return places[t.Over.Code(c)] }
}

// datesOf returns the date of each case, or nil if no column has them all.
func datesOf(table *dataset.Table, cases []dataset.CaseID) []time.Time {
	for _, name := range DateNames {
		d := table.FindDimension(name)
		if d == nil {
			continue
		}
		texts := make([]string, len(cases))
		for i, c := range cases {
			texts[i] = d.Value(c)
		}
		if dates := parseDates(texts); dates != nil {
			return dates
		} else if dates := parseAll(texts, parseUnixTime); dates != nil {
			return dates
		}
	}
	return nil
}

// parseUnixTime reads seconds since 1970, or a thousandth, millionth or billionth of one.
func parseUnixTime(text string) (time.Time, bool) {
	v, err := strconv.ParseFloat(text, 64)
	if err != nil || !(v > 1e8 && v < 1e19) {
		return time.Time{}, false
	}
	for v > 1e11 {
		v /= 1000
	}
	return time.UnixMicro(int64(v * 1e6)).UTC(), true
}

// findIdentity leaves out the dimensions that only say more about a point: its date, and those
// that follow from it and are either named like such or new at most points.
func (t *Trend) findIdentity(table *dataset.Table, cases []dataset.CaseID) {
	for _, d := range table.Dimensions {
		if d == t.Over || slices.Contains(DateNames, dataset.Key(d.Name)) || d.Name == Branch && t.oneBranch(d, cases) {
			continue
		}
		values, follows := t.follows(d, cases)
		describesPoint := mentions(d, pointWords) && !DescribesMachine(d) || values > max(len(t.Points)/2, MinPoints)
		if values > 0 && !(follows && describesPoint) {
			t.Identity = append(t.Identity, d)
		}
	}
}

func (t *Trend) oneBranch(d *dataset.Dimension, cases []dataset.CaseID) bool {
	values, _ := t.follows(d, cases)
	return values < 2
}

// follows counts the values that d has, and reports whether it has just one at each point.
func (t *Trend) follows(d *dataset.Dimension, cases []dataset.CaseID) (values int, follows bool) {
	seen, byPoint := make([]bool, len(d.Values)), make([]uint32, len(t.Over.Values))
	follows = true
	for _, c := range cases {
		code, at := d.Code(c), &byPoint[t.Over.Code(c)]
		if code != 0 && !seen[code] {
			seen[code], values = true, values+1
		}
		follows = follows && (*at == 0 || *at == code+1)
		*at = code + 1
	}
	return values, follows
}
