package archive

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"benchbook/generator/analysis"
	"benchbook/generator/analysis/compare"
	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/parallel"
	"benchbook/generator/unit"
)

// tolerance is relative. It allows for another order of summing or another processor, and no more.
const tolerance = 1e-9

// A figure is the numbers for one value, change, total, geomean, step or drift.
// The fields up to Labels are its key.
type figure struct {
	Kind      string            `json:"kind"`
	Compare   string            `json:"compare,omitempty"`
	Candidate string            `json:"candidate,omitempty"`
	Metric    string            `json:"metric"`
	Labels    map[string]string `json:"labels,omitempty"`

	Unit    string  `json:"unit,omitempty"`
	Numbers numbers `json:"numbers"`
	Verdict string  `json:"verdict,omitempty"`
	// Minor marks what another version may not find: a supporting metric, or a change point.
	Minor bool `json:"minor,omitzero"`
}

// numbers are nil where they are undefined.
type numbers struct {
	High  *float64 `json:"high,omitzero"`
	Low   *float64 `json:"low,omitzero"`
	N     *float64 `json:"n,omitzero"`
	Ratio *float64 `json:"ratio,omitzero"`
	Value *float64 `json:"value,omitzero"`
}

func defined(v float64) *float64 {
	if math.IsNaN(v) || math.IsInf(v, 0) {
		return nil
	}
	return &v
}

// labelling returns the dimensions that figures are known by. It leaves out constant context,
// whose wording is the most likely to change between versions.
func labelling(pool *compare.Pool) (names []string) {
	for _, d := range pool.Table.Dimensions {
		if !d.Context || !dataset.Determines(pool.Cases, nil, d) {
			names = append(names, d.Name)
		}
	}
	return names
}

// figuresOf lists what an analysis found, labelled by those of the named dimensions that it has.
func figuresOf(a *analysis.Result, dimensions []string) (figures []figure) {
	add := func(f figure, column *dataset.Column, id dataset.CaseID, by []*dataset.Dimension) {
		f.Metric, f.Unit, f.Minor, f.Labels = column.Name, column.Unit.Name, f.Minor || column.Minor, map[string]string{}
		for _, d := range by {
			if value := d.Value(id); value != "" && slices.Contains(dimensions, d.Name) {
				f.Labels[d.Name] = value
			}
		}
		figures = append(figures, f)
	}
	for _, column := range a.Pool.Table.Columns {
		for _, id := range a.Pool.Cases {
			if e := a.Pool.Estimate(id, column); e != nil {
				add(figure{Kind: "value", Numbers: numbers{Value: defined(e.Value), N: defined(float64(e.N)), Low: defined(e.Low), High: defined(e.High)}}, column, id, a.Pool.Table.Dimensions)
			}
		}
	}
	for _, c := range a.Comparisons {
		for _, m := range c.Metrics {
			for _, contrast := range m.Contrasts {
				change := func(kind string, of compare.Change) figure {
					numbers := numbers{Ratio: defined(of.Ratio), Low: defined(of.Low), High: defined(of.High)}
					return figure{Kind: kind, Compare: c.ID, Candidate: contrast.Candidate, Numbers: numbers,
						Verdict: string(of.Verdict)}
				}
				for _, row := range contrast.Rows {
					add(change("change", row.Change), m.Column, row.Case(), c.Paired)
				}
				for _, s := range append([]*compare.Aggregate{contrast.Overall}, contrast.Groups...) {
					if s != nil && len(s.Rows) > 0 {
						add(change(map[bool]string{true: "total", false: "geomean"}[s.Total], s.Change), m.Column, s.Rows[0].Case(), s.Group)
					}
				}
			}
		}
	}
	for _, t := range a.Trends {
		for _, m := range t.Metrics {
			for _, series := range m.Series {
				for _, c := range series.Changes {
					f := figure{Kind: string(c.Kind), Numbers: numbers{Ratio: defined(c.Ratio())},
						Verdict: string(c.Verdict), Minor: true}
					add(f, m.Column, series.Cases[c.At], append(slices.Clone(t.Identity), t.Over))
				}
			}
		}
	}
	return figures
}

// key names a figure, for look-ups and for people.
func (f figure) key() string {
	var space [200]byte
	b := space[:0]
	add := func(before, quoted string) { b = strconv.AppendQuote(append(b, before...), quoted) }
	add("the "+f.Kind+" of ", f.Metric)
	for _, name := range slices.Sorted(maps.Keys(f.Labels)) {
		add(" "+name+"=", f.Labels[name])
	}
	if f.Compare != "" {
		add(" for ", f.Candidate)
		add(" in comparison ", f.Compare)
	}
	return string(b)
}

func keysOf(figures []figure) []string {
	keys := make([]string, len(figures))
	parallel.For(len(keys), 1024, func(i int) { keys[i] = figures[i].key() })
	return keys
}

// compareFigures reports how the figures found now differ from those that this same version recorded.
func compareFigures(at diag.Position, recorded, found []figure) (differences diag.List) {
	byKey, foundKeys := make(map[string][]*figure, len(found)), keysOf(found)
	for i, key := range foundKeys {
		byKey[key] = append(byKey[key], &found[i])
	}
	for i, key := range keysOf(recorded) {
		var is *figure
		if len(byKey[key]) > 0 {
			is, byKey[key] = byKey[key][0], byKey[key][1:]
		}
		if difference, _ := differ(key, &recorded[i], is); difference != "" {
			differences.Add(at.Errorf("%s", difference))
		}
	}
	for _, key := range foundKeys {
		if len(byKey[key]) > 0 {
			differences.Add(at.Errorf("%s follows from the raw files, but is not recorded", key))
		}
	}
	return differences
}

// differ describes the first difference between a recorded figure and the one found now, which may
// be nil. A firm difference is in the value or the ratio, not only in how they were judged.
func differ(key string, was, is *figure) (difference string, isFirm bool) {
	if is == nil {
		return key + " is recorded, but does not follow from the raw files as they are now read", true
	}
	factor, converts := unit.Parse(is.Unit).To(unit.Parse(was.Unit))
	if !converts {
		return fmt.Sprintf("%s is recorded in %q, but the raw files give %q", key, was.Unit, is.Unit), true
	}
	if was.Kind != "value" {
		factor = 1
	}
	a, b := was.Numbers, is.Numbers
	for _, pair := range [...]struct {
		name     string
		old, now *float64
		factor   float64
		isFirm   bool
	}{
		{"value", a.Value, b.Value, factor, true},
		{"ratio", a.Ratio, b.Ratio, 1, true},
		{"n", a.N, b.N, 1, false},
		{"low", a.Low, b.Low, factor, false},
		{"high", a.High, b.High, factor, false},
	} {
		var zero float64
		had, has := pair.old != nil, pair.now != nil
		old, now := *cmp.Or(pair.old, &zero), *cmp.Or(pair.now, &zero)*pair.factor
		if had == has && agree(old, now) {
			continue
		}
		if !pair.isFirm && was.Verdict != is.Verdict {
			break // the verdict says more
		}
		return fmt.Sprintf("%s: %s is recorded as %s, but the raw files give %s",
			key, pair.name, numberText(old, had), numberText(now, has)), pair.isFirm
	}
	if was.Verdict != is.Verdict {
		return fmt.Sprintf("%s is recorded as %s, but the raw files give %s", key, was.Verdict, is.Verdict), false
	}
	return "", false
}

func agree(a, b float64) bool { return math.Abs(a-b) <= tolerance*max(math.Abs(a), math.Abs(b)) }

func numberText(v float64, isDefined bool) string {
	if !isDefined {
		return "undefined"
	}
	return fmt.Sprintf("%.10g", v)
}
