package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/render/html"
)

// markup would add an element, run a script or be filled in, wherever it was not kept as text.
const markup = `=1"></script></title></svg><!--<img class=planted src=x onerror=window.ran=1>{{.Title}}{b}{a|x}${1}__f__&lt;`

func TestTextStaysText(t *testing.T) {
	results := ""
	for i := range 12 {
		results += fmt.Sprintf(`{"benchmark":%q,"version":%q,%q:%d}`+"\n", markup+string(rune('a'+i/2)), markup+string(rune('x'+i%2)), markup+" (ms)", 100+i)
	}
	configFile := writeProject(t, map[string]string{
		"runs.jsonl": results,
		"notes.md": "## " + markup + "\n\nneedle `" + markup + "`\n\n<script>window.ran=1</script>\n\n" +
			"[a](javascript:window.ran=1) [b](JaVaScRiPt&colon;window.ran=1) <javascript:window.ran=1> ![c](javascript:window.ran=1)\n",
		"config.toml": strings.ReplaceAll(`title = X
description = X
base_url = "https://example.com/"
[[experiment]]
id = "text"
title = X
tags = [X]
notes = "notes.md"
data = [{ path = "runs.jsonl" }]
compare = [{ by = "version", title = X }]
view = [{ title = X, kind = "bars", x = "benchmark", series = ["version"] }, { title = X, kind = "table" }]
claim = [{ text = X, holds = "ratio > 0" }]
`, "X", "'"+markup+"'"),
	})
	dir, root := build(t, configFile)
	writeStandalone(t, configFile, filepath.Join(dir, "alone.html"))
	b := newTab(t, root)
	shows := func(selectors ...string) {
		t.Helper()
		for _, selector := range selectors {
			b.expect(fmt.Sprintf("texts(%q).includes(%q)", selector, markup), true)
		}
		b.expect(`window.ran ?? $(".planted") ?? $$("a").find(a => a.protocol === "javascript:")`, "undefined")
	}
	for _, page := range []string{"text/index.html", "alone.html"} {
		b.open(page)
		b.hoverOverData()
		shows(".chart-tip", "h1", ".tag", ".finding", ".claims summary", "figcaption", "th", "td", "code")
		b.click("td[data-o]")
		shows("dialog")
		b.press(kb.Escape)
		if _, text := b.downloadCSV(); !strings.Contains(text, `"'=1`) || strings.Contains(text, `"=`) {
			t.Errorf("a spreadsheet would find a formula in %q", text)
		}
	}
	b.open("index.html?q=needle")
	b.expect(`texts(".excerpt").includes("</script>")`, true)
	shows("h1", ".standfirst", ".entries h2", ".tag")
	b.open("404.html")
	shows(".standfirst")
}

func writeStandalone(t *testing.T, configFile, path string) {
	project, err := config.Load(configFile)
	check(t, err)
	defer project.Files.Close()
	page, err := (&generator.Run{Files: project.Files, Experiment: project.Experiments[0]}).Page()
	check(t, err)
	s, err := html.New(project, false)
	check(t, err)
	html, err := s.Standalone(page, false)
	check(t, err)
	check(t, os.WriteFile(path, html, 0o666))
}
