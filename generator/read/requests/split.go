package requests

import (
	"bytes"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"benchbook/generator/read/grid"
)

// A splitter cuts the lines of a delimited file, or of JSON Lines, into cells.
type splitter struct {
	names     []string // for JSON, paths such as "data.tags.name"
	separator byte     // 0 for JSON

	text    bytes.Buffer
	decoder jsontext.Decoder
	path    []byte
	learns  bool // adds the names that it meets
}

// A lineState says what a line turned out to be.
type lineState uint8

const (
	record   lineState = iota
	blank              // or a header
	unclosed           // a quoted cell goes on in the next line
	irregular
)

// maxNames keeps JSON whose keys are data from making ever wider records.
const maxNames = 200

// newSplitter takes its names from the header of a delimited text, or from the first records of JSON Lines.
func newSplitter(head string) *splitter {
	first, _, _ := strings.Cut(head, "\n")
	s := &splitter{}
	if strings.HasPrefix(first, "{") {
		s.learns = true
		for line := range strings.Lines(head) {
			if _, state := s.split(nil, line); state == irregular {
				break
			}
		}
		s.learns = false
		return s
	}
	s.separator = ','
	for _, separator := range []byte{'\t', ';'} {
		if strings.Count(first, string(separator)) > strings.Count(first, string(s.separator)) {
			s.separator = separator
		}
	}
	s.names, _ = grid.Split(nil, first, s.separator)
	return s
}

func (s *splitter) split(cells []string, line string) ([]string, lineState) {
	if s.separator == 0 {
		return s.splitJSON(cells, line)
	}
	cells, closed := grid.Split(cells, line, s.separator)
	switch {
	case !closed:
		return cells, unclosed
	case cells[0] == "" && strings.Join(cells, "") == "", cells[0] == s.names[0] && slices.Equal(cells, s.names):
		return cells, blank
	case len(cells) != len(s.names):
		return cells, irregular
	}
	return cells, record
}

func (s *splitter) splitJSON(cells []string, line string) ([]string, lineState) {
	if strings.TrimSpace(line) == "" {
		return cells, blank
	}
	cells = append(cells, make([]string, len(s.names))...)
	s.text.Reset()
	s.text.WriteString(line)
	s.decoder.Reset(&s.text, jsontext.AllowDuplicateNames(true))
	s.path = s.path[:0]
	if s.decoder.PeekKind() != '{' || s.readObject(cells) != nil {
		return cells, irregular
	}
	return cells, record
}

// readObject puts the scalars of the object at s.path, and of those within it, in their cells.
func (s *splitter) readObject(cells []string) error {
	if _, err := s.decoder.ReadToken(); err != nil {
		return err
	}
	prefix := len(s.path)
	for s.decoder.PeekKind() != '}' {
		key, err := s.decoder.ReadValue()
		if err != nil {
			return err
		}
		s.path = append(s.path[:prefix], key[1:len(key)-1]...)
		if s.decoder.PeekKind() == '{' {
			s.path = append(s.path, '.')
			err = s.readObject(cells)
		} else {
			err = s.readScalar(cells)
		}
		if err != nil {
			return err
		}
	}
	_, err := s.decoder.ReadToken()
	return err
}

func (s *splitter) readScalar(cells []string) error {
	i := slices.IndexFunc(s.names, func(name string) bool { return name == string(s.path) })
	if i < 0 && s.learns && len(s.names) < maxNames {
		s.names = append(s.names, string(s.path))
	}
	kind := s.decoder.PeekKind()
	if i < 0 || s.learns || kind == 'n' {
		return s.decoder.SkipValue()
	}
	if kind == '[' {
		value, err := s.decoder.ReadValue()
		cells[i] = string(value)
		return err
	}
	token, err := s.decoder.ReadToken()
	if err == nil {
		cells[i] = token.String()
	}
	return err
}
