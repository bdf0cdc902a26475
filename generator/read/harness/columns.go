package harness

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
)

// A Header is the first row of a tool's CSV, which may have passed through a spreadsheet or been
// turned into a Markdown table.
type Header struct {
	Names     []string
	Separator byte
}

// ParseHeader splits a line at the separator that it uses most.
func ParseHeader(line string) Header {
	separator := slices.MaxFunc([]string{",", ";", "\t", "|"}, func(a, b string) int {
		return strings.Count(line, a) - strings.Count(line, b)
	})
	h := Header{Separator: separator[0]}
	if h.Names = h.Split(nil, line); len(h.Names) > MaxWidth {
		h.Names = nil // no tool writes so many
	}
	return h
}

// Split appends the cells of a row.
func (h Header) Split(cells []string, line string) []string {
	if h.Separator == '|' {
		return grid.Pipes(cells, line)
	}
	cells, _ = grid.Split(cells, line, h.Separator)
	return cells
}

// Index returns the place of a column, however its name is capitalised and spaced, or -1.
func (h Header) Index(name string) int {
	if i := slices.Index(h.Names, name); i >= 0 {
		return i
	}
	key := dataset.Key(name)
	return slices.IndexFunc(h.Names, func(own string) bool { return len(own) >= len(key) && dataset.Key(own) == key })
}

// IsBlank reports whether a row has nothing in any cell.
func IsBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}
