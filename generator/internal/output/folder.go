// Package output puts finished bytes on disk: a whole site, or one file.
// A failure changes nothing, and no file that benchbook did not write is
// replaced or removed. What the bytes say is left to site and export.
package output

import (
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"benchbook/generator/diag"
)

// A Folder gathers the files of a site out of sight until Commit.
type Folder struct {
	name  string // as the user gave it
	dir   string // absolute, with links resolved
	work  *workDir
	stage string // the new site, inside work

	mu    sync.Mutex
	files checksums
	dirs  map[string]func() error // each makes one folder of the stage, once
}

// Begin starts a site that will replace the one in dir, which need not exist.
// The caller must call Abort or Commit.
func Begin(dir string) (*Folder, error) {
	f := &Folder{name: dir, files: checksums{}, dirs: map[string]func() error{}}
	if err := f.begin(); err != nil {
		f.Abort()
		return nil, cannotWrite(dir, err)
	}
	return f, nil
}

func (f *Folder) begin() error {
	existing, missing, err := resolve(f.name)
	if err != nil {
		return err
	}
	f.dir = filepath.Join(existing, missing)
	if missing == "" {
		f.work, err = newWorkDirBeside(f.dir)
	} else {
		f.work, err = newWorkDir(existing)
	}
	if err != nil {
		return err
	}
	f.stage = f.work.join("new")
	return os.Mkdir(f.stage, 0o777)
}

// Write adds a file, named by its slash-separated path inside the site.
// It is safe for concurrent use and does not keep data.
func (f *Folder) Write(name string, data []byte) error {
	// Names that only some systems would take are refused on all of them.
	if _, err := filepath.Localize(name); err != nil || name == "." || name == manifestName || strings.Contains(name, `\`) {
		return diag.Position{File: f.name}.Errorf("%q cannot be the name of a file in the site", name)
	}
	err := f.makeDir(path.Dir(name))
	if err == nil {
		err = writeNew(filepath.Join(f.stage, name), data)
	}
	if errors.Is(err, fs.ErrExist) {
		return diag.Position{File: filepath.Join(f.name, name)}.Errorf("two parts of the site need this name").
			WithHint("rename one; some systems do not tell upper case from lower")
	}
	if err != nil {
		return cannotWrite(filepath.Join(f.name, name), err)
	}
	sum := crc32.ChecksumIEEE(data)
	f.mu.Lock()
	defer f.mu.Unlock()
	f.files[name] = sum
	return nil
}

func (f *Folder) makeDir(name string) error {
	if name == "." {
		return nil
	}
	f.mu.Lock()
	once := f.dirs[name]
	if once == nil {
		once = sync.OnceValue(func() error {
			if err := f.makeDir(path.Dir(name)); err != nil {
				return err
			}
			return os.Mkdir(filepath.Join(f.stage, name), 0o777)
		})
		f.dirs[name] = once
	}
	f.mu.Unlock()
	return once()
}

// Commit replaces the old site with the files written, and keeps whatever else
// is in the folder. inputs are the paths of the files that the build read; a
// folder that holds one is refused. Every Write must have returned.
func (f *Folder) Commit(inputs []string) error {
	defer f.Abort()
	if err := f.commit(inputs); err != nil {
		return cannotWrite(f.name, err)
	}
	return nil
}

func (f *Folder) commit(inputs []string) error {
	if f.work == nil {
		return fs.ErrClosed
	}
	if err := writeManifest(f.stage, f.files); err != nil {
		return err
	}
	if !exists(f.dir) {
		if err := os.MkdirAll(filepath.Dir(f.dir), 0o777); err != nil {
			return err
		}
		if err := os.Rename(f.stage, f.dir); err == nil || !exists(f.dir) {
			return err
		}
		// Another build got there first.
	}
	unlock, err := lock(f.dir)
	if err != nil {
		return err
	}
	defer unlock()
	if input, found := firstInside(f.dir, inputs); found {
		return diag.Position{File: f.name}.Errorf("the output folder holds %s, which the site is built from", input).
			WithHint("give the site a folder of its own, such as -o public, so that publishing it does not publish your sources")
	}
	old, err := f.survey()
	if err != nil {
		return err
	}
	return f.replace(old)
}

// Abort discards the files written. After Commit it does nothing.
func (f *Folder) Abort() {
	if f.work != nil {
		f.work.remove()
		f.work = nil
	}
}
