package doubt

import (
	"fmt"

	"benchbook/generator/dataset"
)

// pairedByOrder stands beside every case whose name was matched with an old run's "host 2" by its place.
func pairedByOrder(in Input) (doubts List) {
	const message = "Older runs number their values of %s and do not name them, so they were matched with later " +
		"runs by their order in the file. If that order changed, their series are mixed."
	for _, name := range in.PairedByOrder {
		d, cases := in.Pool.Table.FindDimension(name), map[dataset.CaseID]bool{}
		if d == nil {
			continue
		}
		for _, id := range in.Pool.Cases {
			cases[id] = d.Value(id) != ""
		}
		doubts = append(doubts, &Doubt{Kind: Guessed, Message: fmt.Sprintf(message, name), cases: cases})
	}
	return doubts
}
