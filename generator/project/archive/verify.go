package archive

import (
	"errors"
	"io"
	"os"
	"slices"

	"benchbook/generator"
	"benchbook/generator/config"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
)

// A Verified is an archive that has passed.
type Verified struct {
	Experiment     string
	Benchbook      string // the version that wrote it
	Files, Figures int
	Warnings       diag.List // what another version of benchbook saw otherwise
}

// Verify checks an archive's checksums, and computes its figures anew from its raw files.
// Differences are a generator.Failure. version is benchbook's own.
//
// The archive is not trusted. It is read in place, its config can reach nothing outside it,
// and its templates are not run.
func Verify(name, version string) (*Verified, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, diag.Position{File: name}.Errorf("%v", errors.Unwrap(err))
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return verify(name, file, info.Size(), version)
}

func verify(name string, r io.ReaderAt, size int64, version string) (*Verified, error) {
	a, err := open(name, r, size)
	if err != nil {
		return nil, err
	}
	var differences diag.List
	var found []figure
	parallel.Both(true, func() { differences = a.checkSums() }, func() { found, err = a.recompute(config.ConfinedFiles(name, a.contents)) })
	if differences.Add(err); found != nil {
		// Go gives this one name to every build that it knows no commit for.
		sameVersion := a.Benchbook == version && version != "(devel)"
		differences = append(differences, compareFigures(a.at, a.Figures, found, sameVersion)...)
	}
	if differences.Err() != nil {
		return nil, generator.Failure{Err: differences}
	}
	return &Verified{a.Experiment, a.Benchbook, len(a.Files), len(a.Figures), differences}, nil
}

// recompute returns the figures that the archive's files give. It also checks the claims and notes.
func (a *archive) recompute(files *config.Files) ([]figure, error) {
	project, err := config.LoadFrom(files, a.Config)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(project.Experiments, func(e *config.Experiment) bool { return e.ID == a.Experiment })
	if i < 0 {
		return nil, a.at.Errorf("its config has no experiment %q", a.Experiment)
	}
	page, err := (&generator.Run{Files: files, Experiment: project.Experiments[i]}).Page()
	if failure, ok := errors.AsType[generator.Failure](err); ok {
		err = failure.Err
	} else if err != nil {
		return nil, err
	}
	return figuresOf(page.Analysis, a.Dimensions), err
}
