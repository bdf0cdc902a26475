package table

import (
	"encoding/binary"
	"unsafe"

	"benchbook/generator/dataset"
)

// A caseCache numbers the combinations of labels as they are written, so that each is tidied and
// interned once rather than on every row.
type caseCache struct {
	index   dataset.Index
	keys    keyList // by number
	waiting keyList
}

// maxWaiting keys are looked up together, so that the processor waits for several at once.
const maxWaiting = 128

type keyList struct {
	text []byte // end to end
	ends []int
}

func (l *keyList) at(n uint32) string {
	start := 0
	if n > 0 {
		start = l.ends[n-1]
	}
	return asText(l.text[start:l.ends[n]])
}

func (l *keyList) reset() { l.text, l.ends = l.text[:0], l.ends[:0] }

// add puts a row's labels among those that wait, and returns their place there.
func (c *caseCache) add(labels []*column, cells []string) dataset.CaseID {
	text := c.waiting.text
	for _, label := range labels {
		text = appendKey(text, cells[label.index])
	}
	c.waiting.text, c.waiting.ends = text, append(c.waiting.ends, len(text))
	return dataset.CaseID(len(c.waiting.ends) - 1)
}

// number replaces places among the waiting labels by their numbers.
func (c *caseCache) number(places []dataset.CaseID) {
	var hashes [maxWaiting]uint64
	var numbers [maxWaiting]dataset.CaseID
	for i := range c.waiting.ends {
		hashes[i] = dataset.HashText(c.waiting.at(uint32(i)))
	}
	for i := range c.waiting.ends {
		key := c.waiting.at(uint32(i))
		n, isNew := c.index.Intern(hashes[i], func(n uint32) bool { return c.keys.at(n) == key })
		if numbers[i] = dataset.CaseID(n); isNew {
			c.keys.text = append(dataset.Reserve(c.keys.text, len(key)), key...)
			c.keys.ends = append(c.keys.ends, len(c.keys.text))
		}
	}
	for i, place := range places {
		places[i] = numbers[place]
	}
	c.waiting.reset()
}

func (c *caseCache) reset() {
	c.index.Reset()
	c.keys.reset()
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
