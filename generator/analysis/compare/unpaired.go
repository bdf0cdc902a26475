package compare

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// This file finds the results that only seem to have gone missing.

// findUnread returns a file of the candidates in which some result could not be read, or nil.
func (p *Pool) findUnread(candidates [][]dataset.CaseID) *dataset.Source {
	if !slices.ContainsFunc(p.Table.Sources, func(s *dataset.Source) bool { return s.Unread > 0 }) {
		return nil
	}
	for _, id := range slices.Concat(candidates...) {
		for _, row := range p.CaseRows(id) {
			if source := p.Table.Source(int(row)); source.Unread > 0 {
				return source
			}
		}
	}
	return nil
}

// A Remeasured is a case that both sides measured, under names or units that do not pair.
type Remeasured struct{ Removed, Added *Row }

// Remeasured returns the cases whose time or speed gave way to another, or whose unit no longer converts.
func (c *Comparison) Remeasured() (found []Remeasured) {
	removed := map[rowKey]*Row{}
	var added []*Row
	for _, m := range c.Metrics {
		for r := range m.Results {
			switch {
			case r.Row == nil:
			case r.Verdict == Added:
				added = append(added, r.Row)
			case r.Verdict == Removed && removed[r.Row.key()] == nil:
				removed[r.Row.key()] = r.Row
			}
		}
	}
	for _, is := range added {
		was := removed[is.key()]
		if was != nil && mayReplace(is.Contrast.Metric, was.Contrast.Metric) {
			found = append(found, Remeasured{was, is})
		}
	}
	return found
}

func mayReplace(is, was *Metric) bool {
	return is.TakesTime() && was.TakesTime() || strings.HasPrefix(is.Name, was.Name+" (")
}
