package profile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	pprof "github.com/google/pprof/profile"
)

// A location is the interned functions at an address, outermost first.
type location struct {
	id        uint64
	functions []int
	// A profile can ask for frames, such as those inside the allocator, to be hidden.
	hidden, hidesCallees bool
}

// locations are a profile's, sorted by id.
type locations []location

// find returns nil for an unknown id. Most profilers number from 1, though ids may be sparse.
func (all locations) find(id uint64) *location {
	if id-1 < uint64(len(all)) && all[id-1].id == id {
		return &all[id-1]
	}
	if i, ok := slices.BinarySearchFunc(all, id, func(l location, id uint64) int { return cmp.Compare(l.id, id) }); ok {
		return &all[i]
	}
	return nil
}

func locate(t *tally, p *pprof.Profile) locations {
	// What the library leaves of a stack through each location shows what that hides.
	if other := new(pprof.Location); p.DropFrames != "" {
		for _, l := range p.Location {
			p.Sample = append(p.Sample, &pprof.Sample{Location: []*pprof.Location{other, l, other}})
		}
		_ = p.RemoveUninteresting() // if the profile asks badly, the frames stay
	}
	all := make(locations, len(p.Location))
	for i, l := range p.Location {
		for _, f := range framesAt(p, l) {
			all[i].functions = append(all[i].functions, t.intern(f, 1))
		}
		if all[i].id = l.ID; p.Sample != nil {
			left := len(p.Sample[i].Location)
			all[i].hidden, all[i].hidesCallees = left < 2, left < 3
		}
	}
	slices.SortFunc(all, func(a, b location) int { return cmp.Compare(a.id, b.id) })
	return all
}

// addSamples counts the samples of a profile whose fields are known to be whole, with their values
// in the given order.
func addSamples(t *tally, data string, all locations, order []int) error {
	var s sample
	var stack []int
	values := make([]float64, len(order))
	// Inlining lets one byte stand for many frames, though never for this many.
	for room := 16 * len(data); data != ""; {
		var f field
		if f, data, _ = cutField(data); f.number != sampleField {
			continue
		}
		if !s.parse(f.content) || len(s.values) != len(order) {
			return errDamaged
		}
		var err error
		if stack, err = s.appendStack(stack[:0], all, room); err != nil {
			return err
		}
		if len(stack) == 0 {
			stack = append(stack, t.intern(frame{name: "[unknown]"}, 1))
		}
		for i, from := range order {
			values[i] = float64(int64(s.values[from]))
		}
		t.add(stack, values, 1)
		room -= len(stack)
	}
	return nil
}

type sample struct{ locations, values []uint64 }

func (s *sample) parse(message string) (ok bool) {
	s.locations, s.values = s.locations[:0], s.values[:0]
	for ok = true; ok && message != ""; {
		var f field
		switch f, message, ok = cutField(message); {
		case ok && f.number == locationsField:
			s.locations, ok = f.appendNumbers(s.locations)
		case ok && f.number == valuesField:
			s.values, ok = f.appendNumbers(s.values)
		}
	}
	return ok
}

// appendStack appends at most room functions, root first. As in pprof, nothing is hidden until a
// location has been met that hides nothing.
func (s *sample) appendStack(stack []int, all locations, room int) ([]int, error) {
	mayHide := false
	for _, id := range slices.Backward(s.locations) {
		l := all.find(id)
		if l == nil {
			return nil, errDamaged
		}
		if !mayHide || !l.hidden {
			stack = append(stack, l.functions...)
		}
		if len(stack) > room {
			return nil, errors.New("the pprof profile's stacks may hold at most 16 frames for each of its bytes")
		}
		if mayHide && l.hidesCallees {
			break
		}
		mayHide = mayHide || !l.hidesCallees
	}
	return stack, nil
}

// framesAt returns the functions at an address, outermost first. The program's own file is no
// module, since two builds that are compared seldom have one name.
func framesAt(p *pprof.Profile, at *pprof.Location) []frame {
	var frames []frame
	library := ""
	if m := at.Mapping; m != nil && m != p.Mapping[0] {
		library = BaseName(m.File)
	}
	for _, line := range slices.Backward(at.Line) {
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
	return []frame{{name: fmt.Sprintf("%#x", at.Address)}}
}
