package hyperfine

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

var (
	// CSV reads what --export-csv writes, also after a spreadsheet has saved it.
	CSV = source.Format{Name: "hyperfine CSV", Read: readCSV,
		Detect: func(text string) bool { return strings.Contains(harness.Head(text), "stddev") }}
	// Markdown reads what --export-markdown, --export-orgmode and --export-asciidoc write.
	Markdown = source.Format{Name: "hyperfine Markdown", Detect: harness.Mentions("Mean ["), Read: readMarkdown}
)

// maxCommandLines bounds the search for the end of a quoted command.
const maxCommandLines = 50

func readCSV(doc *source.Document) {
	var (
		results       []*result
		header, cells []string
		separator     byte
	)
	for n, line := range doc.FreeLines() {
		if h, sep := parseCSVHeader(line); h != nil {
			header, separator = h, sep
			doc.Claim(n, source.Header)
			continue
		}
		if header == nil || strings.Trim(line, ",;\t ") == "" {
			continue
		}
		last, closed := n, false
		for {
			cells, closed = grid.Split(cells[:0], line, separator)
			if closed || last-n == maxCommandLines || !doc.IsFree(last+1) {
				break
			}
			last++
			line += "\n" + doc.Line(last)
		}
		r, ok := parseCSVRow(header, cells)
		switch {
		case ok:
			r.line = n
			results = append(results, &r)
			for ; last >= n; last-- {
				doc.Claim(last, source.Result)
			}
		case len(cells) > 1 || !closed:
			doc.Damaged(n, harness.Unreadable)
		default:
			header = nil
		}
	}
	fillWithoutStatus(doc, "hyperfine CSV", results)
}

// fillWithoutStatus is fill for an export in which a command that failed has a time like any other.
func fillWithoutStatus(doc *source.Document, format string, results []*result) {
	if results != nil {
		doc.Omits = dataset.ExitStatus
	}
	fill(harness.NewSheet(doc, format), results)
}

// parseCSVHeader returns nil for a table that has columns of its author's own.
func parseCSVHeader(line string) (header []string, separator byte) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line, `" `), "command")
	if rest = strings.TrimLeft(rest, `" `); !ok || rest == "" {
		return nil, 0
	}
	header, _ = grid.Split(nil, line, rest[0])
	if len(header) < 3 || header[1] != "mean" || header[2] != "stddev" || slices.ContainsFunc(header[3:], func(name string) bool {
		return name != "" && !slices.Contains(exported[:], name) && !strings.HasPrefix(name, "parameter")
	}) {
		return nil, 0
	}
	return header, rest[0]
}

func parseCSVRow(header, cells []string) (r result, ok bool) {
	if len(cells) != len(header) {
		return r, false
	}
	r.command, r.others = cells[0], make([]other, 0, len(exported))
	for i, name := range header {
		if strings.HasPrefix(name, "parameter") {
			r.parameters = append(r.parameters, dataset.Label{Name: strings.TrimPrefix(name, "parameter_"), Value: cells[i]})
			continue
		}
		if i == 0 || name == "" || cells[i] == "" && name != "mean" {
			continue
		}
		// hyperfine groups no digits, so a lone comma is a spreadsheet's decimal mark.
		decimal := byte('.')
		if !strings.Contains(cells[i], ".") {
			decimal = ','
		}
		value, ok := harness.ParseFigure(cells[i], decimal, "s")
		switch {
		case !ok:
			return r, false
		case name == "mean":
			r.time = value
		case name != "stddev":
			r.others = append(r.others, other{name, value})
		case value.Value > 0: // a single run is exported with 0
			r.detail = harness.Spread(value.Value, 0)
		}
	}
	return r, true
}

type markdownColumn struct{ name, unit string }

func readMarkdown(doc *source.Document) {
	var (
		results    []*result
		header     []markdownColumn
		cells      []string
		isAsciiDoc bool
	)
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		if line == "| Command" && strings.HasPrefix(doc.Line(n+1), "| Mean [") {
			isAsciiDoc = true
		}
		if isAsciiDoc {
			line = joinCells(doc, n)
		}
		switch {
		case isAsciiDoc && line == "":
		case !grid.HasPipe(line) || line == asciiDocFence:
			header, isAsciiDoc = nil, false
		case strings.Contains(line, "Mean ["):
			if header = parseMarkdownHeader(grid.Pipes(cells[:0], line)); header != nil {
				doc.Claim(n, source.Header)
			}
		case header == nil:
		case grid.IsRule(line):
			doc.Claim(n, source.Header)
		default:
			cells = grid.Pipes(cells[:0], line)
			if r, ok := parseMarkdownRow(header, cells); ok {
				r.line = n
				results = append(results, &r)
				doc.Claim(n, source.Result)
			} else {
				doc.Damaged(n, harness.Unreadable)
			}
		}
	}
	fillWithoutStatus(doc, "hyperfine Markdown", results)
}

const asciiDocFence = "|==="

// joinCells gathers a row of AsciiDoc, which has each cell on a line of its own.
func joinCells(doc *source.Document, n int) string {
	row := []string{strings.TrimSpace(doc.Line(n))}
	for ; strings.HasPrefix(row[0], "| ") && doc.IsFree(n+1) && strings.HasPrefix(doc.Line(n+1), "| "); n++ {
		row = append(row, doc.Line(n+1))
		doc.Claim(n+1, source.Result)
	}
	return strings.Join(row, " ")
}

// parseMarkdownHeader returns the columns after the command's, or nil for a table that has
// columns of its author's own.
func parseMarkdownHeader(cells []string) (header []markdownColumn) {
	if len(cells) < 3 || !strings.HasPrefix(cells[1], "Mean [") {
		return nil
	}
	for _, cell := range cells[1:] {
		name, unit, _ := strings.Cut(strings.TrimSuffix(cell, "]"), " [")
		if !slices.Contains([]string{"Mean", "Min", "Max", "Min…Max", "Relative"}, name) {
			return nil
		}
		header = append(header, markdownColumn{strings.ToLower(name), unit})
	}
	return header
}

func parseMarkdownRow(header []markdownColumn, cells []string) (r result, ok bool) {
	// Older versions leave the pipes of a pipeline unescaped.
	split := len(cells) - len(header)
	if split < 1 {
		return r, false
	}
	r.command = grid.Plain(strings.Join(cells[:split], " | "))
	if last := len(r.command) - 1; last > 0 && r.command[0] == '=' && r.command[last] == '=' {
		r.command = r.command[1:last]
	}
	r.others = make([]other, 0, 2)
	var buffer [2]harness.Figure
	for i, column := range header {
		figures := harness.Figures(buffer[:0], cells[split+i])
		for j := range figures {
			figures[j].Unit = column.unit
		}
		switch {
		case column.name == "relative":
		case len(figures) == 0:
			return r, false
		case column.name == "mean":
			if r.time = figures[0]; len(figures) > 1 {
				r.detail = harness.Spread(figures[1].Value, 0)
			}
		case column.name == "min…max":
			r.others = append(r.others, other{"min", figures[0]}, other{"max", figures[len(figures)-1]})
		default:
			r.others = append(r.others, other{column.name, figures[0]})
		}
	}
	return r, true
}
