package hyperfine

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
)

// JSON reads what --export-json writes.
var JSON = source.Format{Name: "hyperfine JSON", Detect: harness.Mentions(`"command"`), Read: readJSON}

type record struct {
	Command   string     `json:"command"`
	Mean      *float64   `json:"mean"`
	StdDev    *float64   `json:"stddev"`
	Median    *float64   `json:"median"`
	User      *float64   `json:"user"`
	System    *float64   `json:"system"`
	Min       *float64   `json:"min"`
	Max       *float64   `json:"max"`
	Times     []float64  `json:"times"`
	ExitCodes []*float64 `json:"exit_codes"`
}

func readJSON(doc *source.Document) {
	var results []*result
	for top := range jsondoc.Values(doc) {
		list := top.Member("results")
		if !isExport(list) {
			continue
		}
		for value, r := range jsondoc.Records[record](list) {
			exit, ok := r.exit()
			if !ok || r.Mean == nil {
				value.Damaged(errFailed)
				continue
			}
			results = append(results, new(r.result(value, exit)))
		}
		top.Claim(source.Header)
	}
	fill(harness.NewSheet(doc, "hyperfine JSON"), results)
}

var errFailed = errors.New("the command crashed, or failed in some of its runs")

func isExport(list jsondoc.Value) bool {
	for first := range list.Elements() {
		_, hasMean := first.Member("mean").Float()
		return hasMean && first.Member("command").IsString()
	}
	return false
}

// exit returns the exit code of the runs, or "" for 0. Commands such as grep and linters end
// with a small code when they have done their work, and then do so every time.
func (r *record) exit() (code string, ok bool) {
	const firstShellFailure = 126
	if slices.ContainsFunc(r.ExitCodes, func(c *float64) bool {
		return c == nil || *c != *r.ExitCodes[0] || *c < 0 || *c >= firstShellFailure
	}) {
		return "", false
	}
	if len(r.ExitCodes) == 0 || *r.ExitCodes[0] == 0 {
		return "", true
	}
	return strconv.Itoa(int(*r.ExitCodes[0])), true
}

func (r *record) result(value jsondoc.Value, exit string) result {
	deviation := math.NaN()
	if r.StdDev != nil {
		deviation = *r.StdDev
	}
	out := result{line: value.Line(), command: r.Command, time: seconds(*r.Mean),
		detail: harness.Spread(deviation, len(r.Times)), exit: exit}
	out.detail.Samples = r.Times
	out.others = make([]other, 0, len(exported))
	for i, figure := range [len(exported)]*float64{r.Median, r.User, r.System, r.Min, r.Max} {
		if figure != nil {
			out.others = append(out.others, other{exported[i], seconds(*figure)})
		}
	}
	if !strings.Contains(value.Text, `"parameter`) {
		return out
	}
	for name, member := range value.Members() {
		switch name {
		case "parameter": // before there could be several
			out.parameters = append(out.parameters, dataset.Label{Name: name, Value: member.String()})
		case "parameters":
			for name, v := range member.Members() {
				out.parameters = append(out.parameters, dataset.Label{Name: name, Value: v.String()})
			}
		}
	}
	return out
}

// exported names the figures that JSON and CSV have besides the mean and its deviation.
var exported = [...]string{"median", "user", "system", "min", "max"}

func seconds(value float64) harness.Figure { return harness.Figure{Value: value, Unit: "s"} }
