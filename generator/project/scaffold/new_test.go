package scaffold

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// draftOf drafts an experiment from files, given as names and texts in turn.
func draftOf(t *testing.T, files ...string) (config, notes string) {
	t.Helper()
	dir := t.TempDir()
	if _, err := Init(dir); err != nil {
		t.Fatal(err)
	}
	var arguments []string
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(t.TempDir(), "results.csv")
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
		arguments = append(arguments, strings.ReplaceAll(files[i], "=", "")+"="+path)
	}
	if _, _, err := New(filepath.Join(dir, "config.toml"), "x", arguments, nil); err != nil {
		t.Fatal(err)
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, "reports", "x", name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	return read(experimentFile), read(notesFile)
}

func TestGuessedComparison(t *testing.T) {
	for _, test := range []struct{ name, results, want string }{
		{"the smaller of two crossed dimensions", "case,codec,ms\na,x,1\nb,x,2\nc,x,3\na,y,2\nb,y,3\nc,y,4\n", "by = \"codec\"\nbaseline = \"x\""},
		{"a baseline that says so", "case,tree,ms\na,patched,1\nb,patched,2\na,main,2\nb,main,3\n", "by = \"tree\"\nbaseline = \"main\""},
		{"unrelated cases", "case,ms\nparse,1\nprint,2\nsort,3\n", ""},
		{"unrelated benchmarks on two machines", "cpu: One\nBenchmarkParse 1 5 ns/op\nBenchmarkSort 1 6 ns/op\ncpu: Two\nBenchmarkParse 1 7 ns/op\nBenchmarkSort 1 8 ns/op\n", "by = \"cpu\""},
		{"a sweep", "threads,ms\n1,8\n2,4\n4,2\n8,1\n", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			config, _ := draftOf(t, "", test.results)
			if _, block, _ := strings.Cut(config, "\n[[compare]]\n"); !strings.HasPrefix(block, test.want) || test.want == "" && block != "" {
				t.Errorf("want comparison %q in:\n%s", test.want, config)
			}
		})
	}
}

func TestDatedResultsGetATrend(t *testing.T) {
	days, minutes := "date,benchmark,ms\n", "timestamp,benchmark,ms\n"
	for i := 1; i <= 8; i++ {
		days += fmt.Sprintf("2026-03-%02d,Sort,10.%d\n", i, i%3)
		minutes += fmt.Sprintf("2026-03-01 10:%02d:00,Sort,10.%d\n", i, i%3)
	}
	if config, _ := draftOf(t, "", days); !strings.Contains(config, "[[trend]]\nover = \"date\"") {
		t.Errorf("no trend in:\n%s", config)
	}
	if config, _ := draftOf(t, "", minutes); strings.Contains(config, "[[trend]]") {
		t.Errorf("runs within an hour gave a trend:\n%s", config)
	}
}

func TestOddNamesAreBound(t *testing.T) {
	for _, name := range []string{`a"b`, "it's", `back\slash`, "`tick``", "}} {{ value x }}", "a=b c", "*_[x](y)_*", "</script>", "x\ty", "\x1b[2J\a", "# | %s", "total", "变体"} {
		t.Run(name, func(t *testing.T) {
			results := func(value string) string {
				var b strings.Builder
				csv.NewWriter(&b).WriteAll([][]string{{"variant", "time " + name}, {"x" + name, value}, {"other", "7"}})
				return b.String()
			}
			if _, notes := draftOf(t, "old"+name, results("1"), name, results("2")); !strings.Contains(notes, "a change of {{ change ") {
				t.Errorf("no bound sentence in:\n%s", notes)
			}
		})
	}
}

func TestSafeName(t *testing.T) {
	for name, want := range map[string]string{"run [1]*.csv.gz": "run-1-.csv.gz", ".hidden": "hidden", "-": "results.txt", "a:\xff\nb": "a-b"} {
		if got := safeName(name); got != want {
			t.Errorf("safeName(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestSuspectRowsAreSuggestedAndNotTold(t *testing.T) {
	results := "case,seconds,instructions,cycles\n"
	for i := range 6 {
		results += fmt.Sprintf("parse,%d.1,%d,%d\nprint,%d.2,%[2]d,%[3]d\n", 20+i, 9000000+i*1237, 7000000+i*9173, 30+i)
	}
	config, notes := draftOf(t, "", results+"print,0.01,1200,900\n")
	if !strings.Contains(config, "\n# [[exclude]]\n") || strings.Contains(config, "\n[[exclude]]") {
		t.Errorf("want an exclusion as a comment in:\n%s", config)
	}
	if !strings.Contains(notes, "case=parse") || strings.Contains(notes, "print") {
		t.Errorf("the notes rest on a suspect case:\n%s", notes)
	}
}
