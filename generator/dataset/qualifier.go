package dataset

import (
	"slices"
	"strings"
	"unicode"
)

// Qualifier returns the classes or modules that a name such as "Codec.encode" or "tests::sum" starts with.
func Qualifier(name string) string {
	const longestExtension = 3 // of a file, which is no method
	end := strings.LastIndexAny(name, ".:") + 1
	if len(name)-end <= longestExtension || !unicode.IsLetter(rune(name[end])) {
		return ""
	}
	isPart := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.:", r) }
	if strings.TrimFunc(name[:end], isPart) != "" {
		return ""
	}
	return name[:end]
}

// SharedQualifier returns the qualifier of some names, if it is the same in all.
func SharedQualifier(names []string) string {
	first := Qualifier(names[0])
	if slices.ContainsFunc(names, func(name string) bool { return Qualifier(name) != first }) {
		return ""
	}
	return first
}
