package formula

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/expr-lang/expr/ast"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/stats"
)

var functionNames = strings.Fields(`sum mean median geomean percentile count at
	min max abs sqrt log log2 log10 exp round floor ceil number string lower upper replace capture`)

var (
	aggregates = map[string]func([]float64) float64{
		"sum":     stats.Sum,
		"count":   func(x []float64) float64 { return float64(len(x)) },
		"mean":    stats.Mean,
		"median":  stats.Median,
		"geomean": stats.Geomean,
	}
	maths = map[string]func(float64) float64{
		"abs": math.Abs, "sqrt": math.Sqrt, "log": math.Log, "log2": math.Log2, "log10": math.Log10,
		"exp": math.Exp, "round": math.Round, "floor": math.Floor, "ceil": math.Ceil,
	}
	// signatures has the functions that take other than one argument.
	signatures = map[string]string{
		"at": "at(x, dimension, value)", "min": "min(x, y)", "max": "max(x, y)",
		"replace": "replace(text, pattern, with)", "capture": "capture(text, pattern)",
	}
)

func (c *compiler) call(name string, args []ast.Node) *Value {
	if !slices.Contains(functionNames, name) {
		return c.fail(failf("unknown function %s", name).WithHint(diag.Suggest(name, "functions", functionNames)))
	}
	if reduce := aggregates[name]; reduce != nil && len(args) > 0 {
		return c.aggregate(reduction{of: reduce, sums: name == "sum"}, args[0], args[1:])
	}
	if name == "percentile" {
		return c.percentile(args)
	}
	signature := signatures[name]
	if signature == "" {
		signature = name + "(x)"
	}
	if len(args) != strings.Count(signature, ",")+1 {
		return c.fail(failf("wrong number of arguments for %s", name).WithHint("write it as " + signature))
	}
	switch name {
	case "at":
		return c.at(args[0], args[1], args[2])
	case "min", "max":
		x, y, f := c.number(args[0]), c.number(args[1]), math.Min
		if name == "max" {
			f = math.Max
		}
		return &Value{Number: func(row int) float64 { return f(x(row), y(row)) }}
	case "number":
		v, parse := c.compile(args[0]), remember(parseNumber)
		if v.Number != nil {
			return &Value{Number: v.Number}
		}
		return &Value{Number: func(row int) float64 { return parse(v.Text(row)) }}
	case "string":
		return &Value{Text: Label(c.compile(args[0]))}
	case "lower":
		return c.rewrite(args[0], strings.ToLower)
	case "upper":
		return c.rewrite(args[0], strings.ToUpper)
	case "replace":
		re := c.regexp(args[1])
		with, ok := args[2].(*ast.StringNode)
		if !ok {
			return c.fail(failf("%v is not text in quotes", args[2]))
		}
		return c.rewrite(args[0], func(s string) string { return bounded(re.ReplaceAllString(s, with.Value)) })
	case "capture":
		re := c.regexp(args[1])
		return c.rewrite(args[0], func(s string) string {
			if m := re.FindStringSubmatch(s); m != nil {
				return m[min(1, len(m)-1)]
			}
			return ""
		})
	}
	x, f := c.number(args[0]), maths[name]
	return &Value{Number: func(row int) float64 { return finite(f(x(row))) }}
}

func (c *compiler) rewrite(arg ast.Node, f func(string) string) *Value {
	text, f := c.text(arg), remember(f)
	return &Value{Text: func(row int) string { return f(text(row)) }}
}

// Label returns any value as text.
func Label(v *Value) func(row int) string {
	if v.Text != nil {
		return v.Text
	}
	return func(row int) string {
		switch x := v.Number(row); {
		case math.IsNaN(x):
			return ""
		case v.IsCondition:
			return strconv.FormatBool(x == 1)
		default:
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
}

// A reduction makes one number of a group's values.
type reduction struct {
	of   func([]float64) float64
	sums bool // every value counts in full
}

// aggregate reduces x over the rows that agree in keys.
func (c *compiler) aggregate(reduce reduction, x ast.Node, keys []ast.Node) *Value {
	c.depth++
	defer func() { c.depth-- }()
	groupOf := c.grouping(keys)
	return c.overGroups(reduce, c.number(x), groupOf)
}

// grouping numbers the groups of rows that agree in keys.
func (c *compiler) grouping(keys []ast.Node) func(row int) int {
	labels, before := make([]texts, len(keys)), c.rowReads
	for i, key := range keys {
		labels[i] = Label(c.compile(key))
	}
	ids := map[string]int{}
	var key []byte
	groupOf := func(row int) int {
		key = key[:0]
		for _, label := range labels {
			key = append(append(key, label(row)...), 0)
		}
		id, ok := ids[string(key)]
		if !ok {
			id = len(ids)
			ids[string(key)] = id
		}
		return id
	}
	if c.rowReads == before && c.scope.Table != nil {
		groupOf = oncePerCase(c.scope.Table, groupOf)
	}
	return groupOf
}

// oncePerCase asks for the group of only the first row of each case.
func oncePerCase(t *dataset.Table, groupOf func(row int) int) func(row int) int {
	groups := make([]int32, t.CaseCount()) // plus 1
	return func(row int) int {
		g := &groups[t.Cases[row]]
		if *g == 0 {
			*g = int32(groupOf(row)) + 1
		}
		return int(*g) - 1
	}
}

// rowsPerBatch is how many values are worth reducing on another core.
const rowsPerBatch = 20_000

// overGroups gives each row the reduction of the values of x that its group has.
// Groups are numbered in order of first appearance.
func (c *compiler) overGroups(reduce reduction, x numbers, groupOf func(row int) int) *Value {
	groups := make([]int32, c.scope.Rows)
	var values [][]float64
	probe, watch := c.probe, failureWatch{table: c.scope.Table, sums: reduce.sums}
	for row := range groups {
		g := groupOf(row)
		if groups[row] = int32(g); g == len(values) {
			values = append(values, nil)
		}
		v, failed := probe.meetsFailure(x, row)
		if !math.IsNaN(v) {
			values[g] = append(values[g], v)
		}
		if failed {
			watch.fail(int32(g), row)
		}
	}
	incomplete := watch.incomplete(groups, func(row int) bool {
		v, failed := probe.meetsFailure(x, row)
		return !failed && !math.IsNaN(v)
	})
	results := make([]float64, len(values))
	parallel.For(len(values), 1+len(values)*rowsPerBatch/(1+len(groups)), func(g int) {
		if results[g] = math.NaN(); len(values[g]) > 0 {
			results[g] = finite(reduce.of(values[g]))
		}
	})
	members := sync.OnceValue(func() [][]int32 {
		members := make([][]int32, len(results))
		for row, g := range groups {
			members[g] = append(members[g], int32(row))
		}
		return members
	})
	return &Value{Number: func(row int) float64 {
		if incomplete[groups[row]] {
			probe.failed = true
		}
		if probe.trace != nil {
			probe.trace.follow(&members()[groups[row]], x)
		}
		return results[groups[row]]
	}}
}

// at is the median of x in the case that has another value of one dimension and is otherwise the same.
func (c *compiler) at(x, dimension, value ast.Node) *Value {
	c.depth++
	defer func() { c.depth-- }()
	t := c.scope.Table
	if t == nil {
		return c.fail(failf("at() can be used only in [[column]] and [[exclude]]"))
	}
	d, err := t.NeedDimension(dimension.String())
	if err != nil {
		return c.fail(err)
	}
	want := Label(c.compile(value))(0)
	code := dataset.IndexValue(d.Values, d.Shown(want))
	if code < 0 {
		return c.fail(failf("%q is not a value of %s", want, d.Name).WithHint(diag.Suggest(want, "values", d.Values[1:])))
	}
	others := slices.DeleteFunc(slices.Clone(t.Dimensions), func(other *dataset.Dimension) bool {
		return other == d || other.Context && dataset.Determines(t.Cases, []*dataset.Dimension{d}, other)
	})
	grouper, number := dataset.NewGrouper(others), c.number(x)
	return c.overGroups(reduction{of: stats.Median}, func(row int) float64 {
		if int(d.Code(t.Cases[row])) != code {
			return math.NaN()
		}
		return number(row)
	}, oncePerCase(t, func(row int) int { return grouper.Group(t.Cases[row]) }))
}
