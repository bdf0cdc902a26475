package recorded

import "testing"

func TestSubject(t *testing.T) {
	for message, want := range map[string]string{
		"Sort in place\n\nSigned-off-by: A <a@example.com>":         "Sort in place",
		"Merge pull request #7 from someone/topic\n\nSort in place": "Sort in place (#7)",
		"Merge pull request #7 from someone/topic":                  "Merge pull request #7",
		"Merge branch 'main' of example.com:someone/app":            "Merge branch 'main'",
	} {
		if got := Subject(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}

func TestSuitesThatDisagreeOnADirectionKeepTheirOwn(t *testing.T) {
	runs, err := readAction("data.js", `window.BENCHMARK_DATA = {"entries": {
		"hits": [{"commit": {"id": "a"}, "tool": "customBiggerIsBetter", "benches": [{"name": "x", "value": 1, "unit": "Percent"}]}],
		"load": [{"commit": {"id": "a"}, "tool": "customSmallerIsBetter", "benches": [{"name": "x", "value": 2, "unit": "Percent"}]}]}}`)
	if err != nil {
		t.Fatal(err)
	}
	hits, load := runs[0].Table.Columns[0], runs[1].Table.Columns[0]
	if hits.Name == load.Name || hits.Better == load.Better {
		t.Errorf("got %+v and %+v", hits.Metric, load.Metric)
	}
}

func FuzzActionData(f *testing.F) {
	f.Add(`window.BENCHMARK_DATA = {"entries": {"a": [{"commit": {"id": "a", "timestamp": "2026-03-31T12:00:00Z"}, "tool": "go",
		"benches": [{"name": "BenchmarkA", "value": 1, "unit": "ns/op\t 3 B/op", "extra": "9 times\n8 procs"}]}]}}`)
	f.Fuzz(func(t *testing.T, text string) {
		runs, _ := readAction("data.js", text)
		for _, r := range runs {
			if _, err := new(Decoder).Decode("a.run", string(r.Encode())); err != nil || len(r.Table.Columns) == 0 {
				t.Errorf("a run with %d metrics cannot be stored: %v", len(r.Table.Columns), err)
			}
		}
	})
}
