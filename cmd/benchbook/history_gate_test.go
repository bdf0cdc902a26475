package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
)

const historyGate = "compare --history speed - --fail-on worse --threshold 5% --machine one"

// suite is one run of ten benchmarks at some pace. The first is slower by a further factor.
func (n notebook) suite(pace, first float64) string {
	var results strings.Builder
	results.WriteString(n.result("B0", 1000*pace*first))
	for i := 1; i < 10; i++ {
		results.WriteString(n.result(fmt.Sprint("B", i), 1000*pace*float64(i)))
	}
	return results.String()
}

func TestThreeCommitsOfHistoryRaiseNoFalseAlarm(t *testing.T) {
	n := newNotebook(t)
	for i := range 3 {
		n.record(i, "", n.suite(1, 1))
	}
	for range 50 {
		n.run(0, n.suite(1, 1), "compare --history speed - --fail-on worse --machine one")
	}
	n.run(1, n.suite(1, 2), historyGate)
}

func TestGateOnAQuietHistory(t *testing.T) {
	n := newNotebook(t)
	for i := range 30 {
		n.record(i, "", n.suite(1, 1))
	}
	for range 10 {
		n.run(1, n.suite(1, 1.1), historyGate)
	}
	n.wantText(n.run(1, n.suite(1.2, 1), historyGate), "10 of 20 results got worse")
}

func TestGateSeesThroughASlowRunner(t *testing.T) {
	n := newNotebook(t)
	for i := range 40 {
		n.record(i, "", n.suite(1+0.5*math.Floor(1.4*n.random.Float64()), 1))
	}
	n.run(0, n.suite(1.5, 1), historyGate)
	n.wantText(n.run(1, n.suite(1, 1.25), historyGate), "1 of 20 results got worse: B0")
	n.wantText(n.run(1, n.suite(1.5, 1.25), historyGate), "1 of 20 results got worse: B0")
	n.run(1, n.suite(2.5, 1), historyGate)
}

func TestWhatMayBeASpikeIsSuspect(t *testing.T) {
	n := newNotebook(t)
	for i := range 40 {
		n.record(i, "", n.suite(1, from(10, i, 2)*from(11, i, 0.5)*from(25, i, 2)*from(26, i, 0.5)))
	}
	n.wantText(n.run(0, n.suite(1, 2), historyGate), "looks slower", "B0", "benchbook run --revisions")
	n.run(1, n.suite(1, 2), historyGate+" --fail-on suspect")
}

func TestSpikesOfDisturbedRunsExcuseNoCalmOne(t *testing.T) {
	n := newNotebook(t)
	run := func(factor float64, slowed ...int) (results string) {
		for i := range 12 {
			ns := 1000.0
			if slices.Contains(slowed, i) {
				ns *= factor
			}
			results += n.result(fmt.Sprint("B", i), ns)
		}
		return results
	}
	disturbed := map[int][]int{10: {0, 1, 2, 3}, 25: {0, 4, 5, 6}}
	for i := range 40 {
		n.record(i, "", run(2, disturbed[i]...))
	}
	n.run(1, run(2, 0), historyGate)
	n.run(1, run(1.1, 11), historyGate)
	n.run(0, run(1.3, 0, 7, 8, 9), historyGate)
}

func TestSpikesOfRoughSeriesExcuseNoQuietOne(t *testing.T) {
	n := newNotebook(t)
	rough := func(name string, ns float64) string { return n.result(name, ns*math.Exp(0.08*n.random.NormFloat64())) }
	for i := range 40 {
		n.record(i, "", n.result("Quiet", 100)+rough("A", 100*from(9, i, 3)/from(10, i, 3))+
			rough("B", 100*from(19, i, 3)/from(20, i, 3)))
	}
	n.run(1, n.result("Quiet", 110)+n.result("A", 100)+n.result("B", 100), historyGate)
}

func TestProfileTotalIsJudgedByItsHistory(t *testing.T) {
	n := newNotebook(t)
	profile := func(factor float64, rare int) string {
		samples := func(n float64) int { return int(n * factor) }
		return fmt.Sprintf("main;sort %d\nmain;scan %d\nmain;rare%d 300\n",
			samples(3000+90*n.random.NormFloat64()), samples(1000+30*n.random.NormFloat64()), rare)
	}
	for i := range 20 {
		n.record(i, "", profile(1, i%4))
	}
	n.run(0, profile(1, 0), historyGate+" --fail-on untested,suspect")
	n.wantText(n.run(1, profile(1.3, 0), historyGate), "got worse: candidate in total")
}

func TestHistoryInWhichEverythingFailed(t *testing.T) {
	n := newNotebook(t)
	const failure = "--- FAIL: BenchmarkSort-8\n    sort_test.go:9: not sorted\nFAIL\n"
	for i := range 3 {
		n.record(i, "", failure)
	}
	n.wantChanges("trend reports/speed/history", "Sort failure 0 failed true")
	n.wantText(n.page(), "Benchmarks that fail", "no run has given a result")
	n.wantText(n.run(0, failure, historyGate), "failed in the baseline")
	n.run(0, n.result("Sort", 100), historyGate)
}

func TestFailuresThatTheFirstFormatStoredAsTimes(t *testing.T) {
	const ms = "metric\ttime\tms\theader=time_ms\tlower\n"
	for _, test := range []struct{ head, good, bad string }{
		{"metric\ttime\tns/op\tlower\n", "10.5", "-1"},
		{"metric\ttime\tns/op\tlower\n", "10.5", "0"},
		{ms, "10.5", "0"},
		{ms + "metric\texit_code\t\"\"\theader=exit_code\n", "10.5\t0", "2.5\t1"},
		{"dimension\tstatus\n" + ms, "ok\t10.5", "FAILED\t2.5"},
		{"dimension\texit code\tcontext\n" + ms, "\"\"\t10.5", "not 0\t2.5"},
	} {
		n := newNotebook(t)
		for i := range 12 {
			values := test.good
			if i >= 8 {
				values = test.bad
			}
			n.write(fmt.Sprintf("%d-%016x.run", i, i), fmt.Sprintf("benchbook-run\t1\ncommit\t%d\n"+
				"date\t2026-03-31T12:00:00Z\nlabel\tbenchmark\tSort\n%sresult\t%s\nend\n", i, test.head, values))
		}
		n.wantChanges("trend *.run", "Sort failure 8 failed true")
	}
}

func TestCustomResultsContinueWhatTheFirstFormatStored(t *testing.T) {
	n := newNotebook(t)
	n.write("config.toml", "[[experiment]]\nid = 'speed'")
	if err := os.MkdirAll("history/speed", 0o777); err != nil {
		t.Fatal(err)
	}
	for i := range 6 {
		n.write(fmt.Sprintf("history/speed/%d-%016x.run", i, i), fmt.Sprintf("benchbook-run\t1\ncommit\t%d\n"+
			"date\t2026-03-31T12:00:00Z\nlabel\tname\tStart\nmetric\tvalue\tms\theader=value\tlower\nresult\t12%d.5\nend\n", i, i%2))
	}
	n.run(0, `[{"name": "Start", "unit": "ms", "value": 121}]`, historyGate)
	n.wantText(n.run(1, `[{"name": "Start", "unit": "ms", "value": 242}]`, historyGate), "got worse")
}

func TestRegressionSeenOnAnotherMachineIsNotBlamedOnTheCandidate(t *testing.T) {
	n := newNotebook(t)
	for i := range 20 {
		if i < 18 {
			n.record(i, "", n.result("Sort", 100))
		}
		n.record(i, "--machine two", n.result("Sort", 300*from(18, i, 2)))
	}
	n.wantText(n.run(0, n.result("Sort", 200), historyGate), "untested")
}

func TestFailuresAreRecordedAndGated(t *testing.T) {
	n := newNotebook(t)
	const failure = "--- FAIL: BenchmarkSort-8\n    sort_test.go:9: not sorted\nFAIL\n"
	for i := range 8 {
		n.record(i, "", n.result("Scan", 50)+n.result("Sort", 100))
	}
	n.wantText(n.run(1, n.result("Scan", 50)+failure, historyGate), "newly failed")
	for i := 8; i < 14; i++ {
		n.record(i, "", n.result("Scan", 50)+failure)
	}
	n.wantChanges("trend reports/speed/history", "Sort failure 8 failed true")
	n.wantText(n.run(0, "", "trend reports/speed/history"), "Sort failed at commit 13, and has failed since commit 8. Over")
	n.wantText(n.page(), "Benchmarks that fail")
	n.wantText(n.run(0, n.result("Scan", 50)+failure, historyGate), "failed in the baseline")
	n.run(1, n.result("Scan", 50)+n.result("Sort", 200), historyGate)

	n.record(14, "", n.result("Scan", 50)+n.result("Sort", 100))
	n.wantText(n.run(0, "", "trend reports/speed/history"), "1 earlier failure", "mended at 14")
}

func TestTailsAndFailuresInATable(t *testing.T) {
	n := newNotebook(t)
	rows := "build,benchmark,mean_ms,p99_ms\n"
	for i := range 16 {
		sort := fmt.Sprint(20+0.1*float64(i%3), ",", 30+0.1*float64(i%3))
		if i >= 12 {
			sort = []string{"-1,-1", "timeout,timeout"}[i%2]
		}
		rows += fmt.Sprintf("%d,Get,%g,%g\n%[1]d,Sort,%[4]s\n", i, 10+0.1*float64(i%3), 40*from(8, i, 3)+float64(i%3), sort)
	}
	n.write("runs.csv", rows)
	n.wantChanges("trend runs.csv --over build", "Sort failure 12 failed true", "Get step 8 worse true")
}
