package harness

// This file finds the titles that stand over each row of a tool's results.

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// An outline holds the titles in force, as it goes down a document.
type outline struct {
	doc        *source.Document
	table      *dataset.Table
	headings   [6]string       // by Markdown level
	banner     string          // a caption in a paragraph of its own, which stands over those after it
	wasCaption map[string]bool // one that has no results this time is still no banner
	isRefrain  func(n int) bool
}

// A preamble is what the lines between two rows say.
type preamble struct {
	lines      []int // of its headings
	bannerLine int
	caption    line
	printed    line // one word between a command and its report, which the program may have printed
	hasCommand bool
	isSetApart bool // by a blank line, a fence or a header, as a line of logging is not
}

func findSections(doc *source.Document, t *dataset.Table) (sections []section) {
	o := &outline{doc: doc, table: t, wasCaption: map[string]bool{}, isRefrain: refrainTest(doc)}
	var pending *section // under a printed caption, which counts once the same command has another
	previous := 0
	for row, n := range t.Lines {
		p := o.read(previous+1, int(n))
		previous = max(previous, int(n))
		if row > 0 && p.lines == nil && p.caption.text == "" && !p.hasCommand {
			continue
		}
		s := o.section(row, p, p.caption)
		if pending != nil && !p.hasCommand && slices.Contains(s.lines, p.caption.number) && len(p.lines) == 0 {
			if last := len(sections) - 1; sections[last].firstRow == pending.firstRow {
				sections = sections[:last]
			}
			sections = append(sections, *pending)
		}
		pending = nil
		if p.printed.text != "" && p.printed.text != p.caption.text {
			pending = new(o.section(row, p, p.printed))
		}
		if row == 0 || s.lines != nil {
			sections = append(sections, s)
		}
	}
	return sections
}

// read takes in the lines from first up to end.
func (o *outline) read(first, end int) (p preamble) {
	doc, isRunning := o.doc, false
	for n := first; n < end; n++ {
		text := strings.TrimSpace(doc.Line(n))
		// A heading stands over the results of every tool under it.
		if role := doc.Role(n); role != source.Free && !(role == source.Note && strings.HasPrefix(text, "##")) {
			if role == source.Header && isCommand(text) {
				isRunning, p.hasCommand = true, true
			}
			p.isSetApart = p.isSetApart || role != source.Skipped && role != source.Result
			continue
		}
		if isGap(text) {
			p.isSetApart, isRunning = true, isRunning && text == ""
			continue
		}
		if level, title := heading(text); level > 0 {
			o.headings[level-1], o.banner = title, ""
			clear(o.headings[level:])
			p.caption, p.printed, p.bannerLine, p.lines = line{}, line{}, 0, append(p.lines, n)
			continue
		}
		switch title := captionAt(doc, o.table, n); {
		case title == "":
		case isRunning && !isMarkedByHand(doc, n):
			p.printed = line{}
			if !strings.Contains(title, " ") {
				p.printed = line{n, title}
			}
		default:
			if o.isBanner(p.caption, n) {
				o.banner, p.bannerLine = p.caption.text, p.caption.number
			}
			p.caption = line{n, title}
		}
	}
	return p
}

// isBanner reports whether a caption stands over the next, which is on line n.
func (o *outline) isBanner(caption line, n int) bool {
	if caption.text == "" || o.wasCaption[caption.text] {
		return false
	}
	return standsAlone(o.doc, caption.number) || caption.number == n-1 && o.isRefrain(n)
}

// section returns the one that would start at a row. It has no lines if no title is new.
func (o *outline) section(row int, p preamble, caption line) section {
	s := section{firstRow: row, lines: slices.Clone(p.lines)}
	titles := append(slices.Clone(o.headings[:]), o.banner)
	if caption.text != "" && (p.isSetApart || row == 0 || !unicode.IsLetter(rune(o.doc.Line(caption.number)[0]))) {
		s.lines, titles = append(s.lines, caption.number), append(titles, caption.text)
		o.wasCaption[caption.text] = true
	}
	if p.bannerLine != 0 {
		s.lines = append(s.lines, p.bannerLine)
	}
	s.titles = slices.DeleteFunc(titles, func(title string) bool { return title == "" })
	return s
}

// refrainTest returns a test for a free line that comes more often than the one above it. A program
// printed it, and a person wrote the other.
func refrainTest(doc *source.Document) func(n int) bool {
	counts := sync.OnceValue(func() map[string]int {
		counts := map[string]int{}
		for _, line := range doc.FreeLines() {
			counts[line]++
		}
		return counts
	})
	return func(n int) bool { return counts()[doc.Line(n)] > counts()[doc.Line(n-1)] }
}

func captionAt(doc *source.Document, t *dataset.Table, n int) string {
	text := strings.TrimSpace(doc.Line(n))
	if grid.IsRule(doc.Line(n-1)) && grid.IsRule(doc.Line(n+1)) && strings.HasSuffix(text, "...") {
		text = "=" + strings.TrimRight(text, ".") // between rules, even word of progress is a title
	}
	title := cmp.Or(captionOf(text), sideIn(text))
	if title == "" || isAnswer(title) || namesWinner(doc, t, n) || isContinued(doc, n) {
		return ""
	}
	return title
}

// namesWinner knows the benchmark that mitata and Deno print under "summary".
func namesWinner(doc *source.Document, t *dataset.Table, n int) bool {
	d := t.FindDimension(dataset.Benchmark)
	return d != nil && strings.Contains(doc.Line(n+1), " than ") &&
		d.CodeOf(strings.TrimSpace(doc.Line(n))) != 0
}

// isAnswer knows a line such as "count = 477638700", which a program printed and nobody chose.
func isAnswer(text string) bool {
	const least = 10000
	at := strings.LastIndexByte(text, '=')
	if at < 0 {
		return false
	}
	key := text[:at]
	figure, _ := Word(text[at+1:])
	value, ok := number.Parse(figure, '.')
	return ok && value >= least && !number.IsRound(value) && !vocabulary.Split(key).NameSetting()
}

// isMarkedByHand knows a title that a person put between a command and its report.
func isMarkedByHand(doc *source.Document, n int) bool {
	return StartsWith(strings.TrimSpace(doc.Line(n)), "##", "#=>") && isGap(doc.Line(n-1))
}

func isContinued(doc *source.Document, n int) bool { return strings.HasSuffix(doc.Line(n-1), `\`) }

func standsAlone(doc *source.Document, n int) bool {
	return isGap(doc.Line(n-1)) && isGap(doc.Line(n+1))
}

func isGap(line string) bool {
	line = strings.TrimSpace(Uncomment(line))
	return line == "" || StartsWith(line, "```", "<pre>", "</pre>")
}

// CaptionStem returns the words of a caption that has a number and opens a paragraph, or else "".
func CaptionStem(doc *source.Document, n int) string {
	text := strings.TrimSpace(doc.Line(n))
	if !isGap(doc.Line(n-1)) || isGap(text) || !strings.ContainsFunc(text, unicode.IsDigit) {
		return ""
	}
	return vocabulary.WithoutDigits(captionOf(text))
}

// IsBanner reports whether line n is a caption in a paragraph of its own.
func IsBanner(doc *source.Document, n int) bool {
	return standsAlone(doc, n) && !isGap(doc.Line(n)) && captionOf(strings.TrimSpace(doc.Line(n))) != ""
}
