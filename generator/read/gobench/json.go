package gobench

import (
	"maps"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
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
	jsondoc.Value
	event
	err error
}

type eventReader struct {
	*results
	outputs map[string]*packageOutput
	pending []decoded
	lines   []dataset.Span // of each event
}

func readJSON(doc *source.Document) {
	const batchSize = 2048
	r := eventReader{results: newResults(doc, jsonName), outputs: map[string]*packageOutput{}}
	for v := range jsondoc.Values(doc) {
		if v.IsObject() && strings.Contains(v.Text, `"Action"`) {
			if r.pending = append(r.pending, decoded{Value: v}); len(r.pending) == batchSize {
				r.readPending()
			}
		}
	}
	r.readPending()
	for _, pkg := range slices.Sorted(maps.Keys(r.outputs)) {
		r.outputs[pkg].endCrash()
	}
	r.finish()
	if len(r.outputs) == 0 {
		return
	}
	for _, span := range r.lines {
		for n := span.First; n <= span.Last; n++ {
			if doc.IsFree(n) {
				doc.Skip(n, "an event that holds no result")
			}
		}
	}
}

// readPending decodes events on every core, and reads their output in order.
func (r *eventReader) readPending() {
	parallel.For(len(r.pending), 128, func(i int) {
		e := &r.pending[i]
		e.err = e.Decode(&e.event)
	})
	for _, e := range r.pending {
		if e.err != nil {
			if len(r.outputs) > 0 {
				e.Damaged(e.err)
			}
			continue
		}
		if r.lines = append(r.lines, dataset.Span{First: e.Line(), Last: e.LastLine()}); e.Action != "output" {
			continue
		}
		out := r.outputs[e.Package]
		if out == nil {
			out = &packageOutput{stream: stream{results: r.results, batch: new(batch).with(pkgSetting, e.Package), whole: true}}
			r.outputs[e.Package] = out
		}
		for piece := range strings.Lines(e.Output) {
			out.partial.WriteString(piece)
			if strings.HasSuffix(piece, "\n") {
				out.read(e.Line(), out.partial.String())
				out.partial.Reset()
			}
		}
	}
	r.pending = r.pending[:0]
}
