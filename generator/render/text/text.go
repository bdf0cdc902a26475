// Package text prints a report for a terminal: sentences, and tables aligned to fit the screen.
package text

import (
	"bufio"
	"cmp"
	"io"
	"strconv"
	"strings"

	"benchbook/generator/analysis/doubt"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/report"
)

// screenful is how many lines may follow the finding before it has to be said again.
const screenful = 40

// A style is the escape sequence that starts it.
type style string

const (
	normal  style = ""
	bold    style = "\x1b[1m"
	faint   style = "\x1b[2m"
	caution style = "\x1b[33m"
	reset   style = "\x1b[0m"
)

// A Screen is where output goes. The zero Screen is a file or a pipe.
type Screen struct {
	Width  int // in columns; 0 for no limit
	Colour bool
}

type printer struct {
	*bufio.Writer
	Screen
}

// Write prints a report's finding, and a table for each metric that it compares.
func Write(w io.Writer, r *report.Report, screen Screen) error {
	out := bufio.NewWriterSize(w, 64<<10)
	p := printer{out, screen}
	p.conclusion(r)
	shown, omitted := r.MainMetrics()
	rankings, shown := r.Rankings(shown, false)
	rankings = append(r.CurveTables(), rankings...)
	lines, legend := 0, ""
	type prepared struct {
		view  *report.View
		sheet *sheet
	}
	parallel.InOrder(len(rankings)+len(shown), func(next *prepared, i int) {
		var view *report.View
		if i < len(rankings) {
			view = rankings[i]
		} else {
			view = r.MetricTable(shown[i-len(rankings)])
		}
		*next = prepared{view, newSheet(view.Tables[0])}
	}, func(next *prepared, _ int) error {
		p.WriteByte('\n')
		p.paragraph(bold, next.view.Title)
		p.table(next.sheet)
		p.paragraph(faint, strings.Join(next.view.Remarks, " "))
		legend = cmp.Or(legend, next.view.Legend)
		lines += len(next.view.Tables[0].Rows) + 5
		return nil
	})
	if legend != "" || omitted != "" || r.Advice != nil {
		p.WriteByte('\n')
	}
	p.paragraph(normal, sentence(r.Advice))
	p.paragraph(faint, legend)
	p.paragraph(faint, omitted)
	if lines > screenful {
		p.WriteByte('\n')
		p.conclusion(r)
	}
	return out.Flush()
}

// conclusion prints the finding and the doubts about it.
func (p printer) conclusion(r *report.Report) {
	p.paragraph(bold, sentence(r.Finding))
	for _, line := range r.DoubtLines() {
		p.paragraph(caution, line)
	}
}

func sentence(text report.Text) string {
	var b strings.Builder
	for _, f := range text {
		b.WriteString(f.Text)
		if marks := doubtMarks(f.Doubts); marks != "" {
			b.WriteString(" " + marks)
		}
	}
	return b.String()
}

func doubtMarks(doubts doubt.Set) (marks string) {
	for _, number := range doubts.Numbers() {
		marks += "[" + strconv.Itoa(number) + "]"
	}
	return marks
}

func (s Screen) appendStyled(b []byte, start style, text string) []byte {
	if !s.Colour || start == normal || text == "" {
		return append(b, text...)
	}
	return append(append(append(b, start...), text...), reset...)
}

// paragraph prints text, broken between words to fit the screen.
func (p printer) paragraph(s style, text string) {
	if text == "" {
		return
	}
	words, used := strings.Split(diag.Printable(text), " "), 0
	for i, word := range words {
		if p.Width > 0 && i > 0 && used+1+displayWidth(word) > p.Width {
			words[i], used = "\n"+word, 0
		} else if i > 0 {
			words[i], used = " "+word, used+1
		}
		used += displayWidth(word)
	}
	p.Write(append(p.appendStyled(nil, s, strings.Join(words, "")), '\n'))
}
