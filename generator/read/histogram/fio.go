package histogram

import (
	"strconv"
	"strings"

	"benchbook/generator/read/source"
)

// AttachFioBins adds the histograms of fio's json+ output to the results that were read from it.
// fio writes one value to a line.
func AttachFioBins(doc *source.Document) {
	quantity := ""
	for n := 1; n <= doc.Len(); n++ {
		key, _, opens := strings.Cut(strings.TrimSpace(doc.Line(n)), " : {")
		if !opens {
			continue
		}
		if name, isTime := strings.CutSuffix(strings.Trim(key, `"`), "_ns"); isTime {
			quantity = name
		}
		if key != `"bins"` {
			continue
		}
		metric := Latency("ns")
		if quantity != "lat" {
			metric.Name = quantity
		}
		if d := FromBins(metric, fioBins(doc, n+1)); d != nil {
			attachAbove(doc, n, d)
		}
	}
}

// fioBins reads lines such as `"28288" : 1,` from line n on.
func fioBins(doc *source.Document, n int) (bins []Bin) {
	for ; ; n++ {
		key, value, _ := strings.Cut(strings.Trim(doc.Line(n), ` ",`), `" : `)
		latency, errLatency := strconv.ParseFloat(key, 64)
		count, errCount := strconv.Atoi(value)
		if errLatency != nil || errCount != nil {
			return bins
		}
		bins = append(bins, Bin{latency, latency, count})
	}
}
