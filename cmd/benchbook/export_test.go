package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestSameBytesAnywhere(t *testing.T) {
	const datedBlock = "\n[[experiment]]\nid = 'block'\ndate = 2026-01-01\ndata = [{ path = 'reports/buffered-shuffle/perfnorm.txt' }]\n"
	settings, _ := os.ReadFile("../../config.toml")
	// produce builds and exports a fresh copy of the examples, from inside its folder or outside.
	produce := func(folder string, inside bool, env ...string) fs.FS {
		project, out := filepath.Join(t.TempDir(), folder), t.TempDir()
		if err := os.CopyFS(filepath.Join(project, "reports"), os.DirFS("../../reports")); err != nil {
			t.Fatal(err)
		}
		config := filepath.Join(project, "config.toml")
		os.WriteFile(config, append(settings, datedBlock...), 0o666)
		benchbook := func(args ...string) {
			cmd := exec.Command("benchbook", append(args, "-c", config)...)
			if cmd.Env = append(os.Environ(), env...); inside {
				cmd.Dir, cmd.Args[len(cmd.Args)-1] = project, "config.toml"
			}
			if log, err := cmd.CombinedOutput(); err != nil {
				t.Fatalf("%v: %v\n%s", args, err, log)
			}
		}
		benchbook("build", "-o", filepath.Join(out, "site"))
		for _, id := range []string{"batch-size", "thread-placement", "block"} {
			for _, format := range []string{"html", "markdown", "csv", "zip"} {
				benchbook("export", id, "--format", format, "-o", out)
			}
		}
		return os.DirFS(out)
	}
	first := produce("a", true, "TZ=Pacific/Kiritimati", "GOMAXPROCS=1")
	second := produce("b/other place", false, "TZ=America/Adak", "GOMAXPROCS=8")
	compared := 0
	fs.WalkDir(first, ".", func(name string, entry fs.DirEntry, _ error) error {
		a, _ := fs.ReadFile(first, name)
		if b, _ := fs.ReadFile(second, name); !bytes.Equal(a, b) {
			t.Errorf("%s differs", name)
		}
		compared++
		return nil
	})
	if compared < 30 {
		t.Errorf("only %d files were written", compared)
	}
}
