package formula

import (
	"math"

	"github.com/expr-lang/expr/ast"

	"benchbook/generator/dataset"
	"benchbook/generator/stats"
)

// percentile is percentile(x, rank, keys...), over the rows that agree in keys.
func (c *compiler) percentile(args []ast.Node) *Value {
	const usage = "write it as percentile(x, 99), followed by any dimensions to group by"
	if len(args) < 2 {
		return c.fail(failf("wrong number of arguments for percentile").WithHint(usage))
	}
	rank := math.NaN()
	switch n := args[1].(type) {
	case *ast.IntegerNode:
		rank = float64(n.Value)
	case *ast.FloatNode:
		rank = n.Value
	}
	// A share such as 0.99 would pass for a rank, and give the fastest of the values.
	if !(rank >= 1 && rank <= 100 || rank == 0) {
		return c.fail(failf("a percentile's rank is 0, or from 1 to 100, not %v", args[1]).WithHint(usage))
	}
	if column := c.logsOf(args[0]); column != nil {
		return c.percentileOfLogs(column, rank/100, args[2:])
	}
	quantile := func(x []float64) float64 { return stats.Quantile(x, rank/100) }
	return c.aggregate(reduction{of: quantile}, args[0], args[2:])
}

// logsOf returns a column that holds the distributions of the quantity that a name stands for, or nil.
// Where a metric has that name too, the distribution is still what is meant.
func (c *compiler) logsOf(node ast.Node) *dataset.Column {
	name, ok := node.(*ast.IdentifierNode)
	if !ok || c.scope.Table == nil {
		return nil
	}
	if statistics := c.scope.Table.StatisticsOf(name.Value); statistics != nil {
		return statistics[0]
	}
	return nil
}

// percentileOfLogs takes the requests of a group's logs together, and gives a value in the column's unit.
func (c *compiler) percentileOfLogs(column *dataset.Column, share float64, keys []ast.Node) *Value {
	c.depth++
	defer func() { c.depth-- }()
	c.variable(column.Name) // so that the result cites the logs
	rowIfLog := func(row int) float64 {
		if column.Distribution(row) == nil {
			return math.NaN()
		}
		return float64(row)
	}
	quantile := func(rows []float64) float64 {
		var logs dataset.Mixture
		for _, row := range rows {
			logs = append(logs, column.Distribution(int(row)))
		}
		factor, _ := logs[0].Metric.Unit.To(column.Unit)
		return logs.Quantile(share) * factor
	}
	return c.overGroups(reduction{of: quantile}, rowIfLog, c.grouping(keys))
}
