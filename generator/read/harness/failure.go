package harness

import (
	"slices"

	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// Names for a failure that the file ties to no one benchmark.
const (
	WholeRun = "(whole run)"
	Build    = "(build)"
)

type failedRow struct {
	row int
	why dataset.Failure
}

// Fail marks a row's work as failed in every metric, even those that later rows add.
func (s *Sheet) Fail(row int, why dataset.Failure) { s.failed = append(s.failed, failedRow{row, why}) }

// FailedRow claims a line as the report of a failure, and adds a row for it.
func (s *Sheet) FailedRow(line int, why dataset.Failure, labels ...dataset.Label) {
	s.Fail(s.Row(line, labels...), why)
}

// FailureIn tells a timeout or a crash from any other failure by the words of a tool's message.
func FailureIn(message string) dataset.Failure {
	words := vocabulary.Split(message)
	timedOut := slices.Contains(words, "timed") && slices.Contains(words, "out")
	switch {
	case timedOut, words.Any(vocabulary.Timeouts):
		return dataset.TimedOut
	case words.Any(vocabulary.Crashes):
		return dataset.Crashed
	}
	return dataset.Failed
}

func (s *Sheet) markFailures() {
	FailPlaceholders(s.Columns)
	if s.failed == nil {
		return
	}
	if len(s.Columns) == 0 {
		s.Main(Time, unit.Seconds)
	}
	context := s.sharedContext()
	for _, f := range s.failed {
		s.Table.Fail(f.row, f.why)
		s.Cases[f.row] = s.Case(slices.Concat(context, s.Labels(s.Cases[f.row]))...)
	}
}

// sharedContext returns the context that all rows with results have. A failure often comes without
// it, and would otherwise seem to be from another machine.
func (s *Sheet) sharedContext() []dataset.Label {
	isFailed := make([]bool, s.Len())
	for _, f := range s.failed {
		isFailed[f.row] = true
	}
	first := slices.Index(isFailed, false)
	if first < 0 {
		return nil
	}
	return slices.DeleteFunc(s.Labels(s.Cases[first]), func(l dataset.Label) bool {
		d := s.FindDimension(l.Name)
		for row, c := range s.Cases {
			if !l.Context || !isFailed[row] && d.Value(c) != l.Value {
				return true
			}
		}
		return false
	})
}

// FailPlaceholders fails a time that no work can take. Where a row has no time, its throughput is judged.
func FailPlaceholders(columns []*dataset.Column) {
	var times []*dataset.Column
	for _, c := range columns {
		if c.Name == Time || c.Name == Latency {
			times = append(times, c)
		}
	}
	for _, c := range columns {
		if c.Name != Throughput && !slices.Contains(times, c) {
			continue
		}
		for row, v := range c.All() {
			if v > 0 || c.Name == Throughput && dataset.HasValues(times, row) {
				continue
			}
			if summary := c.Summary(row); summary == nil || !summary.Approximate {
				c.Fail(row, dataset.Placeholder)
			}
		}
	}
}
