package output

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"benchbook/generator/internal/parallel"
)

// fileBatch is how many files are worth handing to another core.
const fileBatch = 16

// replace turns the old site into the staged one.
//
// The folder is updated where it is, so that a shell, server or container that
// has it open keeps working. Meanwhile the stage, completed with links to the
// foreign files, takes its name: at every moment the name leads to a whole site.
// With no old site, an empty folder stands in, which leaves the stage free to be moved.
// Where folders cannot be exchanged, the update happens in plain view.
func (f *Folder) replace(old *contents) error {
	standIn := f.stage
	if len(old.ours) == 0 {
		standIn = f.work.join("blank")
		if err := os.Mkdir(standIn, 0o777); err != nil {
			return err
		}
	}
	unlock, err := lock(standIn)
	if err != nil {
		return err
	}
	defer unlock()
	// A file system without hard links must show itself before the exchange.
	if os.Link(filepath.Join(f.stage, manifestName), f.work.join("probe")) == nil {
		if links, err := f.linkForeign(standIn, old.foreign); err == nil && exchange(standIn, f.dir) == nil {
			if standIn == f.stage {
				err = f.update(standIn, f.dir, old, os.Link)
			} else {
				err = f.update(standIn, f.stage, old, os.Rename)
			}
			if err := cmp.Or(exchange(standIn, f.dir), err); err != nil {
				return err
			}
			return f.rescue(standIn, links)
		}
	}
	return f.update(f.dir, f.stage, old, os.Rename)
}

// linkForeign gives the stand-in every foreign file, and returns the links made.
func (f *Folder) linkForeign(standIn string, foreign []foreignEntry) (map[string]fs.FileInfo, error) {
	links := map[string]fs.FileInfo{}
	for _, entry := range foreign {
		from, to := filepath.Join(f.dir, entry.name), filepath.Join(standIn, entry.name)
		err := os.MkdirAll(filepath.Dir(to), 0o777)
		if err == nil {
			err = linkEntry(from, to, entry)
		}
		if err == nil {
			links[to], err = os.Lstat(to)
		}
		if err != nil {
			return nil, err
		}
	}
	return links, nil
}

func linkEntry(from, to string, entry fs.DirEntry) error {
	switch entry.Type() {
	case fs.ModeDir:
		// A folder that cannot be listed cannot be stood in for.
		dir, err := os.Open(from)
		if err != nil {
			return err
		}
		defer dir.Close()
		info, err := dir.Stat()
		if err != nil {
			return err
		}
		return os.Mkdir(to, info.Mode().Perm()|0o700)
	case fs.ModeSymlink: // macOS would link to the target
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	return os.Link(from, to)
}

// rescue brings back what others saved in the stand-in while it had the folder's name.
func (f *Folder) rescue(standIn string, links map[string]fs.FileInfo) error {
	if standIn == f.stage {
		names := append(slices.Collect(maps.Keys(f.files)), manifestName)
		parallel.For(len(names), fileBatch, func(i int) {
			os.Remove(filepath.Join(standIn, names[i]))
			// The last file out takes its folders with it, which spares listing them.
			for dir := path.Dir(names[i]); dir != "." && syscall.Rmdir(filepath.Join(standIn, dir)) == nil; {
				dir = path.Dir(dir)
			}
		})
	}
	return filepath.WalkDir(standIn, func(from string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if info, err := entry.Info(); err != nil || os.SameFile(info, links[from]) {
			return err
		}
		to := f.dir + from[len(standIn):]
		if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
			return err
		}
		return os.Rename(from, to)
	})
}

// update takes the old site out of dir and places the one in from there, or
// fails and undoes it all. Old files go before the manifest changes and new ones
// come after, so a kill leaves no mixture and no file that is not listed.
func (f *Folder) update(dir, from string, old *contents, place func(from, to string) error) (err error) {
	var undo []func() error
	defer func() {
		if err != nil {
			for _, step := range slices.Backward(undo) {
				step()
			}
		}
	}()

	outgoing := old.ours
	if exists(filepath.Join(dir, manifestName)) {
		outgoing = append(slices.Clip(outgoing), manifestName)
	}
	for i, name := range outgoing {
		file, aside := filepath.Join(dir, name), f.work.join(strconv.Itoa(i))
		if err := os.Rename(file, aside); err != nil {
			return cannotWrite(filepath.Join(f.name, name), err)
		}
		undo = append(undo, func() error { return os.Rename(aside, file) })
	}
	for _, name := range slices.Backward(old.staleDirs) {
		if stale := filepath.Join(dir, name); syscall.Rmdir(stale) == nil {
			undo = append(undo, func() error { return os.Mkdir(stale, 0o777) })
		}
	}

	placeFile := func(name string) error {
		file := filepath.Join(dir, name)
		if err := place(filepath.Join(from, name), file); err != nil {
			return cannotWrite(filepath.Join(f.name, name), err)
		}
		undo = append(undo, func() error { return os.Remove(file) })
		return nil
	}
	if err := placeFile(manifestName); err != nil {
		return err
	}
	moved := map[string]bool{} // folders that came whole, as they can when they are not standing in
	for _, name := range slices.Sorted(maps.Keys(f.dirs)) {
		if moved[name] = moved[path.Dir(name)]; moved[name] || old.dirs[name] {
			continue
		}
		staged, made := filepath.Join(from, name), filepath.Join(dir, name)
		if moved[name] = from == f.stage && place(staged, made) == nil; moved[name] {
			undo = append(undo, func() error { return os.Rename(made, staged) })
		} else if err := os.Mkdir(made, 0o777); err == nil {
			undo = append(undo, func() error { return syscall.Rmdir(made) })
		} else if !os.IsExist(err) {
			return cannotWrite(filepath.Join(f.name, name), err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if !moved[path.Dir(name)] {
			if err := placeFile(name); err != nil {
				return err
			}
		}
	}
	return nil
}
