package analysis

import (
	"slices"

	"benchbook/generator/analysis/compare"
	"benchbook/generator/analysis/curves"
	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
)

// findCurves chooses the sweep or trade-off that the finding tells of: the first that a view asks
// for, or else one that the data suits. Its error is that a budget has nothing to apply to.
func (r *Result) findCurves() error {
	e := r.Experiment
	for _, v := range r.Views {
		switch {
		case v.Err != nil:
			return nil
		case v.Sweeps != nil:
			r.Sweep = v.Sweeps[0]
			return nil
		case v.TradeOffs != nil && v.Block.Frontier:
			r.TradeOff = v.TradeOffs[0]
			return nil
		}
	}
	var block config.Compare
	if len(e.Compares) > 0 {
		block = e.Compares[0]
	}
	// Whoever chose views or metrics has said what matters.
	isChosen := e.Views != nil || block.Metrics != nil || e.Trends != nil && e.Compares == nil
	if isChosen && r.Budget == nil {
		return nil
	}
	scope := r.scopeOf(r.binder(block.Place), block.Where)
	if len(r.Comparisons) > 0 && !block.Guessed {
		scope.Compared = r.Comparisons[0].By
	}
	r.Sweep = curves.FindSweep(r.Pool, r.Budget, scope)
	if r.Sweep == nil {
		r.TradeOff = curves.FindTradeOff(r.Pool, r.Budget, scope)
	}
	if r.Budget != nil && r.Sweep == nil && r.TradeOff == nil {
		return e.At("budget").Errorf("a budget needs a sweep of load or a trade-off, and these results show neither").
			WithHint(`a sweep has a throughput and a latency at three or more values of a setting such as ` +
				`connections; a [[view]] of kind "load", or a "scatter" with frontier = true, can name them`)
	}
	return nil
}

// scopeOf returns the cases that an expression selects, for a block that also uses some dimensions.
func (r *Result) scopeOf(b *binder, where string, names ...string) curves.Scope {
	names = slices.Concat(formula.Names(where), names)
	holds, isCurrent := b.condition("where", where), r.caseSet(r.CasesFor(names...))
	return curves.Scope{
		Keeps:      func(id dataset.CaseID) bool { return isCurrent[id] && holds(id) },
		Dimensions: slice.Map(names, r.Pool.Table.FindDimension),
	}
}

func (r *Result) caseSet(cases []dataset.CaseID) []bool {
	set := make([]bool, r.Pool.Table.CaseCount())
	for _, id := range cases {
		set[id] = true
	}
	return set
}

// bindPlanes gives a view of one metric against another its sweeps or trade-offs.
func (r *Result) bindPlanes(v *View) error {
	block, b := v.Block, r.binder(v.Block.Place)
	var setting *dataset.Dimension
	if block.Connect != "" {
		setting = b.dimension("connect", block.Connect)
	}
	where := block.Where
	if v.Comparison != nil {
		where = "" // it has selected the rows
	}
	scope := r.scopeOf(b, where, slices.Concat(block.Series, []string{block.Panels, block.Connect})...)
	if len(b.problems) > 0 {
		return b.problems
	}
	if err := r.chooseAxes(v); err != nil {
		return err
	}
	for _, column := range v.Columns {
		plane, err := r.planeOf(v, column, scope)
		if err != nil {
			return err
		}
		if block.Kind == config.LoadCurve {
			err = v.addSweep(r.Pool.Table, plane, setting)
		} else {
			err = v.addTradeOff(plane, setting)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// chooseAxes fills in the metrics that a view leaves open.
func (r *Result) chooseAxes(v *View) error {
	metrics := r.Metrics(r.Pool.Cases)
	if v.XMetric == nil {
		v.XMetric = curves.Throughput(metrics)
	}
	switch latency := curves.Latency(metrics, r.Budget); {
	case v.XMetric == nil:
		return v.Block.At("kind").Errorf("a load curve needs a throughput, and no metric looks like one").
			WithHint("name it with x")
	case v.Block.Metrics != nil:
	case v.Block.Kind == config.LoadCurve && latency != nil:
		v.Columns = []*dataset.Column{latency}
	case v.Block.Kind == config.LoadCurve:
		return v.Block.At("kind").Errorf("a load curve needs a latency, and no metric looks like one").
			WithHint("name it with metrics")
	case v.Columns == nil:
		v.Columns = slice.First(slice.Filter(metrics, func(c *dataset.Column) bool { return c != v.XMetric }), 1)
	}
	return v.checkNotEmpty()
}

func (r *Result) planeOf(v *View, column *dataset.Column, scope curves.Scope) (*curves.Plane, error) {
	block := v.Block
	if v.Comparison != nil {
		rows, ok := v.Rows[column]
		if !ok {
			return nil, block.At("of").Errorf("view %q needs its comparison's rows of %s", block.ID, column.Name).
				WithHint("name it in metrics, or leave out of")
		}
		rows = slice.Filter(rows, func(row *compare.Row) bool { return !row.Reference })
		isShown := r.caseSet(append(compare.EstimateCases(compare.SideEstimates(rows)), compare.RowCases(rows)...))
		scope.Keeps = func(id dataset.CaseID) bool { return isShown[id] }
	}
	var budget curves.Budget
	if block.Kind == config.LoadCurve || block.Frontier {
		budget = r.Budget
	}
	plane, err := curves.NewPlane(r.Pool, v.XMetric, column, budget, scope)
	switch {
	case err != nil:
		return nil, block.Blame("x", err)
	case plane.Points == nil && plane.Unpaired == 0:
		return nil, v.selectsNothing()
	case !slices.ContainsFunc(plane.Points, (*curves.Point).IsDrawn):
		return nil, block.At("x").Errorf("view %q has nothing to draw: none of its cases has both %s and %s",
			block.ID, column.Name, v.XMetric.Name).WithHint("`benchbook inspect` shows which rows have each")
	}
	return plane, nil
}

// placed returns the dimensions that the view's block gives a part to.
func (v *View) placed() []*dataset.Dimension {
	if v.Panels == nil {
		return v.Series
	}
	return slices.Concat(v.Series, []*dataset.Dimension{v.Panels})
}

func (v *View) addSweep(t *dataset.Table, plane *curves.Plane, setting *dataset.Dimension) error {
	if setting == nil {
		setting = curves.Load(t, plane.Cases())
	}
	if setting == nil {
		return v.Block.At("kind").Errorf("a load curve needs a setting to follow, and no dimension looks like one").
			WithHint("name it with connect")
	}
	sweep := curves.NewSweep(*plane, setting, v.placed())
	if !slices.ContainsFunc(sweep.Points, (*curves.Point).IsDrawn) {
		return v.Block.At("connect").Errorf("view %q has nothing to draw: %s is never a number above zero",
			v.Block.ID, setting.Name)
	}
	v.Sweeps = append(v.Sweeps, sweep)
	return nil
}

func (v *View) addTradeOff(plane *curves.Plane, setting *dataset.Dimension) error {
	t := &curves.TradeOff{Plane: *plane, Setting: setting, Families: v.Series}
	if v.Panels != nil {
		t.Workloads = []*dataset.Dimension{v.Panels}
	}
	if setting != nil {
		t.Families = slices.Concat(v.Series, plane.Apart(setting, v.placed()))
	}
	if v.Block.Frontier {
		for _, axis := range []curves.Axis{t.X, t.Y} {
			if axis.Better == unit.Unknown {
				return v.Block.At("frontier").Errorf("a frontier needs to know which way %s is better", axis.Name).
					WithHint(`set better = "lower" or "higher" in a [[column]] block`)
			}
		}
		t.MarkFrontiers()
	}
	v.TradeOffs = append(v.TradeOffs, t)
	return nil
}

// selectBest answers "best" and "which": the best value of a metric within a budget.
func (r *Result) selectBest(s selector) (Answer, error) {
	if s.Summary != "" || s.isScoped {
		return Answer{}, errorf("%s takes only dimensions and within", s.Verb).
			WithHint(`write it as {{ ` + s.Verb + ` size tool=zstd within="speed >= 100 MB/s" }}`)
	}
	isCurrent := r.caseSet(r.CasesFor(slice.Map(s.Labels, func(l dataset.Label) string { return l.Name })...))
	scope := curves.Scope{Dimensions: s.dimensions, Keeps: func(id dataset.CaseID) bool {
		return isCurrent[id] && s.misses(func(d *dataset.Dimension) string { return d.Value(id) }) == 0
	}}
	plane, err := curves.NewPlane(r.Pool, s.column, s.column, s.budget, scope)
	if err != nil {
		return Answer{}, err
	}
	if plane.Y.Better == unit.Unknown {
		return Answer{}, errorf("the best needs to know which way %s is better", s.column.Name).
			WithHint(`set better = "lower" or "higher" in a [[column]] block`)
	}
	if r.TradeOff != nil {
		if mixed := dataset.Varying(r.TradeOff.Workloads, plane.Cases()); mixed != nil {
			return Answer{}, errorf("this selection mixes several values of %s, which do not compete", mixed[0].Name).
				WithHint("add one, as in " + SelectionWord(mixed[0].Name, mixed[0].Value(plane.Points[0].Case)))
		}
	}
	best := s.budget.Best(plane.Points, plane.MeritOfY)
	switch {
	case plane.Points == nil:
		return Answer{}, s.mismatch(false, 0, nil)
	case best == nil:
		cases := unit.Plural(len(plane.Points), "case")
		return Answer{}, errorf("none of this selection's %s is within its limits", cases).
			WithHint("a case whose work failed is within none")
	}
	return Answer{Value: best.Y.Value, Column: s.column, Plane: plane, Best: best}, nil
}
