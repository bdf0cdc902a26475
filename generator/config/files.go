package config

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"benchbook/generator/diag"
)

// maxFileSize bounds a config, note or image.
const maxFileSize = 64 << 20

// Files opens what a config names. Paths use slashes and are relative to the project, which is
// the folder of the config file. No symbolic link leads out of the project. Only results may be
// outside it, and only by a path that says so: one that is absolute or starts with "..".
type Files struct {
	Dir string
	// Stdin is read for the path "-".
	Stdin io.Reader

	project  fs.FS // nil for a command line, whose user may name any file
	confined bool  // not even results may be outside
	root     *os.Root
	formats  sync.Map // descriptions that were parsed, by name and text
	kept     sync.Map // the bytes of short pipes, by name
}

// OpenFiles returns the files of the project in dir.
func OpenFiles(dir string) (*Files, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Files{Dir: dir, project: root.FS(), root: root}, nil
}

// ConfinedFiles returns the files of a project that is not trusted, from which nothing else can
// be reached. Messages call its folder name.
func ConfinedFiles(name string, project fs.FS) *Files {
	return &Files{Dir: name, project: project, confined: true}
}

// CommandLineFiles returns the files that a command's arguments name.
func CommandLineFiles(stdin io.Reader) *Files { return &Files{Dir: ".", Stdin: stdin} }

// Close releases the project's folder.
func (f *Files) Close() {
	if f.root != nil {
		f.root.Close()
	}
}

// Join returns a path written in a file in dir as Files takes it.
func Join(dir, name string) string {
	if name = filepath.ToSlash(name); filepath.IsAbs(name) {
		return name
	}
	return path.Join(dir, name)
}

// IsInside reports whether a path, as written, stays within the project.
func IsInside(name string) bool { return filepath.IsLocal(filepath.FromSlash(name)) }

// Display returns a path as the user would type it from the working folder.
func (f *Files) Display(name string) string {
	if name = filepath.FromSlash(name); f.project == nil || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(f.Dir, name)
}

// Within returns the files of the folder dir as a project of their own, unless f is one already.
// It keeps a note that was named on a command line from reaching beyond its folder.
func (f *Files) Within(name string) (files *Files, relative string, err error) {
	if f.project != nil {
		return f, name, nil
	}
	files, err = OpenFiles(filepath.Dir(name))
	return files, filepath.Base(name), err
}

// FS returns the project as a file system, or nil for a command line.
func (f *Files) FS() fs.FS { return f.project }

var (
	errOutside = errors.New("it is outside the project's folder")
	errSpecial = errors.New("it is a pipe or a device, not a file")
)

func isSpecial(mode fs.FileMode) bool {
	return mode&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0
}

func (f *Files) inProject(name string) bool { return f.project != nil && IsInside(name) }

func (f *Files) open(name string, mayBeOutside bool) (fs.File, error) {
	// Opening a pipe waits for a writer, which only a command line can have arranged.
	switch {
	case f.inProject(name) && f.root != nil:
		return refuseSpecial(f.root.OpenFile(path.Clean(name), os.O_RDONLY|syscall.O_NONBLOCK, 0))
	case f.inProject(name):
		return refuseSpecial(f.project.Open(path.Clean(name)))
	case f.project != nil && (f.confined || !mayBeOutside):
		return nil, errOutside
	case f.project != nil && f.Stdin == nil:
		// To open a device can be to set it going.
		if info, err := f.stat(name); err == nil && isSpecial(info.Mode()) {
			return nil, errSpecial
		}
	}
	return os.Open(f.Display(name))
}

func refuseSpecial(file fs.File, err error) (fs.File, error) {
	if err != nil {
		return nil, err
	}
	if info, err := file.Stat(); err == nil && isSpecial(info.Mode()) {
		file.Close()
		return nil, errSpecial
	}
	return file, nil
}

// OpenResults opens a file of results.
func (f *Files) OpenResults(name string) (io.ReadCloser, error) {
	if data, isKept := f.kept.Load(name); isKept {
		return io.NopCloser(bytes.NewReader(data.([]byte))), nil
	}
	if name == "-" && f.Stdin != nil {
		return f.keep(name, io.NopCloser(f.Stdin))
	}
	file, err := f.open(name, true)
	if err != nil {
		return nil, f.Problem(name, err)
	}
	// Only a command line can name a pipe.
	if f.Stdin != nil && f.isPipe(name) {
		return f.keep(name, file)
	}
	return file, nil
}

// ReadBytes reads a file that must be inside the project.
func (f *Files) ReadBytes(name string) ([]byte, error) {
	file, err := f.open(name, false)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, 4<<10)) // which takes most files in one read
	_, err = data.ReadFrom(io.LimitReader(file, maxFileSize+1))
	if data.Len() > maxFileSize {
		return nil, errors.New("it is past the limit of 64 MiB")
	}
	return data.Bytes(), err
}

// ReadFile is like ReadBytes for text, which it returns as UTF-8.
func (f *Files) ReadFile(name string) ([]byte, error) {
	data, err := f.ReadBytes(name)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	return data, err
}

func isGlob(name string) bool { return strings.ContainsAny(name, "*?[{") }

// Matching takes time exponential in these.
const maxAlternatives, maxDeepWildcards = 1000, 3

func isCostly(pattern string) bool {
	alternatives := 1
	for _, group := range strings.Split(pattern, "{")[1:] {
		alternatives = min(alternatives*(1+strings.Count(group, ",")), maxAlternatives+1)
	}
	return alternatives > maxAlternatives || strings.Count(pattern, "**") > maxDeepWildcards
}

// Expand lists, in order, the files that a path names: itself, or those in a folder and below it,
// or those that match a glob. Folders and globs pass over hidden files, pipes and devices.
func (f *Files) Expand(name string) ([]string, error) {
	if name == "-" && f.Stdin != nil {
		return []string{name}, nil
	}
	info, err := f.stat(name)
	base, pattern := name, "**"
	switch {
	case err == nil && !info.IsDir():
		return []string{name}, nil
	case err != nil && isGlob(name):
		base, pattern = doublestar.SplitPattern(name)
	case err != nil:
		return nil, f.Problem(name, err)
	}
	if isCostly(pattern) {
		return nil, diag.Position{}.Errorf("this glob is past the limit of %d alternatives and %d uses of **",
			maxAlternatives, maxDeepWildcards).
			WithHint("split it between several blocks")
	}
	folder, err := f.folder(base)
	if err != nil {
		return nil, f.Problem(name, err)
	}
	var found []string
	err = doublestar.GlobWalk(folder, pattern, func(name string, entry fs.DirEntry) error {
		if !isSpecial(entry.Type()) {
			found = append(found, name)
		}
		return nil
	}, doublestar.WithFilesOnly(), doublestar.WithNoFollow(), doublestar.WithNoHidden())
	if err != nil {
		return nil, f.Problem(name, err)
	}
	if len(found) == 0 {
		return nil, diag.Position{}.Errorf("no file matches %s", f.Display(name)).WithHint(relativeHint)
	}
	slices.Sort(found)
	found = slices.Compact(found) // alternatives may overlap
	for i := range found {
		found[i] = path.Join(base, found[i])
	}
	return found, nil
}

func (f *Files) stat(name string) (fs.FileInfo, error) {
	switch {
	case f.inProject(name):
		return fs.Stat(f.project, path.Clean(name))
	case f.confined:
		return nil, errOutside
	}
	return os.Stat(f.Display(name))
}

func (f *Files) folder(name string) (fs.FS, error) {
	switch {
	case f.inProject(name):
		return fs.Sub(f.project, path.Clean(name))
	case f.confined:
		return nil, errOutside
	}
	return os.DirFS(f.Display(name)), nil
}

const relativeHint = "a path is relative to the file that holds it"

// Problem explains why a file could not be read. It has no position yet.
func (f *Files) Problem(name string, err error) diag.Problem {
	problem := diag.Position{}.Errorf("cannot read %s: %v", f.Display(name), reason(err))
	if errors.Is(err, errSpecial) {
		return problem.WithHint("save what it gives to a file")
	} else if !errors.Is(err, fs.ErrNotExist) {
		return problem.WithHint("copy the file itself into the project; symbolic links may not lead out of it")
	}
	var neighbours []string
	if folder, err := f.folder(path.Dir(filepath.ToSlash(name))); err == nil {
		neighbours, _ = doublestar.Glob(folder, "*", doublestar.WithNoHidden())
	}
	if len(neighbours) == 0 {
		return problem.WithHint(relativeHint)
	}
	return problem.WithHint(diag.Suggest(path.Base(name), "files there", neighbours))
}

// reason strips the operation and path that the message around it already gives.
func reason(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("no such file")
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		return inner.Err
	}
	return err
}
