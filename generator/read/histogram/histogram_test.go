package histogram_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/read/histogram"
)

// HdrHistogram for Java wrote these two from the same requests, and gives their p50, p90 and p99 as 60, 140 and 194.
const (
	intervalLog = `#[Histogram log format version 1.3]
#[StartTime: 1700000000.000 (seconds since epoch), Tue Nov 14 22:13:20 UTC 2023]
"StartTimestamp","Interval_Length","Interval_Max","Interval_Compressed_Histogram"
Tag=get,0.000,1.000,0.000,HISTFAAAAB942pNpmSzMwMCQygABTFCaEca3/wBlidABAAD0HQqw
Tag=get,1.000,1.000,0.000,HISTFAAAAB942pNpmSzMwMCQygABTFCaEca3/wBlidABAAD0HQqw
Tag=get,2.000,1.000,0.000,HISTFAAAACF42pNpmSzMwMBwggECmKA0I4xv/wHCYBZhGBYQAPAVCxY=
`
	spectrum = `       Value     Percentile TotalCount 1/(1-Percentile)

        1.00 0.000000000000         20           1.00
       30.00 0.250000000000        750           1.33
       60.00 0.500000000000       1500           2.00
       76.00 0.625000000000       1900           2.67
       90.00 0.750000000000       2250           4.00
       98.00 0.812500000000       2450           5.33
      126.00 0.875000000000       2630           8.00
      144.00 0.906250000000       2720          10.67
      164.00 0.937500000000       2820          16.00
      172.00 0.953125000000       2860          21.33
      182.00 0.968750000000       2910          32.00
      186.00 0.976562500000       2930          42.67
      192.00 0.984375000000       2960          64.00
      194.00 0.988281250000       2970          85.33
      196.00 0.992187500000       2980         128.00
      198.00 0.994140625000       2990         170.67
      198.00 0.996093750000       2990         256.00
      200.00 0.997070312500       3000         341.33
      200.00 1.000000000000       3000
#[Mean    =        67.33, StdDeviation   =        47.26]
#[Max     =       200.00, Total count    =         3000]
#[Buckets =            1, SubBuckets     =          256]
`
)

const buckets = `Bucket           #    %       Histogram
[0s,     100ms]  750  75.00%  ######
[100ms,  200ms]  250  25.00%  ##
[200ms,  +Inf]   0    0.00%
`

func tableOf(t *testing.T, text string) *dataset.Table {
	t.Helper()
	file, err := read.Read("input", strings.NewReader(text), read.Options{})
	if err != nil || len(file.Warnings) > 0 || len(file.Tables) != 1 || file.Tables[0].Len() != 1 {
		t.Fatalf("got %v and %v, want one row", file, err)
	}
	return file.Tables[0]
}

func TestHistogramsAgreeWithTheirTool(t *testing.T) {
	for _, text := range []string{intervalLog, spectrum} {
		table := tableOf(t, text)
		for name, want := range map[string]float64{"latency p50": 60, "latency p90": 140, "latency p99": 194} {
			c := table.FindColumn(name)
			if s := c.Summary(0); math.Abs(c.Value(0)-want) > 1 || s.N != 3000 || s.Low > want || s.High < want {
				t.Errorf("%s: %s is %v with %+v, want %v", table.Format, name, c.Value(0), s, want)
			}
		}
	}
	timeline := tableOf(t, intervalLog).FindColumn("latency p50").Distribution(0).Timeline
	if len(timeline) != 3 || math.Floor(timeline[0].P50) != 50 || math.Round(timeline[2].P50) != 101 || timeline[2].Middle != 2.5 {
		t.Errorf("the timeline is %v", timeline)
	}
}

func TestAPercentileIsNoSurerThanItsBucket(t *testing.T) {
	if s := tableOf(t, buckets).FindColumn("latency p90").Summary(0); s.Low != 100 || s.High != 200 {
		t.Errorf("p90 is in %v to %v, want 100 to 200", s.Low, s.High)
	}
}

func TestASpectrumThatIsCutShortGivesNoTail(t *testing.T) {
	cut, _, _ := strings.Cut(spectrum, "      164.00")
	if file, err := read.Read("input", strings.NewReader(cut), read.Options{}); err == nil {
		t.Errorf("read %d tables, want an error", len(file.Tables))
	}
}

const (
	wrk2 = `Running 10s test @ http://localhost:8080/
  2 threads and 10 connections
  Thread Stats   Avg      Stdev     Max   +/- Stdev
    Latency    67.33ms   47.26ms 200.00ms   70.00%
    Req/Sec   150.00     10.00   200.00     70.00%
  Latency Distribution (HdrHistogram - Recorded Latency)
 50.000%   60.00ms
 90.000%  140.00ms
 99.000%  194.00ms

  Detailed Percentile spectrum:
` + spectrum + `----------------------------------------------------------
  3000 requests in 10.00s, 1.00MB read
Requests/sec:    300.00
Transfer/sec:    102.40KB
`
	fio = `{
  "fio version" : "fio-3.33",
  "jobs" : [
    {
      "jobname" : "r",
      "read" : {
        "iops" : 9000.5,
        "clat_ns" : {
          "percentile" : {
            "99.000000" : 194
          },
          "bins" : {
            "60" : 2900,
            "194" : 90,
            "200" : 10
          }
        }
      }
    }
  ]
}
`
	jmh = `[{"benchmark": "a.B.c", "mode": "sample", "primaryMetric": {"score": 64.5, "scoreUnit": "us/op",
"rawDataHistogram": [[[[60, 1400], [194, 90]], [[60, 1500], [200, 10]]]]},
"secondaryMetrics": {"p0.99": {"score": 194, "scoreUnit": "us/op"}}}]
`
)

func TestAToolsOwnPercentilesGainItsHistogram(t *testing.T) {
	for _, text := range []string{wrk2, fio, jmh} {
		table := tableOf(t, text)
		i := slices.IndexFunc(table.Columns, func(c *dataset.Column) bool { return c.Value(0) == 194 })
		if s := table.Columns[i].Summary(0); s == nil || s.Distribution == nil || s.N != 3000 || s.Kind != dataset.Interval {
			t.Errorf("%s: p99 has the summary %+v", table.Format, s)
		}
	}
}

func write(values []float64) *dataset.Table {
	table := &dataset.Table{}
	histogram.WriteValues(table, table.AddRow(table.Case(), 1), histogram.Latency("ms"), values, nil)
	return table
}

func TestALongLogHasExactPercentilesAndASmallSpectrum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	values := make([]float64, 100_001)
	for i := range values {
		values[i] = math.Exp(random.NormFloat64())
	}
	sorted := slices.Sorted(slices.Values(values))
	table := write(values)
	for name, rank := range map[string]int{"latency p50": 50_000, "latency p99": 99_000, "latency p99.9": 99_900} {
		c := table.FindColumn(name)
		if math.Abs(c.Value(0)/sorted[rank]-1) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, c.Value(0), sorted[rank])
		}
		d := c.Distribution(0)
		if got := d.Quantile(float64(rank) / 100_000); math.Abs(got/sorted[rank]-1) > 0.004 || len(d.Spectrum) > 8000 {
			t.Errorf("%s of a spectrum of %d points is %v, want %v", name, len(d.Spectrum), got, sorted[rank])
		}
	}
}

// Requests are slow independently, or in spells of about 50.
func TestIntervalsCoverTheTruePercentile(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, memory := range []float64{0, 0.98} {
		const trials, p90 = 200, 1.2815515655
		covered := 0
		for range trials {
			values, level := make([]float64, 10_000), random.NormFloat64()
			for i := range values {
				level = memory*level + math.Sqrt(1-memory*memory)*random.NormFloat64()
				values[i] = math.Exp(level)
			}
			if s := write(values).FindColumn("latency p90").Summary(0); s.Low <= math.Exp(p90) && math.Exp(p90) <= s.High {
				covered++
			}
		}
		if covered < 0.9*trials {
			t.Errorf("with a correlation of %v, %d of %d intervals hold the true p90", memory, covered, trials)
		}
	}
}

func TestAMixtureIsTheWholeAndNoAverage(t *testing.T) {
	fast := histogram.FromBins(histogram.Latency("ms"), []histogram.Bin{{Low: 1, High: 1, Count: 9000}})
	slow := histogram.FromBins(histogram.Latency("s"), []histogram.Bin{{Low: 2, High: 2, Count: 1000}})
	for share, want := range map[float64]float64{0.5: 1, 0.89: 1, 0.95: 2000} {
		if got := (dataset.Mixture{fast, slow}).Quantile(share); math.Abs(got-want) > 1e-6 {
			t.Errorf("the quantile at %v is %v, want %v", share, got, want)
		}
	}
}

func FuzzHistograms(f *testing.F) {
	for _, text := range []string{intervalLog, spectrum, buckets, "Percentage served,Time in ms\n0,1\n50,2\n99,3\n"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read.Read("input", strings.NewReader(text), read.Options{})
		if err == nil && len(file.Tables) == 0 {
			t.Error("neither results nor an error")
		}
	})
}
