package catch2

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
)

// XML is what --reporter xml writes.
var XML = source.Format{Name: xmlName, Read: readXML, Detect: func(text string) bool {
	return harness.Mentions("<BenchmarkResults", "<FatalErrorCondition", `<OverallResult success="false"`)(text)
}}

const (
	xmlName     = "Catch2 XML"
	maxSections = 100
)

func readXML(doc *source.Document) {
	r := &report{Sheet: harness.NewSheet(doc, xmlName)}
	for n, line := range doc.FreeLines() {
		for _, root := range []string{"<Catch", "<TestCase", "<BenchmarkResults"} {
			if at := strings.Index(line, root); at >= 0 {
				readElement(doc, r, doc.Offset(n)+at)
				r.endRun()
				break
			}
		}
	}
	r.finish()
}

// readElement reads the element at an offset, and claims its lines.
func readElement(doc *source.Document, r *report, offset int) {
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
				if name == "TestCase" {
					r.startTestCase(path[len(path)-1])
				}
			case name == "FatalErrorCondition":
				r.failTestCase(here(), dataset.Crashed)
			case name == "OverallResult" && attribute(e, "success") == "false":
				r.failTestCase(here(), cmp.Or(r.testCase.failure, dataset.Failed))
			case name == "BenchmarkResults":
				open = &result{name: attribute(e, "name"), path: path}
				open.N = harness.Count(attribute(e, "samples"))
			case name == "failed" && open != nil:
				r.failBenchmark(here(), open.name, open.path)
				open = nil
			case name == "mean" && open != nil:
				if open.line = here(); open.readMean(e) {
					r.add(open)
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
	r.mean, ok = harness.ParseFigure(attribute(e, "value"), '.', "ns")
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
