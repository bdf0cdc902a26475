// Package source gives readers a file as clean lines, and keeps account of what became of each.
//
// Formats take turns over one Document. Each claims the lines that it understands and leaves the
// rest, so one file can hold several formats amid any other text.
package source

import (
	"cmp"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
)

// A Format reads the output of one tool, or one kind of table.
type Format struct {
	Name string
	// Detect is a quick look for a sign of the format. It may say yes in error.
	Detect func(text string) bool
	// Read claims the format's lines and adds their tables. It leaves other lines alone.
	Read func(*Document)
	// Binary formats are given the file's bytes, decompressed but not cleaned, and all to themselves.
	Binary bool
	// A LastResort is tried only on a file in which nothing else is a result.
	LastResort bool
}

// Options override what readers would otherwise guess.
type Options struct {
	Dimensions []string       // columns that are dimensions, whatever they look like
	Metrics    []string       // columns that are metrics
	IsAlone    bool           // no other file is read with it
	Decimal    byte           // '.' or ',', or 0 to tell from the numbers
	Pattern    *regexp.Regexp // reads each matching line by its named groups, in place of any format
	Formats    []Format       // the user's own, which come before the others
	Requests   Choice         // whether each row is a request, and so part of a distribution
}

// A Choice overrides a guess.
type Choice uint8

const (
	Auto Choice = iota
	Always
	Never
)

// Choose returns the choice that a flag or a setting makes, once it is given.
func Choose(yes bool) Choice {
	if yes {
		return Always
	}
	return Never
}

// A Role is what a line turned out to be.
type Role uint8

const (
	Free Role = iota // not yet claimed
	Blank
	Result
	Header  // also rules, brackets and other structure
	Note    // a title, or context such as the CPU
	Skipped // for a stated reason
)

// A Skip is a run of lines that hold no results, and why.
type Skip struct {
	dataset.Span
	Reason string
}

// A HeaderVariant is a header that was read as its twins are spelt.
type HeaderVariant struct {
	Line          int
	Found, ReadAs string
}

// An Ending says whether a run got to its end.
type Ending uint8

const (
	NoEnding   Ending = iota // the tool prints no closing line, or the file is an excerpt
	Finished                 // it has the closing line
	Unfinished               // it lacks that line
	Troubled                 // talk of an error follows the last result
)

// A Document is one file being read. Lines count from 1.
// Strings cut from it pin the whole text; package dataset clones those that it keeps.
type Document struct {
	Name      string
	Text      string            // UTF-8, free of colour codes and log prefixes
	Long      *io.SectionReader // the whole file, if it was read in chunks and Text is only its head
	CellLines map[int][]int     // by the line of a row that was rewritten: where each of its cells stood
	Options

	Tables         []*dataset.Table
	Skips          []Skip
	HeaderVariants []HeaderVariant
	Problems       diag.List
	Omits          dataset.Omission
	Ending         Ending
	Unread         int            // see dataset.Source
	Wrapper        *dataset.Table // the reports of a tool such as time, between which its command's own output stands

	starts []uint32 // of each line in Text, and one past the end
	roles  []Role   // by line, from 0

	warnings int
	aliases  map[string]map[string]string // by kind, then name
}

// New returns a document of text that is already clean.
func New(name, text string, opts Options) *Document {
	d := &Document{Name: name, Text: text, Options: opts}
	d.starts = make([]uint32, 1, strings.Count(text, "\n")+2)
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		d.starts = append(d.starts, uint32(end))
	}
	d.roles = make([]Role, d.Len())
	return d
}

// Truncate forgets all that follows line n.
func (d *Document) Truncate(n int) {
	d.Text, d.starts, d.roles = d.Text[:d.starts[n]], d.starts[:n+1], d.roles[:n]
	d.Skips = slices.DeleteFunc(d.Skips, func(s Skip) bool { return s.First > n })
	d.Problems = slices.DeleteFunc(d.Problems, func(p diag.Problem) bool { return p.Line > n })
}

// Erase makes some lines blank.
func (d *Document) Erase(lines []int) {
	if len(lines) == 0 {
		return
	}
	text := []byte(d.Text)
	for _, n := range lines {
		copy(text[d.Offset(n):], strings.Repeat(" ", len(d.Line(n))))
	}
	d.Text = string(text)
}

// HasResults reports whether any table has a row.
func (d *Document) HasResults() bool {
	return slices.ContainsFunc(d.Tables, func(t *dataset.Table) bool { return t.Len() > 0 })
}

// Len returns the number of lines.
func (d *Document) Len() int { return len(d.starts) - 1 }

// Line returns line n without its line end, or "" if there is no such line.
func (d *Document) Line(n int) string {
	if n < 1 || n > d.Len() {
		return ""
	}
	line := d.Text[d.starts[n-1]:d.starts[n]]
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}

// Offset returns where line n starts in Text.
func (d *Document) Offset(n int) int { return int(d.starts[n-1]) }

// LineAt returns the line that holds an offset in Text.
func (d *Document) LineAt(offset int) int {
	n, _ := slices.BinarySearch(d.starts, uint32(offset)+1)
	return min(n, d.Len())
}

// Unterminated reports whether line n is the last and has no line end, so may be cut short.
func (d *Document) Unterminated(n int) bool {
	return n == d.Len() && !strings.HasSuffix(d.Text, "\n")
}

// Role returns what line n has been claimed as.
func (d *Document) Role(n int) Role { return d.roles[n-1] }

// IsFree reports whether line n exists and is unclaimed.
func (d *Document) IsFree(n int) bool { return n >= 1 && n <= d.Len() && d.roles[n-1] == Free }

// NextFree returns the first unclaimed line from n on, or one past the last.
func (d *Document) NextFree(n int) int {
	for n <= len(d.roles) && d.roles[n-1] != Free {
		n++
	}
	return n
}

// FreeLines yields each line that is unclaimed when its turn comes, blank ones included.
func (d *Document) FreeLines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for n := d.NextFree(1); n <= d.Len(); n = d.NextFree(n + 1) {
			if !yield(n, d.Line(n)) {
				return
			}
		}
	}
}

// FreeText returns the unclaimed lines as one text.
func (d *Document) FreeText() string {
	if !slices.ContainsFunc(d.roles, func(r Role) bool { return r != Free }) {
		return d.Text
	}
	var text strings.Builder
	for n := range d.FreeLines() {
		text.WriteString(d.Text[d.starts[n-1]:d.starts[n]])
	}
	return text.String()
}

// Claim records what line n is.
func (d *Document) Claim(n int, role Role) { d.roles[n-1] = role }

// ClaimFree claims those of some lines, the last included, that are free.
func (d *Document) ClaimFree(first, last int, role Role) {
	roles := d.roles[first-1 : min(last, len(d.roles))]
	for i := range roles {
		if roles[i] == Free {
			roles[i] = role
		}
	}
}

// Skip claims line n as holding no result. The reason must not quote the line.
func (d *Document) Skip(n int, reason string) {
	if n <= d.Len() { // a long table is read on past the end of Text
		d.Claim(n, Skipped)
	}
	if last := len(d.Skips) - 1; last >= 0 && d.Skips[last].Last == n-1 && d.Skips[last].Reason == reason {
		d.Skips[last].Last = n
		return
	}
	d.Skips = append(d.Skips, Skip{Span: dataset.Span{First: n, Last: n}, Reason: reason})
}

// Damaged skips line n, which looks like a result but cannot be read, with a warning.
func (d *Document) Damaged(n int, reason string) {
	d.Skip(n, reason)
	d.LeaveOut(n, "line not read: "+reason)
}

// LeaveOut warns that a result on line n could not be read.
func (d *Document) LeaveOut(n int, message string) {
	d.Unread = cmp.Or(d.Unread, n)
	d.Warn(n, message)
}

// CutShort is the reason for skipping a last line that stops in the middle.
const CutShort = "the file is cut short in this line"

// maxWarnings bounds the memory that a fault in every line of a large file can take.
const maxWarnings = 1000

// Warn reports a doubt about line n.
func (d *Document) Warn(n int, message string) {
	if d.warnings++; d.warnings == maxWarnings {
		message = "too many warnings; the rest are not listed"
	}
	if d.warnings <= maxWarnings {
		d.Problems.Add(d.At(n).Warnf("%s", message))
	}
}

// Alias stands in for a name that must not be published: the second host met is "host 2".
func (d *Document) Alias(kind, name string) string {
	if d.aliases == nil {
		d.aliases = map[string]map[string]string{}
	}
	known := d.aliases[kind]
	if known == nil {
		known = map[string]string{}
		d.aliases[kind] = known
	}
	if known[name] == "" {
		known[name] = kind + " " + strconv.Itoa(len(known)+1)
	}
	return known[name]
}

// At returns the position of line n, for a problem.
func (d *Document) At(n int) diag.Position { return diag.Position{File: d.Name, Line: n, Column: 1} }

// NewTable adds an empty table. One that stays empty is dropped.
func (d *Document) NewTable(format, title string) *dataset.Table {
	t := &dataset.Table{Format: format, Title: strings.Clone(title)}
	d.Tables = append(d.Tables, t)
	return t
}
