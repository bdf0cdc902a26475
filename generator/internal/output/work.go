package output

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"benchbook/generator/internal/parallel"
)

const (
	workPrefix   = ".benchbook-tmp-"
	workIDLength = 16

	// Builds hold a lock for moments, but a stopped one or flock(1) may never let go.
	maxLockWait = time.Minute
)

// errLocked means that a running command holds the lock.
var errLocked = errors.New("the folder is locked by another program")

// A workDir is a hidden folder for unfinished files. It is locked while its
// command runs, so one that is not locked was left by a command that was killed.
type workDir struct {
	path   string
	unlock func()
}

func isWorkDir(entry fs.DirEntry) bool {
	id, ok := strings.CutPrefix(entry.Name(), workPrefix)
	return ok && len(id) == workIDLength && entry.IsDir()
}

// newWorkDir makes a work folder in parent and clears away abandoned ones.
func newWorkDir(parent string) (*workDir, error) {
	sweep(parent)
	for {
		dir := filepath.Join(parent, workPrefix+rand.Text()[:workIDLength])
		if err := os.Mkdir(dir, 0o700); err != nil {
			return nil, err
		}
		unlock, err := lock(dir)
		if err == nil {
			return &workDir{path: dir, unlock: unlock}, nil
		}
		if !errors.Is(err, fs.ErrNotExist) {
			os.Remove(dir)
			return nil, err
		}
		// Another command swept it away before it was locked.
	}
}

// newWorkDirBeside makes a work folder whose files can be renamed into dir.
// It starts inside and moves out, which fails in just the cases where it has
// to stay: dir is a mount point, or its parent cannot be written.
func newWorkDirBeside(dir string) (*workDir, error) {
	unlock, err := lock(dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	w, err := newWorkDir(dir)
	if err != nil {
		return nil, err
	}
	parent := filepath.Dir(dir)
	sweep(parent)
	if beside := filepath.Join(parent, filepath.Base(w.path)); os.Rename(w.path, beside) == nil {
		w.path = beside
	}
	return w, nil
}

func (w *workDir) join(name string) string { return filepath.Join(w.path, name) }

// remove ignores failure, since the next command sweeps up what is left.
func (w *workDir) remove() {
	entries, _ := os.ReadDir(w.path) // which may be every file of an old site
	parallel.For(len(entries), fileBatch, func(i int) { os.RemoveAll(w.join(entries[i].Name())) })
	os.RemoveAll(w.path)
	w.unlock()
}

func sweep(parent string) {
	entries, _ := os.ReadDir(parent) // a folder may be writable and not readable
	for _, entry := range entries {
		if !isWorkDir(entry) {
			continue
		}
		dir := filepath.Join(parent, entry.Name())
		if unlock, err := tryLock(dir); err == nil {
			(&workDir{path: dir, unlock: unlock}).remove()
		}
	}
}

// lock waits for sole use of a folder. The lock belongs to the folder rather
// than its name, needs no file, and ends with the process.
func lock(dir string) (unlock func(), err error) {
	for start := time.Now(); ; {
		unlock, err := tryLock(dir)
		if !errors.Is(err, errLocked) || time.Since(start) > maxLockWait {
			return unlock, err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// writeNew writes a file that must not exist yet.
func writeNew(name string, data []byte) error {
	// O_NONBLOCK means nothing to a file, but spares the four system calls
	// with which package os would set it and take it back.
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL|syscall.O_NONBLOCK, 0o666)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		file.Close()
		return err
	}
	return file.Close()
}
