package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"benchbook/generator"
	"benchbook/generator/project/export"
)

const (
	firstFormat  = "testdata/format-1.zip"
	firstVersion = "v0.1.0" // that wrote it
	runs         = "benchmark,version,time (ms)\nSort,old,120\nSort,new,90\n"
)

// files holds the text of an archive's entries, or of a project's files.
type files map[string]string

func unzip(t *testing.T, data []byte) files {
	t.Helper()
	z, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	found := files{}
	for _, f := range z.File {
		var text strings.Builder
		if err := extract(f, &text); err != nil {
			t.Fatal(err)
		}
		found[f.Name] = text.String()
	}
	return found
}

func (f files) zip(more func(*zip.Writer)) []byte {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, _ := w.Create(name)
		entry.Write([]byte(f[name]))
	}
	if more != nil {
		more(w)
	}
	w.Close()
	return out.Bytes()
}

func (f files) save(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range f {
		name = filepath.Join(dir, name)
		os.MkdirAll(filepath.Dir(name), 0o777)
		if err := os.WriteFile(name, []byte(strings.ReplaceAll(text, "$DIR", filepath.ToSlash(dir))), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// edit changes a file and its checksum, as someone who meant to deceive would.
func (f files) edit(name, from, to string) {
	f[name] = strings.ReplaceAll(f[name], from, to)
	f.editManifest(func(m *manifest) {
		sum := sha256.Sum256([]byte(f[name]))
		m.Files[name] = hex.EncodeToString(sum[:])
	})
}

func (f files) editManifest(change func(*manifest)) {
	var m manifest
	json.Unmarshal([]byte(f[manifestName]), &m)
	change(&m)
	text, _ := json.Marshal(m)
	f[manifestName] = string(text)
}

func stored(t *testing.T) files {
	data, err := os.ReadFile(firstFormat)
	if err != nil {
		t.Fatal(err)
	}
	return unzip(t, data)
}

func check(data []byte, version string) (*Verified, error) {
	return verify("a.zip", bytes.NewReader(data), int64(len(data)), version)
}

func rebuild(t *testing.T, f files) string {
	t.Helper()
	dir := f.save(t)
	public := filepath.Join(dir, "public")
	if pages, _, err := generator.Build(generator.BuildOptions{Config: filepath.Join(dir, configName), Output: public}); err != nil || pages != 1 {
		t.Fatalf("rebuilt %d pages: %v", pages, err)
	}
	page, err := os.ReadFile(filepath.Join(public, "sort", "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

// People keep archives. If this fails, mend the code: the file must never be made again.
func TestFirstFormatStillVerifiesAndRebuilds(t *testing.T) {
	v, err := Verify(firstFormat, "a later version")
	if err != nil || v.Experiment != "sort" || v.Benchbook != firstVersion || v.Files != 8 || v.Figures != 21 {
		t.Fatalf("got %+v, %v", v, err)
	}
	rebuild(t, stored(t))
}

func TestLayouts(t *testing.T) {
	const experiment = "# why\nnotes = 'notes.md'\n[[data]]\npath = '%'\n[[compare]]\nby = 'version'\n"
	own := func(path string) string { return strings.Replace(experiment, "%", path, 1) }
	for name, test := range map[string]struct{ project, holds string }{
		"own folder": {"-- p/config.toml --\ninclude = ['*/experiment.toml']\nbase_url = 'https://example.com'\n" +
			"-- p/sort/experiment.toml --\n" + own("history") + "-- p/sort/history/1.csv --\n" + runs + "-- p/sort/history/2.csv --\n" + runs +
			"-- p/sort/notes.md --\n[a](../other/) ![](../img/a.png)\n-- p/img/a.png --\n-- p/sort/scratch.txt --\nPRIVATE\n" +
			"-- p/other/experiment.toml --\ntitle = 'PRIVATE'\n-- p/assets/custom.css --\np {}\n-- p/templates/byline.html --\nOurs\n",
			"assets/custom.css img/a.png sort/experiment.toml sort/history/1.csv sort/history/2.csv sort/notes.md templates/byline.html"},
		"block among others": {"-- p/config.toml --\n[[experiment]]\nid = 'a'\ntitle = 'PRIVATE'\n[[experiment]]\nid = 'sort'\ndate = 2026-01-01\nnotes = 'notes.md'\n" +
			"data = [{ path = '*.json' }]\n# PRIVATE\n[[experiment]]\nid = 'b'\ntitle = 'PRIVATE'\n" +
			"-- p/manifest.json --\n[{\"name\":\"a\",\"ms\":1.5}]\n-- p/notes.md --\n[a](../a/)\n",
			"reports/sort/experiment.toml reports/sort/manifest.json reports/sort/notes.md"},
		"file at the top": {"-- sort/config.toml --\ninclude = ['e.toml']\n-- sort/e.toml --\n" + own("a.csv") + "-- sort/a.csv --\n" + runs + "-- sort/notes.md --\n",
			"reports/sort/a.csv reports/sort/e.toml reports/sort/notes.md"},
		"results outside": {"-- p/config.toml --\ninclude = ['sort/e.toml']\n-- p/sort/notes.md --\n-- p/sort/e.toml --\n" + own("$DIR/PRIVATE/a.csv") +
			"[[data]]\npath = '../../PRIVATE/b/*/*.csv'\n[[data]]\npath = '$DIR/PRIVATE/c/'\n" +
			"-- PRIVATE/a.csv --\n" + runs + "-- PRIVATE/b/x/a.csv --\n" + runs + "-- PRIVATE/c/a.csv --\n" + runs,
			"outside/1/a.csv outside/2/x/a.csv outside/3/a.csv sort/e.toml sort/notes.md"},
		"glob at the top": {"-- p/config.toml --\ninclude = ['sort/e.toml']\n-- p/sort/notes.md --\n-- p/sort/e.toml --\n" + own("../*.txt") + "-- p/a.txt --\n" + runs,
			"outside/1/a.txt sort/e.toml sort/notes.md"},
	} {
		t.Run(name, func(t *testing.T) {
			project, entries := files{}, txtar.Parse([]byte(test.project)).Files
			for _, f := range entries {
				project[f.Name] = string(f.Data)
			}
			e, err := export.Open(filepath.Join(project.save(t), entries[0].Name), "sort")
			if err != nil {
				t.Fatal(err)
			}
			defer e.Close()
			data, err := Pack(e, "v1")
			if err != nil {
				t.Fatal(err)
			}
			got, want := unzip(t, data), append(strings.Fields(test.holds), manifestName, pageName, readmeName, configName)
			if slices.Sort(want); !slices.Equal(slices.Sorted(maps.Keys(got)), want) {
				t.Errorf("it holds %q, want %q", slices.Sorted(maps.Keys(got)), want)
			}
			for name, text := range got {
				if strings.Contains(text, "PRIVATE") || strings.Contains(text, "TestLayouts") {
					t.Errorf("%s leaks: %.500s", name, text)
				}
			}
			if page := rebuild(t, got); name == "own folder" && !(strings.Contains(page, "Ours") &&
				strings.Contains(page, "https://example.com/other/") && strings.Contains(got["sort/experiment.toml"], "# why")) {
				t.Error("the template, the link or the comment is lost")
			}
		})
	}
}

func TestDifferencesAreNamed(t *testing.T) {
	const old, settings = "reports/sort/old.txt", "reports/sort/experiment.toml"
	outside := filepath.ToSlash(filepath.Join(files{"a.csv": runs}.save(t), "a.csv"))
	for want, change := range map[string]func(files){
		"index.html has changed":       func(f files) { f[pageName] += " " },
		old + " is missing":            func(f files) { delete(f, old) },
		"extra is not in the manifest": func(f files) { f["extra"] = "" },
		`the value of "time" benchmark="Sort" version="old": value is recorded as 120, but the raw files give 121`: func(f files) { f.edit(old, " 120 ", " 121 ") },
		"is recorded, but does not follow": func(f files) { f.edit(old, "BenchmarkMap", "BenchmarkSet") },
		"ratio is recorded as 7": func(f files) {
			f.editManifest(func(m *manifest) { m.Figures[len(m.Figures)-1].Numbers.Ratio = defined(7) })
		},
		"is not recorded":                  func(f files) { f.editManifest(func(m *manifest) { m.Figures = m.Figures[1:] }) },
		"is recorded as better":            func(f files) { f.edit(settings, `baseline = "old"`, "baseline = 'old'\nthreshold = '90%'") },
		"claim":                            func(f files) { f.edit(settings, "ratio < 0.8", "ratio < 0.1") },
		"a.csv: it is outside the project": func(f files) { f.edit(settings, "old.txt", outside) },
		"x.txt: it is outside the project": func(f files) { f.edit(settings, "old.txt", "../../../x.txt") },
		"error: it is outside the project": func(f files) { f.editManifest(func(m *manifest) { m.Config = "../config.toml" }) },
		"a.png: it is outside the project": func(f files) { f.edit("reports/sort/notes.md", "setup.svg", "../../../a.png") },
	} {
		f := stored(t)
		change(f)
		_, err := check(f.zip(nil), firstVersion)
		if _, ok := errors.AsType[generator.Failure](err); !ok || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "benchbook-verify-") {
			t.Errorf("got %v, want a failure with %q", err, want)
		}
	}
}

func TestChangePointsAreRecorded(t *testing.T) {
	table := "commit,time (ms)\n"
	for i := range 40 {
		table += fmt.Sprintf("c%02d,%d.%d\n", i, 100+50*(i/20), i*7%10)
	}
	dir := files{"a.csv": table, configName: "[[experiment]]\nid = 'a'\ndata = [{ path = 'a.csv' }]\ntrend = [{ over = 'commit' }]"}.save(t)
	e, err := export.Open(filepath.Join(dir, configName), "a")
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	figures := figuresOf(e.Page.Result, labelling(e.Page.Pool))
	if got, want := figures[len(figures)-1].key(), `the step of "time" commit="c20"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnotherVersionMayJudgeOtherwise(t *testing.T) {
	f := stored(t)
	f.editManifest(func(m *manifest) {
		first, last := &m.Figures[1], &m.Figures[len(m.Figures)-1]
		first.Unit, first.Numbers.Value = "µs/op", defined(*first.Numbers.Value/1000*(1+1e-12))
		last.Verdict, m.Figures = "otherwise", append(m.Figures[1:], figure{Kind: "value", Metric: "retired", Minor: true})
	})
	if v, err := check(f.zip(nil), "a later version"); err != nil || !strings.Contains(v.Warnings.Error(), "this version judges") {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestTamperingIsCaughtAcrossVersions(t *testing.T) {
	const old, settings = "reports/sort/old.txt", "reports/sort/experiment.toml"
	editFigure := func(kind string, change func(*numbers)) func(files) {
		return func(f files) {
			f.editManifest(func(m *manifest) {
				change(&m.Figures[slices.IndexFunc(m.Figures, func(f figure) bool { return f.Kind == kind })].Numbers)
			})
		}
	}
	for want, change := range map[string]func(files){
		"value is recorded as 120, but the raw files give 121": func(f files) { f.edit(old, " 120 ", " 121 ") },
		"value is recorded as 1200":                            editFigure("value", func(n *numbers) { n.Value = defined(1200) }),
		"ratio is recorded as 7":                               editFigure("change", func(n *numbers) { n.Ratio = defined(7) }),
		"ratio is recorded as 8":                               editFigure("geomean", func(n *numbers) { n.Ratio = defined(8) }),
		"claim":                                                func(f files) { f.edit(settings, "ratio < 0.8", "ratio < 0.1") },
		`"invented" is recorded, but does not follow`: func(f files) {
			f.editManifest(func(m *manifest) {
				m.Figures = append(m.Figures, figure{Kind: "value", Metric: "invented", Numbers: numbers{Value: defined(7.77), N: defined(1)}})
			})
		},
	} {
		f := stored(t)
		change(f)
		if _, err := check(f.zip(nil), "a later version"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a failure with %q", err, want)
		}
	}
}

func TestAnotherVersionMayNameAndPairOtherwise(t *testing.T) {
	f := stored(t)
	f.editManifest(func(m *manifest) {
		for i := range m.Figures {
			m.Figures[i].Metric += " as it was called"
		}
	})
	v, err := check(f.zip(nil), "a later version")
	if err != nil || v.Departed != v.Figures || !strings.Contains(v.Warnings.Error(), "this version compares") {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestConfigMayNameWhatIsNowReadOtherwise(t *testing.T) {
	f := stored(t)
	f.edit("reports/sort/experiment.toml", `baseline = "old"`, "baseline = 'old'\nmetrics = ['its old name']")
	v, err := check(f.zip(nil), "a later version")
	if err != nil || !strings.Contains(v.Warnings.Error(), `under this version, there is no metric "its old name"`) {
		t.Errorf("got %+v, %v", v, err)
	}
	f.edit("reports/sort/old.txt", " 120 ", " 121 ")
	if _, err := check(f.zip(nil), "a later version"); err == nil {
		t.Error("that let a changed result pass")
	}
}

func TestUnsafeArchivesAreRefused(t *testing.T) {
	entry := func(name string, mode fs.FileMode, size int) func(*zip.Writer) {
		return func(w *zip.Writer) {
			header := &zip.FileHeader{Name: name, Method: zip.Deflate}
			header.SetMode(mode)
			file, _ := w.CreateHeader(header)
			file.Write(make([]byte, size))
		}
	}
	f, later := stored(t), stored(t)
	later[manifestName] = `{"files": [], "format": 2}`
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	for want, data := range map[string][]byte{
		`"../x" could lead outside`: f.zip(entry("../x", 0, 1)),
		`"/x" could lead outside`:   f.zip(entry("/x", 0, 1)),
		`"..\\x" could lead`:        f.zip(entry(`..\x`, 0, 1)),
		`"C:x" could lead`:          f.zip(entry("C:x", 0, 1)),
		"symbolic link":             f.zip(entry("link", fs.ModeSymlink, 1)),
		"named index.html":          f.zip(entry(pageName, 0, 1)),
		"named INDEX.html":          f.zip(entry("INDEX.html", 0, 1)),
		"100 nested folders":        f.zip(entry(strings.Repeat("a/", 200)+"x", 0, 1)),
		"200 times its size":        f.zip(entry("zeros", 0, 40<<20)),
		"limit of 4 GiB":            f.zip(func(w *zip.Writer) { w.CreateRaw(&zip.FileHeader{Name: "x", UncompressedSize64: 1 << 63}) }),
		"newer benchbook":           later.zip(nil),
		"not a benchbook archive":   files{"a": ""}.zip(nil),
		"cut short":                 f.zip(nil)[:500],
	} {
		if _, err := check(data, firstVersion); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	// A file that is longer than it says stops at the size that was checked.
	delete(f, pageName)
	_, err := check(f.zip(func(w *zip.Writer) {
		file, _ := w.CreateRaw(&zip.FileHeader{Name: pageName, CompressedSize64: 1000, UncompressedSize64: 1})
		file.Write(make([]byte, 1000))
	}), firstVersion)
	if left, _ := os.ReadDir(temporary); err == nil || !strings.Contains(err.Error(), "index.html is damaged") || len(left) > 0 {
		t.Errorf("got %v, and %v was left behind", err, left)
	}
}
