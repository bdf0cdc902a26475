package notes

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"benchbook/generator/diag"
	"benchbook/generator/render/markdown"
	"benchbook/generator/report"
)

// A Document supplies the Markdown and addresses of what a note refers to.
type Document interface {
	View(id string) string
	ImageURL(*Image) string
	// LinkURL returns "" for a link that leads nowhere from this document, which leaves its text.
	LinkURL(*Link) string
}

// Markdown renders the note for a document. It writes the tree, not the source, so that what the
// page shows as text is text here too, whatever the reader would make of raw HTML.
func (n *Note) Markdown(doc Document) string {
	w := &markdownWriter{Note: n, doc: doc, addresses: map[ast.Node]string{}}
	for _, image := range n.Images {
		for _, node := range image.nodes {
			w.addresses[node] = doc.ImageURL(image)
		}
	}
	for _, link := range n.Links {
		w.addresses[link.node] = doc.LinkURL(link)
	}
	return w.blocks(n.root, "\n\n")
}

type markdownWriter struct {
	*Note
	doc       Document
	addresses map[ast.Node]string
	inCell    bool
}

func (w *markdownWriter) blocks(parent ast.Node, separator string) string {
	var texts []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text := strings.Trim(w.block(node), "\n"); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, separator)
}

func (w *markdownWriter) block(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Heading:
		return strings.Repeat("#", node.Level) + " " + strings.ReplaceAll(w.inlines(node), "\n", " ")
	case *ast.Paragraph, *ast.TextBlock:
		return strings.TrimSpace(w.inlines(node))
	case *ast.ThematicBreak:
		return "___"
	case *ast.HTMLBlock:
		return ""
	case *ast.CodeBlock:
		return fenced(string(node.Lines().Value(w.source)), "")
	case *ast.FencedCodeBlock:
		return fenced(string(node.Lines().Value(w.source)), string(node.Language(w.source)))
	case *mathBlock:
		return fenced(strings.TrimSpace(string(node.tex)), mathLanguage)
	case *ast.Blockquote:
		return hang("> ", "> ", w.blocks(node, "\n\n"))
	case *ast.List:
		return w.list(node)
	case *east.Table:
		return w.table(node)
	case *east.Footnote:
		text := w.blocks(node, "\n\n")
		if _, ok := node.FirstChild().(*ast.Paragraph); !ok {
			text = "\n" + text // readers disagree on how far a list on the first line is indented
		}
		return hang(fmt.Sprintf("[^%d]: ", node.Index), "    ", text)
	case *wrapper:
		if node.callout != "" {
			return hang("> ", "> ", "[!"+strings.ToUpper(node.callout)+"]\n"+w.blocks(node, "\n\n"))
		} else if node.caption != "" {
			return w.inlines(node) + "\n\n" + markdown.Escape(node.caption)
		}
	case *directive:
		return w.doc.View(node.view)
	}
	return w.blocks(node, "\n\n")
}

// hang puts one prefix before the first line of a text, and another before the rest.
func hang(first, rest, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if lines[i] = first + line; line == "" {
			lines[i] = strings.TrimRight(first, " ")
		}
		first = rest
	}
	return strings.Join(lines, "\n")
}

// fenced returns text as a block of code.
func fenced(text, language string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "```"
	}
	if strings.Contains(language, "`") {
		language = ""
	}
	text = strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return []rune(diag.Printable(string(r)))[0]
	}, text)
	return fence + diag.Printable(language) + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

func (w *markdownWriter) list(list *ast.List) string {
	separator := "\n\n"
	if list.IsTight && find[*wrapper](list) == nil {
		separator = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := string(list.Marker) + " "
		if list.IsOrdered() {
			marker = strconv.Itoa(list.Start+len(items)) + marker
		}
		items = append(items, hang(marker, strings.Repeat(" ", len(marker)), w.blocks(item, separator)))
	}
	return strings.Join(items, separator)
}

func (w *markdownWriter) table(table *east.Table) string {
	w.inCell = true
	defer func() { w.inCell = false }()
	var b strings.Builder
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			b.WriteString("| " + w.inlines(cell) + " ")
		}
		if b.WriteString("|\n"); row == table.FirstChild() {
			for _, alignment := range table.Alignments {
				b.WriteString("|" + [...]string{east.AlignLeft: ":--", east.AlignRight: "--:", east.AlignCenter: ":-:", east.AlignNone: "---"}[alignment])
			}
			b.WriteString("|\n")
		}
	}
	return b.String()
}

func (w *markdownWriter) inlines(parent ast.Node) string {
	var out, plain []byte
	// Text is escaped in whole runs, since the parser cuts it wherever markup might have begun.
	flush := func(then string) {
		if parent.Type() == ast.TypeBlock && len(out) == 0 || bytes.HasSuffix(out, []byte("\n")) {
			plain = bytes.TrimLeft(plain, " \t")
		}
		out, plain = join(join(out, markdown.Escape(string(plain))), then), plain[:0]
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.RawHTML:
		case *ast.String:
			plain = append(plain, node.Value...)
		case *ast.Text:
			// A line is not broken where the source is, since a comment on GitHub would keep the break.
			if plain = append(plain, unescape(node.Value(w.source))...); node.HardLineBreak() {
				flush("\\\n")
			} else if node.SoftLineBreak() {
				plain = append(plain, ' ')
			}
		default:
			flush(w.inline(node))
		}
	}
	flush("")
	return string(out)
}

// join appends Markdown, and keeps the characters that meet from making an image, a link or a longer fence.
func join(out []byte, next string) []byte {
	if len(out) > 0 && next != "" {
		switch string(out[len(out)-1:]) + next[:1] {
		case "![":
			out = append(out[:len(out)-1], `\!`...)
		case "](", "]:":
			out = append(out, '\\')
		case "``":
			out = append(out, ' ')
		}
	}
	return append(out, next...)
}

func (w *markdownWriter) inline(node ast.Node) string {
	switch node := node.(type) {
	case *directive:
		return markdown.Figure(node.figure)
	case *inlineMath:
		// GitHub reads TeX in a code span as it is, and any other reader shows it as code.
		return "$" + w.code(node.tex) + "$"
	case *ast.CodeSpan:
		return w.code(w.text(node))
	case *ast.Emphasis:
		return strings.Repeat("*", node.Level) + w.inlines(node) + strings.Repeat("*", node.Level)
	case *east.Strikethrough:
		return "~~" + w.inlines(node) + "~~"
	case *ast.Link:
		return w.link("", node, w.inlines(node), node.Destination, node.Title)
	case *ast.Image:
		return w.link("!", node, markdown.Escape(w.text(node)), node.Destination, node.Title)
	case *ast.AutoLink:
		return w.link("", node, markdown.Escape(string(node.Label(w.source))), autoLinkURL(node, w.source), nil)
	case *east.FootnoteLink:
		return fmt.Sprintf("[^%d]", node.Index)
	case *east.TaskCheckBox:
		if node.IsChecked {
			return "[x] "
		}
		return "[ ] "
	}
	return ""
}

func (w *markdownWriter) code(text string) string {
	code := report.Figure{Text: text, IsName: true}
	if w.inCell {
		return markdown.Cell(report.Cell{Figure: code})
	}
	return markdown.Figure(code)
}

func (w *markdownWriter) link(sign string, node ast.Node, text string, destination, title []byte) string {
	if address, ok := w.addresses[node]; ok {
		destination = []byte(address)
	}
	address := safeURL(destination)
	if address == "" {
		return text
	}
	address = strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", `\`, "%5C", "&", "&amp;").Replace(address)
	if len(title) > 0 {
		address += ` "` + strings.ReplaceAll(markdown.Escape(unescape(title)), `"`, `\"`) + `"`
	}
	return sign + "[" + text + "](" + address + ")"
}
