package stream

import (
	"slices"
	"strings"

	"benchbook/generator/read/infer"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// A chunkReader parses one chunk of a long table at a time. It takes plain rows itself. Anything
// else it has read in an excerpt, by the rules for a whole document.
type chunkReader struct {
	*longTable
	batch *infer.Batch
	split layout.Splitter

	chunk, excerpt source.Chunker
	lines          int   // in the chunk
	spill          int   // lines past its end that were read with it, to end on a row
	footersAt      []int // lines in the chunk
	err            error
}

// wideLead starts every full-width digit, which only cleaning makes a number of.
const wideLead = "\xef\xbc"

// A place is the start of a line in a chunk.
type place struct {
	offset int64 // in the file
	before int   // lines of the chunk
}

// read parses a chunk but for its first few lines, numbering them all from 1.
func (c *chunkReader) read(chunk, skip int) error {
	text, err := c.chunk.Borrow(c.file, chunk)
	if err != nil {
		return err
	}
	next := place{offset: c.chunk.Start}
	afterRow := next
	c.footersAt = nil
	var cells []string
	hasWide := strings.Contains(text, wideLead)
	for line := range strings.Lines(text) {
		next = place{next.offset + int64(len(line)), next.before + 1}
		if next.before <= skip {
			afterRow = next
			continue
		}
		var fits bool
		cells, fits = c.split(cells[:0], line)
		switch {
		case fits && c.isHeader(cells), !fits && strings.TrimSpace(line) == "":
			continue
		case fits && c.isFooter(cells):
			c.batch.Skip(next.before, layout.Aggregate)
			c.footersAt = append(c.footersAt, next.before)
		case fits && c.isPlain(line, cells) && !(hasWide && strings.Contains(line, wideLead)):
			c.batch.Add(layout.Row{Line: next.before, Cells: cells})
		default:
			skip, err = c.readExcerpt(afterRow, next.before, c.chunk.Start+int64(len(text)))
			if err != nil {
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

// isPlain reports whether a line that fits the sheet can be nothing other than one more row.
func (c *chunkReader) isPlain(line string, cells []string) bool {
	isTagged := !literal.IsLetter(line[0]) && len(c.others.Untag(line)) < len(line)
	return !isTagged && c.batch.Takes(cells) && !c.batch.MayBeHeading(cells)
}

// margin is how many of an excerpt's last lines are only there to settle those before them.
const margin = 2*layout.LookAhead + 2

// readExcerpt reads on from just after a row. It goes past one line, and stops at the end of a later
// row or of the file, soon after the chunk's end if it gets there. It returns the last line read.
func (c *chunkReader) readExcerpt(from place, past int, chunkEnd int64) (last int, err error) {
	text, err := c.excerpt.Lines(c.file, from.offset, max(8<<10, 4*margin*int(c.lineLength)))
	if err != nil {
		return 0, err
	}
	doc := c.others.Open(c.leadIn + text)
	lead := strings.Count(c.leadIn, "\n")
	sheets := layout.Find(doc)
	hasSameLines := doc.Len() == lead+strings.Count(strings.TrimSuffix(text, "\n"), "\n")+1
	isOneSheet := len(doc.Tables) == 0 && len(sheets) == 1 && sheets[0].HasPlainLines()
	if !hasSameLines || !isOneSheet || !sheets[0].IsLaidOutLike(c.sheet) {
		return 0, errIrregular
	}
	rows := slices.DeleteFunc(sheets[0].Rows(), func(r layout.Row) bool { return r.Line <= lead })
	shift, end := from.before-lead, 0
	if from.offset+int64(len(text)) == c.file.Size() {
		end = doc.Len()
	} else {
		inChunk := strings.Count(text[:min(int64(len(text)), chunkEnd-from.offset)], "\n")
		for i := 0; i < len(rows) && rows[i].Line < doc.Len()-margin && end < lead+inChunk; i++ {
			end = lastLine(doc, rows[i:])
		}
	}
	if end+shift < past {
		return 0, errIrregular
	}
	for _, r := range rows {
		if r.Line > end {
			break
		}
		cells, fits := r.Cells, true
		if c.sheet.IsJSON() {
			cells, fits = c.split(nil, doc.Text[doc.Offset(r.Line):doc.Offset(r.Line+1)])
		}
		if !fits || len(cells) != len(c.sheet.Names) || !c.batch.Takes(cells) {
			return 0, errIrregular
		}
		doc.Claim(r.Line, source.Result)
		c.batch.Add(layout.Row{Line: r.Line + shift, Cells: cells})
	}
	c.others.Account(doc)
	return end + shift, c.takeRemarks(doc, lead+1, end, shift)
}

// takeRemarks copies what an excerpt says about some of its lines.
func (c *chunkReader) takeRemarks(doc *source.Document, first, last, shift int) error {
	for _, skip := range doc.Skips {
		for n := max(skip.First, first); n <= min(skip.Last, last); n++ {
			// Only the whole table can show that a row is its total, that it has ended, or what crashed.
			if _, fits := c.split(nil, doc.Line(n)+"\n"); fits || c.others.IsCrash(doc.Line(n)) {
				return errIrregular
			}
			c.batch.Skip(n+shift, skip.Reason)
		}
	}
	for _, problem := range doc.Problems {
		if problem.Line >= first && problem.Line <= last {
			c.batch.Warn(problem.Line+shift, problem.Message)
		}
	}
	return doc.Problems.Err()
}

// lastLine returns the line on which the first of some rows ends, since a quoted cell may hold several.
func lastLine(doc *source.Document, rows []layout.Row) int {
	n := rows[0].Line
	for n < doc.Len() && doc.Role(n+1) == source.Result && (len(rows) == 1 || n+1 < rows[1].Line) {
		n++
	}
	return n
}
