package gobench

import (
	"strings"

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

func readJSON(doc *source.Document) {
	r := newResults(doc, jsonName)
	outputs := map[string]*packageOutput{}
	var events []jsondoc.Value
	for v := range jsondoc.Values(doc) {
		var e event
		if !strings.Contains(v.Text, `"Action"`) || !v.IsObject() {
			continue
		}
		if err := v.Decode(&e); err != nil {
			if len(outputs) > 0 {
				v.Damaged(err)
			}
			continue
		}
		events = append(events, v)
		if e.Action != "output" {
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
				out.read(v.Line(), out.partial.String())
				out.partial.Reset()
			}
		}
	}
	r.finish()
	if len(outputs) > 0 {
		for _, v := range events {
			v.Skip("an event that holds no result")
		}
	}
}
