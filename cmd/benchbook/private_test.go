package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// Everything private in testdata/private has "zqx" in it. The comment of each archive lists commands,
// each followed by patterns that its output must match.
func TestNothingPrivateIsPublished(t *testing.T) {
	archives, _ := filepath.Glob("testdata/private/*.txt")
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Chdir(t.TempDir())
			if err := txtar.Write(archive, "."); err != nil {
				t.Fatal(err)
			}
			runScript(t, string(archive.Comment))
			filepath.WalkDir(".", func(path string, entry fs.DirEntry, _ error) error {
				isInput := slices.ContainsFunc(archive.Files, func(f txtar.File) bool { return f.Name == filepath.ToSlash(path) })
				if !isInput && !entry.IsDir() {
					data, _ := os.ReadFile(path)
					checkPublic(t, path, append(data, path...))
				}
				return nil
			})
		})
	}
}

func runScript(t *testing.T, script string) {
	var output bytes.Buffer
	for line := range strings.Lines(script) {
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); verb {
		case "benchbook":
			output.Reset()
			if run(t.Context(), strings.Fields(rest), nil, &output, &output) != 0 {
				t.Fatalf("%s: %s", rest, &output)
			}
			checkPublic(t, rest, output.Bytes())
			if command := regexp.MustCompile(`(?m)^\s*::.*|##\[.*`).Find(output.Bytes()); command != nil {
				t.Errorf("%s prints the workflow command %s", rest, command)
			}
		case "read":
			data, _ := os.ReadFile(rest)
			output = *bytes.NewBuffer(data)
		case "has", "lacks":
			if regexp.MustCompile(rest).Match(output.Bytes()) != (verb == "has") {
				t.Errorf("it is not true that the output %s %s:\n%.3000s", verb, rest, &output)
			}
		}
	}
}

// unpacked returns a page with its compressed scripts as text, since base64 spells short words by chance.
func unpacked(t *testing.T, page []byte) []byte {
	return regexp.MustCompile(`"H4sI[^"]+"`).ReplaceAllFunc(page, func(quoted []byte) []byte {
		packed := bytes.NewReader(bytes.Trim(quoted, `"`))
		reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, packed))
		if err != nil {
			t.Fatal(err)
		}
		script, err := io.ReadAll(reader)
		if err != nil {
			t.Fatal(err)
		}
		return script
	})
}

func checkPublic(t *testing.T, what string, data []byte) {
	data = bytes.ToLower(unpacked(t, data))
	if i := bytes.Index(data, []byte("zqx")); i >= 0 {
		t.Errorf("%s holds %q", what, data[max(0, i-80):min(len(data), i+40)])
	}
}

func TestPageOnStandardOutputIsUnchanged(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.html")
	const results = "name,size,time_ms\na,10,1.5\na,20,2.5\nb,10,2.5\nb,20,4.5\n"
	var printed, messages bytes.Buffer
	run(t.Context(), []string{"report", "-", "-o", "-"}, strings.NewReader(results), &printed, &messages)
	run(t.Context(), []string{"report", "-", "-o", page}, strings.NewReader(results), &messages, &messages)
	if written, err := os.ReadFile(page); err != nil || !bytes.Equal(written, printed.Bytes()) {
		t.Errorf("the page differs: %v\n%s", err, &messages)
	}
}
