package notes_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/config"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

type project struct {
	files    *config.Files
	analysis *analysis.Result
}

func newProject(t *testing.T) project {
	dir := filepath.Join(t.TempDir(), "project")
	os.Mkdir(dir, 0o777)
	for name, text := range map[string]string{
		"config.toml": `experiment = [{ id = "sort", data = [{ path = "runs.csv" }], compare = [{ by = "version" }], view = [{ id = "bars", kind = "bars" }] }]`,
		"runs.csv":    "benchmark,version,time (ms)\nSort,old,120\nSort,new,90\nBig Map,old,10\nBig Map,new,20\n",
		"plot.png":    "picture", "../private.png": "private",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	site, err := config.Load(filepath.Join(dir, "config.toml"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(site.Files.Close)
	a, err := (&generator.Run{Files: site.Files, Experiment: site.Experiments[0]}).Analyze()
	if err != nil {
		t.Fatal(err)
	}
	return project{site.Files, a}
}

func (p project) read(source string) (*notes.Note, error) {
	r, _ := report.New(p.analysis)
	return notes.Bind(p.files, "notes.md", []byte(source), r, nil)
}

// plainPage is both a Page and a Document.
type plainPage struct{}

func (plainPage) AppendFigure(b []byte, f report.Figure) []byte { return append(b, f.Text...) }
func (plainPage) AppendView(b []byte, id string) []byte         { return append(b, "VIEW "+id...) }
func (plainPage) View(id string) string                         { return "VIEW " + id }
func (plainPage) ImageURL(*notes.Image) string                  { return "image.png" }

func (plainPage) LinkURL(link *notes.Link) string {
	if link.Path == "other" {
		return "https://example.com/other/"
	}
	return ""
}

func TestRendering(t *testing.T) {
	p := newProject(t)
	for _, test := range []struct{ name, source, html, markdown string }{
		{"value", "It takes {{ value time benchmark=Sort version=new }}.", "<p>It takes 90 ms.</p>", "It takes 90 ms."},
		{"quoted and wrapped", "{{ ratio time\nbenchmark=\"Big Map\"}}", "<p>2.00×</p>", "2.00×"},
		{"code stays text", "`{{ value time }}`", "<code>{{ value time }}</code>", "`{{ value time }}`"},
		{"fence stays text", "~~~go\n{{ value x }}\n```\n~~~", "{{ value x }}", "``````go\n{{ value x }}\n```\n``````"},
		{"another template", "{{ .Name }}", "<p>{{ .Name }}</p>", "{{ .Name }}"},
		{"view within a paragraph", "a {{ view bars }} b", "<p>a </p>\nVIEW bars<p> b</p>", "a\n\nVIEW bars\n\nb"},
		{"tags are text", "<script>x()</script> vector<int>", "&lt;script&gt;x()&lt;/script&gt; vector&lt;int&gt;", `\<script\>x()\</script\> vector\<int\>`},
		{"entities are text", "&lt;b&gt;", "&lt;b&gt;", `\<b\>`},
		{"comments", "a <!-- x -->b\n\n<!-- x\n\nx -->\n\nc", "<p>a b</p>\n<p>c</p>", "a b\n\nc"},
		{"text after a comment", "<!-- x --> a\n\n<!-- x\n\nx --> b", "<p> a</p>\n<p>b</p>", "a\n\nb"},
		{"script link", "[a](JavaScript:x) [b](java&#115;cript:x)", "<p>a b</p>", "a b"},
		{"web link", `[a](https://example.com/f(1)?a&b "T")`, `<a href="https://example.com/f(1)?a&amp;b" title="T">a</a>`, `[a](https://example.com/f%281%29?a&amp;b "T")`},
		{"project links", "[a](other) [b](gone)", `<a href="https://example.com/other/">a</a> b`, "[a](https://example.com/other/) b"},
		{"image", "![A plot](plot.png)", `<img src="image.png" alt="A plot"><figcaption>A plot</figcaption>`, "![A plot](image.png)\n\nA plot"},
		{"remote image", "![a](https://example.com/a.png)", `<a href="https://example.com/a.png">a</a>`, "[a](https://example.com/a.png)"},
		{"badge", "[![a](https://example.com/a.png)](https://example.com/)", `<p><a href="https://example.com/">a</a></p>`, "[a](https://example.com/)"},
		{"headings", "# A\n\n## B\n\n# A", `<h2 id="a-1">`, "## A\n\n### B\n\n## A"},
		{"callout", "> [!tip]\n> a\n>\n> b", `<div class="callout tip"`, "> [!TIP]\n> a\n>\n> b"},
		{"lists", "3. a\n   - [x] b\n4. *c* ~~d~~", `<ol start="3">`, "3. a\n   - [x] b\n4. *c* ~~d~~"},
		{"table", "a|b\n-|-:\n`x\\|y`|p\\|q", "<code>x|y</code>", "| a | b |\n|---|--:|\n| `x\\|y` | p\\|q |"},
		{"footnote", "a[^n]\\(b)\n\n[^n]: c\n\n    d", `id="fn:1"`, "a[^1]\\(b)\n\n[^1]: c\n\n    d"},
		{"list in a footnote", "a[^n]\n\n[^n]: 1.     <b>", "&lt;b&gt;", "a[^1]\n\n[^1]:\n    1. ```\n       <b>\n       ```"},
		{"carriage returns", "# A\r\rb\r\r- c\r- d\r", "<li>c</li>", "## A\n\nb\n\n- c\n- d"},
		{"line breaks", "a\r\nb  \r\nc", "b<br>", "a b\\\nc"},
	} {
		note, err := p.read(test.source)
		if err != nil {
			t.Errorf("%s: %v", test.name, err)
			continue
		}
		if got := string(note.HTML(plainPage{})); !strings.Contains(got, test.html) {
			t.Errorf("%s: HTML is %q, want %q in it", test.name, got, test.html)
		}
		if got := note.Markdown(plainPage{}); got != test.markdown {
			t.Errorf("%s: Markdown is %q, want %q", test.name, got, test.markdown)
		}
	}
}

func TestProblems(t *testing.T) {
	p := newProject(t)
	for source, want := range map[string]string{
		"a\n\né {{ value tme }}":           `notes.md:3:3: error: there is no metric "tme"`,
		"{{ valeu time }}":                 `did you mean "value"`,
		"{{ value time":                    "not closed",
		"{{ value time Sort }}":            "is not dimension=value",
		"{{ view bars }} {{ view bars }}":  "placed twice",
		"# {{ view bars }}":                "cannot stand inside",
		"a\n![](gone.png)":                 "notes.md:2:1: error: cannot read",
		"![](../private.png)":              "outside the project",
		"![](runs.csv)":                    "is not an image",
		strings.Repeat("> ", 10_000) + "a": "levels of nesting",
		"a\n\n<!-- b\n\nc":                 "notes.md:3:1: warning: this comment is not closed",
		"![](https://example.com/a.png)":   "shown as a link",
	} {
		note, err := p.read(source)
		if err == nil {
			err = note.Warnings
		}
		if !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %q, want %q", source, err, want)
		}
	}
}

func TestRelinked(t *testing.T) {
	note, _ := newProject(t).read("[a](other) [b](gone \"T\") [c] [d](#top) gone\n\n[c]: <gone>")
	note.HTML(plainPage{})
	got := note.Relinked(func(link *notes.Link) bool { return link.Path != "" })
	if want := "[a](<https://example.com/other/>) [b](<> \"T\") [c] [d](#top) gone\n\n[c]: <>"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Whatever a note holds, neither its HTML nor its Markdown, read by a renderer that allows
// anything, has a tag of the author's, a script's address or a fetch from the network.
func TestTextStaysText(t *testing.T) {
	p := newProject(t)
	pieces := []string{"<xss>", "<xss a=", "&lt;xss&gt;", "javascript:x", "(javascript:x)", "<javascript:x>", "(https://example.com/a.png)",
		"`", "``", "```", "`a`", "`` `<xss> ``", "~~~", "*", "_", "[", "]", "[a]", "(", ")", "()", "!", `\`, "|", "\n-|-\n", "<!--", "-->", "<!-- -->",
		"\n", "\n\n", " ", "    ", "> ", "- ", "1. ", "# ", "[^a]", "\n\n[^a]: ", ":", `"`, "a", "{{ ratio time benchmark=Sort }}"}
	lenient := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(html.WithUnsafe()))
	unsafe := regexp.MustCompile(`<xss|<!--|(?:href|src)="javascript|src="http`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		source := ""
		for range 1 + random.IntN(14) {
			source += pieces[random.IntN(len(pieces))]
		}
		note, err := p.read(source)
		if err != nil {
			continue
		}
		rendered := bytes.NewBuffer(note.HTML(plainPage{}))
		markdown := note.Markdown(plainPage{})
		if lenient.Convert([]byte(markdown), rendered); unsafe.Match(rendered.Bytes()) {
			t.Fatalf("%q becomes %q, and %q", source, markdown, rendered)
		}
	}
}
