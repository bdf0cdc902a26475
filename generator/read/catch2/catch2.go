// Package catch2 reads the benchmarks of the Catch2 test framework, from its console or its XML.
package catch2

import (
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
)

// defaultConfidence is assumed for the console, which does not print the level.
const defaultConfidence = 0.95

// A result is a mean and its bootstrap interval.
type result struct {
	name string
	path []string // the test case and its sections, across which names repeat
	line int
	mean harness.Figure
	dataset.Summary
}

func (r *result) setInterval(low, high, confidence float64) {
	if low <= high && confidence > 0 && confidence < 1 {
		r.Kind, r.Low, r.High, r.Error, r.Confidence = dataset.Interval, low, high, high/2-low/2, confidence
	}
}

// A report gathers results, run by run.
type report struct {
	*harness.Sheet
	run      int
	runOf    []int // by row
	testCase testCase
}

// A testCase is the one in progress. If it fails, its benchmarks may not have done their work.
type testCase struct {
	name      string
	firstRow  int
	failure   dataset.Failure
	line      int  // of the failure
	explained bool // by a benchmark of its own that failed
}

func (r *report) addRow(line int, name string, path []string) int {
	r.runOf = append(r.runOf, r.run)
	return r.Row(line, harness.Name(name), dataset.Label{Name: "test_case", Value: strings.Join(path, " / ")})
}

func (r *report) add(found *result) {
	row := r.addRow(found.line, found.name, found.path)
	found.mean.PutSummary(r.Main(harness.Time, found.mean.Unit), row, found.Summary)
}

func (r *report) failBenchmark(line int, name string, path []string) {
	r.Fail(r.addRow(line, name, path), dataset.Failed)
	r.testCase.explained = true
}

func (r *report) failTestCase(line int, why dataset.Failure) {
	r.testCase.failure, r.testCase.line = why, line
}

// startTestCase ends the one in progress.
func (r *report) startTestCase(name string) {
	if c := r.testCase; c.failure != dataset.NoFailure && !c.explained {
		if c.firstRow == r.Len() {
			r.addRow(c.line, harness.WholeRun, []string{c.name})
		}
		for row := c.firstRow; row < r.Len(); row++ {
			r.Fail(row, c.failure)
		}
	}
	r.testCase = testCase{name: name, firstRow: r.Len()}
}

func (r *report) endRun() {
	r.startTestCase("")
	r.run++
}

// finish numbers the benchmarks that recur within a run. Those are not repeats: GENERATE runs a
// test case once for each value, and the report does not say which.
func (r *report) finish() {
	r.endRun()
	r.Close()
	names := r.FindDimension(dataset.Benchmark)
	seen := map[[2]int]int{} // by run and case
	for row, c := range r.Cases {
		key := [2]int{r.runOf[row], int(c)}
		seen[key]++
		if seen[key] > 1 && names != nil {
			r.Cases[row] = r.Case(append(r.Labels(c), harness.Name(names.Value(c)+" #"+strconv.Itoa(seen[key])))...)
		}
	}
}
