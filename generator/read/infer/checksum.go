package infer

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/vocabulary"
)

// This file keeps the checksums by which a program shows that it did its work, for other files to be held to.

// isChecksumOfWork leaves out one that may be of a build, may be rounded, or may add up a count of loops that varies.
func (c *column) isChecksumOfWork() bool {
	isLoopCount := func(other *column) bool { return other.words.Any(vocabulary.LoopCounts) && !other.constant }
	return c.role == Ignored && c.words.Without(" result output ").Are(" checksum ") &&
		c.isChecksum() && c.fractions == 0 && !c.survey.has(isLoopCount)
}

// withChecksum returns the checksum of a case, given that of its earlier runs and that of one more.
func withChecksum(known, next string) string {
	switch known {
	case next:
		return known
	case "":
		return strings.Clone(next)
	}
	return dataset.VariedChecksum
}

func (w *Writer) writeChecksums(b *Batch) {
	if w.plan.checksum == nil {
		return
	}
	t := w.table
	if t.Checksums == nil {
		t.Checksums = &dataset.Checksums{Header: strings.Clone(w.plan.checksum.header), ByCase: map[dataset.CaseID]string{}}
	}
	for _, id := range b.rows {
		written := b.written[id]
		t.Checksums.ByCase[written] = withChecksum(t.Checksums.ByCase[written], b.cases[id].checksum)
	}
}
