package source

import "slices"

// Fork returns a copy of d on which a reader can try its luck. To keep the outcome, assign it to *d.
func (d *Document) Fork() *Document {
	fork := *d
	fork.roles, fork.Skips = slices.Clone(d.roles), slices.Clone(d.Skips)
	fork.Tables, fork.Problems = slices.Clip(d.Tables), slices.Clip(d.Problems)
	fork.HeaderVariants = slices.Clip(d.HeaderVariants)
	return &fork
}
