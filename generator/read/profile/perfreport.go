package profile

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// PerfReport reads `perf report --stdio`, and rows copied from its browser or from `perf top`.
var PerfReport = source.Format{Name: "perf report", Detect: harness.Mentions("[.] ", "[k] ", "# Overhead", "# Children"), Read: readPerfReport}

// maxEvents bounds the tables of one report.
const maxEvents = 256

// A perfHeader names a report's columns, in order within each kind.
type perfHeader struct {
	shares    []string // Overhead, or Children and dataset.Self
	counts    []string // Samples, Period
	texts     []string // besides Symbol
	hasSymbol bool
	separator string // of -t
}

type perfReader struct {
	doc      *source.Document
	tables   map[string]*Parts // by event
	event    string
	total    float64 // of the event's counts, or 0
	header   *perfHeader
	current  *Parts // nil until the first row under a header
	inReport bool   // the latest line was the report's
	texts    []string
	labels   []dataset.Label
}

func readPerfReport(doc *source.Document) {
	r := perfReader{doc: doc, tables: map[string]*Parts{}}
	for n, raw := range doc.FreeLines() {
		raw = literal.PlainSpaces(raw)
		// The browser marks rows that unfold, and draws a scroll bar.
		line := strings.TrimRight(strings.TrimLeft(harness.Bare(raw), "+- "), "▒◆ ")
		switch {
		case line == "" && !strings.Contains(raw, "#"):
		case harness.StartsWith(line, "Samples: ", "Events: ", "Event count (approx.)") && r.readTotals(line),
			harness.StartsWith(line, "Overhead", "Children") && r.readHeader(line):
			r.inReport = true
			doc.Claim(n, source.Header)
		case harness.StartsWithDigit(line) && r.readRow(n, line):
			r.inReport = true
		case harness.StartsWith(line, "To display the perf.data", "Total Lost Samples"),
			r.inReport && (line == "" || harness.StartsWith(line, "....", "(Tip", "(Cannot load", "(For a higher")):
			r.inReport = true
			doc.Claim(n, source.Note)
		case r.inReport && r.current != nil && isCallChain(raw, line):
			doc.Skip(n, "a call chain")
		case r.inReport && harness.StartsWithDigit(line) && (strings.Contains(line, "%") || doc.Unterminated(n)):
			doc.Damaged(n, "the row does not have the columns that the header names")
		case r.current != nil && strings.Trim(line, ".[]…") != "" && (strings.HasPrefix(line, "```") || harness.Bare(doc.Line(n-1)) == ""):
			r.inReport, r.current, r.header, r.total = false, nil, nil, 0
		}
	}
	for _, p := range r.tables {
		p.Close()
	}
}

// isCallChain recognises what -g puts under a row: a tree, or a share and one chain.
func isCallChain(raw, line string) bool {
	share, rest := harness.Word(line)
	return strings.HasPrefix(raw, "        ") || line[0] == '|' ||
		strings.HasSuffix(share, "%") && !strings.Contains(rest, "%") && !strings.Contains(rest, "] ") && !strings.Contains(raw, "%  ")
}

// readTotals reads "Samples: 7K of event 'cycles:u'" and "Event count (approx.): 1847250000".
func (r *perfReader) readTotals(line string) bool {
	_, event, named := strings.Cut(line, " of event")
	if named {
		event, _, _ = strings.Cut(strings.TrimLeft(strings.TrimPrefix(event, "s"), " '‘"), "'")
		r.event, r.total, r.header, r.current = strings.TrimSuffix(event, "’"), 0, nil, nil
	}
	_, count, counted := strings.Cut(line, "Event count (approx.):")
	if counted {
		count, _ = harness.Word(count)
		r.total, _ = number.Parse(count, '.')
	}
	return named || counted
}

func (r *perfReader) readHeader(line string) bool {
	h := &perfHeader{}
	if i := strings.IndexAny(line, ",;"); i >= 0 {
		h.separator = line[i : i+1]
		line = strings.ReplaceAll(line, h.separator, "  ")
	}
	line, _, _ = strings.Cut(line, "IPC ")
	// Columns may be one space apart, so the names that hold a space are joined first.
	for _, name := range []string{"Shared Object", "Source File", "Data Object", "Data Symbol"} {
		line = strings.ReplaceAll(line, name, strings.ReplaceAll(name, " ", "_"))
	}
	for name := range strings.FieldsSeq(line) {
		switch name {
		case "Overhead", "Children", "Self", "sys", "usr", "Latency":
			h.shares = append(h.shares, name)
		case "Samples", "Period":
			h.counts = append(h.counts, name)
		case "Symbol":
			h.hasSymbol = true
		default:
			h.texts = append(h.texts, name)
		}
	}
	if len(h.shares) == 0 || len(h.texts) > 16 || len(h.shares)+len(h.counts) > 16 ||
		!h.hasSymbol && !slices.Contains(h.texts, "Shared_Object") && !slices.Contains(h.texts, "Command") && !slices.Contains(h.texts, "Source:Line") {
		return false
	}
	r.header, r.current = h, nil
	return true
}

// A perfRow is a row's cells, in the order of its header.
type perfRow struct {
	shares, counts []float64
	texts          []string
	symbol         string
}

func (r *perfReader) readRow(n int, line string) bool {
	if r.header != nil && r.header.separator != "" {
		line = strings.ReplaceAll(line, r.header.separator, "  ")
	}
	row := perfRow{shares: make([]float64, 0, 4)}
	for {
		word, rest := harness.Word(line)
		percent, isShare := strings.CutSuffix(word, "%")
		share, ok := number.Parse(strings.Replace(percent, ",", ".", 1), '.')
		if !isShare || !ok {
			break
		}
		row.shares, line = append(row.shares, share), rest
	}
	before, symbol, after := cutSymbol(line)
	h := r.header
	if h == nil {
		h = guessHeader(len(row.shares), before)
	}
	if h == nil || len(row.shares) != len(h.shares) || h.hasSymbol != (symbol != "") {
		return false
	}
	if row.counts, before = cutNumbers(make([]float64, 0, len(h.counts)), before); len(row.counts) < len(h.counts) {
		return false
	}
	r.texts = splitTexts(r.texts[:0], before, after, len(h.texts))
	if row.symbol, row.texts = symbol, r.texts; len(row.texts) < len(h.texts) {
		return false
	}
	return r.add(n, h, row)
}

// cutSymbol finds a symbol by the mark of its privilege level, such as "[.]" or "[k]".
func cutSymbol(line string) (before, symbol, after string) {
	for i := 0; i+4 < len(line); i++ {
		if line[i] == '[' && line[i+2] == ']' && line[i+3] == ' ' && strings.IndexByte(".kguH", line[i+1]) >= 0 {
			symbol, after, _ = strings.Cut(strings.TrimSpace(line[i+4:]), "  ")
			return strings.TrimSpace(line[:i]), symbol, after
		}
	}
	return line, "", ""
}

// guessHeader gives rows that were copied without a header perf's default columns.
func guessHeader(shares int, before string) *perfHeader {
	if shares < 1 || shares > 2 || strings.Contains(before, "%") {
		return nil
	}
	h := &perfHeader{shares: []string{"Children", "Self"}[2-shares:], hasSymbol: true}
	if first, rest := harness.Word(before); harness.IsWhole(first) {
		h.counts, before = []string{"Samples"}, rest
	}
	h.texts = []string{"Command", "Shared_Object"}[2-min(2, len(strings.Fields(before))):]
	return h
}

// splitTexts splits at runs of spaces, or at single ones where a paste has closed the gaps.
func splitTexts(texts []string, before, after string, want int) []string {
	for _, gap := range [...]string{"  ", " "} {
		texts = texts[:0]
		for _, part := range [...]string{before, after} {
			for text := range strings.SplitSeq(part, gap) {
				if text = strings.TrimSpace(text); text != "" {
					texts = append(texts, text)
				}
			}
		}
		if len(texts) >= want {
			break
		}
	}
	return texts
}

func (r *perfReader) add(n int, h *perfHeader, cells perfRow) bool {
	if r.current == nil {
		if r.tables[r.event] == nil {
			if len(r.tables) == maxEvents {
				return false
			}
			r.tables[r.event] = NewParts(r.doc, "perf report")
		}
		r.current = r.tables[r.event]
		r.current.StartRun()
	}
	row := r.current.Part(n, r.labelRow(h, cells)...)
	// Self comes before Children among the columns.
	for i, name := range slices.Backward(h.shares) {
		switch name {
		case "Overhead", "Self":
			r.setShare(row, dataset.Self, cells.shares[i])
		case "Children":
			r.setShare(row, dataset.Total, cells.shares[i])
		}
	}
	for i, name := range h.counts {
		r.current.Cost(strings.ToLower(name), "").Set(row, cells.counts[i])
	}
	return true
}

func (r *perfReader) labelRow(h *perfHeader, cells perfRow) []dataset.Label {
	r.labels = r.labels[:0]
	if h.hasSymbol {
		r.labels = append(r.labels, function(cells.symbol))
	}
	command := ""
	if i := slices.Index(h.texts, "Command"); i >= 0 && h.hasSymbol {
		command = cells.texts[i]
	}
	for i, name := range h.texts {
		switch text := cells.texts[i]; {
		case name == "Command":
			r.labels = append(r.labels, dataset.Label{Name: "command", Value: text, Context: len(h.texts) > 1 || h.hasSymbol})
		case name != "Shared_Object":
			r.labels = append(r.labels, dataset.Label{Name: dataset.Key(name), Value: BaseName(text)})
		// As in pprof, the program's own file is no module. The kernel cuts commands to 15 bytes.
		case command == "" || command != text[:min(len(text), 15)]:
			r.labels = append(r.labels, module(BaseName(text)))
		}
	}
	return append(r.labels, harness.Context("event", r.event))
}

// setShare turns a percentage into an amount where the report gives the total, since the
// percentages of two profiles have different denominators.
func (r *perfReader) setShare(row int, name string, percent float64) {
	if r.total > 0 {
		unitName := ""
		if harness.StartsWith(r.event, "cpu-clock", "task-clock") {
			unitName = "ns"
		}
		amount := r.current.Cost(name, unitName)
		amount.Why = "the percentage of the report's event count"
		amount.Computed = true
		amount.Set(row, math.Round(r.total*percent/100))
		name += dataset.Share
	}
	r.current.Cost(name, "%").Set(row, percent)
}
