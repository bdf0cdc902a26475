package notes

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"benchbook/generator/dataset"
)

// A Heading is an entry in a note's contents.
type Heading struct {
	Level    int // from 2, since the page's title is the first
	ID, Text string
}

// A wrapper is a block that Markdown has no node for: a callout, an image with a caption, or else a view.
type wrapper struct {
	ast.BaseBlock
	callout string // its kind
	caption string
}

var kindWrapper = ast.NewNodeKind("Wrapper")

func (w *wrapper) Kind() ast.NodeKind            { return kindWrapper }
func (w *wrapper) Dump(source []byte, level int) { ast.DumpHelper(w, source, level, nil, nil) }

// wrap puts a wrapper in a node's place, and gives it the node's children.
func wrap(node ast.Node, w *wrapper) {
	for node.HasChildren() {
		w.AppendChild(w, node.FirstChild())
	}
	node.Parent().ReplaceChild(node.Parent(), node, w)
}

// shape finds the blocks that mean more than Markdown says: views, callouts and figures.
func (n *Note) shape() {
	n.nameHeadings()
	n.markMath()
	n.HasCode = find[*ast.FencedCodeBlock](n.root) != nil
	for _, d := range n.directives {
		if d.view != "" {
			n.liftView(d)
		} else if d.from != "" {
			n.linkToLender(d)
		}
	}
	for _, quote := range find[*ast.Blockquote](n.root) {
		n.markCallout(quote)
	}
	if end := bytes.LastIndex(n.source, commentEnd); bytes.Contains(n.source[end+1:], []byte("<!--")) {
		for _, comment := range find[*ast.HTMLBlock](n.root) {
			if start := comment.Lines().At(0).Start; start > end {
				n.Warnings.Add(n.at(start).Warnf("this comment is not closed, so it hides what follows").
					WithHint("end it with -->"))
			}
		}
	}
}

func (n *Note) nameHeadings() {
	headings := find[*ast.Heading](n.root)
	if headings == nil {
		return
	}
	shift := 2 - slices.MinFunc(headings, func(a, b *ast.Heading) int { return a.Level - b.Level }).Level
	uses := map[string]int{}
	for _, h := range headings {
		text := n.text(h)
		id := cmp.Or(strings.ReplaceAll(dataset.Key(text), "_", "-"), "section")
		for base := id; uses[id] > 0; uses[base]++ {
			id = base + "-" + strconv.Itoa(uses[base])
		}
		uses[id]++
		h.Level = min(h.Level+shift, 6)
		h.SetAttributeString("id", id)
		n.Headings = append(n.Headings, Heading{h.Level, id, text})
	}
}

// linkToLender makes another experiment's number a link to its page, where it can be traced.
func (n *Note) linkToLender(d *directive) {
	for node := d.Parent(); node != nil; node = node.Parent() {
		if kind := node.Kind(); kind == ast.KindLink || kind == ast.KindImage {
			return
		}
	}
	link := ast.NewLink()
	link.Title = []byte("From " + d.fromTitle)
	d.Parent().ReplaceChild(d.Parent(), d, link)
	link.AppendChild(link, d)
	n.Links = append(n.Links, &Link{Position: n.at(d.start), Written: "../" + d.from + "/", Path: d.fromFile, node: link})
}

// liftView takes a view out of its paragraph, since HTML allows no figure inside one.
func (n *Note) liftView(d *directive) {
	paragraph := d.Parent()
	if kind := paragraph.Kind(); kind != ast.KindParagraph && kind != ast.KindTextBlock {
		n.problems.Add(n.at(d.start).Errorf("a view cannot stand inside a heading, table, link or emphasis").
			WithHint("put it on a line of its own"))
		return
	}
	parent, block, rest := paragraph.Parent(), &wrapper{}, ast.NewParagraph()
	for d.NextSibling() != nil {
		rest.AppendChild(rest, d.NextSibling())
	}
	block.AppendChild(block, d)
	parent.InsertAfter(parent, paragraph, block)
	parent.InsertAfter(parent, block, rest)
	for _, p := range []ast.Node{paragraph, rest} {
		if strings.TrimSpace(n.text(p)) == "" && find[*directive](p) == nil && find[*ast.Image](p) == nil {
			parent.RemoveChild(parent, p)
		}
	}
}

// calloutKinds are GitHub's, so that a note looks the same in its repository.
var calloutKinds = []string{"Note", "Tip", "Important", "Warning", "Caution"}

func (n *Note) markCallout(quote *ast.Blockquote) {
	first, ok := quote.FirstChild().(*ast.Paragraph)
	if !ok || first.Lines().Len() == 0 {
		return
	}
	marker := first.Lines().At(0)
	i := slices.IndexFunc(calloutKinds, func(kind string) bool {
		return bytes.EqualFold(bytes.TrimSpace(marker.Value(n.source)), []byte("[!"+kind+"]"))
	})
	if i < 0 {
		return
	}
	for text, ok := first.FirstChild().(*ast.Text); ok && text.Segment.Start < marker.Stop; text, ok = first.FirstChild().(*ast.Text) {
		first.RemoveChild(first, text)
	}
	if !first.HasChildren() {
		quote.RemoveChild(quote, first)
	}
	wrap(quote, &wrapper{callout: calloutKinds[i]})
}
