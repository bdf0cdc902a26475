package archive

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"benchbook/generator/diag"
	"benchbook/generator/export"
	"benchbook/generator/output"
)

const readme = `%s

An archive of one experiment, made by benchbook %s.

It holds the raw results and the notes as they were saved, with whatever host
names, paths, comments or other text they contain.

To read it, open index.html in a browser.
To check it:    benchbook verify ARCHIVE.zip
To rebuild it:  %s
`

// Pack returns an experiment as a zip file that has passed verification. version is benchbook's own.
func Pack(e *export.Experiment, version string) ([]byte, error) {
	l, err := layOut(e)
	if err != nil {
		return nil, err
	}
	build := "benchbook build"
	if e.Page.Experiment.Draft {
		build += " --drafts"
	}
	l.made[readmeName] = fmt.Appendf(nil, readme, diag.Printable(e.Page.Experiment.Title), version, build)
	m := &manifest{
		Format: formatVersion, Benchbook: version, Experiment: e.Page.Experiment.ID, Config: configName,
		Files: map[string]string{}, Dimensions: labelling(e.Page.Pool),
	}
	m.Figures = figuresOf(e.Page.Analysis, m.Dimensions)
	data, err := l.zip(m)
	if err != nil {
		return nil, err
	}
	// A fault is better found now than in ten years.
	if _, err := verify(m.Experiment+".zip", bytes.NewReader(data), int64(len(data)), version); err != nil {
		return nil, fmt.Errorf("the archive would not verify: %v", err)
	}
	return data, nil
}

// zip writes the files, and then m with their checksums.
func (l *layout) zip(m *manifest) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	add := func(name string, r io.Reader) error {
		// The clock and the time zone stay out.
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
		header.SetMode(0o644)
		entry, err := w.CreateHeader(header)
		if err != nil {
			return err
		}
		sum := sha256.New()
		_, err = io.Copy(io.MultiWriter(entry, sum), r)
		m.Files[name] = hex.EncodeToString(sum.Sum(nil))
		return err
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(l.made)), maps.Keys(l.copied))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		r, err := l.open(name)
		if err != nil {
			return nil, err
		}
		err = add(name, r)
		if r.Close(); err != nil {
			return nil, err
		}
	}
	text, err := json.MarshalIndent(m, "", " ")
	if err == nil {
		err = add(manifestName, bytes.NewReader(append(text, '\n')))
	}
	if err == nil {
		w.SetComment(output.Mark) // fails only for a long one
		err = w.Close()
	}
	return out.Bytes(), err
}

func (l *layout) open(name string) (io.ReadCloser, error) {
	if data, ok := l.made[name]; ok {
		return io.NopCloser(bytes.NewReader(data)), nil
	}
	return l.Site.Files.OpenResults(l.copied[name])
}
