package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/rank"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/stats"
	"benchbook/generator/unit"
)

// This file words a contest of three or more sides: who wins, by how much, and where that changes.

// isGuessed reports whether the user left it open what a comparison sets against what.
func (r *Report) isGuessed(c *compare.Comparison) bool {
	i := slices.Index(r.Comparisons, c)
	return i >= 0 && r.Experiment.Compares[i].Guessed
}

// hasBaseline reports whether one side of a contest is what the others are to be measured against.
// Among many sides that were only found, one that is called "default" is just another.
func (r *Report) hasBaseline(c *compare.Comparison) bool {
	return c.NamesBaseline() && (!r.isGuessed(c) || len(c.Candidates) <= maxTold)
}

// areRivals reports whether a comparison's sides were only found, and none is a change to another.
func (r *Report) areRivals(c *compare.Comparison) bool { return r.isGuessed(c) && !r.hasBaseline(c) }

// isOpenContest reports whether a metric ranks several sides, none of which anyone chose as the baseline.
func (r *Report) isOpenContest(m *compare.Metric) bool {
	return r.areRivals(m.Comparison) && isContest(m)
}

// A contest is a ranking that is being put into words.
type contest struct {
	*Report
	*rank.Ranking
	isInverted bool // its table gives the best over each side
	isBrief    bool // its table says nothing of spread
}

func (r *Report) contest(m *compare.Metric) contest {
	return contest{Report: r, Ranking: remembered(r.memo, m, func() *rank.Ranking { return rank.Of(m) })}
}

// Split is the ranking's, which both the finding and its chart ask for.
func (k contest) Split() *rank.Split { return remembered(k.memo, k.Ranking, k.Ranking.Split) }

func (r *Report) contestFinding(m *compare.Metric) Text {
	k := r.contest(m)
	var winners Text
	if len(k.Contests) == 1 {
		winners = k.loneWinner()
	} else {
		winners = k.winners()
	}
	regressions := k.regressions()
	if !r.hasBaseline(m.Comparison) {
		return joined(winners, regressions)
	}
	if regressions != nil && len(k.Contests) == 1 && k.Sides[0].Name == m.Comparison.Baseline {
		winners = nil // its margins would be the regressions again
	}
	lacking := slice.Filter(slice.Map(m.Contrasts, r.missingCases), func(t Text) bool { return t != nil })
	return joined(regressions, winners, joined(slice.First(lacking, maxTold)...))
}

func (k contest) side(s *rank.Side) Figure { return k.sideName(k.Metric, s.Name) }

// best is what follows the name of a side that wins, or of several.
func (k contest) best(isPlural bool) Text {
	is, has := " is", " has"
	if isPlural {
		is, has = " are", " have"
	}
	metric := metricWord(k.Metric.Column)
	switch {
	case k.Metric.Unit.Name == "" && len(k.Contests) == 1 && k.Metric.Column.Guess == "":
		// The value that follows has no unit to say what it is.
	case isDuration(k.Metric), isRate(k.Metric.Column) && k.Metric == k.Metric.Comparison.Metrics[0] &&
		!isOneOfSeveral(k.Metric):
		return say(is + " fastest")
	}
	if k.Metric.Better == unit.Higher {
		return say(has+" the highest {}", metric)
	}
	return say(has+" the lowest {}", metric)
}

// caveat says why the order is not firm, if it is not.
func (k contest) caveat() string {
	var untested []*compare.Estimate
	wins, leaning := 0, 0
	for _, c := range k.Contests {
		verdict := rank.Change(c.Entries[0], c.Entries[1]).Verdict
		if verdict == compare.Untested {
			untested = append(untested, c.Entries[0].Estimate, c.Entries[1].Estimate)
		}
		if c.Winner != nil {
			wins++
		}
		if c.Winner != nil && !verdict.IsChange() {
			leaning++
		}
	}
	switch {
	case len(untested) == 2*len(k.Contests):
		return whyUntested(untested...)
	case leaning == 0:
		return ""
	case leaning == wins:
		return unconfirmed
	}
	return "partly unconfirmed"
}

// loneWinner tells of a contest with one case.
func (k contest) loneWinner() Text {
	c := k.Contests[0]
	first, tied := c.Entries[0], 1
	for tied < len(c.Entries) && !k.Differ(first, c.Entries[tied]) {
		tied++
	}
	withValue := func(e rank.Entry) Text { return say("{} ({})", k.side(e.Side), k.valueFigure(e.Estimate)) }
	caveat := inBrackets(k.caveat())
	var text Text
	switch last := c.Entries[len(c.Entries)-1]; {
	case k.Metric.Better == unit.Unknown && tied < len(c.Entries):
		opening := say("The {} is highest for ", metricWord(k.Metric.Column))
		return slices.Concat(opening, withValue(last), say(", and lowest for "), withValue(first), say(caveat+"."))
	case first.Value == last.Value:
		opening := fmt.Sprintf("All %d have the same {}, {}", tied)
		return say(opening+caveat+".", metricWord(k.Metric.Column), k.valueFigure(first.Estimate))
	case tied == len(c.Entries):
		metric := metricWord(k.Metric.Column)
		opening := say(fmt.Sprintf("There is no clear winner in {} among the %d, which run from ", tied), metric)
		return slices.Concat(opening, withValue(first), say(" to "), withValue(c.Entries[tied-1]), say(caveat+"."))
	case tied > 1:
		names := slice.Map(slice.First(c.Entries[:tied], maxTold), withValue)
		if tied > maxTold {
			names = append(names, say(unit.Plural(tied-maxTold, "other")))
		}
		text = slices.Concat(list(names), k.best(true), say(", too close to call"))
	default:
		text = slices.Concat(say("{}", k.side(first.Side)), k.best(false), say(", at {}", k.valueFigure(first.Estimate)))
	}
	if len(k.Cases) > 1 {
		preposition := " in {}"
		if strings.HasPrefix(k.caseName(c).Text, "no ") {
			preposition = " with {}" // as it lacks the setting that tells the others apart
		}
		text = append(text, say(preposition, k.caseName(c))...)
	}
	behind := slice.Map(c.Entries[tied:], func(e rank.Entry) *rank.Side { return e.Side })
	margins := k.margins(k.Contests, first.Side, behind)
	if margins == nil {
		margins = list(slice.Map(slice.First(c.Entries[tied:], maxTold), withValue))
		return slices.Concat(text, say(", ahead of "), margins, say(caveat+"."))
	}
	return slices.Concat(text, say("; "), margins, say(caveat+"."))
}

func (k contest) caseName(c *rank.Case) Figure {
	ids := slice.Map(k.Cases, func(c *rank.Case) dataset.CaseID { return c.ID })
	return name(dataset.NameCase(c.ID, dataset.Distinguishing(k.Metric.Comparison.Paired, ids)))
}

// winners tells of a contest with several cases.
func (k contest) winners() Text {
	if len(k.Contests) == 0 {
		return say("No two sides completed the same case.")
	}
	leader, cases, scope := k.Sides[0], k.Contests, say("On average ")
	if gaps := k.gaps(cases, leader, k.Sides[1:]); k.Metric.Better == unit.Unknown && gaps != nil {
		top := gaps[len(gaps)-1]
		return say("On average the {} is highest for {}, at {} that of {}, which is lowest"+inBrackets(k.caveat())+".",
			metricWord(k.Metric.Column), k.side(top.Side), k.gapFigure(top, unit.Ratio(top.Ratio)), k.side(leader))
	}
	var text Text
	if split := k.Split(); split == nil {
		text = k.winCounts()
		if along, largest := k.divergence(); largest != nil {
			cases, scope = []*rank.Case{largest}, say("At {}, ", name(valueAlong(along, largest.ID)))
		}
	} else if text = k.stretches(split); split.IsOrdered {
		// An average would hide the change of lead, and the largest size usually matters most.
		last := split.Stretches[len(split.Stretches)-1]
		leader, cases = last.Winner, last.Groups[len(last.Groups)-1]
		scope = say("At {}, ", name(valueAlong(split.Along, cases[0].ID)))
		if len(cases) > 1 {
			scope = append(scope, plain("on average, "))
		}
	}
	text = append(text, plain(inBrackets(k.caveat())+"."))
	others := slice.Filter(k.Sides, func(s *rank.Side) bool { return s != leader })
	if margins := k.margins(cases, leader, others); margins != nil {
		return joined(text, slices.Concat(scope, margins, say(".")))
	}
	return text
}

// divergence returns the largest case of a sweep, if the leader's margin there is so far from its
// average that the average would mislead.
func (k contest) divergence() (along *dataset.Dimension, largest *rank.Case) {
	const far = 2
	ids := slice.Map(k.Contests, func(c *rank.Case) dataset.CaseID { return c.ID })
	varying := dataset.Varying(dataset.WithSizes(k.Metric.Comparison.Paired), ids)
	if len(varying) != 1 || len(ids) < 3 || !areSizes(varying[0], ids) {
		return nil, nil
	}
	along = varying[0]
	largest = slices.MaxFunc(k.Contests, func(a, b *rank.Case) int {
		sizeA, _ := along.Size(a.ID)
		sizeB, _ := along.Size(b.ID)
		return cmp.Compare(sizeA, sizeB)
	})
	diverges := func(e rank.Entry) bool { return math.Abs(math.Log(e.Relative/e.Side.Relative)) > math.Log(far) }
	if largest.Winner != k.Sides[0] || !slices.ContainsFunc(largest.Entries, diverges) {
		return nil, nil
	}
	return along, largest
}

// winCounts says how many cases each of the first few winners took.
func (k contest) winCounts() Text {
	winners := slice.Filter(k.Sides, func(s *rank.Side) bool { return s.Wins != nil })
	slices.SortStableFunc(winners, func(a, b *rank.Side) int { return len(b.Wins) - len(a.Wins) })
	leader, cases := k.Sides[0], len(k.Contests)
	opening := append(say("{}", k.side(leader)), k.best(false)...)
	if winners == nil {
		level := slice.Filter(k.Sides, k.neverTrails)
		if text := k.sharedLead(level); text != nil && len(level) < len(k.Sides) {
			return text
		}
		return say("No case has a clear winner in {}", metricWord(k.Metric.Column))
	}
	// A side that won nothing leads on average only because the winners did few of the cases.
	if leader.Wins == nil && winners[0].IsPartial {
		leader = winners[0]
		opening = append(say("{}", k.side(leader)), k.best(false)...)
	} else if len(winners) == 1 && winners[0] == leader && 2*len(leader.Wins) <= cases {
		return k.narrowLead()
	}
	var items []Text
	undecided := cases
	for i, s := range winners {
		undecided -= len(s.Wins)
		where := say(fmt.Sprint(len(s.Wins)))
		switch {
		case i == 0 && len(s.Wins) == len(s.Contests) && len(s.Wins) < cases && len(s.Wins) > 1:
			where = say(shareOfCases(len(s.Wins), len(s.Wins)) + " that it did")
		case i == 0:
			where = say(shareOfCases(len(s.Wins), cases))
		case len(s.Wins) == 1 && !strings.Contains(k.caseName(s.Wins[0]).Text, ", "):
			where = say("{}", k.caseName(s.Wins[0]))
		}
		switch {
		case i == 0 && s == leader:
			items = append(items, slices.Concat(opening, say(" in "), where))
		case i == 0:
			items = append(items, slices.Concat(opening, say(" on average, though {} leads in ", k.side(s)), where))
		case winners[0] != leader:
			return items[0] // to go on would bury the leader among the counts
		case i < maxTold:
			items = append(items, append(say("{} in ", k.side(s)), where...))
		}
	}
	if len(winners) > maxTold {
		items = append(items, say(fmt.Sprint("others in ", countWins(winners[maxTold:]))))
	}
	if undecided == 0 {
		return list(items)
	}
	return append(list(items), plain(fmt.Sprintf(", with %d too close to call", undecided)))
}

// sharedLead names a few sides that are level in front. It is empty unless there are a few.
func (k contest) sharedLead(level []*rank.Side) Text {
	if len(level) < 2 || len(level) > maxTold {
		return nil
	}
	names := slice.Map(level, func(s *rank.Side) Text { return say("{}", k.side(s)) })
	cases := unit.Plural(len(k.Contests), "case")
	return slices.Concat(list(names), k.best(true), say(" over "+cases+", too close to call"))
}

// neverTrails reports whether a side did every case, and cannot be told from the best in any.
func (k contest) neverTrails(side *rank.Side) bool {
	return !slices.ContainsFunc(k.Contests, func(c *rank.Case) bool {
		e, did := c.Entry(side)
		return !did || side != c.Entries[0].Side && k.Differ(c.Entries[0], e)
	})
}

// narrowLead tells of a leader that is the only side to win a case, but that wins few.
func (k contest) narrowLead() Text {
	leader, cases := k.Sides[0], len(k.Contests)
	level := slice.Filter(k.Sides, func(s *rank.Side) bool {
		return !s.IsPartial && math.Abs(k.GapOver(k.Contests, s, leader).Ratio-1) <= compare.DefaultThreshold
	})
	if text := k.sharedLead(level); text != nil {
		return text
	}
	wins := " overall, and clearly so in " + shareOfCases(len(leader.Wins), cases)
	return slices.Concat(say("{}", k.side(leader)), k.best(false), say(wins))
}

func countWins(sides []*rank.Side) (n int) {
	for _, s := range sides {
		n += len(s.Wins)
	}
	return n
}

// stretches says which side wins where.
func (k contest) stretches(split *rank.Split) Text {
	items := make([]Text, len(split.Stretches))
	for i, stretch := range split.Stretches {
		items[i] = say("{}", k.side(stretch.Winner))
		if i == 0 {
			items[i] = append(items[i], k.best(false)...)
		}
		items[i] = slices.Concat(items[i], say(" "), extent(split, i))
	}
	if len(items) > 1 {
		items[len(items)-2] = append(items[len(items)-2], plain(","))
	}
	if split.Mixed == nil {
		return list(items)
	}
	preposition := "for"
	if split.IsOrdered {
		preposition = "at"
	}
	return append(list(items), say("; "+preposition+" {} the lead varies", name(split.Along.Value(split.Mixed[0].ID)))...)
}

// valueAlong names a case's place on a dimension. A size needs the dimension's name as a number does.
func valueAlong(d *dataset.Dimension, id dataset.CaseID) string {
	switch _, isSize := d.Size(id); {
	case isSize && d.NamesBenchmarks():
		return "size " + d.Value(id)
	case isSize:
		return d.Name + " " + d.Value(id)
	}
	return d.Describe(d.Value(id))
}

// extent says which values a stretch covers: "up to size 10", "from 100".
func extent(split *rank.Split, i int) Text {
	d, groups := split.Along, split.Stretches[i].Groups
	first, last := groups[0][0].ID, groups[len(groups)-1][0].ID
	switch {
	case !split.IsOrdered:
		return append(say("for "), list(slice.Map(groups, func(group []*rank.Case) Text {
			return say("{}", name(valueAlong(d, group[0].ID)))
		}))...)
	case i == 0 && len(groups) == 1:
		return say("at {}", name(valueAlong(d, last)))
	case i == 0:
		return say("up to {}", name(valueAlong(d, last)))
	case i == len(split.Stretches)-1 && split.Mixed == nil:
		return say("from {}", name(d.Value(first)))
	case len(groups) == 1:
		return say("at {}", name(d.Value(first)))
	}
	return say("from {} to {}", name(d.Value(first)), name(d.Value(last)))
}

// gaps sets some sides against a leader, nearest first. It leaves out those that are level with it,
// and those that did few of the cases, if others did most.
func (k contest) gaps(cases []*rank.Case, leader *rank.Side, others []*rank.Side) []rank.Gap {
	gaps := slice.Map(others, func(s *rank.Side) rank.Gap {
		if k.Metric.Better == unit.Higher {
			return k.GapOver(cases, leader, s)
		}
		return k.GapOver(cases, s, leader)
	})
	gaps = slice.Filter(gaps, func(gap rank.Gap) bool { return math.Abs(gap.Ratio-1) > compare.DefaultThreshold })
	done := min(len(cases), len(leader.Contests))
	if full := slice.Filter(gaps, func(gap rank.Gap) bool { return 2*len(gap.Pairs) > done }); full != nil {
		gaps = full
	} else {
		gaps = slice.Filter(gaps, func(gap rank.Gap) bool { return len(gap.Pairs) > 1 })
	}
	slice.SortDescending(gaps, func(gap rank.Gap) float64 { return -gap.Ratio })
	return gaps
}

// margins says how far behind a leader the nearest of some sides is, and the farthest, and a named baseline.
// The side with the higher value is the subject, since "5× the throughput" is easier to grasp than "0.2×".
func (k contest) margins(cases []*rank.Case, leader *rank.Side, others []*rank.Side) Text {
	gaps := k.gaps(cases, leader, others)
	if gaps == nil || k.Metric.Unit.Base == unit.Percent {
		return nil
	}
	c := k.Metric.Comparison
	var items []Text
	for i, gap := range gaps {
		other := gap.Side
		if other == leader {
			other = gap.Against
		}
		isLast, isBaseline := i == len(gaps)-1, other.Name == c.Baseline && c.NamesBaseline()
		if i > 0 && !isLast && !isBaseline {
			continue
		}
		rival := say("{}", k.side(other))
		if isLast && len(gaps) > 1 && len(k.Sides) > maxTold && other == k.Sides[len(k.Sides)-1] {
			rival = append(rival, plain(fmt.Sprintf(" (last of %d)", len(k.Sides))))
		}
		item, link := relation(k.Metric, gap.Ratio, func(text string) Figure { return k.gapFigure(gap, text) })
		switch {
		case gap.Side == leader && i > 0 && gaps[0].Ratio >= twofold:
			item = append(say("{} that of ", k.gapFigure(gap, unit.Ratio(gap.Ratio))), rival...)
		case gap.Side == leader && i == 0 && len(k.Contests) == 1 && cases[0].Winner == leader:
			item = slices.Concat(say("it "), item, say(link), rival)
		case gap.Side == leader && i == 0:
			item = slices.Concat(say("{} ", k.side(leader)), item, say(link), rival)
		case gap.Side == leader && gap.Ratio >= twofold:
			item = append(say("{} as much as ", k.gapFigure(gap, unit.Ratio(gap.Ratio))), rival...)
		case gap.Side == leader:
			item = append(say("{} higher than ", k.gapFigure(gap, unit.Share(gap.Ratio-1))), rival...)
		case i == 0 && len(k.Contests) > 1:
			item = slices.Concat(rival, say(" "), item, say(link+"{}", k.side(leader)))
		case takesTime(k.Metric) || gap.Ratio < 1:
			item = slices.Concat(rival, say(" "), item)
		case gap.Ratio >= twofold:
			item = append(rival, say(" has {} as much", k.gapFigure(gap, unit.Ratio(gap.Ratio)))...)
		default:
			item = append(rival, say(" has {} more", k.gapFigure(gap, unit.Share(gap.Ratio-1)))...)
		}
		if n := len(gap.Pairs); n < len(cases) && (i == 0 || n != len(gaps[0].Pairs)) {
			item = append(item, plain(" in the "+unit.Plural(n, "case")+" that both did"))
		}
		items = append(items, item)
	}
	if len(items) > 1 {
		items[len(items)-2] = append(items[len(items)-2], plain(","))
	}
	return list(items)
}

func (k contest) gapFigure(gap rank.Gap, text string) Figure {
	rows := gap.Rows()
	doubts := k.Doubts.OfRows(rows[0]...) | k.Doubts.OfRows(rows[1]...)
	if len(gap.Pairs) == 1 {
		return Figure{Text: text, Doubts: doubts, Origin: ratioOrigin{gap.Pairs[0][0].Estimate, gap.Pairs[0][1].Estimate}}
	}
	subject := metricText(k.Metric.Column) + ", " + gap.Side.Name + " against " + gap.Against.Name
	return Figure{Text: text, Doubts: doubts, Origin: meanOfRatios(subject, gap.Ratio, gap.Pairs)}
}

// meanOfRatios is the origin of a geomean of the first of each pair over the second.
func meanOfRatios(subject string, mean float64, pairs [][2]rank.Entry) Origin {
	told := &Explanation{Subject: subject, Result: unit.Ratio(mean), Method: summaryMethod(false, len(pairs))}
	a := &aggregate{told: told}
	var over stats.Logs
	for i, pair := range pairs {
		over.Add(pair[1].Value)
		a.parts = append(a.parts, pair[0].Estimate, pair[1].Estimate)
		if i < maxParts {
			a.from = append(a.from, ratioOrigin{pair[0].Estimate, pair[1].Estimate})
		}
	}
	told.Operands = operandsOf(mean*over.Geomean(), over.Geomean(), math.NaN(), pairs[0][0].Column.Unit)
	return a
}

// regressions tells where candidates are worse than a baseline that the user chose. Unless that is
// called so, it keeps to the one that leads, whose losses the ranking would hide.
func (k contest) regressions() Text {
	c := k.Metric.Comparison
	if len(k.Cases) == 1 && k.hasBaseline(c) {
		if worse := tending(slice.Filter(k.Metric.Rows(), isCompared), compare.Worse); len(worse) > 1 {
			return k.loneRegressions(worse)
		}
	}
	var sentences []Text
	for _, contrast := range k.Metric.Contrasts {
		leads := contrast.Candidate == k.Sides[0].Name && !k.isGuessed(c) && k.Split() == nil
		if !k.hasBaseline(c) && !leads {
			continue
		}
		rows := slice.Filter(contrast.Rows, isCompared)
		switch worse := tending(rows, compare.Worse); {
		case worse == nil:
		case len(rows) == 1:
			sentences = append(sentences, k.singleFinding(analysis.Outcome{Row: rows[0]}, scopeOf(rows[0])))
		default:
			sentences = append(sentences, append(k.movesClause(worse, len(rows), true, true), plain(".")))
		}
	}
	if more := len(sentences) - maxTold; more > 0 {
		sentences = append(sentences[:maxTold], say("There are regressions in "+unit.Plural(more, "more side")+"."))
	}
	return joined(sentences...)
}

// loneRegressions tells in one sentence of several candidates that are worse in the only case.
func (k contest) loneRegressions(worse []*compare.Row) Text {
	m, isFirm := k.Metric, withVerdict(worse, compare.Worse) != nil
	names := k.listMovesBy(largestMoves(worse, maxTold), isFirm, func(row *compare.Row) Figure {
		return k.sideName(m, row.Contrast.Candidate)
	})
	if more := len(worse) - maxTold; more > 0 {
		names = append(names, plain(fmt.Sprintf(", among %d,", len(worse))))
	}
	verb, way := " look ", say("worse in {} than ", metricWord(m.Column))
	if isFirm {
		verb = " are "
	}
	if isDuration(m) {
		way = say("slower than ")
	}
	baseline := say("{} ({})", k.sideName(m, m.Comparison.Baseline), k.valueFigure(worse[0].Baseline))
	return slices.Concat(names, say(verb), way, baseline, scopeOf(worse[0]), say(inBrackets(k.firstCaveat(worse))+"."))
}

// decidingMetric returns the first metric that sets the sides apart, if they are all level in the very
// first, as in the throughput of tests at a fixed rate. Otherwise it returns nil.
func (r *Report) decidingMetric(c *compare.Comparison) *compare.Metric {
	isLevel := func(m *compare.Metric) bool {
		k := r.contest(m)
		return !slices.ContainsFunc(k.Contests, func(c *rank.Case) bool {
			first, last := c.Entries[0], c.Entries[len(c.Entries)-1]
			return k.Differ(first, last) || math.Abs(first.Value-last.Value) > slight*math.Abs(first.Value)
		})
	}
	if !isLevel(c.Metrics[0]) || len(r.Pool.Failures()) > 0 {
		return nil
	}
	for _, m := range slice.First(c.Metrics[1:], maxMetrics) {
		if !m.Supporting && !m.Erratic && m.Better != unit.Unknown && isContest(m) && !isLevel(m) {
			return m
		}
	}
	return nil
}

// maxMetrics is how many of the lesser metrics are looked at for another winner.
const maxMetrics = 8

// otherWinners names the sides that lead in lesser metrics, where the first metric's leader does not.
func (r *Report) otherWinners(c *compare.Comparison) Text {
	if c.Metrics[0].Better == unit.Unknown {
		return nil
	}
	leader := r.contest(c.Metrics[0]).Sides[0].Name
	var items []Text
	var previous Figure
	for _, m := range slice.First(c.Metrics[1:], maxMetrics) {
		if m.Supporting || m.Erratic || m.Better == unit.Unknown || !isContest(m) || len(items) == 2 {
			continue
		}
		k := r.contest(m)
		switch winner := k.side(k.Sides[0]); {
		case !k.Overturns(leader):
		case winner == previous:
			items = append(items, say("{}", metricWord(m.Column)))
		default:
			items, previous = append(items, say("{} is best in {}", winner, metricWord(m.Column))), winner
		}
	}
	if items == nil {
		return nil
	}
	return slices.Concat(say("But "), list(items), say("."))
}
