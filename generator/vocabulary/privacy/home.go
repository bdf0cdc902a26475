package privacy

import (
	"regexp"
	"strings"
	"sync"
)

var homeFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[\s"'=(\[<,;:@]|-[A-Z]|file://)` +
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
