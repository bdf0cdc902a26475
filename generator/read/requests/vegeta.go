package requests

import (
	"encoding/gob"
	"errors"
	"io"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/source"
)

// Vegeta is the binary log that vegeta attack writes by default.
var Vegeta = source.Format{Name: vegetaName, Binary: true, Read: readVegeta, Detect: func(data string) bool {
	head := data[:min(len(data), 256)]
	return strings.Contains(head, "\x06Result\x01") && strings.Contains(head, "\x07Latency\x01")
}}

const vegetaName = "vegeta log"

// A result has the fields of vegeta's that are needed, under the same names.
type result struct {
	Code               uint16
	Timestamp          time.Time
	Latency            time.Duration
	Error, Method, URL string
}

func readVegeta(doc *source.Document) {
	l := &log{
		format: vegetaName, isTest: true, hasOutcome: true,
		labels:    []dataset.Label{{Name: "method"}, {Name: endpoint}},
		latencies: []dataset.Metric{histogram.Latency("ns")},
	}
	decoder := gob.NewDecoder(strings.NewReader(doc.Text))
	doc.ClaimFree(1, doc.Len(), source.Result)
	for {
		var r result
		err := decoder.Decode(&r)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			doc.Warn(1, "the log is cut short, in its last request")
		} else if err != nil && err != io.EOF {
			doc.Problems.Add(doc.At(1).Errorf("the log is damaged: %v", err))
		}
		if err != nil {
			break
		}
		l.add(&request{
			line: 1, labels: []string{r.Method, pathOf(r.URL)}, values: []float64{float64(r.Latency)},
			time: secondsOf(r.Timestamp), failed: r.Error != "" || r.Code < 200 || r.Code >= 400,
		})
	}
	doc.Tables = append(doc.Tables, l.table())
}
