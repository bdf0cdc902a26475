package layout

import (
	"slices"
	"strconv"

	"benchbook/generator/dataset"
	"benchbook/generator/read/literal"
	"benchbook/generator/vocabulary"
)

const maxShapes = 1000

// A shape says where the fields of records with the same names go.
type shape struct {
	sheet   *Sheet
	columns []int
}

// add puts a record in the sheet for its shape.
func (f *recordFinder) add(fields []field, line int) {
	f.key = f.key[:0]
	for _, field := range fields {
		f.key = strconv.AppendInt(f.key, int64(len(field.name)), 10)
		f.key = append(append(f.key, byte(field.origin)), field.name...)
	}
	known, ok := f.shapes[string(f.key)]
	if !ok {
		f.refused = !f.hasRoomFor(fields, line)
		if f.refused {
			return
		}
		known = f.newShape(fields, line)
		f.shapes[string(f.key)] = known
	}
	row := Row{Line: line, Cells: make([]string, len(known.sheet.Names))}
	for i, column := range known.columns {
		row.Cells[column] = fields[i].cell
	}
	if slices.ContainsFunc(fields, func(f field) bool { return f.origin == OwnHeader && f.line != line }) {
		row.CellLines = make([]int, len(row.Cells))
		for i, column := range known.columns {
			row.CellLines[column] = fields[i].line
		}
	}
	records := known.sheet.Parts[0]
	records.Rows = append(dataset.Reserve(records.Rows, 1), row)
}

// hasRoomFor reports whether a new shape is within the limits, and if not says so.
func (f *recordFinder) hasRoomFor(fields []field, line int) bool {
	switch {
	case f.doc.Problems.Err() != nil:
	case len(fields) > MaxColumns:
		f.doc.Problems.Add(TooWide(f.doc, line))
	case len(f.sheets) == maxShapes:
		f.doc.Problems.Add(f.doc.At(line).Errorf("the records have more than %d shapes, which is the limit", maxShapes))
	}
	return f.doc.Problems.Err() == nil
}

// newShape finds a record its sheet, and adds the columns that the sheet lacks.
func (f *recordFinder) newShape(fields []field, line int) shape {
	for _, field := range fields {
		if !isAside(field.name) {
			f.isText[field.name] = f.isText[field.name] || isText(field.cell)
		}
	}
	names := dataNames(fields)
	at := slices.IndexFunc(f.sheets, func(s *Sheet) bool { return s.accepts(fields, names) })
	if at < 0 {
		at = len(f.sheets)
		f.sheets = append(f.sheets, &Sheet{Format: jsonFormat, Line: line, Parts: []*Part{{}}, isText: f.isText})
	}
	found := shape{sheet: f.sheets[at]}
	for _, field := range fields {
		column := found.sheet.columnOf(field)
		if column < 0 {
			column = len(found.sheet.Names)
			found.sheet.addColumn(field.name, field.origin)
		}
		found.columns = append(found.columns, column)
	}
	return found
}

func isText(cell string) bool {
	return cell != "" && !literal.IsFigure(cell) && !literal.IsStandIn(cell)
}

// isAside reports whether a field is a note or says how a run ended. Any record may have one or not.
func isAside(name string) bool {
	return (vocabulary.Notes + vocabulary.Failures + vocabulary.ExitCodes + " status reason ").Names(LeafOf(name))
}

// dataNames returns the names of the fields that are not asides.
func dataNames(fields []field) map[string]bool {
	names := map[string]bool{}
	for _, f := range fields {
		if !isAside(f.name) {
			names[f.name] = true
		}
	}
	return names
}

// accepts reports whether a record has the fields of s, give or take some that are left out.
// Records that each have a label that the other lacks are of different kinds.
// It is given the dataNames of the fields too.
func (s *Sheet) accepts(fields []field, names map[string]bool) bool {
	// Every row has a cell for every column, so a sheet that is mostly empty grows no wider.
	const wide, columnsPerField = 48, 8
	isFull := len(s.Names) >= max(wide, columnsPerField*len(fields))
	sameLabels := true
	for _, f := range fields {
		isKnown := slices.Contains(s.Names, f.name)
		if isKnown && s.columnOf(f) < 0 {
			return false // the name comes from elsewhere in the document
		}
		if names[f.name] && !isKnown && isFull {
			return false
		}
		if names[f.name] {
			sameLabels = sameLabels && (isKnown || !s.isText[f.name])
		}
	}
	shared, lacking := 0, 0
	for _, name := range s.Names {
		isText, isData := s.isText[name]
		switch {
		case names[name]:
			shared++
		case isData:
			lacking++
			sameLabels = sameLabels && !isText
		}
	}
	extra := len(names) - shared
	if lacking == 0 || extra == 0 {
		return shared >= lacking+extra || sameLabels && shared > 0
	}
	return sameLabels && shared >= 2
}

// columnOf returns the column that holds a field, or -1.
func (s *Sheet) columnOf(f field) int {
	for i, name := range s.Names {
		if name == f.name && s.Origins[i] == f.origin {
			return i
		}
	}
	return -1
}
