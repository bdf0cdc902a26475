package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/internal/slice"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

const (
	titleSeparator = " / "
	maxCaption     = 80
)

// An outline follows the headings and captions of a document, down to each table in turn.
type outline struct {
	doc      *source.Document
	headings [7]string // by level, from 1
	caption  string
	tables   int            // since the last heading
	unfit    map[string]int // numbers the headings that are not fit to publish

	leadIns    map[string]int // the same for the lines above tables with one header
	unnumbered []*block       // those tables, while the lines are all alike
}

func newOutline(doc *source.Document) *outline {
	return &outline{doc: doc, unfit: map[string]int{}, leadIns: map[string]int{}}
}

// listTitles are the titles over the rows of a list with no header, outermost first.
type listTitles struct {
	kinds, texts []string
	hasRows      bool // since the last title
}

// add returns the whole title of the rows under a line. The line ends the last title of its own kind,
// and stands under one of another kind that has no rows yet.
func (l *listTitles) add(line, text string) string {
	kind := line[:len(line)-len(strings.TrimLeft(line, "#"))]
	if kind == "" && vocabulary.SideOf(text) != vocabulary.Neither {
		kind = "side"
	}
	depth := slices.Index(l.kinds, kind)
	switch {
	case depth >= 0:
	case l.hasRows:
		depth = max(len(l.kinds)-1, 0)
	default:
		depth = len(l.kinds)
	}
	l.kinds, l.texts, l.hasRows = append(l.kinds[:depth], kind), append(l.texts[:depth], text), false
	return joinTitles(l.texts...)
}

// above returns the title of a block. One that has none of its own keeps that of the last.
func (o *outline) above(b, previous *block) string {
	start := 1
	if previous != nil {
		start = previous.end + 1
	}
	nearest, hasProse := 0, false
	for n := start; n < b.line; n++ {
		line := o.doc.Line(n)
		switch {
		case !o.doc.IsFree(n) && o.doc.Role(n) != source.Header:
			nearest = 0
		case !o.doc.IsFree(n), b.isFiller(line), isFence(line):
		case isHeading(line) && (b.style.separator == 0 || n+1 < b.line && isBlank(o.doc.Line(n+1))):
			level := len(line) - len(strings.TrimLeft(line, "#"))
			clear(o.headings[level:])
			o.headings[level] = o.titleOf(line[level:], level)
			o.caption, o.tables, nearest, hasProse = "", 0, 0, false
			o.doc.Claim(n, source.Note)
		default:
			nearest, hasProse = n, true
		}
	}
	text, isCaption := caption(o.doc.Line(nearest))
	if hasProse && nearest > 0 && b.isBoxedTitle(nearest) {
		cells, _ := b.style.split(o.doc.Line(nearest))
		text, isCaption = caption(strings.Join(strings.Fields(strings.Join(cells, ", ")), " "))
	}
	isDressed := harness.StartsWith(o.doc.Line(nearest), "==", "--")
	endsParagraph := !isDressed && strings.Count(text, " ") > 6 && o.doc.IsFree(nearest-1) && !isBlank(o.doc.Line(nearest-1))
	switch {
	case !hasProse || b.upper != nil:
	case isCaption && !endsParagraph && !b.spansHeader(o.doc.Line(nearest)):
		o.caption = text
		o.doc.Claim(nearest, source.Note)
	default:
		// Prose between two Markdown tables says how they differ, so their rows are not repeats.
		o.caption = ""
		isAgain := o.tables > 0 && slices.Equal(b.header, previous.header)
		if b.style == pipes && isAgain {
			o.caption = "table " + strconv.Itoa(o.tables+1)
			if o.tables == 1 && len(previous.parts) == 1 && previous.parts[0].Title == "" {
				previous.parts[0].Title = "table 1"
			}
		} else if b.style != pipes {
			o.caption = o.numberOf(o.doc.Line(nearest), b, isAgain)
		}
	}
	o.tables++
	return joinTitles(append(o.headings[:], o.caption)...)
}

// numberOf names a table after the command or the lead-in above it, which cannot be published. Only where
// those differ are the tables told apart, and the first then gets its number too.
func (o *outline) numberOf(line string, b *block, isAgain bool) string {
	command, hasPrompt := harness.CutPrompt(line)
	if !hasPrompt && !strings.HasPrefix(line, "./") && !strings.HasSuffix(line, ":") || literal.HasDate(command) {
		return ""
	}
	if !isAgain {
		clear(o.leadIns)
		o.unnumbered = nil
	}
	number, isKnown := o.leadIns[command]
	if !isKnown {
		number = len(o.leadIns) + 1
		o.leadIns[command] = number
	}
	if number == 2 && !isKnown {
		for _, first := range o.unnumbered {
			for _, p := range first.parts {
				p.Title = joinTitles(p.Title, "table 1")
			}
		}
	}
	if len(o.leadIns) == 1 {
		o.unnumbered = append(o.unnumbered, b)
		return ""
	}
	return "table " + strconv.Itoa(number)
}

// tellApart adds to the titles of tables that would pass for repeats the words in which the lines above them differ.
func tellApart(doc *source.Document, blocks []*block) {
	twins := map[string][]*block{}
	var order []string
	for _, b := range blocks {
		if len(b.parts) == 0 || len(b.parts[0].Rows) == 0 {
			continue
		}
		key := b.key() + "\n" + b.parts[0].Title
		if first := b.parts[0].Rows[0].Cells[0]; !literal.IsFigure(first) {
			key += "\n" + first
		}
		if twins[key] == nil {
			order = append(order, key)
		}
		twins[key] = append(twins[key], b)
	}
	for _, key := range order {
		headers := slice.Map(twins[key], func(b *block) int { return b.line })
		for i, name := range harness.NamesAbove(doc, headers) {
			for _, p := range twins[key][i].parts {
				p.Title = joinTitles(p.Title, name)
			}
		}
	}
}

// titleOf returns a heading as a title. One that cannot be published still sets its tables apart, by a number.
func (o *outline) titleOf(heading string, level int) string {
	if title, ok := caption(heading); ok {
		return title
	}
	// Headings such as "1,000" and "2024-05-01" have no letters, and give nothing away.
	if text := literal.Plain(strings.TrimSpace(heading)); !strings.ContainsFunc(text, unicode.IsLetter) && isNumberOrDate(text) {
		return text
	}
	if o.unfit[heading] == 0 {
		o.unfit[heading] = len(o.unfit) + 1
	}
	if level == 1 && len(o.unfit) == 1 {
		return "" // the title of the whole page
	}
	return "part " + strconv.Itoa(o.unfit[heading])
}

func isNumberOrDate(text string) bool { return literal.IsFigure(text) || literal.HasDate(text) }

// prefaceOf returns the end of the text between a block and the one before it.
func prefaceOf(b, previous *block) string {
	start := max(1, b.line-LookAhead)
	if previous != nil {
		start = max(start, previous.end+1)
	}
	return b.doc.Text[b.doc.Offset(start):b.doc.Offset(b.line)]
}

// blanketStatement returns a sentence near the top such as "All times are in ms", which holds for every table.
func blanketStatement(doc *source.Document, blocks []*block) string {
	const reach = 50 // lines
	for n := 1; len(blocks) > 0 && n < min(blocks[len(blocks)-1].line, reach); n++ {
		if !doc.IsFree(n) {
			continue
		}
		_, rest, found := strings.Cut(doc.Line(n), "All ")
		if noun, _ := harness.Word(rest); found && vocabulary.Figures.Has(noun) {
			sentence, _, _ := strings.Cut(rest, ". ")
			return sentence + "\n"
		}
	}
	return ""
}

// spansHeader reports whether a line is a row of cells that groups the columns under it.
func (b *block) spansHeader(line string) bool {
	cells, _ := b.style.split(line)
	filled := len(nonBlank(cells))
	return b.style.separator != 0 && len(cells) == len(b.header) && filled > 1 && filled < len(cells)
}

func joinTitles(titles ...string) string { return strings.Join(nonBlank(titles), titleSeparator) }

func isHeading(line string) bool {
	text := strings.TrimLeft(line, "#")
	level := len(line) - len(text)
	return level >= 1 && level <= 6 && strings.HasPrefix(text, " ") && !grid.IsRule(text)
}

func isFence(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") && !grid.IsRule(line)
}

// caption returns a line as a title. Titles are published, so it refuses what is more likely a
// command, a path, a log line or a sentence.
func caption(line string) (string, bool) {
	text := literal.Plain(strings.Trim(harness.Undressed(line), " \t,;:\"|│=-#─"))
	text = strings.TrimRight(strings.Trim(text, "* "), ":")
	// In "Size: 5M | Baseline: 9 ms", the first part is enough to tell tables apart.
	if first, _, isParted := strings.Cut(text, " | "); isParted && strings.ContainsAny(first, ":=") {
		text = first
	}
	switch {
	case len([]rune(text)) > maxCaption, !strings.ContainsFunc(text, unicode.IsLetter), literal.HasDate(text):
	case strings.HasPrefix(line, "sep="), isCommandOrPath(text):
	case (vocabulary.Hosts + vocabulary.Signers).In(text):
	case strings.HasPrefix(strings.ToLower(text), "user:"):
	case strings.HasSuffix(text, ".") && strings.Count(text, " ") > 2, strings.HasSuffix(text, "..."):
	default:
		return text, true
	}
	return "", false
}

func isCommandOrPath(text string) bool {
	if method, route, _ := strings.Cut(text, " /"); method == strings.ToUpper(method) && vocabulary.HTTPMethods.Names(method) {
		text = route + "." // a route is no path of the machine
	}
	if strings.ContainsAny(harness.WithoutClock(text), "$@\\|\t<") || strings.ContainsAny(text[:1], ">%/.~![{") {
		return true
	}
	if strings.Contains(text, " /") && !strings.Contains(text, " / ") {
		return true
	}
	return strings.Contains(text, "://") || hasOption(text) || strings.Contains(text, "./")
}

// hasOption tells "sort --fast" and "cargo bench -- sort" from "MPI -- fast", which has a dash.
func hasOption(text string) bool {
	isName := unicode.IsUpper(rune(text[0])) && strings.Count(text, " --") == strings.Count(text, " -- ")
	return strings.Contains(text, " --") && !isName
}

// shortenTitles drops the outer headings that all the tables of a file share.
func shortenTitles(parts []*Part) {
	for len(parts) > 0 {
		outer, _, _ := strings.Cut(parts[0].Title, titleSeparator)
		outer += titleSeparator
		isInBrackets := strings.Count(outer, "(") > strings.Count(outer, ")")
		if isInBrackets || slices.ContainsFunc(parts, func(p *Part) bool { return !strings.HasPrefix(p.Title, outer) }) {
			return
		}
		for _, p := range parts {
			p.Title = p.Title[len(outer):]
		}
	}
}
