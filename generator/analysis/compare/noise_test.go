package compare_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/report"
)

// invocations appends one start of go test for each level, with tight repeats.
func invocations(levels ...float64) (text string) {
	for _, level := range levels {
		text += steady("A", level) + "PASS\n"
	}
	return text
}

func hyperfineJSON(level float64) string {
	return fmt.Sprintf(`{"results":[{"command":"a","mean":%g,"stddev":0.001,"times":[%g,%g,%g,%g,%g]}]}`,
		level, level*0.9991, level*0.9997, level, level*1.0003, level*1.0009)
}

func googleConsole(level float64) string {
	text := "Running ./bench\nRun on (2 X 3000 MHz CPU s)\nBenchmark   Time   CPU   Iterations\n"
	for _, factor := range []float64{0.999, 1, 1.001} {
		text += fmt.Sprintf("BM_a   %.2f ns   %.2f ns   1000\n", level*factor, level*factor)
	}
	return text
}

func TestEachInvocationIsOneRun(t *testing.T) {
	suite := func(level float64) string { return steady("A", level) + steady("B", 7) }
	for name, write := range map[string]func(float64) string{
		"go test":               func(level float64) string { return invocations(level) },
		"go test, results only": suite,
		"hyperfine":             hyperfineJSON,
		"Google Benchmark":      googleConsole,
	} {
		t.Run(name, func(t *testing.T) {
			var apart []string
			joined := map[string]string{}
			for i, level := range []float64{100, 103, 109, 101, 94, 108} {
				side := []string{"old", "new"}[i%2]
				apart, joined[side] = append(apart, side, write(level)), joined[side]+write(level)
			}
			for _, files := range [][]string{apart, {"old", joined["old"], "new", joined["new"]}} {
				row := analyze(t, config.Compare{}, files...).Comparisons[0].Metrics[0].Rows()[0]
				if row.Baseline.N != 3 || row.Baseline.Invocations != 3 || row.Verdict != compare.Unclear || !near(row.Ratio, 1.03) {
					t.Errorf("%d files: %d runs, %s, ratio %g; want 3, unclear, 1.03", len(files)/2, row.Baseline.N, row.Verdict, row.Ratio)
				}
			}
		})
	}
}

func TestNoiseBetweenInvocations(t *testing.T) {
	drifting := []float64{100, 131, 117, 92, 145, 108, 123, 99}
	slower := make([]float64, len(drifting))
	for i, level := range drifting {
		slower[i] = level * (1.05 + 0.001*float64(i%3))
	}
	shuffled := []float64{slower[4], slower[0], slower[3], slower[6], slower[7], slower[1], slower[5], slower[2]}
	for _, c := range []struct {
		name, old, new string
		noise          *float64
		verdict, leans compare.Verdict
	}{
		{name: "one a side, 3%", old: invocations(100), new: invocations(103), verdict: compare.Unclear},
		{name: "one a side, 6%", old: invocations(100), new: invocations(106), verdict: compare.Unclear, leans: compare.Worse},
		{name: "one a side, 25%", old: invocations(100), new: invocations(125), verdict: compare.Worse},
		{name: "no noise", old: invocations(100), new: invocations(103), noise: new(0.0), verdict: compare.Worse},
		{name: "no noise, several", old: invocations(100, 100.9, 102.1), new: invocations(105.3, 103.9, 107.9), noise: new(0.0), verdict: compare.Worse},
		{name: "much noise", old: invocations(100), new: invocations(125), noise: new(0.2), verdict: compare.Unclear},
		{name: "stated noise tests single runs", old: timings("100"), new: timings("125"), noise: new(0.02), verdict: compare.Worse},
		{name: "a table's rows are runs", old: column("time_ns", "99.9 100.1 100.2 99.8 100"), new: column("time_ns", "102.9 103.1 103.2 102.8 103"), verdict: compare.Worse},
		{name: "counts stay exact", old: runs("A", "allocs/op", "50 50 50"), new: runs("A", "allocs/op", "51 51 51"), noise: new(0.2), verdict: compare.Worse},
		{name: "in turn", old: invocations(drifting...), new: invocations(slower...), verdict: compare.Worse},
		{name: "not in turn", old: invocations(drifting...), new: invocations(shuffled...), verdict: compare.Unclear},
	} {
		t.Run(c.name, func(t *testing.T) {
			row := contrast(t, config.Compare{Noise: c.noise}, c.old, c.new).Rows[0]
			if row.Verdict != c.verdict || row.Leans != c.leans {
				t.Errorf("got %s, leaning %q; want %s, %q", row.Verdict, row.Leans, c.verdict, c.leans)
			}
			if row.Low > row.Ratio || row.Ratio > row.High {
				t.Errorf("the ratio %g is outside %g to %g", row.Ratio, row.Low, row.High)
			}
		})
	}
}

func TestASuiteThatChangedThroughoutIsStillJudged(t *testing.T) {
	var old, new string
	for i := range 40 {
		name := fmt.Sprint("Case", i)
		old, new = old+steady(name, 100), new+steady(name, 110+math.Sin(float64(i)))
	}
	for _, row := range contrast(t, config.Compare{}, old, new).Rows {
		if row.Verdict != compare.Worse {
			t.Fatalf("a ratio of %g is %s", row.Ratio, row.Verdict)
		}
	}
}

func TestAnUnconfirmedMoveSaysHowToSettleIt(t *testing.T) {
	r := report.Brief(analyze(t, config.Compare{}, "old", invocations(100), "new", invocations(106)))
	got := r.Finding.String() + r.Advice.String()
	for _, want := range []string{"6.0% longer", "not confirmed", "benchbook run old='COMMAND' new='COMMAND'"} {
		if !strings.Contains(got, want) {
			t.Errorf("the finding lacks %q: %s", want, got)
		}
	}
}

// The file holds 80 invocations of one Go test binary, on a machine that other work came and went on.
func TestRealInvocationsInTurnRaiseNoAlarm(t *testing.T) {
	file, err := os.Open("testdata/unchanged.txt.gz")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	all := strings.SplitAfter(string(text), "PASS\n")
	for first := 0; first+20 < len(all); first += 5 {
		var sides [2]string
		for i, invocation := range all[first : first+20] {
			sides[i%2] += invocation
		}
		c := contrast(t, config.Compare{}, sides[0], sides[1])
		for _, row := range c.Rows {
			if row.Baseline.Invocations != 10 || row.Verdict.IsChange() || row.Alarming() || c.Overall.Verdict.IsChange() {
				t.Fatalf("from invocation %d: %+v", first, row.Change)
			}
		}
	}
}

func TestLikeIsSetAgainstLike(t *testing.T) {
	const samples = `{"results":[{"command":"a","mean":2,"stddev":2.2,"times":[1.01,1.02,0.99,0.98,6]}]}`
	const summary = `{"results":[{"command":"a","mean":2,"stddev":2.2}]}`
	if row := contrast(t, config.Compare{}, samples, summary).Rows[0]; !near(row.Ratio, 1) {
		t.Errorf("a mean against the same runs has a ratio of %g", row.Ratio)
	}
}

func TestBytesAreExactOnlyWhereEachOperationAllocates(t *testing.T) {
	line := func(bytes, allocs float64) string {
		return fmt.Sprintf("BenchmarkA 100 %g B/op %g allocs/op\n", bytes, allocs)
	}
	for _, c := range []struct {
		name, old, new string
		verdict        compare.Verdict
		alarming       bool
	}{
		{name: "own", old: line(4, 1), new: line(8, 1), verdict: compare.Worse},
		{name: "amortised", old: line(47, 0), new: line(75, 0), verdict: compare.Untested},
		{name: "a stray byte", old: line(0, 0), new: line(1, 0), verdict: compare.Untested},
		{name: "amortised from none", old: line(0, 0), new: line(400, 0), verdict: compare.Untested, alarming: true},
		{name: "the harness's own", old: runs("A", "B/op", "0.1"), new: runs("A", "B/op", "0.4"), verdict: compare.Same},
		{name: "less than an object", old: runs("A", "B/op", "24"), new: runs("A", "B/op", "26"), verdict: compare.Unclear},
		{name: "an object", old: runs("A", "B/op", "0.1"), new: runs("A", "B/op", "24"), verdict: compare.Worse},
	} {
		row := contrast(t, config.Compare{Metrics: []string{"memory"}}, c.old, c.new).Rows[0]
		if row.Verdict != c.verdict || row.Alarming() != c.alarming {
			t.Errorf("%s: got %s, alarming %v; want %s, %v", c.name, row.Verdict, row.Alarming(), c.verdict, c.alarming)
		}
	}
}

func TestAValueIsGoodToItsLastWrittenDigit(t *testing.T) {
	for _, c := range []struct {
		old, new string
		verdict  compare.Verdict
	}{
		{"1.00 1.00 1.00 1.00 1.00", "1.10 1.10 1.10 1.10 1.10", compare.Worse},
		{"1.0 1.0 1.0 1.0 1.0", "1.1 1.1 1.1 1.1 1.1", compare.Unclear},
		{"11.000 11.000 12.000 11.000 11.000", "12.000 12.000 11.000 12.000 12.000", compare.Unclear},
	} {
		if row := contrast(t, config.Compare{}, column("time_s", c.old), column("time_s", c.new)).Rows[0]; row.Verdict != c.verdict {
			t.Errorf("%s against %s is %s, want %s", c.new, c.old, row.Verdict, c.verdict)
		}
	}
}

// suites appends one start of go test for each level, with twelve benchmarks that each have luck of their own.
func suites(random *rand.Rand, levels ...float64) (text string) {
	for _, level := range levels {
		for i := range 12 {
			text += steady(fmt.Sprint("B", i), level*(1+0.004*random.NormFloat64()))
		}
		text += "PASS\n"
	}
	return text
}

func TestSidesInBlocksAreNotBlamedForDrift(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	old := suites(random, 100, 101, 102, 103, 104, 103, 102, 101)
	blocks := contrast(t, config.Compare{}, old, suites(random, 108, 107, 106, 105, 104, 105, 106, 107))
	turns := contrast(t, config.Compare{}, old, suites(random, 104, 105, 106, 107, 108, 107, 106, 105))
	for i := range blocks.Rows {
		if a, b := blocks.Rows[i].Verdict, turns.Rows[i].Verdict; a != compare.Unclear || b != compare.Worse {
			t.Errorf("4%% more is %s in blocks and %s in turns", a, b)
		}
	}
}

func TestTwoInvocationsLearnFromTheWholeSuite(t *testing.T) {
	suite := func(a, others float64) (text string) {
		for i := range 8 {
			text += steady(fmt.Sprint("B", i), others)
		}
		return steady("A", a) + text + "PASS\n"
	}
	// A's two invocations agree by luck, on a machine that moves the others by a third.
	row := contrast(t, config.Compare{}, suite(100, 100)+suite(100.5, 135), suite(130, 134)+suite(130.5, 101)).Rows[0]
	if row.Verdict != compare.Unclear {
		t.Errorf("A is %s", row.Verdict)
	}
}

func TestAMeanAgainstAMedianIsCalledThat(t *testing.T) {
	const table = "| Method | %s | StdDev | Error |\n|---|--:|--:|--:|\n| A | %g ns | 0.31 ns | 0.21 ns |\n"
	result := analyze(t, config.Compare{}, "old", fmt.Sprintf(table, "Mean", 15.1), "new", fmt.Sprintf(table, "Median", 10.1))
	if finding := report.Brief(result).Finding.String(); !strings.Contains(finding, "a mean against a median") {
		t.Errorf("the finding is %q", finding)
	}
}
