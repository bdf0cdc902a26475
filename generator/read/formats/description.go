// Package formats reads the output of tools from descriptions in TOML, built in or the user's own.
//
// A description finds fields, by patterns in lines, by the columns of a table or by paths in JSON,
// and says which of them are labels and which are metrics. docs/descriptions.md is its manual.
package formats

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/read/source"
)

// A Description says how to read one tool's output. It is safe for concurrent use.
type Description struct {
	name      string
	origin    string   // where it came from, in words fit to publish
	signature []string // a text with none of these phrases is not looked at

	start, lines, ignore, end []*pattern
	interim                   []*pattern // stand in for the lines where the output stops before its results

	table  *tableLayout // nil if the tool prints none
	json   []jsonBlock
	within map[string][]*pattern // by field: patterns that find more fields in its text

	dimensions, context, private []string
	fallback                     []string // context that gives way to the titles above the runs

	settings     []string // the fields within which any others are dimensions
	recall       string   // a dimension whose settings are stated apart from its results
	number       string   // the dimension that tells apart the rows of one case in one record
	metrics      []*metric
	skip         map[string]*pattern // by field: drops the rows in which it matches
	alone        bool                // the tool may wrap another, whose results then stand in place of its own
	onlyFailures bool                // this copy reads a file in which another tool's results stand
	isLastResort bool                // its lines are results only in a file that has no others
	isBlind      bool                // the tool times a command, and may not say that it failed
	ranked       bool                // the tool sets its benchmarks against each other
	keepLast     bool                // the tool prints its totals so far, so later ones replace earlier
	variables    []string            // the fields that others refer to
	binary       bool                // KB is 1024 bytes
}

// Fields that mean the same in every description.
const (
	failureField   = "failure"   // anything but 0 or false marks the row as failed
	failedField    = "failed"    // these add up to the operations that failed
	succeededField = "succeeded" // and these to those that did not
	attemptedField = "attempted" // all operations, where the tool counts them

	unansweredField = "unanswered" // failures that the attempted leave out

	// Responses of an unexpected length failed if they were empty, so that the others make up all the bytes.
	irregularField, expectedBytesField, receivedBytesField = "irregular", "expected bytes", "received bytes"
)

var outcomeFields = []string{
	failureField, failedField, succeededField, attemptedField,
	unansweredField, irregularField, expectedBytesField, receivedBytesField,
}

// Parse reads a description. Problems cite the file as path; results name it as public.
func Parse(path, public, text string) (*Description, error) {
	var problems diag.List
	t := tomldoc.Parse(path, text, &problems)
	if t == nil {
		return nil, problems
	}
	d := &Description{
		name:         t.RequiredText("name"),
		origin:       public,
		signature:    t.Texts("signature"),
		start:        decodePatterns(t, "start"),
		lines:        decodePatterns(t, "lines"),
		interim:      decodePatterns(t, "interim"),
		ignore:       decodePatterns(t, "ignore"),
		end:          decodePatterns(t, "end"),
		table:        decodeTable(t),
		json:         decodeJSON(t),
		within:       map[string][]*pattern{},
		dimensions:   t.Texts("dimensions"),
		context:      t.Texts("context"),
		private:      t.Texts("private"),
		fallback:     t.Texts("fallback"),
		alone:        t.Flag("alone"),
		isLastResort: t.Flag("last_resort"),
		settings:     t.Texts("settings"),
		recall:       t.Text("recall"),
		number:       t.Text("number"),
		metrics:      slices.Concat(decodeMetrics(t.Table("metrics"), false), decodeMetrics(t.Table("minor"), true)),
		skip:         map[string]*pattern{},
		isBlind:      t.Flag("omits_status"),
		ranked:       t.Flag("ranked"),
		keepLast:     t.Flag("keep_last"),
		binary:       t.Flag("binary"),
	}
	within, skip := t.Table("within"), t.Table("skip")
	for _, name := range within.Keys() {
		d.within[name] = decodePatterns(within, name)
	}
	for _, name := range skip.Keys() {
		for _, p := range decodePatterns(skip, name) {
			d.skip[name] = p
		}
	}
	for _, spec := range d.specs() {
		d.variables = append(d.variables, spec.variables()...)
	}
	t.Finish()
	if len(problems) == 0 {
		d.check(t)
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return d, nil
}

// Format returns the reader that d describes.
func (d *Description) Format() source.Format {
	return source.Format{Name: d.name, Detect: d.detect, Read: d.read, LastResort: d.isLastResort}
}

func (d *Description) detect(text string) bool {
	return slices.ContainsFunc(d.signature, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func (d *Description) read(doc *source.Document) {
	if d.alone && doc.HasResults() {
		if !slices.ContainsFunc(doc.Tables, (*dataset.Table).HasFailures) {
			d.readFailures(doc)
		}
		trial := doc.Fork()
		d.readText(trial)
		skipAsRead(doc, trial, "the report of a wrapper around another tool")
		return
	}
	hasText := d.start != nil || d.lines != nil || d.table != nil
	if first := len(doc.Tables); d.json != nil {
		d.readJSON(doc)
		if hasText && len(doc.Tables) == first+1 && d.readTextBeside(doc, doc.Tables[first]) {
			return
		}
	}
	if hasText && !d.readText(doc) && d.interim != nil {
		unfinished := *d
		unfinished.lines, unfinished.ignore, unfinished.keepLast = d.interim, nil, false
		unfinished.readText(doc)
	}
}

// readFailures reads only what a wrapper says has failed, of which the tool within it may say nothing.
func (d *Description) readFailures(doc *source.Document) {
	wrapper := *d
	wrapper.alone, wrapper.isBlind, wrapper.onlyFailures = false, false, true
	wrapper.readText(doc)
}

// A role is what a description does with a field.
type role uint8

const (
	variable role = iota // only stands in the names of other fields, if anything
	label
	measure
	support // the error, runs or samples of a metric
	outcome
)

func (d *Description) roleOf(name string) role {
	switch {
	case slices.Contains(outcomeFields, name):
		return outcome
	case slices.Contains(d.labelNames(), name):
		return label
	case slices.ContainsFunc(d.metrics, func(m *metric) bool { return m.isSupportedBy(name) }):
		return support
	case d.metricOf(name) != nil:
		return measure
	}
	return variable
}

func (d *Description) labelNames() []string {
	return slices.Concat(d.dimensions, d.context, d.private, d.fallback)
}

// metricOf returns the first metric that takes a field, or nil.
func (d *Description) metricOf(name string) *metric {
	// A wildcard is not meant for the fields that only lead to others.
	isMeans := slices.Contains(d.variables, name) || d.within[name] != nil
	for _, m := range d.metrics {
		if m.key.text == name || !isMeans && m.key.matches(name) {
			return m
		}
	}
	return nil
}
