package input

import (
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
)

// A dispute is a column of numbers that one file was guessed to set, and another to measure.
type dispute struct {
	dimension *dataset.Dimension
	table     *dataset.Table // that has the dimension
	metric    *dataset.Column
}

// agreeOnRoles gives a home-made column one role in all the files that have it, so that their rows pair.
// It returns the readings that have to be done again.
func (loader *Loader) agreeOnRoles(readings []*reading) (stale []*reading) {
	columns := map[string]*dispute{}
	for _, r := range readings {
		if t := r.onlyTable(); t != nil {
			noteGuesses(columns, t)
		}
	}
	isSetting := map[string]bool{}
	for header, d := range columns {
		if d.dimension != nil && d.metric != nil {
			isSetting[header] = d.isSetting()
		}
	}
	for _, r := range readings {
		t := r.onlyTable()
		if t == nil || len(isSetting) == 0 || !loader.Files.CanReadTwice(r.path) {
			continue
		}
		for _, d := range t.Dimensions {
			if setting, isDisputed := isSetting[d.Name]; isDisputed && !setting {
				r.metrics = append(r.metrics, d.Name)
			}
		}
		for _, c := range t.Columns {
			if isSetting[headerOf(c)] {
				r.dimensions = append(r.dimensions, headerOf(c))
			}
		}
		if len(r.metrics)+len(r.dimensions) > 0 {
			stale = append(stale, r)
		}
	}
	return stale
}

func (r *reading) onlyTable() *dataset.Table {
	if r.err != nil || len(r.file.Tables) != 1 {
		return nil
	}
	return r.file.Tables[0]
}

// noteGuesses records the first dimension and the first metric of each name whose role was guessed.
func noteGuesses(columns map[string]*dispute, t *dataset.Table) {
	of := func(header string) *dispute {
		if columns[header] == nil {
			columns[header] = &dispute{}
		}
		return columns[header]
	}
	for _, d := range t.Dimensions {
		if d.Why == "" || d.Context || len(d.Values) < 2 || of(d.Name).dimension != nil {
			continue
		}
		if _, isNumber := dataset.ParseLabel(d.Values[1]); isNumber {
			of(d.Name).dimension, of(d.Name).table = d, t
		}
	}
	for _, c := range t.Columns {
		// A table keeps at least one metric.
		if c.Why != "" && len(t.Columns) > 1 && of(headerOf(c)).metric == nil {
			of(headerOf(c)).metric = c
		}
	}
}

func headerOf(c *dataset.Column) string {
	if c.Header != "" {
		return c.Header
	}
	return c.Name
}

// isSetting holds if both files have the same values, as they would of a setting. Otherwise it takes
// a name that is not of a cost, and rows that only the column tells apart.
func (d *dispute) isSetting() bool {
	chosen := map[string]bool{}
	for _, value := range d.dimension.Values {
		chosen[value] = true
	}
	isNew := func(value float64) bool { return !chosen[strconv.FormatFloat(value, 'f', -1, 64)] }
	if !slices.ContainsFunc(d.metric.Numbers(), isNew) {
		return true
	}
	if d.metric.Better != unit.Unknown {
		return false
	}
	others := slices.DeleteFunc(slices.Clone(d.table.Dimensions), func(other *dataset.Dimension) bool {
		return other == d.dimension
	})
	return !dataset.Determines(d.table.Cases, others, d.dimension)
}
