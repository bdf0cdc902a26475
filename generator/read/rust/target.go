package rust

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

const targetLabel = "target"

// A target is one of the programs that cargo runs in turn.
type target struct {
	name string
	line int
}

type targets []target

// note recognises cargo's progress, and in it "Running benches/x.rs (target/release/deps/x-1f2e)".
func (ts *targets) note(doc *source.Document, n int, line string) {
	switch {
	case strings.HasPrefix(line, "Running ") && strings.Contains(line, "deps"):
		name, _, _ := cutLast(line[strings.LastIndexAny(line, `/\`)+1:], "-")
		*ts = append(*ts, target{name, n})
		doc.Claim(n, source.Note)
	case strings.HasPrefix(line, "Compiling ") && strings.Contains(line, " v"),
		strings.HasPrefix(line, "Finished ") && strings.Contains(line, "target(s)"), strings.HasPrefix(line, "Gnuplot not found"):
		doc.Claim(n, source.Note)
	}
}

// tellApart labels rows with their target if two targets have a benchmark of the same name.
// Otherwise it leaves them, so that they pair with a paste that lacks cargo's lines.
func (ts targets) tellApart(t *dataset.Table) {
	if len(ts) < 2 {
		return
	}
	byRow, byCase := make([]string, t.Len()), make([]string, t.CaseCount())
	name, clash := "", false
	for row, c := range t.Cases {
		for len(ts) > 0 && ts[0].line < int(t.Lines[row]) {
			name, ts = ts[0].name, ts[1:]
		}
		clash = clash || byCase[c] != "" && byCase[c] != name
		byRow[row], byCase[c] = name, name
	}
	if clash {
		for row, c := range t.Cases {
			t.Cases[row] = t.Case(append(t.Labels(c), harness.Context(targetLabel, byRow[row]))...)
		}
	}
}
