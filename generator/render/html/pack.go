package html

import (
	"bytes"
	"encoding/base64"
	"html/template"
	"path"
	"regexp"
	"slices"

	"github.com/klauspost/compress/gzip"

	"benchbook/assets"
)

// packedExtension marks the compressed copy of a vendored script, which takes too long to make for each report.
const packedExtension = ".gz"

const unpacker = "unpack.js"

var mathScripts = []string{"vendor/temml.min.js", "math.js"}

// Typesetter returns the element that sets a page's mathematics as it loads, or nil if it has none.
// It is all that an inert page lacks in print.
func (s *Site) Typesetter(page *Page) []byte {
	if page.Note == nil || !page.Note.HasMath {
		return nil
	}
	return slices.Concat([]byte("<script>"), s.inline(mathScripts...), []byte("</script>"))
}

// inline joins assets for a style or script element.
func (s *Site) inline(names ...string) (text []byte) {
	for _, name := range names {
		text = append(append(text, s.asset(name)...), '\n')
	}
	if !bytes.Contains(text, []byte("</")) && !bytes.Contains(text, []byte("<!--")) {
		return text
	}
	// Inside an element, these would end it or open a comment. Escaped, they mean the same.
	return regexp.MustCompile(`(?i)<(/script|/style|!--)`).ReplaceAll(text, []byte(`<\$1`))
}

// packScripts returns one script that runs some assets in turn. They are most of a small report,
// so it holds them compressed, after their licence notices.
func (s *Site) packScripts(names []string) template.JS {
	script := s.inline(unpacker)
	for _, name := range names {
		if path.Dir(name) == "vendor" {
			script = append(script, s.licenceNotice(name)...)
		}
	}
	var writer *gzip.Writer
	script = append(script, "benchbookUnpack("...)
	script = appendList(script, names, func(b []byte, name string) []byte {
		packed, err := assets.FS.ReadFile(name + packedExtension)
		if _, isOwn := s.assets[name]; isOwn || err != nil {
			var buffer bytes.Buffer
			if writer == nil {
				writer = gzip.NewWriter(nil)
			}
			writer.Reset(&buffer)
			writer.Write(s.asset(name))
			writer.Close()
			packed = buffer.Bytes()
		}
		return append(base64.StdEncoding.AppendEncode(append(b, '"'), packed), '"')
	})
	return template.JS(append(script, ");"...))
}

// licenceNotice returns the comment that opens a vendored script, if it has one that can stand in a page.
func (s *Site) licenceNotice(name string) []byte {
	notice, _, isClosed := bytes.Cut(s.asset(name), []byte("*/"))
	if !isClosed || !bytes.HasPrefix(notice, []byte("/*!")) || bytes.Contains(notice, []byte("<")) {
		return nil
	}
	return append(bytes.Clone(notice), "*/\n"...)
}
