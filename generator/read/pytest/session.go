package pytest

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
)

// A session is one run of pytest. A test that fails after it was timed still has a row in the
// table, and one that fails sooner has none.
type session struct {
	rows     map[string][]int // by test
	failures []failure
}

type failure struct {
	line int
	test string
	why  dataset.Failure
}

// parseFailure reads "FAILED test_sort.py::test_big[10] - assert 1 == 2" in the closing summary.
func parseFailure(n int, line string) (f failure, ok bool) {
	outcome, rest := harness.Word(line)
	id, message, _ := strings.Cut(rest, " - ")
	path, test, hasTest := strings.Cut(id, "::")
	if outcome != "FAILED" && outcome != "ERROR" || !strings.HasSuffix(path, ".py") {
		return f, false
	}
	if !hasTest {
		return failure{n, harness.Build, dataset.Failed}, true // the module could not be imported
	}
	function, _, _ := strings.Cut(test, "[")
	if class := strings.LastIndex(function, "::"); class >= 0 {
		test = test[class+len("::"):]
	}
	return failure{n, test, harness.FailureIn(message)}, true
}

// end marks the session's failures, and starts the next.
func (s *session) end(sheet *harness.Sheet) {
	for _, f := range s.failures {
		if s.rows[f.test] == nil {
			sheet.FailedRow(f.line, f.why, harness.Name(f.test))
		}
		for _, row := range s.rows[f.test] {
			sheet.Fail(row, f.why)
		}
		sheet.Doc.Claim(f.line, source.Result)
	}
	*s = session{rows: map[string][]int{}}
}
