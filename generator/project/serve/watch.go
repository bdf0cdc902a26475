package serve

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/fsnotify/fsnotify"

	"benchbook/generator/config"
	"benchbook/generator/diag"
)

const (
	// An editor saves in several steps, which should make one build. A file that never stops
	// growing should still get some.
	quietTime   = 10 * time.Millisecond
	longestWait = 250 * time.Millisecond

	// A project may be the top of a large repository, so only the folders in use are watched
	// in full. The rest are watched deep enough to see a first experiment arrive.
	shallow = 2
	deep    = math.MaxInt
)

// A watcher notices changes to a project. It watches folders, never files, so that it also sees
// a file that is saved by renaming another over it.
type watcher struct {
	*fsnotify.Watcher
	files    *config.Files
	depths   map[string]int    // to which each folder is watched, by its name in files
	names    map[string]string // of each folder in files, by its name in events
	links    *links
	warnings diag.List
}

func newWatcher(files *config.Files) (*watcher, error) {
	inner, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &watcher{Watcher: inner, files: files, depths: map[string]int{}, names: map[string]string{}, links: newLinks(files)}
	w.watch(".", shallow)
	w.watch("templates", deep)
	w.watch(config.FormatsFolder, deep)
	w.watch("assets", deep)
	return w, nil
}

// watch watches a folder, if there is one, and some levels of those below it.
func (w *watcher) watch(folder string, depth int) {
	if before, ok := w.depths[folder]; ok && before >= depth {
		return
	}
	// The system reports a folder under one name, however many lead to it.
	if target := w.links.resolve(folder); target != folder {
		w.watchFolders(target)
		w.watch(target, depth)
		return
	}
	onDisk := w.files.Display(folder)
	if info, err := os.Stat(onDisk); err != nil || !info.IsDir() {
		return
	}
	if err := w.Add(onDisk); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && w.warnings == nil {
		w.warnings.Add(diag.Position{}.Warnf("edits in %s will not be noticed: %v", onDisk, err).
			WithHint("raise the system's limit on watched files"))
	}
	if w.depths[folder], w.names[onDisk] = depth, folder; depth == 0 {
		return
	}
	entries, _ := os.ReadDir(onDisk)
	for _, entry := range entries {
		if entry.IsDir() && !isIgnored(entry.Name()) {
			w.watch(path.Join(folder, entry.Name()), depth-1)
		}
	}
}

func isIgnored(folder string) bool { return strings.HasPrefix(folder, ".") || folder == "node_modules" }

// watchFile watches a file and, if it is a link, what it leads to.
func (w *watcher) watchFile(name string) {
	w.watchFolders(name)
	if target := w.links.resolve(name); target != name {
		w.watchFolders(target)
	}
}

// watchFolders watches the folders that lead to a file, any of which may yet be made or renamed.
func (w *watcher) watchFolders(name string) {
	for folder := path.Dir(name); folder != name; name, folder = folder, path.Dir(folder) {
		w.watch(folder, 0)
		if !config.IsInside(folder) && realPath(w.files.Display(folder)) != "" {
			return
		}
	}
}

func (w *watcher) watchExperiment(e *config.Experiment) {
	if neighbours := path.Dir(e.Dir); neighbours != "." {
		w.watch(neighbours, 1)
	}
	w.watchFile(e.File)
	w.watchFile(e.Notes)
	w.watch(e.History, 0)
	for _, data := range e.Data {
		w.watchFile(data.Path)
		w.watch(data.Path, deep)
		if base, pattern := doublestar.SplitPattern(data.Path); strings.Contains(pattern, "/") || pattern == "**" {
			w.watch(base, deep)
		}
	}
}

func (w *watcher) takeWarnings() (warnings diag.List) {
	warnings, w.warnings = w.warnings, nil
	return warnings
}

// wait returns the next burst of changes, or nil once ctx ends.
func (w *watcher) wait(ctx context.Context) changes {
	changed := changes{}
	var quiet, overdue <-chan time.Time
	for {
		select {
		case event := <-w.Events:
			if event.Op == fsnotify.Chmod {
				continue
			}
			name := w.follow(event)
			changed[name] = true
			w.links.addAliases(changed, name)
		case <-w.Errors: // events were lost
			changed["."] = true
		case <-quiet:
			return changed
		case <-overdue:
			return changed
		case <-ctx.Done():
			return nil
		}
		if quiet = time.After(quietTime); overdue == nil {
			overdue = time.After(longestWait)
		}
	}
}

// follow keeps up with folders that come and go, and returns the name of what changed.
func (w *watcher) follow(event fsnotify.Event) string {
	onDisk := filepath.Clean(event.Name)
	name, isFolder := w.names[onDisk]
	if !isFolder {
		name = path.Join(w.names[filepath.Dir(onDisk)], filepath.Base(onDisk))
	}
	if isFolder && event.Has(fsnotify.Remove|fsnotify.Rename) {
		for folder := range w.depths {
			if isWithin(folder, name) {
				w.Remove(w.files.Display(folder))
				delete(w.depths, folder)
			}
		}
	}
	if info, err := os.Lstat(onDisk); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		return "." // other links may lead through this one
	}
	// A folder that was removed may be back already.
	if !event.Has(fsnotify.Write) && !isIgnored(path.Base(name)) && (isFolder || config.IsInside(name)) {
		w.watch(name, deep)
	}
	return name
}
