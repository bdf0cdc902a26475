package read

import (
	"os"
	"strings"
	"testing"

	described "benchbook/generator/read/formats"
)

func TestEveryTextFormatIsRaced(t *testing.T) {
	const path = "../../cmd/race/readers.txtar"
	layouts, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, format := range formats {
		if format.Name == described.Builtin.Name {
			format.Name = "wrk" // one description stands for all
		}
		if !format.Binary && !strings.Contains(string(layouts), ": "+format.Name+" --\n") {
			t.Errorf("%s has no layout for %s", path, format.Name)
		}
	}
}
