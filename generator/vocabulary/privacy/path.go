package privacy

import (
	"path"
	"slices"
	"strings"

	"benchbook/generator/vocabulary"
)

// hidePaths cuts each absolute path down to its file and the folders that say what was run:
// "/srv/acme/old/bin/app" becomes "…/old/bin/app".
func (c Column) hidePaths(text string) string {
	e := editor{text: text}
	for start := 0; start < len(text); start++ {
		if b := text[start]; b != '/' && b != '\\' && b != '~' && b != ':' {
			continue
		}
		from, root := pathStart(text, start)
		if c.holdsCode && strings.HasPrefix(text[start:], "/../") && strings.HasSuffix(text[:start], "..") {
			// A source file that far above the project is in the machine's folders.
			from, root = start-len(".."), len("../../")
		}
		if root == 0 {
			continue
		}
		end := pathEnd(text, from, from+root)
		separator := separatorOf(text[from : from+root])
		parts := strings.FieldsFunc(text[from+root:end], func(r rune) bool { return r == '/' || r == '\\' })
		if len(parts) > 1 && (text[from] != '/' || c.isFilePath(parts, text[:from], text[end:])) {
			isFolder := strings.HasSuffix(text[:end], separator) || strings.HasSuffix(text[:from], "cd ")
			e.replace(from, end, shorten(text[from:from+root], parts, isFolder))
		}
		start = end
	}
	return e.String()
}

// pathStart returns where a path starts, given one of its first bytes, and the length of its root:
// "/", "~/", `C:\` or `\\`. That is 0 if no path starts there.
func pathStart(text string, at int) (start, root int) {
	rest := text[at:]
	switch {
	case strings.HasPrefix(rest, `:\`), strings.HasPrefix(rest, ":/") && !strings.HasPrefix(rest, "://"):
		if at > 0 && isLetter(text[at-1]) && startsWord(text[:at-1]) {
			return at - 1, 3
		}
	case strings.HasPrefix(rest, "//") && at > 0 && isLetter(text[at-1]):
		return at + 1, 1 // a path as a part of a benchmark's name
	case rest[0] == '/' && strings.HasSuffix(text[:at], "$HOME"):
		return at, 1
	case !startsWord(text[:at]):
	case len(rest) > 1 && rest[0] == '~' && isLower(rest[1]) &&
		strings.HasPrefix(rest[runEnd(rest, 1, isNamePart):], "/"):
		return at, 1 // "~ann/", whose name is dropped as a folder
	case strings.HasPrefix(rest, "~/"), strings.HasPrefix(rest, `~\`), strings.HasPrefix(rest, `\\`):
		return at, 2
	case strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "//"):
		return at, 1
	}
	return at, 0
}

func separatorOf(root string) string {
	if strings.HasSuffix(root, `\`) {
		return `\`
	}
	return "/"
}

func startsWord(before string) bool {
	n := len(before)
	// Go names a package outside any module by its folder, after "_".
	if n == 0 || before == "_" || strings.IndexByte(" \t\"'`=([{<>|,;:@", before[n-1]) >= 0 {
		return true
	}
	isOption := n > 1 && before[n-2] == '-' && isLetter(before[n-1]) && (n == 2 || before[n-3] == ' ')
	return isOption || strings.HasSuffix(before, "file://")
}

// pathEnd lets a folder's name have spaces if the path is quoted, they are escaped, or it is Windows's.
func pathEnd(text string, start, at int) int {
	const stops = " \t\"'`)]}>|,;:"
	for {
		end := endBefore(text, at, stops)
		if end == len(text) || text[end] != ' ' {
			return end
		}
		// The name goes on if a word that ends a folder follows within a few.
		rest := text[end+1 : endBefore(text[:min(len(text), end+64)], end+1, stops[1:]+"=")]
		next := strings.IndexAny(rest, `/\`)
		goesOn := next > 0 && rest[next-1] != ' ' && !strings.Contains(" "+rest[:next], " -") && rest[next-1] != '.'
		isQuoted := start > 0 && isQuote(text[start-1])
		isWindows := strings.Contains(text[start:start+min(3, end-start)], `\`)
		isTitled := goesOn && isUpper(rest[0])
		if text[end-1] != '\\' && !(goesOn && (isQuoted || isWindows || isTitled)) {
			return end
		}
		at = end + 1
	}
}

// isFilePath tells "/srv/app/run" from the route "/api/users".
func (c Column) isFilePath(parts []string, before, after string) bool {
	trimmed := strings.TrimRight(before, " ")
	previous := trimmed[runStart(trimmed, len(trimmed), isLetter):]
	switch {
	case c.holdsRoutes, isVariable(previous) && vocabulary.HTTPMethods.Has(strings.ToLower(previous)):
		return false
	case vocabulary.SystemRoots.Has(parts[0]), parts[0] == "api":
		return false
	case c.holdsFiles, before != "", strings.HasPrefix(after, " -"), vocabulary.Roots.Has(strings.ToLower(parts[0])):
		return true
	case c.mayHoldFiles && len(parts) > 2 && !slices.ContainsFunc(parts, isParameter):
		return true
	}
	extension := strings.TrimPrefix(path.Ext(parts[len(parts)-1]), ".")
	return vocabulary.FileExtensions.Has(extension) || slices.ContainsFunc(parts, vocabulary.CodeFolders.Has)
}

// isParameter knows the parts of a route such as "/users/17" and "/users/{id}".
func isParameter(part string) bool { return isQuantity(part) || strings.ContainsAny(part, "{?*") }

// shorten joins the parts of a path that may be published.
func shorten(root string, parts []string, isFolder bool) string {
	separator := separatorOf(root)
	var kept []string
	for i, part := range parts {
		if isCommonFolder(part) || i == len(parts)-1 && !isFolder {
			kept = append(kept, part)
		}
	}
	switch {
	case len(kept) == len(parts):
		return root + strings.Join(parts, separator)
	case root[0] == '~':
		root = "~" + separator
		kept = slices.DeleteFunc(kept, func(part string) bool { return part == Omitted })
		return root + strings.Join(slices.Insert(kept, 0, Omitted), separator)
	case vocabulary.Roots.Has(parts[0]) && isCommonFolder(parts[0]):
		kept = kept[1:]
	}
	return strings.Join(slices.Insert(kept, 0, Omitted), separator)
}

// isCommonFolder lets in names such as "bin", "old", "v1.2" and "gcc-13".
func isCommonFolder(name string) bool {
	const longestNumber = 3
	if name == Omitted || vocabulary.CommonFolders.Has(name) {
		return true
	}
	words := vocabulary.Split(name)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		stem := strings.TrimRight(word, "0123456789")
		isKnown := stem == "" || vocabulary.CommonFolders.Has(stem) || vocabulary.CommonFolders.Has(word)
		return !isKnown || len(word)-len(stem) > longestNumber
	})
}
