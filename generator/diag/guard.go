package diag

import (
	"bytes"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Guard keeps names from a file from being obeyed by a CI system that reads the output.
// GitHub Actions takes a line that starts with "::" for a command, and "##[" anywhere in one;
// Azure Pipelines and TeamCity take "##vso[" and "##teamcity[".
type Guard struct {
	W io.Writer

	hasColon bool   // the line starts with one
	isPast   bool   // the line can no longer start a command
	trailer  []byte // the last bytes written, in which a "##" may have begun
}

// ratio looks like a colon and is as wide, so tables stay aligned.
const ratio = "∶"

var markers = [...]string{"##[", "##vso[", "##teamcity["}

func (g *Guard) Write(p []byte) (int, error) {
	_, err := g.W.Write(g.breakMarkers(g.breakColons(p)))
	if err != nil {
		return 0, err
	}
	return len(p), nil
}

// Unwrap returns what g writes to.
func (g *Guard) Unwrap() io.Writer { return g.W }

// breakColons replaces the second colon of a line that starts with two.
func (g *Guard) breakColons(p []byte) []byte {
	var out []byte
	done, hasReturns := 0, bytes.IndexByte(p, '\r') >= 0
	for i := 0; i < len(p); {
		if g.isPast {
			end := bytes.IndexByte(p[i:], '\n')
			if hasReturns {
				end = bytes.IndexAny(p[i:], "\r\n")
			}
			if end < 0 {
				break
			}
			i += end
		}
		r, size := utf8.DecodeRune(p[i:])
		switch {
		case r == '\n' || r == '\r':
			g.hasColon, g.isPast = false, false
		case r == ':' && g.hasColon:
			out = append(append(out, p[done:i]...), ratio...)
			done, g.isPast = i+1, true
		case r == ':':
			g.hasColon = true
		case !isInvisible(r), r == ' ' && g.hasColon:
			g.isPast = true
		}
		i += size
	}
	if done == 0 {
		return p
	}
	return append(out, p[done:]...)
}

// isInvisible reports whether a runner may pass over r. Half of a character counts, since it may be a space.
func isInvisible(r rune) bool {
	return unicode.IsSpace(r) || r == utf8.RuneError || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

// breakMarkers puts a space before the bracket of each marker, even one that began in an earlier write.
func (g *Guard) breakMarkers(p []byte) []byte {
	const longest = len("##teamcity[")
	if bytes.IndexByte(g.trailer, '#') >= 0 || bytes.Contains(p, []byte("##")) {
		text := string(g.trailer) + string(p)
		for _, marker := range markers {
			text = strings.ReplaceAll(text, marker, strings.TrimSuffix(marker, "[")+" [")
		}
		p = []byte(text[len(g.trailer):])
	}
	g.trailer = append(g.trailer, p[max(0, len(p)-longest):]...)
	g.trailer = g.trailer[max(0, len(g.trailer)-longest):]
	return p
}
