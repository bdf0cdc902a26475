package html

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"strings"
	"testing"

	"benchbook/assets"
)

func TestCompressedCopiesMatchTheirScripts(t *testing.T) {
	names, _ := fs.Glob(assets.FS, "vendor/*"+packedExtension)
	if len(names) == 0 {
		t.Fatal("no script has a compressed copy")
	}
	for _, name := range names {
		packed, _ := assets.FS.ReadFile(name)
		reader, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(reader)
		want, _ := assets.FS.ReadFile(strings.TrimSuffix(name, packedExtension))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale; run `npm run bundle` in .ci/js (error: %v)", name, err)
		}
	}
}

func TestPackedScriptsKeepTheirNoticeAndYieldToAProjectsOwn(t *testing.T) {
	const library = "vendor/echarts.min.js"
	if script := new(Site).packScripts([]string{library}); !strings.Contains(string(script), "Apache-2.0") {
		t.Error("the licence notice cannot be read")
	}
	own := &Site{assets: map[string][]byte{library: []byte("own()")}}
	if script := own.packScripts([]string{library}); len(script) > 2000 {
		t.Errorf("the project's script of 5 bytes took %d", len(script))
	}
}
