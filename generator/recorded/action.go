package recorded

import (
	"cmp"
	"maps"
	"math"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/analysis/trend"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read/action"
	"benchbook/generator/read/gobench"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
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

// A bench is one result of a run.
type bench struct {
	name, extra string
	procs       string // that Go ran it with
	line        int
	figures     []harness.Figure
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
	benches, err := r.benches(value.Member("benches"))
	if err != nil {
		return nil, err
	}
	switch entry.Tool {
	case "go":
		benches = splitGoLines(benches)
	case "googlecpp":
		benches = withoutAggregates(benches)
	}
	occurrences := map[string]int{}
	for i, b := range benches {
		// The action drops what tells two benchmarks of one name apart, such as JMH's mode or Go's package.
		isRepeat := i > 0 && benches[i-1].name == b.name && (entry.Tool == "go" || entry.Tool == "googlecpp")
		if !isRepeat && !strings.HasPrefix(entry.Tool, "custom") {
			occurrences[b.name]++
		}
		labels := []dataset.Label{
			harness.Name(b.name), harness.Context(dataset.Cores, b.procs), harness.Context("suite", suite),
		}
		if n := occurrences[b.name]; n > 1 {
			labels = append(labels, harness.Context("occurrence", strconv.Itoa(n)))
		}
		row := run.Table.AddRow(run.Table.Case(labels...), b.line)
		for _, f := range b.figures {
			r.set(run.Table, row, entry.Tool, f)
		}
	}
	return run, nil
}

// benches returns those of a list that have a value.
func (r *actionReader) benches(list jsondoc.Value) (benches []bench, err error) {
	for element := range list.Elements() {
		var b actionBench
		err := element.Decode(&b)
		v, isNumber := number.Parse(string(b.Value), '.')
		if err != nil || !isNumber && b.Value != "" && b.Value != "null" {
			return nil, diag.Position{File: r.name, Line: element.Line()}.
				Errorf("this benchmark's value is not a number")
		}
		if isNumber {
			figures := []harness.Figure{{Value: v, Unit: b.Unit}}
			benches = append(benches, bench{
				name: string(b.Name), extra: string(b.Extra), line: element.Line(), figures: figures,
			})
		}
	}
	return benches, nil
}

// splitGoLines undoes what versions of the action make of Go's line. Its unit may hold the rest of
// the line, as in "ns/op\t 16 B/op", and each metric may follow by itself, as "BenchmarkSort - B/op".
func splitGoLines(benches []bench) (split []bench) {
	whole := "" // the last benchmark whose metrics all came in one unit
	for _, b := range benches {
		fields := strings.Fields(b.figures[0].Unit)
		name, isPart := strings.CutSuffix(b.name, " - "+b.figures[0].Unit)
		if isPart && name == whole || len(fields) == 0 {
			continue
		}
		_, procs, _ := strings.Cut(b.extra, "\n")
		b.name, b.procs = strings.TrimPrefix(name, "Benchmark"), strings.TrimSuffix(procs, " procs")
		b.figures[0].Unit = fields[0]
		for i := 2; i < len(fields); i += 2 {
			whole = name
			if v, isNumber := number.Parse(fields[i-1], '.'); isNumber {
				b.figures = append(b.figures, harness.Figure{Value: v, Unit: fields[i]})
			}
		}
		split = append(split, b)
	}
	return split
}

// withoutAggregates drops what Google Benchmark works out from repetitions, such as "BM_Sort_stddev".
// Where it printed nothing else, their mean stands for them.
func withoutAggregates(benches []bench) (kept []bench) {
	has := map[string]bool{}
	for _, b := range benches {
		has[b.name] = true
	}
	for _, b := range benches {
		name := b.name[:max(0, strings.LastIndexByte(b.name, '_'))]
		switch {
		case !has[name+"_mean"] || !has[name+"_stddev"]:
			kept = append(kept, b)
		case b.name == name+"_mean" && !has[name]:
			b.name = name
			kept = append(kept, b)
		}
	}
	return kept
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

// set names a value's metric as the reader of the tool's own output would, so that later runs join it.
func (r *actionReader) set(t *dataset.Table, row int, tool string, f harness.Figure) {
	if tool == "pytest" && f.Unit == "iter/sec" {
		f.Value, f.Unit = 1/f.Value, "s" // the action keeps the inverse of the mean
	}
	m := action.MetricOf(f.Unit)
	switch tool {
	case "go":
		m = gobench.MetricOf(f.Unit)
	case "customBiggerIsBetter":
		m.Better = unit.Higher
	case "customSmallerIsBetter":
		m.Better = unit.Lower
	}
	if first, known := r.directions[m.Name]; !known {
		r.directions[m.Name] = m.Better
	} else if first != m.Better {
		m = directed(m, m.Better)
	}
	if m.Unit.IsTime() && (f.Value < 0 || math.IsInf(f.Value, 0)) {
		t.Column(m).Fail(row, dataset.Placeholder)
	} else {
		t.Column(m).Set(row, f.Value)
	}
}

// directed returns a metric that has a direction in its name, to keep it from one that has the other.
func directed(m dataset.Metric, better unit.Direction) dataset.Metric {
	m.Name, m.Better = m.Name+" ("+better.String()+" is better)", better
	return m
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
