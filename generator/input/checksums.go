package input

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// tellingDigits are too many for two checksums to share by chance.
const tellingDigits = 4

// failChangedChecksums fails the cases whose checksum is not the first file's. Some other case must
// have kept its own, since two programs, or two seeds, may well sum up their work differently.
func failChangedChecksums(readings []*reading) {
	var first map[measurement]string
	for i, r := range readings {
		t := r.onlyTable()
		if t == nil || t.Checksums == nil || r.ignores(t.Checksums.Header) {
			continue
		}
		if i == 0 {
			first = map[measurement]string{}
		}
		changed, someAgree := map[dataset.CaseID]bool{}, false
		for id, sum := range t.Checksums.ByCase {
			m := measurementOf(t.Labels(id), t.Checksums.Header)
			switch sum = strings.TrimPrefix(strings.ToLower(sum), "0x"); {
			case sum == "" || sum == dataset.VariedChecksum:
			case i == 0:
				first[m] = sum
			case first[m] == sum:
				someAgree = someAgree || len(strings.TrimLeft(sum, "0")) >= tellingDigits
			case first[m] != "":
				changed[id] = true
			}
		}
		if someAgree && len(changed) > 0 {
			voidCases(t, changed)
		}
	}
}

func (r *reading) ignores(header string) bool {
	return slices.ContainsFunc(r.data.Ignore, func(name string) bool { return dataset.SameName(name, header) })
}

func voidCases(t *dataset.Table, cases map[dataset.CaseID]bool) {
	for _, c := range t.Columns {
		for row := range c.All() {
			if cases[t.Cases[row]] {
				c.Void(row, dataset.OtherAnswer)
			}
		}
	}
}
