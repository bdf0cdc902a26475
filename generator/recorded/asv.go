package recorded

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// asv's results folder has an index of the benchmarks, and a folder for each machine with a
// description of it and a file for each commit and environment.
const (
	asvName    = "asv"
	asvIndex   = "benchmarks.json"
	asvMachine = "machine.json"
	asvConfig  = "asv.conf.json"
)

type asvBenchmark struct {
	ParamNames []string `json:"param_names"`
	Type       string   `json:"type"`
	Unit       string   `json:"unit"`
}

type asvHeader struct {
	Commit       string                  `json:"commit_hash"`
	Date         float64                 `json:"date"` // of the commit, in milliseconds
	Params       map[string]jsondoc.Text `json:"params"`
	Python       string                  `json:"python"`
	Requirements map[string]jsondoc.Text `json:"requirements"`
	Variables    map[string]jsondoc.Text `json:"env_vars"`
	Columns      []string                `json:"result_columns"` // nil in version 1
}

type asvReader struct {
	benchmarks map[string]asvBenchmark
	repository string
	machines   map[string]string // labels, by folder
}

// readASV returns the runs in a results folder, given its index and the text of any file in it.
func readASV(files *config.Files, index string, names []string, read func(string) (string, error)) ([]*Run, error) {
	parse := func(name string) (jsondoc.Value, error) {
		text, err := read(name)
		if err != nil {
			return jsondoc.Value{}, err
		}
		return firstValue(files.Display(name), text)
	}
	listing, err := parse(index)
	if err != nil {
		return nil, err
	}
	r := &asvReader{benchmarks: map[string]asvBenchmark{}, machines: map[string]string{}}
	r.repository = asvRepository(files, path.Dir(index))
	for name, value := range listing.Members() {
		var b asvBenchmark
		if value.IsObject() && value.Decode(&b) == nil {
			r.benchmarks[name] = b
		}
	}
	var runs []*Run
	for _, name := range names {
		if name == index || path.Base(name) == asvMachine {
			continue
		}
		value, err := parse(name)
		if err != nil {
			return nil, err
		}
		run, err := r.run(files.Display(name), value)
		if err != nil {
			return nil, err
		}
		if run.Table.Len() > 0 {
			runs = append(runs, run)
		}
	}
	return runs, nil
}

// asvRepository looks for the address of commits in the config, which is one or two folders up.
func asvRepository(files *config.Files, results string) string {
	// The file is JSON with comments.
	setting := regexp.MustCompile(`(?m)^\s*"show_commit_url"\s*:\s*"([^"]*?)(?:/-)?/commits?/?"`)
	for _, up := range []string{"..", "../.."} {
		text, _ := readText(files, path.Join(results, up, asvConfig))
		if match := setting.FindStringSubmatch(text); match != nil {
			return webAddress(match[1])
		}
	}
	return ""
}

func (r *asvReader) run(name string, value jsondoc.Value) (*Run, error) {
	var h asvHeader
	if err := value.Decode(&h); err != nil || h.Commit == "" {
		return nil, diag.Position{File: name}.Errorf("this is not a file of results as asv writes them")
	}
	run := &Run{Table: &dataset.Table{}}
	environment := harness.Context(dataset.Runtime, h.environment())
	run.Stamp = Stamp{
		Commit: h.Commit, Date: time.UnixMilli(int64(h.Date)), Machine: r.machine(path.Dir(name), h),
		Repository: r.repository, Imported: asvName,
	}
	versions := maps.Collect(value.Member("benchmark_version").Members()) // where version 1 has them
	for benchmark, result := range value.Member("results").Members() {
		fields := map[string]jsondoc.Value{}
		switch {
		case h.Columns != nil:
			for i, field := range slices.Collect(result.Elements()) {
				if i < len(h.Columns) {
					fields[h.Columns[i]] = field
				}
			}
		case result.IsObject():
			fields = maps.Collect(result.Members())
		default:
			fields["result"] = result
		}
		if version, ok := versions[benchmark]; ok {
			fields["version"] = version
		}
		if !r.add(run.Table, benchmark, environment, fields) {
			return nil, diag.Position{File: name, Line: result.Line()}.
				Errorf("these results do not match their parameters")
		}
	}
	return run, nil
}

// machine describes the hardware, since asv names a machine after its host or its owner.
func (r *asvReader) machine(folder string, h asvHeader) string {
	if r.machines[folder] == "" {
		kind := cmp.Or(strings.TrimSpace(string(h.Params["cpu"])), "machine")
		label := kind
		for n := 2; slices.Contains(slices.Collect(maps.Values(r.machines)), label); n++ {
			label = fmt.Sprintf("%s (%d)", kind, n)
		}
		r.machines[folder] = label
	}
	return r.machines[folder]
}

// environment names the interpreter, and the packages and variables that were set for it.
func (h asvHeader) environment() string {
	parts := []string{strings.TrimSpace("Python " + h.Python)}
	if strings.ContainsAny(h.Python, `/\`) {
		parts[0] = "Python" // an existing environment goes by its path
	}
	for _, name := range slices.Sorted(maps.Keys(h.Requirements)) {
		parts = append(parts, strings.TrimSpace(name+" "+string(h.Requirements[name])))
	}
	for _, name := range slices.Sorted(maps.Keys(h.Variables)) {
		parts = append(parts, name+"="+string(h.Variables[name]))
	}
	return strings.Join(parts, ", ")
}

// add adds a row for each combination of a benchmark's parameters, the last of which varies fastest.
// A null is a failure, and a NaN was skipped. It reports whether the two counts agree.
func (r *asvReader) add(t *dataset.Table, name string, environment dataset.Label, fields map[string]jsondoc.Value) bool {
	const maxCombinations = 100_000
	var params [][]jsondoc.Value
	combinations := 1
	for list := range fields["params"].Elements() {
		params = append(params, slices.Collect(list.Elements()))
		combinations = min(combinations*len(params[len(params)-1]), maxCombinations+1)
	}
	results := slices.Collect(fields["result"].Elements())
	if !fields["result"].IsArray() {
		results = slices.Repeat([]jsondoc.Value{fields["result"]}, combinations)
	}
	if len(results) != combinations || combinations > maxCombinations {
		return false
	}
	b := r.benchmarks[name]
	labels := []dataset.Label{harness.Name(name), {Name: "definition"}, environment}
	// When a benchmark's code changes, its earlier results measure something else. The current
	// version is named too, since a later import may find it replaced.
	if version := fields["version"]; version.IsString() {
		labels[1].Value = fmt.Sprintf("%.8s", version.String())
	}
	for i, result := range results {
		value, ok := result.Float()
		if result.Text != "null" && (!ok || math.IsNaN(value)) {
			continue
		}
		row := t.AddRow(t.Case(append(labels, b.paramLabels(params, i)...)...), result.Line())
		if column := t.Column(b.metric(name)); result.Text == "null" {
			column.Fail(row, dataset.Failed)
		} else {
			column.Set(row, value)
		}
	}
	return true
}

func (b asvBenchmark) paramLabels(params [][]jsondoc.Value, combination int) []dataset.Label {
	labels := make([]dataset.Label, len(params))
	for i, values := range slices.Backward(params) {
		name := "param" + strconv.Itoa(i+1)
		if len(b.ParamNames) == len(params) {
			name = b.ParamNames[i]
		}
		// Values are as Python's repr writes them.
		labels[i] = harness.Param(name, strings.Trim(values[combination%len(values)].String(), "'"))
		combination /= len(values)
	}
	return labels
}

// metric goes by the start of a function's name, as asv does, since the index lacks removed benchmarks.
func (b asvBenchmark) metric(name string) dataset.Metric {
	function := strings.ToLower(name[strings.LastIndexByte(name, '.')+1:])
	switch {
	case b.Type == "time" || b.Type == "" && strings.HasPrefix(function, "time"):
		return dataset.NewMetric(harness.Time, "s")
	case b.Type == "peakmemory" || b.Type == "" && strings.HasPrefix(function, "peakmem"):
		return dataset.NewMetric("peak memory", unit.Bytes)
	case b.Type == "memory" || b.Type == "" && strings.HasPrefix(function, "mem"):
		return dataset.NewMetric(harness.Memory, unit.Bytes)
	case b.Unit == "" || b.Unit == "unit":
		return dataset.Metric{Name: "value"}
	}
	m := dataset.NewMetric(b.Unit, b.Unit)
	if better := vocabulary.Better(function, m.Unit); m.Better == unit.Unknown && better != unit.Unknown {
		m = directed(m, better) // another benchmark in that unit may go the other way
	}
	return m
}
