package history

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/unit"
)

// ask returns what a program prints, or "" if it fails or is not installed.
func ask(program string, args ...string) string {
	out, err := exec.Command(program, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// Complete fills in what s leaves empty: from the git repository around the working folder, from
// the hardware, and as a last resort for the date, from the clock.
func (s *Stamp) Complete() {
	found := ask("git", "log", "-1", "--no-show-signature", "--format=%H%n%cI%n%s", "--end-of-options", cmp.Or(s.Commit, "HEAD")+"^{commit}", "--")
	if lines := strings.SplitN(found+"\n", "\n", 3); len(lines) == 3 && (s.Commit == "" || isHashOrName(s.Commit)) {
		date, _ := time.Parse(time.RFC3339, lines[1])
		s.Commit, s.Subject, s.Date = lines[0], cmp.Or(s.Subject, strings.TrimSpace(lines[2])), cmp.Or(s.Date, date)
		s.Depth, _ = strconv.Atoi(ask("git", "rev-list", "--count", s.Commit, "--"))
		s.Repository = publicRepository(ask("git", "config", "--get", "remote.origin.url"))
	}
	if s.Branch == "" {
		// CI checks out a commit rather than a branch, and names the branch in the environment.
		s.Branch = cmp.Or(ask("git", "symbolic-ref", "--quiet", "--short", "HEAD"),
			os.Getenv("GITHUB_HEAD_REF"), os.Getenv("GITHUB_REF_NAME"), os.Getenv("CI_COMMIT_REF_NAME"))
	}
	if s.Machine == "" {
		s.Machine = ThisMachine()
	}
	s.Date = cmp.Or(s.Date, time.Now())
}

// isHashOrName tells a build number, which might by chance start a hash, from a revision.
func isHashOrName(commit string) bool {
	_, err := strconv.Atoi(commit)
	return err != nil || len(commit) >= shortCommit
}

// publicRepository returns the web address of a remote on a public host, without any
// credentials. The name of any other host is not for publishing.
func publicRepository(remote string) string {
	match := regexp.MustCompile(`^(?:\w+://)?(?:[^/]*@)?(github\.com|gitlab\.com|codeberg\.org)[:/]([\w./-]+?)(?:\.git)?/?$`).FindStringSubmatch(remote)
	if match == nil {
		return ""
	}
	return "https://" + match[1] + "/" + match[2]
}

// RangeLink returns the address of a range of commits in the log's repository, with {from} and
// {to} standing for its ends, or "".
func (l *Log) RangeLink() string {
	switch repository := publicRepository(l.Repository); {
	case repository == "":
		return ""
	case strings.HasPrefix(repository, "https://gitlab.com/"):
		return repository + "/-/compare/{from}...{to}"
	default:
		return repository + "/compare/{from}...{to}"
	}
}

// ThisMachine describes the hardware, so that runners of one kind share a history and no host is named.
func ThisMachine() string {
	label := unit.Plural(runtime.NumCPU(), "CPU") + ", " + runtime.GOOS + "/" + runtime.GOARCH
	return strings.TrimPrefix(strings.Join(strings.Fields(processor()), " ")+", "+label, ", ")
}

func processor() string {
	switch runtime.GOOS {
	case "darwin":
		return ask("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string")
	case "windows":
		return os.Getenv("PROCESSOR_IDENTIFIER")
	}
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		// ARM processors give a part number in place of a name.
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == "model name" || strings.TrimSpace(key) == "CPU part" {
			return value
		}
	}
	return ""
}
