package formula

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// textOrComment matches a text in any of expr's quotes, or a comment.
var textOrComment = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`" + `|//.*|/\*(?s:.*?)\*/`)
})

// ReplaceTexts returns an expression with what replace makes of each text in it, and without comments.
func ReplaceTexts(expression string, replace func(text string) string) string {
	if !strings.ContainsAny(expression, "\"'`") && !strings.Contains(expression, "//") &&
		!strings.Contains(expression, "/*") {
		return expression
	}
	return textOrComment().ReplaceAllStringFunc(expression, func(quoted string) string {
		if quoted[0] == '/' {
			return ""
		}
		text, err := strconv.Unquote(quoted)
		if err != nil {
			text = quoted[1 : len(quoted)-1]
		}
		if replaced := replace(text); replaced != text {
			return strconv.Quote(replaced)
		}
		return quoted
	})
}

// Texts returns the texts that are written in an expression.
func Texts(expression string) (found []string) {
	ReplaceTexts(expression, func(text string) string {
		found = append(found, text)
		return text
	})
	return found
}
