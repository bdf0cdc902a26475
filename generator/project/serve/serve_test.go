package serve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"benchbook/generator/diag"
)

const experiment = "notes = 'notes.md'\ndata = [{ path = 'runs/*.csv' }]\ncompare = [{ by = 'version' }]\n"

// A project is a site on disk that is being served.
type project struct {
	testing.TB
	*Server
	dir string
}

func newProject(t testing.TB, ids ...string) *project {
	p := &project{TB: t, dir: t.TempDir()}
	p.write("config.toml", "include = ['reports/*/experiment.toml']\n")
	for _, id := range ids {
		p.add(id)
	}
	return p
}

func (p *project) add(id string) {
	results := "benchmark,version,time (ms)\n"
	for i := range 100 {
		results += fmt.Sprintf("case%c,%s,%d\n", 'a'+i%10, []string{"old", "new"}[i/50], 100+i)
	}
	p.write("reports/"+id+"/runs/1.csv", results)
	p.write("reports/"+id+"/notes.md", "Notes on "+id)
	p.write("reports/"+id+"/experiment.toml", experiment)
}

func (p *project) serve() *project {
	var err error
	p.Server, err = Start(Options{Config: p.path("config.toml")})
	p.check(err)
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- p.Run(ctx, func(diag.List, time.Duration) {}) }()
	p.Cleanup(func() {
		cancel()
		p.check(<-done)
	})
	return p
}

func (p *project) check(err error) {
	if p.Helper(); err != nil {
		p.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, text string) {
	p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.check(os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *project) rename(from, to string) { p.check(os.Rename(p.path(from), p.path(to))) }

func (p *project) get(address string) string {
	response, err := http.Get(p.URL + address)
	p.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	p.check(err)
	return string(body)
}

// await waits until a page holds each text, and none of those that start with "!".
func (p *project) await(address string, texts ...string) {
	p.Helper()
	for timeout := time.After(30 * time.Second); ; {
		replaced := p.handler.current.Load().replaced
		body, holds := p.get(address), true
		for _, text := range texts {
			text, unwanted := strings.CutPrefix(text, "!")
			holds = holds && strings.Contains(body, text) != unwanted
		}
		if holds {
			return
		}
		select {
		case <-replaced:
		case <-timeout:
			p.Fatalf("/%s never came to hold %q; problems: %v", address, texts, p.handler.current.Load().problems)
		}
	}
}

const (
	banner   = "serve.problems"
	noBanner = "!" + banner
)

func TestEditsShow(t *testing.T) {
	p := newProject(t, "a", "b").serve()
	untouched := p.handler.current.Load().pages["b"]

	p.write("reports/a/notes.md", "Written in place")
	p.await("a/", "Written in place")
	for _, text := range []string{"Saved by rename", "Saved by rename again"} {
		p.write("reports/a/.notes.md.tmp", text)
		p.rename("reports/a/.notes.md.tmp", "reports/a/notes.md")
		p.await("a/", text)
	}
	p.write("reports/a/experiment.toml", "title = 'Retitled'\ndraft = true\n"+experiment)
	p.await("", "Retitled", "Draft")

	p.write("reports/a/runs/2.csv", "benchmark,version,time (ms)\nLate,new,1\n")
	p.await("a/", "Late")
	p.check(os.Remove(p.path("reports/a/runs/2.csv")))
	p.await("a/", "!Late")

	p.write("reports/a/notes.md", "![Plan](../../art/deep/down/plan.svg)")
	p.await("a/", banner, "plan.svg")
	p.write("art/deep/down/plan.svg", "<svg/>")
	p.await("a/", noBanner, "image-")
	_, image, _ := strings.Cut(p.get("a/"), `src="image-`)
	p.write("art/deep/down/plan.svg", "<svg></svg>")
	p.await("a/", noBanner, "!"+image[:12])

	p.write("assets/custom.css", "body { color: teal }")
	p.await("assets/custom.css", "teal")
	if p.handler.current.Load().pages["b"] != untouched {
		t.Error("a page was rebuilt for edits that do not concern it")
	}
	p.write("templates/method.html", "Our own method")
	p.await("b/", "Our own method")
	p.write("config.toml", "title = 'Renamed site'\ninclude = ['reports/*/experiment.toml']\n")
	p.await("b/", "Renamed site")
}

func TestADescriptionIsWatched(t *testing.T) {
	p := newProject(t)
	p.write("reports/a/experiment.toml", "[[data]]\npath = 'run.log'\n")
	p.write("reports/a/run.log", "churn<<42.5>>\n")
	p.serve()
	for _, metric := range []string{"Stirring", "Whisking"} {
		const description = "name = 'churn'\nsignature = 'churn'\nlines = '<<{%[1]s}>>'\n[metrics]\n%[1]s = 'ms'\n"
		p.write("formats/churn.toml", fmt.Sprintf(description, metric))
		p.await("a/", noBanner, metric)
	}
}

func TestExperimentsComeAndGo(t *testing.T) {
	p := newProject(t).serve()
	p.await("", "no experiments yet")
	p.add("a")
	p.write("reports/a/notes.md", "[Next](../b/)")
	p.await("a/", "leads nowhere")
	p.add("b")
	p.await("a/", noBanner, `href="../b/index.html"`)

	p.rename("reports/a", "reports/c")
	p.await("", noBanner, `data-id="c"`, `!data-id="a"`)
	p.write("reports/c/runs/1.csv", "benchmark,version,time (ms)\nMoved,old,1\nMoved,new,2\n")
	p.await("c/", "Moved")
	p.check(os.RemoveAll(p.path("reports/c")))
	p.await("c/", "Page not found", noBanner)
	p.add("c")
	p.await("c/", "Notes on c")
}

func TestErrorsKeepTheLastGoodSite(t *testing.T) {
	p := newProject(t, "a").serve()
	p.write("templates/index.html", "Our own index")
	p.await("", "Our own index")
	for _, test := range []struct{ file, broken, address, kept, message string }{
		{"reports/a/notes.md", "{{ value <b>speed</b> }}", "a/", "Notes on a", "&lt;b&gt;speed"},
		{"reports/a/experiment.toml", "title = ", "a/", "Notes on a", "experiment.toml:1"},
		{"config.toml", "[", "a/", "Notes on a", "config.toml:1"},
		{"templates/index.html", "{{ if }}", "", "Our own index", "index.html:1"},
		{"templates/index.html", "{{ .Absent }}", "", "Our own index", "Absent"},
	} {
		good, err := os.ReadFile(p.path(test.file))
		p.check(err)
		// An editor that saves in place leaves an empty file for a moment, and that may be a good one.
		p.write(".next", test.broken)
		p.rename(".next", test.file)
		p.await(test.address, banner, test.kept, test.message)
		p.write(test.file, string(good))
		p.await(test.address, noBanner, test.kept)
	}
}

func TestStartsDespiteErrors(t *testing.T) {
	p := newProject(t, "a")
	p.write("config.toml", "[")
	p.serve().await("", banner, scriptPath)
	p.write("config.toml", "include = ['reports/*/experiment.toml']\n")
	p.await("a/", noBanner, "Notes on a")
}

func TestServesOnlyTheSiteOnLoopback(t *testing.T) {
	p := newProject(t, "a").serve()
	if !strings.HasPrefix(p.URL, "http://127.0.0.1:") {
		t.Errorf("listens at %s", p.URL)
	}
	for _, test := range []struct {
		method, host, path string
		want               int
	}{
		{"GET", "localhost:8000", "/a/", 200},
		{"GET", "[::1]:8000", "/assets/site.css", 200},
		{"GET", "127.0.0.1", "/a", 302},
		{"GET", "example.com", "/", 403},
		{"GET", "localhost.example.com:8000", "/", 403},
		{"GET", "127.0.0.1.example.com", eventsPath, 403},
		{"GET", "", "/", 403},
		{"POST", "localhost", "/", 405},
		{"GET", "localhost", "/config.toml", 404},
		{"GET", "localhost", "/reports/a/runs/1.csv", 404},
		{"GET", "localhost", "/a/notes.md", 404},
		{"GET", "localhost", "/a/%2e%2e/config.toml", 404},
	} {
		request, response := httptest.NewRequest(test.method, test.path, nil), httptest.NewRecorder()
		request.Host = test.host
		if p.handler.ServeHTTP(response, request); response.Code != test.want {
			t.Errorf("%v: got status %d", test, response.Code)
		}
	}
}

// BenchmarkEdit times from saving a file to having its new page, by way of the event that a
// browser waits for.
func BenchmarkEdit(b *testing.B) {
	p := newProject(b)
	for i := range 1000 {
		p.add(fmt.Sprint("e", i))
	}
	response, err := http.Get(p.serve().URL + eventsPath[1:])
	p.check(err)
	defer response.Body.Close()
	events := bufio.NewScanner(response.Body)
	events.Scan()
	edits := 0
	for _, file := range []struct{ name, text string }{{"notes.md", "%s"}, {"experiment.toml", "title = '%s'\n" + experiment}} {
		b.Run(file.name, func(b *testing.B) {
			for b.Loop() {
				edits++
				mark := fmt.Sprintf("Edit %d.", edits)
				p.write("reports/e500/"+file.name, fmt.Sprintf(file.text, mark))
				for events.Scan() && (events.Text() == "" || !strings.Contains(p.get("e500/"), mark)) {
				}
			}
		})
	}
}

func TestALinkToADraftIsRefusedAsBuildRefusesIt(t *testing.T) {
	p := newProject(t, "a", "b")
	p.write("reports/b/experiment.toml", "draft = true\n"+experiment)
	p.write("reports/a/notes.md", "[Next](../b/)")
	p.serve().await("a/", banner, "leads to a draft")
	p.write("reports/a/experiment.toml", "draft = true\n"+experiment)
	p.await("a/", noBanner, `href="../b/index.html"`)
}

func TestEditsBehindSymbolicLinksShow(t *testing.T) {
	p := newProject(t, "a", "b")
	link := func(name, target string) {
		p.check(os.RemoveAll(p.path(name)))
		if err := os.Symlink(target, p.path(name)); err != nil {
			t.Skip(err)
		}
	}
	p.write("far/away/down/notes.md", "First thoughts")
	p.write("far/away/down/other.md", "Other thoughts")
	p.write(".store/look.css", "")
	p.write("assets/custom.css", "")
	link("reports/a/notes.md", "../../far/away/down/notes.md")
	link("reports/a/runs", "../b/runs")
	link("assets/custom.css", "../.store/look.css")
	p.serve()

	p.write("far/away/down/notes.md", "Second thoughts")
	p.await("a/", "Second thoughts")
	p.write("reports/b/runs/2.csv", "benchmark,version,time (ms)\nLate,new,1\n")
	p.await("a/", "Late")
	p.await("b/", "Late")
	p.write(".store/look.css", "body { color: teal }")
	p.await("assets/custom.css", "teal")
	link("reports/a/notes.md", "../../far/away/down/other.md")
	p.await("a/", "Other thoughts")
	p.write("far/away/down/other.md", "Last thoughts")
	p.await("a/", "Last thoughts")
}
