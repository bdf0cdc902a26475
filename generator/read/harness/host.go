package harness

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/source"
	"benchbook/generator/stats"
)

// tellHostsApart keeps one command's outputs from passing for repeats, where its prompts name different
// hosts and its results differ too. Repeats on like machines stay repeats. Beside another file it does
// nothing, since that might be divided otherwise, and then not pair.
func tellHostsApart(doc *source.Document, t *dataset.Table) {
	const dimension = "host"
	if !doc.IsAlone || t.FindDimension(dimension) != nil || !hasRepeats(t) {
		return
	}
	var outputs []output
	var hosts []string
	host, previous := "", 0
	for row, n := range t.Lines {
		for above := previous + 1; above < int(n); above++ {
			host = cmp.Or(hostOf(doc.Line(above)), host)
		}
		if previous = max(previous, int(n)); row == 0 || host != hosts[len(hosts)-1] {
			outputs, hosts = append(outputs, output{first: row}), append(hosts, host)
		}
		outputs[len(outputs)-1].end = row + 1
	}
	if len(hosts) < 2 || hosts[0] == "" || !separates(t, outputs, hosts) || !hasUnlikeRepeats(t) {
		return
	}
	labelOutputs(t, outputs, dimension, slice.Map(hosts, func(host string) string { return doc.Alias(dimension, host) }))
}

// hasUnlikeRepeats reports whether the leading metric of some case varies more than repeats do.
func hasUnlikeRepeats(t *dataset.Table) bool {
	byCase := make([][]float64, t.CaseCount())
	for _, lead := range slice.First(t.Columns, 1) {
		for row, v := range lead.All() {
			byCase[t.Cases[row]] = append(byCase[t.Cases[row]], v)
		}
	}
	return slices.ContainsFunc(byCase, func(values []float64) bool { return len(values) > 1 && !stats.AreAlike(values) })
}

// hostOf returns the host in a line's prompt, or "".
func hostOf(line string) string {
	if !strings.Contains(line, "@") {
		return ""
	}
	_, host, _ := strings.Cut(prompt().FindString(strings.TrimSpace(line)), "@")
	return host[:max(0, strings.IndexAny(host, ": ]$#%>"))]
}
