package scaffold

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"benchbook/generator/diag"
)

// A batch adds files to a project, all or none.
type batch struct {
	root  *os.Root
	made  []string // files and folders, in order, within root
	files []string // as the user would type them
}

func begin(dir string) (*batch, error) {
	root, err := os.OpenRoot(dir)
	return &batch{root: root}, err
}

// end keeps what was made, unless there was an error.
func (b *batch) end(err *error) {
	if *err != nil {
		for _, name := range slices.Backward(b.made) {
			b.root.Remove(name)
		}
	}
	b.root.Close()
}

func (b *batch) display(name string) string { return filepath.Join(b.root.Name(), name) }

func (b *batch) exists(name string) bool {
	_, err := b.root.Lstat(name)
	return err == nil
}

func (b *batch) taken(name string) diag.Problem {
	return diag.Position{}.Errorf("%s already exists", b.display(name)).
		WithHint("nothing was changed; move it away, or choose another name")
}

func (b *batch) create(name string, content io.Reader) error {
	if err := b.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	file, err := b.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return b.taken(name)
	} else if err != nil {
		return err
	}
	b.made, b.files = append(b.made, name), append(b.files, b.display(name))
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}

func (b *batch) makeFolder(name string) error {
	if b.exists(name) {
		return nil
	}
	if err := b.makeFolder(path.Dir(name)); err != nil {
		return err
	}
	err := b.root.Mkdir(name, 0o777)
	if err == nil {
		b.made = append(b.made, name)
	}
	return err
}
