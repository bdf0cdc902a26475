package run

import (
	"testing"
	"time"
)

func TestOrderIsBalanced(t *testing.T) {
	for sides := 2; sides <= 5; sides++ {
		taken := map[[2]int]int{}
		places := make([]int, sides)
		for round := 1; round <= 2*sides; round++ {
			for place, side := range order(round, sides) {
				taken[[2]int{side, place}]++
				places[side] += place
			}
			for side := 1; side < sides && round%2 == 0; side++ {
				if places[side] != places[0] {
					t.Errorf("after %d rounds of %d sides, the places add up to %v", round, sides, places)
				}
			}
		}
		for pair, times := range taken {
			if times != 2 {
				t.Errorf("of %d sides, side %d takes place %d %d times, not twice", sides, pair[0], pair[1], times)
			}
		}
	}
}

func TestTimeLeftFollowsEachSidesPace(t *testing.T) {
	runners := []*runner{{turns: 2, spent: 2 * time.Second}, {turns: 1, spent: 10 * time.Second}}
	if got, want := timeLeft(runners, 4), 32*time.Second; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFoldersAreSafeAndDistinct(t *testing.T) {
	sides, err := ParseSides([]string{"../up=a", "Old=b", "old=c", "..=d", "a b*=e"})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"up", "Old", "old-2", "side", "a-b"} {
		if sides[i].Folder != want {
			t.Errorf("%q has the folder %q, want %q", sides[i].Name, sides[i].Folder, want)
		}
	}
}
