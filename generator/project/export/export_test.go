package export

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func open(t *testing.T, config, id string) *Experiment {
	t.Helper()
	e, err := Open(config, id)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func TestExamplesMakeSmallOfflineAttachments(t *testing.T) {
	folders, _ := filepath.Glob("../../../reports/*/experiment.toml")
	if len(folders) == 0 {
		t.Fatal("no examples")
	}
	fetches := regexp.MustCompile(`<(?:script|img|link)\b[^>]*\b(?:src|href)="([^"]{0,5})`)
	for _, file := range folders {
		id := filepath.Base(filepath.Dir(file))
		e := open(t, "../../../config.toml", id)
		for inert, limit := range map[bool]int{false: 1_000_000, true: 200_000} {
			page, err := e.Site.Standalone(e.Page, inert)
			if err != nil || len(page) >= limit || inert == bytes.Contains(page, []byte("<script")) {
				t.Errorf("%s, inert %v: %d bytes, %v", id, inert, len(page), err)
			}
			for _, m := range fetches.FindAllSubmatch(page, -1) {
				if string(m[1]) != "data:" {
					t.Errorf("%s fetches with %s", id, m[0])
				}
			}
		}
	}
}

// wideProject has more metrics than fit across a page, and more rows than a page shows unfolded.
func wideProject(t *testing.T) (e *Experiment, values []string) {
	dir, table := t.TempDir(), "benchmark"
	for column := range 30 {
		table += fmt.Sprintf(",stage%d (ms)", column)
	}
	for row := range 60 {
		table += fmt.Sprintf("\ncase%d", row)
		for column := range 30 {
			values = append(values, fmt.Sprintf("%d.%d", 101+row*3+column/9+200*(column%9/5), 1+column%9))
			table += "," + values[len(values)-1]
		}
	}
	os.WriteFile(filepath.Join(dir, "runs.csv"), []byte(table+"\n"), 0o666)
	os.WriteFile(filepath.Join(dir, "config.toml"), []byte(`[[experiment]]
id = "wide"
data = [{ path = "runs.csv" }]
view = [{ kind = "bars", top = 3, title = "A chart" }, { kind = "table" }]`), 0o666)
	return open(t, filepath.Join(dir, "config.toml"), "wide"), values
}

func TestPDFCutsNothingOff(t *testing.T) {
	if _, err := findBrowser(); err != nil {
		t.Skip(err)
	} else if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip(err)
	}
	e, values := wideProject(t)
	pdf, err := PDF(t.Context(), e.Site, e.Page)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("pdftotext", "-layout", "-", "-")
	cmd.Stdin = bytes.NewReader(pdf)
	text, err := cmd.CombinedOutput()
	if err != nil || bytes.Contains(text, []byte("Syntax")) || !regexp.MustCompile(`\s2 ?/ ?\d+\n`).Match(text) {
		t.Fatalf("%v: %.500s", err, text)
	}
	words := strings.Fields(string(text))
	for _, value := range append(values, "stage0", "stage29", "SHA-256") {
		if !slices.Contains(words, value) {
			t.Fatalf("%s is missing from\n%.3000s", value, text)
		}
	}
	if bytes.Contains(pdf, []byte("/Subtype /Image")) || bytes.Contains(pdf, []byte("benchbook-print-")) {
		t.Error("it holds a bitmap, or the temporary folder's name")
	}
}

func TestMarkedPNGDecodes(t *testing.T) {
	e, _ := wideProject(t)
	data, err := Chart(e.Page.Report, "", true)
	if err == nil {
		_, err = png.Decode(bytes.NewReader(data))
	}
	if err != nil {
		t.Error(err)
	}
}

func TestBrowsersInTheirUsualPlaces(t *testing.T) {
	t.Setenv("ProgramFiles(x86)", `C:\Programs`)
	for system, want := range map[string]string{
		"darwin":  filepath.FromSlash("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
		"windows": `C:\Programs\Microsoft\Edge\Application\msedge.exe`,
	} {
		if !slices.Contains(browsers(system), want) {
			t.Errorf("%s lacks %s", system, want)
		}
	}
}
