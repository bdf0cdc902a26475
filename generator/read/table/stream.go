package table

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/grid"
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
	Account func(*source.Document)             // deals with the lines that nobody took
}

// A longTable is the part of a file that follows the last row of its head.
type longTable struct {
	file       *io.SectionReader
	lineLength float64
	leadIn     string // the header and the first rows, after which an excerpt reads as it does in the file
	others     Others
}

// Stream is like Read for a document that is only the head of a file. It reads on through the rest,
// in parallel chunks. It reports false, and spoils doc, unless all of that continues one table.
func Stream(doc *source.Document, head string, file *io.SectionReader, others Others) bool {
	sheets := find(doc)
	if len(sheets) != 1 || len(sheets[0].parts) != 1 {
		return false
	}
	s, rows := sheets[0], sheets[0].parts[0].rows
	isDelimited := s.style != nil && s.style.separator != 0
	if !isDelimited && s.format != jsonFormat || slices.ContainsFunc(s.origins, func(o origin) bool { return o != ownHeader }) || len(rows) == 0 {
		return false
	}
	// The head may end within a quoted cell, whose lines then pass for rows after a stray one.
	for i := 1; i < len(rows); i++ {
		if rows[i].line > doc.Len()-lookAhead && rows[i].line > lastLine(doc, rows[i-1:])+1 {
			rows, s.parts[0].rows = rows[:i], rows[:i]
		}
	}
	doc.Truncate(lastLine(doc, rows[len(rows)-1:]))
	rest := head
	for range doc.Len() {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	start := int64(len(head) - len(rest))
	t := &longTable{file: io.NewSectionReader(file, start, file.Size()-start), others: others}
	t.leadIn = doc.Text[doc.Offset(s.line):doc.Offset(lastLine(doc, rows[min(2, len(rows)-1):])+1)]
	samples, lineLength, err := sample(s, t.file)
	if t.lineLength = lineLength; err != nil {
		return false
	}
	if isDelimited && (isCut(samples) && !endsInNewline(t.file) || isFooter(samples[len(samples)-1], samples[:len(samples)-1])) {
		return false
	}
	// An error here may rest on a sample, which has no line number, or on too little of the file.
	w := fill(doc, sheets, samples)
	if doc.Problems.Err() != nil {
		return false
	}
	w.expected = w.table.Len() + int(float64(t.file.Size())/lineLength*1.1)
	return t.stream(w) == nil
}

func sample(s *sheet, file *io.SectionReader) (rows []row, lineLength float64, err error) {
	split := newSplitter(s)
	size := 0
	probe := func(offset int64, length int) error {
		text, err := new(source.Chunker).Lines(file, offset, length)
		size += len(text)
		for line := range strings.Lines(text) {
			if cells, ok := split(nil, line); ok {
				rows = append(rows, row{cells: cells})
			}
		}
		return err
	}
	for i := range int64(probes - 1) {
		if err := probe(max(0, file.Size()-probeSize)*i/(probes-1), probeSize); err != nil {
			return nil, 0, err
		}
	}
	// The last row may be a total, so it is looked for however much text follows it.
	for found, length := len(rows), probeSize; len(rows) == found; length *= 2 {
		if length > maxRowLength || probe(max(0, file.Size()-int64(length)), length) != nil {
			return nil, 0, errIrregular
		}
	}
	if len(rows) < 2 {
		return nil, 0, errIrregular
	}
	return rows, float64(size) / float64(len(rows)), nil
}

func endsInNewline(file *io.SectionReader) bool {
	var last [1]byte
	n, _ := file.ReadAt(last[:], file.Size()-1)
	return n == 1 && last[0] == '\n'
}

// A splitter appends the cells of a line, and reports whether the line fits its sheet.
type splitter func(cells []string, line string) ([]string, bool)

func newSplitter(s *sheet) splitter {
	if s.style == nil {
		return (&recordSplitter{sheet: s}).split
	}
	width, needed := len(s.names), len(trimBlank(s.names))
	return func(cells []string, line string) ([]string, bool) {
		end := len(line)
		if line[end-1] == '\n' {
			end--
		}
		cells, closed := grid.Split(cells, line[:end], s.style.separator)
		if len(cells) != width && len(cells) >= needed && len(trimBlank(cells)) <= width {
			cells = padded(cells, width)
		}
		return cells, closed && len(cells) == width && line[0] != '#'
	}
}

// stream parses chunks on every core, and writes them in order.
func (t *longTable) stream(w *writer) error {
	before, spill := w.doc.Len(), 0
	return parallel.InOrder(source.Chunks(t.file), func(c *chunkReader, i int) {
		if c.batch == nil {
			c.longTable, c.batch, c.split = t, newBatch(w.plan), newSplitter(w.plan.sheet)
		}
		c.err = c.read(i, 0)
	}, func(c *chunkReader, i int) error {
		if spill > 0 {
			// The chunk began with lines that were not its own to judge.
			c.batch = newBatch(w.plan)
			c.err = c.read(i, spill)
		}
		if c.err != nil || before+c.lines > math.MaxInt32 {
			return errIrregular
		}
		if w.write(c.batch, before); c.batch.full {
			return errIrregular
		}
		before, spill = before+c.lines, c.spill
		return nil
	})
}
