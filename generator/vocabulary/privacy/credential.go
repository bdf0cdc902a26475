package privacy

import (
	"strings"

	"benchbook/generator/vocabulary"
)

func hideCredentials(text string) string {
	if hasPunctuation(text) {
		text = hideUserInfo(text)
		text = hideOptions(text, secretOption)
		text = hideAssignments(text, secretValue)
		text = hideAfterScheme(text)
		text = hideInSQL(text)
		text = hidePasswords(text)
	}
	return hideTokens(text)
}

// hideSettings hides the values of options and variables that name a person or a place, or that
// are not known to be harmless.
func hideSettings(text string) string {
	return hideAssignments(hideOptions(text, personalOption), personalValue)
}

// hideUserInfo hides the "name:password@" of URLs, and of connection strings that have no scheme.
func hideUserInfo(text string) string {
	if !strings.Contains(text, "@") {
		return text
	}
	e := editor{text: text}
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = endBefore(text, start, " \"'`")
		word := text[start:end]
		at := strings.LastIndexByte(word, '@')
		if at < 0 {
			continue
		}
		if scheme := strings.Index(word[:at], "://"); scheme >= 0 {
			// A password may hold a slash, but an "@" in a path follows a host and perhaps its port.
			info := word[scheme+3 : at]
			authority, _, hasPath := strings.Cut(info, "/")
			_, password, _ := strings.Cut(authority, ":")
			if !hasPath || strings.Trim(password, "0123456789") != "" {
				e.replace(start+scheme+3, start+at, credential)
			}
			continue
		}
		from := strings.IndexByte(word[:at], '=') + 1
		if info := word[from:at]; strings.Contains(info, ":") && !strings.Contains(info, "::") && !isDigest(word[at:]) {
			e.replace(start+from, start+at, credential)
		}
	}
	return e.String()
}

// isDigest knows the "@sha256:" of a container image.
func isDigest(text string) bool { return strings.HasPrefix(text, "@sha256:") }

// A judge returns what to put in place of the value of a key, or the value itself.
type judge func(key, value string) string

func secretValue(key, value string) string {
	privacy := vocabulary.PrivacyOf(key)
	isWord := isPlain(value) && (!isVariable(key) || len(value) < 4 && isQuantity(value))
	switch {
	case privacy == vocabulary.Secret, privacy == vocabulary.MaybeSecret && !isWord:
		return credential
	case strings.EqualFold(key, "header"):
		return hideHeader(value)
	}
	return value
}

// hideHeader lets in the value of an HTTP header only if it is known to be harmless.
func hideHeader(header string) string {
	name, _, ok := strings.Cut(header, ":")
	if !ok || vocabulary.PlainHeaders.Has(strings.ToLower(name)) {
		return header
	}
	return name + ": " + credential
}

func personalValue(key, value string) string {
	host, port, _ := strings.Cut(value, ":")
	isPublic := vocabulary.PublicHosts.Has(value) || vocabulary.PublicHosts.Has(host) && isQuantity(port)
	switch {
	case isQuantity(value) || value == credential || value == someEmail || isPublic:
		return value
	case vocabulary.PrivacyOf(key) == vocabulary.Personal && ColumnOf(key).hidesWhole(value):
		return Omitted
	case vocabulary.Nodes.Has(strings.ToLower(key)) && isLikelyHost(value):
		return Omitted
	case isVariable(key) && !isPlain(value) && !strings.Contains(value, "/") && !vocabulary.Descriptions.In(key):
		return Omitted
	}
	return value
}

// isVariable reports whether a key is written as those of the environment are.
func isVariable(key string) bool {
	return len(key) > 2 && isUpper(key[0]) && key == strings.ToUpper(key)
}

// hideAssignments judges each key=value, "key": "value" and Key: value.
func hideAssignments(text string, judge judge) string {
	e := editor{text: text}
	for i := 1; i < len(text)-1; i++ {
		sign := text[i]
		if sign != '=' && sign != ':' || text[i+1] == sign || text[i-1] == sign || i < e.done {
			continue
		}
		keyEnd := runStart(text, i, func(b byte) bool { return isQuote(b) || b == '\\' || b == ' ' })
		keyStart := runStart(text, keyEnd, isNamePart)
		last := text[keyStart:keyEnd]
		isSecondWord := strings.EqualFold(last, "key") || strings.EqualFold(last, "id")
		if isSecondWord && keyStart > 1 && text[keyStart-1] == ' ' {
			keyStart = runStart(text, keyStart-1, isNamePart) // "API key", "User Id"
		}
		key := strings.TrimLeft(text[keyStart:keyEnd], "-")
		at := runEnd(text, i+1, func(b byte) bool { return b == ' ' })
		if key == "" || sign == ':' && (key == someHost || strings.HasPrefix(text[at:], "/")) {
			continue
		}
		privacy := vocabulary.PrivacyOf(key)
		isKnown := isVariable(key) || key == "header" || vocabulary.Nodes.Has(strings.ToLower(key))
		if privacy == vocabulary.Open && !isKnown {
			continue
		}
		// Even a plain word is a credential after "--token=" or "?token=".
		isPassed := text[keyStart] == '-' || keyStart > 0 && strings.IndexByte("?&", text[keyStart-1]) >= 0
		if isPassed && privacy == vocabulary.MaybeSecret && key != "key" {
			key = strings.ToUpper(key)
		}
		isSecret := privacy == vocabulary.Secret
		isPart := keyStart > 0 && text[keyStart-1] == '/' // of a benchmark's name, as in "Map/key=int64"
		stops := " \"'`&;,)}"
		switch {
		case isSecret && sign == ':' && at > i+1:
			stops = "\"'`" // a header, whose value has spaces
		case isSecret:
			stops = " \"'`&;"
		case isPart && privacy != vocabulary.Personal:
			continue
		case isPart:
			stops += "/"
		case privacy == vocabulary.Personal && sign == ':' && at < len(text) && isUpper(text[at]):
			stops = "\"'`,;<(" // a person's whole name
		case sign == ':' && !isQuote(text[i-1]):
			key = strings.ToLower(key) // a heading, not a variable
		}
		start, end := valueAt(text, at, stops)
		e.replace(start, end, judge(key, text[start:end]))
		// A value may hold further assignments, but a long one is not searched once for each.
		if end-start > longestValue {
			i = end
		}
	}
	return e.String()
}

const longestValue = 1024

// hideAfterScheme hides what follows "Bearer".
func hideAfterScheme(text string) string {
	e := editor{text: text}
	for at := 0; ; {
		i := strings.Index(text[at:], "earer ")
		if i < 0 {
			return e.String()
		}
		at += i + len("earer ")
		end := endBefore(text, at, " \"'`")
		if strings.HasSuffix(strings.ToLower(text[max(0, at-len("bearer ")):at]), "bearer ") && !isPlain(text[at:end]) {
			e.replace(at, end, credential)
		}
	}
}

// hideInSQL hides the string after PASSWORD or IDENTIFIED BY.
func hideInSQL(text string) string {
	e := editor{text: text}
	for i := 1; i < len(text); i++ {
		if text[i] != '\'' || text[i-1] != ' ' || i < e.done {
			continue
		}
		before := strings.ToLower(text[max(0, i-len("identified by ")):i])
		if strings.HasSuffix(before, " password ") || before == "identified by " {
			e.replace(i+1, endBefore(text, i+1, "'"), credential)
		}
	}
	return e.String()
}

// hidePasswords hides the arguments that are passwords by their shape, or by the program that gets them.
func hidePasswords(text string) string {
	if !strings.ContainsAny(text, "!@|") {
		return text
	}
	e := editor{text: text}
	readsPassword := strings.Contains(text, "| sudo -S") || strings.Contains(text, "--password-stdin")
	previous := ""
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = endBefore(text, start, " \"'`<;")
		word := text[start:end]
		if word == "" {
			continue
		}
		isLogin := strings.HasPrefix(text, "sqlplus ") && strings.Contains(word, "/") && strings.Contains(word, "@")
		if previous != "" && looksLikePassword(word) || readsPassword && previous == "echo" || isLogin {
			e.replace(start, end, credential)
		}
		previous = word
	}
	return e.String()
}

// looksLikePassword reports whether a word is what a password policy asks for: both cases, a digit and a sign.
func looksLikePassword(word string) bool {
	const shortest = 8
	at := strings.IndexByte(word, '@')
	hasSign := strings.Contains(word, "!") || at >= 0 && at+1 < len(word) && isLower(word[at+1])
	hasBothCases := word != strings.ToLower(word) && word != strings.ToUpper(word)
	return len(word) >= shortest && hasSign && hasBothCases && strings.ContainsAny(word, "0123456789") &&
		!strings.ContainsAny(word, "/.:=<>()[]{}")
}

// hideTokens hides the keys that are known by their shape.
func hideTokens(text string) string {
	const shortest = 16
	if len(text) < shortest {
		return text
	}
	e := editor{text: text}
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = runEnd(text, start, isNamePart)
		word := text[start:end]
		if len(word) < shortest {
			continue
		}
		isArgument := start > 0 && (text[start-1] == ' ' || text[start-1] == '=' || isQuote(text[start-1]))
		if hasTokenPrefix(word) || isArgument && looksRandom(word) {
			e.replace(start, end, credential)
		}
	}
	return e.String()
}

func hasTokenPrefix(word string) bool {
	// Searching the list for the word's first letters spares nearly every word the loop.
	if !strings.Contains(string(vocabulary.TokenPrefixes), word[:3]) {
		return false
	}
	for _, prefix := range vocabulary.TokenPrefixes.Words() {
		rest, ok := strings.CutPrefix(word, prefix)
		if ok && (rest != strings.ToLower(rest) || looksRandom(rest) ||
			strings.Count(rest, "_")+strings.Count(rest, "-") == 0) {
			return true
		}
	}
	return false
}

// looksRandom reports whether a long word changes between capitals, small letters and digits more
// often than a name does. The full hash of a commit does not count.
func looksRandom(word string) bool {
	const shortest, commitLength = 20, 40
	isHex := strings.Trim(word, "0123456789abcdef") == ""
	if len(word) < shortest || strings.HasPrefix(word, "_Z") || isHex && len(word) == commitLength {
		return false
	}
	changes := 0
	for i := 1; i < len(word); i++ {
		before, b := word[i-1], word[i]
		if isLower(before) && isUpper(b) || isLetter(before) && isDigit(b) || isDigit(before) && isLetter(b) {
			changes++
		}
	}
	return isHex && changes > 2 || 10*changes >= 3*len(word) && strings.ContainsAny(word, "0123456789")
}
