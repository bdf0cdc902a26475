package vocabulary

import "strings"

// A Privacy says what the name of a column, field, option or variable gives away about its values.
type Privacy int8

const (
	Open        Privacy = iota
	MaybeSecret         // a credential unless the value is a plain word: "key", "auth"
	Secret              // a credential
	Personal            // a person, a host or a place on the build machine
)

const (
	secrets List = " password passwd pwd pw passphrase passcode secret secrets credential credentials creds apikey " +
		"authorization bearer cookie cookies jwt dsn otp webhook "
	secretEndings List = " password passwd secret apikey accesskey authtoken jsessionid sessid "
	maybeSecrets  List = " key token auth pass sig signature session sessionid sid pat pin authenticate "
	// keyKinds make a credential of the "key" or "token" after them.
	keyKinds List = " api access private secret auth license licence ssh signing encryption account " +
		"client master app " +
		"subscription refresh session security bearer oauth csrf bot github gh gitlab npm slack vault hf " +
		"ci job deploy admin service "
	// wrappers may follow a name without changing what it is of: "host_name", "access_key_id".
	wrappers List = " name names id value string str hash address addr base64 b64 pem "

	people List = " user username login author committer owner email mail operator tester reviewer " +
		"maintainer assignee " +
		"authors emails pusher actor submitter person employee contact phone whoami logname by "
	addresses      = Hosts + " hosts ip ipv4 ipv6 mac computer pod address "
	folders   List = " cwd pwd workdir workspace homedir home dir directory folder jvmargs "
)

// PrivacyOf says what the values of a name are. Its last noun decides, so "password_length" is open.
func PrivacyOf(name string) Privacy {
	// Most keys in benchmarks' names are settings, and a name has many.
	if Settings.Has(name) {
		return Open
	}
	all := Split(name)
	words := all
	for len(words) > 1 && words.EndIn(wrappers) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return Open
	}
	last, before := words[len(words)-1], words[:len(words)-1]
	switch {
	case secrets.Has(last), hasEnding(last, secretEndings):
		return Secret
	case words.EndIn(" key token ") && before.EndIn(keyKinds), all.Are(" connectionstring "):
		return Secret
	case maybeSecrets.Has(last), before.Any(secrets) && !words.EndIn(Descriptions+" scheme "):
		return MaybeSecret
	case last == "by" && !before.EndIn(Actions):
		return Open
	case words.EndIn(people + addresses + folders), before.Any(" author committer "), all.Are(Hosts + " firstname lastname "):
		return Personal
	}
	return Open
}

// IsIncidental reports whether a name is of something that may change from one run to the next
// without the run being of anything else, as a CI job's host and token do.
func IsIncidental(name string) bool {
	leaf := name[strings.LastIndexByte(name, '.')+1:]
	isLogin := (Hosts + " user username cwd jvmargs token ").Names(leaf) || strings.HasPrefix(name, "env.")
	return isLogin || PrivacyOf(name) == Secret
}

func hasEnding(word string, endings List) bool {
	for ending := range strings.FieldsSeq(string(endings)) {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// Descriptions name what is worth publishing even where it is the same for every result.
const Descriptions = Benchmarks + Circumstances + Alternatives + Settings + Amounts + Releases + Clocks +
	" package pkg module class type kind mode model dataset data input workload scenario suite group category " +
	"operation op codec format protocol precision dtype quantization distribution pattern strategy policy layout " +
	"language lang framework tool harness program db database device kernel memory ram cache vm jdk jvm gc go " +
	"python java rust cc cxx flags cflags cxxflags ldflags rustflags opt target profile event unit metric " +
	"label title subject status file endpoint route url omp gomaxprocs gogc godebug goexperiment goamd64 "

// Words for the parts of paths and addresses.
const (
	// SystemRoots start paths that are the same on every machine.
	SystemRoots List = " bin sbin lib lib64 dev proc sys "
	// Roots start a path of a file system, and seldom a route of a web server.
	Roots List = " home root srv opt var mnt tmp usr etc private volumes scratch nfs gpfs lustre afs net nix " +
		"workspace workspaces work builds build __w jenkins runner cygdrive "
	// CodeFolders mark a path of a file system wherever they stand.
	CodeFolders List = " bin src build target lib obj out release debug venv site-packages node_modules "
	// CommonFolders say what was run, and nothing of whose machine it was.
	CommonFolders = baselines + candidates + MainBranches + CodeFolders + SystemRoots +
		" usr local opt tmp etc include share libexec v rc x86 linux gnu amd64 arm64 aarch64 homebrew " +
		"gcc clang llvm go python pypy node jdk java jvm openjdk ruby rust pgo lto fast slow "
	FileExtensions List = " c cc cpp h hpp go rs py rb java jar cs dll exe so a o sh sql csv tsv txt log bin dat db " +
		"parquet gguf onnx pt toml yaml yml conf gz zst xz tar ts mjs "
	// Routes name a column that holds the paths of URLs.
	Routes      List = " route endpoint url uri request "
	HTTPMethods List = " get head post put patch delete options "
	// PlainHeaders are the HTTP headers that hold no credential.
	PlainHeaders List = " content-type content-encoding content-length accept accept-encoding accept-language " +
		"connection cache-control range transfer-encoding user-agent "

	// Nodes name a column whose values may be hosts, or else kinds of machine or program.
	Nodes List = " server node machine runner agent instance worker box target client endpoint cluster system peer " +
		"vm replica master slave rig sut dut "
	// Sites are parts of a host's name, and seldom of a product's.
	Sites List = " prod production staging stg qa uat dev corp srv ip db web build builder ci bench box host lab ws "
	// PersonalComputers end the name that a computer takes from its owner.
	PersonalComputers List = " macbook mbp imac laptop desktop thinkpad workstation pc "

	PrivateDomains List = " corp internal intranet intra local localdomain lan example svc "
	// Forges start the host of a company's own code, as in "git.acme.com/team/app".
	Forges        List = " git gitlab github gitea bitbucket gerrit stash code scm ghe "
	PublicDomains List = " com net org io dev cloud ai edu gov co uk de fr cn jp ru se nl ch ca au br it es eu "
	// PackageRoots start names of code that end like a domain: "java.net", "jdk.internal".
	PackageRoots List = " java javax jdk sun scala kotlin com org net io system self this threading std "
	// PublicHosts give nothing away.
	PublicHosts List = " localhost 127.0.0.1 0.0.0.0 [::1] ::1 github.com gitlab.com codeberg.org example.com "
	// TokenPrefixes start the keys that well-known services issue.
	TokenPrefixes List = " ghp_ gho_ ghs_ ghu_ github_pat_ glpat- sk- sk_live_ sk_test_ rk_live_ xoxb- xoxp- xoxa- " +
		"AKIA ASIA AIza eyJ hf_ npm_ pypi- "
)
