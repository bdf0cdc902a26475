package privacy

import (
	"math/bits"
	"path"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// A word is a part of a command line. Nothing tells a password or a host from any other word, so one
// that is not known to be harmless is doubtful, and is published only to tell commands apart.
type word struct {
	start, end int
	isOption   bool
	isDoubtful bool
}

// A command is a text, already filtered, with its words.
type command struct {
	text  string
	words []word
}

func (c command) word(i int) string { return c.text[c.words[i].start:c.words[i].end] }

// with returns the text with only the doubtful words that are let in.
func (c command) with(admitted map[string]bool) string {
	e := editor{text: c.text}
	for i, w := range c.words {
		if w.isDoubtful && !admitted[c.word(i)] {
			e.replace(w.start, w.end, Omitted)
		}
	}
	return e.String()
}

// parse returns the words of a filtered value if it is a command or a path, and otherwise none.
func (c Column) parse(text string) command {
	s := scanner{command: command{text: text}, wantsProgram: true}
	switch {
	case !c.screensCommands || text == "" || text == Hidden:
	case strings.Contains(text, " ") && (c.holdsCommands || looksLikeCommand(text)):
		s.scan()
	case text[0] == '/' && !c.holdsRoutes && !isRoute(text), strings.HasPrefix(text, "../../"):
		s.addPath(0, len(text))
	}
	return s.command
}

// looksLikeCommand tells "./app fast" and "app -j 4" from "parse a large file".
func looksLikeCommand(text string) bool {
	first, rest, _ := strings.Cut(strings.TrimLeft(text, `"'`), " ")
	if name, _, isSetting := strings.Cut(first, "="); isSetting {
		return isVariable(name) && strings.ContainsAny(rest, "/ ") && looksLikeCommand(rest)
	}
	if first == "" {
		return false
	}
	folder, _, hasFolder := strings.Cut(strings.ReplaceAll(first, `\`, "/"), "/")
	isPath := hasFolder && (folder == "" && !isRoute(first) || folder == "." || folder == ".." || folder == "~" ||
		folder == Omitted || vocabulary.CodeFolders.Has(folder))
	if isPath || strings.HasSuffix(first, ".exe") || strings.HasSuffix(first, ".sh") {
		return true
	}
	if !isLower(first[0]) {
		return false
	}
	second, _, _ := strings.Cut(rest, " ")
	_, isClient := findClient(first)
	runsFile := (vocabulary.Interpreters + vocabulary.Launchers).Has(programName(first)) &&
		(isFile(second) || strings.Contains(second, "/") || vocabulary.Handovers.Has(second))
	isPiped := strings.Contains(rest, " | ") || strings.Contains(rest, " && ")
	logsIn := isClient && strings.ContainsAny(rest, "*…@:")
	hasAddress := strings.Contains(rest, "://") || strings.Contains(rest, "/dev/null")
	return hasOption(text) || isPiped && vocabulary.LocalPrograms.Has(first) || runsFile || logsIn || hasAddress
}

func hasOption(text string) bool {
	for {
		_, after, ok := strings.Cut(text, " -")
		if !ok || isOption("-"+after[:endBefore(after, 0, " ")]) {
			return ok
		}
		text = after
	}
}

func isOption(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && name != "" && isLetter(name[0])
}

// isRoute reports whether an absolute path is known to be one of a web server, or of any machine.
func isRoute(text string) bool {
	parts := strings.FieldsFunc(text, func(r rune) bool { return r == '/' })
	for i, part := range parts {
		if i < len(parts)-1 && vocabulary.RouteParts.Has(strings.ToLower(part)) || isParameter(part) {
			return true
		}
	}
	return len(parts) < 2
}

// programName returns "python" for "/usr/bin/python3.12".
func programName(word string) string {
	name := strings.TrimSuffix(path.Base(strings.ReplaceAll(word, `\`, "/")), ".exe")
	if vocabulary.LocalPrograms.Has(name) {
		return name
	}
	return strings.TrimRight(name, "0123456789.-")
}

// A scanner cuts a command line into words.
type scanner struct {
	command
	wantsProgram bool
	isLocal      bool   // the program takes nothing private
	option       string // the one before this word
}

func (s *scanner) scan() {
	for at := 0; at < len(s.text); {
		b := s.text[at]
		switch {
		case s.endsCommand(at):
			s.wantsProgram, s.isLocal, s.option = true, false, ""
			fallthrough
		case strings.IndexByte(" \t<>&()", b) >= 0, isQuote(b) && (s.wantsProgram || !startsWord(s.text[:at])):
			// What is quoted for a launcher, as after sh -c, is a command of its own.
			at++
		case isQuote(b):
			start, end := valueAt(s.text, at, "")
			s.add(start, end)
			at = end + 1
		default:
			end := s.wordEnd(at)
			s.add(at, end)
			at = end
		}
	}
}

// endsCommand knows a pipe, a list and a substitution, but not the "&" of "2>&1".
func (s *scanner) endsCommand(at int) bool {
	b, before := s.text[at], s.text[:at]
	isSubstitution := b == '(' && strings.HasSuffix(before, "$")
	return b == '|' || b == ';' || b == '&' && !strings.HasSuffix(before, ">") || isSubstitution
}

// wordEnd lets a word go on through a quoted value, as in --name="a b", and through a URL's query.
func (s *scanner) wordEnd(start int) int {
	end := endBefore(s.text, start+1, " \t\"'`|;<>&()")
	switch {
	case end < len(s.text) && isQuote(s.text[end]) && s.text[end-1] == '=':
		_, end = valueAt(s.text, end, "")
		return min(end+1, len(s.text))
	case strings.Contains(s.text[start:end], "://"):
		return endBefore(s.text, start, " \t\"'`")
	}
	return end
}

func (s *scanner) add(start, end int) {
	text, option := s.text[start:end], s.option
	s.option = ""
	name, _, hasValue := strings.Cut(text, "=")
	switch {
	case hasValue && name != "" && runEnd(name, 0, isNamePart) == len(name):
		s.words = append(s.words, word{start: start, end: start + len(name), isOption: true})
		from, to := valueAt(s.text[:end], start+len(name)+1, "")
		s.addValue(from, to, name)
	case isOption(text) && !strings.Contains(text, " "):
		s.addOption(start, end)
	case s.wantsProgram && !isQuantity(text) && (option == "" || len(s.words) > 1 && !takesAccount(option)):
		name := programName(text)
		s.wantsProgram, s.isLocal = vocabulary.Launchers.Has(name), vocabulary.LocalPrograms.Has(name)
		s.addPath(start, end)
	default:
		s.isLocal = s.isLocal && !vocabulary.Handovers.Has(text)
		// Arguments with no program before them have none to come.
		s.wantsProgram = s.wantsProgram && s.text[0] != '-'
		s.addValue(start, end, option)
	}
}

// takesAccount knows the options of a launcher such as sudo whose value is a user or a group.
func takesAccount(option string) bool { return option == "-u" || option == "-g" || option == "--user" }

// addOption takes "-psecret" for an option and its value, and "-pthread" for an option.
func (s *scanner) addOption(start, end int) {
	const longestGroup = len("-pxv")
	text := s.text[start:end]
	mayHaveValue := strings.IndexByte("pPuUhH", text[1]) >= 0 && (len(text) > longestGroup || text[2:] == Omitted)
	if mayHaveValue && !s.isLocal && (text[2:] == Omitted || !isHarmless(text[1:]) && !isHarmless(text[2:])) {
		s.words = append(s.words, word{start: start, end: start + 2, isOption: true})
		s.addValue(start+2, end, "")
		return
	}
	s.words, s.option = append(s.words, word{start: start, end: end, isOption: true}), text
}

func (s *scanner) addValue(start, end int, option string) {
	text, name := s.text[start:end], vocabulary.Split(option)
	// A "--name" may be a person's, and "--nodes" may list hosts.
	isDescribed := len(option) > 2 && name.EndIn(vocabulary.Choices) && !name.EndIn(" name nodes clients workers ")
	switch {
	case isPath(text):
		s.addPath(start, end)
	case start < end:
		isDoubtful := text == Omitted || !s.isLocal && !isDescribed && !isHarmless(text)
		s.words = append(s.words, word{start: start, end: end, isDoubtful: isDoubtful})
	}
}

// addPath doubts the folders of a path that leaves the project, since they are the machine's.
func (s *scanner) addPath(start, end int) {
	text := s.text[start:end]
	folders, _ := path.Split(strings.TrimRight(text, "/"))
	isOutside := strings.HasPrefix(text, "../../") || strings.HasPrefix(text, "/")
	if len(folders) > 1 && (folders == Omitted+"/" || isOutside && !isHarmless(folders)) {
		s.words = append(s.words, word{start: start, end: start + len(folders) - 1, isDoubtful: true})
		start += len(folders)
	}
	s.words = append(s.words, word{start: start, end: end})
}

// isPath tells "data/acme" and "./acme" from "ann/secret".
func isPath(text string) bool {
	first, _, hasFolder := strings.Cut(strings.ReplaceAll(text, `\`, "/"), "/")
	isOneWord := !strings.ContainsAny(text, " :")
	return hasFolder && isOneWord && (isHarmless(first) || isFile(text) || strings.HasSuffix(text, "/"))
}

func isFile(text string) bool {
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(text), "."))
	if extension == "" || strings.Contains(text, " ") {
		return false
	}
	if (vocabulary.FileExtensions + vocabulary.DataExtensions).Has(extension) {
		return true
	}
	// Any other three letters will do, unless the whole may be a host or a person, as "john.doe" may.
	const endsHost = vocabulary.PublicDomains + vocabulary.PrivateDomains + vocabulary.Sites
	stem := strings.TrimSuffix(text, path.Ext(text))
	return len(extension) == 3 && runEnd(extension, 0, isLetter) == 3 && !endsHost.Has(extension) &&
		strings.ContainsAny(stem, "_-/") && !isLikelyHost(stem)
}

// isHarmless reports whether an argument is a file, a URL or a variable, or is made of ordinary words and numbers.
func isHarmless(text string) bool {
	isURL := strings.Contains(text, "://") && !strings.Contains(text, " ")
	isPlaceholder := strings.HasPrefix(text, "$") || strings.HasPrefix(text, "{") && !strings.ContainsAny(text, " :")
	if isURL || isPlaceholder && isVariable(strings.ToUpper(strings.Trim(text, "${}"))) || isFile(text) {
		return true
	}
	name, _, _ := strings.Cut(text, ":")
	isHeader := vocabulary.PlainHeaders.Has(strings.ToLower(name)) || strings.HasSuffix(text, ": "+credential)
	if isHeader || vocabulary.PublicHosts.Has(name) {
		return true
	}
	return !isLikelyHost(name) && !slices.ContainsFunc(vocabulary.Split(text), isDoubtful)
}

// isDoubtful holds of "hunter2" and "938271", but not of "sort", "avx2", "64k" or "1000000".
func isDoubtful(part string) bool {
	const longestAbbreviation, longestVersion, mostDigits = 2, 3, 4
	if strings.Contains(part, "123") {
		return true
	}
	if digits := runEnd(part, 0, isDigit); digits > 0 {
		n, _ := strconv.ParseUint(part[:digits], 10, 64)
		isRound := len(strings.Trim(part[:digits], "0")) <= mostDigits || bits.OnesCount64(n) == 1
		rest := part[digits:]
		return !isRound || len(rest) > longestAbbreviation && !unit.Parse(rest).Known() && rest[0] != 'x'
	}
	stem := strings.TrimRight(part, "0123456789")
	if stem != part && (len(part)-len(stem) > longestVersion || vocabulary.Nodes.Has(stem)) {
		return true
	}
	return len(stem) > longestAbbreviation && !vocabulary.IsOrdinary(stem) && stem != "localhost"
}
