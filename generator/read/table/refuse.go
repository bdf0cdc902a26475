package table

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/dataset"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// refuseMisreadings withdraws what the general readers made of text that only looks like a table.
// The tables before the first that they made are those of tools.
func refuseMisreadings(doc *source.Document, first int) {
	if doc.Pattern != nil || doc.Problems.Err() != nil {
		return
	}
	var junk []*dataset.Table
	for _, t := range doc.Tables[first:] {
		if t.Len() > 0 && falseName(t) != "" {
			junk = append(junk, t)
		}
	}
	doc.Tables = slices.DeleteFunc(doc.Tables, func(t *dataset.Table) bool {
		return t.Len() == 0 || slices.Contains(junk, t)
	})
	for _, t := range junk {
		withdraw(doc, t)
	}
	switch {
	case len(doc.Tables) == 0 && junk != nil:
		const message = "this is laid out like a table, but %.40q is no name for a column"
		doc.Problems.Add(doc.At(int(junk[0].Lines[0])).Errorf(message, falseName(junk[0])).WithHint(Advice(doc)))
	case len(doc.Tables) > 0 && first == 0:
		refuseIfMostlyUnread(doc)
	}
}

// falseName returns a name in t that shows its header to be something else, or "".
func falseName(t *dataset.Table) string {
	for _, d := range t.Dimensions {
		isChart := strings.ContainsAny(d.Name, "▁▂▃▄▅▆▇█")
		isFigure := !hasSureHeader(t) && literal.IsFigure(d.Name)
		isMark := d.Name == ":" || d.Name == "=" || d.Name == "|"
		if isChart || isFigure || isMark || strings.Contains(d.Name, "    ") || strings.Count(d.Name, "\t") > 1 {
			return d.Name
		}
	}
	if len(t.Columns) == 0 || slices.ContainsFunc(t.Columns, func(c *dataset.Column) bool { return isName(c.Name, t) }) {
		return ""
	}
	return t.Columns[0].Name
}

// isName lets a number name a column only where strokes or quotes leave no doubt of the header.
func isName(name string, t *dataset.Table) bool {
	if hasSureHeader(t) && literal.HasDigit(name) {
		return true
	}
	hasWord := strings.ContainsFunc(name, unicode.IsLetter) || name == unit.Percent || name == unit.Count
	return hasWord && !literal.IsFigure(name) && !literal.IsMissing(name)
}

func hasSureHeader(t *dataset.Table) bool { return slices.Contains(layout.SureFormats[:], t.Format) }

// withdraw says why the lines of a table hold no results after all.
func withdraw(doc *source.Document, t *dataset.Table) {
	const reason = "the line above them does not name their columns"
	for row, line := range t.Lines {
		switch {
		case row == 0:
			doc.Damaged(int(line), reason)
		case line != t.Lines[row-1]:
			doc.Skip(int(line), reason)
		}
	}
}

// refuseIfMostlyUnread counts the lines that look like results and were not read. Beside a table with
// a sure header, only its own damaged rows count, since a log may hold any number of other figures.
func refuseIfMostlyUnread(doc *source.Document) {
	var unread []int
	for _, s := range doc.Skips {
		for n := s.First; n <= s.Last && strings.HasPrefix(s.Reason, layout.Misfit); n++ {
			unread = append(unread, n)
		}
	}
	if !slices.ContainsFunc(doc.Tables, hasSureHeader) {
		for n := 1; n <= doc.Len(); n++ {
			if (doc.IsFree(n) || doc.Role(n) == source.Skipped) && timedWord(wordsOf(doc.Line(n))) >= 0 {
				unread = append(unread, n)
			}
		}
	}
	slices.Sort(unread)
	unread = slices.Compact(unread)
	read := 0
	for n := 1; n <= doc.Len(); n++ {
		if doc.Role(n) == source.Result {
			read++
		}
	}
	const fewest = 4
	if len(unread) >= fewest && len(unread) > read {
		const message = "%d lines like this one seem to hold results but cannot be read, against %d that can"
		hint := "if they are rows, give the header a name for each of their cells; otherwise " + Advice(doc)
		doc.Problems.Add(doc.At(unread[0]).Errorf(message, len(unread), read).WithHint(hint))
	}
}
