package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestActionHistoryUnderAnyName(t *testing.T) {
	n := newNotebook(t)
	n.writeActionData("go", goBenches)
	script, _ := os.ReadFile("data.js")
	_, data, _ := strings.Cut(string(script), "=")
	n.write("bench.json", data)
	n.wantChanges("trend bench.json", "Sort/size=10 step a060000 worse true")
	n.write("bench.txt", data)
	n.wantText(n.run(2, "", "compare bench.txt"), "github-action-benchmark's history")
}

func TestVegetaRatesThatAreNotRound(t *testing.T) {
	n := newNotebook(t)
	sweep := func(rates ...float64) (text string) {
		for _, rate := range rates {
			text += fmt.Sprintf("Requests [total, rate, throughput] 9000, %.2f, %.2f\n", rate, rate-1) +
				"Latencies [mean, 50, 95, 99, max] 2ms, 2ms, 3ms, 4ms, 9ms\n"
		}
		return text
	}
	n.write("old.txt", sweep(333.1, 444.1, 500.1, 617.1))
	n.write("new.txt", sweep(333.2, 443.9, 499.9, 617.1))
	out := n.run(0, "", "compare old.txt new.txt --format csv")
	n.wantText(out, "333,", "444,", "500,", "617,")
	if strings.Contains(out, "added") || strings.Contains(out, "removed") {
		t.Errorf("the rates do not pair:\n%s", out)
	}
	n.write("old.txt", sweep(8123.4))
	n.write("new.txt", sweep(9345.6))
	n.wantText(n.run(0, "", "compare old.txt new.txt --format json"), `"ratio":1.15`)
}

func TestLoadsInFileNames(t *testing.T) {
	for _, test := range []struct {
		first, second string
		gain          int
		dimension     string // empty for repeats
	}{
		{"run-16", "run-64", 3, "load"},
		{"c16", "c64", 1, "connections"},
		{"run-16", "run-64", 1, ""},
		{"run-1", "run-2", 3, ""},
		{"20260301", "20260309", 3, ""},
	} {
		t.Run(fmt.Sprint(test), func(t *testing.T) {
			n := newNotebook(t)
			const report = "Summary:\n  Total: 5.0 secs\n  Slowest: 0.09 secs\n  Average: 0.01 secs\n  Requests/sec: %d\n"
			for i, side := range []string{"old/", "new/"} {
				os.Mkdir(side, 0o777)
				n.write(side+test.first+".txt", fmt.Sprintf(report, 1000+i))
				n.write(side+test.second+".txt", fmt.Sprintf(report, 1010*test.gain+i))
			}
			out := n.run(0, "", "compare old new --format json")
			for _, name := range []string{"load", "connections"} {
				if strings.Contains(out, `"`+name+`":"64"`) != (name == test.dimension) {
					t.Errorf("want the dimension %q in:\n%s", test.dimension, out)
				}
			}
		})
	}
}

func TestRunsOfAnAlignedLog(t *testing.T) {
	n := newNotebook(t)
	log := "run  latency_ms  status\n1    ９９９．５  200\n"
	for i := range 900 {
		log += fmt.Sprintf("%d    %.2f        200\n", 1+i/300, 1+float64(i%97)/50)
	}
	n.write("log.txt", log)
	n.wantText(n.run(0, "", "inspect log.txt"), "3 rows of 1 case")
	if out := n.run(0, "", "inspect log.txt"); strings.Contains(out, "Skipped") {
		t.Errorf("the latency in full-width digits is lost:\n%s", out)
	}
}

func TestRunsOfALongLogWithAStrayCell(t *testing.T) {
	n := newNotebook(t)
	var log strings.Builder
	log.WriteString("run,latency_ms,status\n")
	for i := range 60_000 {
		fmt.Fprintf(&log, "%d,%.2f,200\n", 1+i/20_000, 1+float64(i%97)/50)
		if i == 30_000 {
			log.WriteString("2,oops,200\n")
		}
	}
	n.write("log.csv", log.String())
	n.wantText(n.run(0, "", "inspect log.csv"), "3 rows of 1 case")
}

func TestGateNamesALoneBenchmark(t *testing.T) {
	n := newNotebook(t)
	n.write("old.txt", n.result("Parse", 100))
	n.write("new.txt", n.result("Parse", 400))
	n.wantText(n.run(1, "", "compare old.txt new.txt --fail-on worse"), ": Parse (time ")
}

func TestPrintedRatioIsNoPartOfAName(t *testing.T) {
	n := newNotebook(t)
	n.write("log.txt", "gzip took 1.92 s, 52.1 MB/s, compression ratio 2.74\n"+
		"zstd took 0.3 s, 322.5 MB/s, compression ratio 3\n")
	n.wantText(n.run(0, "", "inspect log.txt"), "6 values", "gzip, zstd (")
}
