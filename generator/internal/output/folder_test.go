package output

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sync/errgroup"
)

// A tree holds the text of files by slash-separated path.
// An empty folder has a name that ends in a slash.
type tree map[string]string

func (files tree) with(more tree) tree {
	all := maps.Clone(files)
	maps.Copy(all, more)
	return all
}

func (files tree) save(t testing.TB, dir string) {
	t.Helper()
	for name, text := range files {
		folder, file := filepath.Split(name)
		must(t, os.MkdirAll(filepath.Join(dir, folder), 0o777))
		if file != "" {
			must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		}
	}
}

// load reads all of dir but its manifests.
func load(t testing.TB, dir string) tree {
	t.Helper()
	files, fsys := tree{}, os.DirFS(dir)
	must(t, fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || entry.Name() == manifestName:
		case entry.IsDir():
			if inside, _ := fs.ReadDir(fsys, name); len(inside) == 0 {
				files[name+"/"] = ""
			}
		case entry.Type() == fs.ModeSymlink:
			files[name] = "link"
		default:
			var data []byte
			data, err = fs.ReadFile(fsys, name)
			files[name] = string(data)
		}
		return err
	}))
	return files
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantTree(t *testing.T, dir string, want tree) {
	t.Helper()
	if diff := cmp.Diff(want, load(t, dir)); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", dir, diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) || strings.Contains(err.Error(), workPrefix) {
		t.Fatalf("got error %v, want one with %q and no temporary path", err, text)
	}
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skip(err)
	}
}

func stage(dir string, files tree) (*Folder, error) {
	f, err := Begin(dir)
	if err != nil {
		return nil, err
	}
	var writers errgroup.Group
	writers.SetLimit(4)
	for name, text := range files {
		writers.Go(func() error { return f.Write(name, []byte(text)) })
	}
	if err := writers.Wait(); err != nil {
		f.Abort()
		return nil, err
	}
	return f, nil
}

func build(dir string, files tree, inputs ...string) error {
	f, err := stage(dir, files)
	if err != nil {
		return err
	}
	defer f.Abort()
	return f.Commit(inputs)
}

// site makes pages that differ, in name and in text, from those of other versions.
func site(version string, pages int) tree {
	files := tree{"index.html": version, "only-" + version + "/deep/index.html": version}
	for i := range pages {
		files[fmt.Sprintf("e%d/index.html", i)] = strings.Repeat(version, 100)
		files[fmt.Sprintf("e%d/data.js", i)] = version
	}
	return files
}

var foreignFiles = tree{"CNAME": "example.com", ".git/HEAD": "ref", ".git/refs/tags/": "", "e0/mine.txt": "mine"}

func TestRebuildKeepsForeignFilesAndDropsOldPages(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, build("a/b/public/", site("old", 3)))
	wantTree(t, "a/b/public", site("old", 3))
	foreign := foreignFiles.with(tree{"e2/kept.txt": "in a deleted experiment", "report.html": Mark})
	foreign.save(t, "a/b/public")
	must(t, build("a/b/public", site("new", 1)))
	wantTree(t, "a/b/public", site("new", 1).with(foreign))
	must(t, os.RemoveAll("a/b/public"))
	wantTree(t, ".", tree{"a/b/": ""})
}

func TestFileAndFolderTradePlaces(t *testing.T) {
	dir := t.TempDir()
	for _, files := range []tree{{"a": "1", "b/c": "2"}, {"a/c": "3", "b": "4"}, {}} {
		must(t, build(dir, files))
		wantTree(t, dir, files)
	}
}

func TestAbortChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, build("public", tree{"index.html": "old"}))
	for _, dir := range []string{"public", "fresh", "a/b/c"} {
		f, err := stage(dir, site("new", 2))
		must(t, err)
		f.Abort()
		wantError(t, f.Commit(nil), "closed")
		wantTree(t, ".", tree{"public/index.html": "old"})
	}
}

func TestBadNames(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"", ".", "..", "../x", "a/../../x", "/x", "a//b", "a/", `..\x`, "a\x00", "\xff", manifestName} {
		wantError(t, build("public", tree{name: "x"}), "cannot be the name")
	}
	wantError(t, build("public", tree{"a": "x", "a/b": "y"}), "two parts of the site")
	wantError(t, build("", tree{}), "empty")
	wantTree(t, ".", tree{})
}

func TestOutputThatIsAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	tree{"file": "mine"}.save(t, ".")
	wantError(t, build("file", site("a", 1)), "cannot write")
	wantError(t, build("file/public", site("a", 1)), "cannot write")
	wantTree(t, ".", tree{"file": "mine"})
}

func TestOutputThatHoldsAnInput(t *testing.T) {
	root := t.TempDir()
	tree{"project/config.toml": "c", "project/reports/sort/old.txt": "1"}.save(t, root)
	t.Chdir(filepath.Join(root, "project"))
	must(t, build("public", tree{"data.csv": "1"}))
	symlink(t, "public/data.csv", "linked.csv")
	symlink(t, "reports", "alias")
	before := load(t, root)
	for dir, input := range map[string]string{
		".": "config.toml", "..": "config.toml", root: "config.toml", "reports": "reports/sort/old.txt",
		"alias": "reports/sort/old.txt", "reports/sort": "alias/sort/old.txt",
		"public": "public/data.csv", "./public": "linked.csv",
	} {
		wantError(t, build(dir, site("a", 1), "-", input), "holds "+input)
		wantTree(t, root, before)
	}
	must(t, build("public", site("a", 1), "config.toml", "alias/sort/old.txt"))
}

func TestForeignFileInTheWay(t *testing.T) {
	for name, foreign := range map[string]tree{
		"at a new page":          {"b/index.html": "mine"},
		"in place of our page":   {"index.html": "mine"},
		"where a folder must go": {"b": "mine"},
		"where a file must go":   {"b/index.html/mine": "mine"},
		"in our former folder":   {"a/mine": "mine"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, old := t.TempDir(), tree{"index.html": "old", "a/index.html": "old"}
			must(t, build(dir, old))
			foreign.save(t, dir)
			wantError(t, build(dir, tree{"index.html": "new", "a": "new", "b/index.html": "new"}), "did not write this")
			wantTree(t, dir, old.with(foreign))
		})
	}
}

func TestOwnFilesAreKnownAfterHandling(t *testing.T) {
	dir := t.TempDir()
	must(t, build(dir, tree{"style.css": "a\nb\n", "index.html": Mark + " long"}))
	tree{"style.css": "a\r\nb\r\n", "index.html": Mark + " minified", ".nojekyll": ""}.save(t, dir)
	files := tree{"style.css": "c", "index.html": Mark, ".nojekyll": ""}
	must(t, build(dir, files))
	must(t, os.Remove(filepath.Join(dir, manifestName)))
	files["index.html"] += " again"
	must(t, build(dir, files))
	wantTree(t, dir, files)
}

func TestLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	tree{"www/": "", "elsewhere/index.html": "mine"}.save(t, ".")
	symlink(t, "www", "public")
	symlink(t, "../elsewhere", "www/other")
	symlink(t, "nowhere", "dangling")
	must(t, build("public", tree{"index.html": "old"}))
	must(t, build("public", tree{"index.html": "new"}))
	wantError(t, build("public", tree{"other/index.html": "new"}), "did not write this")
	wantError(t, build("dangling", tree{}), "link to something that does not exist")
	wantTree(t, ".", tree{"public": "link", "dangling": "link", "www/other": "link", "www/index.html": "new", "elsewhere/index.html": "mine"})
}

func TestWorkingFolderSurvives(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for _, version := range []string{"a", "b", "c"} {
		must(t, build(".", site(version, 2)))
		wantTree(t, ".", site(version, 2))
		wantTree(t, dir, site(version, 2))
	}
}

func TestManifest(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, build("public", tree{"b": "", "a/c": "123456789"}))
	got, err := os.ReadFile("public/" + manifestName)
	must(t, err)
	if want := "{\n\t\"format\": 1,\n\t\"crc32\": {\n\t\t\"a/c\": 3421780262,\n\t\t\"b\": 0\n\t}\n}\n"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for text, message := range map[string]string{`{"format":2,"crc32":[]}`: "newer benchbook", `<<<<<<< HEAD`: "damaged", `{}`: "damaged"} {
		tree{manifestName: text}.save(t, "public")
		wantError(t, build("public", tree{}), message)
		wantTree(t, "public", tree{"b": "", "a/c": "123456789"})
	}
}

func TestFalseManifestRemovesNothing(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	tree{"outside/file": "", "public/CNAME": "example.com"}.save(t, ".")
	symlink(t, "../outside", "public/link")
	before := load(t, ".")
	// The checksum of an empty file is 0, so all but CNAME's are right.
	text := fmt.Sprintf(`{"format":1,"crc32":{"../outside/file":0,%q:0,"link/file":0,"link":0,"CNAME":0,"":0}}`, filepath.Join(root, "outside/file"))
	tree{manifestName: text}.save(t, "public")
	must(t, build("public", tree{}))
	wantTree(t, ".", before)
}

func TestFailedUpdateIsUndone(t *testing.T) {
	dir, files := t.TempDir(), site("new", 2)
	must(t, build(dir, site("old", 3)))
	for failAt := range len(files) + 1 {
		f, err := stage(dir, files)
		must(t, err)
		must(t, writeManifest(f.stage, f.files))
		old, err := f.survey()
		must(t, err)
		placed := 0
		wantError(t, f.update(f.dir, f.stage, old, func(from, to string) error {
			if placed++; placed > failAt {
				return errors.New("held open")
			}
			return os.Rename(from, to)
		}), "held open")
		f.Abort()
		wantTree(t, dir, site("old", 3))
	}
	must(t, build(dir, tree{}))
	wantTree(t, dir, tree{})
}

func TestMovedFoldersAreTakenBack(t *testing.T) {
	dir := t.TempDir()
	f, err := stage(dir, tree{"a/deep/page": "a", "b/page": "b", "last": "c"})
	must(t, err)
	defer f.Abort()
	must(t, writeManifest(f.stage, f.files))
	wantError(t, f.update(f.dir, f.stage, &contents{}, func(from, to string) error {
		if filepath.Base(to) == "last" {
			return errors.New("held open")
		}
		return os.Rename(from, to)
	}), "held open")
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestFilesSavedInTheStandInAreRescued(t *testing.T) {
	dir := t.TempDir()
	tree{"CNAME": "old", "kept": "kept"}.save(t, dir)
	f, err := stage(dir, site("a", 1))
	must(t, err)
	defer f.Abort()
	old, err := f.survey()
	must(t, err)
	links, err := f.linkForeign(f.stage, old.foreign)
	must(t, err)
	must(t, os.Remove(filepath.Join(f.stage, "CNAME")))
	saved := tree{"CNAME": "saved by an editor", "e0/new": "new"}
	saved.save(t, f.stage)
	must(t, f.rescue(f.stage, links))
	wantTree(t, dir, saved.with(tree{"kept": "kept"}))
}

func BenchmarkThousandPages(b *testing.B) {
	files := site(strings.Repeat("x", 200), 1000)
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			must(b, build(filepath.Join(b.TempDir(), "public"), files))
		}
	})
	b.Run("again", func(b *testing.B) {
		dir := b.TempDir()
		must(b, build(dir, files))
		for b.Loop() {
			must(b, build(dir, files))
		}
	})
}

func TestFirstSiteIsMovedInBesideForeignFiles(t *testing.T) {
	dir := t.TempDir()
	foreign, files := tree{"CNAME": "kept", "e1/notes.txt": "kept"}, site("new", 3).with(tree{"e2/raw/deep/runs.csv": "1"})
	foreign.save(t, dir)
	before, err := os.Stat(dir)
	must(t, err)
	must(t, build(dir, files))
	if wantTree(t, dir, files.with(foreign)); !isFile(dir, before) {
		t.Error("the folder was replaced, not filled")
	}
}
