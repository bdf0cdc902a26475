package profile

import (
	"strings"

	"benchbook/generator/dataset"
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

func readFolded(doc *source.Document) {
	t := newTally(1)
	var ids []int
	start, nested := 0, false // of the current run of lines that could be stacks
	paired, lines := 0, 0
	take := func(n int) {
		stack, count, ok := cutStack(strings.TrimSpace(doc.Line(n)))
		if !ok {
			return
		}
		ids = ids[:0]
		for name := range strings.SplitSeq(stack, ";") {
			if name = strings.TrimSpace(name); name != "" {
				ids = append(ids, t.intern(frame{name: name}, n))
			}
		}
		if len(ids) == 0 {
			return
		}
		if _, last := harness.LastWord(stack); harness.IsWhole(last) {
			paired++
		}
		lines++
		t.add(ids, []float64{count}, n)
		doc.Claim(n, source.Result)
		if doc.Unterminated(n) {
			doc.Warn(n, "the last line has no line end, so its count may be cut short")
		}
	}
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
					take(start)
				}
			}
		}
	}
	if lines > 1 && paired == lines {
		doc.Problems.Add(doc.At(t.sums[0].line).Errorf("each stack has two counts, so this is a difference of two profiles").
			WithHint("give the two folded files instead"))
		return
	}
	t.fill(NewParts(doc, "folded stacks"), []kind{{}}, dataset.Label{})
}
