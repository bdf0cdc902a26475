package dataset

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/vocabulary"
)

const (
	minSizes    = 3 // for each name, on average, before its numbers are taken for a sweep
	minSizeSpan = 4 // the largest over the smallest
)

// argumentMark stands in a command for the number that varies.
const argumentMark = "N"

// Size returns the value that case c has, if that is a number or a size such as "4KB".
func (d *Dimension) Size(c CaseID) (float64, bool) { return ParseSize(d.Value(c)) }

// IsNumbered reports whether the values of d differ only in their digits.
func (d *Dimension) IsNumbered() bool {
	differs := func(value string) bool {
		return vocabulary.WithoutDigits(value) != vocabulary.WithoutDigits(d.Values[1])
	}
	return !slices.ContainsFunc(d.Values[1:], differs)
}

// ParseSize is like ParseLabel, and also takes "10k", "4KB" and the square "64x64", by its side. A multiple
// of bytes is a power of 1024, as it nearly always is in a benchmark's name.
func ParseSize(value string) (float64, bool) {
	if value == "" || value[0] > '9' {
		return 0, false
	}
	if side, other, isShape := strings.Cut(value, "x"); isShape && strings.TrimSpace(side) == strings.TrimSpace(other) {
		value = strings.TrimSpace(side)
	}
	digits := strings.TrimRight(value, " kKMGTiBb")
	v, ok := ParseLabel(digits)
	suffix := strings.ToUpper(strings.TrimSpace(value[len(digits):]))
	if suffix == "" || suffix == "B" {
		return v, ok
	}
	power := float64(strings.IndexByte("KMGT", suffix[0]) + 1)
	switch suffix[1:] {
	case "":
		return v * math.Pow(1000, power), ok && power > 0
	case "B", "I", "IB":
		return v * math.Pow(1024, power), ok && power > 0
	}
	return 0, false
}

// WithSizes returns some dimensions with the sizes in one's names taken out, so that "Encode/4KB"
// is "Encode" at the size "4KB". The two dimensions that replace it belong to no table, whose names stay whole.
func WithSizes(dimensions []*Dimension) []*Dimension {
	for i, d := range dimensions {
		if stem, size := d.splitOnce(); size != nil {
			if slices.ContainsFunc(dimensions, func(other *Dimension) bool { return SameName(other.Name, size.Name) }) {
				size = new(*size)
				size.Name = "argument"
			}
			return slices.Concat(dimensions[:i], []*Dimension{stem, size}, dimensions[i+1:])
		}
	}
	return dimensions
}

// A sizeSplit remembers what splitSizes returned, since every metric's table and chart asks.
type sizeSplit struct {
	once       sync.Once
	stem, size *Dimension
}

func (d *Dimension) splitOnce() (stem, size *Dimension) {
	s := cmp.Or(d.sizes, &sizeSplit{})
	s.once.Do(func() { s.stem, s.size = splitSizes(d) })
	return s.stem, s.size
}

// splitSizes returns nil unless most of a dimension's names belong to sweeps over a size.
func splitSizes(d *Dimension) (stem, size *Dimension) {
	if len(d.Values) <= minSizes || d.Context && d.Name != Section {
		return nil, nil
	}
	stem, size = &Dimension{Name: d.Name}, &Dimension{Name: "size"}
	stem.intern("")
	size.intern("")
	stems, sizes := make([]uint32, len(d.Values)), make([]uint32, len(d.Values))
	sized, swept := 0, map[uint32]bool{}
	for code, name := range d.Values {
		rest, text := cutSize(name)
		if text == "" && 3*(code-sized) > len(d.Values) {
			return nil, nil
		}
		stems[code], sizes[code] = stem.intern(rest), size.intern(text)
		if text != "" {
			sized++
			swept[stems[code]] = true
		}
	}
	// The arguments of one command may well count up in ones, as threads do.
	isScan := len(stem.Values) == 2 && strings.Contains(stem.Values[1], " "+argumentMark+" ")
	if sized < minSizes*len(swept) || !isScan && !areSizes(size.Values[1:]) {
		return nil, nil
	}
	if isScan {
		size.Name = argumentMark
	}
	for c, code := range d.codes.All() {
		stem.codes.Set(c, stems[code])
		size.codes.Set(c, sizes[code])
	}
	return stem, size
}

// cutSize takes out of a name a size that is in brackets or an argument of a command, or else the
// last part between slashes that is one, or else its last word.
func cutSize(name string) (rest, size string) {
	isSize := func(text string) bool {
		_, ok := ParseSize(text)
		return ok && text[0] >= '0'
	}
	if isSize(name) {
		return name, ""
	}
	const closings = `)]"'`
	if open := strings.LastIndexAny(name, "(["); open > 0 && isSize(strings.TrimRight(name[open+1:], closings)) {
		return strings.Trim(name[:open], ` "'`), strings.TrimRight(name[open+1:], closings)
	}
	words := strings.Split(name, " ")
	if i := slices.IndexFunc(words, isSize); i > 0 && i < len(words)-1 {
		size, words[i] = words[i], argumentMark
		return strings.Join(words, " "), size
	}
	for end := len(name); ; {
		slash := strings.LastIndexByte(name[:end], '/')
		if slash < 1 {
			break
		}
		if isSize(name[slash+1 : end]) {
			return name[:slash] + name[end:], name[slash+1 : end]
		}
		end = slash
	}
	if joint := strings.LastIndexAny(name, "_- :="); joint > 0 && isSize(name[joint+1:]) {
		return name[:joint], name[joint+1:]
	}
	return name, ""
}

// areSizes tells sizes from the numbers of cases, which count up in ones.
func areSizes(values []string) bool {
	least, most := math.Inf(1), 0.0
	for _, value := range values {
		v, _ := ParseSize(value)
		least, most = min(least, v), max(most, v)
	}
	return len(values) >= minSizes && most >= minSizeSpan*least && most-least >= 1.5*float64(len(values))
}
