package trend

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A Point is a place in history: one value of the dimension that a trend is over.
type Point struct {
	Label   string
	Commit  string    // in full, where Label is short for it
	Date    time.Time // zero if unknown
	Depth   int       // how many commits lead up to it, which orders those of one date
	Subject string
	// Annotation is the author's remark on it.
	Annotation string
}

// sortPoints orders dates, versions and numbers as such, and anything else by its date if each
// has one. Otherwise the points stay as they are. Only among versions does 1.10 follow 1.9.
func sortPoints(points []*Point, areVersions bool) {
	if dates := parseDates(labelsOf(points)); dates != nil {
		sortBy(points, dates, time.Time.Compare)
	} else if numbers := parseAll(labelsOf(points), parseNumber); numbers != nil && !areVersions {
		sortBy(points, numbers, cmp.Compare[float64])
	} else if versions := parseAll(labelsOf(points), parseVersion); versions != nil && shareName(versions) {
		sortBy(points, versions, version.compare)
	} else if !slices.ContainsFunc(points, func(p *Point) bool { return p.Date.IsZero() }) {
		slices.SortStableFunc(points, func(a, b *Point) int { return cmp.Or(a.Date.Compare(b.Date), a.Depth-b.Depth) })
	}
}

func labelsOf(points []*Point) []string {
	labels := make([]string, len(points))
	for i, p := range points {
		labels[i] = p.Label
	}
	return labels
}

func sortBy[K any](points []*Point, keys []K, compare func(a, b K) int) {
	keyOf := make(map[*Point]K, len(points))
	for i, p := range points {
		keyOf[p] = keys[i]
	}
	slices.SortStableFunc(points, func(a, b *Point) int { return compare(keyOf[a], keyOf[b]) })
}

// parseAll returns nil unless every text parses.
func parseAll[K any](texts []string, parse func(string) (K, bool)) (keys []K) {
	for _, text := range texts {
		key, ok := parse(text)
		if !ok {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && !math.IsNaN(v)
}

var dateLayouts = []string{
	time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05", "2006-01-02 15:04", "2006-01-02T15:04",
	"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 -0700", "2006-01-02T15:04:05-0700", "2006-1-2", "2006/1/2",
	"Mon Jan 2 15:04:05 2006 -0700", time.UnixDate, time.RFC1123, time.RFC1123Z,
	"2 Jan 2006", "2 January 2006", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "2-Jan-2006", "2-Jan-06", "Jan 2006", "January 2006",
}

// ParseDate reads a date in any layout that leaves no doubt about day and month.
func ParseDate(text string) (time.Time, bool) {
	for _, layout := range dateLayouts {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// parseDates reads a column of dates, or returns nil. Where day and month could be either way
// round, it takes the reading that packs the dates closest together.
func parseDates(texts []string) []time.Time {
	if dates := parseAll(texts, ParseDate); dates != nil {
		return dates
	}
	var best []time.Time
	span := func(dates []time.Time) time.Duration {
		return slices.MaxFunc(dates, time.Time.Compare).Sub(slices.MinFunc(dates, time.Time.Compare))
	}
	for _, day := range []string{"1/2/2006", "2/1/2006", "1/2/06", "2/1/06", "2.1.2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05"} {
			dates := parseAll(texts, func(text string) (time.Time, bool) {
				date, err := time.Parse(day+clock, text)
				return date, err == nil
			})
			if dates != nil && (best == nil || span(dates) < span(best)) {
				best = dates
			}
		}
	}
	return best
}

// A version is a name, numbers, and what follows them: "go", 1.21 and "rc2".
type version struct {
	name    string
	numbers []int
	stage   int // -1 before the release of those numbers, and 1 after it
	suffix  string
	serial  int // the first number in the suffix
}

var versionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\D*)(\d{1,18}(?:\.\d{1,18})*)(?:([-+._~ ]\D*|a|b|rc|alpha|beta|pre|dev)(\d{0,18})([-+._].*)?)?$`)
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

func (a version) compare(b version) int {
	return cmp.Or(slices.Compare(a.numbers, b.numbers), a.stage-b.stage, strings.Compare(a.suffix, b.suffix), cmp.Compare(a.serial, b.serial))
}
