package report

import (
	"fmt"
	"slices"
	"strings"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/unit"
)

// maxEvidence is how many of a claim's rows are shown.
const maxEvidence = 6

// A Claim is a conclusion, with the data that it was checked against.
type Claim struct {
	config.Claim
	Rows     int    // that it was checked on
	Evidence []Text // the first few of them
	Failure  error  // nil if it holds
}

// evidence is what a claim ranges over.
type evidence struct {
	scope    formula.Scope
	describe func(i int) Text
}

func (r *Report) claim(block config.Claim) (Claim, error) {
	claim := Claim{Claim: block}
	claim.Where, claim.Holds = dataset.HideHome(block.Where), dataset.HideHome(block.Holds)
	comparisons, err := r.comparisons(block.Of)
	if err != nil {
		return claim, block.Blame("of", err)
	}
	// A claim about a value is about plain data; any other is about a comparison.
	over := r.comparisonEvidence(comparisons, formula.Names(block.Where))
	if len(comparisons) == 0 || block.Of == "" && slices.Contains(formula.Names(block.Holds), "value") {
		over = r.plainEvidence(r.CasesFor(formula.Names(block.Where)...))
	}
	where, whereErr := formula.Condition(block.Where, over.scope)
	holds, holdsErr := formula.Condition(block.Holds, over.scope)
	var problems diag.List
	problems.Add(block.Blame("where", whereErr))
	problems.Add(block.Blame("holds", holdsErr))
	if len(problems) > 0 {
		return claim, problems
	}
	var against []int
	for i := range over.scope.Rows {
		if !where.Holds(i) {
			continue
		}
		if claim.Rows++; !holds.Holds(i) {
			against = append(against, i)
		} else if len(claim.Evidence) < maxEvidence {
			claim.Evidence = append(claim.Evidence, over.describe(i))
		}
	}
	if claim.Rows == 0 {
		claim.Failure = block.At("where").Errorf("claim %q matches no rows", block.Text).
			WithHint("check the names in where against the page or `benchbook inspect`")
	} else if against != nil {
		rows := mapped(against[:min(len(against), maxEvidence)], func(i int) string { return over.describe(i).String() })
		claim.Failure = block.At("holds").Errorf("claim %q fails on %d of %s: %s", block.Text, len(against),
			unit.Plural(claim.Rows, "row"), strings.Join(rows, "; ")).
			WithHint(fmt.Sprintf("it requires %s; rewrite the claim, and the notes that rest on it", block.Holds))
	}
	return claim, nil
}

// comparisonEvidence has totals and geomeans only if a claim's where names summary, and those of
// groups only if it names what they are grouped by.
func (r *Report) comparisonEvidence(comparisons []*compare.Comparison, named []string) evidence {
	isNamed := func(d *dataset.Dimension) bool {
		return slices.ContainsFunc(named, func(name string) bool { return dataset.SameName(name, d.Name) })
	}
	var outcomes []outcome
	for _, c := range comparisons {
		for _, m := range c.Metrics {
			for _, contrast := range m.Contrasts {
				for _, row := range contrast.Rows {
					outcomes = append(outcomes, outcome{row: row})
				}
				for _, s := range append([]*compare.Aggregate{contrast.Overall}, contrast.Groups...) {
					if slices.Contains(named, "summary") && (s.Group == nil || slices.ContainsFunc(s.Group, isNamed)) {
						outcomes = append(outcomes, outcome{summary: s})
					}
				}
			}
		}
	}
	return evidence{
		scope: r.outcomeScope(outcomes),
		describe: func(i int) Text {
			o := outcomes[i]
			m := o.contrast().Metric
			subject := o.summaryKind()
			if o.row != nil {
				subject = caseText(o.row.Case(), distinguishing(m.Comparison.Paired, rowCases(o.contrast().Rows)))
			} else if o.summary.Group != nil {
				subject += " of " + caseText(o.summary.Rows[0].Case(), o.summary.Group)
			}
			if subject != "" {
				subject += ": "
			}
			was, is := r.sides(o, func(v float64) string { return unit.Format(v, m.Unit) })
			return say("{}{} is {} for {} against {} for {} ({}, {})", plain(subject), plain(metricText(m.Column)),
				is, sideName(m, o.contrast().Candidate), was, sideName(m, m.Comparison.Baseline),
				r.figure(o, changeText(o.change(), m.Unit)), plain(string(o.change().Verdict)))
		},
	}
}

func (r *Report) plainEvidence(cases []dataset.CaseID) evidence {
	t := r.Pool.Table
	var all []*compare.Estimate
	for _, column := range t.Columns {
		all = append(all, r.estimates(column, cases)...)
	}
	lookup := func(name string) (*formula.Value, error) {
		switch d := t.FindDimension(name); {
		case name == "metric":
			return r.metricVariable(func(i int) *dataset.Column { return all[i].Column }), nil
		case name == "value":
			return &formula.Value{Number: func(i int) float64 { return all[i].Value }}, nil
		case d != nil:
			return formula.Dimension(d, func(i int) uint32 { return d.Code(all[i].Case) }), nil
		}
		return nil, formula.Unknown(name, slices.Concat(t.DimensionKeys(), []string{"metric", "value"}))
	}
	dimensions := distinguishing(t.Dimensions, cases)
	return evidence{
		scope: formula.Scope{Rows: len(all), Lookup: lookup},
		describe: func(i int) Text {
			text := say("{} is {}", plain(metricText(all[i].Column)), r.valueFigure(all[i]))
			if subject := caseText(all[i].Case, dimensions); subject != "" {
				text = append(text, say(" for {}", name(subject))...)
			}
			return text
		},
	}
}
