package printout

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/vocabulary"
)

// groupKey names the outer of two levels of titles.
const groupKey = "group"

// tabulate lays records out as rows, with a column for each key.
func tabulate(records []record) ([]infer.Column, *layout.Part) {
	part := &layout.Part{}
	records, part.Title = keyTitles(records)
	var columns []infer.Column
	index := map[string]int{}
	keys := fieldOfEachKey(records)
	for i, f := range keys {
		index[strings.ToLower(f.key)] = i
		columns = append(columns, columnFor(f))
	}
	for _, r := range records {
		row := layout.Row{
			Line:      r[slices.IndexFunc(r, isMeasurement)].line,
			Cells:     make([]string, len(columns)),
			CellLines: make([]int, len(columns)),
		}
		for _, f := range r {
			i := index[strings.ToLower(f.key)]
			// A legend may use a measurement's key to explain it.
			if isMeasurement(f) || !isMeasurement(keys[i]) {
				row.Cells[i], row.CellLines[i] = f.value, f.line
			}
		}
		part.Rows = append(part.Rows, row)
	}
	return columns, part
}

// fieldOfEachKey returns a field for each column: a measurement, if the key ever has one.
func fieldOfEachKey(records []record) (fields []field) {
	index := map[string]int{}
	for _, r := range records {
		for _, f := range r {
			key := strings.ToLower(f.key)
			i, ok := index[key]
			if !ok {
				index[key], fields = len(fields), append(fields, f)
			} else if isMeasurement(f) && !isMeasurement(fields[i]) {
				fields[i] = f
			}
		}
	}
	return fields
}

func columnFor(f field) infer.Column {
	c := infer.Column{Name: f.key}
	switch {
	case f.role == measurement && !vocabulary.Deviations.In(f.key):
		c.Role, c.Why = infer.Metric, "it is printed as a measurement"
	case f.role == setting:
		c.Role, c.Why = infer.Dimension, "it is printed as a name or a setting"
	case f.role == counter:
		c.Role, c.Why = infer.Ignored, "it numbers the runs"
	case f.role == remark:
		c.Role, c.Why = infer.Ignored, "it is neither a setting nor a measurement"
	}
	return c
}

// keyTitles returns records whose titles have become settings, and the title that they all share.
func keyTitles(records []record) (keyed []record, shared string) {
	counts := map[string]int{}
	for _, r := range records {
		for _, title := range titlesOf(r) {
			counts[title]++
		}
	}
	own := make([][]string, len(records))
	numbers := map[string]int{}
	for i, r := range records {
		for _, title := range titlesOf(r) {
			switch {
			case counts[title] == len(records) && !strings.HasPrefix(title, prose):
				shared = title
			case counts[title] == len(records):
			case strings.HasPrefix(title, prose):
				if numbers[title] == 0 {
					numbers[title] = len(numbers) + 1
				}
				own[i] = append(own[i], "part "+strconv.Itoa(numbers[title]))
			default:
				own[i] = append(own[i], title)
			}
		}
	}
	hasTwoLevels := !slices.ContainsFunc(own, func(titles []string) bool { return len(titles) != 2 })
	for i, r := range records {
		titles := own[i]
		var fields record
		if hasTwoLevels {
			fields, titles = record{{key: groupKey, value: titles[0], role: setting}}, titles[1:]
		}
		if len(titles) > 0 {
			fields = append(fields, field{key: dataset.Section, value: strings.Join(titles, " / "), role: setting})
		}
		keyed = append(keyed, append(fields, slices.DeleteFunc(slices.Clone(r), func(f field) bool { return f.role == title })...))
	}
	return keyed, shared
}

func titlesOf(r record) (titles []string) {
	for _, f := range r {
		if f.role == title && f.value != "" && !slices.Contains(titles, f.value) {
			titles = append(titles, f.value)
		}
	}
	return titles
}
