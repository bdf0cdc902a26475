// Package stream reads a long CSV, TSV or JSON Lines table in chunks, on every core, without holding
// it in memory. That takes a fifth to a tenth of the time that reading it whole does.
//
// The result must be that of reading it whole. So a line that is not plainly one more row is read
// in a short excerpt, by the rules for a whole document, and where even that cannot settle it,
// the stream is given up.
package stream

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

const (
	// Probes are spread over the file, so that a sorted table shows all its sides to the survey.
	probes    = 64
	probeSize = 1 << 10
)

// errIrregular means that a line is not simply one more row, so the file has to be read whole.
var errIrregular = errors.New("not one regular table")

// Others are the readers that share a document with this one.
type Others struct {
	Open    func(text string) *source.Document // cleans text, and gives them their turn at it
	Untag   func(line string) string           // what cleaning would leave of a line
	IsCrash func(line string) bool             // whether it says that the program died
	Account func(*source.Document)             // deals with the lines that nobody took
}

// A longTable is the part of a file that follows the last row of its head.
type longTable struct {
	sheet      *layout.Sheet // of the head
	file       *io.SectionReader
	lineLength float64
	leadIn     string // the header and the first rows, after which an excerpt reads as it does in the file
	others     Others

	footers     []layout.Row // the last rows, if they are named as totals
	footerLines []int        // of all the rows that have such a name
}

// Read reads a table whose head is doc, on through the rest of its file. It reports false, and spoils
// doc, unless all of that continues the one table.
func Read(doc *source.Document, head string, file *io.SectionReader, others Others) bool {
	sheets := layout.Find(doc)
	if len(sheets) != 1 || !sheets[0].HasPlainLines() || len(sheets[0].Rows()) == 0 {
		return false
	}
	s := sheets[0]
	rows := soundRows(doc, s.Rows())
	s.Parts[0].Rows = rows
	doc.Truncate(lastLine(doc, rows[len(rows)-1:]))
	rest := head
	for range doc.Len() {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	start := int64(len(head) - len(rest))
	t := &longTable{sheet: s, file: io.NewSectionReader(file, start, file.Size()-start), others: others}
	t.leadIn = doc.Text[doc.Offset(s.Line):doc.Offset(lastLine(doc, rows[min(2, len(rows)-1):])+1)]
	samples, err := t.sample()
	if err != nil || s.IsDelimited() && t.isCut(samples) {
		return false
	}
	samples = t.cutFooters(samples)
	// An error here may rest on a sample, which has no line number, or on too little of the file.
	w := infer.Begin(doc, s, samples)
	if w == nil || doc.Problems.Err() != nil {
		return false
	}
	w.Expect(int(float64(t.file.Size()) / t.lineLength * 1.1))
	if t.readChunks(w, doc.Len()) != nil || !t.footersSumUp(w.Table()) {
		return false
	}
	w.Close()
	return true
}

// soundRows drops the last rows of a head that may end within a quoted cell, whose lines then pass
// for rows after a stray one.
func soundRows(doc *source.Document, rows []layout.Row) []layout.Row {
	for i := 1; i < len(rows); i++ {
		if rows[i].Line > doc.Len()-layout.LookAhead && rows[i].Line > lastLine(doc, rows[i-1:])+1 {
			return rows[:i]
		}
	}
	return rows
}

// sample returns rows from all over the file, the last of all among them, and notes their length.
func (t *longTable) sample() ([]layout.Row, error) {
	var rows []layout.Row
	split := t.sheet.NewSplitter()
	size := 0
	probe := func(offset int64, length int) error {
		text, err := new(source.Chunker).Lines(t.file, offset, length)
		size += len(text)
		for line := range strings.Lines(text) {
			if cells, ok := split(nil, line); ok && !t.isHeader(cells) {
				rows = append(rows, layout.Row{Cells: cells})
			}
		}
		return err
	}
	for i := range int64(probes - 1) {
		if err := probe(max(0, t.file.Size()-probeSize)*i/(probes-1), probeSize); err != nil {
			return nil, err
		}
	}
	// The last row may be a total, so it is looked for however much text follows it.
	for found, length := len(rows), probeSize; len(rows) == found; length *= 2 {
		if length > layout.MaxRowLength || probe(max(0, t.file.Size()-int64(length)), length) != nil {
			return nil, errIrregular
		}
	}
	if len(rows) < 2 {
		return nil, errIrregular
	}
	t.lineLength = float64(size) / float64(len(rows))
	return rows, nil
}

func (t *longTable) isHeader(cells []string) bool {
	return t.sheet.IsGrid() && cells[0] == t.sheet.Names[0] && slices.Equal(cells, t.sheet.Names)
}

// isCut reports whether the last row may be cut short.
func (t *longTable) isCut(samples []layout.Row) bool {
	var end [1]byte
	n, _ := t.file.ReadAt(end[:], t.file.Size()-1)
	isTerminated := n == 1 && end[0] == '\n'
	return !isTerminated && layout.IsCut(samples)
}

// readChunks parses chunks on every core, and writes them in order. So many lines come before them.
func (t *longTable) readChunks(w *infer.Writer, before int) error {
	spill := 0
	parse := func(c *chunkReader, i int) {
		if c.batch == nil {
			c.longTable, c.batch, c.split = t, w.NewBatch(), t.sheet.NewSplitter()
		}
		c.err = c.read(i, 0)
	}
	write := func(c *chunkReader, i int) error {
		if spill > 0 {
			// The chunk began with lines that were not its own to judge.
			c.batch = w.NewBatch()
			c.err = c.read(i, spill)
		}
		if c.err != nil || before+c.lines > math.MaxInt32 || !w.Write(c.batch, before) {
			return errIrregular
		}
		for _, line := range c.footersAt {
			t.footerLines = append(t.footerLines, before+line)
		}
		before, spill = before+c.lines, c.spill
		return nil
	}
	return parallel.InOrder(source.Chunks(t.file), parse, write)
}
