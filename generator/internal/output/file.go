package output

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"benchbook/generator/diag"
)

// Mark identifies a file as benchbook's own, and so as safe to replace. Every
// format that has room for a comment holds it within markReach bytes of either end.
const Mark = "made-by-benchbook"

const markReach = 4096

// WriteFile writes a file in one step, making its folder if need be. It replaces
// an existing file only if that is empty or holds mark near its start or end, and
// is not one of inputs. mark is Mark, or for a format without comments, text that
// every such output has. A terminal, pipe or standard output is just written to.
func WriteFile(path string, data []byte, mark string, inputs []string) error {
	if err := writeFile(path, data, mark, inputs); err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

func writeFile(path string, data []byte, mark string, inputs []string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return publish(path, data, os.Rename)
	}
	if err != nil {
		return err
	}
	at := diag.Position{File: path}
	for _, input := range inputs {
		if info.Mode().IsRegular() && isFile(input, info) {
			return at.Errorf("the output would replace the input %s", input).WithHint("choose another name with -o")
		}
	}
	// Reopening these would fail for a socket, and lose the place in a redirected file.
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return writeStream(stream, data)
		}
	}
	switch {
	case info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0:
		return os.WriteFile(path, data, 0o666)
	case !info.Mode().IsRegular():
		return at.Errorf("this is not a file").WithHint("give -o the name of the file to write")
	case info.Size() > 0:
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		marked := isMarked(file, mark)
		file.Close()
		if !marked {
			return notOurs(path)
		}
	}
	return publish(path, data, func(from, to string) error {
		os.Chmod(from, info.Mode().Perm()) // fails only where there are no permissions to keep
		return os.Rename(from, to)
	})
}

// writeStream guards text, which a CI system may be reading. Any change would ruin a binary file.
func writeStream(stream io.Writer, data []byte) error {
	if utf8.Valid(data) {
		stream = &diag.Guard{W: stream}
	}
	_, err := stream.Write(data)
	return err
}

// CreateFile writes a new file in one step, making its folder if need be.
// If path is taken, the error matches fs.ErrExist.
func CreateFile(path string, data []byte) error {
	err := fs.ErrExist
	if !exists(path) {
		err = publish(path, data, placeNew)
	}
	if errors.Is(err, fs.ErrExist) {
		return existsError{diag.Position{File: path}.Errorf("this file already exists")}
	}
	if err != nil {
		return cannotWrite(path, err)
	}
	return nil
}

type existsError struct{ diag.Problem }

func (e existsError) Unwrap() []error { return []error{e.Problem, fs.ErrExist} }

// placeNew is a rename that never replaces. The file reaches the disk first,
// since unlike a report it may not be possible to make it again.
func placeNew(from, to string) error {
	file, err := os.OpenFile(from, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	// A hard link would do without the lock, but not every file system has them.
	unlock, err := lock(filepath.Dir(to))
	if err != nil {
		return err
	}
	defer unlock()
	if exists(to) {
		return fs.ErrExist
	}
	return os.Rename(from, to)
}

// publish writes data out of sight, then has place move it to where path leads.
func publish(path string, data []byte, place func(from, to string) error) error {
	if path != "" && os.IsPathSeparator(path[len(path)-1]) {
		return errors.New("the path names a folder, not a file")
	}
	existing, missing, err := resolve(path)
	if err != nil {
		return err
	}
	target := filepath.Join(existing, missing)
	if missing == "" {
		existing = filepath.Dir(target)
	}
	work, err := newWorkDir(existing)
	if err != nil {
		return err
	}
	defer work.remove()
	if err := writeNew(work.join("new"), data); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return err
	}
	return place(work.join("new"), target)
}

func isMarked(file *os.File, mark string) bool {
	info, err := file.Stat()
	if err != nil || mark == "" {
		return false
	}
	buf := make([]byte, markReach)
	for _, offset := range []int64{0, max(0, info.Size()-markReach)} {
		if n, _ := file.ReadAt(buf, offset); bytes.Contains(buf[:n], []byte(mark)) {
			return true
		}
	}
	return false
}

func notOurs(path string) diag.Problem {
	return diag.Position{File: path}.Errorf("benchbook did not write this, and will not replace it").
		WithHint("move or delete it, or choose another output with -o")
}
