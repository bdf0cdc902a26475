// Package notes reads an author's Markdown and binds its numbers to a report.
// It checks every selection, image and link; what the page looks like is left to site.
package notes

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/report"
)

// A Note is a Markdown file whose figures have been filled in.
type Note struct {
	Headings         []Heading
	Views            []string // the ids of those that it places
	Images           []*Image
	Links            []*Link
	Warnings         diag.List
	HasMath, HasCode bool

	name       string // for problems
	source     []byte
	root       ast.Node
	directives []*directive
	problems   diag.List
	lend       Lender
}

var dialect = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(newParser()),
		goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithRendererOptions(rendererOptions()...),
	)
})

// A Lender returns the report of another experiment, by its id.
type Lender func(id string) (*report.Report, error)

// Bind fills in the note that was read from path, and reads the images that it shows.
// It returns the note even with an error.
func Bind(files *config.Files, path string, source []byte, r *report.Report, lend Lender) (*Note, error) {
	n := parse(files.Display(path), string(source), r, lend)
	n.shape()
	n.resolveTargets(files, path)
	return n, n.problems.Err()
}

// Sentence binds the figures in a line of Markdown, and drops its styling.
// Its errors have no position.
func Sentence(source string, r *report.Report, lend Lender) (sentence report.Text, err error) {
	n := parse("", source, r, lend)
	if len(n.Views) > 0 {
		n.problems.Add(diag.Position{}.Errorf("a view cannot be placed here").WithHint("place it in the notes"))
	}
	n.say(n.root, func(part report.Figure) { sentence = append(sentence, part) })
	return sentence, n.problems.Err()
}

func parse(name, source string, r *report.Report, lend Lender) *Note {
	// The parser takes a lone carriage return for text, though Markdown ends a line with it.
	source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	n := &Note{name: name, source: []byte(strings.ToValidUTF8(source, "\uFFFD")), lend: lend}
	if n.checkNesting() {
		reader := text.NewReader(n.source)
		_, front := ReadFrontMatter(n.source)
		for range bytes.Lines(n.source[:front]) {
			reader.AdvanceLine()
		}
		n.root = dialect().Parser().Parse(reader)
	} else {
		n.root = ast.NewDocument()
	}
	n.directives = find[*directive](n.root)
	for _, d := range n.directives {
		n.bind(d, r)
	}
	return n
}

// maxNesting bounds the markers that open one line. Parsing is quadratic in their number.
const maxNesting = 200

func (n *Note) checkNesting() bool {
	offset := 0
	for line := range bytes.Lines(n.source) {
		markers := line[:len(line)-len(bytes.TrimLeft(line, "> \t-*+[.)0123456789"))]
		if bytes.Count(markers, []byte(">"))+bytes.Count(markers, []byte("["))+len(bytes.Fields(markers)) > maxNesting {
			n.problems.Add(n.at(offset).Errorf("this line is past the limit of %d levels of nesting", maxNesting))
			return false
		}
		offset += len(line)
	}
	return true
}

// find returns the nodes of one type, in the order of the text.
func find[T ast.Node](root ast.Node) (found []T) {
	var search func(node ast.Node)
	search = func(node ast.Node) {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
		for child := node.FirstChild(); child != nil; child = child.NextSibling() {
			search(child)
		}
	}
	search(root)
	return found
}

func (n *Note) at(offset int) diag.Position {
	if n.name == "" {
		return diag.Position{}
	}
	before := n.source[:max(offset, 0)]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return diag.Position{File: n.name, Line: bytes.Count(before, []byte("\n")) + 1, Column: utf8.RuneCount(line) + 1}
}

// say calls add with each part of what a node says, without its styling.
func (n *Note) say(root ast.Node, add func(report.Figure)) {
	space := report.Figure{Text: " "}
	ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			if node.Type() == ast.TypeBlock && node != root && node.NextSibling() != nil {
				add(space)
			}
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *directive:
			add(node.figure)
		case *inlineMath:
			add(report.Figure{Text: node.tex, IsName: true})
		case *ast.AutoLink:
			add(report.Figure{Text: string(node.Label(n.source))})
		case *ast.Text:
			value := node.Value(n.source)
			if _, isCode := node.Parent().(*ast.CodeSpan); isCode {
				add(report.Figure{Text: string(value), IsName: true})
			} else {
				add(report.Figure{Text: unescape(value)})
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				add(space)
			}
		}
		return ast.WalkContinue, nil
	})
}

// text returns the words of a node.
func (n *Note) text(node ast.Node) string {
	var words strings.Builder
	n.say(node, func(part report.Figure) { words.WriteString(part.Text) })
	return words.String()
}

func unescape(text []byte) string {
	if bytes.IndexByte(text, '\\') >= 0 || bytes.IndexByte(text, '&') >= 0 {
		text = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
	}
	return string(text)
}

// PlainText returns the words of the note, for search.
func (n *Note) PlainText() string { return strings.TrimSpace(n.text(n.root)) }

// Places reports whether the note shows a view.
func (n *Note) Places(view *report.View) bool { return slices.Contains(n.Views, view.ID) }
