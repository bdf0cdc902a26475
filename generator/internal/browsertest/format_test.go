package browsertest

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/render/html"
	"benchbook/generator/unit"
)

// awkwardValues has the edges of rounding and of each multiple, and then values of every size and length.
func awkwardValues() []float64 {
	values := []float64{0, 1, -1.5, 0.5, 2.5, 1234.5, 1235.5, 12344.5, 1.0625, 999.94, 999.96, 999.97,
		1000, 1023.99, 1024, 99.93, 99.97, 100, 0.0004, 0.09, 0.099, 0.1, 0.999, 199.4, 199.6,
		999_999, 1e6, 1e-7, 1.5e-12, 1e16, 0, 0, 7, 7}
	random := rand.New(rand.NewPCG(1, 1))
	for range 600 {
		v := math.Pow(10, 20*random.Float64()-7)
		if random.IntN(2) == 0 {
			v = values[len(values)-1] * math.Exp(random.NormFloat64()*math.Pow(10, -4*random.Float64()))
		}
		v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', 1+random.IntN(9), 64), 64)
		values = append(values, v)
	}
	return values
}

func testFormats(b *tab) {
	b.open("speed/index.html")
	values := awkwardValues()
	units := []string{"", "ns/op", "ms", "s", "B/op", "MB", "KiB", "MB/s", "ops/s", "allocs/op", "%", "frobs"}
	for _, name := range units {
		u := unit.Parse(name)
		arguments, err := json.Marshal([]any{values, html.NewScriptUnit(u)})
		check(b.TB, err)
		got := evaluate[[]string](b, `(([values, unit], {amount, change, noise} = benchbookFormat) =>
			values.map((v, i) => [amount(v, unit), change(values[i - 1] ?? 0, v, unit),
				noise(0.001 + i / 300, true, unit)].join(" | ")))(`+
			string(arguments)+`)`)
		before := 0.0
		for i, v := range values {
			change := compare.Change{Ratio: trend.Ratio(before, v), Difference: v - before}
			spread := unit.Spread(math.Expm1(0.001 + float64(i)/300))
			if want := fmt.Sprint(unit.Format(v, u), " | ", change.Text(u), " | ", spread); got[i] != want {
				b.Errorf("%v %s after %v: the script prints %q, and Go %q", v, name, before, got[i], want)
			}
			before = v
		}
	}
}

// testValuesArrive reads every value of a series of awkward ones back from its page.
func testValuesArrive(b *tab) {
	b.open("awkward/index.html")
	got := evaluate[[]float64](b, `(([trend, data]) => new TrendSeries(data, trend).values)(
		JSON.parse($(".dashboard > script").text))`)
	want := awkwardValues()
	if len(got) != len(want) {
		b.Fatalf("got %d values, want %d", len(got), len(want))
	}
	for i, v := range want {
		if !(math.Abs(got[i]-v) <= 1.001e-9*math.Abs(v)) {
			b.Errorf("%v arrived as %v", v, got[i])
		}
	}
}

func awkwardCSV() string {
	text := "build,time (ms)\n"
	for i, v := range awkwardValues() {
		text += fmt.Sprintf("%d,%v\n", i+1, v)
	}
	return text
}
