package recorded

import (
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"benchbook/generator/vocabulary/privacy"
)

// A Stamp says what was measured, and where. Any of it may be unknown.
type Stamp struct {
	Commit     string
	Parent     string // the hash of the commit's first parent
	Date       time.Time
	Depth      int // how many commits lead up to this one
	Subject    string
	Branch     string
	Machine    string
	Repository string // the address of its page
	Imported   string // the tool whose history it came from
}

var (
	pullRequestMerge = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^Merge pull request (#\d+) from \S+$`)
	})
	remoteMerge = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(Merge branch '.*?') of \S+`) })
)

// Subject returns a commit message's first line, fit to publish. That of a merge may name the owner
// of a fork, so a pull request goes by its title.
func Subject(message string) string {
	subject, body, _ := strings.Cut(strings.TrimSpace(message), "\n")
	subject = strings.TrimSpace(subject)
	if !strings.HasPrefix(subject, "Merge ") {
		return privacy.Hide(subject)
	}
	if match := pullRequestMerge().FindStringSubmatch(subject); match != nil {
		title, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
		subject = "Merge pull request " + match[1]
		if title != "" {
			subject = strings.TrimSpace(title) + " (" + match[1] + ")"
		}
	}
	return privacy.Hide(remoteMerge().ReplaceAllString(subject, "$1"))
}

// webAddress returns the host and path of an http or https address, with its scheme, or "".
func webAddress(text string) string {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host + strings.TrimSuffix(u.EscapedPath(), "/")
}

// rangeLink returns the address of a range of commits in a repository, with {from} and {to}
// standing for its ends, or "".
func rangeLink(repository string) string {
	switch repository = webAddress(repository); {
	case repository == "":
		return ""
	case strings.HasPrefix(repository, "https://gitlab.com/"):
		return repository + "/-/compare/{from}...{to}"
	}
	return repository + "/compare/{from}...{to}"
}
