package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/rogpeppe/go-internal/txtar"

	"benchbook/generator/unit"
)

//go:embed readers.txtar
var layouts string

const (
	readerSize = 10_000_000 // bytes a side, before any compression
	logPattern = `(?P<benchmark>\w+)\stook\s(?P<time>\S+\sms)`
)

// A reader is one way to write results down.
type reader struct {
	name, format string
	layout
	pattern string
	encode  func(io.Writer) io.WriteCloser // nil for plain text
	isPiped bool                           // the new side comes on standard input
}

func readers() []reader {
	var all []reader
	for _, file := range txtar.Parse([]byte(layouts)).Files {
		r := reader{layout: parseLayout(string(file.Data))}
		if r.name, r.format, _ = strings.Cut(file.Name, ": "); r.format == "pattern" {
			r.pattern = logPattern
		}
		all = append(all, r)
	}
	csv := all[slices.IndexFunc(all, func(r reader) bool { return r.name == "plain-csv" })].layout
	return append(all,
		reader{name: "pprof", format: "pprof", layout: pprofLayout()},
		reader{name: "crlf", format: "CSV", layout: csv, encode: func(w io.Writer) io.WriteCloser { return crlfWriter{w} }},
		reader{name: "gzip", format: "CSV", layout: csv, encode: func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }},
		reader{name: "zstd", format: "CSV", layout: csv, encode: func(w io.Writer) io.WriteCloser {
			// A small window keeps this program small. The options are valid, so there is no error.
			encoder, _ := zstd.NewWriter(w, zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(1))
			return encoder
		}},
		reader{name: "stdin", format: "CSV", layout: csv, isPiped: true})
}

type crlfWriter struct{ w io.Writer }

func (c crlfWriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(c.w, strings.ReplaceAll(string(text), "\n", "\r\n"))
	return len(text), err
}

func (crlfWriter) Close() error { return nil }

func readerTasks() []task {
	var tasks []task
	for _, r := range readers() {
		flags := ""
		if r.pattern != "" {
			flags = " --pattern " + r.pattern
		}
		command := "compare old new" + flags
		if r.isPiped {
			command = "compare old new=- <new"
		}
		tasks = append(tasks, task{r.name, r.format, readerSize, func(m *maker, size int) {
			cases := r.write(m, size)
			inspect := exec.Command(*binary, strings.Fields("inspect old"+flags)...)
			inspect.Dir, inspect.Stderr = m.dir, os.Stderr
			description, err := inspect.Output()
			m.err = cmp.Or(m.err, err, r.check(string(description), cases))
		}, command, nil})
	}
	return tasks
}

// write makes the files "old" and "new", of about size bytes each, and returns how many cases each has.
func (r reader) write(m *maker, size int) (cases int) {
	cases = max(2, size/len(r.record(nil, m, 1, sides[0])))
	for _, side := range sides {
		m.file(side, func(w io.Writer) {
			if r.encode != nil {
				encoder := r.encode(w)
				defer encoder.Close() // the file reports a failure
				w = encoder
			}
			io.WriteString(w, r.head)
			var text []byte
			for c := range cases {
				text = r.record(text[:0], m, c, side)
				w.Write(text)
			}
			io.WriteString(w, r.tail)
		})
	}
	return cases
}

// check returns an error unless what inspect printed is one table, of r's format, with all the cases.
func (r reader) check(description string, cases int) error {
	for _, want := range []string{" in 1 table\n", "\nTable 1: " + r.format + ", ", " of " + unit.Plural(cases, "case") + ", "} {
		if !strings.Contains(description, want) {
			return fmt.Errorf("inspect does not say %q:\n%.1000s", want, description)
		}
	}
	return nil
}
