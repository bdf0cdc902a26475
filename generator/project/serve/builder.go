package serve

import (
	"bytes"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/render/html"
)

// files holds part of a site by slash path.
type files map[string][]byte

func (f files) write(name string, data []byte) error {
	f[name] = bytes.Clone(data)
	return nil
}

// A page is the last attempt to build an experiment.
type page struct {
	*generator.Built
	experiment *config.Experiment
	files      files
}

// A snapshot is the site at one moment. It never changes.
type snapshot struct {
	pages    map[string]*page // the last good one of each experiment, by id
	shared   func() (files, error)
	problems diag.List // warnings too
}

// A builder keeps a site in step with its project. Only one goroutine may use it.
type builder struct {
	files  *config.Files
	config string // within files

	project *config.Site // nil unless it loaded with no fault
	site    *html.Site   // the last that loaded
	pages   map[string]*page
	pending changes // that no page has seen yet, because the site did not load
	last    *snapshot
}

// changes are the paths of files and folders that were written, added or removed, as config.Files
// takes them. "." stands for everything.
type changes map[string]bool

// touch reports whether a file, or any file of a folder or glob, may be among the changes.
func (c changes) touch(name string) bool {
	for changed := range c {
		if changed == "." || isWithin(name, changed) || isWithin(changed, name) {
			return true
		}
		if base, pattern := doublestar.SplitPattern(name); doublestar.MatchUnvalidated(name, changed) ||
			strings.Contains(pattern, "/") && isWithin(changed, base) {
			return true
		}
	}
	return false
}

func isWithin(name, folder string) bool {
	rest, ok := strings.CutPrefix(name, folder)
	return ok && (rest == "" || rest[0] == '/') || folder == "."
}

// rebuild takes in some changes, and returns the site if it now differs. It has w watch what it
// reads, and calls step after each page.
func (b *builder) rebuild(changed changes, w *watcher, step func(total int)) *snapshot {
	maps.Copy(b.pending, changed)
	var problems diag.List
	s, err := b.load()
	if problems.Add(err); s == nil {
		return b.publish(problems, false)
	}
	changed, b.pending = b.pending, changes{}
	restyled := b.site == nil || changed.touch(b.config) || changed.touch("templates") ||
		changed.touch(config.FormatsFolder)
	for _, name := range append([]string{b.config}, s.Inputs...) {
		w.watchFile(name)
	}
	blamed := map[string]bool{}
	for _, p := range b.last.problems {
		blamed[p.File] = blamed[p.File] || !p.Warning
	}
	pages := map[string]*page{}
	var stale []*page
	for _, e := range s.Experiments {
		p := b.pages[e.ID]
		// A page with a fault, such as a broken link, may be mended by a change anywhere.
		if p == nil || restyled || p.experiment != e || p.Err != nil || blamed[b.files.Display(e.Notes)] || p.isTouchedBy(changed) {
			p = &page{experiment: e, files: files{}}
			stale = append(stale, p)
			w.watchExperiment(e)
		}
		pages[e.ID] = p
	}
	parallel.For(len(stale), 1, func(i int) {
		stale[i].Built = generator.BuildPage(s, stale[i].experiment, stale[i].files.write)
		step(len(stale))
	})
	for _, p := range stale {
		for _, name := range p.Inputs {
			w.watchFile(name)
		}
	}
	b.site, b.pages = s, pages
	var entries []*html.Entry
	for _, e := range s.Experiments {
		p := pages[e.ID]
		problems = append(problems, p.Warnings...)
		if problems.Add(p.Err); p.Entry != nil {
			entries = append(entries, p.Entry)
		}
	}
	problems.Add(s.CheckLinks(entries))
	return b.publish(problems, restyled || changed.touch("assets"))
}

// load reads the config and the theme. Experiments that are as they were keep their identity.
func (b *builder) load() (*html.Site, error) {
	var problems diag.List
	project := b.reloadEdited()
	if b.project = project; project == nil {
		var err error
		if project, err = config.LoadFrom(b.files, b.config); project == nil {
			return nil, err
		} else if problems.Add(err); err == nil {
			b.project = project
		}
	}
	for i, e := range project.Experiments {
		if p := b.pages[e.ID]; p != nil && reflect.DeepEqual(p.experiment, e) {
			project.Experiments[i] = p.experiment
		}
	}
	s, err := html.New(project, true)
	problems.Add(err)
	if s != nil {
		s.PublishesDrafts = false
	}
	return s, problems.Err()
}

// reloadEdited returns the project with its edited experiments read again, or nil if the changes
// call for reading it all. That would be most of the wait on a site of a thousand experiments.
func (b *builder) reloadEdited() *config.Site {
	if b.project == nil || b.pending.touch(b.config) {
		return nil
	}
	project := *b.project
	project.Experiments = slices.Clone(project.Experiments)
	for name := range b.pending {
		// An experiment's first recorded run adds blocks to it.
		i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool {
			return isWithin(e.File, name) || isWithin(name, e.History)
		})
		info, err := os.Stat(b.files.Display(name))
		if i >= 0 && name == project.Experiments[i].File {
			if project.Experiments[i], err = config.LoadExperiment(b.files, name); err != nil {
				return nil
			}
		} else if i >= 0 || err == nil && (info.IsDir() || path.Ext(name) == ".toml") {
			return nil
		}
	}
	return &project
}

func (p *page) isTouchedBy(changed changes) bool {
	return slices.ContainsFunc(p.Inputs, changed.touch) ||
		slices.ContainsFunc(p.experiment.Data, func(d config.Data) bool { return changed.touch(d.Path) })
}

// publish returns a new snapshot, or nil if a reader could not tell it from the last.
func (b *builder) publish(problems diag.List, restyled bool) *snapshot {
	next := &snapshot{pages: map[string]*page{}, problems: problems}
	// A page that is missing may be missing only because of the fault.
	if problems.Err() != nil {
		maps.Copy(next.pages, b.last.pages)
	}
	for id, p := range b.pages {
		if p.Entry != nil {
			next.pages[id] = p
		}
	}
	samePage := func(p, q *page) bool { return p == q || maps.EqualFunc(p.files, q.files, bytes.Equal) }
	if !restyled && slices.Equal(problems, b.last.problems) && maps.EqualFunc(next.pages, b.last.pages, samePage) {
		return nil
	}
	s := b.site
	// The index takes as long as a hundred pages, and most edits are followed by no visit to it.
	next.shared = sync.OnceValues(func() (files, error) {
		shared := files{}
		if s == nil {
			return shared, nil
		}
		return shared, s.WriteShared(next.entries(s), shared.write)
	})
	b.last = next
	return next
}

// entries lists the pages in the config's order, and then those that it has lost.
func (snap *snapshot) entries(s *html.Site) (entries []*html.Entry) {
	left := maps.Clone(snap.pages)
	for _, e := range s.Experiments {
		if p := left[e.ID]; p != nil {
			entries = append(entries, p.Entry)
			delete(left, e.ID)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(left)) {
		entries = append(entries, left[id].Entry)
	}
	return entries
}
