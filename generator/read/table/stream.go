package table

import (
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"benchbook/generator/parallel"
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

// Stream is like Read for a document that is only the head of a file. It reads on through the rest,
// in parallel chunks. It reports false, and spoils doc, unless all of that continues one table.
func Stream(doc *source.Document, rest *io.SectionReader) bool {
	sheets := find(doc)
	if len(sheets) != 1 {
		return false
	}
	s := sheets[0]
	head := s.parts[len(s.parts)-1].rows
	isDelimited := s.style != nil && s.style.separator != 0 && len(s.parts) == 1
	if !isDelimited && s.format != jsonFormat || slices.ContainsFunc(s.origins, func(o origin) bool { return o != ownHeader }) ||
		len(head) == 0 || head[len(head)-1].line < doc.Len()-1 {
		return false
	}
	samples, lineLength, err := sample(s, rest)
	if err != nil {
		return false
	}
	if isDelimited && (isCut(samples) && !endsInNewline(rest) || isFooter(samples[len(samples)-1], samples[:len(samples)-1])) {
		return false
	}
	// An error here may rest on a sample, which has no line number, or on too little of the file.
	w := fill(doc, sheets, samples)
	if doc.Problems.Err() != nil {
		return false
	}
	w.expected = w.table.Len() + int(float64(rest.Size())/lineLength*1.1)
	return w.stream(rest) == nil
}

func sample(s *sheet, file *io.SectionReader) (rows []row, lineLength float64, err error) {
	split := newSplitter(s)
	size := 0
	for i := range int64(probes) {
		text, err := new(source.Chunker).Lines(file, max(0, file.Size()-probeSize)*i/(probes-1), probeSize)
		if err != nil {
			return nil, 0, err
		}
		size += len(text)
		for line := range strings.Lines(text) {
			if cells, ok := split(nil, line); ok {
				rows = append(rows, row{cells: cells})
			}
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
func (w *writer) stream(file *io.SectionReader) error {
	type worker struct {
		source.Chunker
		batch *batch
		split splitter
		lines int
		err   error
	}
	before := w.doc.Len()
	return parallel.InOrder(source.Chunks(file), func(c *worker, i int) {
		if c.batch == nil {
			c.batch, c.split = newBatch(w.plan), newSplitter(w.plan.sheet)
		}
		var text string
		if text, c.err = c.Chunk(file, i); c.err == nil {
			c.lines, c.err = c.batch.addLines(text, c.split)
		}
	}, func(c *worker, _ int) error {
		if c.err != nil || before+c.lines > math.MaxInt32 {
			return errIrregular
		}
		if w.write(c.batch, before); c.batch.full {
			return errIrregular
		}
		before += c.lines
		return nil
	})
}

// addLines parses a chunk, numbering its lines from 1, and returns how many there are.
func (b *batch) addLines(text string, split splitter) (count int, err error) {
	p := b.plan
	merges := p.sheet.style != nil && len(p.labels) > 0 && p.labels[0].index == 0
	var cells []string
	for line := range strings.Lines(text) {
		count++
		var fits bool
		cells, fits = split(cells[:0], line)
		switch {
		case !fits && isBlank(line):
			continue
		case fits && p.sheet.style != nil && cells[0] == p.sheet.names[0] && slices.Equal(cells, p.sheet.names):
			continue
		case !fits && line[len(line)-1] != '\n':
			b.remarks = append(b.remarks, remark{line: count, text: source.CutShort, skipped: true},
				remark{line: count, text: "line not read: " + source.CutShort})
			continue
		case !fits, merges && cells[0] == "", b.changesFixed(cells):
			return 0, errIrregular
		}
		b.add(cells, count)
	}
	return count, nil
}

func (b *batch) changesFixed(cells []string) bool {
	for _, c := range b.plan.fixed {
		if cells[c.index] != c.first {
			return true
		}
	}
	return false
}
