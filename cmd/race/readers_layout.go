package main

import (
	varint "encoding/binary"
	"fmt"
	"os"
	"strconv"
	"strings"
)

// A layout is a file with one record for each case.
type layout struct {
	head, tail string
	record     func(text []byte, m *maker, c int, side string) []byte // appends to text
}

// parseLayout reads a file of readers.txtar.
func parseLayout(template string) layout {
	head, rest, _ := strings.Cut(template, "<<<\n")
	record, tail, _ := strings.Cut(rest, ">>>\n")
	return layout{head, tail, func(text []byte, m *maker, c int, side string) []byte {
		return append(text, os.Expand(record, func(variable string) string {
			variable, width, isAligned := strings.Cut(variable, ",")
			if isAligned {
				return fmt.Sprintf("%"+width+"s", m.value(variable, c, side))
			}
			return m.value(variable, c, side)
		})...)
	}}
}

// value returns what a variable of a layout stands for in case c. Times differ at each use.
func (m *maker) value(variable string, c int, side string) string {
	time := func(factor float64, decimals int) string {
		return strconv.FormatFloat(factor*m.time(c, side), 'f', decimals, 64)
	}
	switch variable {
	case "name":
		return operation(c)
	case "caller":
		return operation(m.caller(c))
	case "n":
		return strconv.Itoa(c + 1)
	case "size":
		return strconv.Itoa(size(c))
	case "count":
		return time(1, 0)
	case "time":
		return time(1, 2)
	case "exact":
		return time(1, -1)
	case "low":
		return time(0.8, 2)
	case "high":
		return time(1.2, 2)
	case "error":
		return time(0.02, 2)
	case "comma":
		return ","[:min(c, 1)]
	}
	panic("a layout has the unknown variable " + variable)
}

func operation(c int) string { return fmt.Sprintf("Operation%06d", c) }

// caller returns a case no later than c, and most often one of the first few.
func (m *maker) caller(c int) int { return min(c, int(3*m.random.ExpFloat64())) }

// pprofLayout gives each case a function, a location and some samples that end in it. The fields of
// a protocol buffer may come in any order, so the profile is never held whole.
func pprofLayout() layout {
	// Field numbers, from profile.proto.
	const sampleType, sample, location, function, stringTable = 1, 2, 4, 5, 6
	const stack, values, line = 1, 2, 4
	field := func(to []byte, number byte, content []byte) []byte {
		return append(varint.AppendUvarint(append(to, number<<3|2), uint64(len(content))), content...)
	}
	pair := func(first, second int) []byte {
		return varint.AppendUvarint(append(varint.AppendUvarint([]byte{1 << 3}, uint64(first)), 2<<3), uint64(second))
	}
	head := field(nil, sampleType, pair(1, 2))
	known := []string{"", "cpu", "nanoseconds"}
	for _, s := range known {
		head = field(head, stringTable, []byte(s))
	}
	return layout{head: string(head), record: func(data []byte, m *maker, c int, side string) []byte {
		id := c + 1
		data = field(data, stringTable, []byte("example.com/store.(*Table)."+operation(c)))
		data = field(data, function, pair(id, len(known)+c))
		data = field(data, location, field(pair(id, 0), line, pair(id, 12)))
		for depth := 4; depth < 44; depth++ {
			ids := varint.AppendUvarint(nil, uint64(id))
			for range depth {
				ids = varint.AppendUvarint(ids, uint64(m.caller(c)+1))
			}
			data = field(data, sample, field(field(nil, stack, ids), values, varint.AppendUvarint(nil, uint64(m.time(c, side)))))
		}
		return data
	}}
}
