package profile

import (
	"encoding/binary"
	"fmt"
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

// looksLikePprof walks the message's fields as far as a sample type, which no text can imitate.
func looksLikePprof(data string) bool {
	const (
		sampleType     = 1<<3 | 2
		typeName       = 1 << 3
		lastField      = 15
		varint, length = 0, 2
	)
	for len(data) > 2 {
		tag := data[0]
		value, size := binary.Uvarint([]byte(data[1:min(len(data), 1+binary.MaxVarintLen64)]))
		if size <= 0 || tag>>3 == 0 || tag>>3 > lastField || tag&7 != varint && tag&7 != length {
			return false
		}
		if data = data[1+size:]; tag&7 == varint {
			continue
		}
		if value > uint64(len(data)) {
			return false
		}
		if tag == sampleType {
			return value >= 2 && value <= 12 && data[0] == typeName
		}
		data = data[value:]
	}
	return false
}

func readPprof(doc *source.Document) {
	for n := range doc.FreeLines() {
		doc.Claim(n, source.Result)
	}
	p, err := pprof.ParseUncompressed([]byte(doc.Text))
	if err == nil {
		err = p.CheckValid()
	}
	switch {
	case err != nil || len(p.SampleType) == 0:
		doc.Problems.Add(doc.At(1).Errorf("the pprof profile is damaged or cut short"))
		return
	case len(p.SampleType) > maxSampleTypes:
		doc.Problems.Add(doc.At(1).Errorf("a profile may have at most %d sample types", maxSampleTypes))
		return
	case len(p.Sample) == 0:
		doc.Problems.Add(doc.At(1).Errorf("the pprof profile has no samples").WithHint("profile a longer run"))
		return
	}
	// The profile can ask for frames inside the allocator to be hidden. If it asks badly they stay.
	_ = p.RemoveUninteresting()

	order, kinds := sampleKinds(p)
	t := newTally(len(kinds))
	t.stacks = make([]dataset.Stack, 0, len(p.Sample))
	located := make([][]int, len(p.Location))
	for i, location := range p.Location {
		location.ID = uint64(i) // a file's own ids may be sparse
		for _, f := range framesAt(p, location) {
			located[i] = append(located[i], t.intern(f, 1))
		}
	}
	var stack []int
	values := make([]float64, len(kinds))
	frames := 0
	for _, sample := range p.Sample {
		stack = stack[:0]
		for _, location := range slices.Backward(sample.Location) {
			stack = append(stack, located[location.ID]...)
			// Inlining lets one byte stand for many frames, though never for this many.
			if frames += len(located[location.ID]); frames > 16*len(doc.Text) {
				doc.Problems.Add(doc.At(1).Errorf("the pprof profile's stacks may hold at most 16 frames for each of its bytes"))
				return
			}
		}
		if len(stack) == 0 {
			stack = append(stack, t.intern(frame{name: "[unknown]"}, 1))
		}
		for i, from := range order {
			values[i] = float64(sample.Value[from])
		}
		t.add(stack, values, 1)
	}
	t.fill(NewParts(doc, "pprof"), kinds, harness.Context(sampleTypeLabel, p.SampleType[order[0]].Type))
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

// framesAt returns the functions at an address, outermost first. The program's own file is no
// module, since two builds that are compared seldom have one name.
func framesAt(p *pprof.Profile, location *pprof.Location) []frame {
	var frames []frame
	library := ""
	if m := location.Mapping; m != nil && m != p.Mapping[0] {
		library = BaseName(m.File)
	}
	for _, line := range slices.Backward(location.Line) {
		if line.Function != nil && line.Function.Name != "" {
			frames = append(frames, frame{line.Function.Name, library})
		}
	}
	if frames != nil {
		return frames
	}
	if library != "" {
		return []frame{{"[" + library + "]", library}}
	}
	return []frame{{name: fmt.Sprintf("%#x", location.Address)}}
}
