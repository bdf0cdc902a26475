package main

import (
	"fmt"
	"math"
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
