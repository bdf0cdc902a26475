package formats

import (
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/tomldoc"
	"benchbook/generator/unit"
)

// A metric says what the fields that match a key measure.
type metric struct {
	key     glob
	name    string // "" to keep the field's; a * in it, or in the fields below, is the key's
	unit    string
	better  *unit.Direction // nil to tell from the name and unit
	minor   bool
	exact   bool
	grouped bool // it has under three decimals, so three digits after any mark are thousands
	median  bool // the value is the median of its runs

	kind                                dataset.ErrorKind
	confidence                          float64
	errorField, runsField, samplesField string
	supports                            []glob // those three

	at site
}

var errorKinds = map[string]dataset.ErrorKind{
	"stddev": dataset.StdDev, "stderr": dataset.StdErr, "range": dataset.Range,
	"deviation": dataset.Deviation, "unstated": dataset.Unstated, "": dataset.Unstated,
}

func decodeMetrics(t *tomldoc.Table, minor bool) (metrics []*metric) {
	for _, key := range t.KeysAsWritten() {
		m := &metric{key: newGlob(key), minor: minor, kind: dataset.Unstated, at: site{table: t, key: key}}
		if t.IsTable(key) {
			m.decode(t.Table(key))
		} else {
			m.unit = t.Text(key)
		}
		metrics = append(metrics, m)
	}
	return metrics
}

func (m *metric) decode(t *tomldoc.Table) {
	m.name, m.unit, m.exact = t.Text("name"), t.Text("unit"), t.Flag("exact")
	m.median, m.grouped = t.Flag("median"), t.Flag("grouped")
	if better := t.Choice("better", "lower", "higher", "unknown"); better != "" {
		m.better = new(unit.ParseDirection(better))
	}
	m.errorField, m.runsField, m.samplesField = t.Text("error"), t.Text("runs"), t.Text("samples")
	for _, name := range []string{m.errorField, m.runsField, m.samplesField} {
		if name != "" {
			m.supports = append(m.supports, newGlob(name))
		}
	}
	text := t.Text("kind")
	level, isInterval := strings.CutSuffix(text, "%")
	percent, _ := strconv.ParseFloat(level, 64)
	kind, isKnown := errorKinds[text]
	switch {
	case isKnown:
		m.kind = kind
	case isInterval && percent > 0 && percent < 100:
		m.kind, m.confidence = dataset.Interval, percent/100
	default:
		const hint = `write "stddev", "stderr", "range", "deviation", "unstated", or a level such as "95%"`
		t.Fail("kind", hint, "kind cannot be %q", text)
	}
	t.Finish()
}

func (m *metric) isSupportedBy(field string) bool {
	for _, g := range m.supports {
		if g.matches(field) {
			return true
		}
	}
	return false
}

// nameOf returns what the results call a field that m takes.
func (m *metric) nameOf(field string) string {
	if m.name == "" {
		return field
	}
	return m.key.fill(m.name, field)
}

// describe returns the metric of a column.
func (m *metric) describe(name string, u unit.Unit) dataset.Metric {
	described := dataset.NewMetric(name, u.Name)
	described.Unit, described.Minor, described.Exact = u, m.minor, m.exact
	if m.better != nil {
		described.Better = *m.better
	}
	return described
}
