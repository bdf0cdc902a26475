package serve

import (
	"bytes"
	"crypto/rand"
	_ "embed"
	"fmt"
	"html"
	"mime"
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"benchbook/generator/diag"
)

// No experiment's id starts with an underscore.
const (
	scriptPath = "/_serve/reload.js"
	eventsPath = "/_serve/events"
)

//go:embed reload.js
var reloadScript []byte

// An edition is a snapshot that browsers are shown.
type edition struct {
	*snapshot
	version  string // unlike any from an earlier server
	replaced chan struct{}
}

// A handler answers from memory alone, so that no request can reach a file.
type handler struct {
	current    atomic.Pointer[edition]
	goodShared atomic.Pointer[files]
}

func (h *handler) show(next *snapshot) {
	if old := h.current.Swap(&edition{next, rand.Text(), make(chan struct{})}); old != nil {
		close(old.replaced)
	}
}

// isLoopback tells the user's own requests from those of a web page that pointed its name here.
func isLoopback(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	// The search index is a script, which another site's page could otherwise load and read.
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	switch {
	case !isLoopback(r.Host):
		http.Error(w, "benchbook serves only requests addressed to localhost", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the site is read-only", http.StatusMethodNotAllowed)
	case r.URL.Path == scriptPath:
		send(w, http.StatusOK, scriptPath, reloadScript)
	case r.URL.Path == eventsPath:
		h.sendVersions(w, r)
	default:
		h.sendFile(w, r)
	}
}

func (h *handler) sendVersions(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		e := h.current.Load()
		fmt.Fprintf(w, "data: %s\n\n", e.version)
		http.NewResponseController(w).Flush()
		select {
		case <-e.replaced:
		case <-r.Context().Done():
			return
		}
	}
}

func (h *handler) sendFile(w http.ResponseWriter, r *http.Request) {
	e := h.current.Load()
	name := strings.TrimPrefix(r.URL.Path, "/")
	if e.pages[name] != nil {
		http.Redirect(w, r, "/"+url.PathEscape(name)+"/", http.StatusFound)
		return
	} else if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	status, problems := http.StatusOK, slices.Clip(e.problems)
	id, _, _ := strings.Cut(name, "/")
	var data []byte
	found := false
	if p := e.pages[id]; p != nil {
		data, found = p.files[name]
	}
	if !found {
		shared, err := h.shared(e)
		problems.Add(err)
		if data, found = shared[name]; !found {
			status, name, data = http.StatusNotFound, "404.html", shared["404.html"]
		}
	}
	if name == id+"/index.html" || name == "index.html" || name == "404.html" {
		data = withPreview(data, e.version, problems)
	}
	send(w, status, name, data)
}

// shared returns the index and assets, or with an error the last that could be made.
func (h *handler) shared(e *edition) (files, error) {
	shared, err := e.shared()
	if err == nil {
		h.goodShared.Store(&shared)
	} else if good := h.goodShared.Load(); good != nil {
		shared = *good
	}
	return shared, err
}

func send(w http.ResponseWriter, status int, name string, data []byte) {
	kind := mime.TypeByExtension(path.Ext(name))
	if kind == "" {
		kind = "application/octet-stream"
	}
	w.Header().Set("Content-Type", kind)
	w.WriteHeader(status)
	w.Write(data)
}

// The style is its own, since the site's may be what is broken.
const problemsHTML = `<aside id="serve.problems" role="alert" style="position:fixed;inset:auto 0 0;z-index:9;max-height:45vh;overflow:auto;` +
	`padding:12px 16px;border-top:4px solid #f59a5b;background:#2b1608;color:#fff;font:14px/1.5 system-ui,sans-serif" tabindex="0">` +
	`<b>The site would not build.</b> Pages that fail are shown as they last were.` +
	`<pre style="margin:8px 0 0;padding:0;background:none;font-size:13px;white-space:pre-wrap">%s</pre></aside>`

// withPreview adds the script that reloads a page, and any errors.
func withPreview(page []byte, version string, problems diag.List) []byte {
	added := fmt.Appendf(nil, `<script src="%s" data-version="%s"></script>`, scriptPath, version)
	if errs := slices.DeleteFunc(slices.Clone(problems), func(p diag.Problem) bool { return p.Warning }); len(errs) > 0 {
		added = fmt.Appendf(added, problemsHTML, html.EscapeString(errs.Error()))
	}
	end := bytes.LastIndex(page, []byte("</body>"))
	if end < 0 {
		end = len(page)
	}
	return slices.Concat(page[:end], added, page[end:])
}
