package trend

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
)

// A machine is the places at which anything ran on it.
type machine struct {
	places  []int32
	retired bool
}

func (m *machine) latest() int32 { return m.places[len(m.places)-1] }

// hasStopped reports whether history has gone on, up to a latest place, for much longer than
// the longest pause between some places.
func hasStopped(places []int32, latest int32) bool {
	longest := int32(1)
	for i := 1; i < len(places); i++ {
		longest = max(longest, places[i]-places[i-1])
	}
	return latest-places[len(places)-1] > max(minLevel, 2*longest)
}

func (s *Series) findRetired() {
	places := s.Places
	if s.track.failed != nil {
		// A benchmark that fails is still run.
		places = slices.Sorted(slices.Values(slices.Concat(places, s.track.failed)))
	}
	stopped := hasStopped(places, s.track.machine.latest())
	s.MachineRetired = s.track.machine.retired && !stopped
	s.Retired = stopped || s.MachineRetired
}

// findSuccessors looks for each retired series' new name among those that began as it ended.
func (u *suite) findSuccessors(names []*dataset.Dimension) {
	const tried = 16 // on each side of its level, which keeps time linear when all are renamed at once
	byStart := map[int][]*Series{}
	for _, s := range u.series {
		start := u.runAt(s.Places[0])
		byStart[start] = append(byStart[start], s)
	}
	firstLevel := func(s *Series) float64 { return s.Fit[0].Start }
	for _, begun := range byStart {
		slices.SortStableFunc(begun, func(a, b *Series) int { return cmp.Compare(firstLevel(a), firstLevel(b)) })
	}
	nameOf := func(s *Series) (name string) {
		for _, d := range names {
			name += strings.ToLower(d.Value(s.Case()))
		}
		return name
	}
	for _, s := range u.series {
		if !s.Retired || s.MachineRetired {
			continue
		}
		level, best := s.Level(), 0.0
		begun := byStart[u.runAt(s.Places[len(s.Places)-1])+1]
		near, _ := slices.BinarySearchFunc(begun, level, func(other *Series, v float64) int {
			return cmp.Compare(firstLevel(other), v)
		})
		for _, other := range begun[max(0, near-tried):min(len(begun), near+tried)] {
			// A very like name makes up for any level, and a like level for a new name.
			distance := math.Abs(s.ruler.measureOne(firstLevel(other)) - s.ruler.measureOne(level))
			if score := 0.1 + likeness(nameOf(s), nameOf(other)) - min(distance, 0.9+distance/100); score > best {
				s.Successor, best = other, score
			}
		}
	}
}

// SuccessorIsWorse reports whether a rename may hide a regression.
func (s *Series) SuccessorIsWorse() bool {
	if s.Successor == nil {
		return false
	}
	was, is := s.Level(), s.Successor.Fit[0].Start
	return verdict(s.Column.Better, is > was) == compare.Worse && exceeds(was, is, compare.LikelyAlarm)
}

// likeness returns the share of the shorter name that is common to the start or the end of both.
func likeness(a, b string) float64 {
	shorter, common := min(len(a), len(b)), 0
	for common < shorter && a[common] == b[common] {
		common++
	}
	for end := 1; common < shorter && a[len(a)-end] == b[len(b)-end]; end++ {
		common++
	}
	return float64(common) / float64(max(shorter, 1))
}

// Level returns where the fit of the series ends.
func (s *Series) Level() float64 { return s.Fit[len(s.Fit)-1].End }
