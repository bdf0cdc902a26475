package privacy

import (
	"path"
	"strings"

	"benchbook/generator/vocabulary"
)

// A client is some programs whose one-letter options take something private.
type client struct {
	programs           vocabulary.List
	secrets, personals string // the letters
}

var clients = [...]client{
	{programs: " mysql mariadb mysqlslap mysqldump mysqladmin ", secrets: "p", personals: "hu"},
	{programs: " psql pgbench pg_dump pg_restore ", personals: "hU"},
	{programs: " redis-cli redis-benchmark valkey-cli valkey-benchmark memtier_benchmark ", secrets: "a", personals: "hs"},
	{programs: " mongo mongosh mongodump mongorestore cqlsh sshpass login ", secrets: "p", personals: "hu"},
	{programs: " sqlcmd bcp mosquitto_pub mosquitto_sub ", secrets: "P", personals: "SUhu"},
	{programs: " clickhouse-client clickhouse-benchmark ", personals: "hu"},
	{programs: " curl ", secrets: "ubU"},
	{programs: " ab ", secrets: "ACP"},
	{programs: " hey oha http https xh ", secrets: "a"},
	{programs: " zip unzip ", secrets: "P"},
	{programs: " 7z 7za rar unrar ", secrets: "p"},
	{programs: " openssl ", secrets: "kK"},
	{programs: " iperf iperf3 ", personals: "c"},
	{programs: " netperf mpirun mpiexec ", personals: "H"},
	{programs: " srun sbatch ", personals: "w"},
	{programs: " ldapsearch ", secrets: "w", personals: "h"},
	{programs: " smbclient ", secrets: "U"},
	// These take a host as their first operand.
	{programs: remoteShells, personals: "lJ"},
}

const remoteShells vocabulary.List = " ssh mosh nc telnet "

// An optionJudge is a judge of the options of a program. It is given an operand with no option.
type optionJudge func(c client, option, value string) string

func secretOption(c client, option, value string) string {
	name := strings.TrimLeft(option, "-")
	switch {
	case name == "H" && !strings.Contains(c.personals, name):
		return hideHeader(value)
	case len(name) == 1 && strings.Contains(c.secrets, name):
		return credential
	case (name == "u" || strings.HasSuffix(name, "user")) && strings.Contains(value, ":"):
		return credential
	case len(name) > 1 && !strings.HasPrefix(name, "no-"):
		return secretValue(strings.ToUpper(name), value)
	}
	return value
}

func personalOption(c client, option, value string) string {
	name := strings.TrimLeft(option, "-")
	switch {
	case vocabulary.PublicHosts.Has(value) || value == credential || value == someEmail:
		return value
	case name == "":
		return someHost
	case len(name) == 1 && strings.Contains(c.personals, name):
		return Omitted
	case name == "server" && !isPlain(value):
		return Omitted
	case len(name) > 1:
		return personalValue(strings.ToLower(name), value)
	}
	return value
}

// hideOptions judges the value of each option of a command line, and the operand of a remote shell.
// An option written --name=value is left to hideAssignments.
func hideOptions(text string, judge optionJudge) string {
	program, _, hasArguments := strings.Cut(text, " ")
	hasOptions := strings.Contains(text, " -") || strings.HasPrefix(text, "-") || strings.Contains(text, "ssh ")
	if !hasArguments || !hasOptions && !remoteShells.Has(program) {
		return text
	}
	e := editor{text: text}
	var c client
	option, wantsHost := "", false
	for at := 0; at < len(text); at++ {
		if text[at] == ' ' || option == "" && isQuote(text[at]) {
			continue
		}
		start, end := valueAt(text, at, " \"'`")
		word := text[start:end]
		switch {
		case strings.HasPrefix(word, "-") && start == at && strings.Trim(word, "-") != "":
			option = word
			end-- // a quote that ends it starts its value
			if takesAttached(c, word) {
				start, end = valueAt(text, at+2, " \"'`")
				e.replace(start, end, judge(c, word[:2], text[start:end]))
				option = ""
			} else if strings.Contains(word, "=") {
				option = ""
			} else if last := word[len(word)-1:]; word[1] != '-' && len(word) < 6 && strings.Contains(c.secrets, last) {
				option = "-" + last // the last of several, as in -sSu
			}
		case option != "" && !(wantsHost && isSwitch(option)):
			hidden := judge(c, option, word)
			e.replace(start, end, hidden)
			option = ""
			// What is quoted may be a command of its own, as after sh -c.
			if hidden == word && start > at {
				end = at
			} else if found, ok := findClient(word); ok {
				c = found
			}
		case wantsHost:
			e.replace(start, end, judge(c, "", word))
			option, wantsHost = "", false
		default:
			if found, ok := findClient(word); ok {
				c, wantsHost = found, found.programs == remoteShells && isCommandStart(text[:at])
			}
		}
		at = max(at, end)
	}
	return e.String()
}

// takesAttached reports whether a word is a private option with its value, as in -psecret.
func takesAttached(c client, word string) bool {
	return len(word) > 2 && strings.IndexByte(c.secrets+c.personals, word[1]) >= 0
}

// isSwitch reports whether an option of a remote shell has no value.
func isSwitch(option string) bool { return strings.Trim(option, "-46ACNTnqtvx") == "" }

// isCommandStart tells the program "ssh" from the word in "copy over ssh twice".
func isCommandStart(before string) bool {
	before = strings.TrimRight(before, " ")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "|;&'\"") || strings.HasPrefix(before, "sshpass")
}

func findClient(word string) (client, bool) {
	program := strings.TrimSuffix(path.Base(word), ".exe")
	for _, c := range clients {
		if c.programs.Has(program) {
			return c, true
		}
	}
	return client{}, false
}
