package table

import (
	"encoding/binary"
	"unsafe"

	"benchbook/generator/dataset"
)

// A caseCache numbers the combinations of labels as they are written, so that each is tidied and
// interned once rather than on every row.
type caseCache struct {
	index dataset.Index
	keys  []byte // end to end
	ends  []int  // of each key, after a first 0
}

func (c *caseCache) key(n uint32) string { return asText(c.keys[c.ends[n]:c.ends[n+1]]) }

// number returns the number of a row's labels.
func (c *caseCache) number(labels []*column, cells []string) dataset.CaseID {
	if c.ends == nil {
		c.ends = []int{0}
	}
	keys := c.keys
	for _, label := range labels {
		keys = appendKey(keys, cells[label.index])
	}
	key := asText(keys[len(c.keys):])
	n, isNew := c.index.Number(dataset.HashText(key), func(n uint32) bool { return c.key(n) == key })
	if c.keys = keys[:len(c.keys)]; isNew {
		c.keys, c.ends = dataset.Reserve(keys, 2*len(key)), append(c.ends, len(keys))
	}
	return dataset.CaseID(n)
}

func (c *caseCache) reset() {
	c.index.Reset()
	c.keys, c.ends = c.keys[:0], c.ends[:1]
}

// appendKey adds a cell to a key that stands for several, in a way that cutKey can undo.
func appendKey(key []byte, cell string) []byte {
	return append(binary.AppendUvarint(key, uint64(len(cell))), cell...)
}

func cutKey(key string) (cell, rest string) {
	length, size := binary.Uvarint([]byte(key[:min(len(key), binary.MaxVarintLen64)]))
	return key[size : size+int(length)], key[size+int(length):]
}

// asText does not copy, so the text is valid only until b changes.
func asText(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
