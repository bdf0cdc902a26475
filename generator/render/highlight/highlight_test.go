package highlight

import (
	"html"
	"regexp"
	"testing"
)

func TestHTML(t *testing.T) {
	for _, c := range []struct{ code, language, want string }{
		{"return `<b>` // 1\n", "Go", `<span class="code-keyword">return</span> <span class="code-string">` +
			"`&lt;b&gt;`" + `</span> <span class="code-comment">// 1</span>` + "\n"},
		{"-a\n+b\n", "diff", `<span class="code-number">-a` + "\n" + `</span><span class="code-string">+b` + "\n</span>"},
		{"f(x)", "go", `<span class="code-name">f</span>(x)`},
		{"a < b\n", "no-such-language", "a &lt; b\n"},
	} {
		if got := HTML(c.code, c.language); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.language, got, c.want)
		}
	}
}

func TestEveryLanguageKeepsItsText(t *testing.T) {
	const code = "int main() { return \"</code><script>\" + 1; } # é\n"
	span := regexp.MustCompile(`</?span[^>]*>`)
	for language := range lexers() {
		if tokenize(code, language) == nil {
			t.Errorf("%s has no working lexer", language)
		}
		if got := span.ReplaceAllString(HTML(code, language), ""); got != html.EscapeString(code) {
			t.Errorf("%s gives %q", language, got)
		}
	}
}
