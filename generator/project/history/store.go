package history

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"benchbook/generator/analysis/shape"
	"benchbook/generator/analysis/trend"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/vocabulary/privacy"
)

const (
	idLength    = 16
	shortCommit = 7
)

var (
	runName  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-[0-9a-f]{16}\.run$`) })
	fullHash = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[0-9a-f]{40,64}$`) })
)

// IsRun reports whether a file is named as Store names them.
func IsRun(name string) bool {
	return path.Ext(name) == config.RunExtension && runName().MatchString(name[max(0, len(name)-2*idLength):])
}

// id is a hash of all but the date, which may only be when the run was recorded, and what depends
// on how the repository was cloned.
func (r Run) id() string {
	r.Date, r.Depth, r.Repository = time.Time{}, 0, ""
	sum := sha256.Sum256(r.Encode())
	return hex.EncodeToString(sum[:])[:idLength]
}

// masked returns a run whose stamp has nothing private in it. Its table is masked as it is shaped.
func (r Run) masked() *Run {
	r.Subject, r.Branch, r.Machine = privacy.Hide(r.Subject), privacy.Mask(r.Branch), privacy.Mask(r.Machine)
	return &r
}

// Store adds a run to a folder in one step, unless it is there already, and returns its file.
func Store(folder string, r *Run) (file string, added bool, err error) {
	r = r.masked()
	ending := "-" + r.id() + config.RunExtension
	entries, _ := os.ReadDir(folder) // there is none before the first run
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ending) {
			return filepath.Join(folder, entry.Name()), false, nil
		}
	}
	// Files with one name must have the same bytes, or a merge would conflict.
	sum := sha256.Sum256(r.Encode())
	file = filepath.Join(folder, r.Date.UTC().Format("20060102T150405Z")+"-"+hex.EncodeToString(sum[:2])+ending)
	if err = output.CreateFile(file, r.Encode()); errors.Is(err, fs.ErrExist) {
		return file, false, nil
	}
	return file, err == nil, err
}

// A Log is the runs in some files, as one source.
type Log struct {
	Source *dataset.Source
	Runs   int
	// Points describes each value that the runs have of the dimension trend.Commit.
	Points map[string]trend.Point
	// Repository is that of the latest run that has one.
	Repository string
}

// Load reads stored runs, and adds their tables to an input, oldest first, each labelled with its
// commit, branch and machine. A run that two jobs both stored counts once.
func Load(files *config.Files, names []string, input *shape.Input) (*Log, error) {
	seen := map[string]bool{}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if IsRun(name) {
			name = name[len(name)-idLength-len(config.RunExtension):]
		}
		twin := seen[name]
		seen[name] = true
		return twin
	})
	runs, errs, sums := make([]*Run, len(names)), make([]error, len(names)), make([][sha256.Size]byte, len(names))
	const batch = 64
	parallel.For((len(names)+batch-1)/batch, 1, func(b int) {
		var decoder Decoder
		var text bytes.Buffer
		for i := b * batch; i < min((b+1)*batch, len(names)); i++ {
			if errs[i] = readInto(&text, files, names[i]); errs[i] == nil {
				sums[i] = sha256.Sum256(text.Bytes())
				runs[i], errs[i] = decoder.Decode(files.Display(names[i]), text.String())
			}
		}
	})
	var problems diag.List
	all := sha256.New()
	for i := range names {
		problems.Add(errs[i])
		all.Write(sums[i][:])
	}
	if len(problems) > 0 {
		return nil, problems
	}
	slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Or(a.Date.Compare(b.Date), a.Depth-b.Depth) })
	log := &Log{Runs: len(runs), Points: map[string]trend.Point{}}
	log.Source = &dataset.Source{Name: files.Display(input.Data.Path), SHA256: hex.EncodeToString(all.Sum(nil))}
	log.Source.Citation = dataset.ByFile
	input.Labels = map[*dataset.Table][]dataset.Label{}
	for _, r := range runs {
		r.Table.Sources, input.Tables = []*dataset.Source{log.Source}, append(input.Tables, r.Table)
		input.Labels[r.Table] = r.labels(log.addPoint(r.Stamp))
		log.Repository = cmp.Or(r.Repository, log.Repository)
	}
	return log, nil
}

func readInto(text *bytes.Buffer, files *config.Files, name string) error {
	file, err := files.OpenResults(name)
	if err != nil {
		return err
	}
	defer file.Close()
	text.Reset()
	if _, err := text.ReadFrom(file); err != nil {
		return files.Problem(name, err)
	}
	return nil
}

// labels returns what every row has, with what the stamp says unless the results tell rows apart by it.
func (r *Run) labels(commit string) []dataset.Label {
	labels := r.Labels
	for _, l := range [][2]string{{trend.Commit, commit}, {trend.Branch, r.Branch}, {trend.Machine, r.Machine}} {
		if l[1] != "" && r.Table.FindDimension(l[0]) == nil {
			labels = append(labels, dataset.Label{Name: l[0], Value: l[1], Context: true})
		}
	}
	return labels
}

// addPoint returns the label of a run's commit: a hash is cut as short as no earlier one is.
// A run with no commit goes by its date, to the second if no earlier run shares that.
func (l *Log) addPoint(s Stamp) string {
	commit := cmp.Or(s.Commit, s.Date.UTC().Format("2006-01-02 15:04:05.999999999"))
	label := commit
	for n := shortCommit; fullHash().MatchString(commit) && n < len(commit); n++ {
		if p, taken := l.Points[commit[:n]]; !taken || strings.HasPrefix(commit, p.Commit) {
			label = commit[:n]
			break
		}
	}
	for n := len(time.DateTime); s.Commit == "" && n < len(commit); n += len(".000") {
		if p, taken := l.Points[commit[:n]]; !taken || p.Commit == commit {
			label = commit[:n]
			break
		}
	}
	if _, known := l.Points[label]; !known {
		l.Points[label] = trend.Point{Commit: commit, Date: s.Date, Depth: s.Depth, Subject: privacy.Hide(s.Subject)}
	}
	return label
}
