package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

func curveName(s *curves.Sweep, c *curves.Curve) Figure {
	if len(s.Series) == 0 {
		return plain("the system")
	}
	return name(dataset.NameCase(c.Steps[0].Case, s.Series))
}

// loadName says "16 connections" but "rate 500".
func loadName(s *curves.Sweep, p *curves.Point) Figure {
	value := s.Setting.Value(p.Case)
	if noun, isPlural := strings.CutSuffix(s.Setting.Name, "s"); isPlural && vocabulary.Clients.Names(s.Setting.Name) {
		if value != "1" {
			noun += "s"
		}
		return plain(value + " " + noun)
	}
	return plain(s.Setting.Describe(value))
}

// sentenceOf ends some clauses with a stop, and starts them with a capital unless a name comes first.
func sentenceOf(clauses Text) Text {
	if !clauses[0].IsName {
		clauses[0].Text = capitalize(clauses[0].Text)
	}
	return append(clauses, plain("."))
}

// sustainedFinding says the most that each curve does within the budget.
func (r *Report) sustainedFinding(s *curves.Sweep) Text {
	if s.Budget == nil {
		return nil
	}
	opening := say("With {}, ", plain(budgetText(s.Budget)))
	within := slice.Filter(s.Curves, func(c *curves.Curve) bool { return c.Sustained != nil })
	switch {
	case len(s.Curves) <= maxTold:
		clauses := slice.Map(s.Curves, func(c *curves.Curve) Text { return r.sustainedClause(s, c) })
		return sentenceOf(append(opening, listed(clauses, "; ")...))
	case len(within) == 0:
		return append(opening, plain(fmt.Sprintf("none of the %d curves sustains any load tried.", len(s.Curves))))
	}
	slice.SortDescending(within, func(c *curves.Curve) float64 { return c.Sustained.X.Value })
	text := slices.Concat(opening, r.sustainedClause(s, within[0]))
	text = append(text, plain(fmt.Sprintf(", the most of %d curves", len(s.Curves))))
	if none := len(s.Curves) - len(within); none > 0 {
		text = append(text, plain(fmt.Sprintf("; %d of them can sustain no load tried", none)))
	}
	return sentenceOf(text)
}

func (r *Report) sustainedClause(s *curves.Sweep, c *curves.Curve) Text {
	if c.Sustained == nil {
		text := say("{} sustains none of the loads tried", curveName(s, c))
		if len(s.Budget) == 1 && s.Budget.Limits(s.Y.Column) && c.Peak != nil {
			nearest := curves.Budget(nil).Best(c.Steps, s.MeritOfY)
			text = append(text, say(" (its best is {}", r.valueFigure(nearest.Y))...)
			if closeCall(s.Budget, nearest) != "" {
				text = append(text, plain(", within noise of the limit"))
			}
			text = append(text, plain(")"))
		}
		return text
	}
	verb, where := "sustains", "at {}"
	if c.Sustained == c.Steps[len(c.Steps)-1] && omissions(s) == nil {
		where += ", the most tried"
		if c.Knee == nil || c.IsTentative {
			verb = "sustains at least"
		}
	}
	text := say("{} "+verb+" {} ("+where,
		curveName(s, c), r.bestFigure(&s.Plane, c.Steps, c.Sustained, c.Sustained.X), loadName(s, c.Sustained))
	if caveat := sustainedCaveat(s, c); caveat != "" {
		text = append(text, plain(", but "+caveat))
	}
	return append(text, plain(")"))
}

// sustainedCaveat says why what a curve sustains may not be relied on, or is empty.
func sustainedCaveat(s *curves.Sweep, c *curves.Curve) string {
	for _, p := range c.Steps[:slices.Index(c.Steps, c.Sustained)] {
		if !s.Budget.Admits(p) {
			return "not at " + loadName(s, p).Text
		}
	}
	if c.NearMiss != nil {
		return "the miss at " + loadName(s, c.NearMiss).Text + " is within noise"
	}
	return closeCall(s.Budget, c.Sustained)
}

// saturationFinding says where each curve levels off, and where it breaks.
func (r *Report) saturationFinding(s *curves.Sweep) Text {
	if len(s.Curves) <= maxTold {
		clauses := slice.Map(s.Curves, func(c *curves.Curve) Text { return r.saturationClause(s, c) })
		return sentenceOf(listed(clauses, "; "))
	}
	saturated := slice.Count(s.Curves, func(c *curves.Curve) bool { return c.Knee != nil && !c.IsTentative })
	text := say(fmt.Sprintf("Saturation shows in %d of %d curves", saturated, len(s.Curves)))
	if saturated == len(s.Curves) {
		text = say(fmt.Sprintf("Saturation shows in all %d curves", saturated))
	}
	if unsure := slice.Count(s.Curves, func(c *curves.Curve) bool { return c.IsTentative }); unsure > 0 {
		text = append(text, plain(fmt.Sprintf(" (and seems to in %d more)", unsure)))
	}
	if broken := slice.Count(s.Curves, func(c *curves.Curve) bool { return c.Broken != nil }); broken > 0 {
		text = append(text, plain(fmt.Sprintf(", and failures in %d", broken)))
	}
	if sound := slice.Filter(s.Curves, func(c *curves.Curve) bool { return c.Peak != nil }); sound != nil {
		slice.SortDescending(sound, func(c *curves.Curve) float64 { return c.Peak.X.Value })
		top := sound[0]
		text = append(text, say("; {} reaches the most, {}", curveName(s, top), r.valueFigure(top.Peak.X))...)
	}
	return sentenceOf(text)
}

func (r *Report) saturationClause(s *curves.Sweep, c *curves.Curve) (text Text) {
	subject := curveName(s, c)
	verb := "saturates"
	if c.IsTentative {
		verb = "seems to saturate"
	}
	switch {
	case c.Peak == nil:
		return say("{} has failures at every load tried", subject)
	case c.Knee == nil && c.Broken != nil:
		text = say("{} reaches {} at {}", subject, r.valueFigure(c.Peak.X), loadName(s, c.Peak))
	case c.Knee == nil:
		text = say("{} is not seen to saturate, and reaches {} at {}",
			subject, r.valueFigure(c.Peak.X), loadName(s, c.Peak))
	case c.Knee == c.Steps[0]:
		text = say("{} "+verb+" at {} with the least load tried ({})",
			subject, r.valueFigure(c.Knee.X), loadName(s, c.Knee))
	default:
		text = say("{} "+verb+" at {} by {}", subject, r.valueFigure(c.Knee.X), loadName(s, c.Knee))
	}
	if c.Collapse != nil {
		text = append(text, say(", then falls to {} at {}", r.valueFigure(c.Collapse.X), loadName(s, c.Collapse))...)
	} else if c.IsIdle {
		text = append(text, plain(", though with no rise in latency the limit may be the load generator's"))
	}
	if c.Broken != nil {
		text = append(text, say(", and at {} it {}", loadName(s, c.Broken), plain(troubleText(c.Broken)))...)
	}
	return text
}

// omissions tells of the cases that have no place on a curve, since one of them might be its best.
func omissions(s *curves.Sweep) Text {
	var parts []string
	if s.Unordered > 0 {
		parts = append(parts, unit.Plural(s.Unordered, "case")+" with no "+s.Setting.Name)
	}
	if s.Unpaired > 0 {
		parts = append(parts, unit.Plural(s.Unpaired, "case")+" with no "+metricText(s.Y.Column)+" or no throughput")
	}
	if parts == nil {
		return nil
	}
	return Text{plain("That leaves out " + diag.And(parts) + ".")}
}

// panelsOf returns a dimension, such as an endpoint, within which a sweep's versions are compared.
func (r *Report) panelsOf(s *curves.Sweep) *dataset.Dimension {
	for _, d := range slices.Backward(s.Series) {
		isCompared := slices.ContainsFunc(r.Comparisons, func(c *compare.Comparison) bool { return c.By == d })
		if len(s.Series) > 1 && !isCompared && countGroups(s.Cases(), d) <= maxPanels {
			return d
		}
	}
	return nil
}

func (v *viewer) drawSweep(s *curves.Sweep) {
	c := v.planeChart(&s.Plane, true)
	c.Connected, c.HollowKey = true, "with failures"
	if s.Budget != nil {
		c.HollowKey = "outside the budget"
	}
	// A log axis would flatten the wall that saturation is.
	c.X.Log = slices.Contains(v.data.Block.Log, "x")
	var steps []*curves.Point
	for _, line := range s.Curves {
		steps = append(steps, line.Steps...)
	}
	var titles []*dataset.Dimension
	if v.data.Panels != nil {
		titles = append(titles, v.data.Panels)
	}
	series := slice.Filter(s.Series, func(d *dataset.Dimension) bool { return d != v.data.Panels })
	panels := dataset.GroupBy(steps, pointCase, titles...)
	v.placePoints(c, &s.Plane, panels, titles, series, func(p *curves.Point, drawn *plot.Point) {
		drawn.Label, drawn.Brief, drawn.Hollow = loadName(s, p).Text, s.Setting.Value(p.Case), !s.Budget.Admits(p)
	})
	nameEnds(c)
	v.remark("Each point is labelled with its value of " + s.Setting.Name + ".")
	if s.Unordered > 0 {
		v.remark("The chart leaves out " + unit.Plural(s.Unordered, "case") + " with no " + s.Setting.Name + ".")
	}
}

// A landmark is a point of a curve that its table lists.
type landmark struct {
	name    string
	step    *curves.Point // nil if the curve has no such point
	remarks []string
}

func landmarks(s *curves.Sweep, c *curves.Curve) (found []landmark) {
	add := func(name string, step *curves.Point, remarks ...string) {
		found = append(found, landmark{name, step, slice.Filter(remarks, func(r string) bool { return r != "" })})
	}
	switch {
	case s.Budget == nil:
	case c.Sustained == nil:
		add("within budget", nil, "at no load tried")
	case slice.Count(c.Steps, s.Budget.Admits) == len(c.Steps):
		add("within budget", c.Sustained, "at every load tried", closeCall(s.Budget, c.Sustained))
	default:
		add("within budget", c.Sustained, sustainedCaveat(s, c))
	}
	switch {
	case c.Knee == nil && c.Broken != nil:
		add("peak", c.Peak)
	case c.Knee == nil:
		add("peak", c.Peak, "not seen to saturate")
	case c.IsTentative:
		add("saturation", c.Knee, "needs more load or runs to be sure")
	default:
		add("saturation", c.Knee)
	}
	if c.Collapse != nil {
		add("collapse", c.Collapse)
	}
	if c.Broken != nil {
		add("first failure", c.Broken, troubleText(c.Broken))
	}
	return found
}

func (v *viewer) addSweepTable(s *curves.Sweep) {
	var owners, steps []*curves.Point
	var names, remarks [][]string
	for _, c := range s.Curves {
		for _, l := range landmarks(s, c) {
			owners, steps = append(owners, c.Steps[0]), append(steps, l.step)
			names, remarks = append(names, []string{l.name}), append(remarks, l.remarks)
		}
	}
	t := pointTable{Report: v.Report}
	t.addLabels(s.Series, owners)
	t.addRemarks("point", names)
	t.addLabels([]*dataset.Dimension{s.Setting}, steps)
	t.addAxes(&s.Plane, steps)
	t.addRemarks("remark", remarks)
	t.Shown = v.shown(len(t.Rows))
	v.view.Tables = append(v.view.Tables, &t.Table)
	rule := "A curve saturates at the first load whose throughput no higher load betters by 10%"
	if vocabulary.Rates.In(s.Setting.Name) {
		rule += ", or else where it falls 10% behind the rate offered"
	}
	v.remark(rule + ".")
	if slices.ContainsFunc(s.Curves, func(c *curves.Curve) bool { return c.IsTentative }) {
		v.remark("It seems to if its last step gains little for the load that it adds, or noise could hide more growth.")
	}
	if s.Budget != nil {
		v.remark("The budget is " + budgetText(s.Budget) + ". Only loads that were measured count.")
	}
}
