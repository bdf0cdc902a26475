package recorded

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"time"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/shape"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// Read returns the runs in the files of a history, oldest first, and a checksum of them all.
// A run that two jobs both stored counts once.
func Read(files *config.Files, names []string) (runs []*Run, checksum string, err error) {
	var problems diag.List
	sum := sha256.New()
	read := func(name string) (string, error) {
		text, err := readText(files, name)
		sum.Write([]byte(text))
		return text, err
	}
	var stored []string
	indexes := asvIndexes(names)
	for _, name := range names {
		var imported []*Run
		var err error
		switch index := asvIndexOf(name, indexes); {
		case path.Ext(name) == config.RunExtension:
			stored = append(stored, name)
		case index == name:
			own := slice.Filter(names, func(name string) bool { return asvIndexOf(name, indexes) == index })
			imported, err = readASV(files, index, own, read)
		case index == "":
			var text string
			if text, err = read(name); err == nil {
				imported, err = readAction(files.Display(name), text)
			}
		}
		problems.Add(err)
		runs = append(runs, imported...)
	}
	for _, file := range decodeAll(files, withoutTwins(stored)) {
		problems.Add(file.err)
		sum.Write(file.sum[:])
		runs = append(runs, file.run)
	}
	if len(problems) > 0 {
		return nil, "", problems
	}
	if runs == nil {
		return nil, "", diag.Position{File: files.Display(names[0])}.Errorf("this history has no results")
	}
	slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Or(a.Date.Compare(b.Date), a.Depth-b.Depth) })
	return runs, hex.EncodeToString(sum.Sum(nil)), nil
}

func withoutTwins(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		if IsRun(name) {
			name = name[len(name)-idLength-len(config.RunExtension):]
		}
		twin := seen[name]
		seen[name] = true
		return twin
	})
}

type decodedFile struct {
	run *Run
	sum [sha256.Size]byte
	err error
}

func decodeAll(files *config.Files, names []string) []decodedFile {
	const batch = 64 // runs that share a Decoder
	decoded := make([]decodedFile, len(names))
	parallel.Batches(len(names), batch, func(first, end int) {
		var decoder Decoder
		var text bytes.Buffer
		for i := first; i < end; i++ {
			file := &decoded[i]
			file.err = readInto(&text, files, names[i])
			if file.err == nil {
				file.sum = sha256.Sum256(text.Bytes())
				file.run, file.err = decoder.Decode(files.Display(names[i]), text.String())
			}
		}
	})
	return decoded
}

// Load reads a history, and returns it with an input that has each run's table, labelled with its
// commit, branch and machine.
func Load(files *config.Files, names []string, data config.Data) (analysis.History, shape.Input, error) {
	input := shape.Input{Data: data, Labels: map[*dataset.Table][]dataset.Label{}}
	runs, checksum, err := Read(files, names)
	if err != nil {
		return analysis.History{}, input, err
	}
	describeAsLatest(runs)
	source := &dataset.Source{Name: files.Display(data.Path), SHA256: checksum, Citation: dataset.ByFile}
	points, repository := points{}, ""
	for _, r := range runs {
		markHomeMade(r.Table)
		r.Table.Sources = []*dataset.Source{source}
		input.Tables = append(input.Tables, r.Table)
		input.Labels[r.Table] = r.labels(points.add(r))
		repository = cmp.Or(r.Repository, repository)
	}
	return analysis.History{Source: source, Runs: len(runs), Points: points, RangeLink: rangeLink(repository)}, input, nil
}

// markHomeMade has the merge look for placeholders in the metrics that came from a table's header.
// Whether a 0 is a failure or a rounded time may show only beside the other runs.
func markHomeMade(t *dataset.Table) {
	for _, c := range t.Columns {
		if c.Header != "" && !c.Additive && !c.Minor && !vocabulary.IsPercentile(c.Name) {
			c.Why = "recorded from a table"
		}
	}
}

// labels returns what every row has, with what the stamp says unless the results tell rows apart by it.
func (r *Run) labels(commit string) []dataset.Label {
	labels := slices.Clone(r.Labels)
	for _, l := range [][2]string{{trend.Commit, commit}, {trend.Branch, r.Branch}, {trend.Machine, r.Machine}} {
		if l[1] != "" && r.Table.FindDimension(l[0]) == nil {
			labels = append(labels, dataset.Label{Name: l[0], Value: l[1], Context: true})
		}
	}
	return labels
}

// points describes each value that some runs have of the dimension trend.Commit.
type points map[string]trend.Point

// add returns the label of a run's commit: a hash is cut as short as no earlier one is.
// A run with no commit goes by its date, to the second if no earlier run shares that.
func (known points) add(r *Run) string {
	const shortHash, fullHash = 7, 40
	commit := cmp.Or(r.Commit, r.Date.UTC().Format("2006-01-02 15:04:05.999999999"))
	length, step := len(commit), 1
	if r.Commit == "" {
		length, step = len(time.DateTime), len(".000")
	} else if len(commit) >= fullHash && strings.Trim(commit, "0123456789abcdef") == "" {
		length = shortHash
	}
	for ; length < len(commit); length += step {
		p, taken := known[commit[:length]]
		if !taken || p.Commit == commit || r.Commit != "" && strings.HasPrefix(commit, p.Commit) {
			break
		}
	}
	label := commit[:min(length, len(commit))]
	p, taken := known[label]
	if !taken {
		p = trend.Point{Commit: commit, Date: r.Date}
	}
	p.Parent, p.Depth = cmp.Or(p.Parent, r.Parent), cmp.Or(p.Depth, r.Depth)
	p.Subject = cmp.Or(p.Subject, Subject(r.Subject))
	isOwn := r.Imported == "" && r.version != 1
	p.OtherNames, p.OwnNames = p.OtherNames || !isOwn, p.OwnNames || isOwn
	p.Imported = p.Imported || r.Imported != ""
	known[label] = p
	return label
}
