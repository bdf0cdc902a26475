package audit

import (
	"fmt"
	"strconv"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
)

// maxBlocks bounds the config that one finding offers.
const maxBlocks = 50

// exclusions writes an exclude block for each condition.
func exclusions(advice, reason string, conditions ...string) string {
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
		terms = append(terms, dataset.Key(d.Name)+" == "+strconv.Quote(dataset.HideHome(d.Value(c))))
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

// caseName names a case in a message, after a preposition. It is empty for a table's only case.
func caseName(preposition string, t *dataset.Table, c dataset.CaseID) string {
	var parts []string
	for _, d := range varying(t, nil) {
		if _, isNumber := d.Number(c); isNumber {
			parts = append(parts, d.Name+" "+d.Value(c))
		} else if d.Value(c) != "" {
			parts = append(parts, dataset.HideHome(d.Value(c)))
		}
	}
	if parts == nil {
		return ""
	}
	return " " + preposition + " " + strings.Join(parts, ", ")
}
