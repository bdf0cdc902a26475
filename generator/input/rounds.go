package input

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"os"
	"path"
	"slices"
	"strings"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/read"
	"benchbook/generator/read/rounds"
	"benchbook/generator/vocabulary"
)

// readSides returns the sides that `benchbook run` saved in a folder, or nil for any other path.
func readSides(files *config.Files, folder string) ([]rounds.Side, error) {
	name := path.Join(folder, rounds.ManifestFile)
	file, err := files.OpenResults(name)
	if err != nil {
		return nil, nil
	}
	defer file.Close()
	manifest, err := rounds.ReadManifest(file)
	if err != nil {
		return nil, diag.Position{File: files.Display(name)}.Errorf("%v", err)
	}
	return manifest.Sides, nil
}

// expandRuns puts the sides of a run in place of its folder on a command line, or in place of
// what a shell makes of FOLDER/*.
func expandRuns(givenNames, givenPaths []string) (names, paths []string, err error) {
	for i, given := range givenPaths {
		folder := given
		if path.Base(given) == rounds.ManifestFile {
			folder = path.Dir(given)
		} else if slices.Contains(givenPaths, path.Join(given, "..", rounds.ManifestFile)) {
			continue
		}
		var sides []rounds.Side
		if info, err := os.Stat(folder); err == nil && info.IsDir() && givenNames[i] == "" {
			if sides, err = readSides(config.CommandLineFiles(nil), folder); err != nil {
				return nil, nil, err
			}
		}
		if sides == nil {
			names, paths = append(names, givenNames[i]), append(paths, given)
		}
		for _, side := range sides {
			names, paths = append(names, side.Name), append(paths, path.Join(folder, side.Folder))
		}
	}
	return names, paths, nil
}

// labelSides keeps the sides apart where one block takes in the rounds of several, as the values of
// dataset.Variant. It puts the block's tables in the sides' order.
func (loader *Loader) labelSides(block *shape.Input, readings []*reading) error {
	folders := map[*dataset.Table]string{}
	var distinct []string
	for _, r := range readings {
		if !rounds.IsRound(r.path) {
			continue
		}
		folder := path.Base(path.Dir(r.path))
		for _, t := range r.file.Tables {
			folders[t] = folder
		}
		distinct = slices.Compact(append(distinct, folder))
	}
	if distinct == nil {
		labelNamedSides(block, readings)
	}
	if len(distinct) < 2 {
		return nil
	}
	sides, err := readSides(loader.Files, block.Data.Path)
	if err != nil {
		return err
	}
	if sides != nil {
		loader.Inputs = append(loader.Inputs, path.Join(block.Data.Path, rounds.ManifestFile))
	}
	place := func(t *dataset.Table) int {
		return slices.IndexFunc(sides, func(s rounds.Side) bool { return s.Folder == folders[t] })
	}
	slices.SortStableFunc(block.Tables, func(a, b *dataset.Table) int { return place(a) - place(b) })
	for t := range folders {
		if i := place(t); i >= 0 {
			folders[t] = sides[i].Name
		}
	}
	addSides(block, folders)
	return nil
}

// labelNamedSides keeps the files of a folder from being pooled where their names, or those of its
// folders, say that they are of different sides: old/1.txt and new/1.txt, or before.txt and after.txt.
func labelNamedSides(block *shape.Input, readings []*reading) {
	names, sides := map[*dataset.Table]string{}, map[vocabulary.Side]bool{}
	for _, r := range readings {
		rest, isWithin := strings.CutPrefix(r.path, path.Clean(block.Data.Path)+"/")
		if !isWithin || block.Labels != nil || block.Data.Split != nil {
			return
		}
		name, _, _ := strings.Cut(rest, "/")
		name = strings.TrimRight(strings.TrimSuffix(name, path.Ext(name)), "0123456789-_. ")
		sides[vocabulary.SideOf(name)] = true
		for _, t := range r.file.Tables {
			names[t] = name
		}
	}
	if len(sides) > 1 && (sides[vocabulary.Baseline] || sides[vocabulary.MainBranch]) {
		addSides(block, names)
	}
}

func addSides(block *shape.Input, names map[*dataset.Table]string) {
	if block.Labels == nil {
		block.Labels = map[*dataset.Table][]dataset.Label{}
	}
	dimension := freeSideDimension(block.Tables)
	for t, name := range names {
		block.Labels[t] = append(block.Labels[t], dataset.Label{Name: dimension, Value: name})
	}
}

// freeSideDimension returns a name that hides none of the results' own.
func freeSideDimension(tables []*dataset.Table) string {
	if slices.ContainsFunc(tables, func(t *dataset.Table) bool { return t.FindDimension(dataset.Variant) != nil }) {
		return "side"
	}
	return dataset.Variant
}

// readFailedRound reads the output of a command that failed. Unless the tool says which results
// failed, none can be trusted, and the file is left with no tables for failRounds to fill in.
func readFailedRound(name string, r io.Reader, opts read.Options) (*read.File, error) {
	sum := sha256.New()
	r = io.TeeReader(r, sum)
	file, err := read.Read(name, r, opts)
	if err == nil && slices.ContainsFunc(file.Tables, (*dataset.Table).HasFailures) {
		return file, nil
	}
	_, err = io.Copy(io.Discard, r)
	return &read.File{Source: &dataset.Source{Name: name, SHA256: hex.EncodeToString(sum.Sum(nil))}}, err
}

// failRounds gives each failed round the results that it should have had, all failed. They are
// those of another round of its side or, if it has none, of another side.
func failRounds(readings []*reading) error {
	var failed, others []*reading
	for _, r := range readings {
		switch {
		case r.err != nil:
		case len(r.file.Tables) == 0:
			failed = append(failed, r)
		default:
			others = append(others, r)
		}
	}
	for _, r := range failed {
		if others == nil {
			return diag.Position{File: r.file.Source.Name}.Errorf("the command gave no results, and nor did any other")
		}
		sibling := slices.IndexFunc(others, func(o *reading) bool { return path.Dir(o.path) == path.Dir(r.path) })
		for _, t := range others[max(0, sibling)].file.Tables {
			r.file.Tables = append(r.file.Tables, failedCopy(t, r.file.Source, rounds.FailureOf(r.path)))
		}
	}
	return nil
}

// failedCopy returns a table with one row for each case of a model, in which every value failed.
func failedCopy(model *dataset.Table, source *dataset.Source, why dataset.Failure) *dataset.Table {
	t := &dataset.Table{Title: model.Title, Format: model.Format, Sources: []*dataset.Source{source}}
	for _, d := range model.Dimensions {
		t.AddDimension(d.Name, d.Context)
	}
	rows := map[dataset.CaseID]int{}
	for from, c := range model.Cases {
		if _, seen := rows[c]; !seen {
			rows[c] = t.AddRow(t.Case(model.Labels(c)...), 1)
		}
		for _, column := range model.Columns {
			if column.Has(from) || column.Failure(from) != dataset.NoFailure {
				t.Column(column.Metric).Fail(rows[c], why)
			}
		}
	}
	return t
}
