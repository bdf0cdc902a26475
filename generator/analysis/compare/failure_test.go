package compare_test

import (
	"strings"
	"testing"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/gate"
	"benchbook/generator/config"
	"benchbook/generator/report"
)

func TestFailedWorkIsNotSpeed(t *testing.T) {
	const usual, fast, slow = "10.1 10.2 10.3 10.2 10.1", "5.1 5.2 5.3 5.2 5.1", "20.1 20.2 20.3 20.2 20.1"
	const failure, nothingElse = " timeout", "timeout timeout timeout"
	others := "b,7.1\nb,7.2\nb,7.3\nc,3.1\nc,3.2\nc,3.3\n"
	for _, c := range []struct {
		name, old, new string
		verdict        compare.Verdict
		fails          bool
		opening        string
	}{
		{"every run", usual, nothingElse, compare.Failed, true, "new failed in a (timed out)."},
		{"one run, and the rest are faster", usual, fast + failure, compare.Failed, true, "new failed in a (timed out in 1 of 6 runs)."},
		{"the baseline", nothingElse, usual, compare.Failed, false, "old failed in a (timed out)."},
		{"some of the baseline, then slower", usual + failure, slow, compare.Worse, true, "old failed in a"},
		{"both alike", usual + failure, fast + failure, compare.Failed, false, "new failed in a"},
		{"both, and the rest are slower", usual + failure, slow + failure, compare.Worse, true, "new failed in a"},
		{"both, and too few remain to test", "10.1" + failure, "30.1" + failure, compare.Failed, true, "new failed in a"},
		{"both, but now far more often", usual + failure, "10.1" + strings.Repeat(failure, 5), compare.Failed, true, "new failed in a"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := analyze(t, config.Compare{}, "old", column("time_ms", c.old)+others, "new", column("time_ms", c.new)+others)
			contrast := result.Comparisons[0].Metrics[0].Contrasts[0]
			if row := contrast.Rows[0]; row.Verdict != c.verdict || row.Ratio < 1 {
				t.Errorf("got %s with a ratio of %g, want %s", row.Verdict, row.Ratio, c.verdict)
			}
			if !near(contrast.Overall.Ratio, 1) {
				t.Errorf("the geomean is %g", contrast.Overall.Ratio)
			}
			if err := (gate.Gate{"removed"}).Check(result.Comparisons[0]).Err(); (err != nil) != c.fails {
				t.Errorf("the gate says %v", err)
			}
			if finding := report.Brief(result).Finding.String(); !strings.HasPrefix(finding, c.opening) {
				t.Errorf("the finding is %q", finding)
			}
		})
	}
}

func TestAFailedRowFailsInItsOtherMetrics(t *testing.T) {
	const header = "name,time_ms,memory_kb\n"
	result := analyze(t, config.Compare{Metrics: []string{"memory"}},
		"old", header+"a,10.1,901.3\nb,4.5,71.7\n", "new", header+"a,timeout,12.4\nb,4.6,71.7\n")
	if row := result.Comparisons[0].Metrics[0].Rows()[0]; row.Verdict != compare.Failed || !row.Failures.IsNew() {
		t.Errorf("the memory of failed work is %s", row.Verdict)
	}
}

func TestATotalWithFailedPartsClaimsNoSpeed(t *testing.T) {
	const header = "name,memory_kb,time_ms\n"
	result := analyze(t, config.Compare{Total: []string{"memory"}},
		"old", header+"a,901.3,10.1\nb,71.7,4.5\nc,71.7,4.5\n", "new", header+"a,12.4,timeout\nb,31.9,4.6\nc,31.9,4.6\n")
	if total := result.Comparisons[0].Metrics[0].Contrasts[0].Overall; !total.Total || total.Verdict != compare.Failed {
		t.Errorf("the total is %s", total.Verdict)
	}
}

func TestPercentilesCountBesideAMean(t *testing.T) {
	rows := func(n int, cells string) string { return strings.Repeat(cells+"\n", n) }
	for _, c := range []struct {
		name, header, old, new string
		fails                  bool
		says                   string
	}{
		{"tested", "mean_ms,p99_ms", rows(3, "3.11,9.11"), rows(3, "1.31,60.11"), true, "new is worse than old in p99 (6.60×"},
		{"one run", "mean_ms,p99_ms", rows(1, "3.11,9.11"), rows(1, "3.12,60.11"), true, "looks worse than old in p99"},
		{"far tail, tested", "mean_ms,p99.9_ms", rows(3, "3.11,9.11"), rows(3, "3.12,60.11"), true, "is worse than old in p99.9"},
		{"far tail, one run", "mean_ms,p99.9_ms", rows(1, "3.11,9.11"), rows(1, "3.12,60.11"), false, ""},
		{"the scheduler, one run", "mean_ms,context-switches", rows(1, "3.11,3"), rows(1, "3.12,17"), false, ""},
		{"only the tail gains", "mean_ms,p99_ms", rows(3, "3.11,60.11"), rows(3, "6.31,9.11"), true, "But it is better in p99"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := analyze(t, config.Compare{}, "old", c.header+"\n"+c.old, "new", c.header+"\n"+c.new)
			if err := (gate.Gate{"worse"}).Check(result.Comparisons[0]).Err(); (err != nil) != c.fails {
				t.Errorf("the gate says %v", err)
			}
			if finding := report.Brief(result).Finding.String(); !strings.Contains(finding, c.says) {
				t.Errorf("the finding is %q", finding)
			}
		})
	}
}

func TestAZeroIsJudgedByTheOtherSide(t *testing.T) {
	for old, failed := range map[string]bool{"10 11 5": true, "1 1 1": false, "0 0 0": false} {
		row := contrast(t, config.Compare{}, column("time_ms", old), column("time_ms", "0 0 0")).Rows[0]
		if (row.Verdict == compare.Failed) != failed {
			t.Errorf("0 after %s is %s", old, row.Verdict)
		}
	}
}

func TestZerosOfACoarseClockAreNoFailures(t *testing.T) {
	const coarse = "0.557 0 0 0 0.545 0 0"
	for old, failed := range map[string]bool{coarse: false, "0.557 0.531 0.545": true} {
		row := contrast(t, config.Compare{}, column("time_ms", old), column("time_ms", coarse)).Rows[0]
		if (row.Verdict == compare.Failed) != failed {
			t.Errorf("after %s, zeros are %s", old, row.Verdict)
		}
	}
}
