package table

import (
	"slices"
	"strings"

	"benchbook/generator/read/source"
)

var colons = &style{format: "list", separator: ':'}

// findHeaderless reads a file that is mostly rows of the same shape, with no header at all.
func findHeaderless(doc *source.Document) []*sheet {
	for _, s := range slices.Concat(styles[:4], []*style{colons}, styles[4:]) {
		parts := headerlessParts(doc, s)
		if parts == nil {
			continue
		}
		first := parts[0].rows[0]
		width := len(first.cells)
		// Lone numbers are tried last, since "1,5" would also pass for two cells.
		if width == 1 && s.gap != 1 || width > 1 && isFigure(doc.Line(first.line)) && s == commas {
			continue
		}
		if above, _ := s.split(doc.Line(first.line - 1)); s == commas && splitsFractions(above, first.cells) {
			doc.Problems.Add(doc.At(first.line).Errorf("the row has %d cells, but its header has %d", width, len(above)).
				WithHint("if its numbers have decimal commas, quote them or put semicolons between the cells"))
			return nil
		}
		return []*sheet{{format: s.format + " with no header", line: first.line, style: s,
			names: make([]string, width), origins: make([]origin, width), parts: parts}}
	}
	return nil
}

// splitsFractions reports whether a row may be wider than its header because "0,5" became two cells.
func splitsFractions(header, cells []string) bool {
	return len(header) < len(cells) && len(cells) < 2*len(header) && figures(header) == 0 && !strings.HasPrefix(header[0], "#") &&
		!slices.ContainsFunc(cells, func(cell string) bool { return isFigure(cell) && strings.Contains(cell, ".") })
}

// headerlessParts returns nil unless two lines in three are rows in a style.
func headerlessParts(doc *source.Document, s *style) []*part {
	var parts []*part
	var model []string
	rows, others, title := 0, 0, ""
	for n, line := range doc.FreeLines() {
		if isBlank(line) || isFence(line) {
			continue
		}
		if len(line) > maxRowLength {
			return nil
		}
		cells, _ := s.split(line)
		fits := len(cells) > 0 && len(cells) <= MaxColumns && isFigure(cells[len(cells)-1]) && line[0] != '#' &&
			(model == nil || slices.EqualFunc(cells, model, func(a, b string) bool { return isFigure(a) == isFigure(b) }))
		if !fits {
			if others++; others > rows+lookAhead {
				return nil
			}
			if text, ok := caption(line); ok && (isBlank(doc.Line(n-1)) || isHeading(line) || strings.HasSuffix(line, ":")) {
				title = text
			}
			continue
		}
		if parts == nil || parts[len(parts)-1].title != title {
			parts = append(parts, &part{title: title})
		}
		last := parts[len(parts)-1]
		last.rows, model = append(last.rows, row{n, cells}), cells
		rows++
	}
	if rows < max(2, 2*others) {
		return nil
	}
	return parts
}
