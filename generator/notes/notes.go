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
	Headings []Heading
	Views    []*report.View // those that it places
	Images   []*Image
	Links    []*Link
	Warnings diag.List

	name     string // for problems
	source   []byte
	root     ast.Node
	problems diag.List
}

var dialect = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithParser(newParser()),
		goldmark.WithExtensions(extension.GFM, extension.Footnote),
		goldmark.WithRendererOptions(rendererOptions()...),
	)
})

// Read reads the note at path, and the images that it shows.
func Read(files *config.Files, path string, r *report.Report) (*Note, error) {
	source, err := files.ReadFile(path)
	if err != nil {
		return nil, files.Problem(path, err)
	}
	n := parse(files.Display(path), source, r)
	n.shape()
	n.resolveTargets(files, path)
	return n, n.problems.Err()
}

// Sentence binds the figures in a line of Markdown, and drops its styling.
// Its errors have no position.
func Sentence(source string, r *report.Report) (sentence report.Text, err error) {
	n := parse("", []byte(source), r)
	if len(n.Views) > 0 {
		n.problems.Add(diag.Position{}.Errorf("a view cannot be placed here").WithHint("place it in the notes"))
	}
	return n.text(n.root), n.problems.Err()
}

func parse(name string, source []byte, r *report.Report) *Note {
	// The parser takes a lone carriage return for text, though Markdown ends a line with it.
	source = bytes.ReplaceAll(bytes.ReplaceAll(source, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	n := &Note{name: name, source: bytes.ToValidUTF8(source, []byte("\uFFFD"))}
	if n.checkNesting() {
		n.root = dialect().Parser().Parse(text.NewReader(n.source))
	} else {
		n.root = ast.NewDocument()
	}
	for _, d := range find[*directive](n.root) {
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
	ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if match, ok := node.(T); ok && entering {
			found = append(found, match)
		}
		return ast.WalkContinue, nil
	})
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

// text returns what a node says, without its styling.
func (n *Note) text(root ast.Node) (parts report.Text) {
	ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		add := func(text string) { parts = append(parts, report.Figure{Text: text}) }
		if !entering {
			if node.Type() == ast.TypeBlock && node != root && node.NextSibling() != nil {
				add(" ")
			}
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *directive:
			parts = append(parts, node.figure)
		case *ast.AutoLink:
			add(string(node.Label(n.source)))
		case *ast.Text:
			value := node.Value(n.source)
			if _, isCode := node.Parent().(*ast.CodeSpan); isCode {
				parts = append(parts, report.Figure{Text: string(value), IsName: true})
			} else {
				add(unescape(value))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				add(" ")
			}
		}
		return ast.WalkContinue, nil
	})
	return parts
}

func unescape(text []byte) string {
	if bytes.ContainsAny(text, `\&`) {
		text = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(text)))
	}
	return string(text)
}

// PlainText returns the words of the note, for search.
func (n *Note) PlainText() string { return strings.TrimSpace(n.text(n.root).String()) }

// Places reports whether the note shows a view.
func (n *Note) Places(view *report.View) bool { return slices.Contains(n.Views, view) }
