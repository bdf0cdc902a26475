package privacy

import (
	"slices"
	"strings"

	"benchbook/generator/vocabulary"
)

// isLikelyHost tells "db-prod-3" and "cn042" from "nginx", "pg16" and "m5.large".
func isLikelyHost(name string) bool {
	if runEnd(name, 0, isNamePart) < len(name) || name == "" || !isLetter(name[0]) || strings.Contains(name, ".") {
		return false
	}
	number := name[runStart(name, len(name), isDigit):]
	words := vocabulary.Split(name)
	isSite := func(word string) bool { return vocabulary.Sites.Has(strings.TrimRight(word, "0123456789")) }
	switch {
	case len(number) > 1 && number[0] == '0':
		return true
	case len(words) > 1 && words.EndIn(vocabulary.PersonalComputers):
		return true
	}
	return strings.ContainsAny(name, "0123456789") && slices.ContainsFunc(words, isSite)
}

// isGivenHost knows the names that a cloud or an operating system gives a computer.
func isGivenHost(word string) bool {
	first, rest, ok := strings.Cut(word, "-")
	if !ok || runEnd(word, 0, isNamePart) < len(word) {
		return false
	}
	switch first {
	case "ip", "ec2":
		return strings.Count(rest, "-") >= 3 && isDigit(rest[0])
	case "DESKTOP", "LAPTOP", "WIN":
		return len(rest) >= 7 && rest == strings.ToUpper(rest)
	case "fv":
		return strings.HasPrefix(rest, "az")
	}
	return strings.HasSuffix(first, "s") && (strings.HasPrefix(rest, "MacBook") || strings.HasPrefix(rest, "MBP"))
}

// isCopied reports whether a word is the host in "scp a.bin build7:/tmp".
func isCopied(before, after string) bool {
	program, _, _ := strings.Cut(before, " ")
	isOperand := strings.HasSuffix(before, " ") && strings.HasPrefix(after, ":") && !strings.HasPrefix(after, "://")
	return isOperand && (program == "scp" || program == "rsync")
}
