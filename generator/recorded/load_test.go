package recorded

import (
	"testing"
	"time"
)

func TestRunsWithoutACommitGoByTheSecond(t *testing.T) {
	known := points{}
	start := time.Date(2026, 3, 31, 12, 0, 0, 0, time.UTC)
	for _, test := range []struct {
		after time.Duration
		want  string
	}{
		{123456789, "2026-03-31 12:00:00"},
		{123456789, "2026-03-31 12:00:00"},
		{523456789, "2026-03-31 12:00:00.523"},
		{523999999, "2026-03-31 12:00:00.5239999"},
		{time.Minute, "2026-03-31 12:01:00"},
	} {
		if got := known.add(&Run{Stamp: Stamp{Date: start.Add(test.after)}}); got != test.want {
			t.Errorf("after %v: the label is %q, want %q", test.after, got, test.want)
		}
	}
}
