package asv

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// readTable reads the results of a benchmark with parameters, from the rule on line top. The last
// column has the values, unless a corner of "--" says that some parameters run across several:
//
//	====== ====== =======
//	--          kind
//	------ --------------
//	  n     list   tuple
//	====== ====== =======
//	 100   4.1μs   3.9μs
//	====== ====== =======
func (r *reader) readTable(top int) {
	starts := columnStarts(r.Doc.Line(top), '=')
	names := cut(r.Doc.Line(top+1), starts)
	first, labels, across := top+3, len(starts)-1, ""
	if groups := columnStarts(r.Doc.Line(top+2), '-'); names[0] == "--" && len(groups) == 2 {
		across = cut(r.Doc.Line(top+1), groups)[1]
		names, first = cut(r.Doc.Line(top+3), starts), top+5
		for labels > 0 && starts[labels] > groups[1] {
			labels--
		}
	}
	n := first
	for ; r.Doc.IsFree(n) && isRow(r.Doc.Line(n)); n++ {
		cells := cut(r.Doc.Line(n), starts)
		var parameters []dataset.Label
		for i, name := range names[:labels] {
			parameters = append(parameters, harness.Param(name, cells[i]))
		}
		for i := labels; i < len(cells); i++ {
			if across == "" {
				r.add(n, cells[i], parameters...)
			} else {
				r.add(n, cells[i], append(parameters, harness.Param(across, names[i]))...)
			}
		}
	}
	if strings.Contains(r.Doc.Line(n), "==") {
		n++
	}
	r.Doc.ClaimFree(top, min(n-1, r.Doc.Len()), source.Header)
}

func isRow(line string) bool { return strings.HasPrefix(line, " ") && strings.Trim(line, " =") != "" }

// columnStarts returns where each run of a mark starts in a rule, in letters.
func columnStarts(rule string, mark rune) (starts []int) {
	letters := []rune(rule)
	for i, letter := range letters {
		if letter == mark && (i == 0 || letters[i-1] != mark) {
			starts = append(starts, i)
		}
	}
	return starts
}

// cut divides a line at some places, and drops what is before the first.
func cut(line string, starts []int) []string {
	letters := []rune(line)
	cells := make([]string, len(starts))
	end := len(letters)
	for i := len(starts) - 1; i >= 0; i-- {
		start := min(starts[i], end)
		cells[i], end = strings.TrimSpace(string(letters[start:end])), start
	}
	return cells
}
