package dataset

import (
	"slices"

	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary/privacy"
)

// A concealment links the values that a dimension shows with those that its files hold.
// Outputs see only Dimension.Values, so they cannot publish the others; selections may use either.
type concealment struct {
	rules   privacy.Column
	written map[string]string // by shown value, where the two differ
	shown   map[string]string // the inverse
}

// Concealed returns a dimension like d whose values are fit to publish. Its codes are d's.
func (d *Dimension) Concealed(rules privacy.Column) *Dimension {
	concealed := *d
	concealed.sizes = &sizeSplit{}
	concealed.concealment = concealment{rules: rules}
	values := rules.HideAll(d.Values)
	if values == nil {
		return &concealed
	}
	concealed.Values, concealed.index, concealed.last = nil, Index{}, 0
	concealed.written, concealed.shown = map[string]string{}, map[string]string{}
	for code, value := range values {
		concealed.intern(value)
		if written := d.Values[code]; written != value {
			concealed.written[value], concealed.shown[written] = written, value
		}
	}
	return &concealed
}

// HasHidden reports whether any value is not as it was written.
func (d *Dimension) HasHidden() bool { return d.written != nil }

// Written returns one of d.Values as its file has it. It is for matching, and never for output.
func (d *Dimension) Written(value string) string {
	if written, ok := d.written[value]; ok {
		return written
	}
	return value
}

// Shown returns the value that a user means by a name as it was written, even if only its mask was
// recorded. Any other text is returned as it is.
func (d *Dimension) Shown(name string) string {
	if !d.HasHidden() {
		return name
	}
	for _, written := range append([]string{privacy.HideHome(name)}, d.Masks(name)...) {
		if value, ok := d.shown[written]; ok {
			return value
		}
	}
	rules := privacy.ColumnOf(d.Name)
	key := rules.Key(name)
	for _, value := range d.Values {
		if mask := d.Written(value); privacy.IsMask(mask) && rules.Key(mask) == key && rules.Extends(name, mask) {
			return value
		}
	}
	return name
}

// Masked returns d.Values as a recorded run holds them.
func (d *Dimension) Masked() []string {
	written := slice.Map(d.Values, d.Written)
	return privacy.DistinctAs(written, d.rules.MaskAll(written))
}

// Masks returns the ways in which a recorded run may hold a name, which depend on whether it told
// that run's results apart, and on whether the config withholds it.
func (d *Dimension) Masks(name string) []string {
	rules := privacy.ColumnOf(d.Name)
	return slices.Compact([]string{
		rules.Needed().Mask(name), rules.Mask(name), rules.Unneeded(d.Name).Mask(name), privacy.MaskWhole(name),
	})
}
