package read

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"benchbook/generator/diag"
	"benchbook/generator/internal/share"
	"benchbook/generator/read/source"
)

// Limits on a file that has to be held in memory. A minified JSON document is one long line.
const (
	maxSize  = 1 << 30
	maxLine  = 128 << 20
	maxLines = 50_000_000
)

const (
	gzipMagic = "\x1f\x8b"
	zstdMagic = "\x28\xb5\x2f\xfd"
)

// trialSize is how much of a stored file is held before it is known to be within the limits.
const trialSize = 256 << 20

// load returns what r holds, decompressed. Stored is the same again, or nil if r is a stream.
func load(name string, r io.Reader, stored *io.SectionReader) (string, error) {
	if stored == nil {
		text, _, err := decompress(name, r, 1, maxSize)
		return text, err
	}
	text, size, err := decompress(name, r, int(min(stored.Size()+1, maxLine)), trialSize)
	if err == nil && size > trialSize {
		text, _, err = decompress(name, stored, size+1, maxSize)
	}
	return text, err
}

func decompress(name string, r io.Reader, expected, most int) (text string, size int, err error) {
	// Reads larger than this buffer pass it by.
	peeker := bufio.NewReaderSize(r, 16)
	magic, _ := peeker.Peek(len(zstdMagic))
	r = peeker
	switch {
	case strings.HasPrefix(string(magic), gzipMagic):
		unzipped, err := gzip.NewReader(bufio.NewReader(r))
		if err != nil {
			return "", 0, unreadable(err)
		}
		r = unzipped
	case string(magic) == zstdMagic:
		unzipped, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxLine))
		if err != nil {
			return "", 0, unreadable(err)
		}
		defer unzipped.Close()
		r = unzipped
	}
	return readWithinLimits(name, r, expected, most)
}

// readWithinLimits gathers pieces and joins them at the end, so that a refusal takes no more
// memory than it may hold. Past the most that it may hold, it only checks and measures.
func readWithinLimits(name string, r io.Reader, expected, most int) (text string, total int, err error) {
	const smallest, largest = 4 << 10, 8 << 20
	var pieces [][]byte
	var piece []byte
	lines, lineLength, size := 0, 0, expected
	for done := false; !done; size = min(max(total, smallest), largest) {
		if total <= most {
			piece = make([]byte, size)
		}
		n, err := fill(r, piece)
		if done = err == io.EOF; err != nil && !done {
			return "", 0, unreadable(err)
		}
		piece = piece[:n]
		if total += n; total <= most {
			pieces = append(pieces, piece)
		} else {
			pieces = nil
		}
		rest, _, hasEnd := bytes.Cut(piece, []byte{'\n'})
		if lineLength += len(rest); lineLength > maxLine {
			return "", 0, diag.Position{File: name, Line: lines + 1}.Errorf("the line is longer than %d MiB, which is the limit", maxLine>>20)
		}
		if hasEnd {
			lineLength = n - 1 - bytes.LastIndexByte(piece, '\n')
		}
		if total > maxSize {
			return "", 0, diag.Position{}.Errorf("the file holds more than %d GiB, which is the limit", maxSize>>30).
				WithHint("split it into several files; an uncompressed CSV, TSV or JSON Lines table may be larger")
		}
		lines += bytes.Count(piece, []byte{'\n'})
		if err := checkLineCount(lines); err != nil {
			return "", 0, err
		}
	}
	if pieces == nil {
		return "", total, nil
	}
	data := pieces[0]
	if len(pieces) > 1 {
		data = bytes.Join(pieces, nil)
	}
	// Nothing else refers to data. A copy costs 11% more processor time and 40% more memory on 28 MB of Go text.
	return share.Text(data), total, nil
}

// fill is like io.ReadFull, which would hide whether it was a compressed stream that ended early.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var more int
		more, err = r.Read(buffer[n:])
		n += more
	}
	return n, err
}

func checkLineCount(lines int) error {
	if lines > maxLines {
		return fmt.Errorf("the file has more than %d million lines, which is the limit", maxLines/1_000_000)
	}
	return nil
}

func unreadable(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the compressed file is cut short")
	}
	return fmt.Errorf("the file cannot be read: %w", err)
}

// foreign lists files that people mistake for results, by how they start.
var foreign = [...]struct{ magic, within, kind, advice string }{
	{"PK\x03\x04", "xl/", "an Excel workbook", "save the sheet as CSV"},
	{"PK\x03\x04", "opendocument.spreadsheet", "an OpenDocument workbook", "save the sheet as CSV"},
	{"PK\x03\x04", "", "a zip archive", "unpack it, and name the files within"},
	{"\xd0\xcf\x11\xe0", "", "an Excel workbook or another Office file", "save the sheet as CSV"},
	{"%PDF-", "", "a PDF", "use the tool's own output, or copy the table into a text file"},
	{"\x89PNG", "", "an image", "use the tool's own output, as text"},
	{"\xff\xd8\xff", "", "an image", "use the tool's own output, as text"},
	{"PERFILE2", "", "a perf.data recording", "save the output of perf report --stdio"},
	{"PAR1", "\x00", "a Parquet file", "export it as CSV"},
	{"SQLite format 3\x00", "", "an SQLite database", "export the table as CSV"},
	{"\xfd7zXZ", "", "compressed with xz", "unpack it; gzip and zstd are read as they are"},
	{"BZh", "1AY&SY", "compressed with bzip2", "unpack it; gzip and zstd are read as they are"},
	{"", "\x00ustar", "a tar archive", "unpack it, and name the files within"},
}

func refuseForeign(name, data string) error {
	if source.IsActionData(data) {
		return diag.Position{File: name, Line: 1}.Errorf("the file is github-action-benchmark's history").
			WithHint("give it to trend or record, uncompressed, under a name that ends in .js or .json")
	}
	for _, f := range foreign {
		head := data
		if f.magic == "" {
			head = data[:min(len(data), 512)]
		}
		if strings.HasPrefix(data, f.magic) && strings.Contains(head, f.within) {
			return diag.Position{File: name, Line: 1}.Errorf("the file is %s", f.kind).WithHint(f.advice)
		}
	}
	return nil
}
