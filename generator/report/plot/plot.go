// Package plot describes charts: which points there are, in what order, and what their axes measure.
// Scales, ticks and the sizes of labels are left to render/chart, which draws them.
package plot

import "benchbook/generator/unit"

// A Kind is a way to draw points.
type Kind uint8

const (
	// Bars has a row for each category and in it a bar for each series. The bars
	// become dots on a log axis when the amounts span orders of magnitude.
	Bars Kind = iota
	// Stack has a row for each category, with its series end to end.
	Stack
	// Ratio has a dot and an interval for each point, on a log axis around 1×.
	Ratio
	// Lines has a line for each series, over Point.X, or over the panel's categories
	// where it has any. A NaN value, or a category with no point, leaves a gap.
	Lines
	// Samples shows each of Point.Samples, and Point.Value as their centre.
	Samples
	// Scatter has a dot at each Point.X and Point.Value.
	Scatter
	// Heatmap has a row for each category and a column for each series.
	Heatmap
	// Waterfall has a row for each point, in order: a bar from zero where the
	// tone is Total, and otherwise a step of Point.Value from the level before.
	Waterfall
	// Flame is a flame graph of Chart.Root.
	Flame
)

// A Chart describes one figure. Its text is plain: drawing escapes it.
type Chart struct {
	ID    string // names a saved image; needed only for that and for SameX
	Title string // the accessible name; drawn only in files, since a page has its caption
	Kind  Kind

	X Axis // of Point.X or the categories, in Lines and Scatter
	Y Axis // of Point.Value, even where that runs across the page

	Series     []Series // may be empty where there is just one
	Panels     []Panel  // these share their scales
	References []Reference
	Band       float64 // the threshold shaded around 1× on a ratio axis: 0.01 is ±1%

	Root         *Frame // of a flame graph
	Differential bool   // colour frames by their change from Frame.Baseline

	Curves    bool // its lines are samples of curves, so their points get no symbols
	Connected bool // a scatter plot joins the points of each series, in the order given
	Compact   bool // small, with few labels: a thumbnail, or one timeline of many

	HollowKey string // says what hollow points are

	// SameX is the ID of a live chart on the same page whose line has the same categories.
	// Naming it saves each of many timelines from repeating thousands of commits.
	SameX string
}

// An Axis says what a coordinate measures.
type Axis struct {
	Title  string // without the unit, which drawing adds
	Unit   unit.Unit
	Scale  unit.Scale     // the multiple of Unit that the rest of the page uses, if it has a Factor
	Better unit.Direction // is noted beside the title, and colours heat maps, waterfalls and flame graphs
	Log    bool           // ignored unless every value is positive
	Ratio  bool           // a log axis anchored at 1×
	// KeepsScale has even a value that is printed on its own take the page's multiple, as prose does.
	KeepsScale bool
	// Percentiles makes a log axis show 10 as p90 and 100 as p99, which stretches the tail.
	Percentiles bool
	// Multiples labels values as "2.5×", and not as percentages or plain numbers.
	Multiples bool
	// Reach is the least share of its middle that an upright axis spans either way, so that
	// changes too small to matter look small.
	Reach float64
}

// A Series is a set of points that share a colour and a symbol.
type Series struct {
	Name   string
	Colour int // any index from 0; past the palette's end, colours repeat with other symbols
}

// MaxRows is the most rows of a panel that are drawn.
const MaxRows = 40

// A Panel is one plot of a chart. Rows past a limit are left out, with a note
// that says so, so the categories that matter most should come first.
type Panel struct {
	Title      string
	Categories []string
	Further    int // rows past MaxRows that were left out of Categories
	Points     []Point
	Line       Line // further points
	Marks      []Mark
	Frontier   []Point // the corners of a scatter plot's Pareto frontier, in order
}

// All yields the panel's points, then those of its line.
func (p *Panel) All(yield func(Point) bool) {
	for _, point := range p.Points {
		if !yield(point) {
			return
		}
	}
	for i, category := range p.Line.Categories {
		point := Point{Category: int(category), Value: p.Line.Values[i]}
		if int(category) < len(p.Line.Labels) {
			point.Label = p.Line.Labels[category]
		}
		if !yield(point) {
			return
		}
	}
}

// A Line is plain points of the first series, in an eighth of the memory: a page of timelines
// has hundreds of thousands.
type Line struct {
	Categories []int32
	Values     []float64 // one for each of Categories
	Labels     []string  // by category; may be nil
}

// A Point is one value.
type Point struct {
	Category  int // index in Panel.Categories
	Series    int // index in Chart.Series
	X         float64
	Value     float64 // NaN where it is missing
	Low, High float64 // an interval, drawn only if Low < High
	Samples   []float64
	Across    *Interval // of a scatter point's X; may be nil
	Tone      Tone
	Unsure    bool   // it only leans to its tone
	Hollow    bool   // a scatter point that does not count: off the frontier, or over a budget
	Label     string // a scatter point's name; elsewhere a remark in the tooltip, such as a verdict
	Failure   string // how the work failed, which a chart of rows says in place of a value
	Brief     string // is drawn in place of a scatter point's name, if set
	InFull    bool   // the name is drawn in spite of Brief, where it fits
}

// An Interval is drawn only if Low < High.
type Interval struct{ Low, High float64 }

// A Tone says how to take a point, and is shown by both colour and shape.
type Tone uint8

const (
	Neutral Tone = iota
	Better
	Worse
	Changed // for good or ill
	Total   // a sum or a geomean, not a case
)

// A Reference is a line across every panel at a value of the Y axis.
type Reference struct {
	Value float64
	Label string
}

// A Mark is a vertical line in a Lines or Scatter panel: a step, a limit, or an author's annotation.
type Mark struct {
	X     float64 // a category's index, where the panel has categories
	Label string
	Tone  Tone
}
