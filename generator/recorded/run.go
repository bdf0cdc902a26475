// Package recorded reads and writes histories: the runs that benchbook stores, a file for each, and
// those that github-action-benchmark and asv keep. A stored run holds parsed results, never raw text.
// docs/history.md describes its format. Package history adds runs to a project.
package recorded

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"regexp"
	"sync"
	"time"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// A Run is the results of one recording.
type Run struct {
	Stamp
	Table *dataset.Table
	// Labels are those that every row has besides the table's. Only Decode sets them apart.
	Labels []dataset.Label

	version int // of the format that it was read from, if any
}

const idLength = 16

var runName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-[0-9a-f]{16}\.run$`) })

// IsRun reports whether a file is named as FileName names them.
func IsRun(name string) bool {
	return path.Ext(name) == config.RunExtension && runName().MatchString(name[max(0, len(name)-2*idLength):])
}

// FileName returns the name of a run's file, and its ending, which any other recording of the same
// results shares. Files with one name have the same bytes, so that a merge has no conflict.
func (r Run) FileName() (name, ending string) {
	whole := sha256.Sum256(r.Encode())
	name = r.Date.UTC().Format("20060102T150405Z") + "-" + hex.EncodeToString(whole[:2])
	// The date may only be when the run was recorded, and the rest depends on how the repository was cloned.
	r.Date, r.Depth, r.Parent, r.Repository = time.Time{}, 0, "", ""
	if r.Imported != "" {
		r.Subject = ""
	}
	id := sha256.Sum256(r.Encode())
	ending = "-" + hex.EncodeToString(id[:])[:idLength] + config.RunExtension
	return name + ending, ending
}

// signature and version open every file. A change that this reader would take wrongly, or refuse,
// needs a new version, and the reader must go on taking every earlier one.
const (
	signature = "benchbook-run"
	version   = 2
)

type namedKind struct {
	kind dataset.ErrorKind
	name string
}

// errorKinds spells dataset.ErrorKind in files, whatever becomes of its numbers.
var errorKinds = []namedKind{
	{dataset.StdDev, "stddev"}, {dataset.StdErr, "stderr"}, {dataset.Interval, "interval"},
	{dataset.Range, "range"}, {dataset.Deviation, "deviation"}, {dataset.Unstated, "unstated"},
}
