package audit

import (
	"fmt"
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

const (
	// leastShare keeps a sliver of the work from being printed as 0.0%.
	leastShare = 0.0001
	// tinyShare of the mean of its peers is the work below which a run is suspect.
	tinyShare = 0.1
	// peerSpread is how far apart the other runs may be, for a tiny one to be no mere extreme.
	peerSpread = 3
)

// A yardstick measures the work of a table's runs.
type yardstick struct {
	table *dataset.Table
	work  *dataset.Column
	size  *dataset.Dimension // that the work is divided by, or nil
}

func (y yardstick) of(row int) float64 {
	if y.size == nil {
		return y.work.Value(row)
	}
	size, _ := y.size.Number(y.table.Cases[row])
	return y.work.Value(row) / size
}

func (y yardstick) expression() string {
	if y.size == nil {
		return dataset.Key(y.work.Name)
	}
	return dataset.Key(y.work.Name) + " / " + dataset.Key(y.size.Name)
}

// An abortedRuns gathers the suspects of one file.
type abortedRuns struct {
	file    *read.File
	lines   []int
	rows    []place
	largest float64 // share of its peers' work that any did
	first   yardstick
	// rules drop the suspects and no others, unless a group has tiny runs that are not suspect.
	// Then narrow ones do, each for one group.
	rules, narrow []string
	hasInnocents  bool
}

// findAborted measures runs by their instructions where a table has them, and otherwise by their time.
func findAborted(file *read.File, all []*series, censor Censor) []Finding {
	a := &abortedRuns{file: file}
	counted := map[*dataset.Table]bool{}
	for _, t := range file.Tables {
		if y := (yardstick{table: t, work: t.Instructions()}); y.work != nil {
			counted[t], y.size = true, t.SizeDimension()
			a.checkTable(y)
		}
	}
	var suspects []*series
	for _, s := range all {
		if s.least < tinyShare*s.mean() && !s.inRow && !counted[s.table] && s.column.Unit.IsTime() {
			suspects = append(suspects, s)
		}
	}
	rows := rowsOf(suspects)
	for _, s := range suspects {
		a.check(yardstick{table: s.table, work: s.column}, rows[s])
	}
	if a.lines == nil {
		return nil
	}
	peers := "the other runs of the same case"
	if a.first.size != nil {
		peers = "like runs, for their " + allowed(censor, a.first.size.Name, "size")
	}
	if a.hasInnocents {
		a.rules = a.narrow
	}
	return []Finding{{
		Kind: Aborted, Source: file.Source, Lines: a.lines,
		Message: fmt.Sprintf("%s had at most %s of the %s of %s, and may have stopped early.",
			unit.Plural(len(a.lines), "run"), unit.Share(max(a.largest, leastShare)), allowed(censor, a.first.work.Name, "work"), peers),
		exclusion: exclusion{reason: "Aborted: under a tenth of the usual work",
			file: file, conditions: a.rules, rows: a.rows},
	}}
}

// checkTable checks runs against those of other sizes, or against their own repeats where the
// work does not follow the size.
func (a *abortedRuns) checkTable(y yardstick) {
	rows := make([]int, 0, y.table.Len())
	for row := range y.table.Len() {
		if v := y.of(row); v >= 0 && !math.IsInf(v, 0) {
			rows = append(rows, row)
		}
	}
	caseOf := func(row int) dataset.CaseID { return y.table.Cases[row] }
	for _, peers := range dataset.GroupBy(rows, caseOf, varying(y.table, y.size)...) {
		if !a.check(y, peers) && y.size != nil {
			for _, repeats := range dataset.GroupBy(peers, caseOf, y.size) {
				a.check(yardstick{table: y.table, work: y.work}, repeats)
			}
		}
	}
}

// check looks for tiny runs among peers, and reports whether it found any.
func (a *abortedRuns) check(y yardstick, peers []int) bool {
	limit := 0.0
	for _, row := range peers {
		limit += tinyShare * y.of(row) / float64(len(peers))
	}
	isTiny := func(row int) bool { return y.of(row) < limit }
	if !slices.ContainsFunc(peers, isTiny) {
		return false
	}
	var tiny, sound []int
	var work []float64
	for _, row := range peers {
		if isTiny(row) {
			tiny = append(tiny, row)
		} else {
			sound, work = append(sound, row), append(work, y.of(row))
		}
	}
	// Time varies for many reasons, so by that measure only a minority can be the odd ones out.
	if len(sound) < 2 || slices.Max(work) > peerSpread*slices.Min(work) || y.work.Unit.IsTime() && len(tiny) >= len(sound) ||
		y.size != nil && !y.followsSize(sound, tiny) {
		a.hasInnocents = true
		return false
	}
	usual := stats.Median(work)
	for _, row := range tiny {
		a.rows = append(a.rows, place{y.table, row})
		a.lines, a.largest = append(a.lines, int(y.table.Lines[row])), max(a.largest, y.of(row)/usual)
	}
	if a.first.work == nil {
		a.first = y
	}
	dimensions := identifying(y.table, len(a.file.Tables) == 1, y.size)
	rule := fmt.Sprintf("%s < %v * %s", y.expression(), tinyShare, groupMean(y.expression(), dimensions))
	a.narrow = append(a.narrow, selection(a.file.Source, y.table.Cases[tiny[0]], dimensions)+" && "+rule)
	if rule = selection(a.file.Source, 0, nil) + " && " + rule; !slices.Contains(a.rules, rule) {
		a.rules = append(a.rules, rule)
	}
	return true
}

// followsSize reports whether the work of the sound runs is near enough in proportion to their
// size that the tiny ones cannot be the far end of a steeper or flatter curve.
func (y yardstick) followsSize(sound, tiny []int) bool {
	point := func(row int) stats.Point {
		size, _ := y.size.Number(y.table.Cases[row])
		return stats.Point{X: size, Y: y.work.Value(row)}
	}
	var points []stats.Point
	for _, row := range sound {
		points = append(points, point(row))
	}
	exponent := stats.Exponent(points)
	return math.Abs(exponent-1) < 0.25 && !slices.ContainsFunc(tiny, func(row int) bool {
		p := point(row)
		return p.Y > 2*tinyShare*points[0].Y*math.Pow(p.X/points[0].X, exponent)
	})
}
