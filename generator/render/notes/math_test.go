package notes_test

import (
	"fmt"
	"strings"
	"testing"

	"benchbook/generator/render/notes"
)

func TestMathAndCode(t *testing.T) {
	p := newProject(t)
	for source, want := range map[string]string{
		`Cost is $O(n \log n) < a_1 * b_2 * c$.`:              `<p>Cost is <code class="math">O(n \log n) &lt; a_1 * b_2 * c</code>.</p>`,
		"As GitHub has it: $`a|b`$":                           `<p>As GitHub has it: <code class="math">a|b</code></p>`,
		"So\n$$\na\n- b\n$$\nholds":                           "<p>So</p>\n<pre class=\"math\" tabindex=\"0\">a\n- b</pre>\n<p>holds</p>",
		"$$ x^2 $$":                                           `<pre class="math" tabindex="0">x^2</pre>`,
		"```math\nx^2\n```":                                   `<pre class="math" tabindex="0">x^2</pre>`,
		"It costs $5 a run, or $10 at night.":                 "<p>It costs $5 a run, or $10 at night.</p>",
		"From $5-$10, in US$ or $HOME/$USER":                  "<p>From $5-$10, in US$ or $HOME/$USER</p>",
		`\$x\$ and ` + "`$y$`":                                "<p>$x$ and <code>$y$</code></p>",
		"${{ value time benchmark=Sort version=old }}/$ each": "<p>$120 ms/$ each</p>",
		"```go\nreturn\n```":                                  `<pre tabindex="0"><code class="language-go"><span class="code-keyword">return</span>` + "\n</code></pre>",
		"---\n\nA rule: no more\n\n---":                       "<hr>\n<p>A rule: no more</p>\n<hr>",
	} {
		n, err := p.read(source)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimSpace(string(n.HTML(plainPage{}))); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestMathInMarkdown(t *testing.T) {
	n, _ := newProject(t).read("So $a_1 < b$:\n\n$$\nx^2\n$$")
	if got, want := n.Markdown(plainPage{}), "So $`a_1 < b`$:\n\n```math\nx^2\n```"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFrontMatter(t *testing.T) {
	const want = "{Sorting 2026-03-31 2026-04-02 [first second] [go] false}"
	for _, source := range []string{
		"---\r\ntitle: Sorting\r\ndate: 2026-03-31T10:00:00Z\r\nupdated: 2026-04-02\r\nauthors: [first, second]\r\ntags: go\r\n---\r\n",
		"+++\ntitle = 'Sorting'\ndate = 2026-03-31\nlastmod = '2026-04-02'\nauthor = ['first', 'second']\ntags = ['go']\nweight = 3\n+++\n",
	} {
		front, length := notes.ReadFrontMatter([]byte(source + "Text"))
		if got := fmt.Sprint(front); got != want || length != len(source) {
			t.Errorf("got %s in %d bytes, want %s in %d", got, length, want, len(source))
		}
	}
}
