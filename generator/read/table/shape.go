package table

import (
	"slices"

	"benchbook/generator/dataset"
)

const maxShapes = 1000

// A shape says where the fields of records with the same names go.
type shape struct {
	sheet   *sheet
	columns []int
}

// add puts a record in the sheet for its shape.
func (f *recordFinder) add(fields []field, line int) {
	f.key = f.key[:0]
	for _, field := range fields {
		f.key = append(appendKey(f.key, field.name), byte(field.origin))
	}
	known, ok := f.shapes[string(f.key)]
	if !ok {
		switch {
		case f.doc.Problems.Err() != nil:
		case len(fields) > MaxColumns:
			f.doc.Problems.Add(tooWide(f.doc, line))
		case len(f.sheets) == maxShapes:
			f.doc.Problems.Add(f.doc.At(line).Errorf("the records have more than %d shapes, which is the limit", maxShapes))
		}
		if f.refused = f.doc.Problems.Err() != nil; f.refused {
			return
		}
		known = f.newShape(fields, line)
		f.shapes[string(f.key)] = known
	}
	cells := make([]string, len(known.sheet.names))
	for i, column := range known.columns {
		cells[column] = fields[i].cell
	}
	records := known.sheet.parts[0]
	records.rows = append(dataset.Reserve(records.rows, 1), row{line, cells})
}

// newShape finds a record its sheet: one with the same fields, give or take some that are left out.
// Records that each have a label that the other lacks are of different kinds.
func (f *recordFinder) newShape(fields []field, line int) shape {
	names := map[string]bool{}
	for _, field := range fields {
		if !wordsOf(field.name).are(noteWords) {
			names[field.name] = true
			f.isText[field.name] = f.isText[field.name] || !isFigure(field.cell) && !isMissing(field.cell)
		}
	}
	at := slices.IndexFunc(f.sheets, func(s *sheet) bool {
		if slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(s.names, f.name) && s.columnOf(f) < 0 }) {
			return false
		}
		shared, others, sameLabels := 0, 0, true
		for _, name := range s.names {
			if names[name] {
				shared++
			} else if isText, isData := f.isText[name]; isData {
				others, sameLabels = others+1, sameLabels && !isText
			}
		}
		for name := range names {
			sameLabels = sameLabels && (!f.isText[name] || slices.Contains(s.names, name))
		}
		extra := len(names) - shared
		return (others == 0 || extra == 0) && shared >= others+extra || sameLabels && shared >= 2
	})
	if at < 0 {
		at, f.sheets = len(f.sheets), append(f.sheets, &sheet{format: jsonFormat, line: line, parts: []*part{{}}})
	}
	found := shape{sheet: f.sheets[at]}
	for _, field := range fields {
		column := found.sheet.columnOf(field)
		if column < 0 {
			column = len(found.sheet.names)
			found.sheet.addColumn(field.name, field.origin)
		}
		found.columns = append(found.columns, column)
	}
	return found
}

// columnOf returns the column that holds a field, or -1.
func (s *sheet) columnOf(f field) int {
	for i, name := range s.names {
		if name == f.name && s.origins[i] == f.origin {
			return i
		}
	}
	return -1
}
