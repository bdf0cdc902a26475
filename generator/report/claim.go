package report

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// maxEvidence is how many of a claim's rows are shown.
const maxEvidence = 6

// A Claim is a conclusion, with the data that it was checked against.
type Claim struct {
	config.Claim
	Rows     int    // that it was checked on
	Evidence []Text // the first few of those on which it holds
	Failure  error  // nil if it holds
}

func (r *Report) claim(checked analysis.Claim) Claim {
	block := checked.Claim
	claim := Claim{Claim: block, Rows: len(checked.For) + len(checked.Against)}
	claim.Where, claim.Holds = r.Censor.Selection(block.Where), r.Censor.Selection(block.Holds)
	describe := func(e analysis.Evidence) Text {
		if e.Estimate != nil {
			return r.describeValue(e, checked.Dimensions)
		}
		return r.describeOutcome(e.Outcome)
	}
	claim.Evidence = slice.Map(slice.First(checked.For, maxEvidence), describe)
	switch {
	case checked.Err != nil:
	case claim.Rows == 0:
		claim.Failure = block.At("where").Errorf("claim %q matches no rows", block.Text).
			WithHint("check the names in where against the page or `benchbook inspect`")
	case checked.Against != nil:
		rows := slice.Map(slice.Map(slice.First(checked.Against, maxEvidence), describe), Text.String)
		claim.Failure = block.At("holds").Errorf("claim %q fails on %d of %s: %s",
			block.Text, len(checked.Against), unit.Plural(claim.Rows, "row"), strings.Join(rows, "; ")).
			WithHint(fmt.Sprintf("it requires %s; rewrite the claim, and the notes that rest on it", block.Holds))
	}
	return claim
}

func (r *Report) describeValue(evidence analysis.Evidence, dimensions []*dataset.Dimension) Text {
	e := evidence.Estimate
	text := say("the run {}", plain(evidence.Failure.String()))
	if !evidence.Failure.Any() {
		text = say("{} is {}", plain(metricText(e.Column)), r.valueFigure(e))
	}
	if subject := dataset.DescribeCase(e.Case, dimensions); subject != "" {
		text = append(text, say(" for {}", name(subject))...)
	}
	return text
}

func (r *Report) describeOutcome(o analysis.Outcome) Text {
	contrast := o.Contrast()
	m := contrast.Metric
	subject := o.SummaryKind()
	if o.Row != nil {
		names := dataset.Distinguishing(m.Comparison.Paired, compare.RowCases(contrast.Rows))
		subject = dataset.NameCase(o.Row.Case(), names)
	} else if o.Summary.Group != nil {
		subject += " of " + dataset.DescribeCase(o.Summary.Rows[0].Case(), o.Summary.Group)
	}
	if subject != "" {
		subject += ": "
	}
	was, is := r.sides(o, func(v float64) string { return unit.Format(v, m.Unit) })
	return say("{}{} is {} for {} against {} for {} ({}, {})", plain(subject), plain(metricText(m.Column)),
		is, r.sideName(m, contrast.Candidate), was, r.sideName(m, m.Comparison.Baseline),
		r.figure(o, o.Change().Text(m.Unit)), plain(string(o.Change().Verdict)))
}

// Condition says in words what is checked.
func (c Claim) Condition() string {
	if c.Where == "" {
		return inWords(c.Holds)
	}
	return inWords(c.Holds) + ", where " + inWords(c.Where)
}

// operators has the words for those of a condition.
var operators = map[string]string{
	"&&": "and", "||": "or", "==": "is", "!=": "is not", "<": "is below", ">": "is above",
	"<=": "is at most", ">=": "is at least", "startsWith": "starts with", "endsWith": "ends with",
}

// conditionParts finds operators, and quoted texts so that any within them are passed over.
var conditionParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(\\.|[^"\\])*"|'[^']*'|` + "`[^`]*`" + `| *(&&|\|\||[=!<>]=|[<>]|\b(starts|ends)With\b) *`)
})

// inWords spells out a condition for a reader who has not seen the config.
func inWords(condition string) string {
	return conditionParts().ReplaceAllStringFunc(condition, func(part string) string {
		if words, ok := operators[strings.TrimSpace(part)]; ok {
			return " " + words + " "
		}
		return part
	})
}
