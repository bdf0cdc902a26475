package printout_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"benchbook/generator/read"
	"benchbook/generator/read/source"
)

var update = flag.Bool("update", false, "rewrite the expected output in testdata")

const samples = "testdata/printouts.txtar"

// describe gives a line to each value that is read from some text.
func describe(text string) string {
	file, err := read.Read("log", strings.NewReader(text), read.Options{})
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n")
		return message + "\n"
	}
	var b strings.Builder
	for _, t := range file.Tables {
		for row, id := range t.Cases {
			for _, c := range t.Columns {
				value := fmt.Sprint(c.Value(row), " ", c.Unit.Name)
				switch {
				case c.Failure(row) != 0:
					value = c.Failure(row).String()
				case !c.Has(row):
					continue
				case c.Summary(row) != nil && c.Summary(row).Error != 0:
					value += fmt.Sprint(" ± ", c.Summary(row).Error)
				}
				fmt.Fprintf(&b, "%d:", t.Line(row, c))
				for _, l := range t.Labels(id) {
					fmt.Fprintf(&b, " %s=%s;", l.Name, l.Value)
				}
				fmt.Fprintf(&b, " %s: %s\n", c.Name, strings.TrimSpace(value))
			}
		}
	}
	return b.String()
}

// TestPrintouts reads each file of the archive, which the next one gives the values of.
func TestPrintouts(t *testing.T) {
	archive, err := txtar.ParseFile(samples)
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		in, want := archive.Files[i], &archive.Files[i+1]
		got := describe(string(in.Data))
		if *update {
			want.Data = []byte(got)
		} else if got != string(want.Data) {
			t.Errorf("%s:\n%swant:\n%s", in.Name, got, want.Data)
		}
	}
	if *update {
		if err := os.WriteFile(samples, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func FuzzPrintouts(f *testing.F) {
	archive, err := txtar.ParseFile(samples)
	if err != nil {
		f.Fatal(err)
	}
	for i := 0; i < len(archive.Files); i += 2 {
		f.Add(string(archive.Files[i].Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if first := describe(text); first != describe(text) {
			t.Errorf("%q is read in two ways", text)
		}
	})
}

func TestPatternSpansLines(t *testing.T) {
	const text = "case a\r\nnoise\r\ntook 1.5 ms\r\ncase b\r\ntook 2.5 ms\r\n"
	for pattern, want := range map[string]string{
		`^case (?P<name>\w+)\n(?:.*\n)*?took (?P<time>.*)$`: "a 1.5 on 3, b 2.5 on 5, ",
		`(?s)case (?P<name>\w+).*?took (?P<time>\S+ ms)`:    "a 1.5 on 3, b 2.5 on 5, ",
		`(?P<name>\w+)\s+(?P<time>[\d.]+ ms)`:               "took 1.5 on 3, took 2.5 on 5, ",
	} {
		opts := read.Options{Options: source.Options{Pattern: regexp.MustCompile(pattern)}}
		file, err := read.Read("log", strings.NewReader(text), opts)
		if err != nil {
			t.Fatal(err)
		}
		table, got := file.Tables[0], ""
		for row, id := range table.Cases {
			c := table.Columns[0]
			got += fmt.Sprintf("%s %v on %d, ", table.Dimensions[0].Value(id), c.Value(row), table.Line(row, c))
		}
		if got != want {
			t.Errorf("%s: got %s want %s", pattern, got, want)
		}
	}
}

func TestCutFigure(t *testing.T) {
	const wrk = "  Thread Stats   Avg      Stdev     Max   +/- Stdev\nRequests/sec: "
	for text, want := range map[string]int{
		"n=1 time=12.345\nn=2 time=14.120\nn=4 time=19.1":   2,
		"n=1 time=12.345\nn=2 time=14.120\nn=4 time=19.125": 3,
		"took 12.5 ms\ntook 14.5 ms\ntook 1":                2,
		wrk + "838.33\n" + wrk + "83":                       1,
		wrk + "838.33\n" + wrk + "831.25":                   2,
	} {
		if got := describe(text); strings.Count(got, "\n") != want {
			t.Errorf("%q has the values\n%swant %d", text, got, want)
		}
	}
}

// A long printout is read in batches, which must agree on what each key is.
func TestLongPrintout(t *testing.T) {
	const block, blocks = "Size: 100\nbuild time: 1.25 ms\nquery time: 2.5 ms\ntotal time: 3.75 ms\n\n", 1500
	withoutLines := func(text string) string { return regexp.MustCompile(`(?m)^\d+:`).ReplaceAllString(text, "") }
	got, want := withoutLines(describe(strings.Repeat(block, blocks))), withoutLines(describe(block+block))
	if got != strings.Repeat(want, blocks/2) {
		t.Errorf("the values start\n%.300s\nwant them all to be like\n%s", got, want)
	}
}
