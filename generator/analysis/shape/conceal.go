package shape

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// conceal makes the merged table's labels fit to publish. Every output is made from this table, so
// this is the one place where the labels of every reader are screened. Cases were told apart and
// matched by their names as written, and stay so.
func (r *Result) conceal(inputs []Input) {
	t := r.Table
	r.hasRuns = slices.ContainsFunc(inputs, Input.isRecorded)
	if r.hasRuns {
		for _, d := range slices.Clone(t.Dimensions) {
			r.unmask(d)
		}
	}
	concealed := make([]*dataset.Dimension, len(t.Dimensions))
	for i, d := range t.Dimensions {
		concealed[i] = d.Concealed(rulesFor(d, t, inputs))
	}
	t.Dimensions, r.merged = concealed, slices.Clone(concealed)

	t.Profiles = slices.Clone(t.Profiles)
	for i := range t.Profiles {
		p := &t.Profiles[i]
		p.Metric = concealMetric(p.Metric)
		for _, d := range t.Dimensions {
			renameInProfile(p, d.Name, d.Shown)
		}
		renameInProfile(p, dataset.Function, privacy.ColumnOf(dataset.Function).Hide)
	}
}

func (in Input) isRecorded() bool { return in.Labels != nil }

// rulesFor lets in a dimension that the author named, that tells results apart, or that a tool
// gave as a parameter. Any other must have a name or a value that is known to be harmless.
func rulesFor(d *dataset.Dimension, t *dataset.Table, inputs []Input) privacy.Column {
	rules := privacy.ColumnOf(d.Name)
	isNamed := func(name string) bool { return dataset.SameName(name, d.Name) }
	isChosen := func(in Input) bool {
		return slices.ContainsFunc(in.Data.Dimensions, isNamed) || in.Data.Spread != nil &&
			isNamed(in.Data.Spread.Name) ||
			slices.ContainsFunc(in.Data.Labels, func(l config.Label) bool { return isNamed(l.Name) })
	}
	// A run's stamp has the name that was given to `record` for its machine.
	isStamp := func(in Input) bool {
		return isNamed("machine") && slices.ContainsFunc(in.Tables, func(t *dataset.Table) bool {
			return slices.ContainsFunc(in.Labels[t], func(l dataset.Label) bool { return isNamed(l.Name) })
		})
	}
	isGuessed := func(in Input) bool {
		return slices.ContainsFunc(in.Tables, func(t *dataset.Table) bool {
			own := t.FindDimension(d.Name)
			return own != nil && own.Why != ""
		})
	}
	unneeded := rules.Unneeded(d.Name)
	switch {
	case slices.ContainsFunc(inputs, isChosen), slices.ContainsFunc(inputs, isStamp):
		return rules.Chosen()
	case unneeded != rules && isRemark(d, t):
		return unneeded
	case len(d.Values) != 2 || unneeded.Hide(d.Values[1]) != privacy.Hidden:
		return rules
	case d.Context, len(t.Dimensions) > 1 && slices.ContainsFunc(inputs, isGuessed):
		return unneeded
	}
	return rules
}

// isRemark reports whether a dimension holds sentences that are not needed, beside the dimensions
// before it, to tell any cases apart.
func isRemark(d *dataset.Dimension, t *dataset.Table) bool {
	const fewestSpaces = 3
	isSentence := func(value string) bool { return strings.Count(value, " ") >= fewestSpaces }
	if vocabulary.Prose.In(d.Name) || !slices.ContainsFunc(d.Values, isSentence) {
		return false
	}
	// The first dimension that is no mere number is taken for the name, however long it is.
	names := slice.Filter(t.Dimensions[:slices.Index(t.Dimensions, d)], func(other *dataset.Dimension) bool {
		_, isNumber := dataset.ParseLabel(other.Values[len(other.Values)-1])
		return !isNumber
	})
	return len(names) > 0 && dataset.Determines(t.Cases, names, d)
}

// unmask gives the masked values of recorded runs their names back, where a file of results or a
// run of an earlier release has them in full, so that both are one case.
func (r *Result) unmask(d *dataset.Dimension) {
	t, rules, names := r.Table, privacy.ColumnOf(d.Name), map[string]string{}
	sharing := map[string][]string{} // the names that have each mask
	for _, value := range d.Values[1:] {
		for _, mask := range d.Masks(value) {
			if mask != value && d.CodeOf(mask) != 0 {
				sharing[mask] = append(sharing[mask], value)
			}
		}
	}
	for mask, values := range sharing {
		if d.CodeOf(mask+" (2)") == 0 {
			names[mask] = values[len(values)-1]
			continue
		}
		// Names that differ only in a credential were recorded as "mask" and "mask (2)".
		values = slices.DeleteFunc(values, func(value string) bool { return strings.HasPrefix(value, mask+" (") })
		for i, numbered := range privacy.DistinctAs(values, slices.Repeat([]string{mask}, len(values))) {
			names[numbered] = values[i]
		}
	}
	for mask, fuller := range fullerNames(rules, d.Values) {
		if names[mask] == "" && d.CodeOf(mask+" (2)") == 0 {
			names[mask] = cmp.Or(names[fuller], fuller)
		}
	}
	// Earlier releases recorded "host 2" for the second host of a file.
	unnumbered := slice.Filter(d.Values[1:], func(value string) bool {
		return rules.AliasNumber(value) == 0 && names[value] == ""
	})
	for _, value := range d.Values[1:] {
		if n := rules.AliasNumber(value); 0 < n && n <= len(unnumbered) {
			names[value] = unnumbered[n-1]
			if len(unnumbered) > 1 && !slices.Contains(r.PairedByOrder, d.Name) {
				r.PairedByOrder = append(r.PairedByOrder, d.Name)
			}
		}
	}
	if len(names) == 0 {
		return
	}
	current, cases := t.FindDimension(d.Name), t.Cases
	t.Relabel(d.Name, func(row int) string {
		value := current.Value(cases[row])
		return cmp.Or(names[value], value)
	})
}

// fullerNames returns, for each mask of a command, the value that shows most of that command. What a run
// lets in depends on the commands beside it, so a series would otherwise end when one was added.
func fullerNames(rules privacy.Column, values []string) map[string]string {
	if !slices.ContainsFunc(values, privacy.IsMask) {
		return nil
	}
	byKey, names := map[string][]string{}, map[string]string{}
	for _, value := range values {
		key := rules.Key(value)
		byKey[key] = append(byKey[key], value)
	}
	for _, alike := range byKey {
		for _, mask := range slice.Filter(alike, privacy.IsMask) {
			fullest := mask
			for _, value := range alike {
				if rules.Extends(value, fullest) && !rules.Extends(fullest, value) {
					fullest = value
				}
			}
			if fullest != mask {
				names[mask] = fullest
			}
		}
	}
	return names
}

// concealDerived screens a dimension that was just given new values, if it still has any.
func concealDerived(t *dataset.Table, name string, rules privacy.Column) {
	if i := slices.IndexFunc(t.Dimensions, func(d *dataset.Dimension) bool { return d.Name == name }); i >= 0 {
		t.Dimensions[i] = t.Dimensions[i].Concealed(rules)
	}
}

// concealMetric masks a metric's names. That is done before tables are merged, which goes by them.
func concealMetric(m dataset.Metric) dataset.Metric {
	m.Name, m.Header = privacy.Mask(m.Name), privacy.Mask(m.Header)
	m.Unit.Name, m.Unit.Base = privacy.Mask(m.Unit.Name), privacy.Mask(m.Unit.Base)
	return m
}

// renameInProfile keeps call stacks in step with a dimension. It changes none of the profile's slices.
func renameInProfile(p *dataset.Profile, dimension string, rename func(string) string) {
	if dimension == dataset.Function {
		if renamed := privacy.Changed(p.Functions, rename); renamed != nil {
			p.Functions = renamed
		}
	}
	p.Labels = slices.Clone(p.Labels)
	for i, l := range p.Labels {
		if l.Name == dimension {
			p.Labels[i].Value = rename(l.Value)
		}
	}
}

// withoutHomes returns a dimension's values with home folders hidden, or nil if it has none.
// This comes before merging, so that two people's runs of one program pair.
func withoutHomes(d *dataset.Dimension) []string {
	return privacy.DistinctAs(d.Values, privacy.Changed(d.Values, privacy.HideHome))
}

// isIdleSecret reports whether a recorded run has a credential that is the same in all its rows.
// Earlier releases recorded some, and they would part those runs from later ones.
func isIdleSecret(name string, values int) bool {
	return values == 1 && vocabulary.PrivacyOf(name) == vocabulary.Secret
}
