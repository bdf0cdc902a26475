package archive

import (
	"bytes"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"

	"benchbook/generator"
)

// This file looks for a recorded value among the numbers in the raw files, whatever they are read as.

// isWritten reports whether the median of some runs could be value, going by the numbers in the raw
// files alone. They may be written with another prefix of their unit.
func (r *review) isWritten(value float64, runs int) bool {
	const widestPrefix = 9
	written := r.written()
	has := func(v float64) bool {
		i, _ := slices.BinarySearch(written, v*(1-tolerance))
		return i < len(written) && agree(written[i], v)
	}
	for exponent := -widestPrefix; exponent <= widestPrefix; exponent += 3 {
		v := math.Abs(value) * math.Pow10(exponent)
		if has(v) {
			return true
		}
		if runs == 0 || runs%2 == 1 {
			continue
		}
		// An even number of runs has its median halfway between two of them, which lie close by.
		above, _ := slices.BinarySearch(written, v)
		for i := above - 1; i >= 0; i-- {
			if has(2*v - written[i]) {
				return true
			}
		}
	}
	return false
}

// numbersIn returns the sizes of the numbers in some files, with either decimal mark.
func numbersIn(files fs.FS, names []string) (numbers []float64) {
	number := regexp.MustCompile(`\.?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?`)
	spaced := regexp.MustCompile(`\b\d{1,3}(?:[\p{Zs}'_]\d{3})+(?:[.,]\d+)?`)
	space := regexp.MustCompile(`[\p{Zs}'_]`)
	clock := regexp.MustCompile(`\d+(?::\d\d){1,2}(?:\.\d+)?`)
	comma, point := []byte(","), []byte(".")
	for _, name := range names {
		text, _ := fs.ReadFile(files, name) // one that is unreadable has failed its checksum
		matches := number.FindAll(text, -1)
		for _, match := range spaced.FindAll(text, -1) {
			matches = append(matches, space.ReplaceAll(match, nil))
		}
		for _, match := range clock.FindAll(text, -1) {
			seconds := 0.0
			for part := range bytes.SplitSeq(match, []byte(":")) {
				v, _ := strconv.ParseFloat(string(part), 64) // it matched digits
				seconds = 60*seconds + v
			}
			numbers = append(numbers, seconds)
		}
		for _, match := range matches {
			// A comma may part two cells, group thousands or mark the decimals.
			readings := bytes.Split(match, comma)
			readings = append(readings, bytes.ReplaceAll(match, comma, nil))
			readings = append(readings, bytes.ReplaceAll(bytes.ReplaceAll(match, point, nil), comma, point))
			for _, reading := range readings {
				if v, err := strconv.ParseFloat(string(reading), 64); err == nil {
					numbers = append(numbers, v)
				}
			}
		}
	}
	return numbers
}

// numbersRead returns the sizes of the values as read, before any stage converts them. Unlike numbersIn,
// it sees into profiles and compressed files.
func numbersRead(run *generator.Run) (numbers []float64) {
	in, _ := (&generator.Run{Files: run.Files, Experiment: run.Experiment}).Read() // a refusal is reported elsewhere
	for _, file := range in.Files {
		for _, t := range file.Tables {
			for _, column := range t.Columns {
				for _, v := range column.All() {
					numbers = append(numbers, math.Abs(v))
				}
			}
		}
	}
	return numbers
}
