package privacy

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/vocabulary"
)

var homeFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^_?|[\s"'=(\[<,;:@]|-[A-Z]|file://)` +
		`(?:(?:/var|/usr|/export|/mnt/[a-z]|/[a-z]|\.\.(?:/\.\.)*)?/(?:home|Users)/[^/\s"']+|/root\b|` +
		`[A-Za-z]:[\\/]+[Uu]sers[\\/]+(?:[^\\/"']+([\\/])|[^\\/\s"']+))`)
})

// HideHome replaces home folders in a name with "~", since they give away a user's name.
func HideHome(name string) string {
	if !strings.Contains(name, "/home/") && !strings.Contains(name, "sers") && !strings.Contains(name, "/root") {
		return name
	}
	return homeFolder().ReplaceAllString(name, "$1~$2")
}

var relativeHome = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[\s"'=<>(\[])((?:[\w.…-]+[\\/]+)*?(?:home|homes|[Uu]sers)[\\/]+)[\w.-]+([\\/])`)
})

// hideRelativeHomes hides the user in a path such as "backup/home/ann/app". That has to be of a file,
// since "users/create/small" may be the name of a benchmark.
func (c Column) hideRelativeHomes(text string) string {
	if c.holdsRoutes || !strings.Contains(text, "home") && !strings.Contains(text, "sers") {
		return text
	}
	e := editor{text: text}
	for _, at := range relativeHome().FindAllStringSubmatchIndex(text, -1) {
		whole := text[at[4]:endBefore(text, at[4], " \"':)]")]
		hasCode := slices.ContainsFunc(strings.Split(whole, "/"), vocabulary.CodeFolders.Has)
		if c.holdsFiles || whole[0] == '.' || isFile(whole) || hasCode || looksLikeCommand(text) {
			e.replace(at[5], at[6], Omitted)
		}
	}
	return e.String()
}
