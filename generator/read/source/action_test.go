package source

import "testing"

func TestIsActionData(t *testing.T) {
	for text, want := range map[string]bool{
		`window.BENCHMARK_DATA = {"lastUpdate": 1}`:                   true,
		`{"lastUpdate": 1, "repoUrl": "", "entries": {"Go": []}}`:     true,
		"{\n \"entries\" :\n {\"Go\": [{\"benches\": []}]}}":          true,
		`{"entries": [{"commit": {"id": "a1"}, "benches": []}]}`:      false,
		`{"lastUpdate": 1, "entries": [{"name": "sort", "ms": 1.5}]}`: false,
		`{"entries": {"sort": {"ms": 1.5}}}`:                          false,
	} {
		if got := IsActionData(text); got != want {
			t.Errorf("IsActionData(%s) = %v, want %v", text, got, want)
		}
	}
}
