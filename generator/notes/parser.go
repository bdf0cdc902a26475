package notes

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newParser returns CommonMark with directives, and with no HTML but comments. Anything else in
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
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(append(inlines, util.Prioritized(directiveParser{}, 150))...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	)
}

func atComment(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	return bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("<!--"))
}

type commentBlocks struct{ parser.BlockParser }

func (p commentBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if !atComment(reader) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

type inlineComments struct{ parser.InlineParser }

func (p inlineComments) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	if !atComment(reader) {
		return nil
	}
	return p.InlineParser.Parse(parent, reader, pc)
}
