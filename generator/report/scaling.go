package report

import (
	"cmp"
	"slices"
	"strconv"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/explain"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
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
	for i, along := range []*dataset.Dimension{t.SizeDimension(), t.ThreadDimension()} {
		if along == nil {
			continue
		}
		metrics := r.Metrics(r.Pool.Cases)
		if len(metrics) == 0 || metrics[0].Additive || !metrics[0].Unit.IsTime() && !metrics[0].Unit.IsRate() {
			return nil
		}
		s := &scaling{Report: r, column: metrics[0], along: along, isThreads: i == 1}
		if s.curves = explain.Curves(r.Pool, s.column, along); s.curves != nil {
			others := slice.Filter(t.Dimensions, func(d *dataset.Dimension) bool { return d != along })
			s.names = dataset.Distinguishing(others, slice.Map(s.curves, curveCase))
			found = append(found, s)
		}
	}
	return found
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
	method := "How many times as fast " + s.along.Name + " " + s.at(c, i) + " is as " + s.at(c, 0)
	ends := explain.Curve{Estimates: append(c.Estimates[:1:1], c.Estimates[i])}
	return s.cell(ends, "speed-up", c.Speedup(i), unit.Ratio(c.Speedup(i)), method+"."),
		s.cell(ends, "efficiency", c.Efficiency(i), unit.Share(c.Efficiency(i)), method+", over the ratio of the two.")
}

func (s *scaling) at(c explain.Curve, i int) string {
	return strconv.FormatFloat(c.Points[i].X, 'f', -1, 64)
}

func (s *scaling) sentence() Text {
	of := func(c explain.Curve) Text {
		if len(s.curves) == 1 {
			return nil
		}
		return say(" for {}", name(dataset.DescribeCase(curveCase(c), s.names)))
	}
	told := slice.Filter(s.curves, func(c explain.Curve) bool {
		return !slices.ContainsFunc(c.Estimates, func(e *compare.Estimate) bool { return s.Doubts.OfEstimate(e) != 0 })
	})
	if told == nil {
		told = s.curves
	}
	if s.isThreads {
		c := slices.MaxFunc(told, func(a, b explain.Curve) int {
			return cmp.Compare(a.Speedup(a.Fastest()), b.Speedup(b.Fastest()))
		})
		if c.Fastest() == 0 {
			return say("Raising {} gains nothing.", name(s.along.Name))
		}
		speedup, efficiency := s.gain(c, c.Fastest())
		return slices.Concat(say("The best speed-up is {}", speedup.Figure), of(c),
			say(", from {} "+s.at(c, 0)+" to "+s.at(c, c.Fastest())+", an efficiency of {}.",
				name(s.along.Name), efficiency.Figure))
	}
	byExponent := func(a, b explain.Curve) int {
		return cmp.Compare(stats.Exponent(a.Points), stats.Exponent(b.Points))
	}
	least, most := slices.MinFunc(told, byExponent), slices.MaxFunc(told, byExponent)
	text := say("The {} goes as {} to the power of {}",
		plain(metricText(s.column)), name(s.along.Name), s.exponent(least, 0).Figure)
	if curveCase(least) != curveCase(most) {
		text = slices.Concat(text, of(least), say(", up to {}", s.exponent(most, 0).Figure), of(most))
	}
	return append(text, plain("."))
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
