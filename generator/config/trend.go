package config

import (
	"path"
	"slices"
	"strings"

	"benchbook/generator/internal/tomldoc"
)

const (
	// HistoryFolder holds an experiment's recorded runs, whose names end in RunExtension.
	HistoryFolder = "history"
	RunExtension  = ".run"

	defaultOver = "commit"
)

// A Trend follows each case along a dimension, and finds where it changed.
type Trend struct {
	Place
	Title       string
	Over, Where string
	Metrics     []string
	Thresholds  []Threshold
	Link        string // a web address with {from} and {to} in it, or empty
	Annotations []Annotation
}

// An Annotation is the author's remark on one value of a trend's dimension.
type Annotation struct{ At, Text string }

func decodeTrend(t *tomldoc.Table) Trend {
	trend := Trend{
		Place:      t.Place,
		Title:      t.Text("title"),
		Over:       t.Text("over"),
		Where:      t.Text("where"),
		Metrics:    t.Texts("metrics"),
		Thresholds: decodeThresholds(t),
		Link:       t.Text("link"),
	}
	if trend.Over == "" {
		trend.Over = defaultOver
	}
	if trend.Link != "" && !(IsWebAddress(trend.Link) && strings.Contains(trend.Link, "{to}")) {
		t.Fail("link", `write it as "https://example.com/repo/compare/{from}...{to}"`, "link is not a web address with {to} in it")
	}
	annotations := t.Table("annotations")
	for _, at := range annotations.Keys() {
		trend.Annotations = append(trend.Annotations, Annotation{at, annotations.Text(at)})
	}
	return trend
}

// addHistory gives an experiment that has recorded runs a block that reads them, and a trend
// unless it has its own. It reports whether there are any.
func (e *Experiment) addHistory(files *Files) bool {
	if _, err := files.stat(e.History); err != nil {
		return false
	}
	names, _ := files.Expand(e.History)
	if !slices.ContainsFunc(names, func(name string) bool { return path.Ext(name) == RunExtension }) {
		return false
	}
	e.Data = append(e.Data, Data{Place: e.Place, Path: e.History, Recorded: true})
	if len(e.Trends) == 0 {
		e.Trends = []Trend{{Place: e.Place, Over: defaultOver}}
	}
	return true
}

// WithDefaultTrend returns an experiment that follows its commits, unless e asks for something else.
func (e *Experiment) WithDefaultTrend() *Experiment {
	if len(e.Trends)+len(e.Compares)+len(e.Views) > 0 {
		return e
	}
	followed := *e
	followed.Trends = []Trend{{Place: e.Place, Over: defaultOver}}
	return &followed
}
