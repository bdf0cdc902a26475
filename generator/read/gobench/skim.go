package gobench

import (
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/source"
)

// A Skim is a long file with most of its results taken out as numbers, since their text is
// several times their size. Only a plain result between two others is taken. Its meaning depends
// on no other line, nor does any other's on it, so this can be done on every core.
type Skim struct {
	Text    string // the file, with those lines left empty
	streaks []streak
}

// A streak is some lines on end with one name and the same units.
type streak struct {
	line, rows int
	name       string
	units      []string
	values     []float64 // row by row
}

// NewSkim reads a file in chunks.
func NewSkim(file *io.SectionReader) (*Skim, error) {
	s, lines := &Skim{}, 0
	var text strings.Builder
	err := parallel.InOrder(source.Chunks(file), func(w *skimmer, i int) {
		var chunk string
		chunk, w.err = w.Chunk(file, i)
		w.skim(chunk)
	}, func(w *skimmer, _ int) error {
		for i := range w.streaks {
			w.streaks[i].line += lines
		}
		text.Write(w.left)
		s.streaks, lines = append(dataset.Reserve(s.streaks, len(w.streaks)), w.streaks...), lines+w.lines
		return w.err
	})
	s.Text = text.String()
	return s, err
}

// Claim claims the skimmed lines in a document of s.Text. It returns the format that stands in
// for Text, which reads those results in their places among the others.
func (s *Skim) Claim(doc *source.Document) source.Format {
	for _, streak := range s.streaks {
		doc.ClaimFree(streak.line, streak.line+streak.rows-1, source.Result)
	}
	format := Text
	format.Detect = func(string) bool { return true }
	format.Read = func(doc *source.Document) { readLines(doc, s.streaks) }
	return format
}

// A skimmer works on one chunk at a time.
type skimmer struct {
	source.Chunker
	lines   int
	left    []byte
	streaks []streak
	values  []float64
	err     error

	last, next result
}

// A result is a line that is being looked at.
type result struct {
	line    string
	isPlain bool
	words   []string
	figures
}

func (r *result) parse(line string) {
	if r.line, r.isPlain = line, false; !strings.HasPrefix(line, prefix) {
		return
	}
	if r.words = splitWords(r.words[:0], line); len(r.words) > 1 && isName(r.words[0]) {
		r.figures.parse(r.words[1:])
		r.isPlain = r.counted && len(r.values) > 0 && len(r.rest) == 0 && !hasTwice(r.units) && strings.Contains(r.units[0], "/")
	}
}

func (w *skimmer) skim(text string) {
	w.lines, w.left, w.streaks, w.values = 0, w.left[:0], w.streaks[:0], w.values[:0]
	last, next, followsPlain := &w.last, &w.next, false
	last.parse("")
	for line := range strings.Lines(text) {
		if next.parse(line); followsPlain && last.isPlain && next.isPlain {
			w.take(last)
		} else {
			w.left = append(w.left, last.line...)
		}
		w.lines, followsPlain, last, next = w.lines+1, last.isPlain, next, last
	}
	w.left = append(w.left, last.line...)
	values := slices.Clone(w.values)
	for i := range w.streaks {
		s := &w.streaks[i]
		s.values, values = values[:s.rows*len(s.units)], values[s.rows*len(s.units):]
	}
}

func (w *skimmer) take(r *result) {
	w.left, w.values = append(w.left, '\n'), append(dataset.Reserve(w.values, len(r.values)), r.values...)
	var before streak
	if n := len(w.streaks); n > 0 {
		before = w.streaks[n-1]
	}
	units := before.units
	if !slices.Equal(units, r.units) {
		units = strings.Split(strings.Clone(strings.Join(r.units, " ")), " ")
	} else if before.name == r.words[0] && before.line+before.rows == w.lines {
		w.streaks[len(w.streaks)-1].rows++
		return
	}
	w.streaks = append(w.streaks, streak{line: w.lines, rows: 1, name: strings.Clone(r.words[0]), units: units})
}
