package recorded

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/read/source"
)

// Split divides some files into those that hold a history and the others. A history is stored
// runs, github-action-benchmark's data, or asv's results folder.
func Split(files *config.Files, names []string) (history, others []string) {
	indexes := asvIndexes(names)
	for _, name := range names {
		if IsRun(name) || asvIndexOf(name, indexes) != "" || holdsActionData(files, name) {
			history = append(history, name)
		} else {
			others = append(others, name)
		}
	}
	return history, others
}

// asvIndexes finds the index of each of asv's results folders among some files.
func asvIndexes(names []string) (indexes []string) {
	for _, name := range names {
		if path.Base(name) != asvMachine {
			continue
		}
		index := path.Join(path.Dir(name), "..", asvIndex)
		if !slices.Contains(indexes, index) && slices.Contains(names, index) {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// asvIndexOf returns the index of the results folder that a file is in, or "".
func asvIndexOf(name string, indexes []string) string {
	for _, index := range indexes {
		if name == index || path.Ext(name) == ".json" && path.Dir(path.Dir(name)) == path.Dir(index) {
			return index
		}
	}
	return ""
}

// holdsActionData looks only into scripts and JSON, so that others are not opened twice.
func holdsActionData(files *config.Files, name string) bool {
	if name == "-" && files.Stdin != nil {
		stdin := bufio.NewReader(files.Stdin)
		head, _ := stdin.Peek(source.ActionHeadSize)
		files.Stdin = stdin
		return source.IsActionData(string(head))
	}
	if ext := strings.ToLower(path.Ext(name)); ext != ".js" && ext != ".json" {
		return false
	}
	if info, err := os.Stat(files.Display(name)); err == nil && !info.Mode().IsRegular() {
		return false // a pipe can be read only once
	}
	file, err := files.OpenResults(name)
	if err != nil {
		return false // reading it as results will say why
	}
	defer file.Close()
	head, _ := io.ReadAll(io.LimitReader(file, source.ActionHeadSize))
	return source.IsActionData(string(head))
}

// maxFileSize is the most that is read of one file.
const maxFileSize = 1 << 30

func readText(files *config.Files, name string) (string, error) {
	var text bytes.Buffer
	err := readInto(&text, files, name)
	return text.String(), err
}

// readInto replaces what a buffer holds with a file.
func readInto(text *bytes.Buffer, files *config.Files, name string) error {
	file, err := files.OpenResults(name)
	if err != nil {
		return err
	}
	defer file.Close()
	text.Reset()
	if _, err := text.ReadFrom(io.LimitReader(file, maxFileSize)); err != nil {
		return files.Problem(name, err)
	}
	return nil
}
