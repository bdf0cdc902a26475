package hyperfine

import (
	"math"
	"path"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/jsondoc"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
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
			results = append(results, new(r.result(value)))
		}
		top.Claim(source.Header)
	}
	fill(harness.NewSheet(doc, "hyperfine JSON"), results)
}

func isExport(list jsondoc.Value) bool {
	for first := range list.Elements() {
		_, hasMean := first.Member("mean").Float()
		return hasMean && first.Member("command").IsString()
	}
	return false
}

// failure says how the worst of the runs ended.
func (r *record) failure() dataset.Failure {
	// A shell reports a signal as 128 plus its number, and timeout(1) exits with 124.
	const timeoutCode, firstSignalCode = 124, 129
	failure := dataset.NoFailure
	for _, code := range r.ExitCodes {
		switch {
		case code == nil || *code < 0 || *code >= firstSignalCode && *code < firstSignalCode+64:
			return dataset.Crashed
		case *code == timeoutCode:
			return dataset.TimedOut
		case *code != 0:
			failure = dataset.NonZeroExit
		}
	}
	if failure == dataset.NoFailure && r.Mean == nil {
		return dataset.Placeholder
	}
	return failure
}

// MayAnswer reports whether a command is just a program such as grep, whose exit code of 1 is no failure.
func MayAnswer(command string) bool {
	program, _, _ := strings.Cut(command, " ")
	isAlone := !strings.ContainsAny(command, ";&") && !strings.Contains(command, " | ")
	return isAlone && vocabulary.Answerers.Has(path.Base(program))
}

// answer returns the exit code of a program such as grep, if every run gave the same answer.
func (r *record) answer() (code float64, ok bool) {
	if r.Mean == nil || len(r.ExitCodes) == 0 || !MayAnswer(r.Command) {
		return 0, false
	}
	for _, code := range r.ExitCodes {
		if code == nil || *code != *r.ExitCodes[0] || *code != 0 && *code != 1 {
			return 0, false
		}
	}
	return *r.ExitCodes[0], true
}

func (r *record) result(value jsondoc.Value) result {
	out := result{line: value.Line(), command: r.Command, parameters: parameters(value), failure: r.failure()}
	if code, ok := r.answer(); ok {
		out.failure, out.answer = dataset.NoFailure, &code
	}
	if out.failure != dataset.NoFailure {
		return out
	}
	deviation := math.NaN()
	if r.StdDev != nil {
		deviation = *r.StdDev
	}
	out.time, out.detail = seconds(*r.Mean), harness.Spread(deviation, len(r.Times))
	out.detail.Samples = r.Times
	out.others = make([]other, 0, len(exported))
	for i, figure := range [len(exported)]*float64{r.Median, r.User, r.System, r.Min, r.Max} {
		if figure != nil {
			out.others = append(out.others, other{exported[i], seconds(*figure)})
		}
	}
	return out
}

func parameters(value jsondoc.Value) (labels []dataset.Label) {
	if !strings.Contains(value.Text, `"parameter`) {
		return nil
	}
	for name, member := range value.Members() {
		switch name {
		case "parameter": // before there could be several
			labels = append(labels, dataset.Label{Name: name, Value: member.String()})
		case "parameters":
			for name, v := range member.Members() {
				labels = append(labels, dataset.Label{Name: name, Value: v.String()})
			}
		}
	}
	return labels
}

// exported names the figures that JSON and CSV have besides the mean and its deviation.
var exported = [...]string{"median", "user", "system", "min", "max"}

func seconds(value float64) harness.Figure { return harness.Figure{Value: value, Unit: "s"} }
