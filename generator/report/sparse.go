package report

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// divideByRarity sets apart, by case, the metrics that few cases have, if there are many such.
// A column for each would be nearly empty.
func (v *viewer) divideByRarity() (common []*dataset.Column, rare map[dataset.CaseID][]*dataset.Column) {
	if len(v.data.Columns) < dataset.ManyRare || v.data.Columns[0].Additive {
		return v.data.Columns, nil
	}
	rare = map[dataset.CaseID][]*dataset.Column{}
	for _, column := range v.data.Columns {
		cases, isSparse := v.Pool.CasesIn(column)
		if !isSparse {
			cases = slice.Filter(v.data.Cases, func(id dataset.CaseID) bool {
				return v.Pool.Estimate(id, column) != nil || v.Pool.Failure(id, column).Any()
			})
		}
		if !dataset.IsRare(len(cases), len(v.data.Cases)) {
			common = append(common, column)
			continue
		}
		for _, id := range cases {
			rare[id] = append(rare[id], column)
		}
	}
	if len(v.data.Columns)-len(common) < dataset.ManyRare {
		return v.data.Columns, nil
	}
	return common, rare
}

// addRareMetrics gives a table of cases two more columns, for a metric and its value.
// A case with several such metrics takes more rows, which repeat only its labels.
func (v *viewer) addRareMetrics(t *Table, labels int, rare map[dataset.CaseID][]*dataset.Column) {
	blank := slices.Repeat([]Cell{textCell("")}, len(t.Columns)+2)
	var rows []Row
	for i, id := range v.data.Cases {
		cells := t.Rows[i].cells
		if rare[id] == nil {
			rows = append(rows, Row{cells: slices.Concat(cells, blank[:2])})
		}
		for _, column := range rare[id] {
			own := []Cell{labelCell(metricText(column)), v.plainCell(id, column, scaler{unit: column.Unit})}
			rows = append(rows, Row{cells: slices.Concat(cells, own)})
			cells = slices.Concat(cells[:labels], blank[labels:len(cells)])
		}
	}
	t.Columns = append(t.Columns,
		Column{Role: Other, Name: "metric"},
		Column{Role: Other, Name: "value", Numeric: true})
	t.Rows, t.Shown = rows, v.shown(len(rows))
}
