package archive

import (
	"archive/zip"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/flate"

	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/project/export"
)

const readme = `%s

An archive of one experiment, made by benchbook %s.

It holds the raw results and the notes as they were saved, with whatever host
names, paths, comments or other text they contain.

To read it, open index.html in a browser.
To check it:    benchbook verify ARCHIVE.zip
To rebuild it:  %s
`

// Write writes what Pack returns to a file.
func Write(e *export.Experiment, path, version string) error {
	data, err := Pack(e, version)
	if err != nil {
		return err
	}
	return output.WriteFile(path, data, output.Mark, e.Protected())
}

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

// zip writes the files, and then m with their checksums and the figures.
func (l *layout) zip(m *manifest) ([]byte, error) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(l.made)), maps.Keys(l.copied))
	slices.Sort(names)
	names = slices.Compact(names)
	for _, name := range names {
		sum := sha256.New()
		if err := l.copy(sum, name); err != nil {
			return nil, err
		}
		m.Files[name] = hex.EncodeToString(sum.Sum(nil))
	}
	names = append(names, manifestName)
	entries, errs := make([]*zip.File, len(names)), make([]error, len(names))
	parallel.For(len(names), 1, func(n int) {
		i := len(names) - 1 - n // the manifest takes longest, so it starts first
		entries[i], errs[i] = compress(names[i], func(w io.Writer) error {
			if n > 0 {
				return l.copy(w, names[i])
			}
			m.Figures = figuresOf(l.Page.Result, m.Dimensions)
			return json.MarshalEncode(jsontext.NewEncoder(w, jsontext.WithIndent(" "), jsontext.AllowInvalidUTF8(true)), m, json.Deterministic(true))
		})
	})
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i, entry := range entries {
		if errs[i] != nil {
			return nil, errs[i]
		} else if err := w.Copy(entry); err != nil {
			return nil, err
		}
	}
	err := cmp.Or(w.SetComment(output.Mark), w.Close())
	return out.Bytes(), err
}

var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, 6) // which fails only for a bad level
	return w
}}

// compress makes an entry in a zip file of its own, since one file takes only one at a time.
func compress(name string, write func(io.Writer) error) (*zip.File, error) {
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.RegisterCompressor(zip.Deflate, func(entry io.Writer) (io.WriteCloser, error) {
		compressor.Reset(entry)
		return compressor, nil
	})
	// The clock and the time zone stay out.
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(0o644)
	entry, err := w.CreateHeader(header)
	if err == nil {
		err = cmp.Or(write(entry), w.Close())
	}
	if err != nil {
		return nil, err
	}
	r, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err != nil {
		return nil, err
	}
	return r.File[0], nil
}

func (l *layout) copy(w io.Writer, name string) error {
	if data, ok := l.made[name]; ok {
		_, err := w.Write(data)
		return err
	}
	r, err := l.Site.Files.OpenResults(l.copied[name])
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(w, r)
	return err
}
