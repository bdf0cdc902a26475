package read

import (
	"os"
	"strings"
	"testing"
)

func TestEveryTextFormatIsRaced(t *testing.T) {
	const path = "../../cmd/race/readers.txtar"
	layouts, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range formats {
		if !format.Binary && !strings.Contains(string(layouts), ": "+format.Name+" --\n") {
			t.Errorf("%s has no layout for %s", path, format.Name)
		}
	}
}
