package report

import (
	"fmt"
	"slices"

	"benchbook/generator/analysis/curves"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report/plot"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// maxOnFrontier is how many of a frontier's points a finding names one by one.
const maxOnFrontier = 12

// choicesOf returns the dimensions that name a trade-off's points within one workload.
func choicesOf(t *curves.TradeOff) []*dataset.Dimension {
	if t.Setting == nil {
		return slices.Concat(t.Families, t.Others())
	}
	return slices.Concat(t.Families, []*dataset.Dimension{t.Setting})
}

func (r *Report) tradeOffFinding(t *curves.TradeOff) Text {
	var sentences []Text
	for _, f := range slice.First(t.Frontiers, maxTold-1) {
		var opening Text
		if len(t.Frontiers) > 1 {
			opening = say("for {}, ", name(dataset.NameCase(f.All[0].Case, t.Workloads)))
		}
		if t.Budget != nil {
			sentences, opening = append(sentences, sentenceOf(append(opening, r.bestClause(t, f)...))), nil
		}
		sentences = append(sentences, sentenceOf(append(opening, r.frontierClause(t, f)...)))
	}
	switch rest := len(t.Frontiers) - (maxTold - 1); {
	case len(t.Frontiers) == 1:
		sentences = append(sentences, r.frontierEnds(t, t.Frontiers[0]), beatenFamilies(t, t.Frontiers[0]))
	case rest > 0:
		sentences = append(sentences, say("The table has "+unit.Plural(rest, "more frontier")+"."))
	}
	if t.Unpaired > 0 {
		sentences = append(sentences, say("That leaves out "+unit.Plural(t.Unpaired, "case")+" with only one of the two."))
	}
	return joined(sentences...)
}

func pointName(t *curves.TradeOff, p *curves.Point) Figure {
	return name(dataset.NameCase(p.Case, choicesOf(t)))
}

func (r *Report) bestClause(t *curves.TradeOff, f *curves.Frontier) Text {
	goal, merit := t.Goal()
	var nearMiss Text
	if near := t.Budget.NearMiss(f.All, f.Best, merit); near != nil {
		nearMiss = say("; the miss by {} is within noise", pointName(t, near))
	}
	if f.Best == nil {
		text := say("none of the "+unit.Plural(len(f.All), "choice")+" has {}", plain(budgetText(t.Budget)))
		return append(text, nearMiss...)
	}
	won, paid := f.Best.Y, f.Best.X
	if goal == t.X {
		won, paid = paid, won
	}
	text := say("with {}, the best {} is {}, from {} ({} {}", plain(budgetText(t.Budget)), plain(axisText(goal.Column)),
		r.bestFigure(&t.Plane, f.All, f.Best, won), pointName(t, f.Best),
		plain(axisText(paid.Column)), r.valueFigure(paid))
	if caveat := closeCall(t.Budget, f.Best); caveat != "" {
		text = append(text, plain(", but "+caveat))
	}
	return slices.Concat(text, say(")"), nearMiss)
}

// axisText makes a noun of a metric that is called "compressed" or "decompress".
func axisText(c *dataset.Column) string {
	isStep := (vocabulary.Compressions + vocabulary.Decodings + vocabulary.Compressors).Names(c.Name)
	switch {
	case isStep && c.Unit.Base == unit.Bytes:
		return c.Name + " size"
	case isStep && c.Unit.IsRate():
		return c.Name + " speed"
	}
	return metricText(c)
}

// frontierClause names what is on a frontier, a family at a time.
func (r *Report) frontierClause(t *curves.TradeOff, f *curves.Frontier) Text {
	if len(f.Points) == 0 {
		return say("every choice has failures")
	}
	count := fmt.Sprintf("%d of %s", len(f.Points), unit.Plural(len(f.All), "choice"))
	text := say("the frontier of {} against {} has "+count, plain(axisText(t.Y.Column)), plain(axisText(t.X.Column)))
	var names []Text
	if t.Setting == nil {
		names = slice.Map(f.Points, func(p *curves.Point) Text { return Text{pointName(t, p)} })
	} else {
		for _, family := range dataset.GroupBy(f.Points, pointCase, t.Families...) {
			family = curves.InOrder(family, t.Setting)
			values := slice.Map(family, func(p *curves.Point) string { return t.Setting.Value(p.Case) })
			values = slice.Filter(values, func(v string) bool { return v != "" })
			names = append(names, familyText(dataset.NameCase(family[0].Case, t.Families), t.Setting, values))
		}
	}
	if len(names) <= maxOnFrontier {
		text = slices.Concat(text, say(": "), listed(names, "; "))
	}
	if near := slice.Count(f.All, func(p *curves.Point) bool { return p.NearFrontier }); near > 0 {
		text = append(text, plain(fmt.Sprintf(" (%d more within noise of it)", near)))
	}
	return text
}

// familyText names some of a family's settings: "zstd at level 1, 3 and 9".
func familyText(family string, setting *dataset.Dimension, values []string) Text {
	settings := setting.Name + " " + diag.And(values)
	if len(values) > maxOnFrontier {
		settings = fmt.Sprintf("%d values of %s", len(values), setting.Name)
	}
	switch {
	case len(values) == 0:
		return Text{name(family)}
	case family == "":
		return Text{plain(settings)}
	}
	return say("{} at {}", name(family), plain(settings))
}

func (r *Report) frontierEnds(t *curves.TradeOff, f *curves.Frontier) Text {
	if len(f.Points) < 2 {
		return nil
	}
	first, last := f.Points[0], f.Points[len(f.Points)-1]
	return say("It runs from {} at {} ({}) to {} at {} ({}).",
		r.valueFigure(first.Y), r.valueFigure(first.X), pointName(t, first),
		r.valueFigure(last.Y), r.valueFigure(last.X), pointName(t, last))
}

// beatenFamilies names those that are clearly off the frontier at every setting.
func beatenFamilies(t *curves.TradeOff, f *curves.Frontier) Text {
	mayCount := func(p *curves.Point) bool { return p.OnFrontier || p.NearFrontier || !p.IsSound() }
	var names []Text
	for _, family := range dataset.GroupBy(f.All, pointCase, t.Families...) {
		if t.Setting != nil && !slices.ContainsFunc(family, mayCount) {
			names = append(names, Text{name(dataset.NameCase(family[0].Case, t.Families))})
		}
	}
	if len(names) == 0 || len(names) > maxTold {
		return nil
	}
	opening := say("Every {} of ", plain(t.Setting.Name))
	return slices.Concat(opening, listed(names, " and of "), say(" is beaten on both."))
}

func (v *viewer) drawTradeOff(t *curves.TradeOff) {
	c := v.planeChart(&t.Plane, t.Setting != nil || t.Frontiers != nil)
	c.Connected, c.HollowKey = t.Setting != nil, "off the frontier"
	named := t.Others()
	panels := dataset.GroupBy(t.Points, pointCase, t.Workloads...)
	if t.Setting != nil {
		named = []*dataset.Dimension{t.Setting}
		for i := range panels {
			panels[i] = curves.InOrder(panels[i], t.Setting)
		}
		v.remark("Lines join points in the order of " + t.Setting.Name + ", which is written by each.")
	}
	v.placePoints(c, &t.Plane, panels, t.Workloads, t.Families, func(p *curves.Point, drawn *plot.Point) {
		drawn.Label, drawn.Hollow = dataset.DescribeCase(p.Case, named), t.Frontiers != nil && !p.OnFrontier
		if t.Setting != nil {
			drawn.Brief = t.Setting.Value(p.Case)
		}
	})
	nameEnds(c)
	for i, f := range t.Frontiers {
		c.Panels[i].Frontier = stairs(f.Points)
	}
}

// nameEnds gives the last point of each line its full name, which says what the other numbers are.
func nameEnds(c *plot.Chart) {
	for _, panel := range c.Panels {
		isNamed := map[int]bool{}
		for i, p := range slices.Backward(panel.Points) {
			if p.Brief != "" && !isNamed[p.Series] {
				panel.Points[i].InFull, isNamed[p.Series] = true, true
			}
		}
	}
}

// stairs returns the outline of what a frontier beats. A straight line between two of its points
// would pass through choices that do not exist.
func stairs(points []*curves.Point) (corners []plot.Point) {
	for i, p := range points {
		if i > 0 {
			corners = append(corners, plot.Point{X: p.X.Value, Value: points[i-1].Y.Value})
		}
		corners = append(corners, plot.Point{X: p.X.Value, Value: p.Y.Value})
	}
	return corners
}

// addTradeOffTable lists each frontier from one end to the other, and then what is off it.
func (v *viewer) addTradeOffTable(t *curves.TradeOff) {
	var points []*curves.Point
	var standings [][]string
	for _, f := range t.Frontiers {
		rest := slice.Filter(f.All, func(p *curves.Point) bool { return !p.OnFrontier })
		for _, p := range slices.Concat(f.Points, slices.Concat(dataset.GroupBy(rest, pointCase, t.Families...)...)) {
			points, standings = append(points, p), append(standings, standing(f, p))
		}
	}
	table := pointTable{Report: v.Report}
	table.addLabels(slices.Concat(t.Workloads, choicesOf(t)), points)
	table.addAxes(&t.Plane, points)
	table.addRemarks("frontier", standings)
	table.Shown = v.shown(len(points))
	v.view.Tables = append(v.view.Tables, &table.Table)
	v.remark(fmt.Sprintf("A choice is on the frontier if no other has both %s %s and %s %s.",
		t.Y.Better, axisText(t.Y.Column), t.X.Better, axisText(t.X.Column)))
}

func standing(f *curves.Frontier, p *curves.Point) (phrases []string) {
	switch {
	case !p.IsSound():
		return []string{troubleText(p)}
	case p.OnFrontier:
		phrases = []string{"on it"}
	case p.NearFrontier:
		phrases = []string{"within noise"}
	default:
		phrases = []string{"beaten"}
	}
	if p == f.Best {
		phrases = append(phrases, "best within budget")
	}
	return phrases
}
