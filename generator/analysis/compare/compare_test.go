package compare_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"benchbook/generator"
	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/report"
)

// analyze compares files that are given as a name, then contents, in turn.
func analyze(t *testing.T, block config.Compare, files ...string) *analysis.Result {
	t.Helper()
	args, dir := generator.Arguments{Compare: &block}, t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, fmt.Sprint(i))
		if err := os.WriteFile(path, []byte(files[i+1]), 0o666); err != nil {
			t.Fatal(err)
		}
		args.Files = append(args.Files, files[i]+"="+path)
	}
	run, err := args.Run()
	if err != nil {
		t.Fatal(err)
	}
	a, err := run.Analyze()
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func contrast(t *testing.T, block config.Compare, old, new string) *compare.Contrast {
	t.Helper()
	return analyze(t, block, "old", old, "new", new).Comparisons[0].Metrics[0].Contrasts[0]
}

// runs writes one Go benchmark's results, for values that are separated by spaces.
func runs(name, unit, values string) (text string) {
	for value := range strings.FieldsSeq(values) {
		text += fmt.Sprintf("Benchmark%s 100 %s %s\n", name, value, unit)
	}
	return text
}

func timings(values string) string { return runs("A", "ns/op", values) }

func column(metric, values string) string {
	return "name," + metric + "\na," + strings.ReplaceAll(values, " ", "\na,") + "\n"
}

// steady writes five runs close to a level.
func steady(name string, level float64) string {
	return runs(name, "ns/op", fmt.Sprint(level*0.9991, level*0.9997, level, level*1.0003, level*1.0009))
}

// forks writes a JMH result with tight iterations around each fork's level.
func forks(levels ...float64) string {
	var raw []string
	mean := 0.0
	for _, v := range levels {
		raw = append(raw, fmt.Sprintf("[%g,%g,%g,%g,%g]", v-0.02, v-0.01, v, v+0.01, v+0.02))
		mean += v / float64(len(levels))
	}
	return fmt.Sprintf(`[{"jmhVersion":"1.37","benchmark":"a.B.c","mode":"avgt","threads":1,"forks":%d,"measurementIterations":5,
"primaryMetric":{"score":%g,"scoreError":0.513,"scoreUnit":"ns/op","rawData":[%s]}}]`, len(levels), mean, strings.Join(raw, ","))
}

func hyperfine(mean, deviation string) string {
	return "Benchmark 1: tool\n  Time (mean ± σ):      " + mean + " ms ±   " + deviation +
		" ms    [User: 0.8 ms, System: 0.4 ms]\n  Range (min … max):     1.0 ms …   2.9 ms    2000 runs\n"
}

func TestVerdicts(t *testing.T) {
	none := math.NaN()
	for _, c := range []struct {
		name, old, new string
		rank           bool
		verdict, leans compare.Verdict
		ratio          float64
	}{
		{name: "units", old: "name,time\na,985 µs\n", new: "name,time\na,1.004 ms\n", verdict: compare.Untested, ratio: 1004.0 / 985},
		{name: "0 to 3 allocations", old: runs("A", "allocs/op", "0"), new: runs("A", "allocs/op", "3"), verdict: compare.Worse, ratio: none},
		{name: "0 to 0 allocations", old: runs("A", "allocs/op", "0"), new: runs("A", "allocs/op", "0"), verdict: compare.Same, ratio: none},
		{name: "at the threshold", old: runs("A", "B/op", "100"), new: runs("A", "B/op", "101"), verdict: compare.Same, ratio: 1.01},
		{name: "ties", old: timings("212 211 212 212 213 212"), new: timings("148 148 148 148 148 148"), verdict: compare.Better, ratio: 148.0 / 212},
		{name: "coarse timer", old: timings("11 11 11 11 12 11 11 11"), new: timings("12 12 12 11 12 12 12 12"), verdict: compare.Unclear, ratio: 12.0 / 11},
		{name: "coarse timer in another unit", old: column("time_us", "11000 11000 11000"), new: column("time_ms", "12 12 12"), verdict: compare.Unclear, ratio: 12.0 / 11},
		{name: "rounded summary", old: hyperfine("1.2", "0.1"), new: hyperfine("1.3", "0.1"), verdict: compare.Unclear, ratio: 1.3 / 1.2},
		{name: "summary", old: hyperfine("1.2", "0.1"), new: hyperfine("2.4", "0.1"), verdict: compare.Worse, ratio: 2},
		{name: "three forks apart", old: forks(100, 104, 111), new: forks(112, 101, 108), verdict: compare.Unclear, ratio: 108.0 / 104},
		{name: "two forks apart", old: forks(100, 104), new: forks(106, 112), verdict: compare.Unclear, ratio: 109.0 / 102},
		{name: "forks that agree", old: forks(100.1, 100.3, 100.2), new: forks(120.2, 120.1, 120.4), verdict: compare.Worse, ratio: 120.2 / 100.2},
		{name: "single runs", old: timings("100"), new: timings("110"), verdict: compare.Untested, leans: compare.Worse, ratio: 1.1},
		{name: "two runs", old: timings("100 101"), new: timings("50 51"), verdict: compare.Untested, leans: compare.Better, ratio: 50.5 / 100.5},
		{name: "a long baseline", old: timings(strings.Repeat("99.9 100.1 ", 50)), new: timings("103.6 105.5 107.4"), verdict: compare.Unclear, ratio: 1.055},
		{name: "negative", old: column("skew", "-5.1 -5.2 -5.3"), new: column("skew", "4.1 4.2 4.3"), verdict: compare.Changed, ratio: none},
		{name: "boundless noise", old: column("time_ns", "1e-300 1 1e300"), new: column("time_ns", "1"), verdict: compare.Untested, ratio: 1},
		{name: "rank", rank: true, old: timings("1 2 3 4"), new: timings("5 6 7 8"), verdict: compare.Worse, ratio: 2.6},
		{name: "rank that cannot decide", rank: true, old: timings("1 2 3"), new: timings("4 5 6"), verdict: compare.Untested, leans: compare.Worse, ratio: 2.5},
		{name: "rank with two runs", rank: true, old: timings("1 2"), new: timings("3 4 5 6 7 8 9 10 11"), verdict: compare.Worse, ratio: 7 / 1.5},
	} {
		t.Run(c.name, func(t *testing.T) {
			row := contrast(t, config.Compare{Rank: c.rank}, c.old, c.new).Rows[0]
			if row.Verdict != c.verdict || row.Leans != c.leans || !near(row.Ratio, c.ratio) {
				t.Errorf("got %s, leaning %q, ratio %g; want %s, %q, %g", row.Verdict, row.Leans, row.Ratio, c.verdict, c.leans, c.ratio)
			}
		})
	}
}

func near(got, want float64) bool {
	return math.Abs(got-want) <= 1e-9*math.Abs(want) || math.IsNaN(got) && math.IsNaN(want)
}

func TestUnpairedRowsStayOutOfTheGeomean(t *testing.T) {
	c := contrast(t, config.Compare{}, steady("A", 10)+steady("B", 20)+steady("Gone", 1), steady("Fresh", 900)+steady("B", 160)+steady("A", 20))
	var got []compare.Verdict
	for _, row := range c.Rows {
		got = append(got, row.Verdict)
	}
	if fmt.Sprint(got) != "[worse worse removed added]" || !near(c.Overall.Ratio, 4) {
		t.Errorf("verdicts are %v and the geomean is %g", got, c.Overall.Ratio)
	}
}

func TestMoreRunsDoNotMendACoarseTimer(t *testing.T) {
	if row := contrast(t, config.Compare{}, timings("11 11 11 11 11"), timings("12 12 12 12 12")).Rows[0]; row.RunsNeeded != 0 {
		t.Errorf("advised %d runs", row.RunsNeeded)
	}
}

func TestFindings(t *testing.T) {
	var sweepOld, sweepNew string
	for size := range 20 {
		name := fmt.Sprint("Sort/size=", size+1)
		sweepOld, sweepNew = sweepOld+steady(name, 100), sweepNew+steady(name, 52.5+5*float64(size))
	}
	for _, c := range []struct{ name, old, new, want, unwanted string }{
		{"reversal", steady("S/n=1", 100) + steady("S/n=9", 100), steady("S/n=1", 50) + steady("S/n=9", 200),
			"reverses with n: new is faster than old at n 1 (2.00× as fast), and is slower from 9 (2.00×).", "geomean"},
		{"untested reversal", runs("S/n=1", "ns/op", "100") + runs("S/n=9", "ns/op", "100"), runs("S/n=1", "ns/op", "50") + runs("S/n=9", "ns/op", "200"),
			"looks faster than old at n 1", "geomean"},
		{"a long sweep", sweepOld, sweepNew, "faster than old up to size 9 (−47.5% at size 1), and is slower from 12", "geomean"},
		{"unrelated benchmarks", steady("A/n=1", 100) + steady("B/n=9", 100), steady("A/n=1", 50) + steady("B/n=9", 200),
			"slower than old in 1 of 2 cases (one invocation each): B (2.00×). It is faster in 1 case: A", "reverses"},
		{"one benchmark of several", steady("S/n=1", 100) + steady("S/n=9", 100) + steady("A", 10) + steady("B", 10),
			steady("S/n=1", 50) + steady("S/n=9", 200) + steady("A", 20) + steady("B", 20), "in S, the effect reverses with n.", "no change"},
		{"single runs", runs("A", "ns/op", "100") + runs("B", "ns/op", "100"), runs("A", "ns/op", "300") + runs("B", "ns/op", "101"),
			"looks slower than old in 1 of 2 cases (single runs): A (3.00×)", "no change"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := report.Brief(analyze(t, config.Compare{}, "old", c.old, "new", c.new)).Finding.String()
			if !strings.Contains(got, c.want) || strings.Contains(got, c.unwanted) {
				t.Errorf("the finding is %q; want %q and not %q", got, c.want, c.unwanted)
			}
		})
	}
}
