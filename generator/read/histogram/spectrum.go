package histogram

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// Spectrum is HdrHistogram's table of percentiles, as wrk2 and vegeta also print it, and ab's -e.
var Spectrum = source.Format{
	Name: spectrumName, Read: readSpectra,
	Detect: harness.Mentions(hdrHeading, abHeading),
}

const (
	spectrumName = "percentile spectrum"
	hdrHeading   = "1/(1-Percentile)"
	abHeading    = "Percentage served,Time in ms"
)

func readSpectra(doc *source.Document) {
	t := doc.NewTable(spectrumName, "")
	for n := 1; n <= doc.Len(); n++ {
		switch line := doc.Line(n); {
		case strings.Contains(line, hdrHeading):
			n = readHdr(doc, t, n)
		case line == abHeading && doc.IsFree(n):
			n = readAB(doc, t, n)
		}
	}
	labelSections(doc, t)
}

// numbersIn returns the numbers that a line starts with. Java prints them in the user's locale.
func numbersIn(line string) (numbers []float64) {
	cells := strings.Fields(line)
	if len(cells) == 1 {
		cells = strings.Split(line, ",")
	}
	for _, cell := range cells {
		v, ok := number.Parse(strings.Replace(cell, ",", ".", 1), '.')
		if !ok {
			break
		}
		numbers = append(numbers, v)
	}
	return numbers
}

// follows reports whether a point can be the next of a spectrum.
func follows(d *dataset.Distribution, q dataset.Quantile) bool {
	var last dataset.Quantile
	if len(d.Spectrum) > 0 {
		last = d.Spectrum[len(d.Spectrum)-1]
	}
	return isLatency(q.Value) && q.Value >= last.Value && q.Share >= last.Share && q.Share <= 1
}

// readHdr reads the table under a header, and returns its last line.
func readHdr(doc *source.Document, t *dataset.Table, header int) int {
	// HdrHistogram itself does not know what unit it was given.
	unitName := ""
	inWrk2 := strings.Contains(doc.Line(header-1), "Detailed Percentile spectrum")
	if inWrk2 || strings.Contains(doc.Line(header), "Value(ms)") {
		unitName = "ms"
	}
	d := &dataset.Distribution{Metric: Latency(unitName)}
	last := header
	for n := header + 1; n <= doc.Len(); n++ {
		if d.Spectrum == nil && strings.TrimSpace(doc.Line(n)) == "" {
			continue
		}
		row := numbersIn(doc.Line(n))
		if len(row) < 3 || !follows(d, dataset.Quantile{Value: row[0], Share: row[1]}) {
			break
		}
		extend(d, dataset.Quantile{Value: row[0], Share: row[1]})
		d.Requests, last = int(min(row[2], 1<<53)), n
	}
	if d.Requests <= 0 || d.Spectrum[len(d.Spectrum)-1].Share < 0.9999 {
		doc.ClaimFree(header, last, source.Header)
		doc.Damaged(last, "the spectrum stops before its last percentile")
		return last
	}
	for strings.HasPrefix(strings.TrimSpace(doc.Line(last+1)), "#[") {
		last++
	}
	if !inWrk2 || !attachAbove(doc, header, d) {
		addRow(t, header, d)
	}
	doc.ClaimFree(header, header, source.Header)
	doc.ClaimFree(header, last, source.Result)
	return last
}

// attachAbove gives a distribution to the last result before line n, and reports whether there is one.
// wrk2 prints its corrected latencies first, so a result that has a distribution keeps it.
func attachAbove(doc *source.Document, n int, d *dataset.Distribution) bool {
	var table *dataset.Table
	row := 0
	for _, t := range doc.Tables {
		i, _ := slices.BinarySearch(t.Lines, int32(n))
		if i > 0 && t.Format != spectrumName && (table == nil || t.Lines[i-1] > table.Lines[row]) {
			table, row = t, i-1
		}
	}
	if table == nil {
		return false
	}
	hasOne := slices.ContainsFunc(table.Columns, func(c *dataset.Column) bool { return c.Distribution(row) != nil })
	return hasOne || Attach(table, row, d)
}

func addRow(t *dataset.Table, line int, d *dataset.Distribution, labels ...dataset.Label) (row int) {
	row = t.AddRow(t.Case(labels...), line)
	Write(t, row, d)
	return row
}

// readAB reads ab's hundred percentiles. It does not say of how many requests, so they get no intervals.
func readAB(doc *source.Document, t *dataset.Table, header int) int {
	d := &dataset.Distribution{Metric: Latency("ms"), Requests: 100}
	last := header
	for ; last < doc.Len(); last++ {
		row := numbersIn(doc.Line(last + 1))
		if len(row) != 2 || !follows(d, dataset.Quantile{Value: row[1], Share: row[0] / 100}) {
			break
		}
		extend(d, dataset.Quantile{Value: row[1], Share: row[0] / 100})
	}
	doc.Claim(header, source.Header)
	doc.ClaimFree(header, last, source.Result)
	if len(d.Spectrum) == 0 || d.Spectrum[len(d.Spectrum)-1].Share < 0.99 {
		doc.Damaged(last, "the spectrum stops before its last percentile")
		return last
	}
	row := addRow(t, header, d)
	for _, c := range t.Columns {
		if c.Distribution(row) != nil {
			c.SetSummary(row, c.Value(row), dataset.Summary{Distribution: d})
		}
	}
	return last
}

// labelSections tells pasted histograms apart by their titles, which are their only names.
func labelSections(doc *source.Document, t *dataset.Table) {
	harness.Sections(doc, t)
	// This drops the case with no labels that the rows began in.
	if titles := t.FindDimension(dataset.Section); titles != nil {
		t.Relabel(dataset.Section, func(row int) string { return titles.Value(t.Cases[row]) })
	}
}
