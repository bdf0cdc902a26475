// Package config reads and checks a site's TOML files. It checks what can be known without the
// data; later stages check names against the data, and cite a block's Place when they fail.
package config

import (
	"regexp"

	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// A Place is where a block stands in its file.
type Place = tomldoc.Place

// A Site is a config file with the experiments that it includes.
type Site struct {
	File        string // as Files takes it
	Title       string
	Description string
	BaseURL     string   // ends in a slash, or is empty
	Include     []string // patterns, as Files takes them
	Experiments []*Experiment
	Files       *Files
}

// An Experiment is one page. Its paths are as Files takes them.
type Experiment struct {
	Place
	ID       string
	File     string // that holds it
	Dir      string // the folder that its paths were relative to
	History  string // the folder for its recorded runs
	Title    string
	Untitled bool   // Title only stands in for one
	Finding  string // Markdown, in place of the computed opening sentence
	Notes    string // a path, or empty
	Date     string // YYYY-MM-DD, or empty
	Updated  string // likewise
	Authors  []string
	Tags     []string
	Draft    bool
	Budget   []string // limits, such as "p99 < 20 ms"
	// Incomplete marks an experiment that lost blocks to problems. Checking its notes would
	// report their absence as new ones.
	Incomplete bool

	Data     []Data
	Excludes []Exclude
	Columns  []Column
	Compares []Compare
	Trends   []Trend
	Views    []View
	Claims   []Claim
	Reruns   []Rerun
}

// Data says which results to read, and how to label them.
type Data struct {
	Place
	Path string // a file, folder or glob
	source.Options
	Has     []string
	Ignore  []string
	Labels  []Label
	Split   *regexp.Regexp // anchored at both ends
	Spread  *Spread
	Publish bool // copy the raw files into the site
	// SameWork says that its profiles are of a fixed amount of work, even if a harness ran it.
	SameWork bool
	// Recorded marks the block that stands for an experiment's history, which no one wrote.
	Recorded bool
}

// A Label gives every row of a Data block one value of a dimension.
type Label struct{ Name, Value string }

// A Spread deals each case's repeats to the values of a dimension.
type Spread struct {
	Name   string
	Values []string
}

// An Exclude drops rows.
type Exclude struct {
	Place
	Where, Reason string
}

// A Column adds or replaces a dimension or metric, or says more about one.
type Column struct {
	Place
	Name, Expr string
	Unit       *unit.Unit
	Better     *unit.Direction
}

// A Compare sets the other values of a dimension against a baseline.
type Compare struct {
	Place
	ID, Title        string
	By, Baseline     string
	Where, Reference string
	Metrics          []string
	Total, Group     []string
	Thresholds       []Threshold
	Rank             bool
	Noise            *float64 // between invocations, as a fraction, if the user states it
	// Ordered makes the first side the default baseline whatever its name, as among files on a command line.
	Ordered bool
	// Guessed is set where benchbook chose By and Baseline itself.
	Guessed bool
}

// A Threshold is the smallest change that matters in a metric, or in all if Metric is empty.
type Threshold struct {
	Metric   string
	Fraction float64
}

// A Kind is what a View draws.
type Kind string

const (
	Table     Kind = "table"
	Bars      Kind = "bars"
	Stack     Kind = "stack"
	Ratio     Kind = "ratio"
	Lines     Kind = "lines"
	Samples   Kind = "samples"
	Scatter   Kind = "scatter"
	Heatmap   Kind = "heatmap"
	Waterfall Kind = "waterfall"
	Flame     Kind = "flame"
	LoadCurve Kind = "load"

	// These draw the requests behind a percentile.
	Percentiles Kind = "percentiles"
	Cumulative  Kind = "cumulative"
	Histogram   Kind = "histogram"
	OverTime    Kind = "over_time"
)

var kinds = []Kind{
	Table, Bars, Stack, Ratio, Lines, Samples, Scatter, Heatmap, Waterfall, Flame, LoadCurve,
	Percentiles, Cumulative, Histogram, OverTime,
}

// SetsMetricsAgainstEachOther reports whether a view's x is a metric.
func (k Kind) SetsMetricsAgainstEachOther() bool { return k == Scatter || k == LoadCurve }

// A View is a chart or a table.
type View struct {
	Place
	ID, Title  string
	Of         string // a Compare's ID, or empty for plain data
	Kind       Kind   // empty to choose from the data's shape
	Where      string
	Metrics    []string
	X          string
	Series     []string
	Panels     string
	Sort       string
	Top        int
	Log        []string // of "x" and "y"
	References []Reference
	Connect    string // the dimension in whose order points are joined
	Frontier   bool
}

// A Reference is a labelled line across a chart.
type Reference struct {
	Label string
	Value float64
}

// A Claim is a conclusion that the data must bear out.
type Claim struct {
	Place
	Text, Of, Where, Holds string
}
