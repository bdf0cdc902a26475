package profile

import (
	"errors"
	"slices"

	pprof "github.com/google/pprof/profile"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// Pprof reads pprof's protocol buffer, once it is decompressed.
var Pprof = source.Format{Name: "pprof", Binary: true, Detect: looksLikePprof, Read: readPprof}

// maxSampleTypes is several times what any profiler writes.
const maxSampleTypes = 64

// Numbers of fields, from profile.proto.
const (
	sampleTypeField, sampleField, lastField = 1, 2, 15 // of a profile
	locationsField, valuesField             = 1, 2     // of a sample
)

// looksLikePprof walks the message's fields as far as a sample type, which no text can imitate.
func looksLikePprof(data string) bool {
	const typeName = 1<<3 | varint
	for {
		f, rest, ok := cutField(data)
		if !ok || f.number == 0 || f.number > lastField || f.layout != varint && f.layout != delimited {
			return false
		}
		if data = rest; f.number == sampleTypeField && f.layout == delimited {
			return len(f.content) >= 2 && len(f.content) <= 12 && f.content[0] == typeName
		}
	}
}

var errDamaged = errors.New("the pprof profile is damaged or cut short")

func readPprof(doc *source.Document) {
	for n := range doc.FreeLines() {
		doc.Claim(n, source.Result)
	}
	p, samples, ok := parseWithoutSamples(doc.Text)
	switch {
	case !ok || len(p.SampleType) == 0:
		doc.Problems.Add(doc.At(1).Errorf("%v", errDamaged))
		return
	case len(p.SampleType) > maxSampleTypes:
		doc.Problems.Add(doc.At(1).Errorf("a profile may have at most %d sample types", maxSampleTypes))
		return
	case samples == 0:
		doc.Problems.Add(doc.At(1).Errorf("the pprof profile has no samples").WithHint("profile a longer run"))
		return
	}
	order, kinds := sampleKinds(p)
	t := newTally(len(kinds), samples)
	if err := addSamples(t, doc.Text, locate(t, p), order); err != nil {
		doc.Problems.Add(doc.At(1).Errorf("%v", err))
		return
	}
	parts, sampleType := NewParts(doc, "pprof"), p.SampleType[order[0]].Type
	t.fill(parts, kinds, harness.Context(sampleTypeLabel, sampleType))
	parts.setWindow(sampleType, float64(p.DurationNanos)/1e9)
}

// parseWithoutSamples only counts the samples. They are most of a large profile, and the library
// would hold them all, at thirty times their size.
func parseWithoutSamples(data string) (p *pprof.Profile, samples int, ok bool) {
	var others []byte
	for data != "" {
		f, rest, ok := cutField(data)
		if !ok {
			return nil, 0, false
		}
		if f.number == sampleField && f.layout == delimited {
			samples++
		} else {
			others = append(dataset.Reserve(others, len(data)-len(rest)), data[:len(data)-len(rest)]...)
		}
		data = rest
	}
	p, err := pprof.ParseUncompressed(others)
	return p, samples, err == nil && p.CheckValid() == nil
}

const sampleTypeLabel = "sample type"

// sampleKinds puts the default sample type first. Where none is named, it is the last.
func sampleKinds(p *pprof.Profile) (order []int, kinds []kind) {
	first := slices.IndexFunc(p.SampleType, func(t *pprof.ValueType) bool { return t.Type == p.DefaultSampleType })
	if first < 0 {
		first = len(p.SampleType) - 1
	}
	order = []int{first}
	for i := range p.SampleType {
		if i != first {
			order = append(order, i)
		}
	}
	for _, i := range order {
		k := kind{unit: p.SampleType[i].Unit}
		if short, ok := shortUnits[k.unit]; ok {
			k.unit = short
		}
		if i != first {
			k.prefix = p.SampleType[i].Type + " "
		}
		kinds = append(kinds, k)
	}
	return order, kinds
}

var shortUnits = map[string]string{"nanoseconds": "ns", "microseconds": "µs", "milliseconds": "ms", "seconds": "s", "bytes": "B", "count": ""}
