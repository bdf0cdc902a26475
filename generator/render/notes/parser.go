package notes

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newParser returns CommonMark with directives and mathematics, and with no HTML but comments. Anything else in
// angle brackets stays text, where goldmark would drop it: vector<int> is a name here, not a tag.
func newParser() parser.Parser {
	blocks, inlines := parser.DefaultBlockParsers(), parser.DefaultInlineParsers()
	for i, p := range blocks {
		if p.Value == parser.NewHTMLBlockParser() {
			blocks[i].Value = commentBlocks{parser.NewHTMLBlockParser()}
		}
	}
	for i, p := range inlines {
		if p.Value == parser.NewRawHTMLParser() {
			inlines[i].Value = inlineComments{parser.NewRawHTMLParser()}
		}
	}
	return parser.NewParser(
		parser.WithBlockParsers(append(blocks, util.Prioritized(mathBlockParser{}, 750))...),
		parser.WithInlineParsers(append(inlines, util.Prioritized(directiveParser{}, 150), util.Prioritized(inlineMathParser{}, 150))...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

func atComment(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
}

var commentEnd = []byte("-->")

type commentBlocks struct{ parser.BlockParser }

func (p commentBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// A comment that closes on its line is left to be inline, or the rest of the line would go with it.
	line, _ := reader.PeekLine()
	if _, after, _ := bytes.Cut(line, commentEnd); !atComment(reader) || !util.IsBlank(after) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (p commentBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	first := node.Lines().At(0)
	if before, after, _ := bytes.Cut(line, commentEnd); !util.IsBlank(after) && !bytes.Contains(first.Value(reader.Source()), commentEnd) {
		reader.Advance(len(before) + len(commentEnd))
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

type inlineComments struct{ parser.InlineParser }

func (p inlineComments) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if !atComment(reader) {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, pc)
}
