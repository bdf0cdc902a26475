package source

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"benchbook/generator/internal/share"
)

const (
	chunkSize = 128 << 10 // stays in cache from the read to the parse
	// MaxChunkLine is the longest line that is sure to be read.
	MaxChunkLine = 1 << 20
)

// A Chunker reads runs of a file's whole lines through a buffer that it reuses.
type Chunker struct {
	Start  int64 // the offset of the lines last read
	buffer []byte
}

// Chunks returns how many chunks a file has.
func Chunks(file *io.SectionReader) int { return int((file.Size() + chunkSize - 1) / chunkSize) }

// Borrow returns the lines that start in one of a file's chunks. It refuses those that would have to be
// cleaned of anything but CRLF. The text is valid only until the next read, since a copy costs 12% more
// processor time on 70 MB of JSON Lines, and 40% more memory on as much CSV.
func (c *Chunker) Borrow(file *io.SectionReader, i int) (string, error) {
	data, err := c.read(file, int64(i)*chunkSize, chunkSize)
	text := share.Text(data)
	hasLoneReturn := strings.IndexByte(text, '\r') >= 0 && strings.Count(text, "\r") != strings.Count(text, "\r\n")
	if hasLoneReturn || strings.IndexByte(text, '\x1b') >= 0 {
		return "", errors.New("the chunk holds a terminal's codes")
	}
	return text, err
}

// Lines returns the lines that start within size bytes from offset.
func (c *Chunker) Lines(file *io.SectionReader, offset int64, size int) (string, error) {
	data, err := c.read(file, offset, size)
	return string(data), err
}

func (c *Chunker) read(file *io.SectionReader, offset int64, size int) ([]byte, error) {
	// The byte before says whether a line starts right at the offset.
	before := int(min(offset, 1))
	size += before
	for overhang := 512; overhang <= MaxChunkLine; overhang *= 2 {
		c.buffer = slices.Grow(c.buffer[:0], size+overhang)[:size+overhang]
		n, err := file.ReadAt(c.buffer, offset-int64(before))
		if err != nil && err != io.EOF {
			return nil, err
		}
		data := c.buffer[:n]
		if end := bytes.IndexByte(data[min(n, size-1):], '\n'); end >= 0 {
			data = data[:size+end]
		} else if err != io.EOF {
			continue
		}
		end := offset - int64(before) + int64(len(data))
		if before > 0 {
			_, data, _ = bytes.Cut(data, []byte{'\n'})
		}
		c.Start = end - int64(len(data))
		return data, nil
	}
	return nil, errors.New("a line is too long for a chunk")
}
