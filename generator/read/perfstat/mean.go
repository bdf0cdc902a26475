package perfstat

import (
	"math"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
)

// A meanTest finds out whether the counters of `perf stat -r` are means. Some versions, among them
// Debian 12's 6.1, print the last run's beside the standard error of all. No output names the version,
// but those divide by the mean of the clock for their rates, so the rates do not fit the clock as printed.
type meanTest struct {
	row            int
	clock          counter // of that row
	agree, dissent int
}

// setRate keeps a derived figure such as "4.302 K/sec" or "3.1 GHz".
func (c *counter) setRate(text, unitName string) {
	c.rate = harness.Figure{Value: parseDecimal(text), Unit: unitName, Decimals: decimalsOf(text)}
}

func (t *meanTest) see(row int, c counter) {
	if isClock(c.event) {
		t.row, t.clock = row, c
		return
	}
	multiple := 0.0
	switch unitName := c.rate.Unit; {
	case unitName == "GHz", unitName == "G/sec":
		multiple = 1e9
	case unitName == "M/sec":
		multiple = 1e6
	case unitName == "K/sec":
		multiple = 1e3
	case strings.HasSuffix(unitName, "/sec"):
		multiple = 1
	}
	// A small count is itself rounded too far to tell.
	if t.row != row || !(t.clock.noise > 0) || !(c.rate.Value*multiple > 0) || c.value < 1 {
		return
	}
	seconds := harness.Figure{Value: t.clock.value, Unit: t.clock.unit}.In("s")
	rounding := halfDigit(c.rate.Value, c.rate.Decimals) + halfDigit(t.clock.value, t.clock.decimals) +
		halfDigit(c.value, 0)
	switch misfit := math.Abs(c.value/seconds/(c.rate.Value*multiple) - 1); {
	case misfit > 2*rounding:
		t.dissent++
	case rounding < t.clock.noise/100:
		t.agree++
	}
}

// halfDigit returns the most that rounding can have moved a value, as a share of it.
func halfDigit(value float64, decimals int) float64 { return 0.5 * math.Pow10(-decimals) / value }

func (t *meanTest) shown() bool { return t.agree > 0 && t.dissent == 0 }

// widenErrors gives each counter the error of one run, which is their standard deviation.
// Without the number of runs, that is unknown. The elapsed time is a mean in every version.
func (r *runs) widenErrors() {
	for _, c := range r.Columns {
		for _, s := range c.AllSummaries() {
			switch {
			case s.Kind != dataset.StdErr || c.Name == elapsed:
			case s.N > 0:
				s.Error *= math.Sqrt(float64(s.N))
			default:
				s.Kind = dataset.Unstated
			}
		}
	}
}
