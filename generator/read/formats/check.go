package formats

import (
	"maps"
	"slices"
	"strings"

	"benchbook/generator/diag"
	"benchbook/generator/internal/tomldoc"
)

// minPhrase is the length of the shortest phrase of a signature.
const minPhrase = 4

// check reports what would make a description read nothing, or drop a field in silence.
func (d *Description) check(t *tomldoc.Table) {
	isShort := func(phrase string) bool { return len(phrase) < minPhrase }
	if d.signature == nil || slices.ContainsFunc(d.signature, isShort) {
		t.Fail("signature", `write it as signature = ["words that only this tool prints"]`,
			"a description needs a signature, in phrases of %d characters or more", minPhrase)
	}
	if !slices.ContainsFunc(d.metrics, func(m *metric) bool { return !m.minor }) {
		t.Fail("metrics", `add [metrics] with a line such as time = "ms"`,
			"a description needs a metric that is not minor")
	}
	if d.recall != "" && !slices.Contains(d.dimensions, d.recall) {
		t.Fail("recall", diag.Suggest(d.recall, "dimensions", d.dimensions), "%q is not a dimension", d.recall)
	}
	specs := d.specs()
	if specs == nil && d.table == nil {
		t.Fail("lines", "add lines, a [table] or a [[json]] block", "the description finds no fields")
		return
	}
	declared := d.labelNames()
	for _, m := range d.metrics {
		declared = append(declared, m.key.text)
	}
	used := slices.Concat(d.variables, slices.Collect(maps.Keys(d.within)), slices.Collect(maps.Keys(d.skip)))
	found := []string{headingVariable}
	open := d.table != nil // some fields are named by the file
	for _, s := range specs {
		found = append(found, s.name)
		open = open || s.isComputed()
	}
	for _, s := range specs {
		if !s.isComputed() && d.roleOf(s.name) == variable && !slices.Contains(used, s.name) {
			problem := s.at.position().Errorf("the field %q is not listed as a label or a metric", s.name)
			t.Problems.Add(problem.WithHint(diag.Suggest(s.name, "listed fields", declared)))
		}
		for _, name := range s.variables() {
			if d.table == nil && !slices.Contains(found, name) {
				problem := s.at.position().Errorf("nothing finds the field that $%s stands for", name)
				t.Problems.Add(problem.WithHint(diag.Suggest(name, "fields", found)))
			}
		}
	}
	if !open && len(*t.Problems) == 0 {
		d.checkFound(t, found)
	}
}

// checkFound reports the listed fields that nothing finds.
func (d *Description) checkFound(t *tomldoc.Table, found []string) {
	report := func(at diag.Position, name string) {
		t.Problems.Add(at.Errorf("nothing finds the field %q", name).WithHint(diag.Suggest(name, "fields", found)))
	}
	for _, key := range []string{"dimensions", "context", "private", "fallback"} {
		for _, name := range t.Texts(key) {
			if !slices.Contains(found, name) {
				report(t.At(key), name)
			}
		}
	}
	for _, key := range []string{"within", "skip"} {
		for _, name := range t.Table(key).Keys() {
			if !slices.Contains(found, name) {
				report(t.Table(key).At(name), name)
			}
		}
	}
	for _, m := range d.metrics {
		if !slices.ContainsFunc(found, m.key.matches) && m.key.text != errorRate {
			report(m.at.position(), m.key.text)
		}
		for _, name := range []string{m.errorField, m.runsField, m.samplesField} {
			if name != "" && !strings.Contains(name, "*") && !slices.Contains(found, name) {
				report(m.at.position(), name)
			}
		}
	}
}

// specs lists every field that a pattern or a path finds.
func (d *Description) specs() []fieldSpec {
	patterns := slices.Concat(d.start, d.lines, d.interim, d.end)
	for _, name := range slices.Sorted(maps.Keys(d.within)) {
		patterns = append(patterns, d.within[name]...)
	}
	var specs []fieldSpec
	for _, block := range d.json {
		paths := slices.Clone(block.each)
		for _, f := range block.fields {
			specs, paths = append(specs, f.fieldSpec), append(paths, f.paths...)
		}
		for _, p := range paths {
			patterns = append(patterns, p.patterns()...)
		}
	}
	if d.table != nil {
		patterns = append(patterns, d.table.header...)
	}
	for _, p := range patterns {
		specs = append(specs, p.fields...)
	}
	return specs
}

// A site is where something stands in a description. Finding its line waits for a problem.
type site struct {
	table *tomldoc.Table
	key   string
	item  int // in a list
}

func (s site) position() diag.Position { return s.table.AtItem(s.key, s.item) }
