package vocabulary

import (
	"os"
	"strings"
	"testing"
)

func TestDirections(t *testing.T) {
	text, err := os.ReadFile("testdata/directions.txt")
	if err != nil {
		t.Fatal(err)
	}
	var want string
	for line := range strings.Lines(string(text)) {
		header := strings.TrimSpace(line)
		switch {
		case header == "" || header[0] == '#':
		case header[0] == '[':
			want = strings.Trim(header, "[]")
		default:
			if got := Better(SplitHeader(header)).String(); got != want {
				t.Errorf("%s: got %s, want %s", header, got, want)
			}
		}
	}
}
