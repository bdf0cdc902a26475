package export

import (
	"bytes"
	"context"
	"errors"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"benchbook/generator/diag"
)

// BrowserVariable is the environment variable that names the browser to print with.
const BrowserVariable = "BENCHBOOK_BROWSER"

const printTimeout = 3 * time.Minute

// browsers lists the programs to try on a system, in order.
func browsers(system string) []string {
	names := strings.Fields("google-chrome google-chrome-stable chromium chromium-browser chrome microsoft-edge msedge")
	switch system {
	case "darwin":
		for _, folder := range []string{"/", os.Getenv("HOME")} {
			for _, app := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
				names = append(names, filepath.Join("/", folder, "Applications", app+".app", "Contents", "MacOS", app))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := os.Getenv(variable); folder != "" {
					names = append(names, folder+`\`+program)
				}
			}
		}
	}
	return names
}

func findBrowser() (string, error) {
	if name := os.Getenv(BrowserVariable); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			return "", diag.Position{}.Errorf("%s is %q, which is not a program", BrowserVariable, name).
				WithHint("set it to the path of Chrome, Chromium or Edge, or unset it")
		}
		return path, nil
	}
	for _, name := range browsers(runtime.GOOS) {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", diag.Position{}.Errorf("a PDF needs Chrome, Chromium or Edge, and none was found").
		WithHint("install one or set " + BrowserVariable + " to its path, or export html and print that from any browser")
}

// printPage has a browser print a page, with a profile of its own and no network.
func printPage(ctx context.Context, page []byte) ([]byte, error) {
	browser, err := findBrowser()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "benchbook-print-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	from, to := filepath.Join(dir, "page.html"), filepath.Join(dir, "page.pdf")
	if err := os.WriteFile(from, page, 0o600); err != nil {
		return nil, err
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-dev-shm-usage", "--disable-extensions", "--no-first-run",
		"--user-data-dir=" + filepath.Join(dir, "profile"), "--password-store=basic", "--use-mock-keychain",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-breakpad",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--no-pdf-header-footer", "--generate-pdf-document-outline", "--print-to-pdf=" + to,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it refuses to start as root otherwise
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(from), "/")}
	ctx, cancel := context.WithTimeout(ctx, printTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, browser, append(args, address.String())...)
	cmd.WaitDelay = time.Second // its child processes can hold the output open
	log, runErr := cmd.CombinedOutput()
	pdf, _ := os.ReadFile(to)
	switch {
	case bytes.HasSuffix(bytes.TrimSpace(pdf), []byte("%%EOF")):
		return pdf, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return nil, diag.Position{}.Errorf("%s did not finish printing within the limit of %v", browser, printTimeout)
	case ctx.Err() != nil:
		return nil, ctx.Err()
	}
	reason := string(bytes.TrimSpace(log))
	if reason = reason[strings.LastIndexByte(reason, '\n')+1:]; reason == "" && runErr != nil {
		reason = runErr.Error()
	}
	return nil, diag.Position{}.Errorf("%s made no PDF: %.300s", browser, reason).
		WithHint("name another browser in " + BrowserVariable + "; one installed as a snap needs TMPDIR set to a folder in your home")
}
