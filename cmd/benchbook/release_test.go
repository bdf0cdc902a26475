package main

import (
	"archive/zip"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// stored holds what an earlier release wrote.
const stored = "testdata/release-3ee7761"

func TestReleasedArchivesVerify(t *testing.T) {
	for _, id := range []string{"sort", "pack", "service", "speed"} {
		t.Run(id, func(t *testing.T) {
			printed(t, "verify", filepath.Join(stored, "archives", id+".zip"))
		})
	}
}

func TestReleasedHistoryOpensWhole(t *testing.T) {
	finding, _, _ := strings.Cut(printed(t, "trend", stored+"/project/reports/speed/history"), "\n\n")
	for _, want := range []string{"10 commits", "+29.9%", "Merge", "5d9474c"} {
		if !strings.Contains(finding, want) {
			t.Errorf("the finding lacks %q: %s", want, finding)
		}
	}
}

// upgradedProject copies the stored project, and takes the changelog's step for its one claim that
// rests on a verdict between two invocations. It returns the config's path.
func upgradedProject(t *testing.T) string {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(stored+"/project")); err != nil {
		t.Fatal(err)
	}
	experiment := filepath.Join(dir, "reports", "sort", "experiment.toml")
	text, err := os.ReadFile(experiment)
	if err != nil {
		t.Fatal(err)
	}
	upgraded := strings.Replace(string(text), "[[compare]]\n", "[[compare]]\nnoise = 0\n", 1)
	if err := os.WriteFile(experiment, []byte(upgraded), 0o666); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "config.toml")
}

func TestReleasedSiteIsRebuiltInPlace(t *testing.T) {
	old, err := zip.OpenReader(stored + "/site.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	public := filepath.Join(t.TempDir(), "public")
	if err := os.CopyFS(public, old); err != nil {
		t.Fatal(err)
	}
	printed(t, "build", "-c", upgradedProject(t), "-o", public)
	page, err := os.ReadFile(filepath.Join(public, "sort", "index.html"))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(page), "−4.2%") {
		t.Error("the page no longer gives its notes' −4.2%")
	}
}
