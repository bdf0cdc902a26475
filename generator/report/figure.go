package report

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

func plain(text string) Figure { return Figure{Text: text} }
func name(text string) Figure  { return Figure{Text: text, IsName: true} }

// say fills each "{}" of a sentence with the next figure.
func say(sentence string, figures ...Figure) (text Text) {
	for i, part := range strings.Split(sentence, "{}") {
		if part != "" {
			text = append(text, plain(part))
		}
		if i < len(figures) {
			text = append(text, figures[i])
		}
	}
	return text
}

func (r *Report) estimateFigure(e *compare.Estimate, text string) Figure {
	if e.Approximate {
		text = "≈ " + text
	}
	return Figure{Text: text, Origin: estimateOrigin{e}, Doubts: r.Doubts.OfEstimate(e)}
}

func (r *Report) valueFigure(e *compare.Estimate) Figure {
	return r.estimateFigure(e, r.format(e.Column, e.Value))
}

func (r *Report) rowFigure(row *compare.Row, text string) Figure {
	return Figure{Text: text, Origin: rowOrigin{row}, Doubts: r.Doubts.OfRows(row)}
}

func (r *Report) summaryFigure(s *compare.Aggregate, text string) Figure {
	return Figure{Text: text, Origin: summaryOrigin{s}, Doubts: r.Doubts.OfRows(s.Rows...)}
}

func (r *Report) aggregateFigure(a *aggregate, text string) Figure {
	f := Figure{Text: text, Origin: a}
	for _, e := range a.parts {
		f.Doubts |= r.Doubts.OfEstimate(e)
	}
	return f
}

func (r *Report) figure(o analysis.Outcome, text string) Figure {
	if o.Row != nil {
		return r.rowFigure(o.Row, text)
	}
	return r.summaryFigure(o.Summary, text)
}

// sides returns the two values of an outcome as figures, printed by format.
func (r *Report) sides(o analysis.Outcome, format func(float64) string) (baseline, candidate Figure) {
	if o.Summary != nil {
		return r.figure(o, format(o.Summary.Baseline)), r.figure(o, format(o.Summary.Candidate))
	}
	side := func(e *compare.Estimate) Figure {
		if e == nil {
			return plain(unit.Missing)
		}
		return r.estimateFigure(e, format(e.Value))
	}
	return side(o.Row.Baseline), side(o.Row.Candidate)
}

// percentText prints a threshold with no more digits than it has.
func percentText(fraction float64) string {
	return strconv.FormatFloat(unit.Convert(fraction, 100), 'f', -1, 64) + "%"
}

// metricText names a metric in prose. One that is called by its unit alone, like "ms", is a time or a throughput.
func metricText(c *dataset.Column) string {
	switch isAdjective := c.Name == "self" || c.Name == "total"; {
	case c.Unit.IsTime() && (c.Name == c.Unit.Name || strings.HasSuffix(c.Name, "s/op")):
		return "time"
	case c.Unit.IsRate() && c.Name == c.Unit.Name && c.Better == unit.Higher:
		return "throughput"
	case isAdjective && c.Unit.IsTime():
		return c.Name + " time"
	case isAdjective && c.Additive:
		return c.Name + " cost"
	}
	return c.Name
}

// metricWord names a metric within a sentence: in words, without the capitals of a heading such as "Render Time",
// and without the path to a field whose own name says what it measures.
func metricWord(c *dataset.Column) Figure {
	text := metricText(c)
	dot := strings.LastIndexByte(text, '.')
	switch field := text[dot+1:]; {
	case (vocabulary.Durations + vocabulary.Speeds).In(field):
		text = field
	case dot > 0 && namesStatistic(field):
		text = field + " " + strings.TrimSuffix(text[:dot], "_"+c.Unit.Name)
	case vocabulary.Values.Names(text) && isRate(c):
		text = "throughput"
	case vocabulary.Values.Names(text) && c.Unit.IsTime():
		return plain("time")
	}
	text = strings.TrimSpace(strings.ReplaceAll(text, "_", " "))
	isProper := func(word string) bool {
		return word != capitalize(strings.ToLower(word)) || !vocabulary.DescribesMeasurement(word)
	}
	if words := strings.Fields(text); len(words) > 0 && !isProper(words[0]) {
		for i, word := range words {
			if !isProper(word) {
				words[i] = strings.ToLower(word)
			}
		}
		text = strings.Join(words, " ")
	}
	switch {
	case namesWork(c) && c.Unit.IsTime():
		text += " time"
	case namesWork(c) && c.Unit.IsRate():
		text += " throughput"
	}
	return plain(text)
}

func namesStatistic(field string) bool {
	isPercentile := strings.HasPrefix(field, "p") && vocabulary.IsPercentile(field) // unlike the end of "p99.99"
	return isPercentile || (vocabulary.Means + vocabulary.Medians).Names(field)
}

// namesWork reports whether a time or a rate is called only by what was done, as "insert" is.
func namesWork(c *dataset.Column) bool {
	words := vocabulary.Split(metricText(c))
	if c.Unit.IsRate() {
		return len(words) == 1 && (vocabulary.IsOperation(words[0]) || vocabulary.Implementations.Has(words[0]))
	}
	return c.Unit.IsTime() && !slices.ContainsFunc(words, vocabulary.DescribesTime) && !vocabulary.IsPercentile(c.Name)
}

// isTime reports whether a metric is a time, by its unit or else by its name.
func isTime(c *dataset.Column) bool {
	return c.Unit.IsTime() || c.Unit.Name == "" && vocabulary.Durations.In(c.Name) || c.Guess == dataset.GuessedTime
}

// isRate reports whether a metric is how much work was done in a given time.
func isRate(c *dataset.Column) bool {
	return c.Better == unit.Higher && (c.Unit.IsRate() || vocabulary.Speeds.In(c.Name))
}

func capitalize(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
