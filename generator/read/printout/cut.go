package printout

import (
	"strings"

	"benchbook/generator/read/layout"
	"benchbook/generator/read/source"
)

// isCut reports whether a document breaks off in its last figure, going by the lines that have the same key.
func isCut(doc *source.Document, lines []*line) bool {
	if len(lines) == 0 || !doc.Unterminated(lines[len(lines)-1].number) {
		return false
	}
	last := lines[len(lines)-1]
	at := len(last.items) - 1
	if at < 0 || !last.items[at].isFigure || !strings.Contains(last.text, last.items[at].value) {
		return false
	}
	own := last.items[at]
	var above []layout.Row
	add := func(l *line, figure string) {
		var name strings.Builder
		for _, it := range l.items[:at] {
			name.WriteString(it.value)
		}
		above = append(above, layout.Row{Cells: []string{fullKey(l, l.items[0]) + name.String(), figure}})
	}
	for _, l := range lines[:len(lines)-1] {
		if at < len(l.items) && l.items[at].isFigure && l.items[at].key == own.key {
			add(l, l.items[at].value)
		}
	}
	add(last, last.text[strings.LastIndex(last.text, own.value):])
	return len(above) > 1 && layout.IsCut(above)
}
