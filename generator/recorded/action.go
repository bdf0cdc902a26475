package recorded

import (
	"cmp"
	"maps"
	"math"
	"strings"
	"time"

	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const actionName = "github-action-benchmark"

// An actionEntry is one run. The authors of its commit are never decoded.
type actionEntry struct {
	Commit struct {
		ID        string `json:"id"`
		Message   string `json:"message"`
		Timestamp string `json:"timestamp"`
	} `json:"commit"`
	Date float64 `json:"date"` // of the run, in milliseconds
	Tool string  `json:"tool"`
}

type actionBench struct {
	Name  jsondoc.Text `json:"name"`
	Value jsondoc.Text `json:"value"`
	Unit  string       `json:"unit"`
	Extra jsondoc.Text `json:"extra"`
}

type actionReader struct {
	name       string
	repository string
	// directions has the direction that each metric first had, since custom suites may disagree.
	directions map[string]unit.Direction
	dated      map[time.Time]string // the commit that has each date
}

// readAction returns the runs in the data that github-action-benchmark publishes.
func readAction(name, text string) ([]*Run, error) {
	if before, after, found := strings.Cut(text, source.ActionPrefix); found {
		text = before + strings.Replace(after, "=", "", 1)
	}
	data, err := firstValue(name, text)
	if err != nil {
		return nil, err
	}
	r := &actionReader{name: name, directions: map[string]unit.Direction{}, dated: map[time.Time]string{}}
	r.repository = webAddress(data.Member("repoUrl").String())
	var runs []*Run
	suites := maps.Collect(data.Member("entries").Members())
	for suite, entries := range data.Member("entries").Members() {
		if len(suites) == 1 {
			suite = ""
		}
		for entry := range entries.Elements() {
			run, err := r.run(suite, entry)
			if err != nil {
				return nil, err
			}
			if run.Table.Columns != nil {
				runs = append(runs, run)
			}
		}
	}
	return runs, nil
}

func (r *actionReader) run(suite string, value jsondoc.Value) (*Run, error) {
	var entry actionEntry
	if err := value.Decode(&entry); err != nil || entry.Commit.ID == "" {
		return nil, diag.Position{File: r.name, Line: value.Line()}.
			Errorf("this is not a run as %s writes it", actionName)
	}
	run := &Run{Table: &dataset.Table{}}
	run.Stamp = Stamp{
		Commit: entry.Commit.ID, Date: r.date(entry), Subject: Subject(entry.Commit.Message),
		Repository: r.repository, Imported: actionName,
	}
	whole := "" // the Go benchmark whose metrics all came in one unit, and are now repeated one by one
	for element := range value.Member("benches").Elements() {
		var bench actionBench
		err := element.Decode(&bench)
		v, isNumber := number.Parse(string(bench.Value), '.')
		if err != nil || !isNumber && bench.Value != "" && bench.Value != "null" {
			return nil, diag.Position{File: r.name, Line: element.Line()}.Errorf("this benchmark's value is not a number")
		}
		name, isPart := strings.CutSuffix(string(bench.Name), " - "+bench.Unit)
		if entry.Tool != "go" {
			name, isPart = string(bench.Name), false
		}
		if !isNumber || isPart && name == whole || entry.Tool == "googlecpp" && isSpreadRow(name) {
			continue
		}
		labels := append(benchLabels(entry.Tool, name, bench), harness.Context("suite", suite))
		row := run.Table.AddRow(run.Table.Case(labels...), element.Line())
		if entry.Tool != "go" {
			r.set(run.Table, row, entry.Tool, v, bench.Unit)
			continue
		}
		// The unit may hold the rest of Go's line: "ns/op\t 16 B/op".
		fields := strings.Fields(bench.Unit)
		for i := 0; i < len(fields); i += 2 {
			if i > 0 {
				whole = name
				v, isNumber = number.Parse(fields[i-1], '.')
			}
			if isNumber {
				r.set(run.Table, row, entry.Tool, v, fields[i])
			}
		}
	}
	return run, nil
}

// date returns the commit's, or the run's where that is missing or another commit has it too.
func (r *actionReader) date(entry actionEntry) time.Time {
	date, ok := trend.ParseDate(entry.Commit.Timestamp)
	date = date.UTC()
	if !ok || cmp.Or(r.dated[date], entry.Commit.ID) != entry.Commit.ID {
		return time.UnixMilli(int64(entry.Date))
	}
	r.dated[date] = entry.Commit.ID
	return date
}

// isSpreadRow reports whether a row of Google Benchmark's gives the spread of others, and no time.
func isSpreadRow(name string) bool {
	return strings.HasSuffix(name, "_stddev") || strings.HasSuffix(name, "_cv")
}

func benchLabels(tool, name string, bench actionBench) []dataset.Label {
	if tool != "go" {
		return []dataset.Label{harness.Name(name)}
	}
	_, procs, _ := strings.Cut(string(bench.Extra), "\n")
	procs = strings.TrimSuffix(procs, " procs")
	return []dataset.Label{harness.Name(strings.TrimPrefix(name, "Benchmark")), harness.Context(dataset.Cores, procs)}
}

// set names a value's metric as the reader of the tool's own output would, so that later runs join it.
func (r *actionReader) set(t *dataset.Table, row int, tool string, value float64, unitName string) {
	if tool == "pytest" && unitName == "iter/sec" {
		value, unitName = 1/value, "s" // the action keeps the inverse of the mean
	}
	u := unit.Parse(unitName)
	m := dataset.Metric{Name: cmp.Or(unitName, "value"), Unit: u}
	switch {
	case u.IsTime():
		m.Name = harness.Time
	case u.IsRate():
		m.Name = harness.Throughput
	case unitName == "B/op":
		m.Name, m.Exact = harness.Memory, true
	case unitName == "allocs/op":
		m.Name, m.Exact = harness.Allocs, true
	}
	switch tool {
	case "customBiggerIsBetter":
		m.Better = unit.Higher
	case "customSmallerIsBetter":
		m.Better = unit.Lower
	default:
		m.Better = vocabulary.Better(m.Name, u)
	}
	if first, known := r.directions[m.Name]; !known {
		r.directions[m.Name] = m.Better
	} else if first != m.Better {
		m.Name += " (" + m.Better.String() + " is better)"
	}
	if u.IsTime() && (value < 0 || math.IsInf(value, 0)) {
		t.Column(m).Fail(row, dataset.Placeholder)
	} else {
		t.Column(m).Set(row, value)
	}
}

// firstValue returns the JSON that a file holds.
func firstValue(name, text string) (jsondoc.Value, error) {
	at := diag.Position{File: name}
	for value := range jsondoc.Values(source.New(name, strings.TrimPrefix(text, "\ufeff"), source.Options{})) {
		if value.Err == nil {
			return value, nil
		}
		at.Line = value.LastLine()
		break
	}
	return jsondoc.Value{}, at.Errorf("the JSON is damaged or cut short").
		WithHint("restore the file from version control")
}
