package profile

import "encoding/binary"

// How a protocol buffer's field is laid out.
const (
	varint    = 0
	fixed64   = 1
	delimited = 2
	fixed32   = 5
)

// A field is one of a protocol buffer's message.
type field struct {
	number, layout uint64
	content        string // a varint's bytes, or what a length stands before
}

// cutField returns the field that a message starts with. It reports false if that is damaged.
func cutField(message string) (f field, rest string, ok bool) {
	tag, message, ok := cutVarint(message)
	if !ok {
		return f, "", false
	}
	var size uint64
	switch f.number, f.layout = tag>>3, tag&7; f.layout {
	case varint:
		_, rest, ok = cutVarint(message)
		size = uint64(len(message) - len(rest))
	case delimited:
		size, message, ok = cutVarint(message)
	case fixed64:
		size = 8
	case fixed32:
		size = 4
	default:
		ok = false
	}
	if !ok || size > uint64(len(message)) {
		return f, "", false
	}
	f.content = message[:size]
	return f, message[size:], true
}

// appendNumbers appends the numbers in a repeated field, whether or not they are packed.
func (f field) appendNumbers(numbers []uint64) (_ []uint64, ok bool) {
	ok = f.layout == varint || f.layout == delimited
	for rest := f.content; ok && rest != ""; {
		var number uint64
		number, rest, ok = cutVarint(rest)
		numbers = append(numbers, number)
	}
	return numbers, ok
}

func cutVarint(s string) (value uint64, rest string, ok bool) {
	value, size := binary.Uvarint([]byte(s[:min(len(s), binary.MaxVarintLen64)]))
	return value, s[max(size, 0):], size > 0
}
