package profile

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	pprof "github.com/google/pprof/profile"

	"benchbook/generator/read/harness/harnesstest"
	"benchbook/generator/unit"
)

func encode(tb testing.TB, p *pprof.Profile) string {
	var b strings.Builder
	if err := p.WriteUncompressed(&b); err != nil {
		tb.Fatal(err)
	}
	return b.String()
}

// heapProfile has inlining, recursion, a library without symbols, and a default type that is not last.
func heapProfile() *pprof.Profile {
	program, library := &pprof.Mapping{ID: 1, File: "/tmp/build/app"}, &pprof.Mapping{ID: 2, File: "/lib/libz.so"}
	main, parse, grow := &pprof.Function{ID: 1, Name: "main"}, &pprof.Function{ID: 2, Name: "parse"}, &pprof.Function{ID: 3, Name: "grow"}
	inMain := &pprof.Location{ID: 1, Mapping: program, Line: []pprof.Line{{Function: main}}}
	inParse := &pprof.Location{ID: 2, Mapping: program, Line: []pprof.Line{{Function: grow}, {Function: parse}}}
	inLibrary := &pprof.Location{ID: 300, Mapping: library, Address: 0x7f00}
	return &pprof.Profile{
		SampleType:        []*pprof.ValueType{{Type: "alloc_space", Unit: "bytes"}, {Type: "alloc_objects", Unit: "count"}},
		DefaultSampleType: "alloc_space",
		Mapping:           []*pprof.Mapping{program, library},
		Function:          []*pprof.Function{main, parse, grow},
		Location:          []*pprof.Location{inMain, inParse, inLibrary},
		Sample: []*pprof.Sample{
			{Location: []*pprof.Location{inParse, inParse, inMain}, Value: []int64{4096, 2}},
			{Location: []*pprof.Location{inLibrary, inMain}, Value: []int64{100, 5}},
		},
	}
}

func TestPprof(t *testing.T) {
	const want = `pprof: self[B lower adds] total[B lower minor] alloc_objects self[ lower minor adds] alloc_objects total[ lower minor]
1: function="grow" ~sample type="alloc_space"
    self=4096B total=4096B alloc_objects self=2 alloc_objects total=2
1: function="[libz.so]" ~sample type="alloc_space" module="libz.so"
    self=100B total=100B alloc_objects self=5 alloc_objects total=5
1: function="main" ~sample type="alloc_space"
    self=0B total=4196B alloc_objects self=0 alloc_objects total=7
1: function="parse" ~sample type="alloc_space"
    self=0B total=4096B alloc_objects self=0 alloc_objects total=2
stack main > parse > grow > parse > grow 4096
stack main > [libz.so] 100
`
	data := encode(t, heapProfile())
	if diff := cmp.Diff(want, harnesstest.Describe(harnesstest.Read(data, Pprof))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if got := harnesstest.Describe(harnesstest.Read(data[:len(data)/2], Pprof)); !strings.Contains(got, "damaged or cut short") {
		t.Errorf("half a profile gave %q", got)
	}
}

// Samples are decoded and pruned here, so the library's own pruning must change nothing more.
func TestPprofHidesFramesAsTheLibraryDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, drop := range []string{"grow", "parse", "main", "main|grow"} {
		p := heapProfile()
		for range 200 {
			sample := &pprof.Sample{Value: []int64{random.Int64N(100) - 10, 1}, Label: map[string][]string{"pool": {"a"}}}
			for range random.IntN(6) {
				sample.Location = append(sample.Location, p.Location[random.IntN(len(p.Location))])
			}
			p.Sample = append(p.Sample, sample)
		}
		p.DropFrames = drop
		got := harnesstest.Describe(harnesstest.Read(encode(t, p), Pprof))
		if err := p.RemoveUninteresting(); err != nil {
			t.Fatal(err)
		}
		p.DropFrames = ""
		if diff := cmp.Diff(harnesstest.Describe(harnesstest.Read(encode(t, p), Pprof)), got); diff != "" {
			t.Errorf("dropping %s (-want +got):\n%s", drop, diff)
		}
	}
}

func TestPprofRefusesBadSamples(t *testing.T) {
	for name, sample := range map[string]string{
		"unknown location": "\x08\x09\x10\x01\x10\x01",
		"one value of two": "\x08\x01\x10\x01",
		"cut number":       "\x10\x01\x10\x01\x0a\x01\x80",
	} {
		data := encode(t, heapProfile()) + string([]byte{sampleField<<3 | delimited, byte(len(sample))}) + sample
		if got := harnesstest.Describe(harnesstest.Read(data, Pprof)); !strings.Contains(got, "damaged or cut short") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPprofTopSizesAreBinary(t *testing.T) {
	doc := harnesstest.Read("flat flat% sum% cum cum%\n2kB 100% 100% 2kB 100% f\n", PprofTop)
	if factor, _ := doc.Tables[0].Columns[0].Unit.To(unit.Parse("B")); factor != 1024 {
		t.Errorf("a kB is %v bytes, want 1024", factor)
	}
}

func FuzzPprof(f *testing.F) {
	f.Add(encode(f, heapProfile()))
	f.Fuzz(func(t *testing.T, data string) { harnesstest.Read(data, Pprof) })
}

func BenchmarkPprof(b *testing.B) {
	p := &pprof.Profile{SampleType: []*pprof.ValueType{{Type: "samples", Unit: "count"}, {Type: "cpu", Unit: "nanoseconds"}}}
	const functions, samples, depth = 5000, 100_000, 20
	for id := range uint64(functions) {
		f := &pprof.Function{ID: id + 1, Name: fmt.Sprint("example.com/server.handler", id)}
		p.Function = append(p.Function, f)
		p.Location = append(p.Location, &pprof.Location{ID: id + 1, Line: []pprof.Line{{Function: f}}})
	}
	for i := range samples {
		sample := &pprof.Sample{Value: []int64{1, 10_000_000}}
		for level := range depth {
			sample.Location = append(sample.Location, p.Location[(i*level+i/7)%functions])
		}
		p.Sample = append(p.Sample, sample)
	}
	harnesstest.Time(b, encode(b, p), Pprof)
}
