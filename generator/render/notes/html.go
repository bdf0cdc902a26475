package notes

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	ghtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"benchbook/generator/render/highlight"
	"benchbook/generator/report"
)

// A Page supplies the HTML and addresses of what a note refers to.
type Page interface {
	AppendFigure([]byte, report.Figure) []byte
	AppendView(b []byte, id string) []byte
	ImageURL(*Image) string
	// LinkURL returns "" for a link that leads nowhere from this page, which leaves its text.
	LinkURL(*Link) string
}

// HTML renders the note for a page.
func (n *Note) HTML(page Page) []byte {
	for _, d := range n.directives {
		if d.view != "" {
			d.html = page.AppendView(nil, d.view)
		} else {
			d.html = page.AppendFigure(nil, d.figure)
		}
	}
	for _, image := range n.Images {
		for _, node := range image.nodes {
			node.SetAttributeString("src", page.ImageURL(image))
		}
	}
	for _, link := range n.Links {
		link.URL = page.LinkURL(link)
		link.node.Destination = []byte(link.URL)
	}
	var out bytes.Buffer
	out.Grow(2 * len(n.source))
	dialect().Renderer().Render(&out, n.source, n.root) // a buffer takes any write
	return out.Bytes()
}

type nodeRenderer struct{}

func rendererOptions() []renderer.Option {
	return []renderer.Option{renderer.WithNodeRenderers(util.Prioritized(nodeRenderer{}, 1))}
}

func (nodeRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	// enclose registers a kind of node by the HTML before and after its children.
	enclose := func(kind ast.NodeKind, status ast.WalkStatus, ends func(node ast.Node, source []byte) (open, close string)) {
		registry.Register(kind, func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			text, closing := ends(node, source)
			if !entering {
				text = closing
			}
			_, err := w.WriteString(text)
			return status, err
		})
	}
	nothing := func(ast.Node, []byte) (string, string) { return "", "" }
	enclose(ast.KindHTMLBlock, ast.WalkSkipChildren, nothing)
	enclose(ast.KindRawHTML, ast.WalkSkipChildren, nothing)
	enclose(ast.KindHeading, ast.WalkContinue, headingEnds)
	enclose(ast.KindLink, ast.WalkContinue, linkEnds)
	enclose(ast.KindAutoLink, ast.WalkSkipChildren, autoLinkEnds)
	enclose(ast.KindImage, ast.WalkSkipChildren, imageEnds)
	enclose(kindInlineMath, ast.WalkSkipChildren, inlineMathEnds)
	enclose(kindMathBlock, ast.WalkSkipChildren, mathBlockEnds)
	registry.Register(ast.KindFencedCodeBlock, renderCode)
	enclose(kindWrapper, ast.WalkContinue, wrapperEnds)
	enclose(east.KindTable, ast.WalkContinue, func(ast.Node, []byte) (string, string) {
		return `<div class="scroll" tabindex="0"><table>` + "\n", "</table></div>\n"
	})
	enclose(east.KindTaskCheckBox, ast.WalkContinue, func(node ast.Node, _ []byte) (string, string) {
		if node.(*east.TaskCheckBox).IsChecked {
			return `<input type="checkbox" aria-label="done" disabled checked> `, ""
		}
		return `<input type="checkbox" aria-label="to do" disabled> `, ""
	})
	registry.Register(kindDirective, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			w.Write(node.(*directive).html)
		}
		return ast.WalkContinue, nil
	})
}

func renderCode(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	language, class := string(node.(*ast.FencedCodeBlock).Language(source)), ""
	if language != "" {
		class = ` class="language-` + html.EscapeString(language) + `"`
	}
	code := highlight.HTML(string(node.Lines().Value(source)), language)
	_, err := w.WriteString(`<pre tabindex="0"><code` + class + ">" + code + "</code></pre>\n")
	return ast.WalkSkipChildren, err
}

func attribute(node ast.Node, name string) string {
	value, _ := node.AttributeString(name)
	text, _ := value.(string)
	return html.EscapeString(text)
}

func headingEnds(node ast.Node, _ []byte) (open, close string) {
	tag, id := "h"+string(rune('0'+node.(*ast.Heading).Level)), attribute(node, "id")
	return "<" + tag + ` id="` + id + `">`, `<a class="anchor" href="#` + id + `" aria-label="Link to this section">#</a></` + tag + ">\n"
}

func wrapperEnds(node ast.Node, _ []byte) (open, close string) {
	switch w := node.(*wrapper); {
	case w.callout != "":
		return `<div class="callout ` + strings.ToLower(w.callout) + `" role="note"><p class="callout-title">` + w.callout + "</p>\n", "</div>\n"
	case w.caption != "":
		return `<figure class="image">`, "<figcaption>" + html.EscapeString(w.caption) + "</figcaption></figure>\n"
	}
	return "", ""
}

// safeURL returns an address with its escapes in order, or "" for one that could run code.
func safeURL(destination []byte) string {
	escaped := util.URLEscape(destination, true)
	if ghtml.IsDangerousURL(bytes.ToLower(escaped)) {
		return ""
	}
	return string(escaped)
}

func anchorEnds(destination, title []byte) (open, close string) {
	href := safeURL(destination)
	if href == "" {
		return "", ""
	}
	if open = `<a href="` + html.EscapeString(href) + `"`; len(title) > 0 {
		open += ` title="` + html.EscapeString(unescape(title)) + `"`
	}
	return open + ">", "</a>"
}

func linkEnds(node ast.Node, _ []byte) (open, close string) {
	return anchorEnds(node.(*ast.Link).Destination, node.(*ast.Link).Title)
}

func autoLinkURL(link *ast.AutoLink, source []byte) []byte {
	address := link.URL(source)
	if link.AutoLinkType == ast.AutoLinkEmail && !bytes.HasPrefix(address, []byte("mailto:")) {
		address = append([]byte("mailto:"), address...)
	}
	return address
}

func autoLinkEnds(node ast.Node, source []byte) (open, close string) {
	link := node.(*ast.AutoLink)
	open, close = anchorEnds(autoLinkURL(link, source), nil)
	return open + html.EscapeString(string(link.Label(source))), close
}

func imageEnds(node ast.Node, source []byte) (open, close string) {
	src := attribute(node, "src")
	if src == "" {
		src = html.EscapeString(safeURL(node.(*ast.Image).Destination))
	}
	description := (&Note{source: source}).text(node)
	return `<img src="` + src + `" alt="` + html.EscapeString(description) + `">`, ""
}
