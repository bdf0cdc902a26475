package vocabulary

import (
	"strings"
	"testing"
)

func TestDefaultBaseline(t *testing.T) {
	for names, want := range map[string]int{
		"after before": 1, "new old": 1, "feature main": 1, "fast Baseline": 1, "a b": 0, "main old": 1, "pr master": 1,
		"new v1": 1, "v2 v1": 1, "treatment control": 1, "new_order/after new_order/before": 1, "new2 old1": 1,
		"bold golden": 0, "old before": 0, "a b origin/main": 2, "base-b base-a": 0, "base32 base64": 0, "hex base64": 0,
		"post pre": 1, "with_cache without_cache": 1, "after_without base": 1, "1.10.0 1.9.2": 1, "8 4": 0, "0.9 0.5": 0,
		"dev release": 1, "debug release": 0, "HEAD HEAD~1": 1, "HEAD HEAD^": 1, "cache=on cache=off": 1,
		"feature/x develop": 1, "2026-04-01 2026-03-31": 1, "2026-03-09 2026-03-02": 1,
	} {
		if got := DefaultBaseline("", strings.Fields(names)); got != want {
			t.Errorf("%s: got %d, want %d", names, got, want)
		}
	}
	if got := DefaultBaseline("version", []string{"3.12", "3.9", "3.10"}); got != 1 {
		t.Errorf("versions: got %d, want the oldest", got)
	}
}
