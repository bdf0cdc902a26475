package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"benchbook/generator/config"
	"benchbook/generator/internal/slice"
)

// historyReport follows benchmarks over some builds. A value that is NaN was not measured.
func historyReport(t *testing.T, builds int, benchmarks map[string]func(build int) float64) *Report {
	var results strings.Builder
	results.WriteString("build,benchmark,time (ms)\n")
	for build := 1; build <= builds; build++ {
		for name, value := range benchmarks {
			if v := value(build); !math.IsNaN(v) {
				fmt.Fprintf(&results, "%d,%s,%g\n", build, name, v)
			}
		}
	}
	return reportOn(t, config.Experiment{Trends: []config.Trend{{Over: "build"}}}, results.String(), "build")
}

// levels returns a series that starts at 100, and takes each value from the build before it in the list.
func levels(changes ...float64) func(int) float64 {
	return func(build int) float64 {
		value := 100.0
		for i := 0; i < len(changes) && float64(build) >= changes[i]; i += 2 {
			value = changes[i+1]
		}
		return value
	}
}

func TestOverviewPutsTheWorstFirst(t *testing.T) {
	r := historyReport(t, 60, map[string]func(int) float64{
		"partly":   levels(10, 300, 30, 120),
		"doubled":  levels(20, 200),
		"fresh":    levels(59, 300),
		"faster":   levels(40, 50),
		"reverted": levels(15, 200, 25, 100),
		"level":    levels(),
		"new":      levels(0, math.NaN(), 58, 100),
		"dropped":  levels(35, math.NaN()),
	})
	view, err := r.View("dashboard")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range view.Dashboard.Series {
		cells := []string{s.Name, s.Latest.Text, s.Change.Text, s.Change.Note, s.Overall.Text}
		got = append(got, strings.Join(cells, "|"))
	}
	want := []string{
		"doubled|200 ms|2.00×|regressed|2.00×",
		"partly|120 ms|+20.0%|regressed|+20.0%",
		"fresh|300 ms|3.00×|unconfirmed|–",
		"faster|50 ms|−50.0%|improved|−50.0%",
		"reverted|100 ms|−50.0%|recovered|0.0%",
		"level|100 ms|–|steady|–",
		"new|100 ms|–|too short to tell|–",
		"dropped|100 ms|–|no longer measured|–",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if got, want := r.Span().String(), "8 series over 60 builds from 1 to 60. Last run: build 60."; got != want {
		t.Errorf("the span is %q, want %q", got, want)
	}
}

func TestRegressionsComeLargestFirstAndLeadToTheirSeries(t *testing.T) {
	r := historyReport(t, 60, map[string]func(int) float64{
		"a": levels(10, 150), "b": levels(20, 400, 30, 115), "c": levels(40, 200), "d": levels(50, 120),
	})
	regressions, _ := r.View("regressions")
	dashboard, _ := r.View("dashboard")
	var links []string
	for _, e := range regressions.Events {
		for _, f := range e.Changes[0] {
			if f.Link != nil {
				links = append(links, f.Link.Series)
			}
		}
	}
	keys := slice.Map(dashboard.Dashboard.Series, func(s *Series) string { return s.Key })
	want := []string{"time:c", "time:a", "time:d", "time:b"}
	if !slices.Equal(links, want) || !slices.Equal(keys, want) {
		t.Errorf("the links are %q and the series %q, want %q", links, keys, want)
	}
}

func TestNoiseIsThatOfTheLatestRuns(t *testing.T) {
	r := historyReport(t, 200, map[string]func(int) float64{"calmed": func(build int) float64 {
		if build < 100 {
			return 100 * math.Pow(1.3, float64(build%3-1))
		}
		return 100 * math.Pow(1.01, float64(build%3-1))
	}})
	view, _ := r.View("dashboard")
	if s := view.Dashboard.Series[0]; s.Noise.Text != "±2.0%" || s.Scatter.Sizes[0] < 0.5 {
		t.Errorf("the noise is %s, of the stretches %v", s.Noise.Text, s.Scatter.Sizes)
	}
}
