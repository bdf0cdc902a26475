package profile

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// Folded reads the lines of "root;caller;leaf count" that flame graphs are drawn from.
var Folded = source.Format{Name: "folded stacks", Detect: looksFolded, Read: readFolded}

// looksFolded wants a run of stacks that no header with semicolons stands over: three lines amid
// other text, or else the whole file. A table has a header, or numbers between its semicolons.
func looksFolded(text string) bool {
	run, nested, others := 0, false, 0
	underHeader := false
	if text = harness.Head(text); !strings.Contains(text, ";") {
		return false
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		stack, _, ok := cutStack(line)
		// Source code has semicolons too, and runs of spaces before its numbered comments.
		if ok = ok && !strings.Contains(stack, "  "); !ok || hasFigure(stack) {
			run, nested, underHeader = 0, false, strings.Contains(line, ";")
			if others++; ok {
				return false
			}
			continue
		}
		run, nested = run+1, nested || strings.Contains(stack, ";")
		if run >= 3 && nested && !underHeader {
			return true
		}
	}
	return nested && others <= 2 && !underHeader
}

// hasFigure reports whether a stack is rather the cells of a table, ending in a number.
func hasFigure(stack string) bool {
	if !strings.Contains(stack, ";") {
		return false
	}
	numbers, frames := 0, 0
	for name := range strings.SplitSeq(stack, ";") {
		if frames++; strings.Trim(name, "0123456789.,-:± ") == "" {
			numbers++
		}
	}
	return numbers*3 >= frames && strings.Trim(stack[strings.LastIndexByte(stack, ';')+1:], "0123456789.,-:± ") == ""
}

func cutStack(line string) (stack string, count float64, ok bool) {
	stack, word := harness.LastWord(line)
	if stack == "" || !harness.StartsWithDigit(word) || strings.ContainsAny(stack[len(stack)-1:], ";,=") {
		return "", 0, false
	}
	count, ok = number.Parse(word, '.')
	return stack, count, ok
}

// findStacks returns the lines that may be stacks, and reports those among them that are damaged.
func findStacks(doc *source.Document) (lines []int) {
	start, nested := 0, false // of the current run of lines that could be stacks
	for n, line := range doc.FreeLines() {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		stack, _, ok := cutStack(line)
		if !ok || strings.HasPrefix(line, "# ") {
			if nested && (strings.Contains(line, ";") || doc.Unterminated(n)) && !harness.StartsWith(line, "# ", "```") {
				doc.Damaged(n, "a stack needs a count at its end")
			} else {
				start, nested = 0, false
			}
			continue
		}
		if start == 0 {
			start = n
		}
		// A stack of one frame could be any line that ends in a number, so it needs company.
		if nested = nested || strings.Contains(stack, ";"); nested {
			for ; start <= n; start++ {
				if doc.IsFree(start) {
					lines = append(lines, start)
				}
			}
		}
	}
	return lines
}

// A stackSplitter cuts a batch of lines into stacks, numbering functions apart from the tally.
type stackSplitter struct {
	numbers map[string]int
	names   []string
	ids     []int // the tally's, by number; -1 until it has met the function

	stacks []splitStack
	frames []int
	paired int // stacks that end in a second count
}

type splitStack struct {
	line, end int // end is in frames
	count     float64
}

func (s *stackSplitter) split(doc *source.Document, lines []int) {
	if s.numbers == nil {
		s.numbers = map[string]int{}
	}
	s.stacks, s.frames, s.paired = s.stacks[:0], s.frames[:0], 0
	for _, n := range lines {
		stack, count, ok := cutStack(strings.TrimSpace(doc.Line(n)))
		if !ok {
			continue
		}
		start := len(s.frames)
		for name := range strings.SplitSeq(stack, ";") {
			if name = strings.TrimSpace(name); name == "" {
				continue
			}
			number, ok := s.numbers[name]
			if !ok {
				number = len(s.names)
				s.numbers[name], s.names, s.ids = number, append(s.names, name), append(s.ids, -1)
			}
			s.frames = append(s.frames, number)
		}
		if len(s.frames) == start {
			continue
		}
		if _, last := harness.LastWord(stack); harness.IsWhole(last) {
			s.paired++
		}
		s.stacks = append(s.stacks, splitStack{n, len(s.frames), count})
	}
}

// addTo counts the batch's stacks, and claims their lines.
func (s *stackSplitter) addTo(t *tally, doc *source.Document) {
	start := 0
	for _, stack := range s.stacks {
		frames := s.frames[start:stack.end]
		for i, number := range frames {
			if s.ids[number] < 0 {
				s.ids[number] = t.intern(frame{name: s.names[number]}, stack.line)
			}
			frames[i] = s.ids[number]
		}
		t.add(frames, []float64{stack.count}, stack.line)
		doc.Claim(stack.line, source.Result)
		if start = stack.end; doc.Unterminated(stack.line) {
			doc.Warn(stack.line, "the last line has no line end, so its count may be cut short")
		}
	}
}

func readFolded(doc *source.Document) {
	const batchSize = 2048
	lines := findStacks(doc)
	t, paired := newTally(1, len(lines)), 0
	batches := slices.Collect(slices.Chunk(lines, batchSize))
	parallel.InOrder(len(batches), func(s *stackSplitter, i int) { s.split(doc, batches[i]) }, func(s *stackSplitter, _ int) error {
		s.addTo(t, doc)
		paired += s.paired
		return nil
	})
	if t.added > 1 && paired == t.added {
		doc.Problems.Add(doc.At(t.sums[0].line).Errorf("each stack has two counts, so this is a difference of two profiles").
			WithHint("give the two folded files instead"))
		return
	}
	parts := NewParts(doc, "folded stacks")
	t.fill(parts, []kind{{}}, dataset.Label{})
	parts.setWindow("", 0)
}
