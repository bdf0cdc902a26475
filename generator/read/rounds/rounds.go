// Package rounds defines the folder in which `benchbook run` saves its outputs:
//
//	sides.toml                   the sides, baseline first
//	old/round-01.txt             what a command printed or wrote, unchanged
//	new/round-01.failed.txt      the same, from a command that failed
//	new/.logs/round-01.stderr    its other output, which is hidden and so never read as results
//
// A failure is part of a file's name, so it follows the file into a project or an archive.
package rounds

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"benchbook/generator/dataset"
)

const (
	// ManifestFile lists a folder's sides.
	ManifestFile = "sides.toml"
	// LogFolder, within a side's folder, holds the output that is not results.
	LogFolder = ".logs"

	prefix = "round-"
)

// A Manifest lists the sides that took turns, baseline first. It holds no commands.
type Manifest struct {
	Sides []Side `toml:"side"`
}

// A Side is one of the alternatives that took turns.
type Side struct {
	Name   string `toml:"name"`
	Folder string `toml:"folder"`
	Commit string `toml:"commit,omitempty"`
}

// ReadManifest decodes a ManifestFile.
func ReadManifest(r io.Reader) (Manifest, error) {
	var m Manifest
	if _, err := toml.NewDecoder(r).Decode(&m); err != nil {
		return Manifest{}, err
	}
	for _, side := range m.Sides {
		if side.Name == "" || !filepath.IsLocal(side.Folder) {
			return Manifest{}, fmt.Errorf("each side needs a name, and a folder beside %s", ManifestFile)
		}
	}
	return m, nil
}

var marks = [...]string{
	dataset.NonZeroExit: "failed",
	dataset.Crashed:     "crashed",
	dataset.TimedOut:    "timed-out",
	dataset.Placeholder: "no-results",
}

// Stem names a round, counted from 1, so that the names of all the rounds sort.
func Stem(round, rounds int) string {
	return fmt.Sprintf("%s%0*d", prefix, max(2, len(strconv.Itoa(rounds))), round)
}

// FileName names the file of a round's results.
func FileName(stem string, why dataset.Failure, extension string) string {
	if why == dataset.NoFailure {
		return stem + extension
	}
	return stem + "." + marks[why] + extension
}

// IsRound reports whether a file is named as FileName names them.
func IsRound(path string) bool {
	rest, ok := strings.CutPrefix(filepath.Base(path), prefix)
	number, _, _ := strings.Cut(rest, ".")
	return ok && len(number) >= 2 && strings.Trim(number, "0123456789") == ""
}

// FailureOf returns how the command behind a file failed, if the file's name says that it did.
func FailureOf(path string) dataset.Failure {
	if !IsRound(path) {
		return dataset.NoFailure
	}
	_, rest, _ := strings.Cut(filepath.Base(path), ".")
	mark, _, _ := strings.Cut(rest, ".")
	return dataset.Failure(max(0, slices.Index(marks[:], mark)))
}
