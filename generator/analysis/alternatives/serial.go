package alternatives

import (
	"fmt"
	"slices"
	"strconv"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// withResources offers sides such as "serial", "openmp, threads 2" and "openmp, threads 4", if the lone
// value of d has one amount of its resources. It returns nil otherwise.
func withResources(t *dataset.Table, cases []dataset.CaseID, d *dataset.Dimension, lone string) *candidate {
	if !isExpressible(d) {
		return nil
	}
	own := slice.Filter(cases, func(id dataset.CaseID) bool { return d.Value(id) == lone })
	c := &candidate{Choice: Choice{By: freeName(t)}, heading: d.Name}
	var resources, tasks []*dataset.Dimension
	for _, other := range taskDimensions(t, cases, d) {
		isFixed := len(dataset.Varying([]*dataset.Dimension{other}, own)) == 0
		isResource := vocabulary.Resources.In(other.Name) || c.isHeadedAsRivals() && other.Value(own[0]) == ""
		if isFixed && isResource && isExpressible(other) {
			resources = append(resources, other)
		} else {
			tasks = append(tasks, other)
		}
	}
	if resources == nil {
		return nil
	}
	groups, firstMetric := dataset.NewGrouper(tasks), firstMetrics(t)
	for _, id := range slices.Concat(own, cases) {
		side := d.Value(id)
		for _, r := range resources {
			if d.Value(id) != lone && side != "" && r.Value(id) != "" {
				side += ", " + r.Name + " " + r.Value(id)
			}
		}
		c.add(side, groups.Group(id)*len(t.Columns)+firstMetric[id])
	}
	if len(c.sides) > fewSides || c.loneSides() != nil {
		return nil
	}
	key := dataset.Key(d.Name)
	expr := fmt.Sprintf(`string(%s) in [%s, ""] ? string(%[1]s) : string(%[1]s)`, key, strconv.Quote(lone))
	for _, r := range resources {
		const named = ` + (string(%s) == "" ? "" : %s + string(%[1]s))`
		expr += fmt.Sprintf(named, dataset.Key(r.Name), strconv.Quote(", "+r.Name+" "))
	}
	c.Columns, c.includesLone = []config.Column{{Name: c.By, Expr: expr}}, true
	return c
}

// loneSides returns those that have no task in common with another.
func (c *candidate) loneSides() (lone []string) {
	for i, side := range c.sides {
		if c.partners(i) == 0 {
			lone = append(lone, side)
		}
	}
	return lone
}

// isExpressible reports whether an expression can name d, which takes a key that is a word.
func isExpressible(d *dataset.Dimension) bool {
	key := dataset.Key(d.Name)
	return key != "" && key[0] > '9'
}
