package requests

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

const (
	headSize = 32 << 10
	// trialChunks are read before the size of each case is foretold.
	trialChunks = 4
)

// A layout says which cell of a log's records holds what.
type layout struct {
	*log
	*splitter
	labels   []label // the log's, and then any that only tell invocations apart
	values   []int   // the log's latencies, and then its other metrics
	outcomes []test
	omits    dataset.Omission
	clock    clock
	// wanted, if set, picks the records that are requests.
	wanted func(cells []string) bool
	// preamble is how many lines of text come before the header.
	preamble int
	// strict gives up on anything irregular, which the general readers are better at.
	strict bool
}

// A label is a cell that tells cases apart, after an edit if there is one.
type label struct {
	cell int
	edit func(string) string
}

type test struct {
	cell   int
	failed outcome
}

// Stream reads a file that is one log of requests, and returns nil for any other. ReadTable gives
// its text to the general readers.
func Stream(name string, file *io.SectionReader, opts source.Options, readTable TableReader) *source.Document {
	if opts.Pattern != nil || opts.Requests == source.Never || file.Size() == 0 {
		return nil
	}
	head, err := new(source.Chunker).Lines(file, 0, int(min(file.Size(), headSize)))
	if err != nil {
		return nil
	}
	head = strings.TrimPrefix(head, byteOrderMark)
	l := toolLayout(name, head)
	if l == nil {
		l = homeMadeLayout(head, file, opts, readTable)
	}
	if l == nil {
		return nil
	}
	doc := source.New(name, "", opts)
	if !l.scan(doc, file) || len(l.groups) == 0 {
		return nil
	}
	if l.strict && opts.Requests == source.Auto && !l.hasHundreds() {
		return nil
	}
	doc.Tables, doc.Omits = append(doc.Tables, l.table()), l.omits
	return doc
}

const byteOrderMark = "\ufeff"

// scan adds every record of a file to the log, and reports whether it could.
func (l *layout) scan(doc *source.Document, file *io.SectionReader) bool {
	var chunker source.Chunker
	var cells []string
	var open []string // the lines so far of a record with a line end inside quotes
	r := request{labels: make([]string, len(l.labels)), values: make([]float64, len(l.values))}
	for chunk := range source.Chunks(file) {
		text, err := chunker.Borrow(file, chunk)
		if err != nil {
			return false
		}
		if chunk == 0 {
			text = strings.TrimPrefix(text, byteOrderMark)
		}
		if chunk == trialChunks {
			l.reserve(float64(source.Chunks(file)) / trialChunks)
		}
		for text != "" {
			line, rest, isWhole := strings.Cut(text, "\n")
			text = rest
			r.line++
			if r.line <= l.preamble {
				doc.Skip(r.line, "text around the results")
				continue
			}
			if open != nil {
				// Only a line with an odd number of quotes can end the cell.
				open = append(open, strings.Clone(line))
				if strings.Count(line, `"`)%2 == 0 {
					continue
				}
				line, open = strings.Join(open, "\n"), nil
			}
			var state lineState
			cells, state = l.split(cells[:0], line)
			switch {
			case state == unclosed && isWhole:
				open = []string{strings.Clone(line)}
			case state == blank, state == record && l.wanted != nil && !l.wanted(cells):
			case state == record && l.parse(&r, cells):
				l.add(&r)
			case l.strict:
				return false
			case !isWhole:
				doc.Damaged(r.line, source.CutShort)
			default:
				doc.Damaged(r.line, "it is not a request like the others")
			}
		}
	}
	return open == nil
}

// parse fills in a request from its cells, and reports whether they make one.
func (l *layout) parse(r *request, cells []string) bool {
	r.failed = false
	for _, outcome := range l.outcomes {
		r.failed = r.failed || outcome.failed(cells[outcome.cell])
	}
	if r.failed && vocabulary.Footers.Names(cells[0]) {
		return false // a row of totals has no status of its own
	}
	for i, at := range l.values {
		cell := cells[at]
		value, length := number.CutPlain(cell, '.')
		if length == 0 || length < len(cell) {
			var ok bool
			if value, ok = parseValue(cell); !ok {
				return false
			}
			if i < len(l.latencies) && isUnanswered(cell) {
				value = unanswered
			}
		}
		r.values[i] = value
	}
	for i, label := range l.labels {
		r.labels[i] = cells[label.cell]
		if label.edit != nil {
			r.labels[i] = label.edit(r.labels[i])
		}
	}
	r.time = l.clock.read(cells)
	return true
}

// parseValue reads what is not a plain number. It is NaN for a value that is missing or failed.
func parseValue(cell string) (value float64, ok bool) {
	if value, err := strconv.ParseFloat(cell, 64); err == nil && !math.IsInf(value, 0) {
		return value, true
	}
	return math.NaN(), !faultFailed(cell) || isUnanswered(cell)
}

func isUnanswered(cell string) bool { return wordFailed(cell) || strings.EqualFold(cell, "inf") }

// index returns the place of the first of some names in a header, or -1.
func (s *splitter) index(names ...string) int {
	for _, name := range names {
		if i := slices.Index(s.names, name); i >= 0 {
			return i
		}
	}
	return -1
}
