package requests

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/dataset"
	"benchbook/generator/read/grid"
	"benchbook/generator/read/histogram"
)

// A tool describes a load tester's log by the names of its cells. Of a list of names for one
// thing, the first that a file has counts.
type tool struct {
	name      string
	signature []string // what the first line holds
	// header names the cells of a file with no header, which fits says that a first line is from.
	header []string
	fits   func(file string, cells []string) bool

	latency       []string
	unit          string
	clock         []string
	clockUnit     float64 // in seconds, unless the clock is a Unix time
	outcomes      map[string]outcome
	omits         dataset.Omission
	labels        []toolLabel
	kind, request []string // the cells that say what a record is, and the values that make it a request
}

type toolLabel struct {
	dataset.Label
	cells []string
	edit  func(string) string
}

func named(name string, edit func(string) string, cells ...string) toolLabel {
	return toolLabel{dataset.Label{Name: name}, cells, edit}
}

const endpoint = "endpoint"

var tools = sync.OnceValue(listTools)

func listTools() []tool {
	vegeta := tool{
		name: "vegeta JSON log", signature: []string{`"attack":`, `"latency":`, `"bytes_in":`},
		latency: []string{"latency"}, unit: "ns", clock: []string{"timestamp"},
		outcomes: map[string]outcome{"code": httpFailed, "error": faultFailed},
		labels:   []toolLabel{named("method", nil, "method"), named(endpoint, pathOf, "url")},
	}
	vegetaCSV := vegeta
	vegetaCSV.name, vegetaCSV.signature, vegetaCSV.fits = "vegeta CSV log", nil, isVegeta
	vegetaCSV.header = strings.Fields("timestamp code latency out in error body attack seq method url headers")

	k6 := tool{
		name: "k6 CSV log", signature: []string{"metric_name,timestamp,metric_value"},
		latency: []string{"metric_value", "data.value"}, unit: "ms", clock: []string{"timestamp", "data.time"},
		outcomes: map[string]outcome{"expected_response": isFalse, "data.tags.expected_response": isFalse},
		labels: []toolLabel{
			named("scenario", unlessDefault, "scenario", "data.tags.scenario"),
			named("method", nil, "method", "data.tags.method"),
			named(endpoint, pathOf, "name", "data.tags.name"),
		},
		kind: []string{"metric_name", "metric", "type"}, request: []string{"http_req_duration", "Point"},
	}
	k6JSON := k6
	k6JSON.name, k6JSON.signature = "k6 JSON log", []string{`"type":"Metric"`, `"data":{`, `"metric":`}

	jmeter := tool{
		name: "JMeter log", signature: []string{"timeStamp", "elapsed", "label", "success"},
		// JMeter's own "Latency" is only the time to the first byte.
		latency: []string{"elapsed"}, unit: "ms", clock: []string{"timeStamp"},
		outcomes: map[string]outcome{"success": isFalse},
		labels:   []toolLabel{named("label", nil, "label")},
	}
	bareJMeter := jmeter
	bareJMeter.signature, bareJMeter.fits = nil, isJMeter
	bareJMeter.header = strings.Fields("timeStamp elapsed label code message thread type success")

	return []tool{vegeta, vegetaCSV, k6, k6JSON, jmeter, bareJMeter, {
		name: "hey log", signature: []string{"response-time", "DNS+dialup"},
		latency: []string{"response-time"}, unit: "s", clock: []string{"offset"}, clockUnit: 1,
		outcomes: map[string]outcome{"status-code": httpFailed}, omits: dataset.Unanswered,
	}, {
		name: "ab log", signature: []string{"starttime\tseconds\tctime\tdtime\tttime\twait"},
		latency: []string{"ttime"}, unit: "ms", clock: []string{"seconds"},
	}, {
		name: "fio latency log", header: []string{"time", "latency", "direction"}, fits: isFio,
		latency: []string{"latency"}, unit: "ns", clock: []string{"time"}, clockUnit: 1e-3,
		labels: []toolLabel{named("operation", fioDirection, "direction")},
	}}
}

func isFalse(cell string) bool { return strings.EqualFold(cell, "false") }

func isDigits(cell string, least int) bool {
	return len(cell) >= least && strings.Trim(cell, "0123456789") == ""
}

func isVegeta(_ string, cells []string) bool {
	return len(cells) >= 9 && len(cells) <= 12 && isDigits(cells[0], 19) && isDigits(cells[1]+cells[2]+cells[8], 3)
}

func isJMeter(_ string, cells []string) bool {
	if len(cells) < 9 {
		return false
	}
	return isDigits(cells[0], 13) && isDigits(cells[1], 1) && (cells[7] == "true" || cells[7] == "false")
}

// isFio goes by a name such as "job_clat.1.log", since fio's logs of bandwidth look just the same.
// A log that was averaged over time has a block size of 0, and is not of requests.
func isFio(file string, cells []string) bool {
	name := filepath.Base(file)
	isNamed := func(mark string) bool { return strings.Contains(name, mark) }
	if len(cells) < 4 || !slices.ContainsFunc([]string{"_lat.", "_clat.", "_slat."}, isNamed) {
		return false
	}
	return isDigits(cells[0]+cells[1], 2) && fioDirection(cells[2]) != "" && cells[3] != "0"
}

func fioDirection(cell string) string {
	switch cell {
	case "0":
		return "read"
	case "1":
		return "write"
	case "2":
		return "trim"
	}
	return ""
}

func unlessDefault(scenario string) string {
	if scenario == "default" {
		return ""
	}
	return scenario
}

// pathOf leaves out of a URL the server, which differs between sides, and the query. It puts
// ":id" for each part that is a number or a long token, so that one route is one case.
func pathOf(address string) string {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return address // a name that the script gave
	}
	parts := strings.Split(u.Path, "/")
	for i, part := range parts {
		if isDigits(part, 1) || len(part) >= 16 && strings.Trim(part, "0123456789abcdefABCDEF-") == "" {
			parts[i] = ":id"
		}
	}
	return "/" + strings.TrimPrefix(strings.Join(parts, "/"), "/")
}

// maxPreamble is how many lines, such as a title or a command, may stand above a tool's header.
const maxPreamble = 10

// toolLayout returns the layout of a load tester's log, or nil.
func toolLayout(file, head string) *layout {
	all := tools()
	for preamble := 0; preamble <= maxPreamble && head != ""; preamble++ {
		line, rest, _ := strings.Cut(head, "\n")
		var cells []string
		if preamble == 0 && line != "" && isDigits(line[:1], 1) {
			cells, _ = grid.Split(nil, line, ',')
		}
		lacks := func(mark string) bool { return !strings.Contains(line, mark) }
		for _, t := range all {
			if t.fits == nil && !slices.ContainsFunc(t.signature, lacks) {
				return t.layout(newSplitter(head), head, preamble)
			}
			if t.fits != nil && cells != nil && t.fits(file, cells) {
				names := slices.Concat(t.header, make([]string, len(cells)))[:len(cells)]
				return t.layout(&splitter{names: names, separator: ','}, head, 0)
			}
		}
		head = rest
	}
	return nil
}

func (t tool) newLog() *log {
	return &log{format: t.name, latencies: []dataset.Metric{histogram.Latency(t.unit)}, isTest: true}
}

func (t tool) layout(s *splitter, head string, preamble int) *layout {
	l := &layout{log: t.newLog(), splitter: s, preamble: preamble, omits: t.omits, values: []int{s.index(t.latency...)}}
	if l.values[0] < 0 {
		return nil
	}
	for name, failed := range t.outcomes {
		if cell := s.index(name); cell >= 0 {
			l.outcomes = append(l.outcomes, test{cell, failed})
			l.hasOutcome = true
		}
	}
	for _, want := range t.labels {
		if cell := s.index(want.cells...); cell >= 0 {
			l.labels = append(l.labels, label{cell, want.edit})
			l.log.labels = append(l.log.labels, want.Label)
		}
	}
	var kinds []int
	for _, name := range t.kind {
		if cell := s.index(name); cell >= 0 {
			kinds = append(kinds, cell)
		}
	}
	if kinds != nil {
		l.wanted = func(cells []string) bool {
			return !slices.ContainsFunc(kinds, func(cell int) bool { return !slices.Contains(t.request, cells[cell]) })
		}
	}
	if cell := s.index(t.clock...); cell >= 0 {
		l.clock = newClock(cell, s.column(cell, head), t.clockUnit)
	}
	return l
}

// column returns the distinct values that some lines have in one cell, but for the empty one.
func (s *splitter) column(cell int, text string) (values []string) {
	seen := map[string]bool{"": true}
	var cells []string
	for line := range strings.Lines(text) {
		var state lineState
		cells, state = s.split(cells[:0], line)
		if state == record && !seen[cells[cell]] {
			seen[cells[cell]] = true
			values = append(values, cells[cell])
		}
	}
	return values
}
