package audit

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/unit"
)

const (
	// maxAnchors bounds the index. In larger inputs it has every so many rows, so a block must be
	// longer than that to be sure of being found.
	maxAnchors = 1 << 15
	// A block is a copy if the odds against chance are this many times the rows that were searched.
	blockOdds = 1e4
	// A whole file has had only one chance to match each other file, so less is enough.
	fileOdds = 50
	// How closely honest runs are taken to agree: the steadiest few rows, and a file as a whole.
	blockNoise, fileNoise = 0.003, 0.03
)

// A place is a row of a table.
type place struct {
	table *dataset.Table
	row   int
}

// A block is a run of rows that equal an earlier run.
type block struct {
	copy, original place
	rows           int
}

// An anchor is a row that later ones are matched against, by the hash of it and the next.
type anchor struct {
	place
	key uint64
}

type copyFinder struct {
	rows    int // in all files
	stride  int
	anchors []anchor
	index   dataset.Index
	filter  []uint64 // a bit for each anchor, which spares most rows the index
	judges  map[*dataset.Table]*judge
}

func findCopies(files []*read.File, rows int, censor Censor) (findings []Finding) {
	f := &copyFinder{rows: rows}
	f.stride = 1 + f.rows/maxAnchors
	f.anchors = make([]anchor, 0, f.rows/f.stride+len(files))
	f.index.Reserve(f.rows / f.stride)
	f.filter = make([]uint64, 1<<bits.Len(uint(f.rows/f.stride/2)))
	firsts := map[uint64]*read.File{}
	var reordered map[*read.File][]block
	if f.rows <= maxReordered {
		reordered = f.findReordered(files)
	}
	for _, file := range files {
		if len(file.Tables) == 0 {
			continue
		}
		last := file.Tables[len(file.Tables)-1]
		key := pairHash(rowHash(file.Tables[0], 0), rowHash(last, last.Len()-1)) + uint64(rowCount(file))
		if twin := firsts[key]; twin == nil {
			firsts[key] = file
		} else if f.sameFile(file, twin, len(files)) {
			findings = append(findings, describeTwin(file, twin, len(files), censor))
			continue
		}
		var blocks []block
		for _, t := range file.Tables {
			blocks = append(blocks, f.scan(t)...)
		}
		if blocks == nil {
			blocks = reordered[file]
		}
		if blocks != nil {
			findings = append(findings, describeBlocks(file, blocks, censor))
		}
	}
	return findings
}

func rowCount(file *read.File) (n int) {
	for _, t := range file.Tables {
		n += t.Len()
	}
	return n
}

// hashedRows are hashed together, a column at a time, which is several times as quick as by row.
const hashedRows = 1024

func hashRows(hashes []uint64, t *dataset.Table, first int) {
	clear(hashes)
	for _, c := range t.Columns {
		name := dataset.HashText(c.Name)
		for row, v := range c.Between(first, first+len(hashes)) {
			hashes[row-first] = pairHash(hashes[row-first], name^math.Float64bits(v))
		}
	}
}

func rowHash(t *dataset.Table, row int) uint64 {
	var hash [1]uint64
	hashRows(hash[:], t, row)
	return hash[0]
}

func pairHash(a, b uint64) uint64 {
	high, low := bits.Mul64(bits.RotateLeft64(a, 23)^b, 0x9e3779b97f4a7c15)
	return high ^ low
}

// equal reports whether two rows have the same values of the same metrics.
func equal(a, b place) bool {
	others := b.table.Columns
	for _, c := range a.table.Columns {
		if !c.Has(a.row) {
			continue
		}
		i := slices.IndexFunc(others, func(other *dataset.Column) bool { return other.Has(b.row) })
		if i < 0 || others[i].Value(b.row) != c.Value(a.row) || others[i].Name != c.Name {
			return false
		}
		others = others[i+1:]
	}
	return !dataset.HasValues(others, b.row)
}

func (p place) plus(rows int) place { return place{p.table, p.row + rows} }

// scan indexes a table and returns its blocks that copy anything indexed before them.
func (f *copyFinder) scan(t *dataset.Table) (blocks []block) {
	settled, untilAnchor := 0, 0 // rows before settled are in an earlier match
	filter, hashes := f.filter, make([]uint64, min(t.Len(), hashedRows+1))
	for row := range t.Len() - 1 {
		at := row % hashedRows
		if at == 0 {
			hashRows(hashes[:min(len(hashes), t.Len()-row)], t, row)
		}
		key := pairHash(hashes[at], hashes[at+1])
		word, bit := &filter[key>>6&uint64(len(filter)-1)], uint64(1)<<(key&63)
		if untilAnchor--; row < settled || *word&bit == 0 && untilAnchor > 0 {
			continue
		}
		isAnchor := func(n uint32) bool { return f.anchors[n].key == key }
		original, known := f.index.Find(key, isAnchor)
		switch {
		case known:
			b := extend(place{t, row}, f.anchors[original].place, settled)
			if settled = b.copy.row + b.rows; f.isCopy(b) {
				blocks = append(blocks, b)
			}
		case untilAnchor <= 0:
			f.index.Intern(key, isAnchor)
			f.anchors, untilAnchor = append(f.anchors, anchor{place{t, row}, key}), f.stride
			*word |= bit
		}
	}
	return blocks
}

// extend grows a match both ways, but not back past floor.
func extend(copy, original place, floor int) block {
	for copy.row > floor && original.row > 0 && equal(copy.plus(-1), original.plus(-1)) {
		copy, original = copy.plus(-1), original.plus(-1)
	}
	n, most := 0, min(copy.table.Len()-copy.row, original.table.Len()-original.row)
	for n < most && equal(copy.plus(n), original.plus(n)) {
		n++
	}
	return block{copy, original, n}
}

func (f *copyFinder) judge(t *dataset.Table) *judge {
	if f.judges == nil {
		f.judges = map[*dataset.Table]*judge{}
	}
	if f.judges[t] == nil {
		f.judges[t] = newJudge(t)
	}
	return f.judges[t]
}

func (f *copyFinder) isCopy(b block) bool {
	enough := blockOdds * float64(f.rows)
	return math.Pow(maxRowOdds, float64(b.rows)) >= enough &&
		f.judge(b.copy.table).odds(b.copy.row, b.rows, blockNoise, enough) >= enough
}

func (f *copyFinder) sameFile(file, twin *read.File, files int) bool {
	odds, enough := 1.0, fileOdds*float64(files)
	return slices.EqualFunc(file.Tables, twin.Tables, func(t, other *dataset.Table) bool {
		odds *= f.judge(t).odds(0, t.Len(), fileNoise, enough)
		return t.Len() == other.Len() && extend(place{t, 0}, place{other, 0}, 0).rows == t.Len()
	}) && odds >= enough
}

func (p place) lines(rows int) (lines []int) {
	for _, line := range p.table.Lines[p.row:][:rows] {
		lines = append(lines, int(line))
	}
	return lines
}

func describeTwin(file, twin *read.File, files int, censor Censor) Finding {
	original := censor.Source(twin.Source).Public
	f := Finding{Kind: Copy, Source: file.Source,
		Message: "Every result equals that in " + original + " digit for digit, so the two files hold the same runs."}
	for _, t := range file.Tables {
		f.Lines = append(f.Lines, place{t, 0}.lines(t.Len())...)
	}
	f.exclusion = exclusion{reason: "A copy of " + original, file: file, conditions: []string{selection(file.Source, 0, nil)}}
	if files == 2 {
		f.exclusion.advice = "If the files are meant to be compared, one path is wrong. If they are repeats:"
	}
	return f
}

func describeBlocks(file *read.File, blocks []block, censor Censor) Finding {
	const maxTold = 3
	f := Finding{Kind: Copy, Source: file.Source}
	var originals []string
	for _, b := range blocks {
		f.Lines = append(f.Lines, b.copy.lines(b.rows)...)
		if len(originals) > maxTold {
			continue
		}
		rows, from := b.rows, b.original.table
		if from == b.copy.table {
			rows = min(rows, b.copy.row-b.original.row) // pasted several times over
		}
		text := "lines " + dataset.Span{First: int(from.Lines[b.original.row]), Last: int(from.Lines[b.original.row+rows-1])}.String()
		if from.Sources[0] != file.Source {
			text += " of " + censor.Source(from.Sources[0]).Public
		} else if from.Title != "" && from.Title != b.copy.table.Title && censor.Allows(from.Title) {
			text += ", under " + strconv.Quote(from.Title)
		}
		if !slices.Contains(originals, text) {
			originals = append(originals, text)
		}
	}
	if len(originals) > maxTold {
		originals[maxTold] = "and others"
	}
	f.Message = fmt.Sprintf("%s repeat earlier ones digit for digit (%s), so they are not runs of their own.",
		unit.Plural(len(f.Lines), "row"), strings.Join(originals, "; "))
	// Only lines tell the block from rows that tie with earlier ones by chance.
	f.exclusion = exclusion{reason: "Pasted again", file: file, guard: "is_copy && "}
	for _, b := range blocks {
		for i := range b.rows {
			f.exclusion.rows = append(f.exclusion.rows, b.copy.plus(i))
		}
	}
	return f
}
