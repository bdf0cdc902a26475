package trend

import (
	"math"
	"slices"
)

const (
	// undoneShare is the most that may be left of a change that counts as undone.
	undoneShare = 0.2
	// maxUndone caps that, as the ruler measures. A fifth of a hundredfold regression is still 2.5×.
	maxUndone = 0.1
	// maxMatched is how many earlier changes a later one is tried against, which keeps time linear.
	maxMatched = 50
)

// findUndone sets how much of each change remains. A change of about the size of an earlier one the
// other way undoes that one. Any other, and what is over, takes back from the latest ones first.
func (s *Series) findUndone(threshold float64) {
	open := map[bool][]*Change{} // by whether they rose
	for _, later := range s.Changes {
		later.Remains, later.Undone = later.After.Value, nil
		others := open[!later.rose()]
		back := later.left()
		for i := len(others) - 1; i >= max(0, len(others)-maxMatched); i-- {
			if c := others[i]; math.Abs(c.left()-back) <= negligible(c.left()) {
				c.Remains, c.Undone, back = c.Before.Value, later, back-c.left()
				others = slices.Delete(others, i, i+1)
				break
			}
		}
		for back > threshold && len(others) > 0 {
			c := others[len(others)-1]
			back -= c.takeBack(back)
			whole := math.Abs(s.ruler.measureOne(c.After.Value) - s.ruler.measureOne(c.Before.Value))
			if c.left() >= negligible(whole) && exceeds(c.Before.Value, c.Remains, threshold) {
				break
			}
			c.Remains, c.Undone = c.Before.Value, later
			others = others[:len(others)-1]
		}
		open[!later.rose()], open[later.rose()] = others, append(open[later.rose()], later)
	}
}

// negligible returns how much may be left of a change of some size that counts as undone.
func negligible(size float64) float64 { return min(undoneShare*size, maxUndone) }

// left returns the size of what remains of c, as its series' ruler measures.
func (c *Change) left() float64 {
	r := c.Series.ruler
	return math.Abs(r.measureOne(c.Remains) - r.measureOne(c.Before.Value))
}

// takeBack lessens what remains of c by up to some size, and returns by how much.
func (c *Change) takeBack(size float64) float64 {
	r := c.Series.ruler
	size = min(size, c.left())
	c.Remains = r.value(r.measureOne(c.Remains) - math.Copysign(size, c.After.Value-c.Before.Value))
	return size
}
