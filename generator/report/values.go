package report

import (
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
)

// ValuesTable returns a view with a table of the main metrics, for results that compare nothing.
func (r *Report) ValuesTable() *View {
	metrics := r.Metrics(r.Pool.Cases)
	main := slice.Filter(metrics, func(c *dataset.Column) bool { return !c.Minor || c == metrics[0] })
	if main == nil {
		return nil
	}
	block := config.View{Kind: config.Table}
	if main[0].Additive {
		block.Sort = "value"
	}
	v := &viewer{builder: &builder{Report: r}, data: r.PlainView(block, main), view: &View{}}
	v.addPlainTable()
	if t := v.view.Tables[0]; t.Rest != nil {
		v.view.Tables[0] = t.Cut()
	}
	return v.view
}

// choice says what was compared, where the user left that open.
func (r *Report) choice() Text {
	if len(r.Comparisons) == 0 || !r.Experiment.Compares[0].Guessed {
		return nil
	}
	c := r.Comparisons[0]
	if r.isOpenContest(c.Metrics[0]) {
		return say("Compared by {}.", name(c.By.Name))
	}
	baseline := strings.TrimPrefix(r.shortSide(c, c.Baseline), c.By.Name+" ")
	return say("Compared by {}, with {} as the baseline.", name(c.By.Name), name(baseline))
}
