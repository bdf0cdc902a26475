package tidy_test

import (
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/read/tidy"
	"benchbook/generator/unit"
)

var awkward = []string{"Sort", "=1+1", "@x", "-x", "-1", "'=x", "'a'", "total", "mean", "# x", `a,"b"`, "a;b", "**b**", "[INFO] x", "1,000", "007", "µ", "2026-01-02T03:04:05Z x", ""}

func pick[T any](r *rand.Rand, items ...T) T { return items[r.IntN(len(items))] }

func randomTable(r *rand.Rand, rows int) *dataset.Table {
	t := &dataset.Table{Sources: []*dataset.Source{{Name: "/home/ann/runs.txt", Public: "=runs.txt"}}}
	name := pick(r, "benchmark", "n", "value", "run", "host", "=x", "n (dimension)")
	names := []string{pick(r, awkward...), pick(r, awkward...)}
	for _, metric := range []string{"time", "+score", "size (max)"} {
		t.Column(dataset.Metric{
			Name: metric, Unit: pick(r, unit.Parse("ns/op"), unit.Parse(""), unit.Parse("MB"), unit.ParseBinary("KB")),
			Better: pick(r, unit.Lower, unit.Higher, unit.Unknown), Exact: r.IntN(3) == 0, Additive: r.IntN(3) == 0, Minor: r.IntN(3) == 0,
		})
	}
	isMarked, decimals := r.IntN(2) == 0, r.IntN(2)
	for line := range rows {
		row := t.AddRow(t.Case(dataset.Label{Name: name, Value: pick(r, names...)}, dataset.Label{Name: "version", Value: pick(r, "old", "new")},
			dataset.Label{Name: "cpu", Value: "M1", Context: true}), line+1)
		if isMarked {
			t.SetInvocation(row, dataset.Invocation(1+line/5))
		}
		for i, c := range t.Columns {
			c.SetDecimals(row, decimals)
			v := pick(r, r.NormFloat64(), 1e-12*r.Float64(), 1e25*r.Float64(), 1.234, 5000, 5000)
			samples := []float64{v, v * 1.1, v * 0.9, -v}
			switch d := (dataset.Summary{Kind: dataset.ErrorKind(r.IntN(7)), N: r.IntN(9), Median: r.IntN(2) == 0}); {
			case r.IntN(20) == 0:
				c.Fail(row, pick(r, dataset.Failed, dataset.TimedOut))
			case i > 0 && row > 0 && r.IntN(5) == 0:
			case i == 1:
				if d.Kind != dataset.NoError {
					d.Error, d.Confidence, d.High = r.Float64(), pick(r, 0, 0.95), pick(r, 0, 3.5)
				}
				if d.Approximate = r.IntN(9) == 0; r.IntN(2) == 0 {
					d.Samples, d.Processes = samples, pick(r, nil, []int{1, 3}, []int{4})
				}
				c.SetSummary(row, v, d)
			default:
				c.Set(row, v)
			}
		}
	}
	factor := pick(r, 1.0, 1000)
	for row := range t.Len() {
		t.Columns[2].SetFactor(row, factor)
	}
	return t
}

// figures describes every estimate in a table.
func figures(t *dataset.Table) (lines []string) {
	pool := compare.NewPool(t)
	for _, c := range t.Columns {
		for _, id := range pool.Cases {
			if e := pool.Estimate(id, c); e != nil {
				labels := t.Labels(id)
				slices.SortFunc(labels, func(a, b dataset.Label) int { return strings.Compare(a.Name, b.Name) })
				lines = append(lines, fmt.Sprint(labels, c.Metric, e.Value, e.Low, e.High, e.N, e.Basis, e.Approximate, e.Invocations, pool.Failure(id, c)))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func readBack(t *testing.T, text string) *dataset.Table {
	t.Helper()
	file, err := read.Read("export.csv", strings.NewReader(text), read.Options{})
	if err != nil || len(file.Tables) != 1 || len(file.Warnings)+len(file.Skips) > 0 {
		t.Fatalf("%v, %+v from\n%.2000s", err, file, text)
	}
	return file.Tables[0]
}

// resave writes CSV as a spreadsheet does where the decimal mark is a comma.
func resave(records [][]string) string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	w.Comma, w.UseCRLF = ';', true
	for _, record := range records {
		record = slices.Clone(record)
		for i, cell := range record {
			if _, err := strconv.ParseFloat(cell, 64); err == nil {
				record[i] = strings.Replace(cell, ".", ",", 1)
			}
		}
		w.Write(record)
	}
	w.Flush()
	return "\ufeff" + out.String()
}

func TestReadsBackToTheSameFigures(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for i := range 300 {
		rows := 1 + r.IntN(20)
		if i == 0 {
			rows = 3000 // past the size at which other tables are streamed
		}
		table := randomTable(r, rows)
		text := string(tidy.Write(table))
		records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		if err != nil || strings.Contains(text, "/home/") {
			t.Fatal(err, text)
		}
		for _, cell := range slices.Concat(records...) {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
				t.Fatalf("%q would be a formula", cell)
			}
		}
		for _, text := range []string{text, resave(records)} {
			if got, want := figures(readBack(t, text)), figures(table); !slices.Equal(got, want) {
				t.Fatalf("%.2000s\ngives\n%s\nwant\n%s", text, strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		}
	}
}

func TestDamagedLinesAreReported(t *testing.T) {
	const text = "benchbook_row,name,metric,value,unit,better\n1,a,time,2,s,lower\n2,a,time,#REF!,s,lower\n3,a,ti"
	file, err := read.Read("export.csv", strings.NewReader(text), read.Options{})
	if err != nil || file.Tables[0].Len() != 1 || len(file.Warnings) != 2 {
		t.Errorf("got %v, %+v", err, file)
	}
}
