package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A scaling is how the leading metric follows a size or a number of threads.
type scaling struct {
	*Report
	column    *dataset.Column
	along     *dataset.Dimension
	isThreads bool
	curves    []explain.Curve
	names     []*dataset.Dimension // that tell the curves apart
}

func (r *Report) scalings() (found []*scaling) {
	t := r.Pool.Table
	dimensions := dataset.WithSizes(t.Dimensions)
	for i, along := range []*dataset.Dimension{dataset.SizeAmong(dimensions), t.ThreadDimension()} {
		if along == nil {
			continue
		}
		metrics := r.Metrics(r.Pool.Cases)
		if len(metrics) == 0 || metrics[0].Additive || !isTime(metrics[0]) && !metrics[0].Unit.IsRate() {
			return nil
		}
		s := &scaling{Report: r, column: metrics[0], along: along, isThreads: i == 1}
		// More threads may get more done, though each request waits longer or the run has more work.
		countsWork := func(c *dataset.Column) bool {
			return vocabulary.CountsWork(c.Name) && varies(r.Estimates(c, r.Pool.Cases))
		}
		misleads := s.isThreads && (vocabulary.IsPercentile(s.column.Name) || slices.ContainsFunc(metrics, countsWork))
		if rate := slices.IndexFunc(metrics, isRate); misleads && rate > 0 {
			s.column = metrics[rate]
		}
		others := slice.Filter(dimensions, func(d *dataset.Dimension) bool {
			return d != along && (!r.restates(d, along) || s.isThreads && addsProcesses(d, along))
		})
		if s.curves = explain.Curves(r.Pool, s.column, along, others); s.curves != nil {
			s.names = dataset.Distinguishing(others, slice.Map(s.curves, curveCase))
			found = append(found, s)
		}
	}
	return found
}

// restates reports whether a dimension only has further figures for each place along another, as
// "32x32" is for 1024 cells, or "input7.txt" for a length. It then tells no curves apart.
func (r *Report) restates(d, along *dataset.Dimension) bool {
	hasWords := func(value string) bool {
		_, isSize := dataset.ParseSize(value)
		return !isSize && strings.Trim(value, "0123456789.,-–x× ") != ""
	}
	return (!slices.ContainsFunc(d.Values, hasWords) || d.IsNumbered()) &&
		dataset.Determines(r.Pool.Cases, []*dataset.Dimension{along}, d)
}

// addsProcesses reports whether a dimension counts processes, which multiply the threads rather than restate them.
func addsProcesses(d, threads *dataset.Dimension) bool {
	isOuter := vocabulary.Split(d.Name).EndIn(" np ranks processes procs nodes ")
	return isOuter && vocabulary.Split(threads.Name).Any(" threads ") && !slices.Equal(d.Values, threads.Values)
}

func curveCase(c explain.Curve) dataset.CaseID { return c.Estimates[0].Case }

// cell returns a figure that was computed from a curve.
func (s *scaling) cell(c explain.Curve, subject string, value float64, text, method string) Cell {
	if of := dataset.DescribeCase(curveCase(c), s.names); of != "" {
		subject += " of " + of
	}
	told := &Explanation{Subject: subject, Result: text, Method: method}
	return Cell{Figure: s.aggregateFigure(&aggregate{parts: c.Estimates, told: told}, text), Value: value}
}

func (s *scaling) exponent(c explain.Curve, from int) Cell {
	c.Estimates, c.Points = c.Estimates[from:], c.Points[from:]
	k := stats.Exponent(c.Points)
	return s.cell(c, "growth exponent", k, unit.Fixed(k, 2),
		"The median slope of log "+metricText(s.column)+" against log "+s.along.Name+
			", over pairs of "+unit.Plural(len(c.Points), "point")+".")
}

// gain returns the speed-up and the efficiency at one point of a curve.
func (s *scaling) gain(c explain.Curve, i int) (speedup, efficiency Cell) {
	method := "How many times as fast " + s.along.Name + " " + s.at(c, i) + " is as " + s.at(c, 0) +
		", over the ratio of the two."
	ends := explain.Curve{Estimates: append(c.Estimates[:1:1], c.Estimates[i])}
	speedup = s.cell(ends, "speed-up", c.Speedup(i), unit.Ratio(c.Speedup(i)), "")
	speedup.Origin = ratioOrigin{c.Estimates[0], c.Estimates[i]}
	if s.column.Better == unit.Higher {
		speedup.Origin = ratioOrigin{c.Estimates[i], c.Estimates[0]}
	}
	return speedup, s.cell(ends, "efficiency", c.Efficiency(i), unit.Share(c.Efficiency(i)), method)
}

func (s *scaling) at(c explain.Curve, i int) string {
	return cmp.Or(s.along.Value(c.Estimates[i].Case), "1") // as Go leaves it off for one processor
}

// finding says how the metric follows the size or the threads.
func (s *scaling) finding() Text {
	told := slice.Filter(s.curves, func(c explain.Curve) bool {
		return !slices.ContainsFunc(c.Estimates, func(e *compare.Estimate) bool { return s.Doubts.OfEstimate(e) != 0 })
	})
	if told == nil {
		told = s.curves
	}
	switch {
	case s.isThreads:
		return s.speedupFinding(told)
	case len(s.curves) == 1:
		return s.curveFinding(told[0])
	}
	return s.growthFinding(told)
}

// of names a curve, if there are several.
func (s *scaling) of(c explain.Curve) Text {
	if dataset.DescribeCase(curveCase(c), s.names) == "" {
		return nil
	}
	return say(" for {}", briefNamer(c.Estimates, s.names)(c.Estimates[0]))
}

func (s *scaling) speedupFinding(curves []explain.Curve) Text {
	c := slices.MaxFunc(curves, func(a, b explain.Curve) int {
		return cmp.Compare(a.Speedup(a.Fastest()), b.Speedup(b.Fastest()))
	})
	along, best, last := name(s.along.Name), c.Fastest(), len(c.Points)-1
	if best == 0 {
		return joined(say("Raising {} gains nothing.", along), s.sweep(c.Estimates, s.along, s.of(c)))
	}
	speedup, efficiency := s.gain(c, best)
	opening := say("The best speed-up is {}", speedup.Figure)
	text := slices.Concat(opening, s.of(c), say(", from {} {} to {} ({} to {}), an efficiency of {}.",
		along, plain(s.at(c, 0)), plain(s.at(c, best)),
		s.valueFigure(c.Estimates[0]), s.valueFigure(c.Estimates[best]), efficiency.Figure))
	if best < last {
		final, _ := s.gain(c, last)
		text = joined(text, say("At {} it is {}.", plain(s.at(c, last)), final.Figure))
	}
	return text
}

// curveFinding tells of a lone curve's ends and, if it is a time that keeps rising, of its growth.
func (s *scaling) curveFinding(c explain.Curve) Text {
	text := s.sweep(c.Estimates, s.along, nil)
	if rate := s.risingRate(c.Estimates, s.along); rate != nil {
		return joined(text, rate)
	}
	if !isTime(s.column) || !explain.IsPowerLaw(c) || c.Speedup(len(c.Points)-1) > 1 {
		return text
	}
	return joined(text, slices.Concat(say("Its growth is "), s.growth(c), say(".")))
}

// nearExponent is the most that exponents differ by and still tell of the same growth.
const nearExponent = 0.15

// growthNames has the words for whole exponents.
var growthNames = []string{"constant", "linear", "quadratic", "cubic"}

// growth gives a curve's exponent, with its name if it is nearly whole.
func (s *scaling) growth(c explain.Curve) Text {
	k := s.exponent(c, 0)
	switch word := growthName(k.Value); {
	case word != "":
		return say("about "+word+" (exponent {})", k.Figure)
	case k.Value > 0 && k.Value < 1:
		return say("less than linear (exponent {})", k.Figure)
	case k.Value > 1 && k.Value < float64(len(growthNames)-1):
		return say("between "+growthNames[int(k.Value)]+" and "+growthNames[int(k.Value)+1]+" (exponent {})", k.Figure)
	}
	return say("about as {} to the power of {}", name(s.along.Name), k.Figure)
}

// growthName is empty unless an exponent is nearly whole.
func growthName(exponent float64) string {
	whole := math.Round(exponent)
	if whole >= 0 && int(whole) < len(growthNames) && math.Abs(exponent-whole) <= nearExponent {
		return growthNames[int(whole)]
	}
	return ""
}

// growthFinding tells which curve is worst at the largest size, and how the curves grow.
func (s *scaling) growthFinding(curves []explain.Curve) Text {
	end := func(c explain.Curve) *compare.Estimate { return c.Estimates[len(c.Estimates)-1] }
	ends := slice.Map(curves, end)
	worst := curves[slices.Index(ends, worstFirst(ends)[0])]
	text := s.sweep(worst.Estimates, s.along, s.of(worst))
	if !isTime(s.column) || len(curves) == 1 {
		return text
	}
	byExponent := func(a, b explain.Curve) int {
		return cmp.Compare(stats.Exponent(a.Points), stats.Exponent(b.Points))
	}
	least, most := slices.MinFunc(curves, byExponent), slices.MaxFunc(curves, byExponent)
	if word := growthName(stats.Exponent(least.Points)); word != "" && word == growthName(stats.Exponent(most.Points)) {
		opening := "Growth is about " + word
		if word == growthNames[0] {
			opening = "Over most of the range it is flat"
		}
		return joined(text, say(opening+" in "+shareOfCases(len(curves), len(curves))+"."))
	}
	if stats.Exponent(most.Points)-stats.Exponent(least.Points) < 2*nearExponent {
		return joined(text, slices.Concat(say("Its growth is "), s.growth(worst), say(".")))
	}
	return joined(text, slices.Concat(say("Growth is steepest"), s.of(most), say(", "), s.growth(most),
		say(", and flattest"), s.of(least), say(", "), s.growth(least), say(".")))
}

func (s *scaling) view(b *builder) *View {
	v := b.listViewer(&View{Folded: len(s.curves) > fewRows})
	t := &Table{Shown: v.shown(len(s.curves))}
	t.Columns = slice.Map(s.names, func(d *dataset.Dimension) Column { return Column{Name: d.Name} })
	headings := []string{"exponent", "over the last step"}
	if s.isThreads {
		headings = []string{"speed-up", "efficiency", "fastest at", "its speed-up"}
		v.view.ID, v.view.Title = b.freeID("speedup"), "Speed-up over "+s.along.Name
		v.remark("Speed-up and efficiency are at the end of the range, against its start. " +
			"They take the total work to be the same throughout.")
		s.draw(v)
	} else {
		v.view.ID, v.view.Title = b.freeID("growth"), "Growth of "+metricText(s.column)+" with "+s.along.Name
		v.remark("The " + metricText(s.column) + " goes as " + s.along.Name +
			" to the power of the exponent: 0 is constant, 1 linear and 2 quadratic.")
	}
	for _, heading := range append([]string{s.along.Name}, headings...) {
		t.Columns = append(t.Columns, Column{Role: Other, Name: heading, Numeric: true})
	}
	t.Columns[len(s.names)].Role = Label // the range
	if s.isThreads {
		t.Columns[len(s.names)+2].Role = Share // the efficiency
	}
	t.Rows = make([]Row, 0, len(s.curves))
	for _, c := range s.curves {
		last := len(c.Points) - 1
		cells := append(make([]Cell, 0, len(t.Columns)), labelCells(curveCase(c), s.names)...)
		cells = append(cells, textCell(s.at(c, 0)+" to "+s.at(c, last)))
		if s.isThreads {
			speedup, efficiency := s.gain(c, last)
			best, _ := s.gain(c, c.Fastest())
			fastest := Cell{Figure: plain(s.at(c, c.Fastest())), Value: c.Points[c.Fastest()].X}
			cells = append(cells, speedup, efficiency, fastest, best)
		} else {
			cells = append(cells, s.exponent(c, 0), s.exponent(c, last-1))
		}
		t.Rows = append(t.Rows, Row{cells: cells})
	}
	v.view.Tables = []*Table{t}
	return v.view
}

// draw charts the speed-ups, if there are few enough curves to tell apart.
func (s *scaling) draw(v *viewer) {
	if len(s.curves) > maxLines {
		return
	}
	var marks []mark
	for _, c := range s.curves {
		for i, p := range c.Points {
			marks = append(marks, mark{curveCase(c), plot.Point{X: p.X, Value: c.Speedup(i)}})
		}
	}
	c := v.newChart(s.column)
	c.Kind, c.Y = plot.Lines, plot.Axis{Title: "speed-up", Better: unit.Higher}
	c.X = plot.Axis{Title: s.along.Name}
	v.place(c, marks, plan{series: s.names})
}
