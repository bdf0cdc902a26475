package requests

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A TableReader returns the one home-made table that some text is, or nil.
type TableReader func(text string) *dataset.Table

// Probes are spread over a long file, so that a sorted log shows all its sides.
const probes, probeSize = 64, 1 << 10

// homeMadeLayout has the general readers say what the columns of a sample of a file are. It returns
// nil unless that makes it a log, and each of its columns plainly one of the file's cells.
func homeMadeLayout(head string, file *io.SectionReader, opts source.Options, readTable TableReader) *layout {
	first, _, _ := strings.Cut(head, "\n")
	isShort := int64(len(head)) >= file.Size()-int64(len(byteOrderMark)) && strings.Count(head, "\n") < leastRequests-1
	const signs = vocabulary.Latencies + vocabulary.Responses + vocabulary.Requests + " status "
	mayHaveLatency := vocabulary.Split(first).Any(signs)
	if opts.Decimal == ',' || opts.Requests == source.Auto && (isShort || !mayHaveLatency) {
		return nil
	}
	sample := sampleOf(head, file)
	l := &layout{splitter: newSplitter(sample), strict: true}
	var ends endings
	for cell, name := range l.names {
		if !mayBeOutcome(name) {
			continue
		}
		if failed := ends.add(name, l.column(cell, sample)); failed != nil {
			l.outcomes = append(l.outcomes, test{cell, failed})
		}
	}
	t := readTable(sample)
	if t == nil {
		return nil
	}
	r := findRoles(t, opts, ends)
	if r == nil {
		return nil
	}
	l.log = r.newLog(t.Format)
	l.hasOutcome = ends.known
	for _, d := range r.labels {
		l.labels = append(l.labels, label{cell: l.find(d.Name)})
	}
	for _, c := range slices.Concat(r.latencies, r.others) {
		l.values = append(l.values, l.find(cmp.Or(c.Header, c.Name)))
	}
	if slices.Contains(l.values, -1) || slices.ContainsFunc(l.labels, func(l label) bool { return l.cell < 0 }) {
		return nil
	}
	l.findClockAndRuns(sample, t.Len())
	return l
}

func sampleOf(head string, file *io.SectionReader) string {
	var sample strings.Builder
	sample.WriteString(head)
	var chunker source.Chunker
	rest := file.Size() - headSize - int64(len(byteOrderMark))
	for i := int64(0); i < probes && rest > 0; i++ {
		stride := (rest + probes - 1) / probes
		text, _ := chunker.Lines(file, file.Size()-rest+i*stride, int(min(stride, probeSize)))
		sample.WriteString(text)
	}
	return sample.String()
}

// find returns the cell that the general readers made a dimension or a metric of, or -1.
func (l *layout) find(name string) int {
	return slices.IndexFunc(l.names, func(header string) bool { return dataset.SameName(header, name) })
}

// namesRuns reports whether a column may number whole runs, rather than the requests of one.
func namesRuns(name string) bool {
	words := vocabulary.Split(name)
	isRepeat := words.Without(vocabulary.Numberings + " id num ").Are(vocabulary.Repeats)
	return isRepeat && !words.Any(" iteration iter sample attempt ")
}

// areRuns reports whether so many numbers are few enough for each to have a distribution.
func areRuns(numbers, rows int) bool { return numbers*100 <= rows && numbers <= 30 }

// findClockAndRuns looks among the cells that have no other use for the time, and for a number of
// the run, which makes each run an invocation.
func (l *layout) findClockAndRuns(sample string, rows int) {
	for cell, name := range l.names {
		isLabel := slices.ContainsFunc(l.labels, func(l label) bool { return l.cell == cell })
		isUsed := isLabel || slices.Contains(l.values, cell)
		words := vocabulary.Split(name)
		isRun := namesRuns(name)
		isTime := l.clock == clock{} && (isClock(name) || words.Without(" s ms ").Are(" time elapsed "))
		if isUsed || !isRun && !isTime {
			continue
		}
		values := l.column(cell, sample)
		switch {
		case len(values) == 0:
		case isTime:
			_, u := vocabulary.SplitHeader(name)
			seconds, _ := u.To(unit.Parse("s"))
			l.clock = newClock(cell, values, seconds)
		case areRuns(len(values), rows):
			l.labels = append(l.labels, label{cell: cell})
		}
	}
}
