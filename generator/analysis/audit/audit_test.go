package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
)

// runs writes a CSV file of some cases, each with some runs.
func runs(cases, n int, time func(c, run int) float64) string {
	var b strings.Builder
	b.WriteString("benchmark,time_ms\n")
	for c := range cases {
		for run := range n {
			fmt.Fprintf(&b, "case%d,%.3f\n", c, time(c, run))
		}
	}
	return b.String()
}

func open(t testing.TB, texts ...string) (files []*read.File) {
	for i, text := range texts {
		name := fmt.Sprintf("%d.csv", i)
		file, err := read.Read(name, strings.NewReader(text), read.Options{})
		if err != nil {
			t.Fatal(err)
		}
		file.Source.Public, files = name, append(files, file)
	}
	return files
}

func TestCheck(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	noisy := func(level float64) float64 { return level * math.Exp(0.01*random.NormFloat64()) }
	steady := func(c, _ int) float64 { return noisy(100 + float64(c)) }
	disturbed := func(c, _ int) float64 {
		v := 500 * math.Exp((0.005+0.005*float64(c%8))*random.NormFloat64())
		if random.IntN(20) == 0 {
			v *= 1.1 + 0.4*random.Float64()
		}
		return v
	}
	coarse := func(c, _ int) float64 { return 15.625 * float64(1+c%5+random.IntN(2)) }
	lines := func(text string, first, last int) string {
		return strings.Join(strings.SplitAfter(text, "\n")[first-1:last], "")
	}
	small, large := runs(4, 5, steady), runs(20_000, 5, steady)
	const counts = "benchmark,allocs,code_size\na,1234567,7654321\nb,2345678,8765432\nc,3456789,9876543\nd,4567891,1987654\n"
	for _, test := range []struct {
		name  string
		files []string
		want  []string
	}{
		{"disturbed runs", []string{runs(5000, 10, disturbed), runs(5000, 20, disturbed), runs(200, 100, disturbed)}, nil},
		{"a coarse timer", []string{runs(200, 20, coarse), runs(200, 20, coarse)}, nil},
		{"exact counts", []string{counts, counts}, nil},
		{"sorted runs", []string{runs(4, 10, func(_, run int) float64 { return 100 + 5*float64(run) + random.Float64() })}, nil},
		{"quadratic growth", []string{"size,instructions\n1,100\n10,10000\n100,1000000\n150,2250000\n200,4000000\n"}, nil},
		{"the same file", []string{small, small}, []string{"copy 1.csv 2–21"}},
		{"a block in another file", []string{small, runs(2, 5, steady) + lines(small, 12, 21)}, []string{"copy 1.csv 12–21"}},
		{"a block in another order", []string{small + lines(small, 9, 16) + lines(small, 2, 8)}, []string{"copy 0.csv 22–36"}},
		{"a block in a large file", []string{large + lines(large, 1002, 1011)}, []string{"copy 0.csv 100002–100011"}},
		{"a short run", []string{small + "case1,0.512\n"}, []string{"aborted 0.csv 22"}},
		{"little work for its size", []string{"size,instructions\n100,5012\n200,9987\n300,41\n400,20110\n"}, []string{"aborted 0.csv 4"}},
		{"drift", []string{runs(3, 20, func(c, run int) float64 { return noisy(100 + float64(c/2*run)*1.5) })}, []string{"drift 0.csv 42–61"}},
		{"two modes", []string{runs(1, 21, func(_, run int) float64 { return noisy(100 + float64(run%3/2)*40) })}, []string{"modes 0.csv 4, 7, 10 and 4 more"}},
	} {
		var got []string
		for _, f := range Check(open(t, test.files...), Uncensored{}) {
			got = append(got, fmt.Sprint(f.Kind, " ", f.Source.Name, " ", dataset.FormatSpans(dataset.Spans(f.Lines), 3)))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: found %q, want %q", test.name, got, test.want)
		}
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range [][2]int{{16, 5}, {4000, 500}, {1_000_000, 1}} {
		b.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 2))
			files := open(b, runs(size[0], size[1], func(c, _ int) float64 { return float64(100+c) * math.Exp(0.02*random.NormFloat64()) }))
			t := files[0].Tables[0]
			c := t.Columns[0]
			random.Shuffle(t.Len(), func(i, j int) {
				t.Cases[i], t.Cases[j] = t.Cases[j], t.Cases[i]
				v := c.Value(i)
				c.Set(i, c.Value(j))
				c.Set(j, v)
			})
			b.ReportAllocs()
			for b.Loop() {
				Check(files, Uncensored{})
			}
		})
	}
}
