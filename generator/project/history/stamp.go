package history

import (
	"cmp"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/diag"
	"benchbook/generator/recorded"
)

// ask returns what a program prints, or "" if it fails or is not installed.
func ask(program string, args ...string) string {
	out, err := exec.Command(program, args...).Output()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(string(out))
}

// complete fills in what a stamp leaves empty: from the git repository around the working folder,
// from the hardware, and as a last resort for the date, from the clock.
func complete(s recorded.Stamp) (recorded.Stamp, diag.List) {
	var problems diag.List
	if found, ok := describe(cmp.Or(s.Commit, "HEAD")); ok {
		s.Commit, s.Parent = found.Commit, found.Parent
		s.Subject, s.Date = cmp.Or(s.Subject, found.Subject), cmp.Or(s.Date, found.Date)
		s.Repository = publicRepository(ask("git", "config", "--get", "remote.origin.url"))
		if isWholeClone() {
			s.Depth, _ = strconv.Atoi(ask("git", "rev-list", "--count", s.Commit, "--"))
		}
	} else if s.Commit != "" {
		problems.Add(unknownRevision(s.Commit))
	}
	s.Branch = cmp.Or(s.Branch, currentBranch())
	if s.Machine == "" {
		s.Machine = ThisMachine()
	}
	s.Date = cmp.Or(s.Date, time.Now())
	return s, problems
}

// describe returns the hash, parent, date and subject of a revision, if git knows it.
func describe(revision string) (s recorded.Stamp, ok bool) {
	if isBuildNumber(revision) {
		return s, false
	}
	// Only the raw format gives the parent of a shallow clone's first commit.
	raw := ask("git", "log", "-1", "--no-show-signature", "--no-notes", "--no-decorate", "--no-color",
		"--no-abbrev-commit", "--format=raw", "--end-of-options", revision+"^{commit}", "--")
	header, message, _ := strings.Cut(raw, "\n\n")
	for line := range strings.Lines(header) {
		switch key, value, _ := strings.Cut(strings.TrimRight(line, "\n"), " "); key {
		case "commit":
			s.Commit, _, _ = strings.Cut(value, " ")
		case "parent":
			s.Parent = cmp.Or(s.Parent, value)
		case "committer": // a name, an address, the seconds since 1970 and a zone
			when, _, _ := strings.Cut(strings.TrimSpace(value[strings.LastIndexByte(value, '>')+1:]), " ")
			seconds, _ := strconv.ParseInt(when, 10, 64)
			s.Date = time.Unix(seconds, 0)
		}
	}
	s.Subject = recorded.Subject(message)
	return s, s.Commit != ""
}

// isWholeClone reports whether commits can be counted. CI tends to fetch only the last.
func isWholeClone() bool { return ask("git", "rev-parse", "--is-shallow-repository") == "false" }

// isBuildNumber tells a short number, which might by chance start a hash, from a revision.
func isBuildNumber(commit string) bool {
	const shortHash = 7
	_, err := strconv.Atoi(commit)
	return err == nil && len(commit) < shortHash
}

// unknownRevision returns an error for what can only be meant as a revision, a warning for what
// may be, and nil for what is plainly a label.
func unknownRevision(commit string) error {
	_, notNumber := strconv.Atoi(commit)
	switch {
	case strings.HasPrefix(commit, "HEAD") || strings.ContainsAny(commit, "~^") && !strings.Contains(commit, " "):
		return diag.Position{}.Errorf("git knows no revision %q", commit).
			WithHint("check its spelling; a shallow clone needs more history, as with fetch-depth: 0")
	case notNumber == nil || strings.Contains(commit, " ") || ask("git", "rev-parse", "--git-dir") == "":
		return nil
	}
	return diag.Position{}.Warnf("git knows no revision %q, so it is stored as a label", commit).
		WithHint("if it is mistyped, delete the file and record again")
}

// currentBranch returns "" for a tag, whose runs then count as the main branch's.
func currentBranch() string {
	branch := cmp.Or(ask("git", "symbolic-ref", "--quiet", "--short", "HEAD"), os.Getenv("GITHUB_HEAD_REF"))
	if os.Getenv("GITHUB_REF_TYPE") == "tag" || os.Getenv("CI_COMMIT_TAG") != "" {
		return branch
	}
	// CI checks out a commit rather than a branch, and names the branch in the environment.
	return cmp.Or(branch, os.Getenv("GITHUB_REF_NAME"), os.Getenv("CI_COMMIT_REF_NAME"))
}

// addAncestry adds what git knows of the commits of imported runs, which come oldest first.
func addAncestry(runs []recorded.Run) {
	if !isWholeClone() {
		return
	}
	known := map[string]recorded.Stamp{}
	var last recorded.Stamp
	for i := range runs {
		r := &runs[i]
		found, seen := known[r.Commit]
		if !seen {
			found, _ = describe(r.Commit)
			if found.Commit != "" {
				found.Depth = depthFrom(last, found.Commit)
				last = found
			}
			known[r.Commit] = found
		}
		r.Parent, r.Depth = cmp.Or(r.Parent, found.Parent), cmp.Or(r.Depth, found.Depth)
		r.Subject = cmp.Or(r.Subject, found.Subject)
	}
}

// depthFrom counts from a commit nearby, if there is one, which spares a walk of the whole history.
func depthFrom(near recorded.Stamp, commit string) int {
	counts := ask("git", "rev-list", "--count", "--left-right", cmp.Or(near.Commit, commit)+"..."+commit, "--")
	if near.Commit == "" {
		counts = "0\t" + ask("git", "rev-list", "--count", commit, "--")
	}
	left, right, _ := strings.Cut(counts, "\t")
	behind, _ := strconv.Atoi(left)
	ahead, _ := strconv.Atoi(right)
	return near.Depth - behind + ahead
}

// publicRepository returns the web address of a remote on a public host, without any
// credentials. The name of any other host is not for publishing.
func publicRepository(remote string) string {
	const hosts = `(github\.com|gitlab\.com|codeberg\.org)`
	pattern := regexp.MustCompile(`^(?:\w+://)?(?:[^/]*@)?` + hosts + `[:/]([\w./-]+?)(?:\.git)?/?$`)
	match := pattern.FindStringSubmatch(remote)
	if match == nil {
		return ""
	}
	return "https://" + match[1] + "/" + match[2]
}
