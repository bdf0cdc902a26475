// Package history stores an experiment's runs as plain files, one for each run and named after
// its content, so that runs recorded at once or on two branches never conflict.
// A file holds parsed results, never raw text. docs/history.md describes the format.
package history

import (
	"time"

	"benchbook/generator/dataset"
)

// A Stamp says what was measured, and where. Any of it may be unknown.
type Stamp struct {
	Commit     string
	Date       time.Time
	Depth      int // how many commits lead up to this one
	Subject    string
	Branch     string
	Machine    string
	Repository string // the address of its public host's page
}

// A Run is the results of one recording.
type Run struct {
	Stamp
	Table *dataset.Table
	// Labels are those that every row has besides the table's. Only Decode sets them apart.
	Labels []dataset.Label
}

// signature and version open every file. A change that this reader would take wrongly, or refuse,
// needs a new version, and the reader must go on taking every earlier one.
const (
	signature = "benchbook-run"
	version   = 1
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
