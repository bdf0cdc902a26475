package html

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"benchbook/generator/analysis/trend"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/report"
	"benchbook/generator/unit"
)

// These types are described again, field by field, in assets/series.js.

type dashboardData struct {
	Anchor  string       `json:"anchor"`
	Over    string       `json:"over"`
	Link    string       `json:"link"`
	Stretch int          `json:"stretch"`
	Points  []pointData  `json:"points"`
	Metrics []metricData `json:"metrics"`
}

type pointData struct {
	Label      string `json:"label"`
	Commit     string `json:"commit,omitempty"`
	Date       string `json:"date,omitempty"`
	Subject    string `json:"subject,omitempty"`
	Annotation string `json:"annotation,omitempty"`
}

type metricData struct {
	Title     string     `json:"title"`
	View      string     `json:"view"`
	Better    string     `json:"better"`
	Threshold float64    `json:"threshold"`
	Unit      ScriptUnit `json:"unit"`
}

// A ScriptUnit is what assets/format.js needs to print values as package unit does.
type ScriptUnit struct {
	Notations [][3]any `json:"notations"` // the fields of each unit.Notation
	Zero      string   `json:"zero"`
	IsPercent bool     `json:"isPercent"`
}

// NewScriptUnit describes u.
func NewScriptUnit(u unit.Unit) ScriptUnit {
	fields := func(m unit.Notation) [3]any { return [3]any{m.From, m.Factor, diag.Printable(m.Suffix)} }
	return ScriptUnit{slice.Map(unit.Notations(u), fields), diag.Printable(unit.Format(0, u)), u.Base == unit.Percent}
}

type seriesData struct {
	Key      string        `json:"key"`
	Name     string        `json:"name"`
	Machine  string        `json:"machine"`
	Metric   int           `json:"metric"`
	Overlay  int           `json:"overlay"`
	State    report.State  `json:"state"`
	Focus    int           `json:"focus"`
	Ranks    [4]float64    `json:"ranks"`
	Scatter  []byte        `json:"scatter"`
	Retired  bool          `json:"retired,omitempty"`
	Relative bool          `json:"relative"`
	Gaps     []byte        `json:"gaps"`
	Values   []byte        `json:"values"`
	Fit      [][4]float64  `json:"fit"`
	Moves    []moveData    `json:"moves,omitempty"`
	Failures []failureData `json:"failures,omitempty"`
}

type moveData struct {
	Kind    trend.Kind `json:"kind"`
	Verdict string     `json:"verdict"`
	Range   [3]int     `json:"range"`
	Text    string     `json:"text"`
	Note    string     `json:"note"`

	ImportEnds bool `json:"importEnds,omitempty"`
}

type failureData struct {
	Why    string  `json:"why"`
	Places []int32 `json:"places"`
}

// appendDashboardData appends a script element of JSON: the dashboard, and then each of its series.
func (p *pageWriter) appendDashboardData(b []byte, d *report.Dashboard) []byte {
	data := dashboardData{
		Anchor: dashboardAnchor(d.Index), Over: diag.Printable(d.Trend.Over.Name),
		Link: d.Trend.Link, Stretch: trend.ScatterStretch,
	}
	for _, point := range d.Trend.Points {
		data.Points = append(data.Points, pointData{
			Label: diag.Printable(point.Label), Commit: point.Commit, Date: report.DateText(point.Date),
			Subject: diag.Printable(point.Subject), Annotation: diag.Printable(point.Annotation),
		})
	}
	for _, m := range d.Metrics {
		data.Metrics = append(data.Metrics, metricData{
			Title: diag.Printable(m.Title), View: viewAnchor(&report.View{ID: m.View}),
			Better: directionNames[m.Better], Threshold: m.Threshold, Unit: NewScriptUnit(m.Unit),
		})
	}
	b = appendJSON(append(b, `<script type="application/json">[`...), data)
	b = appendBatches(&p.bulk, b, d.Series, seriesPerBatch, func(b []byte, series []*report.Series) []byte {
		for _, s := range series {
			b = appendJSON(append(b, ",\n"...), newSeriesData(s))
		}
		return b
	})
	return append(b, "]</script>"...)
}

var directionNames = map[unit.Direction]string{unit.Lower: "lower", unit.Higher: "higher"}

// appendJSON takes a value whose numbers are finite. Marshal escapes what could end a script element.
func appendJSON(b []byte, value any) []byte {
	text, _ := json.Marshal(value)
	return append(b, text...)
}

// finite returns the nearest number that JSON can hold, or -1 for NaN.
func finite(v float64) float64 {
	if math.IsNaN(v) {
		return -1
	}
	return min(max(v, -math.MaxFloat64), math.MaxFloat64)
}

func newSeriesData(s *report.Series) seriesData {
	data := seriesData{
		Key: s.Key, Name: diag.Printable(s.Name), Machine: diag.Printable(s.Machine),
		Metric: s.Metric, Overlay: s.Overlay, State: s.State, Focus: s.Focus,
		Ranks:   [4]float64{finite(s.Latest.Value), s.Change.Value, s.Overall.Value, finite(s.Noise.Value)},
		Scatter: packValues(s.Scatter.Sizes), Relative: s.Scatter.Relative, Retired: s.Retired,
		Gaps: packPlaces(s.Places), Values: packValues(s.Values),
	}
	for _, g := range s.Fit {
		data.Fit = append(data.Fit, [4]float64{float64(g.First), float64(g.Last), finite(g.Start), finite(g.End)})
	}
	for _, m := range s.Moves {
		r := m.Range()
		data.Moves = append(data.Moves, moveData{
			Kind: m.Kind, Verdict: string(m.Verdict), Range: [3]int{r.From, r.At, r.To},
			Text: m.Text, Note: m.Note, ImportEnds: m.Change == s.Switch,
		})
	}
	for _, o := range s.Outages() {
		first, _ := slices.BinarySearch(s.Failed(), int32(o.First))
		data.Failures = append(data.Failures, failureData{o.Why.String(), s.Failed()[first : first+o.Runs]})
	}
	return data
}

// packPlaces writes varints in pairs: the gap from one place to the next, and how many times it repeats.
func packPlaces(places []int32) (b []byte) {
	previous := int32(-1)
	for i := 0; i < len(places); {
		gap, first := places[i]-previous, i
		for ; i < len(places) && places[i]-previous == gap; i++ {
			previous = places[i]
		}
		b = binary.AppendVarint(binary.AppendVarint(b, int64(gap)), int64(i-first))
	}
	return b
}

// packValues writes each value, to nine digits or better, as a whole number times a power of ten.
// A varint holds twice its step from the last whole number, plus one if a new power follows.
// That takes a third of the room of decimal text.
func packValues(values []float64) []byte {
	b := make([]byte, 0, 3*len(values))
	previous, power := int64(0), 0
	for _, v := range values {
		whole, fits := wholeAt(v, power)
		if fits {
			b = binary.AppendVarint(b, 2*(whole-previous))
		} else {
			whole, power = shortestDecimal(v)
			b = binary.AppendVarint(binary.AppendVarint(b, 2*(whole-previous)+1), int64(power))
		}
		previous = whole
	}
	return b
}

// wholeAt returns v as a multiple of a power of ten, and whether that keeps nine digits and is
// small enough for a script to add exactly.
func wholeAt(v float64, power int) (whole int64, fits bool) {
	scaled := v * math.Pow10(-power)
	rounded := math.Round(scaled)
	if !(math.Abs(rounded) < 1<<48) {
		return 0, false
	}
	return int64(rounded), math.Abs(scaled-rounded) <= 1e-9*math.Abs(scaled) && (rounded != 0 || v == 0)
}

// shortestDecimal returns zero for a value that is too near the ends of a float's range.
func shortestDecimal(v float64) (whole int64, power int) {
	const mostDigits = 11
	_, exponent := math.Frexp(v)
	top := int(float64(exponent)*math.Ln2/math.Ln10) + 1
	for power = top; power >= top-mostDigits-1; power-- {
		if whole, fits := wholeAt(v, power); fits {
			return whole, power
		}
	}
	return 0, 0
}
