package run

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read"
	"benchbook/generator/read/rounds"
)

// A stream is one of a command's outputs, and the name of the scratch file that catches it.
type stream string

const (
	stdout      stream = "stdout"
	stderr      stream = "stderr"
	resultsFile stream = "results"
)

// A runner takes one side's turns.
type runner struct {
	Side
	plan    *Plan
	scratch string // its own folder
	tree    *workTree
	dir     string // in which the command runs; "" for the working folder

	// stream is where the results were in the first round, or "" if they were nowhere. Later rounds
	// look only there, so that an error message cannot stand in for results.
	stream    stream
	turns     int
	spent     time.Duration
	hasFailed bool
}

// prepare checks out and builds the side's commit, if it has one.
func (r *runner) prepare(ctx context.Context, scratch string, index int) (err error) {
	// Paths of one length give the sides' programs the same layout in memory.
	r.scratch = filepath.Join(scratch, strconv.Itoa(index+1))
	if err := os.Mkdir(r.scratch, 0o777); err != nil || r.Commit == "" {
		return err
	}
	if r.tree, err = addWorkTree(filepath.Join(r.scratch, "tree"), r.Commit); err != nil {
		return err
	}
	if r.dir, err = r.tree.workingFolder(); err != nil || r.plan.Build == "" {
		return err
	}
	r.plan.Observer.Building(r.Name)
	failure, err := r.execute(ctx, r.plan.Build, 0)
	if failure != nil {
		r.plan.Observer.Failed(failure)
		return ErrBuild
	}
	return err
}

func (r *runner) close() error {
	if r.tree == nil {
		return nil
	}
	return r.tree.remove()
}

func (r *runner) path(s stream) string { return filepath.Join(r.scratch, string(s)) }

// A turn is one invocation, whose outputs are still in its runner's scratch folder.
type turn struct {
	runner       *runner
	folder, stem string
	failure      *Failure
}

func (r *runner) takeTurn(ctx context.Context, folder, stem string) (*turn, error) {
	start := time.Now()
	collect, err := r.expectResults()
	if err != nil {
		return nil, err
	}
	failure, err := r.execute(ctx, r.Command, r.plan.Timeout)
	if err := errors.Join(err, collect()); err != nil {
		return nil, err
	}
	if unread := r.findResults(failure != nil); unread != nil && failure == nil {
		failure = r.newFailure(dataset.Placeholder, r.Command, unread.Error())
	}
	r.turns++
	r.spent += time.Since(start)
	return &turn{runner: r, folder: filepath.Join(folder, r.Folder), stem: stem, failure: failure}, nil
}

// expectResults clears the way for the file that the command writes, so that an old one is neither
// taken for new nor added to. Collect moves the new one to the scratch folder, and puts the old back.
func (r *runner) expectResults() (collect func() error, err error) {
	path := r.plan.Results
	if path == "" {
		return func() error { return nil }, nil
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.dir, path)
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return nil, diag.Position{}.Errorf("--results names %s, which is not a plain file", r.plan.Results)
	}
	aside := path + ".before-" + strconv.Itoa(os.Getpid())
	if err := unlessMissing(os.Rename(path, aside), os.Remove(r.path(resultsFile))); err != nil {
		return nil, err
	}
	return func() error {
		return unlessMissing(copyFile(path, r.path(resultsFile)), os.Remove(path), os.Rename(aside, path))
	}, nil
}

// unlessMissing returns the first error that is not for want of a file.
func unlessMissing(errs ...error) error {
	for _, err := range errs {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// findResults settles r.stream, or says why the last turn's results cannot be read.
func (r *runner) findResults(commandFailed bool) error {
	streams := []stream{stdout, stderr} // perf stat and time print on the second
	switch {
	case r.stream != "":
		streams = []stream{r.stream}
	case r.plan.Results != "":
		streams = []stream{resultsFile}
	case commandFailed:
		streams = []stream{stdout}
	}
	for _, s := range streams {
		if _, err := read.Open(r.path(s), read.Options{Options: r.plan.Reading}); err == nil {
			r.stream = s
			return nil
		}
	}
	if r.plan.Results == "" {
		return errors.New("printed no results that can be read")
	}
	if _, err := os.Stat(r.path(resultsFile)); err != nil {
		return errors.New("did not write " + r.plan.Results)
	}
	return errors.New("wrote no results that can be read to " + r.plan.Results)
}

// save copies the turn's results to the side's folder, and any other output to its logs.
func (t *turn) save() error {
	r := t.runner
	results, extension := cmp.Or(r.stream, stdout), ".txt"
	if _, err := os.Stat(r.path(resultsFile)); err == nil {
		results, extension = resultsFile, cmp.Or(filepath.Ext(r.plan.Results), extension)
	} else if results == resultsFile {
		results = stdout // a failed round still needs a file
	}
	for _, s := range []stream{stdout, stderr} {
		if info, err := os.Stat(r.path(s)); s == results || err == nil && info.Size() == 0 {
			continue
		}
		if err := copyFile(r.path(s), filepath.Join(t.folder, rounds.LogFolder, t.stem+"."+string(s))); err != nil {
			return err
		}
	}
	why := dataset.NoFailure
	if t.failure != nil {
		why = t.failure.Why
	}
	return copyFile(r.path(results), filepath.Join(t.folder, rounds.FileName(t.stem, why, extension)))
}
