package infer

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/layout"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// decimalMark takes the nearest evidence: the column's own, its table's, then the whole file's.
// Where there is none and it matters, it reports an error.
func (v *survey) decimalMark(doc *source.Document, c *column, table, file number.Marks) byte {
	if doc.Decimal != 0 && (!v.sheet.IsJSON() || c.marks.Ambiguous != "") {
		return doc.Decimal
	}
	for _, marks := range [...]number.Marks{c.marks, table, file} {
		if marks.Proven() {
			mark, _ := marks.Decimal()
			return mark
		}
	}
	text := c.doubtfulComma()
	if c.marks.Ambiguous == "" {
		text = c.doubtfulPoint()
	}
	if text != "" {
		doc.Problems.Add(doc.At(c.rowWith(text).Line).
			Errorf("%q could be %s or %s, and no other number in the file settles it", text,
				strings.NewReplacer(",", "", ".", "").Replace(text), strings.ReplaceAll(text, ",", ".")).
			WithHint(number.MarkHint))
	}
	return '.'
}

// doubtfulComma returns a number such as 1,234, unless there is reason to think that it groups thousands.
func (c *column) doubtfulComma() string {
	// Beside a whole 987, a 1,234 is a thousand more and not a thousandth of it.
	showsGroups := func(c *column) bool { return c.role == Metric && c.marks.Ambiguous != "" && c.hundreds > 0 }
	v, text := c.survey, c.marks.Ambiguous
	if text == "" || v.has(showsGroups) {
		return ""
	}
	u := c.unit()
	if c.names != nil {
		u = dataset.MetricFromHeader(c.rowWith(text).Cells[c.names.index]).Unit
	}
	// A size has no fraction of a byte, unless it is a mean.
	if u.Name == unit.Bytes && v.sheet.IsGrid() && !v.sheet.IsDelimited() && !c.words.Any(vocabulary.Centres+" per ") {
		return ""
	}
	// In a table that is laid out for people, nobody counts work done in a second to three decimals.
	if v.sheet.IsGrid() && !v.sheet.IsDelimited() && u.IsRate() && u.Base != unit.Bytes+unit.Rate {
		return ""
	}
	return text
}

// doubtfulPoint returns a number such as 1.234 that stands beside a whole 987 of the same kind, and so
// may group thousands. A round 600 is as likely a time limit, and a whole 1500 shows that none are grouped.
func (c *column) doubtfulPoint() (text string) {
	isOfOneKind := c.names == nil && c.units == nil && c.cellUnit.Name == ""
	if !c.survey.sheet.IsGrid() || !isOfOneKind || c.hundreds == 0 || c.fractions == 0 {
		return ""
	}
	hasMeasuredWhole := false
	for _, r := range slices.Backward(c.survey.rows) {
		cell := r.Cells[c.index]
		value, ok := number.Parse(cell, ',')
		switch {
		case !ok:
		case strings.Contains(cell, "."):
			text = cell
		case value >= 1000:
			return ""
		case value >= 100 && !strings.HasSuffix(cell, "0"):
			hasMeasuredWhole = true
		}
	}
	if !hasMeasuredWhole {
		return ""
	}
	return text
}

func (c *column) rowWith(text string) layout.Row {
	rows := c.survey.rows
	return rows[slices.IndexFunc(rows, func(r layout.Row) bool { return strings.Contains(r.Cells[c.index], text) })]
}
