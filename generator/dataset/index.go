package dataset

import "encoding/binary"

// A tupleIndex numbers lists of codes in order of first appearance. Trailing zeros do not count,
// so a list keeps its number when dimensions are added.
type tupleIndex struct {
	// Nearly all lists pack into a word, which spares a million cases their strings.
	short map[uint64]uint32
	long  map[string]uint32
	key   []byte
}

func (x *tupleIndex) len() int { return len(x.short) + len(x.long) }

func (x *tupleIndex) number(codes []uint32) (n uint32, isNew bool) {
	for len(codes) > 0 && codes[len(codes)-1] == 0 {
		codes = codes[:len(codes)-1]
	}
	x.key = x.key[:0]
	for _, code := range codes {
		x.key = binary.AppendUvarint(x.key, uint64(code))
	}
	if x.short == nil {
		x.short, x.long = map[uint64]uint32{}, map[string]uint32{}
	}
	var word [8]byte
	var known bool
	if copy(word[:], x.key) == len(x.key) {
		key := binary.LittleEndian.Uint64(word[:])
		if n, known = x.short[key]; !known {
			n = uint32(x.len())
			x.short[key] = n
		}
	} else if n, known = x.long[string(x.key)]; !known {
		n = uint32(x.len())
		x.long[string(x.key)] = n
	}
	return n, !known
}
