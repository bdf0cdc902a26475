package histogram

import (
	"slices"
	"strings"

	"github.com/HdrHistogram/hdrhistogram-go"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// IntervalLog is HdrHistogram's log, with a compressed histogram for each interval of a test.
var IntervalLog = source.Format{Name: intervalsName, Read: readIntervals, Detect: harness.Mentions("," + encodingMark)}

const (
	intervalsName = "HdrHistogram log"
	encodingMark  = "HISTF"
)

// An interval is one line of the log.
type interval struct {
	start, length float64
	bins          []Bin
}

// A series is the intervals with one tag.
type series struct {
	tag       string
	line      int
	intervals []interval
}

func readIntervals(doc *source.Document) {
	var all []*series
	byTag := map[string]*series{}
	for n, line := range doc.FreeLines() {
		if strings.HasPrefix(line, "#[") || strings.HasPrefix(line, `"StartTimestamp"`) {
			doc.Claim(n, source.Header)
		}
		if !strings.Contains(line, ","+encodingMark) {
			continue
		}
		tag := ""
		if rest, isTagged := strings.CutPrefix(line, "Tag="); isTagged {
			tag, line, _ = strings.Cut(rest, ",")
		}
		next, ok := parseInterval(line)
		if !ok {
			doc.Damaged(n, "the interval's histogram cannot be decoded")
			continue
		}
		if byTag[tag] == nil {
			byTag[tag] = &series{tag: tag, line: n}
			all = append(all, byTag[tag])
		}
		byTag[tag].intervals = append(byTag[tag].intervals, next)
		doc.Claim(n, source.Result)
	}
	t := doc.NewTable(intervalsName, "")
	for _, s := range all {
		if d := merge(s.intervals); d != nil {
			d.Timeline = s.timeline()
			addRow(t, s.line, d, dataset.Label{Name: "operation", Value: s.tag})
		}
	}
}

func parseInterval(line string) (next interval, ok bool) {
	cells := strings.Split(line, ",")
	if len(cells) != 4 {
		return next, false
	}
	start, hasStart := number.Parse(cells[0], '.')
	length, hasLength := number.Parse(cells[1], '.')
	h, err := hdrhistogram.Decode([]byte(strings.TrimSpace(cells[3])))
	if err != nil || !hasStart || !hasLength {
		return next, false
	}
	next = interval{start: start, length: length}
	for _, bar := range h.Distribution() {
		if bar.Count > 0 {
			next.bins = append(next.bins, Bin{float64(bar.To), float64(bar.To), int(bar.Count)})
		}
	}
	return next, true
}

// merge adds up some intervals. The log does not say what unit its values are in.
func merge(intervals []interval) *dataset.Distribution {
	var bins []Bin
	for _, i := range intervals {
		bins = append(bins, i.bins...)
	}
	return FromBins(Latency(""), bins)
}

func (s *series) timeline() (periods []dataset.Period) {
	if len(s.intervals) < 2 {
		return nil
	}
	for group := range slices.Chunk(s.intervals, (len(s.intervals)+maxPeriods-1)/maxPeriods) {
		last := group[len(group)-1]
		if d := merge(group); d != nil {
			middle := (group[0].start+last.start+last.length)/2 - s.intervals[0].start
			periods = append(periods, dataset.Period{Middle: middle, P50: d.Quantile(0.5), P99: d.Quantile(0.99)})
		}
	}
	return periods
}
