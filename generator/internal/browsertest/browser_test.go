package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"benchbook/generator"
)

const patience = 30 * time.Second

// missing skips a test that lacks a tool, except in CI, which must have them all.
func missing(t testing.TB, advice string) {
	if t.Helper(); os.Getenv("CI") == "true" {
		t.Fatal(advice)
	}
	t.Skip(advice)
}

func check(t testing.TB, err error) {
	if t.Helper(); err != nil {
		t.Fatal(err)
	}
}

// writeProject returns the config of a project made of some files.
func writeProject(t testing.TB, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return filepath.Join(dir, "config.toml")
}

// build returns the folder of a built site, and its address on disk.
func build(t testing.TB, config string) (dir, root string) {
	dir = filepath.Join(t.TempDir(), "site")
	_, _, err := generator.Build(generator.BuildOptions{Config: config, Output: dir})
	check(t, err)
	return dir, addressOf(dir)
}

func addressOf(dir string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"}).String()
}

// An engine is what the tests need of any browser.
type engine interface {
	navigate(address string) error
	// evaluate awaits an expression, and returns its value as a string.
	evaluate(expression string) (string, error)
	clickAt(x, y float64) error
	press(keys string) error
	print() (pdf []byte, err error)
}

type chromium struct{ ctx context.Context }

func (c chromium) navigate(address string) error {
	return chromedp.Do(c.ctx, chromedp.Navigate(address))
}
func (c chromium) clickAt(x, y float64) error { return chromedp.Do(c.ctx, chromedp.MouseClickXY(x, y)) }
func (c chromium) press(keys string) error    { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromium) evaluate(expression string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c chromium) print() ([]byte, error) {
	printed, err := chromedp.Call(c.ctx, page.PrintToPDF, page.PrintToPDFParams{})
	return printed.Data, err
}

// A tab shows the pages of one site.
type tab struct {
	testing.TB
	engine engine
	ctx    context.Context // for what only Chromium does
	root   string
}

// newTab starts Chromium. It fails the test if a page logs an error, or asks for anything from outside its site.
func newTab(t testing.TB, root string) *tab {
	path, err := exec.LookPath("chromium")
	if err != nil {
		if path, err = exec.LookPath("google-chrome"); err != nil {
			missing(t, "install chromium to run the browser tests")
		}
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var mu sync.Mutex
	var faults []string
	fault := func(what ...any) {
		mu.Lock()
		defer mu.Unlock()
		faults = append(faults, fmt.Sprint(what...))
	}
	t.Cleanup(func() {
		closeTab()
		closeBrowser()
		mu.Lock()
		defer mu.Unlock()
		for _, f := range faults {
			t.Error(f)
		}
	})
	b := &tab{t, chromium{ctx}, ctx, root}
	b.do()
	check(t, chromedp.Listen(ctx, func(event any) {
		switch e := event.(type) {
		case *runtime.EventExceptionThrown:
			fault("exception: ", e.ExceptionDetails.Text, " in ", e.ExceptionDetails.URL, ":", e.ExceptionDetails.LineNumber+1)
		case *runtime.EventConsoleAPICalled:
			fault("console.", e.Type, " was called")
		case *log.EventEntryAdded:
			if e.Entry.Level == "error" {
				fault(e.Entry.Text, " ", e.Entry.URL)
			}
		case *network.EventRequestWillBeSent:
			if to := e.Request.URL; !strings.HasPrefix(to, root) && !strings.HasPrefix(to, "data:") && !strings.HasPrefix(to, "blob:") {
				fault("request for ", to)
			}
		}
	}))
	return b
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	check(b.TB, chromedp.Do(b.ctx, actions...))
}

func (b *tab) open(page string) { b.Helper(); check(b.TB, b.engine.navigate(b.root+page)) }

func (b *tab) press(keys string) { b.Helper(); check(b.TB, b.engine.press(keys)) }

func (b *tab) setScheme(scheme string) {
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	check(b.TB, err)
}

// inScope lets an expression use $ for the first match of a selector, $$ for all, and texts for
// the text of those that are shown.
func inScope(expression string) string {
	return `(async ($, $$, texts = s => $$(s).filter(e => e.checkVisibility()).map(e => e.textContent.trim()).join("|")) => (` + expression +
		`))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])`
}

func evaluate[T any](b *tab, expression string) T {
	b.Helper()
	text, err := b.engine.evaluate(inScope(expression) + ".then(value => JSON.stringify(value ?? null))")
	check(b.TB, err)
	var value T
	check(b.TB, json.Unmarshal([]byte(text), &value))
	return value
}

// expect waits for an expression to have a value, through any reload of the page.
func (b *tab) expect(expression string, want any) {
	b.Helper()
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		got, err := b.engine.evaluate(inScope("String(" + expression + ")"))
		if err == nil && got == fmt.Sprint(want) {
			return
		} else if time.Since(start) > patience {
			b.Fatalf("%s is %q, want %q (error: %v)", expression, got, fmt.Sprint(want), err)
		}
	}
}

// middle scrolls to the element that an expression gives, and returns its middle.
func (b *tab) middle(element string) (x, y float64) {
	b.Helper()
	at := evaluate[[]float64](b, `(e => {
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+element+`)`)
	return at[0], at[1]
}

// point moves the mouse to the middle of the element that an expression gives.
func (b *tab) point(element string) (x, y float64) {
	b.Helper()
	x, y = b.middle(element)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	return x, y
}

func (b *tab) click(selector string) {
	b.Helper()
	element := fmt.Sprintf("$(%q)", selector)
	b.expect(element+" !== null", true) // a single file's scripts may not have run yet
	check(b.TB, b.engine.clickAt(b.middle(element)))
}

// hoverOverData moves the mouse across the page's first chart until it has a tooltip.
func (b *tab) hoverOverData() {
	b.Helper()
	b.expect(`$(".chart.live") !== null`, true)
	b.point(`$(".chart.live")`)
	box := evaluate[[]float64](b, `(r => [r.x, r.y, r.width, r.height])($(".chart.live").getBoundingClientRect())`)
	for y := box[3] / 2; y < box[3]; y += 7 {
		for x := box[2] * 0.4; x < box[2]; x += box[2] / 5 {
			b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, box[0]+x, box[1]+y))
			if evaluate[bool](b, `texts(".chart-tip") !== ""`) {
				return
			}
		}
	}
	b.Fatal("the chart has no tooltip")
}
