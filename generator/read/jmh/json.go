package jmh

import (
	"errors"
	"math"
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// JSON is what -rf json writes.
var JSON = source.Format{Name: jsonName, Read: readJSON,
	Detect: harness.Mentions(`"primaryMetric"`)}

const jsonName = "JMH JSON"

type record struct {
	Benchmark  string                       `json:"benchmark"`
	Mode       string                       `json:"mode"`
	Threads    jsondoc.Text                 `json:"threads"`
	JDKVersion string                       `json:"jdkVersion"`
	Params     jsondoc.Fields[jsondoc.Text] `json:"params"`
	Primary    metric                       `json:"primaryMetric"`
	Secondary  jsondoc.Fields[metric]       `json:"secondaryMetrics"`
}

type metric struct {
	Score     *jsondoc.Number         `json:"score"`
	Error     *jsondoc.Number         `json:"scoreError"`
	Unit      string                  `json:"scoreUnit"`
	Raw       jsondoc.Groups          `json:"rawData"`          // by fork and iteration
	Histogram [][][][2]jsondoc.Number `json:"rawDataHistogram"` // by fork and iteration: values and counts
}

func readJSON(doc *source.Document) {
	w := newWriter(doc, jsonName)
	for v := range jsondoc.Values(doc) {
		if !v.First().Has("primaryMetric") {
			continue
		}
		for element, r := range jsondoc.Records[record](v) {
			switch {
			case r.Benchmark == "" || r.Primary.Score == nil:
				element.Damaged(errors.New("the result has no name or no score"))
			default:
				r.write(w, element.Line())
			}
		}
		v.Claim(source.Header)
	}
	w.close()
}

func (r *record) write(w *writer, line int) {
	b := benchmark{mode: r.Mode, threads: string(r.Threads)}
	b.setName(r.Benchmark)
	if math.IsNaN(float64(*r.Primary.Score)) {
		b.failure = dataset.Placeholder
	}
	if r.JDKVersion != "" {
		b.runtime = "JDK " + r.JDKVersion
	}
	for _, param := range r.Params {
		b.params = append(b.params, harness.Param(param.Name, string(param.Value)))
	}
	scores := []score{r.Primary.score("", line)}
	for _, secondary := range r.Secondary {
		if m := &secondary.Value; m.Score != nil && secondary.Name != "" {
			scores = append(scores, m.score(b.metricName(secondary.Name), line))
		}
	}
	scores[0].distribution = r.Primary.distribution()
	w.add(&b, scores...)
}

func (m *metric) score(secondary string, line int) score {
	s := score{secondary: secondary, value: float64(*m.Score), unit: m.Unit}
	s.Line = line
	if m.Error != nil {
		s.setError(float64(*m.Error))
	}
	s.Samples, s.Processes, s.N = m.Raw.Values, m.Raw.Sizes, len(m.Raw.Values)
	// The raw data of a sum, a maximum or a percentile are not samples of it.
	if secondary != "" && !(math.Abs(mean(s.Samples)-s.value) <= 1e-3*math.Abs(s.value)) {
		s.Samples = nil
	}
	// Calls timed within one iteration are not independent, so each iteration is one sample.
	for _, fork := range m.Histogram {
		for _, bins := range fork {
			var sum, calls float64
			for _, bin := range bins {
				sum, calls = sum+float64(bin[0]*bin[1]), calls+float64(bin[1])
			}
			if s.Samples = append(s.Samples, sum/calls); calls > 0 && calls < math.MaxUint32 {
				s.N += int(calls)
			}
		}
		s.Processes = append(s.Processes, len(fork))
	}
	if len(s.Samples) == 0 || slices.Contains(s.Processes, 0) || !isFinite(mean(s.Samples)) {
		s.Samples, s.Processes = nil, nil
	}
	return s
}

// distribution adds up the histograms of sample mode. It is nil for any other.
func (m *metric) distribution() *dataset.Distribution {
	var bins []histogram.Bin
	for _, fork := range m.Histogram {
		for _, bin := range slices.Concat(fork...) {
			bins = append(bins, histogram.Bin{Low: float64(bin[0]), High: float64(bin[0]), Count: int(bin[1])})
		}
	}
	if bins == nil {
		return nil
	}
	return histogram.FromBins(dataset.NewMetric(harness.Time, m.Unit), bins)
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
