package pytest

import (
	"math"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// JSON reads what --benchmark-json and --benchmark-save write.
var JSON = source.Format{Name: "pytest-benchmark JSON", Detect: harness.Mentions(`"fullname"`), Read: readJSON}

type machine struct {
	System         string `json:"system"`
	Arch           string `json:"machine"`
	Implementation string `json:"python_implementation"`
	Version        string `json:"python_version"`
	CPU            struct {
		Brand    string `json:"brand"`
		BrandRaw string `json:"brand_raw"`
	} `json:"cpu"`
}

type record struct {
	Group    string `json:"group"`
	Name     string `json:"name"`
	FullName string `json:"fullname"`
	Stats    struct {
		Mean   *float64  `json:"mean"`
		Median *float64  `json:"median"`
		Min    *float64  `json:"min"`
		Max    *float64  `json:"max"`
		IQR    *float64  `json:"iqr"`
		OPS    *float64  `json:"ops"`
		StdDev *float64  `json:"stddev"`
		Rounds *float64  `json:"rounds"`
		Data   []float64 `json:"data"`
	} `json:"stats"`
}

func readJSON(doc *source.Document) {
	s := harness.NewSheet(doc, "pytest-benchmark JSON")
	for top := range jsondoc.Values(doc) {
		benchmarks := top.Member("benchmarks")
		if !strings.Contains(benchmarks.Text, `"fullname"`) || !strings.Contains(benchmarks.Text, `"stats"`) {
			continue
		}
		doc.Omits = dataset.FailedTests
		context := readMachine(top.Member("machine_info"))
		for value, r := range jsondoc.Records[record](benchmarks) {
			if r.Stats.Mean == nil {
				s.FailedRow(value.Line(), dataset.Failed, r.labels(value, context)...)
				continue
			}
			var st statistics
			for i, figure := range [statisticCount]*float64{mean: r.Stats.Mean, median: r.Stats.Median,
				minimum: r.Stats.Min, maximum: r.Stats.Max, iqr: r.Stats.IQR, ops: r.Stats.OPS,
				stdDev: r.Stats.StdDev, rounds: r.Stats.Rounds} {
				st[i].Value = math.NaN()
				if figure != nil {
					st[i].Value = *figure
				}
			}
			st.add(s, s.Row(value.Line(), r.labels(value, context)...), units{"s", "ops/s"}, r.Stats.Data)
		}
		top.Claim(source.Header)
	}
	s.Close()
}

func readMachine(value jsondoc.Value) []dataset.Label {
	var m machine
	// A project's hook may reshape this object, which costs no result.
	if value.Text == "" || value.Decode(&m) != nil {
		return nil
	}
	return []dataset.Label{
		harness.Context(dataset.CPU, m.CPU.Brand+m.CPU.BrandRaw),
		harness.Context(dataset.OS, m.System),
		harness.Context(dataset.Arch, m.Arch),
		harness.Context(dataset.Runtime, strings.TrimSpace(m.Implementation+" "+m.Version)),
	}
}

func (r *record) labels(value jsondoc.Value, context []dataset.Label) []dataset.Label {
	name, id, hasID := strings.Cut(strings.TrimSuffix(r.Name, "]"), "[")
	module := strings.TrimSuffix(strings.TrimSuffix(r.FullName, r.Name), "::")
	labels := append([]dataset.Label{{Name: "group", Value: r.Group}, harness.Name(name), harness.Context("module", module)}, context...)
	if !hasID {
		return labels
	}
	// Parameters may be objects or addresses. They stand in for the id only where they spell it.
	own, spelt := len(labels), []string(nil)
	for parameter, v := range value.Member("params").Members() {
		text := v.String()
		if python, ok := pythonConstants[v.Text]; ok {
			text = python
		}
		labels = append(labels, param(parameter, text))
		spelt = append(spelt, strings.Split(text, "-")...)
	}
	if !slices.Equal(slices.Sorted(slices.Values(spelt)), slices.Sorted(strings.SplitSeq(id, "-"))) {
		return append(labels[:own], dataset.Label{Name: "params", Value: id})
	}
	return labels
}

func param(name, value string) dataset.Label {
	if name == "group" || name == "module" {
		name = "param_" + name
	}
	return harness.Param(name, value)
}

var pythonConstants = map[string]string{"true": "True", "false": "False", "null": "None"}
