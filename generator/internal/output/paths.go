package output

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchbook/generator/diag"
)

// resolve splits name into the part that exists, made absolute and free of
// links, and the rest.
func resolve(name string) (existing, missing string, err error) {
	if name == "" {
		return "", "", errors.New("the path is empty")
	}
	existing = name
	for !exists(existing) {
		// Not Dir, which would cancel ".." against a link or a folder that is not there.
		dir, base := filepath.Split(strings.TrimRight(filepath.FromSlash(existing), string(filepath.Separator)))
		if base == ".." || base == "" || base == existing && base == "." {
			return "", "", fs.ErrNotExist
		}
		existing, missing = cmp.Or(dir, "."), filepath.Join(base, missing)
	}
	resolved, err := filepath.EvalSymlinks(existing)
	if errors.Is(err, fs.ErrNotExist) && exists(existing) {
		return "", "", diag.Position{File: existing}.Errorf("this is a link to something that does not exist")
	}
	if err != nil {
		return "", "", err
	}
	if filepath.IsLocal(resolved) || strings.HasPrefix(resolved, "..") {
		// Abs would take ".." from $PWD, which may lead through a link.
		wd, err := os.Getwd()
		if err != nil {
			return "", "", err
		}
		wd, err = filepath.EvalSymlinks(wd)
		return filepath.Join(wd, resolved), missing, err
	}
	resolved, err = filepath.Abs(resolved)
	return resolved, missing, err
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// isFile reports whether name leads to the file that info describes.
func isFile(name string, info fs.FileInfo) bool {
	other, err := os.Stat(name)
	return err == nil && os.SameFile(info, other)
}

// firstInside returns the first of names that leads to somewhere in dir.
// It compares folders rather than their names, whose case may differ.
func firstInside(dir string, names []string) (string, bool) {
	target, err := os.Stat(dir)
	if err != nil {
		return "", false
	}
	seen := map[string]bool{}
	var isInside func(name string) bool
	isInside = func(name string) bool {
		if seen[name] {
			return false
		}
		seen[name] = true
		info, err := os.Lstat(name)
		if err != nil {
			return false
		}
		// Where its last element is plain, a name leads to the same folder as its parent's does.
		base := filepath.Base(name)
		if info.Mode().Type()&^fs.ModeDir == 0 && name == filepath.Clean(name) && base != "." && base != ".." {
			return os.SameFile(info, target) || isInside(filepath.Dir(name))
		}
		at, _, err := resolve(name)
		return err == nil && (isFile(at, target) || isInside(filepath.Dir(at)))
	}
	if i := slices.IndexFunc(names, isInside); i >= 0 {
		return names[i], true
	}
	return "", false
}

// cannotWrite reports err against the path that the user knows, in place of a temporary one.
func cannotWrite(name string, err error) error {
	switch cause := err.(type) {
	case diag.Problem, diag.List:
		return err
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return diag.Position{File: name}.Errorf("cannot write: %v", err)
}
