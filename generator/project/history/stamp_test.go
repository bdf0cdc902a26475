package history

import "testing"

func TestOnlyPublicHostsAreStored(t *testing.T) {
	for remote, want := range map[string]string{
		"git@github.com:golang/perf.git":             "https://github.com/golang/perf",
		"https://user:secret@github.com/golang/perf": "https://github.com/golang/perf",
		"ssh://git@github.com/golang/perf.git/":      "https://github.com/golang/perf",
		"https://git.example.com/team/app.git":       "",
		"https://github.com.example.com/team/app":    "",
		"/srv/git/app.git":                           "",
	} {
		if got := publicRepository(remote); got != want {
			t.Errorf("%s: got %q, want %q", remote, got, want)
		}
	}
}
