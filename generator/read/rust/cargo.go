package rust

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

const (
	buildFailed = "error: could not compile "
	benchFailed = "error: bench failed"
)

// Cargo reads the failures that no harness has tied to a benchmark, so it takes its turn after theirs.
var Cargo = source.Format{Name: "cargo", Detect: harness.Mentions(buildFailed, benchFailed), Read: readCargo}

func readCargo(doc *source.Document) {
	isExplained := slices.ContainsFunc(doc.Tables, func(t *dataset.Table) bool {
		return slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool {
			for _, why := range c.AllFailures() {
				if why == dataset.Failed || why == dataset.Crashed {
					return true
				}
			}
			return false
		})
	})
	s := harness.NewSheet(doc, "cargo")
	for n, line := range doc.FreeLines() {
		switch line = harness.Bare(line); {
		case strings.HasPrefix(line, buildFailed):
			crate, _ := harness.Word(strings.TrimPrefix(line, buildFailed))
			crate = strings.Trim(crate, "`.")
			s.FailedRow(n, dataset.Failed, harness.Name(harness.Build), harness.Context("crate", crate))
		case strings.HasPrefix(line, benchFailed) && !isExplained:
			s.FailedRow(n, dataset.NonZeroExit, harness.Name(harness.WholeRun))
		}
	}
	s.Close()
}

// isPanic recognises "thread 'main' panicked at src/lib.rs:4:5:", which may follow other output on its line.
func isPanic(line string) bool {
	return strings.Contains(line, "thread '") &&
		(strings.Contains(line, " panicked at ") || strings.Contains(line, "has overflowed its stack"))
}
