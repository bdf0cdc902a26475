// Package harnesstest checks readers against the fixtures in their testdata folder.
//
// A fixture is a txtar archive. Its comment names the quirk, "input" is the file to read, and
// "want" is what the reader makes of it. Run the tests with -update to rewrite "want".
package harnesstest

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"benchbook/generator/dataset"
	"benchbook/generator/read/source"
)

var update = flag.Bool("update", false, "rewrite what the fixtures want")

// Read gives each format that detects itself a turn at a text.
func Read(text string, formats ...source.Format) *source.Document {
	doc := source.New("input", text, source.Options{})
	for _, format := range formats {
		if format.Detect(text) {
			format.Read(doc)
		}
	}
	return doc
}

func fixtures(tb testing.TB, visit func(path string, archive *txtar.Archive)) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		tb.Fatal("no fixtures", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		visit(path, archive)
	}
}

// Golden checks that each fixture is read as it wants, with either kind of line end.
func Golden(t *testing.T, formats ...source.Format) {
	fixtures(t, func(path string, archive *txtar.Archive) {
		input := string(archive.Files[0].Data)
		if *update {
			archive.Files = append(archive.Files[:1], txtar.File{Name: "want", Data: []byte(Describe(Read(input, formats...)))})
			if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		for _, text := range []string{input, strings.ReplaceAll(input, "\n", "\r\n")} {
			if diff := cmp.Diff(string(archive.Files[1].Data), Describe(Read(text, formats...))); diff != "" {
				t.Errorf("%s (-want +got):\n%s", path, diff)
			}
		}
	})
}

// Fuzz checks that any text gives well-formed tables, starting from the fixtures.
func Fuzz(f *testing.F, formats ...source.Format) {
	fixtures(f, func(_ string, archive *txtar.Archive) { f.Add(string(archive.Files[0].Data)) })
	f.Fuzz(func(t *testing.T, text string) {
		doc := Read(text, formats...)
		for _, table := range doc.Tables {
			for _, c := range table.Columns {
				if len(c.Numbers()) > table.Len() {
					t.Fatalf("%s has %d values for %d rows", c.Name, len(c.Numbers()), table.Len())
				}
				for row := range table.Len() {
					if line := table.Line(row, c); line < 1 || line > doc.Len() {
						t.Fatalf("%s has a value on line %d of %d", c.Name, line, doc.Len())
					}
					if d := c.Summary(row); d != nil && c.Has(row) && !isSound(d) {
						t.Fatalf("%s has the detail %+v", c.Name, d)
					}
				}
			}
		}
	})
}

func isSound(d *dataset.Summary) bool {
	for _, v := range append([]float64{d.Error, d.Low, d.High, d.Running}, d.Samples...) {
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return false
		}
	}
	return d.N >= 0 && d.Error >= 0
}

// Benchmark times each fixture that is named after a format alone, repeated to fill 4 MB.
func Benchmark(b *testing.B, formats ...source.Format) {
	fixtures(b, func(path string, archive *txtar.Archive) {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		if strings.Contains(name, "-") {
			return
		}
		input := string(archive.Files[0].Data)
		b.Run(name, func(b *testing.B) { Time(b, strings.Repeat(input, 4<<20/len(input)), formats...) })
	})
}

// Time measures how fast a text is read.
func Time(b *testing.B, text string, formats ...source.Format) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if doc := Read(text, formats...); len(doc.Tables) == 0 {
			b.Fatal("nothing was read")
		}
	}
}

// Describe lists a document's metrics, rows, stacks, skipped and unclaimed lines, and problems.
func Describe(doc *source.Document) string {
	var b strings.Builder
	for _, t := range doc.Tables {
		if t.Len() > 0 {
			describeTable(&b, t)
		}
	}
	for _, skip := range doc.Skips {
		fmt.Fprintf(&b, "skipped %v: %s\n", skip.Span, skip.Reason)
	}
	var free []int
	for n, line := range doc.FreeLines() {
		if strings.TrimSpace(line) != "" {
			free = append(free, n)
		}
	}
	if free != nil {
		fmt.Fprintf(&b, "left %s\n", dataset.FormatSpans(dataset.Spans(free), len(free)))
	}
	for _, problem := range doc.Problems {
		fmt.Fprintln(&b, problem.Error())
	}
	return b.String()
}

func describeTable(b *strings.Builder, t *dataset.Table) {
	fmt.Fprintf(b, "%s:", t.Format)
	for _, c := range t.Columns {
		fmt.Fprintf(b, " %s[%s %v%s%s%s]", c.Name, c.Unit.Name, c.Better,
			when(c.Minor, " minor"), when(c.Additive, " adds"), when(c.Exact, " exact"))
	}
	for row, id := range t.Cases {
		fmt.Fprintf(b, "\n%d:", t.Lines[row])
		for _, l := range t.Labels(id) {
			fmt.Fprintf(b, " %s%s=%q", when(l.Context, "~"), l.Name, l.Value)
		}
		b.WriteString("\n   ")
		for _, c := range t.Columns {
			if c.Has(row) {
				fmt.Fprintf(b, " %s=%s%s%s", c.Name, asWritten(c, row), c.Unit.Name, describeDetail(c.Summary(row)))
			} else if failure := c.Failure(row); failure != dataset.NoFailure {
				fmt.Fprintf(b, " %s=<%v>", c.Name, failure)
			}
		}
	}
	b.WriteString("\n")
	for _, p := range t.Profiles {
		for _, stack := range p.Stacks {
			var names []string
			for function := 0; stack.Calls != ""; {
				function, stack.Calls = stack.Calls.Cut()
				names = append(names, p.Functions[function])
			}
			fmt.Fprintf(b, "stack %s %v\n", strings.Join(names, " > "), stack.Value)
		}
	}
}

// asWritten shows a value with the trailing zeros that its reader recorded.
func asWritten(c *dataset.Column, row int) string {
	if padded := fmt.Sprintf("%.*f", c.DecimalsOf(row), c.Value(row)); c.DecimalsOf(row) > 0 && len(padded) < 16 {
		return padded
	}
	return fmt.Sprintf("%.12g", c.Value(row))
}

func describeDetail(d *dataset.Summary) string {
	if d == nil {
		return ""
	}
	return "(" + strings.TrimSpace(when(d.Line != 0, fmt.Sprint(" line ", d.Line))+
		when(d.Median, " median")+
		when(d.Kind != dataset.NoError, fmt.Sprintf(" %v %.6g", d.Kind, d.Error))+
		when(d.Confidence != 0, fmt.Sprint(" at ", d.Confidence))+
		when(d.High != 0, fmt.Sprintf(" %.6g..%.6g", d.Low, d.High))+
		when(d.N != 0, fmt.Sprint(" n=", d.N))+
		when(d.Samples != nil, fmt.Sprint(" ", d.Samples))+
		when(d.Operations != 0, fmt.Sprintf(" over %.0f", d.Operations))+
		when(d.Running != 0, fmt.Sprintf(" running %.4g", d.Running))) + ")"
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
