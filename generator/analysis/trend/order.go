package trend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/vocabulary"
)

// A Point is a place in history: one value of the dimension that a trend is over.
type Point struct {
	Label   string
	Commit  string    // in full, where Label is short for it
	Date    time.Time // zero if unknown
	Depth   int       // how many commits lead up to it; 0 if unknown
	Parent  string    // the hash of the commit before it, if that is known
	Subject string
	// OtherNames says that another tool or an earlier release named the benchmarks of one of its
	// runs, and OwnNames that this one did.
	OtherNames, OwnNames bool
	Imported             bool // one of its runs is from another tool's history
	// Annotation is the author's remark on it.
	Annotation string
}

// sortPoints orders dates, versions and numbers as such, and anything else by its date if each has
// one. It takes points in the order of the file, and reports whether it found a better one.
func sortPoints(points []*Point, over *dataset.Dimension) (sorted bool, err error) {
	labels := labelsOf(points)
	namedDate := slices.Contains(DateNames, dataset.Key(over.Name))
	namedVersion := vocabulary.Releases.In(over.Name)
	numbers := parseAll(labels, dataset.ParseLabel)
	versions := vocabulary.ParseVersions(labels)
	// Among dates, only what starts with its year sorts as a version does: 2026-W05.
	if namedDate && slices.ContainsFunc(versions, vocabulary.Version.LacksYear) {
		versions = nil
	}
	dated := !slices.ContainsFunc(points, func(p *Point) bool { return p.Date.IsZero() })

	var dates []time.Time
	isCompact := namedDate && separateFields(labels) != nil
	if isCompact || numbers == nil && (versions == nil || !namedVersion && !areReleases(labels)) {
		dates, err = parseDates(over.Name, labels)
	}
	switch {
	case dates != nil:
		for i, p := range points {
			p.Date = cmp.Or(p.Date, dates[i])
		}
		sortBy(points, dates, time.Time.Compare)
	case err != nil && !dated:
		return false, err
	case numbers != nil && (versions == nil || !namedVersion && !decimalsAreVersions(labels, numbers, versions)):
		sortBy(points, numbers, cmp.Compare[float64])
	case versions != nil && err == nil:
		sortBy(points, versions, vocabulary.Version.Compare)
	case dated:
		slices.SortStableFunc(points, func(a, b *Point) int { return cmp.Or(a.Date.Compare(b.Date), a.Depth-b.Depth) })
	case namedDate:
		return false, notADate(over.Name, labels[0])
	default:
		return false, nil
	}
	return true, nil
}

// areReleases tells 1.12.25, which is a version, from 01.12.25 and 1.12.2025, which are dates.
func areReleases(labels []string) bool {
	looksLikeDate := func(part string) bool { return len(part) == 4 || len(part) == 2 && part[0] == '0' }
	return !slices.ContainsFunc(labels, func(label string) bool {
		parts := strings.Split(label, ".")
		return len(parts) != 3 || strings.Contains(label, ":") || slices.ContainsFunc(parts, looksLikeDate)
	})
}

// decimalsAreVersions says whether 3.10 follows 3.9 in a column whose name does not tell.
func decimalsAreVersions(labels []string, numbers []float64, versions []vocabulary.Version) bool {
	asVersions, asNumbers := turns(versions, vocabulary.Version.Compare), turns(numbers, cmp.Compare[float64])
	if len(labels) >= MinPoints && clearlyFewer(asVersions, asNumbers) {
		return true
	}
	ordered := slices.Clone(labels)
	sortBy(ordered, versions, vocabulary.Version.Compare)
	return countsInMinors(ordered)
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

// turns counts the neighbours that go against the way that most do, whether that is up or down.
func turns[K any](keys []K, compare func(a, b K) int) int {
	ups, downs := 0, 0
	for i := 1; i < len(keys); i++ {
		switch order := compare(keys[i-1], keys[i]); {
		case order < 0:
			ups++
		case order > 0:
			downs++
		}
	}
	return min(ups, downs)
}

// clearlyFewer allows a file that is in order a few rows that were added late.
func clearlyFewer(turns, others int) bool { return 4*turns < others }

func notADate(column, text string) error {
	return diag.Position{}.Errorf("%s %q is not a date, so the order of the results is unknown", column, text).
		WithHint("write each date as 2026-03-31 or 2026-03-31T12:00:00Z")
}

func labelsOf(points []*Point) []string {
	labels := make([]string, len(points))
	for i, p := range points {
		labels[i] = p.Label
	}
	return labels
}

// ranking returns the indexes of keys, in the keys' order.
func ranking[K any](keys []K, compare func(a, b K) int) []int {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return compare(keys[a], keys[b]) })
	return order
}

func sortBy[T, K any](items []T, keys []K, compare func(a, b K) int) {
	unsorted := slices.Clone(items)
	for i, from := range ranking(keys, compare) {
		items[i] = unsorted[from]
	}
}

// parseAll returns nil unless every text parses.
func parseAll[T, K any](texts []T, parse func(T) (K, bool)) (keys []K) {
	for _, text := range texts {
		key, ok := parse(text)
		if !ok {
			return nil
		}
		keys = append(keys, key)
	}
	return keys
}
