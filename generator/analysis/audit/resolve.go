package audit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/vocabulary/privacy"
)

// maxBlocks bounds the config that one finding offers.
const maxBlocks = 50

// An exclusion is the rows that a finding offers to drop.
type exclusion struct {
	advice, reason string
	file           *read.File
	conditions     []string // that select the rows by their names and values, if any do
	rows           []place
	guard          string // narrows a selection by lines, so that it drops nothing sound once the file is edited
}

// offer writes exclude blocks, by lines if the conditions would quote a name that is not published.
// It returns "" if no rule selects just those rows.
func (e exclusion) offer(censor Censor) string {
	if e.file == nil || censor.Source(e.file.Source) != e.file.Source {
		return ""
	}
	conditions := e.conditions
	if conditions == nil || slices.ContainsFunc(conditions, func(where string) bool { return !e.isAllowed(where, censor) }) {
		conditions = e.byLines()
	}
	if conditions == nil {
		return ""
	}
	advice, reason := e.advice, e.reason
	var blocks []string
	for _, where := range conditions[:min(len(conditions), maxBlocks)] {
		blocks = append(blocks, "[[exclude]]\nwhere = "+config.Quote(where)+"\nreason = "+config.Quote(reason))
	}
	if more := len(conditions) - maxBlocks; more > 0 {
		blocks = append(blocks, fmt.Sprintf("# And likewise for %d more.", more))
	}
	if advice != "" {
		advice = "# " + advice + "\n"
	}
	return advice + strings.Join(blocks, "\n\n")
}

func (e exclusion) isAllowed(where string, censor Censor) bool {
	names := formula.Names(where)
	formula.ReplaceTexts(where, func(text string) string {
		names = append(names, text)
		return text
	})
	return !slices.ContainsFunc(names, func(name string) bool {
		return name != "" && name != "file" && name != e.file.Source.Public && !censor.Allows(name)
	})
}

// byLines returns a condition for each stretch of the rows, or nil if they share a line with other rows.
func (e exclusion) byLines() (conditions []string) {
	isDropped := make(map[place]bool, len(e.rows))
	for _, p := range e.rows {
		isDropped[p] = true
	}
	dropsLine := map[int]bool{}
	for _, t := range e.file.Tables {
		for row, line := range t.Lines {
			drops, isShared := dropsLine[int(line)]
			if isShared && drops != isDropped[place{t, row}] {
				return nil
			}
			dropsLine[int(line)] = isDropped[place{t, row}]
		}
	}
	lines := slices.Sorted(maps.Keys(dropsLine))
	for start, end := 0, 0; start < len(lines); start = end + 1 {
		for end = start; end < len(lines) && dropsLine[lines[end]]; {
			end++
		}
		if end > start {
			conditions = append(conditions, fmt.Sprintf("%s%s && file_line >= %d && file_line <= %d",
				e.guard, selection(e.file.Source, 0, nil), lines[start], lines[end-1]))
		}
	}
	return conditions
}

// allowed returns a name if it may be published, and otherwise a stand-in.
func allowed(censor Censor, name, standIn string) string {
	if censor.Allows(name) {
		return name
	}
	return standIn
}

// varying returns a table's dimensions that have several values, but for one.
func varying(t *dataset.Table, except *dataset.Dimension) (found []*dataset.Dimension) {
	for _, d := range t.Dimensions {
		if d != except && (len(d.Values) > 2 || d.Code(t.Cases[0]) == 0 || d.Code(t.Cases[t.Len()-1]) == 0) {
			found = append(found, d)
		}
	}
	return found
}

// identifying returns the dimensions that tell a table's cases from the others in its file, but for one.
func identifying(t *dataset.Table, alone bool, except *dataset.Dimension) (found []*dataset.Dimension) {
	if alone {
		return varying(t, except)
	}
	for _, d := range t.Dimensions {
		if d != except {
			found = append(found, d)
		}
	}
	return found
}

// selection is the condition for the rows of a file that agree with a case in some dimensions.
func selection(source *dataset.Source, c dataset.CaseID, dimensions []*dataset.Dimension) string {
	terms := []string{"file == " + strconv.Quote(source.Public)}
	for _, d := range dimensions {
		terms = append(terms, dataset.Key(d.Name)+" == "+strconv.Quote(privacy.HideHome(d.Value(c))))
	}
	return strings.Join(terms, " && ")
}

// groupMean is the expression for the mean of x over the rows of a file that agree in some dimensions.
func groupMean(x string, dimensions []*dataset.Dimension) string {
	arguments := []string{x, "file"}
	for _, d := range dimensions {
		arguments = append(arguments, dataset.Key(d.Name))
	}
	return "mean(" + strings.Join(arguments, ", ") + ")"
}

// caseName names a case in a message, after a preposition. It is empty for a table's only case,
// and for one with a label that is not published.
func caseName(preposition string, t *dataset.Table, c dataset.CaseID, censor Censor) string {
	var parts []string
	for _, d := range varying(t, nil) {
		value := privacy.HideHome(d.Value(c))
		_, isNumber := d.Number(c)
		switch {
		case value == "":
		case !censor.Allows(value) || !censor.Allows(d.Name):
			return ""
		case isNumber:
			parts = append(parts, d.Name+" "+value)
		default:
			parts = append(parts, value)
		}
	}
	if parts == nil {
		return ""
	}
	return " " + preposition + " " + strings.Join(parts, ", ")
}
