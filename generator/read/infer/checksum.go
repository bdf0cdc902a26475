package infer

import (
	"strings"

	"benchbook/generator/dataset"
)

// This file keeps the checksums by which a program shows that it did its work, for other files to be held to.

// isChecksumOfWork leaves out a digest or a UUID, which is as often of a build or a run.
func (c *column) isChecksumOfWork() bool {
	return c.role == Ignored && c.words.EndIn(" checksum ") && c.isChecksum()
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
