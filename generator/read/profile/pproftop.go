package profile

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/number"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
)

// PprofTop reads the table of `pprof -top`.
var PprofTop = source.Format{Name: "pprof -top", Detect: harness.Mentions("flat%"), Read: readPprofTop}

func readPprofTop(doc *source.Document) {
	tables := map[string]*Parts{} // by sample type
	var (
		p          *Parts
		sampleType string
		zeroUnit   string
		seconds    float64
	)
	for n, line := range doc.FreeLines() {
		line = harness.Bare(line)
		switch first, rest := harness.Word(line); {
		case first == "flat" && slices.Equal(strings.Fields(rest), []string{"flat%", "sum%", "cum", "cum%"}):
			if p = tables[sampleType]; p == nil {
				p = NewParts(doc, "pprof -top")
				tables[sampleType] = p
			}
			p.StartRun()
			zeroUnit = ""
			doc.Claim(n, source.Header)
			claimPreamble(doc, n)
		case first == "Duration:":
			if figures := harness.Figures(nil, rest); len(figures) > 0 {
				seconds = figures[0].In(unit.Seconds)
			}
		case first == "Type:" && len(tables) < maxSampleTypes:
			sampleType, p = rest, nil
		case p == nil || line == "" || line == "...":
		case !harness.StartsWithDigit(strings.TrimPrefix(first, "-")):
			p = nil
		case !readTopRow(p, n, line, harness.Context(sampleTypeLabel, sampleType), &zeroUnit):
			if !strings.Contains(line, "%") && !doc.Unterminated(n) {
				p = nil
			} else {
				doc.Damaged(n, "a function needs five figures and a name")
			}
		}
	}
	for sampleType, p := range tables {
		p.setWindow(sampleType, seconds)
		p.Close()
	}
}

// claimPreamble takes what pprof says of the profile above its table.
func claimPreamble(doc *source.Document, n int) {
	for n--; doc.IsFree(n) && harness.StartsWith(harness.Bare(doc.Line(n)), "File:", "Build ID:", "Type:", "Time:",
		"Duration:", "Showing ", "Dropped ", "Entering ", "(pprof)", "Active filters", "focus=", "ignore=", "hide="); n-- {
		doc.Claim(n, source.Note)
	}
}

// readTopRow reads "0.31s 25.83% 25.83% 0.32s 26.67% main.checksum". A zero has no unit of its
// own, so it takes the latest.
func readTopRow(p *Parts, n int, line string, context dataset.Label, zeroUnit *string) bool {
	const flat, flatShare, cum, cumShare = 0, 1, 3, 4
	var figures [5]harness.Figure
	for i := range figures {
		var word string
		var ok bool
		word, line = harness.Word(line)
		figures[i].Value, figures[i].Unit, ok = number.Cut(word, '.')
		figures[i].Decimals = number.Decimals(word, '.')
		if !ok || (figures[i].Unit == "%") != (i != flat && i != cum) {
			return false
		}
	}
	name := strings.TrimSuffix(strings.TrimSuffix(line, " (inline)"), " (partial-inline)")
	// With -lines or -files, and in old versions, a path follows.
	if before, path := harness.LastWord(name); strings.HasPrefix(path, "/") || strings.Index(path, ":/") == 1 {
		name = strings.TrimSpace(before + " " + BaseName(path))
	}
	if name == "" {
		return false
	}
	for _, i := range [...]int{cum, flat} {
		if figures[i].Value != 0 {
			*zeroUnit = figures[i].Unit
		} else {
			figures[i].Unit = *zeroUnit
		}
	}
	row := p.Part(n, function(name), context)
	figures[flat].Put(p.Cost(dataset.Self, figures[flat].Unit), row)
	figures[cum].Put(p.Cost(dataset.Total, figures[cum].Unit), row)
	figures[flatShare].Put(p.Cost(dataset.Self+dataset.Share, "%"), row)
	figures[cumShare].Put(p.Cost(dataset.Total+dataset.Share, "%"), row)
	return true
}
