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
	"benchbook/generator/unit"
)

func decodeExperiment(t *table, files *Files, dir, history, id string) *Experiment {
	e := &Experiment{
		Place:   t.Place,
		ID:      id,
		Dir:     dir,
		History: history,
		Title:   cmp.Or(t.text("title"), id),
		Finding: t.text("finding"),
		Date:    t.text("date"),
		Tags:    t.texts("tags"),
		Draft:   t.flag("draft"),

		Data:     decodeAll(t, "data", func(t *table) Data { return decodeData(t, dir) }),
		Excludes: decodeAll(t, "exclude", decodeExclude),
		Columns:  decodeAll(t, "column", decodeColumn),
		Compares: decodeAll(t, "compare", decodeCompare),
		Trends:   decodeAll(t, "trend", decodeTrend),
		Views:    decodeAll(t, "view", decodeView),
		Claims:   decodeAll(t, "claim", decodeClaim),
	}
	if notes := t.text("notes"); notes != "" {
		e.Notes = Join(dir, notes)
	}
	if _, err := time.Parse(time.DateOnly, e.Date); e.Date != "" && err != nil {
		t.fail("date", "write it as 2026-03-31", "%q is not a date", e.Date)
	}
	if recorded := e.addHistory(files); !recorded && !t.has("data") {
		t.fail("", `add a [[data]] block with path = "results.txt", or a run with `+"`benchbook record`", "experiment %q has no data", id)
	}
	t.finish()
	e.Incomplete = t.incomplete
	e.checkIDs(t.problems)
	return e
}

// decodeAll decodes an array of blocks, leaving out those that lack something essential.
func decodeAll[T any](t *table, key string, decode func(*table) T) (blocks []T) {
	for _, block := range t.tables(key) {
		decoded := decode(block)
		if block.finish(); !block.incomplete {
			blocks = append(blocks, decoded)
		} else {
			t.incomplete = true
		}
	}
	return blocks
}

func decodeData(t *table, dir string) Data {
	d := Data{
		Place:   t.Place,
		Path:    Join(dir, t.requiredText("path")),
		Has:     t.texts("has"),
		Ignore:  t.texts("ignore"),
		Publish: t.flag("publish"),
	}
	d.Dimensions, d.Metrics = t.texts("dimensions"), t.texts("metrics")
	d.Pattern, d.Split = namedGroups(t, "pattern", "%s"), namedGroups(t, "split", "^(?:%s)$")
	if mark := t.choice("decimal", ".", ","); mark != "" {
		d.Decimal = mark[0]
	}
	labels := t.table("label")
	for _, name := range labels.keys() {
		d.Labels = append(d.Labels, Label{name, labels.text(name)})
	}
	spread := t.table("spread")
	for _, name := range spread.keys() {
		if d.Spread != nil {
			t.fail("spread", "write it as { batch = [1024, 256] }", "spread takes one dimension")
		}
		d.Spread = &Spread{name, spread.texts(name)}
	}
	return d
}

func namedGroups(t *table, key, frame string) *regexp.Regexp {
	text := t.text(key)
	if text == "" {
		return nil
	}
	const hint = `write it in single quotes, with named groups such as (?P<size>\d+)`
	re, err := regexp.Compile(text)
	if err == nil {
		re, err = regexp.Compile(fmt.Sprintf(frame, text))
	}
	if err != nil {
		t.fail(key, hint, "%s: %v", key, err)
	} else if strings.Join(re.SubexpNames(), "") == "" {
		t.fail(key, hint, "%s has no named group", key)
	}
	return re
}

func decodeExclude(t *table) Exclude {
	return Exclude{Place: t.Place, Where: t.requiredText("where"), Reason: t.requiredText("reason")}
}

func decodeColumn(t *table) Column {
	c := Column{Place: t.Place, Name: t.requiredText("name"), Expr: t.text("expr")}
	if t.has("unit") {
		c.Unit = new(unit.Parse(t.text("unit")))
	}
	if better := t.choice("better", "lower", "higher", "unknown"); better != "" {
		c.Better = new(map[string]unit.Direction{"lower": unit.Lower, "higher": unit.Higher}[better])
	}
	return c
}

func decodeCompare(t *table) Compare {
	c := Compare{
		Place:     t.Place,
		Title:     t.text("title"),
		By:        t.requiredText("by"),
		Baseline:  t.text("baseline"),
		Where:     t.text("where"),
		Reference: t.text("reference"),
		Metrics:   t.texts("metrics"),
		Total:     t.texts("total"),
		Group:     t.texts("group"),
		Rank:      t.choice("test", "median", "rank") == "rank",
	}
	c.ID = cmp.Or(t.text("id"), dataset.Key(c.By))
	c.Thresholds = decodeThresholds(t)
	return c
}

func decodeThresholds(t *table) (thresholds []Threshold) {
	threshold := func(t *table, key, metric string) {
		fraction, err := ParsePercent(t.text(key))
		t.problems.Add(t.Blame(key, err))
		thresholds = append(thresholds, Threshold{metric, fraction})
	}
	if t.isTable("threshold") {
		byMetric := t.table("threshold")
		for _, name := range byMetric.keys() {
			if name == "default" {
				threshold(byMetric, name, "")
			} else {
				threshold(byMetric, name, name)
			}
		}
	} else if t.has("threshold") {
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

func decodeView(t *table) View {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = string(kind)
	}
	v := View{
		Place:   t.Place,
		ID:      t.text("id"),
		Title:   t.text("title"),
		Of:      t.text("of"),
		Kind:    Kind(t.choice("kind", names...)),
		Where:   t.text("where"),
		Metrics: t.texts("metrics"),
		X:       t.text("x"),
		Series:  t.texts("series"),
		Panels:  t.text("panels"),
		Sort:    t.text("sort"),
		Top:     int(min(t.number("top"), math.MaxInt32)),
		Log:     t.texts("log"),
	}
	if t.has("top") && v.Top < 1 {
		t.fail("top", "leave it out to show every row", "top must be at least 1")
	}
	if slices.ContainsFunc(v.Log, func(axis string) bool { return axis != "x" && axis != "y" }) {
		t.fail("log", `write it as "x", "y" or ["x", "y"]`, "log names axes")
	}
	references := t.table("references")
	for _, label := range references.keys() {
		v.References = append(v.References, Reference{label, references.number(label)})
	}
	return v
}

func decodeClaim(t *table) Claim {
	return Claim{Place: t.Place, Text: t.requiredText("text"), Of: t.text("of"), Where: t.text("where"), Holds: t.requiredText("holds")}
}

// checkIDs names the views that have no id, and checks that ids are distinct.
func (e *Experiment) checkIDs(problems *diag.List) {
	claim := func(taken *[]string, block, id string, place Place) {
		if !isName(id) {
			problems.Add(place.At("id").Errorf("%q cannot be an id", id).WithHint(`use letters, digits, "-" and "_"`))
		} else if slices.Contains(*taken, id) {
			problems.Add(place.At("id").Errorf("two [[%s]] blocks have the id %q", block, id).WithHint("give each its own id"))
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
