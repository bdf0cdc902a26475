package profile

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"benchbook/generator/read/harness/harnesstest"
)

func TestFoldedIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var text, stacks strings.Builder
	for i := range 10_000 {
		fmt.Fprintf(&text, "main;caller%d;leaf%d 1\n", i%7, i/3)
		fmt.Fprintf(&stacks, "stack main > caller%d > leaf%d 1\n", i%7, i/3)
	}
	alone := harnesstest.Describe(harnesstest.Read(text.String(), Folded))
	if !strings.HasSuffix(alone, stacks.String()) || !strings.Contains(alone, "self=0 total=10000\n") {
		t.Error("the stacks or their sum are not as written")
	}
	runtime.GOMAXPROCS(4)
	if harnesstest.Describe(harnesstest.Read(text.String(), Folded)) != alone {
		t.Error("four cores read the stacks differently from one")
	}
}
