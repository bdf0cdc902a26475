package notes

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"benchbook/generator/analysis"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/report"
)

const (
	viewVerb     = "view"
	fromWord     = "from"
	maxDirective = 4096 // bytes to look through for its end
)

var (
	verbs         = append(slices.Clone(analysis.Verbs), viewVerb)
	kindDirective = ast.NewNodeKind("Directive")

	// An opening is a verb, or two plain words that may be a misspelt one and its metric.
	// Other double braces, as in a Go or Helm template, are text.
	opening = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\{\{[\s\pZ]*(?:(?:` + strings.Join(verbs, "|") + `)\b|` + fromWord + `\s+\d|[A-Za-z]{4,}[\s\pZ]+\pL)`)
	})
	// A word is the closing braces, or a run of text in which parts may be quoted.
	word = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s\pZ]*(?:(\}\})|([^\s\pZ"'=}]+=)?("(?:[^"\\]|\\.)*"|'[^']*'|(?:[^\s\pZ}]|\}[^\s\pZ}])+))`)
	})
)

// A directive is {{ verb … }}: a figure, or a view.
type directive struct {
	ast.BaseInline
	start, end int // in the source
	words      []dataset.Label
	closed     bool

	figure report.Figure
	view   string // its id
	html   []byte

	from, fromFile, fromTitle string // of the experiment that it is taken from, if another
}

func (d *directive) Kind() ast.NodeKind            { return kindDirective }
func (d *directive) Dump(source []byte, level int) { ast.DumpHelper(d, source, level, nil, nil) }

type directiveParser struct{}

func (directiveParser) Trigger() []byte { return []byte{'{'} }

func (directiveParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	source := reader.Source()[segment.Start:]
	if !bytes.HasPrefix(line, []byte("{{")) || !opening().Match(source[:min(len(source), 100)]) {
		return nil
	}
	d := &directive{start: segment.Start}
	reader.Advance(2)
	// An editor may have wrapped the directive over several lines.
	for !d.closed {
		line, segment = reader.PeekLine()
		if line == nil || segment.Start > d.start+maxDirective {
			break
		}
		m := word().FindSubmatch(line[:min(len(line), maxDirective)])
		if m == nil {
			reader.AdvanceLine()
			continue
		}
		reader.Advance(len(m[0]))
		if d.end, d.closed = segment.Start+len(m[0]), m[1] != nil; !d.closed {
			d.words = append(d.words, dataset.Label{Name: strings.TrimSuffix(string(m[2]), "="), Value: unquote(string(m[3]))})
		}
	}
	return d
}

func unquote(word string) string {
	if text, err := strconv.Unquote(word); err == nil {
		return text
	} else if last := len(word) - 1; last > 0 && word[0] == word[last] && strings.Contains(`"'`, word[:1]) {
		return word[1:last]
	}
	return word
}

// bind fills a directive in from the report.
func (n *Note) bind(d *directive, r *report.Report) {
	evaluate := n.evaluate
	if d.closed && len(d.words) > 0 && d.words[0].Value == fromWord {
		evaluate = n.borrow
	}
	if err := evaluate(d, r); err != nil {
		n.problems.AddAt(n.at(d.start), err)
	}
}

// borrow fills in {{ from ID verb … }} from another experiment.
func (n *Note) borrow(d *directive, _ *report.Report) error {
	if len(d.words) < 3 || d.words[2].Value == viewVerb || n.lend == nil {
		return diag.Position{}.Errorf("from takes an experiment's id and one of its numbers").
			WithHint("write it as {{ from faster-sort value time benchmark=Sort }}")
	}
	other, err := n.lend(d.words[1].Value)
	if err != nil {
		return err
	}
	d.words = d.words[2:]
	if err := n.evaluate(d, other); err != nil {
		return err
	}
	e := other.Experiment
	d.from, d.fromFile, d.fromTitle = e.ID, e.File, e.Title
	// Its origin and its doubts are numbered on the other page.
	text := d.figure.Text
	if d.figure.Doubts != 0 {
		text += " (in doubt)"
	}
	d.figure = report.Figure{Text: text}
	return nil
}

func (n *Note) evaluate(d *directive, r *report.Report) error {
	fail := func(hint, format string, args ...any) error {
		return diag.Position{}.Errorf(format, args...).WithHint(hint)
	}
	const form = `write it as {{ value time benchmark=Sort }}, with quotes around a value that has spaces`
	switch {
	case !d.closed || len(d.words) == 0:
		return fail(form, "these braces are not closed")
	case !slices.Contains(verbs, d.words[0].Value):
		return fail(diag.Suggest(d.words[0].Value, "choices", verbs)+". Braces in backticks stay text", "unknown word %q",
			d.words[0].Value)
	case d.words[0].Value == viewVerb && len(d.words) != 2:
		return fail("write it as {{ view by-size }}", "view takes the id of one view")
	case len(d.words) < 2 || d.words[1].Name != "":
		return fail(form, "the name of a metric must come first")
	case d.words[0].Value == viewVerb:
		view, err := r.View(d.words[1].Value)
		if err != nil {
			return err
		} else if n.Places(view) {
			return fail("link to it instead: [see above](#view."+view.ID+")", "view %q is placed twice", view.ID)
		}
		d.view, n.Views = view.ID, append(n.Views, view.ID)
		return nil
	}
	selection := analysis.Selection{Verb: d.words[0].Value, Metric: d.words[1].Value, Labels: d.words[2:]}
	if last := d.words[len(d.words)-1]; len(d.words) > 2 && last.Name == "" && (last.Value == "total" || last.Value == "geomean") {
		selection.Summary, selection.Labels = last.Value, d.words[2:len(d.words)-1]
	}
	for _, l := range selection.Labels {
		if l.Name == "" {
			return fail(form, "%q is not dimension=value, total or geomean", l.Value)
		}
	}
	selected, err := r.Select(selection)
	d.figure = selected.Figure
	return err
}
