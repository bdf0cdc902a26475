package run

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"benchbook/generator/diag"
)

// ResolveRevisions returns a side for each revision of the repository around the working folder.
// A revision may be written NAME=REVISION.
func ResolveRevisions(revisions []string, command string) (sides []Side, warnings diag.List, err error) {
	if len(revisions) < 2 {
		return nil, nil, diag.Position{}.Errorf("--revisions needs two or more").
			WithHint("put commas between them, as in main,HEAD")
	}
	if _, err := git("rev-parse", "--git-dir"); err != nil {
		return nil, nil, err
	}
	for _, revision := range revisions {
		base := revision
		if before, after, isNamed := strings.Cut(revision, "="); isNamed && before != "" {
			base, revision = before, after
		}
		name := base
		for n := 2; slices.ContainsFunc(sides, func(s Side) bool { return s.Name == name }); n++ {
			name = fmt.Sprintf("%s (%d)", base, n)
		}
		side := newSide(name, command, sides)
		if side.Commit, err = commitOf(revision); err != nil {
			return nil, nil, diag.Position{}.Errorf("the repository has no revision %q", revision).
				WithHint("check its name; in a shallow clone, fetch it first")
		}
		sides = append(sides, side)
	}
	head, _ := commitOf("HEAD")
	changes, _ := git("status", "--porcelain", "--untracked-files=no")
	if changes != "" && slices.ContainsFunc(sides, func(s Side) bool { return s.Commit == head }) {
		warnings.Add(diag.Position{}.Warnf("the working copy has changes that are not committed, and not measured").
			WithHint("to measure them, give `mine=$(git stash create)` as a revision"))
	}
	return sides, warnings, nil
}

func commitOf(revision string) (string, error) {
	return git("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
}

// A workTree is a temporary checkout of one commit.
type workTree struct{ root, commit string }

// addWorkTree is not interrupted, since git would be left with half a work tree on its list.
func addWorkTree(root, commit string) (*workTree, error) {
	if _, err := git("worktree", "add", "--quiet", "--detach", root, commit); err != nil {
		return nil, err
	}
	return &workTree{root: root, commit: commit}, nil
}

// workingFolder returns the folder that is to the work tree as the user's is to the repository.
func (t *workTree) workingFolder() (string, error) {
	prefix, err := git("rev-parse", "--show-prefix")
	if err != nil {
		return "", err
	}
	dir := filepath.Join(t.root, prefix)
	if _, err := os.Stat(dir); err != nil {
		return "", diag.Position{}.Errorf("commit %.12s has no folder %s", t.commit, prefix).
			WithHint("run from a folder that every revision has")
	}
	return dir, nil
}

func (t *workTree) remove() error {
	_, err := git("worktree", "remove", "--force", t.root)
	return err
}

// git runs no hooks, and does not refresh the user's index.
func git(args ...string) (string, error) {
	options := []string{"--no-optional-locks", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.Command("git", append(options, args...)...)
	cmd.Env = withoutRepository(os.Environ())
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], strings.TrimSpace(string(exit.Stderr)))
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// withoutRepository drops what git sets for a hook, which would lead a checkout in a work tree
// to write the user's own index and files.
func withoutRepository(environment []string) []string {
	return slices.DeleteFunc(environment, func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
}
