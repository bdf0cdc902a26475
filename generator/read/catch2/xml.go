package catch2

import (
	"encoding/xml"
	"io"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// XML is what --reporter xml writes.
var XML = source.Format{Name: xmlName, Read: readXML, Detect: func(text string) bool {
	return strings.Contains(text, "<BenchmarkResults")
}}

const (
	xmlName     = "Catch2 XML"
	maxSections = 100
)

func readXML(doc *source.Document) {
	t := doc.NewTable(xmlName, "")
	for n, line := range doc.FreeLines() {
		for _, root := range []string{"<Catch", "<TestCase", "<BenchmarkResults"} {
			if at := strings.Index(line, root); at >= 0 {
				readElement(doc, t, doc.Offset(n)+at)
				break
			}
		}
	}
	harness.Sections(doc, t)
}

// readElement reads the element at an offset, and claims its lines.
func readElement(doc *source.Document, t *dataset.Table, offset int) {
	decoder := xml.NewDecoder(strings.NewReader(doc.Text[offset:]))
	decoder.Strict = false // a test's own output may lie between the elements
	here := func() int { return doc.LineAt(offset + int(decoder.InputOffset()) - 1) }
	var path []string
	var open *result
	for depth, started := 0, false; depth > 0 || !started; started = true {
		token, err := decoder.RawToken()
		if err == io.EOF {
			doc.Damaged(here(), "the XML is cut short")
			break
		} else if err != nil || len(path) > maxSections {
			doc.Damaged(here(), "the XML is not well formed")
			break
		}
		switch e := token.(type) {
		case xml.StartElement:
			depth++
			switch name := e.Name.Local; {
			case name == "TestCase", name == "Section":
				path = append(path, attribute(e, "name"))
			case name == "BenchmarkResults":
				open = &result{name: attribute(e, "name"), path: path, unit: unit.Parse("ns")}
				open.N = harness.Count(attribute(e, "samples"))
			case name == "failed" && open != nil:
				doc.Skip(here(), harness.Failed)
			case name == "mean" && open != nil:
				if open.line = here(); open.readMean(e) {
					open.addTo(t)
					doc.Claim(open.line, source.Result)
				} else {
					doc.Damaged(open.line, harness.Unreadable)
				}
				open = nil
			}
		case xml.EndElement:
			depth--
			if len(path) > 0 && (e.Name.Local == "TestCase" || e.Name.Local == "Section") {
				path = path[:len(path)-1]
			}
		}
	}
	for n, last := doc.LineAt(offset), here(); n <= last; n++ {
		if doc.IsFree(n) {
			doc.Claim(n, source.Header)
		}
	}
}

func (r *result) readMean(e xml.StartElement) (ok bool) {
	r.mean, ok = number.Parse(attribute(e, "value"), '.')
	low, hasLow := number.Parse(attribute(e, "lowerBound"), '.')
	high, hasHigh := number.Parse(attribute(e, "upperBound"), '.')
	if confidence, _ := number.Parse(attribute(e, "ci"), '.'); hasLow && hasHigh {
		r.setInterval(low, high, confidence)
	}
	return ok
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
