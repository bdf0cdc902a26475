package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// A notebook is a site in the working folder, outside any repository.
type notebook struct {
	*testing.T
	random *rand.Rand
}

func newNotebook(t *testing.T) notebook {
	t.Chdir(t.TempDir())
	t.Setenv("GIT_DIR", "none")
	n := notebook{t, rand.New(rand.NewPCG(1, 2))}
	n.write("config.toml", `include = ["reports/*/experiment.toml"]`)
	return n
}

func (n notebook) write(name, text string) {
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		n.Fatal(err)
	}
}

// run returns all that a command prints, which must exit with a code.
func (n notebook) run(code int, stdin, command string) string {
	n.Helper()
	var out strings.Builder
	if got := run(context.Background(), strings.Fields(command), strings.NewReader(stdin), &out, &out); got != code {
		n.Fatalf("%s: exit %d, want %d\n%s", command, got, code, &out)
	}
	return out.String()
}

// result is one run of a benchmark, with 1% of noise.
func (n notebook) result(name string, ns float64) string {
	return fmt.Sprintf("Benchmark%s-8 1000 %.1f ns/op 3 allocs/op\n", name, ns*math.Exp(0.01*n.random.NormFloat64()))
}

func (n notebook) record(commit int, flags, results string) {
	n.run(0, results, fmt.Sprintf("record speed - --commit %d --branch main --machine one %s", commit, flags))
}

func (n notebook) wantChanges(command string, want ...string) {
	n.Helper()
	var got []string
	for line := range strings.Lines(n.run(0, "", command+" --format json")) {
		var c struct {
			Dims              map[string]string
			Kind, At, Verdict string
			Stands            bool
		}
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			n.Fatal(line)
		}
		got = append(got, fmt.Sprintf("%s %s %s %s %t", c.Dims["benchmark"], c.Kind, c.At, c.Verdict, c.Stands))
	}
	if !slices.Equal(got, want) {
		n.Errorf("%s: got %q, want %q", command, got, want)
	}
}

func (n notebook) wantText(text string, parts ...string) {
	n.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			n.Errorf("%q is missing from:\n%.3000s", part, text)
		}
	}
}

func (n notebook) page() string {
	n.run(0, "", "build")
	page, _ := os.ReadFile("public/speed/index.html")
	return string(page)
}

func from(start, i int, factor float64) float64 {
	if i >= start {
		return factor
	}
	return 1
}

func TestGapsRenamesAndMachines(t *testing.T) {
	n := newNotebook(t)
	for i := range 60 {
		name, machine := "Old", "one"
		if i >= 20 {
			name = "New"
		}
		if i >= 40 {
			machine = "two"
		}
		slower := from(40, i, 2)
		results := n.result("Steady", 100*slower) + n.result(name, 300*slower*from(20, i, 1.3)*from(10, i, 1.2))
		if i%3 == 0 {
			results += n.result("Sparse", 200*slower*from(19, i, 1.5))
		}
		n.record(i, "--machine "+machine, results)
	}
	n.wantChanges("trend reports/speed/history", "Old step 10 worse false", "Sparse step 21 worse false")
	n.wantText(n.page(), "19 to 21", "No longer run: &#34;Old, one&#34;", "Each machine has its own series")

	// Joined, a renamed benchmark shows what happened at the rename.
	n.write("reports/speed/experiment.toml", "[[column]]\nname = 'benchmark'\nexpr = 'benchmark == \"Old\" ? \"New\" : benchmark'")
	n.wantText(n.page(), "3 regressions are no longer measured", "Its machine was last used at")
}

func TestPageGroupsAndLinks(t *testing.T) {
	n := newNotebook(t)
	for i := range 30 {
		n.record(i, "--subject <b>", n.result("A", 100*from(20, i, 1.5))+n.result("B", 100*from(20, i, 1.2))+
			n.result("Reverted", 100*from(5, i, 2)*from(10, i, 0.5)))
	}
	n.write("reports/speed/experiment.toml", "[[trend]]\nlink = 'https://example.com/{from}..{to}'\nannotations = { 15 = '<New compiler>' }")
	page := n.page()
	n.wantText(page, "2 regressions still stand", `<a href="https://example.com/19..20" rel="noreferrer">20</a> &lt;b&gt;`,
		`2 regressions <a class="scripted" href="#history?from=19&amp;to=20">`,
		`href="#history?series=time%3AB" data-at="20">B</a>`, "&lt;New compiler&gt;", "undone at 10", "The median of 10 commits")
	if strings.Contains(page, "example.com/4..5") || strings.Contains(page, "<New compiler>") {
		t.Error("the page lists a reverted regression, or has unescaped text")
	}
	n.write("reports/speed/experiment.toml", "[[trend]]\nlink = 'javascript:alert({to})'")
	n.wantText(n.run(2, "", "build"), "experiment.toml:2:", "not a web address")
}

func TestGateAgainstHistory(t *testing.T) {
	n := newNotebook(t)
	for i := range 30 {
		n.record(i, "", n.result("Sort", 200*from(20, i, 0.5))+n.result("Noisy", 100*math.Exp(0.15*n.random.NormFloat64())))
		n.record(i, "--machine slow", n.result("Sort", 900))
		n.record(100+i, "--branch feature", n.result("Sort", 500))
	}
	const gate = "compare --history speed - --fail-on worse --machine "
	for range 10 {
		n.run(0, n.result("Sort", 100)+n.result("Noisy", 115), gate+"one")
	}
	n.wantText(n.run(1, n.result("Sort", 115)+n.result("Noisy", 100), gate+"one --format json"),
		`"baseline":{"label":"history"`, `"n":10},"candidate":{"label":"candidate"`, `"n":1,`, `"ratio":1.1`, "1 of 4 results got worse: Sort (time")
	n.wantText(n.run(1, "BenchmarkSort-8 1000 0.1 us/op 4 allocs/op\nBenchmarkSort-8 1000 100 ns/op 4 allocs/op", gate+"one"), "Sort (allocs")
	n.wantText(n.run(1, "commit: 500\n"+n.result("Sort", 1000), gate+"slow --format json"), `"n":30},"candidate"`)
	n.run(0, n.result("Sort", 900), gate+"slow")
	n.wantText(n.run(0, n.result("Sort", 9000), gate+"new"), `no recent history from this machine, "new"`, "untested")
	n.wantText(n.run(0, n.result("Sort", 9000)+n.result("Noisy", 9000), gate+"new"), "on average (untested")
	n.wantText(n.run(2, n.result("Sort", 100), "compare --history other -"), `"other" has no history`)
}

func TestExistingData(t *testing.T) {
	n := newNotebook(t)
	day := func(i int) string { return time.Date(2026, 12, 25+i, 0, 0, 0, 0, time.UTC).Format("2 Jan 2006") }
	hash := func(i int) string { return fmt.Sprintf("%07x", uint32(i+1)*2654435761>>4) }
	for _, test := range []struct {
		header  string
		point   func(i int) string
		shuffle bool
	}{
		{"version", func(i int) string { return fmt.Sprint("1.", i) }, true},
		{"build", func(i int) string { return fmt.Sprint(95 + i) }, true},
		{"date", day, true},
		{"commit,date,author", func(i int) string { return fmt.Sprint(hash(i), ",", day(i), ",dev", i%2) }, true},
		{"commit", hash, false},
	} {
		var rows []string
		for i := range 16 {
			rows = append(rows, fmt.Sprintf("%s,Sort,%.1f\n", test.point(i), 100*from(10, i, 1.3)+n.random.NormFloat64()))
		}
		if test.shuffle {
			n.random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		}
		n.write("runs.csv", test.header+",benchmark,time_ms\n"+strings.Join(rows, ""))
		over, _, _ := strings.Cut(test.header, ",")
		at, _, _ := strings.Cut(test.point(10), ",")
		n.wantChanges("trend runs.csv --over "+over, "Sort step "+at+" worse true")
	}
	n.wantText(n.run(0, "", "trend runs.csv"), "Over 16 commits, 1 regression still stands", hash(10))
	n.wantText(n.run(2, "", "trend runs.csv --over comit"), `did you mean "commit"`)
}

// startRecording runs the command as a process, on results large enough to take a while to write.
func (n notebook) startRecording(commit int) *exec.Cmd {
	cmd := exec.Command("benchbook", "record", "speed", "-", "--commit", fmt.Sprint(commit), "--date", "2026-03-31")
	cmd.Stdin = strings.NewReader(strings.Repeat("BenchmarkSort-8 1000 100 ns/op\n", 5000))
	if err := cmd.Start(); err != nil {
		n.Fatal(err)
	}
	return cmd
}

func storedRuns() int {
	runs, _ := filepath.Glob("reports/speed/history/*.run")
	return len(runs)
}

func TestRecordingAtOnce(t *testing.T) {
	n := newNotebook(t)
	var jobs []*exec.Cmd
	for i := range 12 {
		jobs = append(jobs, n.startRecording(i/2))
	}
	for _, job := range jobs {
		if err := job.Wait(); err != nil {
			t.Error(err)
		}
	}
	if n.wantText(n.page(), "6 recorded runs"); storedRuns() != 6 {
		t.Errorf("%d runs are stored, want 6", storedRuns())
	}
}

func TestKilledRecordingLeavesNoPartialRun(t *testing.T) {
	n := newNotebook(t)
	if err := n.startRecording(0).Wait(); err != nil {
		t.Fatal(err)
	}
	entries := func() int { list, _ := os.ReadDir("reports/speed/history"); return len(list) }
	for i := range 10 {
		before, job := storedRuns(), n.startRecording(i+1)
		ended := make(chan error, 1)
		go func() { ended <- job.Wait() }()
		// The kill comes as soon as the job has put anything in the folder.
		for was := entries(); len(ended) == 0 && entries() == was && storedRuns() == before; {
		}
		job.Process.Kill()
		<-ended
		n.wantText(n.page(), fmt.Sprint(storedRuns(), " recorded run"))
	}
	if n.record(99, "", n.result("Sort", 100)); entries() != storedRuns() {
		t.Error("the next recording did not clear away what the killed ones left")
	}
}
