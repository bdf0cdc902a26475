package trend

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A version is a name, numbers, and what follows them: "go", 1.21 and "rc2".
type version struct {
	name    string
	numbers []int
	stage   int // -1 before the release of those numbers, and 1 after it
	suffix  string
	serial  int // the first number in the suffix
}

var versionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\D*)(\d{1,18}(?:\.\d{1,18})*)` +
		`(?:([-+._~ ]\D*|a|b|rc|alpha|beta|pre|dev)(\d{0,18})([-+._].*)?)?$`)
})

func parseVersion(text string) (v version, ok bool) {
	match := versionPattern().FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return v, false
	}
	v.name, v.suffix = strings.TrimSuffix(match[1], "v"), strings.Trim(match[3], "-._~ ")
	for part := range strings.SplitSeq(match[2], ".") {
		n, _ := strconv.Atoi(part)
		v.numbers = append(v.numbers, n)
	}
	for len(v.numbers) > 0 && v.numbers[len(v.numbers)-1] == 0 {
		v.numbers = v.numbers[:len(v.numbers)-1]
	}
	v.serial, _ = strconv.Atoi(match[4])
	switch {
	case match[3] == "":
	case v.suffix == "", v.suffix == "post", v.suffix[0] == '+': // as in git describe's v1.2-14-gabc
		v.stage = 1
	default:
		v.stage = -1
	}
	return v, true
}

// shareName keeps hashes, which may look like versions one by one, from being sorted as such.
func shareName(versions []version) bool {
	return !slices.ContainsFunc(versions, func(v version) bool { return v.name != versions[0].name })
}

func (v version) lacksYear() bool { return len(v.numbers) == 0 || v.numbers[0] < 1900 }

func (a version) compare(b version) int {
	return cmp.Or(slices.Compare(a.numbers, b.numbers), a.stage-b.stage,
		strings.Compare(a.suffix, b.suffix), cmp.Compare(a.serial, b.serial))
}

// maxMinorGap is the most releases that a list of versions is taken to skip.
const maxMinorGap = 5

// countsInMinors reports whether decimals such as 3.9 and 3.11 count up after the point, as
// versions do. It takes them in order as versions.
func countsInMinors(labels []string) bool {
	padded, dense := false, true
	lastMajor, lastMinor := "", 0
	for _, label := range labels {
		major, digits, _ := strings.Cut(label, ".")
		if len(digits) > 1 && digits[0] == '0' {
			return false // 0.05
		}
		minor, _ := strconv.Atoi(digits)
		padded = padded || minor > 0 && minor%10 == 0 // nobody writes the number 3.10 beside 3.9
		dense = dense && (major != lastMajor || minor-lastMinor <= maxMinorGap)
		lastMajor, lastMinor = major, minor
	}
	return padded || dense
}
