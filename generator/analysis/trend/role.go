package trend

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// Names of the dimensions that recorded runs have.
const (
	Commit  = "commit"
	Branch  = "branch"
	Machine = "machine"
)

// DateNames are the columns that date a point, best first.
var DateNames = vocabulary.Dates.Words()

func isDate(d *dataset.Dimension) bool {
	return d.Why == dataset.DatesRows || slices.Contains(DateNames, dataset.Key(d.Name))
}

// DescribesMachine reports whether a change in d is a change of machine.
func DescribesMachine(d *dataset.Dimension) bool { return vocabulary.IsMachine(d.Name) }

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
	for _, name := range slices.Backward(vocabulary.MainBranches.Words()) {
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
func (t *Trend) placePoints(table *dataset.Table, cases []dataset.CaseID, known map[string]Point) (placer, error) {
	seen := make([]bool, len(t.Over.Values))
	var firsts []dataset.CaseID
	for _, c := range cases {
		if code := t.Over.Code(c); !seen[code] {
			p := known[t.Over.Values[code]]
			p.Label = t.Over.Values[code]
			seen[code], t.Points, firsts = true, append(t.Points, &p), append(firsts, c)
		}
	}
	dates, dateErr := datesOf(table, firsts)
	for i, date := range dates {
		t.Points[i].Date = cmp.Or(t.Points[i].Date, date)
	}
	sorted, err := sortPoints(t.Points, t.Over)
	if err != nil {
		return nil, err
	}
	if !sorted && dateErr != nil {
		return nil, dateErr
	}
	t.InFileOrder = !sorted
	places := make([]int32, len(t.Over.Values))
	for i, p := range t.Points {
		places[t.Over.CodeOf(p.Label)] = int32(i)
	}
	return func(c dataset.CaseID) int32 { return places[t.Over.Code(c)] }, nil
}

// A placer returns the index in Trend.Points of a case's point.
type placer func(dataset.CaseID) int32

// datesOf returns the date of each case, or nil if no column has them all.
func datesOf(table *dataset.Table, cases []dataset.CaseID) ([]time.Time, error) {
	for _, name := range DateNames {
		if d := table.FindDimension(name); d != nil {
			if dates, err := datesIn(d, cases); dates != nil || err != nil {
				return dates, err
			}
		}
	}
	at := slices.IndexFunc(table.Dimensions, func(d *dataset.Dimension) bool { return d.Why == dataset.DatesRows })
	if at < 0 {
		return nil, nil
	}
	// These may be of the runs, so the few that go back in a file that rises are old commits that ran again.
	d := table.Dimensions[at]
	dates, err := datesIn(d, slice.Filter(cases, func(c dataset.CaseID) bool { return d.Code(c) != 0 }))
	falls := 0
	for i := 1; i < len(dates); i++ {
		if dates[i].Before(dates[i-1]) {
			falls++
		}
	}
	mayBeOfRuns := !strings.Contains(dataset.Key(d.Name), "commit")
	hasReruns := falls > 0 && clearlyFewer(falls, len(dates)) && mayBeOfRuns
	switch {
	case err != nil:
		return nil, err
	case mayBeOfRuns && 2*falls > len(dates) && isOneSitting(dates):
		const message = "the rows go against %s, which is within one day, so the order of the results is unknown"
		return nil, diag.Position{}.Errorf(message, d.Name).
			WithHint("if it dates the commits, name it date; if old commits were measured later, delete it and put the oldest first")
	case hasReruns:
		return nil, nil
	case len(dates) == len(cases):
		return dates, nil
	case falls == 0:
		return nil, nil // the file's order will do
	}
	return nil, notADate(d.Name, "")
}

// isOneSitting reports whether some dates are as close as those of a script that went back through old commits.
func isOneSitting(dates []time.Time) bool {
	return slices.MaxFunc(dates, time.Time.Compare).Sub(slices.MinFunc(dates, time.Time.Compare)) < 24*time.Hour
}

func datesIn(d *dataset.Dimension, cases []dataset.CaseID) ([]time.Time, error) {
	texts := slice.Map(cases, d.Value)
	if dates := parseAll(texts, parseSerialDate); dates != nil {
		return dates, nil
	}
	return parseDates(d.Name, texts)
}

// findIdentity leaves out the dimensions that only say more about a point: its date, and those
// that follow from it and are either named like such or new at most points.
func (t *Trend) findIdentity(table *dataset.Table, cases []dataset.CaseID) {
	for _, d := range table.Dimensions {
		if d == t.Over || isDate(d) || d.Name == Branch && t.oneBranch(d, cases) {
			continue
		}
		values, follows := t.follows(d, cases)
		isRevision := vocabulary.Revisions.In(d.Name) && !DescribesMachine(d)
		describesPoint := isRevision || values > max(len(t.Points)/2, MinPoints)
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
