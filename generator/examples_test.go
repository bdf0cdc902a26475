package generator

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/render/html"
)

const exampleConfig = "../config.toml"

func examplePage(t *testing.T, id string) *html.Page {
	t.Helper()
	project, err := config.Load(exampleConfig)
	if err != nil {
		t.Fatal(err)
	}
	defer project.Files.Close()
	i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool { return e.ID == id })
	run := &Run{Files: project.Files, Experiment: project.Experiments[i]}
	page, err := run.Page()
	if err != nil || len(run.Warnings) > 0 {
		t.Fatal(err, run.Warnings)
	}
	return page
}

// selection parses the words of a directive, with commas between them.
func selection(text string) analysis.Selection {
	words := strings.Split(text, ", ")
	s := analysis.Selection{Verb: words[0], Metric: words[1]}
	for _, word := range words[2:] {
		if name, value, ok := strings.Cut(word, "="); ok {
			s.Labels = append(s.Labels, dataset.Label{Name: name, Value: value})
		} else {
			s.Summary = word
		}
	}
	return s
}

// exampleFigures were worked out from the raw files without benchbook, to four digits.
var exampleFigures = map[string]map[string]float64{
	"batch-size": {
		"ratio, pure_ms":                                              2.138,
		"ratio, ms, compare=profile, total":                           2.184,
		"value, ms, compare=profile, batch=256, total":                25.465,
		"value, against_c, batch=1024":                                1.841,
		"value, against_c, batch=256":                                 3.936,
		"share, ms, function=pass.constprop.0":                        0.3276,
		"share, ms, function=batch_run":                               0.2900,
		"share, ms, function=binary.constprop.0":                      0.08193,
		"ratio, ms, function=pure_batch_run":                          13.04,
		"ratio, ms, compare=round, module=sum0.pmod":                  1.453,
		"value, per_extra_batch, version=b9, module=sum0, batch=256":  2330,
		"value, per_extra_batch, version=b10, module=sum0, batch=256": 1822,
		"value, per_extra_batch, version=b9, module=ops0, batch=256":  2103,
		"value, per_extra_batch, version=b10, module=ops0, batch=256": 1658,
		"ratio, ms, compare=b10, batch=1024":                          1 - 0.2940,
		"ratio, ms, compare=b10, batch=256":                           1 - 0.2772,
		"ratio, instructions, module=sum0, batch=1024":                1 - 0.2890,
		"ratio, instructions, module=ops0, batch=256":                 1 - 0.2068,
		"ratio, cycles, module=ops0, batch=1024":                      1 - 0.1443,
	},
	"branch-patterns": {
		"ratio, time, pattern=random":        2.851,
		"value, miss_cost, pattern=random":   43.62,
		"value, miss_rate, pattern=constant": 0.0008079,
		"value, miss_rate, pattern=random":   6.525,
		"value, ipc, pattern=constant":       3.364,
		"value, ipc, pattern=random":         1.171,
		"ratio, time, pattern=128:64":        1.08033,
		"ratio, time, pattern=1:0":           1 - 0.02555,
	},
	"thread-placement": {
		"ratio, seconds, compare=tuning, section=forgot affinity…, geomean":                    1.226,
		"ratio, seconds, compare=tuning, section=forgot affinity…, job_type=Dyn2One, geomean":  1.661,
		"ratio, seconds, compare=tuning, section=forgot affinity…, job_type=Dyn1Half, geomean": 0.9991,
		"ratio, seconds, compare=tuning, section=not optimized for numa, geomean":              1.037,
		"ratio, cycles, compare=tuning, section=not optimized for numa, geomean":               1.077,
		"ratio, seconds, compare=placement, job_type=Dyn2Full, geomean":                        1.588,
		"ratio, seconds, compare=placement, job_type=Sched2Full, geomean":                      1.165,
		"ratio, seconds, compare=placement, job_type=ParFull, geomean":                         0.9974,
		"speedup, seconds, compare=compilers, job_type=gccOpt2, geomean":                       5.354,
		"speedup, seconds, compare=compilers, job_type=gccOpt, geomean":                        4.646,
		"speedup, seconds, compare=compilers, job_type=icc, geomean":                           3.488,
		"value, time_per_event, n_events=819200, job_type=Dyn2Full, affinity=seq":              16.13,
		"value, ipc, n_events=819200, job_type=Dyn2Full, affinity=seq":                         0.2277,
		"value, busy_cpus, n_events=819200, job_type=Dyn2Full, affinity=seq":                   31.68,
		"value, miss_rate, n_events=819200, job_type=Dyn2Full, affinity=seq":                   37.48,
	},
	"buffered-shuffle": {
		"ratio, throughput, mode=THREAD_LOCAL_RANDOM, unroll=8":                                   1.143,
		"ratio, throughput, mode=THREAD_LOCAL_RANDOM, unroll=64":                                  1.612,
		"ratio, throughput, mode=PRECOMPUTED, unroll=64":                                          0.8568,
		"ratio, throughput, mode=THREAD_LOCAL_RANDOM, geomean":                                    1.360,
		"ratio, throughput, mode=PRECOMPUTED, geomean":                                            0.9137,
		"value, misses_in_flight, benchmark=Shuffle.shuffle, mode=THREAD_LOCAL_RANDOM, unroll=8":  2.506,
		"value, misses_in_flight, benchmark=Shuffle.shuffleBuffered, mode=PRECOMPUTED, unroll=64": 4.708,
	},
	"openmp-permute": {
		"speedup, time, total":                                         27.57,
		"value, time, variant=baseline, total":                         374.93,
		"speedup, time, name=hot loop":                                 29.51,
		"speedup, time, activity=waiting, total":                       26.27,
		"value, coverage, variant=baseline, activity=waiting, total":   56.21,
		"value, coverage, variant=locus440, activity=waiting, total":   58.98,
		"value, coverage, variant=locus440, module=libiomp5.so, total": 59.62,
		"value, imbalance, variant=baseline, name=hot loop":            0.3809,
		"value, imbalance, variant=locus440, name=hot loop":            0.8139,
	},
}

func TestExampleFigures(t *testing.T) {
	for id, figures := range exampleFigures {
		page := examplePage(t, id)
		for text, want := range figures {
			got, err := page.Select(selection(text))
			if err != nil || math.Abs(got.Value/want-1) > 5e-4 {
				t.Errorf("%s: {{ %s }} = %g, %v; want %g", id, text, got.Value, err, want)
			}
		}
	}
}

func TestExampleFindings(t *testing.T) {
	for id, figures := range map[string][]string{
		"batch-size":       {"2.18×", "pass.constprop.0", "32.8%"},
		"branch-patterns":  {"2.85×", "43.6"},
		"thread-placement": {"1.23×"},
		"buffered-shuffle": {"+61.2%", "−14.3%"},
		"openmp-permute":   {"27.6×"},
	} {
		finding := examplePage(t, id).Finding.String()
		for _, figure := range figures {
			if !strings.Contains(finding, figure) {
				t.Errorf("%s opens with %q, which lacks %s", id, finding, figure)
			}
		}
	}
}

func TestShuffleReversesWithMode(t *testing.T) {
	throughput := examplePage(t, "buffered-shuffle").Comparisons[0].Metrics[0]
	var got []compare.Verdict
	for _, row := range throughput.Rows() {
		got = append(got, row.Tendency())
	}
	const better, worse = compare.Better, compare.Worse
	if want := []compare.Verdict{better, better, better, better, compare.Unclear, worse, worse, worse}; !slices.Equal(got, want) {
		t.Errorf("the rows tend to be %v, want %v", got, want)
	}
	if reversal := throughput.Contrasts[0].Reversal; reversal == nil || reversal.Dimension.Name != "mode" {
		t.Errorf("reversal is %+v, want one along mode", reversal)
	}
}

func TestBranchVerdictsNeedMoreThanSignificance(t *testing.T) {
	page := examplePage(t, "branch-patterns")
	block := page.Experiment.Compares[0]
	block.Noise = new(0.0)
	comparison, err := page.Compare(block)
	if err != nil {
		t.Fatal(err)
	}
	changes := 0
	for _, row := range comparison.Metrics[0].Rows() {
		if row.Verdict.IsChange() {
			changes++
		}
	}
	// With no noise between invocations, all 20 differ from the baseline beyond doubt, but only 15 by 1% or more.
	if changes != 15 {
		t.Errorf("%d patterns changed, want 15", changes)
	}
}

func TestThreadPlacementExclusions(t *testing.T) {
	page := examplePage(t, "thread-placement")
	copied, aborted := page.Shaped.Exclusions[0], page.Shaped.Exclusions[1]
	if copied.Rows != 168 || aborted.Rows != 30 || page.Pool.Table.Len() != 354 {
		t.Errorf("dropped %d copied and %d aborted rows, leaving %d; want 168, 30 and 354", copied.Rows, aborted.Rows, page.Pool.Table.Len())
	}
	for i, want := range []int{68, 69} {
		if got := len(page.Comparisons[0].Metrics[0].Contrasts[i].Overall.Rows); got != want {
			t.Errorf("candidate %d has %d pairs, want %d", i, got, want)
		}
	}
}

func TestPermuteGivesNoRatioForRoundedZeros(t *testing.T) {
	withRatio := 0
	for _, row := range examplePage(t, "openmp-permute").Comparisons[0].Metrics[0].Rows() {
		if !math.IsNaN(row.Ratio) {
			withRatio++
		}
	}
	if withRatio != 9 {
		t.Errorf("%d functions have a ratio, want the hot loop and 8 others", withRatio)
	}
}

func BenchmarkBuildExamples(b *testing.B) {
	opts := BuildOptions{Config: exampleConfig, Output: filepath.Join(b.TempDir(), "public")}
	for b.Loop() {
		if _, _, err := Build(opts); err != nil {
			b.Fatal(err)
		}
	}
}
