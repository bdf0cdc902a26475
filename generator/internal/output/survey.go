package output

import (
	"bytes"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"syscall"

	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
)

// contents sorts what is in the output folder by who put it there.
// Paths are slash-separated, and a folder comes before what it holds.
type contents struct {
	ours      []string // files to remove, the manifest aside
	staleDirs []string // folders of the old site that the new one lacks
	dirs      map[string]bool
	foreign   []foreignEntry
}

// A foreignEntry is a file, link or folder that no build made.
type foreignEntry struct {
	name string
	fs.DirEntry
}

// survey lists the output folder without following links, and refuses it if
// something foreign is in the new site's way.
func (f *Folder) survey() (*contents, error) {
	listed, err := readManifest(f.dir)
	if err != nil {
		return nil, err
	}
	listedDirs := map[string]bool{}
	for name := range listed {
		for dir := path.Dir(name); !listedDirs[dir]; dir = path.Dir(dir) {
			listedDirs[dir] = true
		}
	}
	old := &contents{dirs: map[string]bool{}}
	var entries []foreignEntry // until they prove to be ours
	err = fs.WalkDir(os.DirFS(f.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && name != "." && !listedDirs[name]:
			return fs.SkipDir // such as lost+found
		case err != nil || name == ".":
			return err
		case isWorkDir(entry):
			return fs.SkipDir
		case entry.IsDir() && (listedDirs[name] || f.dirs[name] != nil):
			old.dirs[name] = true
			if f.dirs[name] == nil {
				old.staleDirs = append(old.staleDirs, name)
			}
		case entry.Type().IsRegular() && name == manifestName:
		default:
			entries = append(entries, foreignEntry{name, entry})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	isOurs := make([]bool, len(entries))
	parallel.For(len(entries), fileBatch, func(i int) {
		isOurs[i] = entries[i].Type().IsRegular() && f.wrote(entries[i].name, listed)
	})
	var conflicts diag.List
	for i, entry := range entries {
		if isOurs[i] {
			old.ours = append(old.ours, entry.name)
		} else if old.foreign = append(old.foreign, entry); f.blockedBy(entry.name, entry) {
			conflicts = append(conflicts, notOurs(filepath.Join(f.name, entry.name)))
		}
	}
	return old, conflicts.Err()
}

// blockedBy reports whether the new site needs the place of a foreign entry.
func (f *Folder) blockedBy(name string, entry fs.DirEntry) bool {
	// Asking the file system catches names that collide though their case differs.
	staged, err := os.Lstat(filepath.Join(f.stage, name))
	if err == nil {
		return !staged.IsDir() || !entry.IsDir()
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if _, isFile := f.files[dir]; isFile {
			return true
		}
	}
	return false
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// wrote reports whether a build wrote the file, or is about to write the same.
// Being listed is not enough: someone may have put their own file in its place.
func (f *Folder) wrote(name string, listed checksums) bool {
	oldSum, inOld := listed[name]
	newSum, inNew := f.files[name]
	if !inOld && !inNew {
		return false
	}
	file, err := os.OpenFile(filepath.Join(f.dir, name), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	buf := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(buf)
	buf.Reset()
	if _, err := buf.ReadFrom(file); err != nil {
		return false
	}
	known := func(data []byte) bool {
		sum := crc32.ChecksumIEEE(data)
		return inOld && sum == oldSum || inNew && sum == newSum
	}
	// Git changes the line ends of a site that is checked out on Windows.
	return known(buf.Bytes()) || isMarked(file, Mark) || known(bytes.ReplaceAll(buf.Bytes(), []byte("\r\n"), []byte("\n")))
}
