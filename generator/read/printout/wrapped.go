package printout

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
)

// ReadWithin is Read for what a program printed while another, such as time, measured it as a whole.
// Each row gets the labels of the report that follows it.
func (p *Printout) ReadWithin(wrapper *dataset.Table) {
	for _, r := range p.records {
		for i, f := range r {
			if isMeasurement(f) && wrapper.FindColumn(strings.ToLower(f.key)) != nil {
				r[i].key = "printed " + f.key
			}
		}
	}
	first := len(p.doc.Tables)
	p.Read()
	for _, t := range p.doc.Tables[first:] {
		for row, id := range t.Cases {
			report, _ := slices.BinarySearch(wrapper.Lines, t.Lines[row])
			if report == wrapper.Len() {
				continue
			}
			labels := wrapper.Labels(wrapper.Cases[report])
			for _, own := range t.Labels(id) {
				at := slices.IndexFunc(labels, func(l dataset.Label) bool { return l.Name == own.Name })
				if at >= 0 && labels[at].Value != own.Value {
					own.Value = labels[at].Value + titleSeparator + own.Value
				}
				labels = append(labels, own)
			}
			t.Cases[row] = t.Case(labels...)
		}
	}
}

// Fills reports whether a printout has a time or a rate for each of a wrapper's reports.
func (p *Printout) Fills(wrapper *dataset.Table) bool {
	return p.isTimed && len(p.records) >= wrapper.Len()
}
