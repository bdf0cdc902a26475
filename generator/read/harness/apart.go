package harness

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

const (
	commandShape  = "$" // of the last command before an output
	loneWordShape = " " // of any line that is one word
)

const (
	commandDimension = "command"
	partDimension    = "part"
)

// An output is what one run of a tool printed: the rows up to where a case comes again.
type output struct {
	first, end int             // rows
	above      map[string]line // the last free line of each shape that stands before it
	shapes     []string        // in order
	recurs     bool            // one of its cases is in another output too
}

type line struct {
	number int
	text   string
}

// TellApart keeps outputs that titles do not separate from passing for repeats, where each has a
// line above it and those differ, as commands or "Testing /users" and "Testing /orders" do.
// The words that differ become their section. The table's rows must be in line order.
func TellApart(doc *source.Document, t *dataset.Table) {
	dimension := dataset.Section
	// A section that only some commands had would keep them from being compared with the rest.
	if t.FindDimension(commandDimension) != nil {
		dimension = commandDimension
	}
	// Outputs may differ in two ways, such as in their database and their machine.
	if tellApartIn(doc, t, dimension) {
		tellApartIn(doc, t, partDimension)
	}
	tellHostsApart(doc, t)
}

// tellApartIn reports whether lines of some shape set outputs apart, and if so labels them in a dimension.
func tellApartIn(doc *source.Document, t *dataset.Table, dimension string) bool {
	if !hasRepeats(t) {
		return false
	}
	outputs, allHaveLines := findOutputs(doc, t)
	shapes := []string{commandShape}
	if allHaveLines {
		shapes = append(shapes, outputs[len(outputs)-1].shapes...)
	}
	for _, shape := range shapes {
		lines := slice.Map(outputs, func(o output) string { return o.above[shape].text })
		if shape == commandShape {
			// One command may print several outputs.
			for i := 1; i < len(lines); i++ {
				lines[i] = cmp.Or(lines[i], lines[i-1])
			}
		}
		if !slices.Contains(lines, "") && separates(t, outputs, lines) {
			names := ownWords(publishable(lines))
			if dimension == partDimension && slices.ContainsFunc(names, isGapped) {
				names = numbered(lines)
			}
			labelOutputs(t, outputs, dimension, names)
			for _, o := range outputs {
				if n := o.above[shape].number; n > 0 {
					doc.Claim(n, source.Note)
				}
			}
			return true
		}
	}
	return false
}

// isGapped reports whether so much of a name was hidden that it no longer reads as one.
func isGapped(name string) bool { return strings.Count(name, privacy.Omitted) > 1 }

// numbered gives each distinct line a number.
func numbered(lines []string) []string {
	numbers := map[string]int{}
	return slice.Map(lines, func(line string) string {
		numbers[line] = cmp.Or(numbers[line], len(numbers)+1)
		return strconv.Itoa(numbers[line])
	})
}

// NamesAbove names some tables, given the lines of their headers, by the words that differ in lines of one
// shape above them. It returns nil if there are no such lines.
func NamesAbove(doc *source.Document, headers []int) []string {
	const reach = 8 // lines
	if len(headers) < 2 {
		return nil
	}
	outputs := make([]output, len(headers))
	for i, header := range headers {
		for n := max(1, header-reach); n < header; n++ {
			if doc.IsFree(n) {
				outputs[i].add(n, withoutRunNumber(strings.TrimSpace(doc.Line(n))))
			} else if doc.Role(n) == source.Result {
				outputs[i] = output{}
			}
		}
	}
	for _, shape := range outputs[0].shapes {
		lines := slice.Map(outputs, func(o output) string { return o.above[shape].text })
		if shape != commandShape && !slices.Contains(lines, "") && len(slices.Compact(slices.Clone(lines))) > 1 {
			return slice.Map(ownWords(publishable(lines)), func(name string) string { return strings.Trim(name, "<>[],") })
		}
	}
	return nil
}

// withoutRunNumber cuts the number from "run 3" or "trial 3/5" within a line.
func withoutRunNumber(line string) string {
	words := strings.Fields(line)
	for i := len(words) - 1; i > 0; i-- {
		if StartsWithDigit(words[i]) && vocabulary.Repeats.Names(words[i-1]) {
			words = slices.Delete(words, i, i+1)
		}
	}
	return strings.Join(words, " ")
}

// findOutputs returns the outputs in which some case recurs. The rest need no line above them.
// One that has none, as each of Go's repeats, is joined to the one before.
func findOutputs(doc *source.Document, t *dataset.Table) (outputs []output, allHaveLines bool) {
	counts := make([]int, t.CaseCount())
	for _, c := range t.Cases {
		counts[c]++
	}
	lastRow := slices.Repeat([]int{-1}, t.CaseCount())
	var headed output // from the last row with lines above it
	previous, allHaveLines := 0, true
	for row, c := range t.Cases {
		o := output{first: row}
		for n := previous + 1; n < int(t.Lines[row]); n++ {
			// A reader may know the command that ran its tool, and still not all that sets two runs apart.
			text := strings.TrimSpace(doc.Line(n))
			if doc.IsFree(n) || doc.Role(n) == source.Header && isCommand(text) {
				o.add(n, text)
			}
		}
		isFirstToRecur := row > 0 && counts[c] > 1 && !outputs[len(outputs)-1].recurs && o.above != nil
		switch isSeen := row == 0 || lastRow[c] >= outputs[len(outputs)-1].first; {
		case row > 0 && o.above == nil && isSeen && lastRow[c] < headed.first:
			// It began with cases that the one before it lacks.
			outputs[len(outputs)-1].end = headed.first
			outputs = append(outputs, headed)
		case row > 0 && o.above == nil:
			allHaveLines = allHaveLines && !isSeen
		case row > 0 && outputs[len(outputs)-1].isRetitledBy(o):
			o.recurs = outputs[len(outputs)-1].recurs // so that it is named as its neighbours are
			outputs = append(outputs, o)
		case isSeen, isFirstToRecur, o.above[commandShape].text != "":
			outputs = append(outputs, o)
		}
		last := &outputs[len(outputs)-1]
		last.end, last.recurs = row+1, last.recurs || counts[c] > 1
		lastRow[c], previous = row, max(previous, int(t.Lines[row]))
		if o.above != nil {
			headed = o
		}
	}
	return slice.Filter(outputs, func(o output) bool { return o.recurs }), allHaveLines
}

// isRetitledBy reports whether the lines above a later row take the place of all those above o.
func (o *output) isRetitledBy(next output) bool {
	return o.shapes != nil && slices.Equal(o.shapes, next.shapes) && !slices.Contains(o.shapes, commandShape)
}

func (o *output) add(n int, text string) {
	shape := commandShape
	switch {
	case isCommand(text):
		text = commandOf(text)
	case !mayName(text):
		return
	default:
		shape = shapeOf(text)
	}
	if o.above == nil {
		o.above = map[string]line{}
	}
	if o.above[shape].text == "" {
		o.shapes = append(o.shapes, shape)
	}
	o.above[shape] = line{n, text}
}

// mayName refuses the lines that differ between true repeats: those with a date, a count of runs or a result.
func mayName(line string) bool {
	key, value, _ := strings.Cut(line, ":")
	minutes := number.Prefix(value)
	hasClockTime := key != "" && isDigit(key[len(key)-1]) && len(minutes) > 1 && !strings.HasPrefix(value[len(minutes):], "b")
	isUneven := func(f Figure) bool { return !number.IsRound(f.Value) }
	switch {
	case isLong(line), !strings.ContainsFunc(line, unicode.IsLetter), CountsRuns(line):
		return false
	case literal.HasDate(line), hasClockTime:
		return false
	}
	isAnswer := vocabulary.Split(key).StartIn(vocabulary.Answers + vocabulary.Closings)
	return !isAnswer && !slices.ContainsFunc(Figures(nil, line), isUneven)
}

// CountsRuns knows a line such as "Run 3 of 5".
func CountsRuns(line string) bool {
	words := slices.DeleteFunc(vocabulary.Split(line), StartsWithDigit)
	words = words.Without(vocabulary.Fillers + vocabulary.Connectives + vocabulary.Numberings)
	return len(words) == 1 && vocabulary.Indexes.Has(strings.TrimRight(words[0], "0123456789"))
}

// shapeOf returns the marks that a line starts with, or else its first word.
func shapeOf(line string) string {
	if at := strings.IndexFunc(line, unicode.IsLetter); at > 0 && !StartsWithDigit(line) {
		return line[:at]
	}
	word, rest := Word(line)
	if rest == "" && !strings.Contains(word, "=") && !strings.HasSuffix(word, ":") {
		return loneWordShape
	}
	word, _, _ = strings.Cut(word, "=")
	word, _, _ = strings.Cut(word, ":")
	return word
}

// separates reports whether some case comes in outputs whose lines differ.
func separates(t *dataset.Table, outputs []output, lines []string) bool {
	seen := map[dataset.CaseID]string{}
	for i, o := range outputs {
		for _, c := range t.Cases[o.first:o.end] {
			if earlier, ok := seen[c]; ok && earlier != lines[i] {
				return true
			}
			seen[c] = lines[i]
		}
	}
	return false
}

// publishable hides what is private in some lines, while the words around it still show that it is.
func publishable(lines []string) []string {
	distinct := slices.Compact(slices.Sorted(slices.Values(lines)))
	hidden := privacy.ColumnOf(commandDimension).HideAll(distinct)
	if hidden == nil {
		return lines
	}
	return slice.Map(lines, func(line string) string {
		at, _ := slices.BinarySearch(distinct, line)
		return hidden[at]
	})
}

// ownWords shortens each line to the words from where the lines first differ to where they last do.
// It keeps the word before those if it is a flag or a number follows, and the first if some would have none.
func ownWords(lines []string) []string {
	words := slice.Map(lines, strings.Fields)
	start, end := sharedEnds(words)
	if slices.ContainsFunc(words, func(w []string) bool { return opensBracket(w[start:len(w)-end]) && !opensBracket(w) }) {
		start, end = 0, 0
	}
	isBare := slices.ContainsFunc(words, func(w []string) bool { return len(w) == start+end })
	opensValue := func(w []string) bool { return StartsWithDigit(w[start]) || strings.HasPrefix(w[start-1], "-") }
	if !isBare && start > 0 && slices.ContainsFunc(words, opensValue) {
		start--
	}
	return slice.Map(words, func(w []string) string {
		own := w[start : len(w)-end]
		switch {
		case isBare && start > 0:
			own = slices.Concat(w[:1], own)
		case isBare:
			own = w[:len(own)+1]
		}
		return withoutLoneQuote(strings.TrimSuffix(strings.Join(own, " "), "..."))
	})
}

// opensBracket reports whether some words stop within square brackets, as in the middle of a list.
func opensBracket(words []string) bool {
	text := strings.Join(words, " ")
	return strings.Count(text, "[") > strings.Count(text, "]")
}

// withoutLoneQuote drops a quotation mark whose partner was among the words that were cut.
func withoutLoneQuote(name string) string {
	for _, quote := range [...]string{`"`, "'"} {
		if strings.Count(name, quote) == 1 {
			name = strings.Trim(name, quote)
		}
	}
	return name
}

func labelOutputs(t *dataset.Table, outputs []output, dimension string, names []string) {
	for i, o := range outputs {
		for row := o.first; row < o.end; row++ {
			labels, name := t.Labels(t.Cases[row]), strings.Trim(names[i], "<>")
			at := slices.IndexFunc(labels, func(l dataset.Label) bool { return l.Name == dimension })
			if at >= 0 {
				name = labels[at].Value + titleSeparator + name
				labels = slices.Delete(labels, at, at+1)
			}
			t.Cases[row] = t.Case(append(labels, Context(dimension, name))...)
		}
	}
}
