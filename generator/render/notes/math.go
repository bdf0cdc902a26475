package notes

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxInlineMath is how many bytes are looked through for a closing dollar.
const maxInlineMath = 1000

// mathLanguage marks a fence that holds TeX, as on GitHub.
const mathLanguage = "math"

var (
	kindInlineMath = ast.NewNodeKind("InlineMath")
	kindMathBlock  = ast.NewNodeKind("MathBlock")
	doubleDollar   = []byte("$$")
)

// An inlineMath is $TeX$ within a line.
type inlineMath struct {
	ast.BaseInline
	tex string
}

func (m *inlineMath) Kind() ast.NodeKind            { return kindInlineMath }
func (m *inlineMath) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

// A mathBlock is TeX between double dollars that start and end a line.
type mathBlock struct {
	ast.BaseBlock
	tex      []byte
	isClosed bool
}

func (m *mathBlock) Kind() ast.NodeKind            { return kindMathBlock }
func (m *mathBlock) Dump(source []byte, level int) { ast.DumpHelper(m, source, level, nil, nil) }

type inlineMathParser struct{}

func (inlineMathParser) Trigger() []byte { return []byte{'$'} }

// Parse leaves prices and shell variables as text. The dollars must hug the TeX, and touch no word outside it.
func (inlineMathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	line = line[:min(len(line), maxInlineMath)]
	fence := line[:len(line)-len(bytes.TrimLeft(line, "$"))]
	if len(fence) > len(doubleDollar) || touchesDollar(reader.PrecendingCharacter()) {
		return nil
	}
	rest := line[len(fence):]
	end := indexUnescaped(rest, '$')
	if end < 0 || !bytes.HasPrefix(rest[end:], fence) {
		return nil
	}
	tex := rest[:end]
	following, _ := utf8.DecodeRune(rest[end+len(fence):])
	isHugged := len(bytes.TrimSpace(tex)) == len(tex) || len(fence) == len(doubleDollar)
	if !isHugged || touchesDollar(following) || startsWithPrice(tex) || holdsDirective(tex) || bytes.Count(tex, []byte("`"))%2 == 1 {
		return nil
	}
	reader.Advance(end + 2*len(fence))
	return &inlineMath{tex: string(bytes.Trim(tex, "` "))}
}

func touchesDollar(r rune) bool {
	return r == '$' || r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// startsWithPrice knows text such as "10, in US".
func startsWithPrice(tex []byte) bool {
	rest := bytes.TrimLeft(tex, "0123456789.,")
	return len(rest) < len(tex) && len(rest) > 2 && rest[0] == ' ' && unicode.IsLetter(rune(rest[1])) &&
		unicode.IsLetter(rune(rest[2]))
}

func indexUnescaped(s []byte, c byte) int {
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case c:
			return i
		}
	}
	return -1
}

func holdsDirective(tex []byte) bool {
	start := bytes.Index(tex, []byte("{{"))
	return start >= 0 && opening().Match(tex[start:])
}

type mathBlockParser struct{}

func (mathBlockParser) Trigger() []byte             { return []byte{'$'} }
func (mathBlockParser) CanInterruptParagraph() bool { return true }
func (mathBlockParser) CanAcceptIndentedLine() bool { return false }

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	rest, opens := bytes.CutPrefix(bytes.TrimSpace(line), doubleDollar)
	tex, closes := bytes.CutSuffix(rest, doubleDollar)
	isSentence := !closes && len(rest) > 0 && !bytes.Contains(rest, []byte(`\`))
	if !opens || isSentence || bytes.Contains(tex, doubleDollar) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &mathBlock{tex: bytes.Clone(tex), isClosed: closes}, parser.NoChildren
}

// Continue stops at a blank line, so that a missing end swallows no more than a paragraph.
func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	m := node.(*mathBlock)
	line, _ := reader.PeekLine()
	if m.isClosed || util.IsBlank(line) {
		return parser.Close
	}
	line, m.isClosed = bytes.CutSuffix(bytes.TrimSpace(line), doubleDollar)
	m.tex = append(append(m.tex, '\n'), line...)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

func (mathBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

// markMath turns fences of TeX into blocks of it, and notes whether there is any mathematics.
func (n *Note) markMath() {
	for _, fence := range find[*ast.FencedCodeBlock](n.root) {
		if string(fence.Language(n.source)) == mathLanguage {
			fence.Parent().ReplaceChild(fence.Parent(), fence, &mathBlock{tex: fence.Lines().Value(n.source)})
		}
	}
	n.HasMath = find[*mathBlock](n.root) != nil || find[*inlineMath](n.root) != nil
}

// Until a script sets it, the TeX stands as code, which is also what is read with scripts off.

func inlineMathEnds(node ast.Node, _ []byte) (open, close string) {
	return `<code class="math">` + html.EscapeString(node.(*inlineMath).tex), "</code>"
}

func mathBlockEnds(node ast.Node, _ []byte) (open, close string) {
	return `<pre class="math" tabindex="0">` + html.EscapeString(strings.TrimSpace(string(node.(*mathBlock).tex))), "</pre>\n"
}
