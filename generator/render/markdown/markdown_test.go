package markdown

import (
	"bytes"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"benchbook/generator/report"
)

var awkward = []string{
	"a|b", `a\|b`, "`tick`", "``", "*a* _b_ ~c~ snake_case", "<script>x</script>", "[a](javascript:b)", "![a](b)", "&amp;",
	"# title", "- item", "1. item", "> quote", "---", "$x$", "@user", "#12", "https://example.com", "www.example.com", "a@example.com", `end\`,
}

func render(t *testing.T, source string) string {
	var out bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte(source), &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// visible returns the text of HTML that has no elements within it.
func visible(markup string) string {
	if strings.Contains(markup, "<") {
		return "markup: " + markup
	}
	return strings.ReplaceAll(html.UnescapeString(markup), "\u2060", "")
}

func TestTextStaysText(t *testing.T) {
	mention := regexp.MustCompile(`[@#]\w`)
	for _, text := range awkward {
		got := strings.TrimSuffix(strings.TrimPrefix(render(t, Escape(text)), "<p>"), "</p>\n")
		if visible(got) != text || mention.MatchString(html.UnescapeString(got)) {
			t.Errorf("%q renders as %q", text, got)
		}
	}
}

func TestNamesStayInTheirCell(t *testing.T) {
	cell := regexp.MustCompile(`<td[^>]*><code>(.*)</code></td>\n<td[^>]*>next</td>`)
	for _, name := range awkward {
		got := render(t, Table(&report.Table{
			Columns: []report.Column{{Name: name}, {Name: "other"}},
			Rows:    []report.Row{report.NewRow(report.Cell{Figure: report.Figure{Text: name, IsName: true}}, report.Cell{Figure: report.Figure{Text: "next"}})},
		}))
		if match := cell.FindStringSubmatch(got); match == nil || visible(match[1]) != name {
			t.Errorf("%q renders as %q", name, got)
		}
	}
}
