package config

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

func decodeExperiment(t *tomldoc.Table, files *Files, dir, history, id string) *Experiment {
	e := &Experiment{
		Place:    t.Place,
		ID:       id,
		Dir:      dir,
		History:  history,
		Title:    cmp.Or(t.Text("title"), id),
		Finding:  t.Text("finding"),
		Untitled: !t.Has("title"),
		Date:     checkDate(t, "date", t.Text("date")),
		Updated:  checkDate(t, "updated", t.Text("updated")),
		Authors:  t.Texts("authors"),
		Tags:     t.Texts("tags"),
		Draft:    t.Flag("draft"),
		Budget:   t.Texts("budget"),

		Data:     decodeAll(t, "data", func(t *tomldoc.Table) Data { return decodeData(t, dir) }),
		Excludes: decodeAll(t, "exclude", decodeExclude),
		Columns:  decodeAll(t, "column", decodeColumn),
		Compares: decodeAll(t, "compare", decodeCompare),
		Trends:   decodeAll(t, "trend", decodeTrend),
		Views:    decodeAll(t, "view", decodeView),
		Claims:   decodeAll(t, "claim", decodeClaim),
	}
	if notes := t.Text("notes"); notes != "" {
		e.Notes = Join(dir, notes)
	}
	e.Reruns = decodeAll(t, "rerun", func(t *tomldoc.Table) Rerun { return decodeRerun(t, dir, len(e.Data)) })
	if recorded := e.addHistory(files); !recorded && !t.Has("data") {
		t.Fail("", `add a [[data]] block with path = "results.txt", or a run with `+"`benchbook record`",
			"experiment %q has no data", id)
	}
	t.Finish()
	e.Incomplete = t.Incomplete
	e.checkIDs(t.Problems)
	return e
}

func checkDate(t *tomldoc.Table, key, date string) string {
	if _, err := time.Parse(time.DateOnly, date); date != "" && err != nil {
		t.Fail(key, "write it as 2026-03-31", "%q is not a date", date)
	}
	return date
}

// decodeAll decodes an array of blocks, leaving out those that lack something essential.
func decodeAll[T any](t *tomldoc.Table, key string, decode func(*tomldoc.Table) T) (blocks []T) {
	for _, block := range t.Tables(key) {
		decoded := decode(block)
		if block.Finish(); !block.Incomplete {
			blocks = append(blocks, decoded)
		} else {
			t.Incomplete = true
		}
	}
	return blocks
}

func decodeData(t *tomldoc.Table, dir string) Data {
	d := Data{
		Place:    t.Place,
		Path:     Join(dir, t.RequiredText("path")),
		Has:      t.Texts("has"),
		Ignore:   t.Texts("ignore"),
		Publish:  t.Flag("publish"),
		SameWork: t.Flag("same_work"),
	}
	d.Dimensions, d.Metrics = t.Texts("dimensions"), t.Texts("metrics")
	d.Pattern, d.Split = namedGroups(t, "pattern", "%s"), namedGroups(t, "split", "^(?:%s)$")
	if mark := t.Choice("decimal", ".", ","); mark != "" {
		d.Decimal = mark[0]
	}
	if t.Has("requests") {
		d.Requests = source.Choose(t.Flag("requests"))
	}
	labels := t.Table("label")
	for _, name := range labels.Keys() {
		d.Labels = append(d.Labels, Label{name, labels.Text(name)})
	}
	spread := t.Table("spread")
	for _, name := range spread.Keys() {
		if d.Spread != nil {
			t.Fail("spread", "write it as { batch = [1024, 256] }", "spread takes one dimension")
		}
		d.Spread = &Spread{name, spread.Texts(name)}
	}
	return d
}

func namedGroups(t *tomldoc.Table, key, frame string) *regexp.Regexp {
	text := t.Text(key)
	if text == "" {
		return nil
	}
	const hint = `write it in single quotes, with named groups such as (?P<size>\d+)`
	re, err := regexp.Compile(text)
	if err == nil {
		re, err = regexp.Compile(fmt.Sprintf(frame, text))
	}
	if err != nil {
		t.Fail(key, hint, "%s: %v", key, err)
	} else if strings.Join(re.SubexpNames(), "") == "" {
		t.Fail(key, hint, "%s has no named group", key)
	}
	return re
}

func decodeExclude(t *tomldoc.Table) Exclude {
	return Exclude{Place: t.Place, Where: t.RequiredText("where"), Reason: t.RequiredText("reason")}
}

func decodeColumn(t *tomldoc.Table) Column {
	c := Column{Place: t.Place, Name: t.RequiredText("name"), Expr: t.Text("expr")}
	if t.Has("unit") {
		c.Unit = new(unit.Parse(t.Text("unit")))
	}
	if better := t.Choice("better", "lower", "higher", "unknown"); better != "" {
		c.Better = new(unit.ParseDirection(better))
	}
	return c
}

func decodeCompare(t *tomldoc.Table) Compare {
	c := Compare{
		Place:     t.Place,
		Title:     t.Text("title"),
		By:        t.RequiredText("by"),
		Baseline:  t.Text("baseline"),
		Where:     t.Text("where"),
		Reference: t.Text("reference"),
		Metrics:   t.Texts("metrics"),
		Total:     t.Texts("total"),
		Group:     t.Texts("group"),
		Rank:      t.Choice("test", "median", "rank") == "rank",
	}
	c.ID = cmp.Or(t.Text("id"), dataset.Key(c.By))
	c.Thresholds = decodeThresholds(t)
	if t.Has("noise") {
		noise, err := ParsePercent(t.Text("noise"))
		t.Problems.Add(t.Blame("noise", err))
		c.Noise = &noise
	}
	return c
}

func decodeThresholds(t *tomldoc.Table) (thresholds []Threshold) {
	threshold := func(t *tomldoc.Table, key, metric string) {
		fraction, err := ParsePercent(t.Text(key))
		t.Problems.Add(t.Blame(key, err))
		thresholds = append(thresholds, Threshold{metric, fraction})
	}
	if t.IsTable("threshold") {
		byMetric := t.Table("threshold")
		for _, name := range byMetric.Keys() {
			if name == "default" {
				threshold(byMetric, name, "")
			} else {
				threshold(byMetric, name, name)
			}
		}
	} else if t.Has("threshold") {
		threshold(t, "threshold", "")
	}
	return thresholds
}

// ParsePercent reads a threshold such as "2.5%" as a fraction. The sign is required, since a
// bare 0.5 could mean a half or half a percent.
func ParsePercent(text string) (float64, error) {
	number, isPercent := strings.CutSuffix(text, "%")
	v, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if err != nil || !(v >= 0) || math.IsInf(v, 0) || !isPercent && v != 0 {
		return 0, diag.Position{}.Errorf("%q is not a percentage", text).WithHint(`write it as "2%"`)
	}
	return v / 100, nil
}

func decodeView(t *tomldoc.Table) View {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	v := View{
		Place:   t.Place,
		ID:      t.Text("id"),
		Title:   t.Text("title"),
		Of:      t.Text("of"),
		Kind:    Kind(t.Choice("kind", names...)),
		Where:   t.Text("where"),
		Metrics: t.Texts("metrics"),
		X:       t.Text("x"),
		Series:  t.Texts("series"),
		Panels:  t.Text("panels"),
		Sort:    t.Text("sort"),
		Top:     int(min(t.Number("top"), math.MaxInt32)),
		Log:     t.Texts("log"),

		Connect:  t.Text("connect"),
		Frontier: t.Flag("frontier"),
	}
	if v.Connect != "" && !v.Kind.SetsMetricsAgainstEachOther() {
		t.Fail("connect", `add kind = "scatter" or "load"`, "only a scatter plot or a load curve connects points")
	}
	if v.Frontier && v.Kind != Scatter {
		t.Fail("frontier", `add kind = "scatter"`, "only a scatter plot has a frontier")
	}
	if t.Has("top") && v.Top < 1 {
		t.Fail("top", "leave it out to show every row", "top must be at least 1")
	}
	if slices.ContainsFunc(v.Log, func(axis string) bool { return axis != "x" && axis != "y" }) {
		t.Fail("log", `write it as "x", "y" or ["x", "y"]`, "log names axes")
	}
	references := t.Table("references")
	for _, label := range references.Keys() {
		v.References = append(v.References, Reference{label, references.Number(label)})
	}
	return v
}

func decodeClaim(t *tomldoc.Table) Claim {
	return Claim{Place: t.Place, Text: t.RequiredText("text"), Of: t.Text("of"), Where: t.Text("where"),
		Holds: t.RequiredText("holds")}
}

// checkIDs names the views that have no id, and checks that ids are distinct.
func (e *Experiment) checkIDs(problems *diag.List) {
	claim := func(taken *[]string, block, id string, place Place) {
		if !isName(id) {
			problems.Add(place.At("id").Errorf("%q cannot be an id", id).WithHint(`use letters, digits, "-" and "_"`))
		} else if slices.Contains(*taken, id) {
			problems.Add(place.At("id").Errorf("two [[%s]] blocks have the id %q", block, id).
				WithHint("give each its own id"))
		}
		*taken = append(*taken, id)
	}
	var compares, views []string
	for _, c := range e.Compares {
		claim(&compares, "compare", c.ID, c.Place)
	}
	for i := range e.Views {
		v := &e.Views[i]
		v.ID = cmp.Or(v.ID, "view-"+strconv.Itoa(i+1))
		claim(&views, "view", v.ID, v.Place)
	}
}
