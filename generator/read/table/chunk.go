package table

import (
	"slices"
	"strings"

	"benchbook/generator/read/source"
)

// A chunkReader parses one chunk of a long table at a time. It takes plain rows itself. Anything
// else it has read in an excerpt, by the rules for a whole document.
type chunkReader struct {
	*longTable
	batch *batch
	split splitter

	chunk, excerpt source.Chunker
	lines          int // in the chunk
	spill          int // lines past its end that were read with it, to end on a row
	err            error
}

// A place is the start of a line in a chunk.
type place struct {
	offset int64 // in the file
	before int   // lines of the chunk
}

// read parses a chunk but for its first few lines, numbering them all from 1.
func (c *chunkReader) read(chunk, skip int) error {
	text, err := c.chunk.Chunk(c.file, chunk)
	if err != nil {
		return err
	}
	s := c.batch.plan.sheet
	next := place{offset: c.chunk.Start}
	afterRow := next
	var cells []string
	for line := range strings.Lines(text) {
		if next = (place{next.offset + int64(len(line)), next.before + 1}); next.before <= skip {
			afterRow = next
			continue
		}
		var fits bool
		switch cells, fits = c.split(cells[:0], line); {
		case fits && s.style != nil && cells[0] == s.names[0] && slices.Equal(cells, s.names), !fits && isBlank(line):
			continue
		case fits && c.addPlain(line, cells, next.before):
		default:
			if skip, err = c.readExcerpt(afterRow, next.before, c.chunk.Start+int64(len(text))); err != nil {
				return err
			}
		}
		afterRow = next
	}
	// What follows blank lines may be a title, which the next chunk could not tell without them.
	if afterRow != next {
		skip, err = c.readExcerpt(afterRow, next.before, next.offset)
	}
	c.lines, c.spill = next.before, max(0, skip-next.before)
	return err
}

// addPlain adds a line that fits the sheet, unless it may be something other than one more row.
func (c *chunkReader) addPlain(line string, cells []string, n int) bool {
	b := c.batch
	if !b.takes(cells) || !isLetter(line[0]) && len(c.others.Untag(line)) < len(line) {
		return false
	}
	rows, remarks := len(b.cases), len(b.remarks)
	if b.add(cells, n); len(b.cases) == rows && b.plan.mayBeHeading(cells) {
		b.remarks = b.remarks[:remarks]
		return false
	}
	return true
}

// mayBeHeading tells a title, or a header with other units, from a run that failed.
func (p *plan) mayBeHeading(cells []string) bool {
	isName := func(m measure) bool { return cells[m.index] != "" && !isFailure(cells[m.index]) }
	return p.sheet.style != nil && figures(cells) == 0 && (len(nonBlank(cells)) < 2 || slices.ContainsFunc(p.measures, isName))
}

// takes reports whether a row says nothing against the plan, which was made from only some.
func (b *batch) takes(cells []string) bool {
	p := b.plan
	if cells[0] == "" && p.sheet.style != nil && len(p.labels) > 0 && p.labels[0].index == 0 {
		return false // it may be merged with the cell above
	}
	for _, c := range p.fixed {
		if cells[c.index] != c.first {
			return false
		}
	}
	return true
}

// margin is how many of an excerpt's last lines are only there to settle those before them.
const margin = 2*lookAhead + 2

// readExcerpt reads on from just after a row. It goes past one line, and stops at the end of a later
// row or of the file, soon after the chunk's end if it gets there. It returns the last line read.
func (c *chunkReader) readExcerpt(from place, past int, chunkEnd int64) (last int, err error) {
	text, err := c.excerpt.Lines(c.file, from.offset, max(8<<10, 4*margin*int(c.lineLength)))
	if err != nil {
		return 0, err
	}
	doc := c.others.Open(c.leadIn + text)
	lead := strings.Count(c.leadIn, "\n")
	sheets := find(doc)
	if len(doc.Tables) > 0 || len(sheets) != 1 || len(sheets[0].parts) != 1 || sheets[0].style != c.batch.plan.sheet.style ||
		doc.Len() != lead+strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1 {
		return 0, errIrregular
	}
	rows := slices.DeleteFunc(sheets[0].parts[0].rows, func(r row) bool { return r.line <= lead })
	shift, end := from.before-lead, 0
	if from.offset+int64(len(text)) == c.file.Size() {
		end = doc.Len()
	} else {
		inChunk := strings.Count(text[:min(int64(len(text)), chunkEnd-from.offset)], "\n")
		for i := 0; i < len(rows) && rows[i].line < doc.Len()-margin && end < lead+inChunk; i++ {
			end = lastLine(doc, rows[i:])
		}
	}
	if end+shift < past {
		return 0, errIrregular
	}
	for _, r := range rows {
		if r.line > end {
			break
		}
		cells, fits := r.cells, true
		if sheets[0].style == nil {
			cells, fits = c.split(nil, doc.Text[doc.Offset(r.line):doc.Offset(r.line+1)])
		}
		if doc.Claim(r.line, source.Result); !fits || len(cells) != len(c.batch.plan.sheet.names) || !c.batch.takes(cells) {
			return 0, errIrregular
		}
		c.batch.add(cells, r.line+shift)
	}
	c.others.Account(doc)
	return end + shift, c.takeRemarks(doc, lead+1, end, shift)
}

// takeRemarks copies what an excerpt says about some of its lines.
func (c *chunkReader) takeRemarks(doc *source.Document, first, last, shift int) error {
	for _, skip := range doc.Skips {
		for n := max(skip.First, first); n <= min(skip.Last, last); n++ {
			// Only the whole table can show that a row is its total, or that it has ended.
			if _, fits := c.split(nil, doc.Line(n)+"\n"); fits {
				return errIrregular
			}
			c.batch.remarks = append(c.batch.remarks, remark{line: n + shift, text: skip.Reason, skipped: true})
		}
	}
	for _, problem := range doc.Problems {
		if problem.Line >= first && problem.Line <= last {
			c.batch.remarks = append(c.batch.remarks, remark{line: problem.Line + shift, text: problem.Message})
		}
	}
	return doc.Problems.Err()
}

// lastLine returns the line on which the first of some rows ends, since a quoted cell may hold several.
func lastLine(doc *source.Document, rows []row) int {
	n := rows[0].line
	for n < doc.Len() && doc.Role(n+1) == source.Result && (len(rows) == 1 || n+1 < rows[1].line) {
		n++
	}
	return n
}
