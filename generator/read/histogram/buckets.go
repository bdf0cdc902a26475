package histogram

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// Buckets is what vegeta's report -type hist prints.
var Buckets = source.Format{Name: bucketsName, Read: readBuckets, Detect: harness.Mentions("+Inf]")}

const bucketsName = "vegeta histogram"

func readBuckets(doc *source.Document) {
	t := doc.NewTable(bucketsName, "")
	for header, line := range doc.FreeLines() {
		if !strings.HasPrefix(line, "Bucket") || strings.Join(strings.Fields(line), " ") != "Bucket # % Histogram" {
			continue
		}
		var bins []Bin
		for bin, ok := parseBucket(doc.Line(header + 1)); ok; bin, ok = parseBucket(doc.Line(header + 1 + len(bins))) {
			bins = append(bins, bin)
		}
		d := FromBins(Latency("ms"), bins)
		if d == nil {
			continue
		}
		doc.Claim(header, source.Header)
		doc.ClaimFree(header, header+len(bins), source.Result)
		row := addRow(t, header, d)
		for _, c := range t.Columns {
			if c.Distribution(row) != nil {
				blur(c.Summary(row), c.Value(row), bins)
			}
		}
	}
	labelSections(doc, t)
}

// blur makes a percentile no surer than the bucket that it falls in. The last has no upper end.
func blur(s *dataset.Summary, value float64, bins []Bin) {
	i := slices.IndexFunc(bins, func(b Bin) bool { return value < b.High })
	if i < 0 {
		s.Approximate = true
		return
	}
	widen(s, bins[i].Low, bins[i].High)
}

// parseBucket reads a line such as "[2ms, 4ms] 362 90.50% ###".
func parseBucket(line string) (bin Bin, ok bool) {
	cells := strings.Fields(line)
	if len(cells) < 4 {
		return bin, false
	}
	low, errLow := time.ParseDuration(strings.Trim(cells[0], "[,"))
	high, errHigh := time.ParseDuration(strings.TrimSuffix(cells[1], "]"))
	if cells[1] == "+Inf]" {
		high, errHigh = low, nil
	}
	count, errCount := strconv.Atoi(cells[2])
	bin = Bin{low.Seconds() * 1000, high.Seconds() * 1000, count}
	return bin, errLow == nil && errHigh == nil && errCount == nil && high >= low
}
