package main

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const repository = "../.."

var (
	fence        = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```")
	shellWord    = regexp.MustCompile(`'[^']*'|"[^"]*"|\S+`)
	relativeLink = regexp.MustCompile(`\]\(([\w./-]+)(?:#([\w-]+))?\)`)
)

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeText(t *testing.T, name, text string) {
	t.Helper()
	os.MkdirAll(filepath.Dir(name), 0o777) // WriteFile reports a failure
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

// follow types a block of shell commands, as far as they are benchbook's, and returns their output.
func follow(t *testing.T, block string) string {
	t.Helper()
	var stdout bytes.Buffer
	for line := range strings.Lines(block) {
		line, _, _ = strings.Cut(line, " # ")
		for command := range strings.SplitSeq(line, " && ") {
			words := shellWord.FindAllString(command, -1)
			for i, word := range words {
				words[i] = strings.Trim(word, `'"`)
			}
			switch {
			case len(words) == 2 && words[0] == "cd":
				t.Chdir(words[1])
			case len(words) > 1 && words[0] == "benchbook":
				ctx, stop := context.WithCancel(t.Context())
				if words[1] == "serve" {
					stop() // as if interrupted at once
					words = append(words, "--port", "0")
				}
				var stderr bytes.Buffer
				if code := run(ctx, words[1:], nil, &stdout, &stderr); code != 0 {
					t.Errorf("%s: exit %d\n%s", command, code, &stderr)
				}
				stop()
			}
		}
	}
	return stdout.String()
}

// readerFiles returns the files that the manual supposes its reader has.
func readerFiles(t *testing.T) map[string]string {
	example := func(name string) string { return readText(t, filepath.Join(repository, "reports/large-pages", name)) }
	return map[string]string{
		"sizes.csv": example("../compressors/sizes.csv"), "times.json": example("../compressors/times-1.json"),
		"wrk-v1.txt": example("../group-commit/single-1.txt"), "wrk-v2.txt": example("../group-commit/grouped-1.txt"),
		"before.txt": example("before.txt"), "after.txt": example("after.txt"),
		"old.pprof": example("before.pprof"), "new.pprof": example("after.pprof"),
		"run.txt": example("after.txt"), "run.log": "sort n=10 took 1.5 ms\n",
	}
}

func TestReadme(t *testing.T) {
	readme, files := readText(t, filepath.Join(repository, "README.md")), readerFiles(t)
	t.Chdir(t.TempDir())
	for name, text := range files {
		writeText(t, name, text)
	}
	for _, block := range fence.FindAllStringSubmatch(readme, -1) {
		switch language, text := block[1], block[2]; language {
		case "sh":
			follow(t, text)
		case "console":
			command, want, _ := strings.Cut(strings.TrimPrefix(text, "$ "), "\n")
			if got := follow(t, command); got != want {
				t.Errorf("%s prints\n%s\nand the README shows\n%s", command, got, want)
			}
		case "markdown":
			writeText(t, "reports/faster-pages/notes.md", text)
			follow(t, "benchbook build")
		}
	}
}

// TestDocs follows each page's commands in a project of one experiment, and builds it with each
// of the page's config blocks added.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, files := readText(t, page), readerFiles(t)
			files["old.txt"] = strings.Repeat("BenchmarkSort/size=1024 1 120.5 ns/op 9000 instructions 1.5 seconds 2 allocs/op\n", 3)
			files["new.txt"] = strings.Repeat("BenchmarkSort/size=1024 1 90.5 ns/op 7000 instructions 1.2 seconds 2 allocs/op\n", 3)
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				if block[1] != "sh" && block[1] != "toml" || strings.HasPrefix(block[2], "# config.toml") {
					continue
				}
				t.Chdir(t.TempDir())
				for name, text := range files {
					writeText(t, name, text)
					writeText(t, "reports/sort/"+name, text)
					writeText(t, "reports/sort/again/"+name, text)
				}
				writeText(t, "config.toml", `include = ["reports/*/experiment.toml"]`)
				commands, blocks := block[2], sortExperiment
				if strings.HasPrefix(block[2], "# formats/") {
					writeText(t, "formats/own.toml", block[2])
					commands = "benchbook build"
				} else if block[1] == "toml" {
					if commands, blocks = "benchbook build", blocks+block[2]; strings.HasPrefix(block[2], "# reports/") {
						blocks = block[2]
					}
				}
				writeText(t, "reports/sort/experiment.toml", blocks)
				follow(t, commands)
			}
		})
	}
}

const sortExperiment = `data = [
  { path = "old.txt", label = { version = "old", commit = "1b7f0aa" } },
  { path = "new.txt", label = { version = "new", commit = "8c1d2e3" } },
]
compare = [{ by = "version" }]
`

func TestLinksInTheManual(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(repository, "docs/*.md"))
	for _, page := range append(pages, filepath.Join(repository, "README.md")) {
		prose := regexp.MustCompile("`[^`\n]*`").ReplaceAllString(fence.ReplaceAllString(readText(t, page), ""), "")
		for _, link := range relativeLink.FindAllStringSubmatch(prose, -1) {
			target := filepath.Join(filepath.Dir(page), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link[1])
			} else if heading := "# " + strings.ReplaceAll(link[2], "-", " "); link[2] != "" && !strings.Contains(strings.ToLower(readText(t, target)), heading) {
				t.Errorf("%s links to %s#%s, which is no heading there", page, link[1], link[2])
			}
		}
	}
}
