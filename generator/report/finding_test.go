package report

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/report/plot"
)

// fiveRuns returns a CSV file with five close runs of each line, whose last field is a value.
func fiveRuns(header string, lines ...string) string {
	text := header + "\n"
	for _, line := range lines {
		cut := strings.LastIndexByte(line, ',')
		var value float64
		fmt.Sscan(line[cut+1:], &value)
		for _, noise := range []float64{1, 1.004, 0.996, 1.002, 0.998} {
			text += fmt.Sprintf("%s,%.6g\n", line[:cut], value*noise)
		}
	}
	return text
}

func TestFindingOfAComparison(t *testing.T) {
	const header = "benchmark,version,time_ms"
	for _, test := range []struct{ name, results, want string }{
		{
			"regressions before gains",
			fiveRuns(header, "a,old,10", "b,old,10", "c,old,10", "a,new,5", "b,new,12", "c,new,6"),
			"new is slower than old in 1 of 3 cases: b (+20.0%). It is faster in 2 cases, most in a (−50.0%); the geomean is −28.9%.",
		},
		{
			"a rate that restates the time",
			"benchmark,version,time_ms,ops_per_sec\nscan,old,10,100\nscan,new,20,50\n",
			"new takes 2.00× as long as old in scan (20 ms against 10 ms; single runs).",
		},
		{
			"a winner",
			fiveRuns("version,time_ms", "ash,30", "elm,10", "oak,12"),
			"elm is fastest, at 10 ms; oak takes 20.0% longer, and ash takes 3.00× as long.",
		},
		{
			"a tie is no win",
			fiveRuns("version,time_ms", "ash,30", "elm,10", "oak,10.02"),
			"elm (10 ms) and oak (10.02 ms) are fastest, too close to call; ash takes 3.00× as long.",
		},
		{
			"the lead changes with a size in the names",
			fiveRuns(header, "Put/1KB,ash,9", "Put/4KB,ash,20", "Put/16KB,ash,90", "Put/1KB,elm,1", "Put/4KB,elm,8",
				"Put/16KB,elm,60", "Put/1KB,oak,5", "Put/4KB,oak,10", "Put/16KB,oak,30"),
			"elm is fastest up to size 4KB, and oak from 16KB. At size 16KB, elm takes 2.00× as long as oak, and ash takes 3.00× as long.",
		},
		{
			"a named baseline's regressions come first",
			fiveRuns("version,time_ms", "main,10", "elm,5", "oak,15"),
			"oak takes 50.0% longer than main (15 ms against 10 ms). elm is fastest, at 5 ms; main takes 2.00× as long, and oak takes 3.00× as long.",
		},
		{
			"a baseline that wins has its margins told once",
			fiveRuns("version,time_ms", "main,10", "elm,12", "oak,15"),
			"oak (+50.0%) and elm (+20.0%) are slower than main (10 ms).",
		},
		{
			"two sides share the lead in every case",
			fiveRuns(header, "a,ash,30", "a,elm,10", "a,oak,10.01", "b,ash,60", "b,elm,20.005", "b,oak,20"),
			"elm and oak are fastest over 2 cases, too close to call. On average ash takes 3.00× as long as elm.",
		},
		{
			"remarks share their brackets",
			"version,ops_per_sec\nash,30\nelm,60\noak,12\nyew,6\n",
			"elm is fastest, at 60 ops/sec; it has 2.00× the throughput of ash, and 10.0× that of yew (last of 4; single runs).",
		},
		{
			"errors come before a gain",
			"version,time_ms,errors\nold,20,0\nnew,10,17\n",
			"new looks worse than old in errors (+17). new is 2.00× as fast as old (10 ms against 20 ms; single runs).",
		},
		{
			"a regression in memory stands between those in time and the gains",
			"benchmark,version,time_ms,memory_mb\na,old,10,4\nb,old,10,4\na,new,5,8\nb,new,15,4\n",
			"new looks slower than old in 1 of 2 cases (single runs): b (+50.0%), and looks worse in memory (2.00× in a). " +
				"It looks faster in 1 case: a (−50.0%); the geomean is −13.4%.",
		},
		{
			"a worse tail comes before a gain, once",
			"benchmark,version,mean_ms,p99_ms\na,old,10,20\nb,old,10,20\na,new,8,30\nb,new,8,36\n",
			"new looks worse than old in p99 (2 cases, up to +80.0% in b). " +
				"new takes 20.0% less time than old on average, and looks faster in both cases (single runs), most in a (−20.0%).",
		},
		{"a dead heat", "version,time_ms\nash,3\nelm,3\noak,3\n", "All 3 have the same time, 3 ms (single runs)."},
		{
			"missing memory is named",
			"version,time_ms,memory_mb\nold,20,4\nnew,10,\n",
			"new lacks the memory that old has. new is 2.00× as fast as old (10 ms against 20 ms; single runs).",
		},
		{
			"a value with no unit has its metric named",
			"version,latency_p50\nash,3\nelm,2\noak,8\n",
			"elm has the lowest latency p50, at 2; ash has 50.0% more, and oak has 4.00× as much (single runs).",
		},
		{
			"a side loses no case that it did not do",
			"benchmark,version,time_ms\na,ash,1\na,elm,2\na,oak,4\nb,ash,1\nb,elm,2\nb,oak,4\nc,elm,2\nc,oak,4\n" +
				"d,ash,1\nd,elm,2\nd,oak,4\ne,elm,2\ne,oak,4\n",
			"ash is fastest in all 3 cases that it did and elm in 2 (single runs). " +
				"On average elm takes 2.00× as long as ash in the 3 cases that both did, and oak takes 4.00× as long.",
		},
		{
			"candidates that failed alike",
			"version,time_ms\nash,30\nelm,timeout\noak,timeout\nyew,15\n",
			"elm and oak failed (timed out). yew is fastest, at 15 ms; ash takes 2.00× as long (single runs).",
		},
		{
			"a missing metric is named",
			"version,time_ms,allocs\nold,20,4\nnew,,4\n",
			"new lacks the time that old has. new has the same allocs as old, to within 1% (4 allocs against 4 allocs).",
		},
		{
			"one operation of several is named",
			"version,insert_ms,search_ms\nash,3,5\nelm,2,5\noak,4,5\n",
			"elm has the lowest insert time, at 2 ms; ash takes 50.0% longer, and oak takes 2.00× as long (single runs).",
		},
		{"a hair is no lead", "version,time_ms\nold,1000\nnew,1001\n", "new and old are level in time (1.001 s against 1 s; single runs)."},
		{
			"a missing case is named",
			"benchmark,version,time_ms\nget,old,20\nput,old,30\nget,new,10\n",
			"new is 2.00× as fast as old in get (10 ms against 20 ms; single runs). new has no result for put.",
		},
		{
			"a best case has the form of the average",
			fiveRuns(header, "a,old,40", "b,old,90", "a,new,10", "b,new,10"),
			"new is 6.00× as fast as old on average, and is faster in both cases, most in b (9.00× as fast).",
		},
		{
			"the clock leads processor times",
			"version,user_s,wall_s\nash,2,4\nelm,2,3\noak,2,6\n",
			"elm is fastest, at 3 s; ash takes 33.3% longer, and oak takes 2.00× as long (single runs).",
		},
		{
			"a total leads its parts",
			"version,load_ms,draw_ms,total_ms\nash,2,6,8\nelm,2,2,4\noak,2,6,12\n",
			"elm is fastest, at 4 ms; ash takes 2.00× as long, and oak takes 3.00× as long (single runs).",
		},
		{
			"no direction, so no winner",
			"version,temperature\nash,30.5\nelm,61.5\noak,42.5\n",
			"The temperature is highest for elm (61.5), and lowest for ash (30.5; single runs).",
		},
		{
			"sides that never met are not averaged",
			"benchmark,version,time_ms\na,ash,1\na,elm,2\nb,ash,1\nb,elm,2\nc,ash,3\nc,elm,2\n" +
				"d,oak,1\nd,yew,2\ne,oak,1\ne,yew,1\n",
			"ash is fastest in 2 of 5 cases, oak in d and elm in c, with 1 too close to call (single runs). On average elm takes 38.7% longer than ash in the 3 cases that both did.",
		},
		{
			"a few bytes from none do not outweigh megabytes",
			"benchmark,version,time_ms,memory_mb\na,old,10,0\nb,old,10,40\na,new,20,0.001\nb,new,20,400\n",
			"new takes 2.00× as long as old on average, and looks slower in both cases (single runs): a (2.00×) and b (2.00×). " +
				"It also looks worse in memory (2 cases, up to 10.0× in b).",
		},
		{
			"the winner of most kinds",
			"input,n,version,time_ms\nflat,1,ash,1\nflat,1,elm,2\nflat,1,oak,4\ndeep,1,ash,1\ndeep,1,elm,2\ndeep,1,oak,4\n" +
				"odd,1,ash,2\nodd,1,elm,1\nodd,1,oak,4\nodd,2,ash,1\nodd,2,elm,2\nodd,2,oak,4\n",
			"ash is fastest for flat and deep; for odd the lead varies (single runs). " +
				"On average elm takes 41.4% longer than ash, and oak takes 3.36× as long.",
		},
		{
			"a margin that grows is told at the largest size",
			"size,version,time_ms\n10,ash,1\n10,elm,2\n10,oak,3\n100,ash,2\n100,elm,4\n100,oak,60\n" +
				"1000,ash,3\n1000,elm,6\n1000,oak,900\n",
			"ash is fastest in all 3 cases (single runs). At size 1000, elm takes 2.00× as long as ash, and oak takes 300× as long.",
		},
		{
			"wins add up to the cases",
			"benchmark,version,time_ms\na,ash,1\na,elm,2\na,oak,2\na,yew,2\nb,ash,1\nb,elm,2\nb,oak,2\nb,yew,2\n" +
				"c,ash,2\nc,elm,1\nc,oak,2\nc,yew,2\nd,ash,2\nd,elm,2\nd,oak,1\nd,yew,2\ne,ash,2\ne,elm,2\ne,oak,2\ne,yew,1\n",
			"ash is fastest in 2 of 5 cases, elm in c, oak in d and others in 1 (single runs). " +
				"On average elm takes 14.9% longer than ash, and yew (last of 4) takes 14.9% longer.",
		},
		{
			"a side that won nothing is not called fastest",
			"benchmark,version,time_ms\na,ash,3\na,elm,4\na,oak,1\nb,ash,3\nb,elm,3\n",
			"oak is fastest in 1 of 2 cases, with 1 too close to call (single runs). On average elm takes 15.5% longer than ash.",
		},
		{
			"a metric that one benchmark has does not speak for all",
			"benchmark,size,version,time_ms,memory_mb\nload,1,old,8,\nload,2,old,16,\nload,1,new,4,\nload,2,new,8,\n" +
				"hold,1,old,,3\nhold,1,new,,3\n",
			"In load alone, new is 2.00× as fast as old on average, and looks faster in both cases (single runs), " +
				"most at size 1 (2.00× as fast).",
		},
		{
			"a failure shares a sentence with the regressions",
			header + "\na,old,10\nb,old,10\nc,old,4\na,new,timeout\nb,new,15\nc,new,2\n",
			"new failed in a (timed out), and looks slower than old in 1 of 2 cases (single runs): b (+50.0%). " +
				"It looks faster in 1 case (single runs): c (−50.0%); the geomean is −13.4%.",
		},
		{
			"the one case that is left is no average",
			header + "\na,old,10\nb,old,10\na,new,timeout\nb,new,15\n",
			"new failed in a (timed out). new takes 50.0% longer than old in b (15 ms against 10 ms; single runs).",
		},
		{
			"of two cases, both are named",
			header + "\na,old,10\nb,old,10\na,new,15\nb,new,9.9\n",
			"new looks slower than old in 1 of 2 cases (single runs): a (+50.0%), but not in b (−1.0%).",
		},
		{
			"two sides share the lead",
			header + "\na,ash,10\na,elm,10\na,oak,40\nb,ash,10\nb,elm,10.15\nb,oak,40\n",
			"ash and elm are fastest over 2 cases, too close to call (single runs). On average oak takes 4.00× as long as ash.",
		},
		{
			"other work does not restate the first",
			"version,insert_ms,search_ms\nold,4,5\nnew,8,10\n",
			"new has 2.00× the insert time of old (8 ms against 4 ms; single runs). It also looks worse in search time (2.00×).",
		},
		{
			"a time of one step is named",
			"version,startup_time_ms,p95_latency_ms\nold,4,5\nnew,8,5\n",
			"new has 2.00× the startup time of old (8 ms against 4 ms; single runs).",
		},
		{
			"failed work wins nothing",
			"version,time_ms\nash,30\nelm,timeout\noak,12\nyew,24\n",
			"elm failed (timed out). oak is fastest, at 12 ms; yew takes 2.00× as long, and ash takes 2.50× as long (single runs).",
		},
	} {
		if got := reportOn(t, config.Experiment{Compares: byVersion}, test.results).Finding.String(); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", test.name, got, test.want)
		}
	}
}

func TestFindingOfPlainResults(t *testing.T) {
	for results, want := range map[string]string{
		"benchmark,time_ms\nparse,3\nprint,40\nsort,1\nscan,20\nfold,2\n": "The slowest of 5 cases are print (40 ms), scan (20 ms) and parse (3 ms).",
		"benchmark,time_ms\nSum/1000,100\nSum/10,1\nSum/100,10\n":         "The time rises from 1 ms at size 10 to 100 ms at 1000. Its growth is about linear (exponent 1.00).",
		"benchmark,latency_ms,p99_ms\nget,2,9\n":                          "In get, the latency is 2 ms, with p99 9 ms.",
		"benchmark,time_ms\nparse,3\nprint,40\nsort,1\n":                  "print takes longest, 40 ms, followed by parse (3 ms) and sort (1 ms).",
		"n,time_ms\n1,90\n2,1\n3,2\n4,4\n":                                "The time falls from 90 ms at n 1 to a low of 1 ms at 2, then rises to 4 ms at 4.",
		"benchmark,time_ms\n64x64,9\n8x8,1\n16x16,2\n":                    "The time rises from 1 ms at 8x8 to 9 ms at 64x64.",
		"latency_ms\n0\n0\n0\n4\n0\n":                                     "The latency is 0 ms in 4 of 5 runs, and up to 4 ms in the rest.",

		"threads,time_s,range\n1,4,3.85-4.25\n2,2,1.98-2.48\n4,1.25,1.10-1.27\n":            "The best speed-up is 3.20×, from threads 1 to 4 (4 s to 1.25 s), an efficiency of 80.0%.",
		"benchmark,n,time_ms\nup,1,1\nup,4,8\nup,16,64\ndown,1,2\ndown,4,16\ndown,16,128\n": "The time for down rises from 2 ms at n 1 to 128 ms at 16. Its growth is between linear and quadratic (exponent 1.50).",
		"req_per_s,successful_requests,failed_requests\n50,600,400\n":                       "There were 400 failed requests, against 600 successful requests. The throughput is 50 req/s.",
		"benchmark,time_ms\nparse,0.05\nprint,40\nsort,900\n":                               "sort takes longest, 900 ms, followed by print (40 ms) and parse (0.05 ms).",
		"benchmark,req_per_s,latency_ms,p99_ms,errors\nget,500,2,9,3\n":                     "In get, the throughput is 500 req/s, with latency 2 ms (p99 9 ms) and 3 errors.",
		"group,impl,time_ms\nclone,a,3\nclone,b,2\nsort,c,30\nsort,d,30.1\n":                "In clone, b (2 ms) is ahead of a (3 ms). In sort, c (30 ms) is level with d (30.1 ms).",
		"batch,time_ms,ops_per_sec\n1,10,100\n8,20,400\n64,80,800\n":                        "The time rises from 10 ms at batch 1 to 80 ms at 64. The throughput rises from 100 ops/sec at batch 1 to 800 ops/sec at 64.",
		"benchmark,latency_ms,p99_ms\nget,2,9\nput,4,30\n":                                  "The latency is 2 ms for get (p99 9 ms) and 4 ms for put (p99 30 ms).",
		"benchmark,MB/s\nSum/1,1\nSum/10,50\nSum/100,98\nSum/1000,99\nSum/10000,100\n":      "The throughput rises from 1 MB/s at size 1 to 100 MB/s at 10000, levelling off from 100.",
		"depth,batch,ops_per_sec\n1,8,10\n1,16,30\n2,8,25\n2,16,50\n4,8,45\n":               "The throughput is highest at depth 2, batch 16 (50 ops/sec), and lowest at depth 1, batch 8 (10 ops/sec).",
		"benchmark,depth,time_ms\nget,1,2\nget,2,3\nput,1,5\nput,2,8\nscan,1,9\n":           "The time of get goes from 2 ms at depth 1 to 3 ms at depth 2; that of put goes from 5 ms at depth 1 to 8 ms at depth 2; that of scan is 9 ms at depth 1.",
	} {
		if got := reportOn(t, config.Experiment{}, results).Finding.String(); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestEveryRegressionIsDrawnAndUnfolded(t *testing.T) {
	const cases, worse = 200, 60
	var lines []string
	for i := range cases {
		after := 5
		if i >= cases-worse {
			after = 12
		}
		lines = append(lines, fmt.Sprintf("t%dx,old,10", i), fmt.Sprintf("t%dx,new,%d", i, after))
	}
	view := reportOn(t, config.Experiment{Compares: byVersion}, fiveRuns("benchmark,version,time_ms", lines...)).Views[0]
	drawn := 0
	for _, c := range view.Charts {
		for _, p := range c.Panels[0].Points {
			if p.Tone == plot.Worse {
				drawn++
			}
		}
	}
	first := view.Charts[0].Panels[0].Points
	hasGain := slices.ContainsFunc(first, func(p plot.Point) bool { return p.Tone == plot.Better })
	if drawn != worse || len(first) > screenRows || first[0].Tone != plot.Worse || !hasGain || view.Tables[0].Shown < worse {
		t.Errorf("%d regressions are drawn and %d rows unfolded, and the first chart has %v", drawn, view.Tables[0].Shown, first)
	}
}

func TestManySidesAreRankedDownThePage(t *testing.T) {
	results := "benchmark,version,time_ms\n"
	for i, side := range strings.Fields("a b c d e f g") {
		results += fmt.Sprintf("get,%s,%d\nput,%[1]s,%[3]d\n", side, 2+2*i, 10+40*i)
	}
	table := reportOn(t, config.Experiment{Compares: byVersion}, results).Views[0].Tables[0]
	rows := strings.Split(grid(table.AllRows()), "\n")
	if rows[1] != "b | 3.16× | 0 | 2.00× | 5.00×" || rows[7] != "best (ms) |  |  | 2 | 10" {
		t.Errorf("got %q", rows)
	}
}

func TestRankingTable(t *testing.T) {
	results := "benchmark,version,time_ms\nget,ash,4\nget,elm,2\nget,oak,8\nput,ash,10\nput,elm,15\nput,oak,timeout\n"
	table := reportOn(t, config.Experiment{Compares: byVersion}, results).Views[0].Tables[0]
	const want = `get | 2 | 1.00× | 2.00× | 4.00×
put | 10 | 1.50× | 1.00× | timed out
geomean |  | 1.22× | 1.41× | 4.00× [of 1]
wins |  | 1 | 1 | 0`
	if got := grid(table.AllRows()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestThePageOpensWithTheMetricThatGotWorse(t *testing.T) {
	results := "benchmark,version,time_ms,memory_mb\na,old,10,4\nb,old,10,4\na,new,5,8\nb,new,5,4\n"
	r := reportOn(t, config.Experiment{Compares: byVersion}, results)
	shown, _ := r.MainMetrics()
	if view := r.Views[0]; view.ID != "memory" || view.Charts == nil || shown[0].Name != "memory" {
		t.Errorf("the page opens with %s, and the terminal with %s", view.ID, shown[0].Name)
	}
}

func TestAMinorMetricHasNoAbsurdPercentage(t *testing.T) {
	results := "version,mean_ms,max_ms\nold,10,12\nnew,11,4800\n"
	views := reportOn(t, config.Experiment{Compares: byVersion}, results).Views
	if got := grid(views[len(views)-1].Tables[0].AllRows()); !strings.Contains(got, "400×") {
		t.Errorf("got %s", got)
	}
}

func TestNoTableAppearsTwice(t *testing.T) {
	const results = "benchmark,version,time_ms\na,old,10\nb,old,10\na,new,5\nb,new,15\n"
	for where, isRepeat := range map[string]bool{"": true, `benchmark == "a"`: false} {
		views := []config.View{{ID: "rows", Of: "c", Kind: config.Table, Where: where}}
		r := reportOn(t, config.Experiment{Compares: byVersion, Views: views}, results)
		if r.Appendix[0].OnRequest != isRepeat {
			t.Errorf("with a table of %q, the whole one is left off: %t", where, r.Appendix[0].OnRequest)
		}
	}
}

func TestRatesFarBehindAreRankedInMultiples(t *testing.T) {
	results := "benchmark,version,ops_per_sec\nget,ash,4000\nget,elm,2\nget,oak,1000\nput,ash,800\nput,elm,4\nput,oak,200\n"
	table := reportOn(t, config.Experiment{Compares: byVersion}, results).Views[0].Tables[0]
	const want = `get | 4000 | 1.00× | 4.00× | 2000×
put | 800 | 1.00× | 4.00× | 200×
geomean |  | 1.00× | 4.00× | 632×
wins |  | 2 | 0 | 0`
	if got := grid(table.AllRows()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAGainDoesNotHideALargeLossInTheCounts(t *testing.T) {
	results := "version,time_ms,memory_mb\nold,20,4\nnew,10,40\n"
	counts := reportOn(t, config.Experiment{Compares: byVersion}, results).Tally().Counts
	if got := fmt.Sprint(counts); got != "[0 failed 1 untested (1 perhaps worse)]" {
		t.Errorf("got %s", got)
	}
}

func TestSizesInBytesAreDrawnAsBytes(t *testing.T) {
	r := reportOn(t, config.Experiment{}, "benchmark,time_ms\nSum/1KB,1\nSum/64KB,60\nSum/4MB,4000\n")
	if x := r.Views[0].Charts[0].X; x.Unit.Name != "B" {
		t.Errorf("the axis is %+v", x)
	}
}

func TestALongFindingLeavesRoomForItsChart(t *testing.T) {
	short := &Report{Result: analyze(t, config.Experiment{}, "time_ms\n1\n")}
	long := &Report{Result: short.Result, Finding: say(strings.Repeat("word ", headlineLength))}
	if a, b := short.rowsThatFit(false), long.rowsThatFit(false); a != screenRows || b >= a {
		t.Errorf("%d rows fit under a short finding, and %d under a long one", a, b)
	}
}

func TestAFailureIsDrawn(t *testing.T) {
	rows := reportOn(t, config.Experiment{Compares: byVersion}, "version,time_ms\nash,30\nelm,timeout\noak,12\n").Views[0].Charts[0]
	if panel := rows.Panels[0]; !slices.Equal(panel.Categories, []string{"elm", "oak", "ash"}) || panel.Points[0].Failure != "timed out" {
		t.Errorf("the rows are %+v", panel)
	}
	lines := reportOn(t, config.Experiment{}, "n,time_ms\n10,1\n100,10\n1000,100\n10000,timeout\n").Views[0].Charts[0]
	if marks := lines.Panels[0].Marks; len(marks) != 1 || marks[0].X != 10000 {
		t.Errorf("the marks are %+v", marks)
	}
}

func TestResultsThatCouldNotBeReadAreDoubted(t *testing.T) {
	r := reportOn(t, config.Experiment{}, "benchmark,time_ms\na,1\nb,2\nc,3\nd,4,5,6\ne,5\n")
	if lines := r.DoubtLines(); len(lines) != 1 || !strings.Contains(lines[0], "line 5") {
		t.Errorf("the doubts are %q", lines)
	}
}

func TestAConditionIsSpeltOut(t *testing.T) {
	claim := Claim{Claim: config.Claim{Holds: "ratio<=0.8", Where: `section startsWith "a && b" || n != 1`}}
	if got := claim.Condition(); got != `ratio is at most 0.8, where section starts with "a && b" or n is not 1` {
		t.Errorf("got %s", got)
	}
}

func TestOneGuessOfManyColumnsIsOneDoubt(t *testing.T) {
	r := reportOn(t, config.Experiment{}, "benchmark,read_ms,write_ms\na,1-2,3-4\nb,2,5\nc,3,6\n")
	if lines := r.DoubtLines(); len(lines) != 1 || !strings.HasSuffix(lines[0], "1 other column.") {
		t.Errorf("the doubts are %q", lines)
	}
}
