package text

import (
	"slices"
	"sync"

	"benchbook/generator/analysis/doubt"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/report"
)

// A sheet holds a table's text until every row has been measured. Cells would take several times
// the memory, and formatting them twice would double the time.
type sheet struct {
	columns []report.Column
	batches []string // the lines of some rows each
	widths  []int    // of each of a line's texts
}

// In a batch each text is followed by one of these, which printable text does not contain.
const (
	endPlain      = '\n'
	endEmphasised = '\t'
)

// A line has the text and the note of each cell in turn, then the row's doubts, and then its mark.
type line []text

type text struct {
	string
	emphasised bool
}

func textOf(column int) int  { return 2 * column }
func noteOf(column int) int  { return 2*column + 1 }
func (s *sheet) doubts() int { return len(s.widths) - 2 }

func newSheet(t *report.Table) *sheet {
	parts := append(slices.Collect(slices.Chunk(t.Rows, report.RowsPerBatch)), t.Footer)
	s := &sheet{columns: t.Columns, widths: make([]int, 2*len(t.Columns)+2)}
	s.batches = make([]string, len(parts))
	var measuring sync.Mutex
	parallel.For(len(parts), 1, func(i int) {
		// Few rows take more than this.
		b, widths := make([]byte, 0, len(parts[i])*12*len(t.Columns)), make([]int, len(s.widths))
		add := func(at int, text string, end byte) {
			if text != "" {
				text = diag.Printable(text)
				b, widths[at] = append(b, text...), max(widths[at], displayWidth(text))
			}
			b = append(b, end)
		}
		for row, cells := range report.Cells(parts[i]) {
			for column := range cells {
				cell, end := &cells[column], byte(endPlain)
				if cell.Verdict.IsChange() {
					end = endEmphasised
				}
				add(textOf(column), cell.Text, end)
				add(noteOf(column), cell.Note, end)
			}
			var doubts doubt.Set
			for column := range cells {
				doubts |= cells[column].Doubts
			}
			add(s.doubts(), doubtMarks(doubts), endPlain)
			add(s.doubts()+1, markOf(row.Change), endPlain)
		}
		s.batches[i] = string(b)
		measuring.Lock()
		defer measuring.Unlock()
		for at, width := range widths {
			s.widths[at] = max(s.widths[at], width)
		}
	})
	return s
}

// each calls do with the lines of some batches. A line is valid only during its call.
func (s *sheet) each(batches []string, do func(line)) {
	l := make(line, 0, len(s.widths))
	for _, b := range batches {
		start := 0
		for end := range len(b) {
			if c := b[end]; c <= endPlain {
				if l, start = append(l, text{b[start:end], c == endEmphasised}), end+1; len(l) == len(s.widths) {
					do(l)
					l = l[:0]
				}
			}
		}
	}
}
