package config

import (
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Quote writes text as a TOML string, in single quotes where that saves escaping.
func Quote(text string) string {
	if strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '\'' || !strconv.IsPrint(r) }) {
		return "'" + text + "'"
	}
	quoted, _ := jsontext.AppendQuote(nil, text) // TOML has JSON's escapes
	return string(quoted)
}
