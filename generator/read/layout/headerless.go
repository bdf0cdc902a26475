package layout

import (
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/literal"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

var colons = &style{format: "list", separator: ':'}

// findHeaderless reads a file that is mostly rows of the same shape, with no header just above them.
func findHeaderless(doc *source.Document) []*Sheet {
	for _, s := range slices.Concat([]*style{runLists}, styles[:4], []*style{colons}, styles[4:]) {
		parts := headerlessParts(doc, s)
		if parts == nil || s == runLists && !spreadRuns(doc, parts) {
			continue
		}
		first := parts[0].Rows[0]
		width := len(first.Cells)
		// Lone numbers are tried last, since "1,5" would also pass for two cells.
		if width == 1 && s.gap != 1 || width > 1 && s == commas && areAllFigures(doc, parts) {
			continue
		}
		if s == colons && width > 2 && strings.Count(doc.Line(first.Line), ": ") == 1 {
			continue // the other colons are a clock's
		}
		if s == commas && slices.ContainsFunc(first.Cells, hasInnerTab) {
			continue // the commas are within a cell
		}
		if (s.gap > 0 || s == colons) && hasTestMark(strings.TrimSpace(doc.Line(first.Line))) {
			return nil // these are printed lines, which may say that their work failed
		}
		above, _ := s.split(doc.Line(first.Line - 1))
		if s == commas && splitsFractions(above, first.Cells) {
			doc.Problems.Add(doc.At(first.Line).Errorf("the row has %d cells, but its header has %d", width, len(above)).
				WithHint("if its numbers have decimal commas, quote them or put semicolons between the cells"))
			return nil
		}
		parts[len(parts)-1].dropCutRow(doc)
		if len(parts) == 1 {
			parts = UnlikeBlocks(doc, parts[0])
		}
		shortenTitles(parts)
		sheet := &Sheet{Format: s.format, Line: first.Line, Origins: make([]Origin, width), Parts: parts, style: s}
		sheet.trimColons()
		sheet.Preface = doc.Text[doc.Offset(max(1, first.Line-LookAhead)):doc.Offset(first.Line)]
		if !sheet.nameFromComments(doc) {
			sheet.Format += " with no header"
			sheet.Names = make([]string, width)
		}
		return []*Sheet{sheet}
	}
	return nil
}

func hasTestMark(line string) bool {
	rest, _ := literal.CutTestMark(line)
	return rest != line
}

func hasInnerTab(cell string) bool { return strings.Contains(strings.TrimSpace(cell), "\t") }

// trimColons drops the colon that ends each row's name.
func (s *Sheet) trimColons() {
	for _, r := range s.Rows() {
		r.Cells[0] = strings.TrimSuffix(r.Cells[0], ":")
	}
}

// areAllFigures reports whether each line of some rows would also pass for one number.
func areAllFigures(doc *source.Document, parts []*Part) bool {
	return !slices.ContainsFunc(parts[0].Rows, func(r Row) bool { return !literal.IsFigure(doc.Line(r.Line)) })
}

// nameFromComments takes the names of the columns from the nearest comment above the rows that has
// one for each, and reports whether there was such a comment.
func (s *Sheet) nameFromComments(doc *source.Document) bool {
	first := s.Line
	for n := first - 1; n >= first-LookAhead && doc.IsFree(n); n-- {
		text, isComment := cutComment(doc.Line(n))
		if !isComment {
			continue
		}
		names := namesIn(text, len(s.Origins))
		if names == nil {
			continue
		}
		s.Names, s.Line = names, n
		doc.Claim(n, source.Header)
		return true
	}
	return false
}

func cutComment(line string) (text string, isComment bool) {
	text = strings.TrimLeft(line, "#%/ \t")
	return text, text != "" && strings.ContainsAny(line[:len(line)-len(text)], "#%/")
}

// namesIn returns a comment's names for so many columns, or nil. Words with single spaces between
// them may be a title, so one of them must name a setting or a measurement.
func namesIn(comment string, width int) []string {
	if lead, rest, found := strings.Cut(comment, ":"); found && vocabulary.Legends.Names(lead) {
		comment = strings.TrimSpace(rest)
	}
	for _, s := range styles {
		names, _ := s.split(comment)
		if len(names) != width || figures(names) > 0 || slices.ContainsFunc(names, isNoName) {
			continue
		}
		isKnown := func(name string) bool { return isMeasurement(name) || vocabulary.Split(name).NameSetting() }
		if width > 1 && s.gap != 1 || !strings.Contains(comment, ":") && slices.ContainsFunc(names, isKnown) {
			return names
		}
	}
	return nil
}

// splitsFractions reports whether a row may be wider than its header because "0,5" became two cells.
func splitsFractions(header, cells []string) bool {
	isWider := len(header) < len(cells) && len(cells) < 2*len(header)
	if !isWider || figures(header) > 0 || strings.HasPrefix(header[0], "#") {
		return false
	}
	return !slices.ContainsFunc(cells, func(cell string) bool {
		return literal.IsFigure(cell) && strings.Contains(cell, ".")
	})
}

// headerlessParts returns nil unless two lines in three, comments aside, are rows in a style.
func headerlessParts(doc *source.Document, s *style) []*Part {
	var parts []*Part
	var model []string
	var titles listTitles
	rows, others, title := 0, 0, ""
	for n, line := range doc.FreeLines() {
		if isBlank(line) || isFence(line) {
			continue
		}
		if len(line) > MaxRowLength {
			return nil
		}
		cells, _ := s.split(line)
		if line[0] == '#' || !isLike(cells, model) {
			if _, isComment := cutComment(line); !isComment {
				others++
			}
			if others > rows+LookAhead {
				return nil
			}
			// Once one list has a title, the next needs no blank line to have one too.
			text, isCaption := caption(line)
			isNext := isCaption && title != "" && !literal.HasDigit(line) && !literal.IsStandIn(line)
			if (isListTitle(doc, n) || isNext) && !namesColumns(doc, n, s) {
				title = titles.add(line, text)
			} else if !isCaption && title != "" && isHeading(line) && isBlank(doc.Line(n-1)) && !literal.HasDate(line) {
				title = titles.add(line, "part "+strconv.Itoa(len(parts)+1)) // it is not fit to publish, but ends the list above
			}
			continue
		}
		titles.hasRows = true
		if parts == nil || parts[len(parts)-1].Title != title {
			parts = append(parts, &Part{Title: title})
		}
		last := parts[len(parts)-1]
		last.Rows = append(last.Rows, Row{Line: n, Cells: cells})
		if literal.IsFigure(cells[len(cells)-1]) {
			model = cells
		}
		rows++
	}
	if model == nil || rows < max(2, 2*others) {
		return nil
	}
	return slices.DeleteFunc(parts, func(p *Part) bool {
		p.Rows = slices.DeleteFunc(p.Rows, func(r Row) bool { return len(r.Cells) != len(model) })
		return len(p.Rows) == 0
	})
}

// isListTitle reports whether line n is fit for a title, and stands out as one.
func isListTitle(doc *source.Document, n int) bool {
	line := strings.TrimRight(doc.Line(n), " \t")
	_, isCaption := caption(line)
	standsOut := isBlank(doc.Line(n-1)) || isHeading(line) || strings.HasSuffix(line, ":") || strings.HasPrefix(line, "// ")
	return isCaption && standsOut && !literal.IsStandIn(line)
}

// namesColumns reports whether line n is a comment with a name for each cell of the next row.
func namesColumns(doc *source.Document, n int, s *style) bool {
	text, isComment := cutComment(doc.Line(n))
	for below := n + 1; isComment && below <= n+LookAhead; below++ {
		if cells, _ := s.split(doc.Line(below)); isLike(cells, nil) {
			return namesIn(text, len(cells)) != nil
		}
	}
	return false
}

// isTimedAnswer knows a cell such as "142 (45µs)", whose remark is the result.
func isTimedAnswer(cell string) bool {
	answer, remark, found := strings.Cut(cell, " (")
	return found && literal.IsTimed(strings.TrimSuffix(remark, ")")) && strings.Trim(answer, "0123456789") == ""
}

// isNamedFigure knows a line such as "412 ms (before)", whose remark tells it from the next.
func isNamedFigure(cell string) bool {
	_, remark, found := strings.Cut(cell, " (")
	return found && remark != "" && literal.IsLetter(remark[0]) && literal.FailureAfter(cell) == dataset.NoFailure
}

// isLike reports whether cells end in a number, and have numbers where the model has them, if there
// is one yet. A word such as "timeout" may stand in for a number.
func isLike(cells, model []string) bool {
	if len(cells) == 0 || len(cells) > MaxColumns {
		return false
	}
	if last := cells[len(cells)-1]; !literal.IsFigure(last) && !literal.IsStandIn(last) || isTimedAnswer(last) {
		return false
	}
	if len(cells) == 1 && isNamedFigure(cells[0]) || slices.Contains(cells, "#") {
		return false
	}
	return model == nil || slices.EqualFunc(cells, model, func(cell, usual string) bool {
		return literal.IsFigure(cell) == literal.IsFigure(usual) || literal.IsStandIn(cell) || literal.IsStandIn(usual)
	})
}
