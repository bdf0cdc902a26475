// Package history adds runs to an experiment's history: a folder with a file for each, named after its
// content, so that runs recorded at once or on two branches never conflict.
package history

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"benchbook/generator/internal/output"
	"benchbook/generator/recorded"
	"benchbook/generator/vocabulary/privacy"
)

// A Receipt says what became of one run.
type Receipt struct {
	File  string
	Added bool // false if it was there already
}

// store adds each run to a folder in one step, unless it is there already.
// Their tables must have been masked as they were shaped.
func store(folder string, runs []recorded.Run) (receipts []Receipt, err error) {
	entries, _ := os.ReadDir(folder) // there is none before the first run
	byEnding := map[string]string{}
	for _, entry := range entries {
		if name := entry.Name(); recorded.IsRun(name) {
			byEnding[name[strings.LastIndexByte(name, '-'):]] = name
		}
	}
	for _, r := range runs {
		r.Subject, r.Branch, r.Machine = privacy.Hide(r.Subject), privacy.Mask(r.Branch), privacy.Mask(r.Machine)
		name, ending := r.FileName()
		if twin := byEnding[ending]; twin != "" {
			receipts = append(receipts, Receipt{File: filepath.Join(folder, twin)})
			continue
		}
		byEnding[ending] = name
		file := filepath.Join(folder, name)
		err := output.CreateFile(file, r.Encode())
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return receipts, err
		}
		receipts = append(receipts, Receipt{file, err == nil})
	}
	return receipts, nil
}
