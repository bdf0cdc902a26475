package scaffold

import (
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode"

	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// A copier brings results into an experiment's folder.
type copier struct {
	*batch
	dir       string
	from      *config.Files
	claimed   map[string]bool   // in lower case, since some file systems ignore case
	originals map[string]string // by the copy's path, both as the user would type them
}

func newCopier(b *batch, dir string, stdin io.Reader) *copier {
	c := &copier{batch: b, dir: dir, from: config.CommandLineFiles(stdin), claimed: map[string]bool{}, originals: map[string]string{}}
	c.claim(dir, experimentFile)
	c.claim(dir, notesFile)
	return c
}

// copyAll returns the variants with the paths of their copies.
func (c *copier) copyAll(variants []variant) (copies []variant, err error) {
	var problems diag.List
	for _, v := range variants {
		to, err := c.copyVariant(v)
		problems.Add(err)
		copies = append(copies, variant{v.Name, to})
	}
	return copies, problems.Err()
}

func (c *copier) copyVariant(v variant) (to string, err error) {
	names, err := c.from.Expand(v.Path)
	if err != nil {
		return "", err
	}
	if names[0] == v.Path {
		base := filepath.Base(v.Path)
		if to = path.Join(c.dir, base); c.isAt(v.Path, to) && base == safeName(base) {
			return to, nil
		}
		to = c.claim(c.dir, base)
		return to, c.copyFile(v.Path, to)
	}
	// The files of a folder or glob keep their arrangement, which may be all that names them.
	top := filepath.Dir(names[0])
	for _, name := range names {
		for relative, _ := filepath.Rel(top, name); !filepath.IsLocal(relative) && top != filepath.Dir(top); relative, _ = filepath.Rel(top, name) {
			top = filepath.Dir(top)
		}
	}
	to = c.claim(c.dir, v.Name)
	for _, name := range names {
		relative, err := filepath.Rel(top, name)
		if err == nil {
			err = c.copyFile(name, path.Join(to, filepath.ToSlash(relative)))
		}
		if err != nil {
			return "", err
		}
	}
	return to, nil
}

// isAt reports whether a file is already the one at a place in the project.
func (c *copier) isAt(from, to string) bool {
	a, errA := os.Stat(from)
	b, errB := c.root.Stat(to)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

func (c *copier) copyFile(from, to string) error {
	file, err := c.from.OpenResults(from)
	if err != nil {
		return err
	}
	defer file.Close()
	c.originals[c.display(to)] = from
	return c.create(to, file)
}

// claim returns a free path in dir that is like name.
func (c *copier) claim(dir, name string) string {
	name = safeName(name)
	to := path.Join(dir, name)
	for n := 2; c.claimed[strings.ToLower(to)] || c.exists(to); n++ {
		stem, _, _ := strings.Cut(name, ".")
		to = path.Join(dir, fmt.Sprintf("%s-%d%s", stem, n, name[len(stem):]))
	}
	c.claimed[strings.ToLower(to)] = true
	return to
}

// safeName returns a name that every system can check out, and that is neither hidden nor a glob.
func safeName(name string) string {
	name = strings.Trim(strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._+-", r)
	}), "-"), ".-")
	if name == "" {
		return "results.txt"
	}
	return name
}

// citeOriginals makes problems name the user's files, since the copies will be gone.
func (c *copier) citeOriginals(err error) error {
	var problems diag.List
	problems.Add(err)
	for i, p := range problems {
		if original, ok := c.originals[p.File]; ok {
			problems[i].File = original
		}
	}
	return problems
}
