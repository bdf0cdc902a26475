package read

import (
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
)

// clean undoes what editors, terminals and CI services add to a program's output.
func clean(text string, opts source.Options) string {
	// Every byte-order mark starts with such a byte; other text is spared the copy.
	if text != "" && text[0] >= 0xef {
		text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text)
	}
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.ReplaceAll(text, "\r\n", "\n")
		// The second pass is for CRLF that went through a text-mode stream once more.
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	text = stripEscapes(text)
	// A pattern is written for the lines as its author sees them.
	if opts.Pattern == nil {
		text = unwrapScalars(narrowFigures(stripPrefixes(stripContainers(stripBreaks(stripPre(text))))))
		text = dictsAsJSON(text)
	}
	return text
}

// preTag is the tag of a block of HTML that shares its line with the first or last of the results.
var preTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^<pre>(?:<code>)?([^<\s])|([^>\s])(?:</code>)?</pre>$`)
})

func stripPre(text string) string {
	if !strings.Contains(text[:min(len(text), headSize)], "<pre>") {
		return text
	}
	return preTag().ReplaceAllString(text, "$1$2")
}

// lineBreak is the tag that keeps the lines of pasted output apart in Markdown.
var lineBreak = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^<br ?/?>| *<br ?/?>$`) })

func stripBreaks(text string) string {
	if !strings.Contains(text[:min(len(text), headSize)], "<br") {
		return text
	}
	return lineBreak().ReplaceAllString(text, "")
}

var wrappedScalar = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:np\.(?:float|int)\d+|tensor)\(([-+.\de]+|nan|inf)(?:, [a-z_]+=[^()\n]+)?\)`)
})

// unwrapScalars leaves the number of NumPy's "np.float64(0.5)" or PyTorch's "tensor(0.5)".
func unwrapScalars(text string) string {
	head := text[:min(len(text), headSize)]
	if !strings.Contains(head, "np.float") && !strings.Contains(head, "np.int") && !strings.Contains(head, "tensor(") {
		return text
	}
	return wrappedScalar().ReplaceAllString(text, "$1")
}

var dictSyntax = strings.NewReplacer("'", `"`, ": True", ": true", ": False", ": false", ": None", ": null")

// dictsAsJSON rewrites the lines that are dictionaries as Python prints them, where the rest of a text is JSON.
// Among any other lines they are read as those are, but beside JSON they would be passed over.
func dictsAsJSON(text string) string {
	if head := text[:min(len(text), headSize)]; !strings.HasPrefix(head, "{'") && !strings.Contains(head, "\n{'") {
		return text
	}
	var rewritten, rest strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "{'") {
			rest.WriteString(line)
		} else if line = dictSyntax.Replace(line); !jsontext.Value(line).IsValid() {
			return text
		}
		rewritten.WriteString(line)
	}
	if !jsontext.Value(rest.String()).IsValid() {
		return text
	}
	return rewritten.String()
}

var wideFigure = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL?[０-９][０-９．]*`) })

// narrowFigures writes numbers in full-width digits, as an East Asian keyboard types them, in ASCII.
// Digits that follow a letter are part of a name, and stay.
func narrowFigures(text string) string {
	const lead = "\xef\xbc" // of every full-width digit
	if !strings.Contains(text, lead) {
		return text
	}
	return wideFigure().ReplaceAllStringFunc(text, func(figure string) string {
		if strings.Trim(figure, "０１２３４５６７８９．") != "" {
			return figure
		}
		return strings.Map(func(r rune) rune { return r - '０' + '0' }, figure)
	})
}

// stripEscapes removes the sequences that colour text, move the cursor or make links.
func stripEscapes(text string) string {
	if strings.IndexByte(text, '\x1b') < 0 {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for {
		before, sequence, found := strings.Cut(text, "\x1b")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		text = afterEscape(sequence)
	}
}

func afterEscape(s string) string {
	switch {
	case strings.HasPrefix(s, "]"):
		end := strings.IndexAny(s, "\a\x1b\n")
		if end < 0 {
			return ""
		}
		return strings.TrimPrefix(s[end:], "\a")
	case strings.HasPrefix(s, "["):
		s = strings.TrimLeft(s[1:], "0123456789;:?<=> ")
	default:
		s = strings.TrimLeft(s, "()#")
	}
	if s != "" && s[0] >= '0' && s[0] <= '~' {
		return s[1:]
	}
	return s
}

// jobAndStep matches what `gh run view --log` puts before each timestamp.
var jobAndStep = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[^\t\n]+\t[^\t\n]+\t\x{feff}?\d{4}-\d\d-\d\dT[\d:.]+Z `)
})

// containerTag is what Compose or a build step of Docker's puts before each line of output.
var containerTag = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^(?:[a-z][\w.-]*[-_]1 +\||#\d+ \d+\.\d{2,3})(?: |$)`)
})

// stripContainers removes such tags, if most of the first lines have one and some have no figures.
// A table's rows would have figures, and its header a bar too.
func stripContainers(text string) string {
	head := text[:min(len(text), 2<<10)]
	if !strings.Contains(head, "1  | ") && !strings.Contains(head, "\n#") {
		return text
	}
	lines, tagged, wordy := 0, 0, 0
	for line := range strings.Lines(head) {
		tag := containerTag().FindString(line)
		if lines++; tag == "" && strings.Contains(line, "|") && strings.HasSuffix(line, "\n") {
			return text
		}
		if tag != "" {
			tagged++
		}
		if tag != "" && !literal.HasDigit(line[len(tag):]) {
			wordy++
		}
	}
	if 2*tagged <= lines || wordy == 0 {
		return text
	}
	return containerTag().ReplaceAllString(text, "")
}

// stripPrefixes removes timestamps, log levels and quote marks from the starts of lines.
func stripPrefixes(text string) string {
	first := text[:min(len(text), 300)]
	hasSteps := strings.Contains(first, "Z ") && jobAndStep().MatchString(first)
	stamps := hasSteps || isStamped(text)
	if !stamps && !hasLevel(text, "[") && !hasLevel(text, ">") {
		return text
	}
	var out strings.Builder
	copied, at := 0, 0
	for line := range strings.Lines(text) {
		rest := line
		if hasSteps {
			cells := strings.SplitN(line, "\t", 3)
			rest = strings.TrimPrefix(cells[len(cells)-1], "\ufeff")
		}
		if stamps {
			rest = cutTimestamp(rest)
		}
		if rest = cutLevel(rest); len(rest) < len(line) {
			out.WriteString(text[copied:at])
			copied = at + len(line) - len(rest)
		}
		at += len(line)
	}
	if copied == 0 {
		return text
	}
	out.WriteString(text[copied:])
	return out.String()
}

// hasLevel reports whether any line has a level's tag that starts with a mark. Looking for the
// mark is much quicker than going through the lines.
func hasLevel(text, mark string) bool {
	for at := 0; ; at++ {
		found := strings.Index(text[at:], mark)
		if at += found; found < 0 {
			return false
		}
		for _, start := range [...]int{at, at - len(antIndent)} {
			if (start == 0 || start > 0 && text[start-1] == '\n') && len(cutLevel(text[start:])) < len(text)-start {
				return true
			}
		}
	}
}

const antIndent = "     "

// isStamped tells a log from a table whose first column is a time. A log has a timestamp on its
// first line, or before lines with no figures, such as a header.
func isStamped(text string) bool {
	const head = 1 << 20
	isFirst := true
	for line := range strings.Lines(text[:min(len(text), head)]) {
		if rest := cutTimestamp(line); len(rest) < len(line) && (isFirst || !strings.ContainsAny(rest, "0123456789")) {
			return true
		}
		isFirst = false
	}
	return false
}

// cutTimestamp removes "2024-05-01T10:00:00.123Z ", "10:00:00 " or either in brackets.
func cutTimestamp(line string) string {
	rest, bracketed := strings.CutPrefix(line, "[")
	if !hasShape(rest, "00") {
		return line
	}
	if hasShape(rest, "0000-00-00T") || hasShape(rest, "0000-00-00 ") || hasShape(rest, "0000/00/00 ") {
		rest = rest[len("0000-00-00T"):]
	}
	if !hasShape(rest, "00:00:00") {
		return line
	}
	rest = strings.TrimLeft(rest, "0123456789:.,+-Z")
	if bracketed {
		rest = strings.TrimPrefix(rest, "]")
	}
	return endPrefix(line, rest)
}

// hasShape reports whether s starts like shape, in which 0 stands for any digit.
func hasShape(s, shape string) bool {
	if len(s) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if s[i] != shape[i] && (shape[i] != '0' || s[i]-'0' > 9) {
			return false
		}
	}
	return true
}

// maxRankTag bounds the search for a tag such as "[1,0]<stdout>:".
const maxRankTag = 24

// cutLevel removes the tags of sbt, Maven, Ant and mpirun, and the mark of a Markdown quotation.
func cutLevel(line string) string {
	if line == "" || line[0] != '[' && line[0] != '>' && !strings.HasPrefix(line, antIndent+"[") {
		return line
	}
	if line[0] == '>' {
		return endPrefix(line, line[1:])
	}
	if rank, _, ok := strings.Cut(line[:min(len(line), maxRankTag)], "]<stdout>:"); ok && strings.Trim(rank, "[0123456789,") == "" {
		return line[len(rank)+len("]<stdout>:"):]
	}
	for _, tag := range [...]string{"[info]", "[INFO]", antIndent + "[java]", antIndent + "[exec]"} {
		if rest, ok := strings.CutPrefix(line, tag); ok {
			return endPrefix(line, rest)
		}
	}
	return line
}

// endPrefix returns rest, less one space, or the whole line if no space ends the prefix.
func endPrefix(line, rest string) string {
	if rest == "" || rest[0] == '\n' {
		return rest
	}
	if rest[0] == ' ' {
		return rest[1:]
	}
	return line
}
