package config

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/diag"
	"benchbook/generator/internal/tomldoc"
)

func FuzzExperiment(f *testing.F) {
	f.Add("title = 1\ndata = [{ path = 'a', label = { b = [1] } }]\n[[view]]\ntop = -1\n[compare.threshold]\na = 3")
	f.Fuzz(func(t *testing.T, text string) {
		var problems diag.List
		if top := tomldoc.Parse("f", text, &problems); top != nil {
			decodeExperiment(top, CommandLineFiles(nil), ".", HistoryFolder, "id")
		}
		for _, p := range problems {
			if p.File != "f" || p.Line > strings.Count(text, "\n")+2 {
				t.Errorf("problem is misplaced: %v", p)
			}
		}
	})
}

func TestCheckID(t *testing.T) {
	for _, id := range []string{"sort", "v1.2", "2026-q1_gc", "größe"} {
		if err := CheckID(id); err != nil {
			t.Errorf("%q: %v", id, err)
		}
	}
	for _, id := range []string{"", "..", "../x", "a/b", `a\b`, "C:", ".git", "_x", "a.", "Assets", "index.html", "nul.txt", "a b", "a#b"} {
		if CheckID(id) == nil {
			t.Errorf("%q is accepted", id)
		}
	}
}

func TestParsePercent(t *testing.T) {
	for text, want := range map[string]float64{"2.5%": 0.025, "10 %": 0.1, "0": 0, "0.5": -1, "-1%": -1, "NaN%": -1} {
		if got, err := ParsePercent(text); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParsePercent(%q) = %g, %v", text, got, err)
		}
	}
}

func TestFiles(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"secret.txt", "site/runs/b.txt", "site/runs/a [1].txt", "site/runs/.hidden", "site/runs/old/c.csv"} {
		os.MkdirAll(filepath.Dir(filepath.Join(top, name)), 0o777)
		os.WriteFile(filepath.Join(top, name), []byte("\ufefftext"), 0o666)
	}
	files, err := OpenFiles(filepath.Join(top, "site"))
	if err != nil {
		t.Fatal(err)
	}
	defer files.Close()
	for name, want := range map[string][]string{
		"runs":           {"runs/a [1].txt", "runs/b.txt", "runs/old/c.csv"},
		"runs/*.txt":     {"runs/a [1].txt", "runs/b.txt"},
		"**/*.csv":       {"runs/old/c.csv"},
		"runs/a [1].txt": {"runs/a [1].txt"},
		"../*.txt":       {"../secret.txt"},
	} {
		if got, err := files.Expand(name); !slices.Equal(got, want) {
			t.Errorf("Expand(%q) = %q, %v; want %q", name, got, err, want)
		}
	}
	if _, err := files.Expand(strings.Repeat("{a,b}", 40)); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("a glob of 2⁴⁰ alternatives gives %v", err)
	}
	if text, _ := files.ReadFile("runs/b.txt"); string(text) != "text" {
		t.Errorf("ReadFile = %q, want no byte-order mark", text)
	}

	opens := func(name string) bool {
		file, err := files.OpenResults(name)
		if err == nil {
			file.Close()
		}
		return err == nil
	}
	if _, err := files.ReadFile("../secret.txt"); err == nil || !opens("../secret.txt") {
		t.Error("results, and only results, may be outside the project")
	}
	if os.Symlink(filepath.Join(top, "secret.txt"), filepath.Join(top, "site", "link.txt")) == nil && opens("link.txt") {
		t.Error("a symbolic link leads out of the project")
	}
	if files = ConfinedFiles(files.Dir, files.FS()); opens("../secret.txt") || opens(filepath.Join(top, "secret.txt")) {
		t.Error("a confined project reads outside itself")
	}
}
