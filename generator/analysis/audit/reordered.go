package audit

import "benchbook/generator/read"

const (
	// maxReordered is more rows than people paste and sort by hand. The search remembers every row.
	maxReordered = 5000
	// weighedRows of a reordered block are enough to judge it by, and keep its odds within range.
	weighedRows = 40
)

// findReordered returns, by file, the runs of rows that hold exactly the rows of an earlier run in
// another order.
func (f *copyFinder) findReordered(files []*read.File) map[*read.File][]block {
	var places []place
	var owners []*read.File
	sums := []uint64{0} // of the hashes before each place, so that a run's sum ignores its order
	for _, file := range files {
		for _, t := range file.Tables {
			hashes := make([]uint64, t.Len())
			hashRows(hashes, t, 0)
			for row, hash := range hashes {
				places, owners = append(places, place{t, row}), append(owners, file)
				sums = append(sums, sums[len(sums)-1]+hash)
			}
		}
	}
	firsts, originals := make(map[uint64]int, len(places)), make([]int, len(places))
	for i := range places {
		hash := sums[i+1] - sums[i]
		if _, ok := firsts[hash]; !ok {
			firsts[hash] = i
		}
		originals[i] = firsts[hash]
	}
	blocks := map[*read.File][]block{}
	for start := 0; start < len(places); {
		end, from := start, start
		for end < len(places) && originals[end] < start && places[end].table == places[start].table {
			end, from = end+1, min(from, originals[end])
		}
		n := end - start
		isWhole := n > 1 && from+n <= start && places[from].table == places[from+n-1].table
		if isWhole && sums[from+n]-sums[from] == sums[end]-sums[start] {
			if b := (block{places[start], places[from], n}); f.isReorderedCopy(b) {
				blocks[owners[start]] = append(blocks[owners[start]], b)
			}
		}
		start = max(end, start+1)
	}
	return blocks
}

// isReorderedCopy allows for all the orders in which the rows could have matched by chance.
func (f *copyFinder) isReorderedCopy(b block) bool {
	weighed, enough := min(b.rows, weighedRows), blockOdds*float64(f.rows)
	for i := range weighed {
		enough *= float64(b.rows - i)
	}
	return f.judge(b.copy.table).odds(b.copy.row, weighed, blockNoise, enough) >= enough
}
