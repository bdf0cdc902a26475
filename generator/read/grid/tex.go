package grid

import (
	"regexp"
	"strings"
	"sync"
)

// isTeXRow reports whether a line is a row of a LaTeX table.
func isTeXRow(line string) bool {
	return strings.IndexByte(line, '&') >= 0 && strings.Contains(line, `\\`)
}

var texRules = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:\s*\\(?:hline|toprule|midrule|bottomrule|cline|cmidrule)\S*)+\s*$`)
})

func isTeXRule(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), `\`) && texRules().MatchString(line)
}

var (
	texStyles = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\(?:text(?:bf|it|tt|sc)?|math(?:bf|rm)|emph|underline|num)\{([^{}]*)\}`)
	})
	texSigns = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(`\%`, "%", `\_`, "_", `\times`, "×", `\mu `, "µ", `\mu`, "µ", `\,`, " ", "{,}", ",",
			"~", " ", "$", "", `\hline`, "", "\x00", "&")
	})
)

// texCells appends the cells of a row of a LaTeX table, as they would be printed.
func texCells(cells []string, line string) []string {
	line = strings.ReplaceAll(line[:strings.LastIndex(line, `\\`)], `\&`, "\x00")
	for cell := range strings.SplitSeq(line, "&") {
		cells = append(cells, strings.TrimSpace(texSigns().Replace(texStyles().ReplaceAllString(cell, "$1"))))
	}
	return cells
}
