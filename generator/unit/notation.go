package unit

// A Notation is one of the ways in which Format shows values of a unit. A script that must print
// values as Format does needs no other knowledge of the unit.
type Notation struct {
	From   float64 // the least size that takes it; 0 for the first
	Factor float64 // shown value over given value
	Suffix string  // what follows the number
}

// Notations lists those of u, smallest first.
func Notations(u Unit) (notations []Notation) {
	ladder, factor, _ := ladderOf(u)
	for i, r := range ladder {
		size := r.factor / factor
		s := ScaleFor(u, size)
		m := Notation{Factor: s.Factor, Suffix: s.prefix + s.Format(0)[len("0"):]}
		if i > 0 {
			m.From = size * 0.99995
		}
		notations = append(notations, m)
	}
	return notations
}
