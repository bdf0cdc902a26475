package gobench

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/parallel"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// JSON is the output of `go test -bench -json`, whose events carry the text in pieces.
var JSON = source.Format{Name: jsonName, Read: readJSON, Detect: harness.MentionsAll(`"Action"`, `"Output"`)}

const jsonName = "go test JSON"

type event struct{ Action, Package, Output string }

// A packageOutput joins one package's events, which may be interleaved with another's.
type packageOutput struct {
	stream
	partial strings.Builder
}

// A decoded is an event, or why it could not be read.
type decoded struct {
	event
	err error
}

func readJSON(doc *source.Document) {
	var values []jsondoc.Value
	for v := range jsondoc.Values(doc) {
		if v.IsObject() && strings.Contains(v.Text, `"Action"`) {
			values = append(dataset.Reserve(values, 1), v)
		}
	}
	events := make([]decoded, len(values))
	parallel.For(len(values), 256, func(i int) { events[i].err = values[i].Decode(&events[i].event) })

	r := newResults(doc, jsonName)
	outputs := map[string]*packageOutput{}
	for i, e := range events {
		if e.err != nil && len(outputs) > 0 {
			values[i].Damaged(e.err)
		}
		if e.err != nil || e.Action != "output" {
			continue
		}
		out := outputs[e.Package]
		if out == nil {
			out = &packageOutput{stream: stream{results: r, batch: new(batch).with(pkgSetting, e.Package), whole: true}}
			outputs[e.Package] = out
		}
		for piece := range strings.Lines(e.Output) {
			out.partial.WriteString(piece)
			if strings.HasSuffix(piece, "\n") {
				out.read(values[i].Line(), out.partial.String())
				out.partial.Reset()
			}
		}
	}
	r.finish()
	for i, v := range values {
		if len(outputs) > 0 && events[i].err == nil {
			v.Skip("an event that holds no result")
		}
	}
}
