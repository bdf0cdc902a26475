// Package spreadsheet keeps text in a CSV file from running as a formula when it is opened.
package spreadsheet

import (
	"strconv"
	"strings"
)

// Field returns text as it may stand in a cell: behind an apostrophe, if it starts as a formula
// or a CI system's command does, and is not just a number.
// Quoting is left to encoding/csv.
func Field(text string) string {
	start := strings.TrimLeft(text, " \t\r\n")
	if start == "" || !strings.Contains("=+-@", start[:1]) && !strings.HasPrefix(start, "::") {
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && strings.Trim(text, "+-.0123456789eE") == "" {
		return text
	}
	return "'" + text
}
