package trend

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
)

// A writtenDate is a date whose numbers have yet to be told apart as day, month and year.
type writtenDate struct {
	numbers []string
	month   time.Month    // 0 unless it is named
	clock   time.Duration // since midnight
	zone    *time.Location
}

// A fieldOrder is a way to read a date's numbers.
type fieldOrder int

const (
	dayFirst fieldOrder = iota
	monthFirst
	yearFirst
)

var (
	// The groups are the hour, minute, second, half of the day and offset from UTC.
	clockPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^|t|at |[^\da-z])(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?` +
			`[\s\x{a0}\x{202f}]*(?:([ap])\.?m\b\.?)?` +
			`\s*(?:z\b|utc?\b|gmt\b)?\s*([+-]\d\d?(?::?\d\d)?)?\s*(?:[a-z]{1,3}t\b|utc\b|\(.*\))?`)
	})
	// A file's name has no colons: 20260331T120000Z, 2026-03-31_12-00-00.
	compactPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d{4})[-_.]?(\d\d)[-_.]?(\d\d)[t_ -](\d\d)[-_.]?(\d\d)[-_.]?(\d\d)?z?$`)
	})
	// git puts the year between the clock and its zone.
	lateZonePattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(:\d\d)( \d{4})( [+-]\d{4})$`)
	})
	// The year has four digits, so that this is not a version. The groups are what stands around the date.
	labelledPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\D*)(?:\d\d?[-_./]\d\d?[-_./]\d{4}|\d{4}[-_./]\d\d?[-_./]\d\d?)(\D*)$`)
	})
	tokenPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\d+)(?:st|nd|rd|th)?|[a-zà-ÿ]+`)
	})
)

var asMonths = strings.NewReplacer("q1", " jan ", "q2", " apr ", "q3", " jul ", "q4", " oct ")

// splitDate takes a date apart, and reports whether it has the look of one.
func splitDate(text string) (w writtenDate, ok bool) {
	text = lateZonePattern().ReplaceAllString(asMonths.Replace(strings.ToLower(text)), "$1$3$2")
	if m := compactPattern().FindStringSubmatch(text); m != nil {
		text = strings.Join(m[1:4], "-") + " " + m[4] + ":" + m[5] + ":" + cmp.Or(m[6], "00")
	}
	w.zone = time.UTC
	if m := clockPattern().FindStringSubmatch(text); m != nil {
		w.setClock(m[1], m[2], m[3], m[4], m[5])
		text = strings.Replace(text, m[0], " ", 1)
	}
	for _, m := range tokenPattern().FindAllStringSubmatch(text, -1) {
		if m[1] != "" {
			w.numbers = append(w.numbers, m[1])
		} else if month := abbreviated(m[0], time.January, time.December); month > 0 && w.month == 0 {
			w.month = month
		} else if abbreviated(m[0], time.Sunday, time.Saturday) < 0 {
			return w, false
		}
	}
	fields := len(w.numbers) + min(1, int(w.month))
	return w, fields == 2 || fields == 3
}

// abbreviated returns the month or weekday whose name starts with a word, or -1.
func abbreviated[T interface {
	~int
	String() string
}](word string, first, last T) T {
	for v := first; v <= last && len(word) >= 3; v++ {
		if strings.HasPrefix(strings.ToLower(v.String()), word) {
			return v
		}
	}
	return -1
}

func (w *writtenDate) setClock(hour, minute, second, half, offset string) {
	hours := atoi(hour)
	switch half {
	case "a":
		hours %= 12
	case "p":
		hours = hours%12 + 12
	}
	seconds, _ := time.ParseDuration(strings.Replace(cmp.Or(second, "0"), ",", ".", 1) + "s")
	w.clock = time.Duration(hours*60+atoi(minute))*time.Minute + seconds
	if offset != "" {
		east := atoi(strings.Replace(offset, ":", "", 1))
		if len(offset) <= len("+01") {
			east *= 100
		}
		w.zone = time.FixedZone("", east/100*3600+east%100*60)
	}
}

// atoi is for text that a pattern has shown to be digits.
func atoi(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// fields returns the year, month and day as written. A year of four digits or a month's name
// overrules the order. A date of two fields is a month.
func (w writtenDate) fields(order fieldOrder) (year, month, day string) {
	n := w.numbers
	named := strconv.Itoa(int(w.month))
	if len(n[0]) == 4 {
		order = yearFirst
	} else if len(n[len(n)-1]) == 4 && order == yearFirst {
		order = dayFirst
	}
	switch {
	case len(n) == 1:
		return n[0], named, "1"
	case w.month != 0 && order == yearFirst:
		return n[0], named, n[1]
	case w.month != 0:
		return n[1], named, n[0]
	case len(n) == 2 && order == yearFirst:
		return n[0], n[1], "1"
	case len(n) == 2:
		return n[1], n[0], "1"
	case order == yearFirst:
		return n[0], n[1], n[2]
	case order == monthFirst:
		return n[2], n[0], n[1]
	}
	return n[2], n[1], n[0]
}

// read returns the date, if there is one with its numbers in that order.
func (w writtenDate) read(order fieldOrder) (time.Time, bool) {
	year, month, day := w.fields(order)
	layout := "2006 1 2"
	// In "Mar 26" and "03/26", two digits are as likely a day as a year.
	if len(year) == 2 && len(w.numbers)+min(1, int(w.month)) == 3 {
		layout = "06 1 2"
	}
	date, err := time.ParseInLocation(layout, year+" "+month+" "+day, w.zone)
	return date.Add(w.clock), err == nil && date.Year() > 1900 && date.Year() < 2200
}

// ParseDate reads a date that leaves no doubt about day, month and year.
func ParseDate(text string) (time.Time, bool) {
	w, ok := splitDate(text)
	if !ok {
		return time.Time{}, false
	}
	readings := readingsOf([]writtenDate{w})
	differs := func(r []time.Time) bool { return !r[0].Equal(readings[0][0]) }
	if len(readings) == 0 || slices.ContainsFunc(readings, differs) {
		return time.Time{}, false
	}
	return readings[0][0], true
}

// readingsOf returns the dates for each order that suits them all, the shortest span first.
func readingsOf(written []writtenDate) (readings [][]time.Time) {
	for _, order := range []fieldOrder{dayFirst, monthFirst, yearFirst} {
		if dates := parseAll(written, func(w writtenDate) (time.Time, bool) { return w.read(order) }); dates != nil {
			readings = append(readings, dates)
		}
	}
	slices.SortStableFunc(readings, func(a, b []time.Time) int { return cmp.Compare(span(a), span(b)) })
	return readings
}

// parseDates reads a column of dates, given in the order of the file. It returns neither dates nor
// an error for a column of something else.
func parseDates(column string, texts []string) ([]time.Time, error) {
	if dates := parseAll(texts, parseISO); dates != nil {
		return dates, nil
	}
	texts = withCenturies(withoutSharedWords(texts))
	if separated := separateFields(texts); separated != nil {
		texts = separated
	}
	var written []writtenDate
	var others []string
	for _, text := range texts {
		if w, ok := splitDate(text); ok && w.isPossible() {
			written = append(written, w)
		} else if others = append(others, text); 2*len(others) >= len(texts) {
			return nil, nil
		}
	}
	if others != nil {
		return nil, notADate(column, others[0])
	}
	readings := readingsOf(written)
	if readings == nil {
		return nil, diag.Position{}.Errorf("%s has some dates with the day first and some with the month first", column).
			WithHint("write each date as 2026-03-31")
	}
	best := readings[0]
	for _, rival := range readings[1:] {
		switch {
		case slices.Equal(ranking(best, time.Time.Compare), ranking(rival, time.Time.Compare)):
		case span(rival)-span(best) > 2*year: // it takes the days for years
		case fileFavours(best, rival, texts):
		case fileFavours(rival, best, texts):
			best = rival
		default:
			return nil, ambiguous(column, texts, best, rival)
		}
	}
	return best, nil
}

// parseISO spares the commonest spellings the search for their parts.
func parseISO(text string) (time.Time, bool) {
	for _, layout := range [...]string{time.RFC3339, time.DateOnly, time.DateTime} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	return time.Time{}, false
}

// withoutSharedWords leaves the dates of labels such as "nightly-03-31-2026.json".
func withoutSharedWords(texts []string) []string {
	match := labelledPattern().FindStringSubmatch(texts[0])
	if _, isDate := splitDate(texts[0]); isDate || match == nil {
		return texts
	}
	bare := parseAll(texts, func(text string) (string, bool) {
		text, hasPrefix := strings.CutPrefix(text, match[1])
		text, hasSuffix := strings.CutSuffix(text, match[2])
		return text, hasPrefix && hasSuffix
	})
	if bare == nil {
		return texts
	}
	return bare
}

// withCenturies writes out a spreadsheet's "Mar-26", if as months those leave no long gap.
func withCenturies(texts []string) []string {
	months := parseAll(texts, func(text string) (time.Time, bool) {
		month, err := time.Parse("Jan-06", strings.Replace(text, " '", "-", 1))
		return month, err == nil
	})
	if months == nil || longestGap(months) > year/3 {
		return texts
	}
	return slice.Map(months, func(month time.Time) string { return month.Format("Jan 2006") })
}

const year = 366 * 24 * time.Hour

func (w writtenDate) isPossible() bool { return readingsOf([]writtenDate{w}) != nil }

// fileFavours reports whether the file is in order by one reading and not by another. A file that
// is sorted as text is in order by chance, so there the reading must also leave no longer gap.
func fileFavours(reading, rival []time.Time, texts []string) bool {
	if turns(texts, strings.Compare) == 0 && longestGap(reading) > longestGap(rival) {
		return false
	}
	return clearlyFewer(turns(reading, time.Time.Compare), turns(rival, time.Time.Compare))
}

func ambiguous(column string, texts []string, a, b []time.Time) error {
	i := 0
	for a[i].Equal(b[i]) {
		i++
	}
	const layout = "2 January 2006"
	return diag.Position{}.Errorf("the order of the results is ambiguous: %s %q may be %s or %s",
		column, texts[i], a[i].Format(layout), b[i].Format(layout)).
		WithHint("write each date as 2026-03-31, or put the rows in order of time")
}

func span(dates []time.Time) time.Duration {
	return slices.MaxFunc(dates, time.Time.Compare).Sub(slices.MinFunc(dates, time.Time.Compare))
}

func longestGap(dates []time.Time) (longest time.Duration) {
	dates = slices.SortedFunc(slices.Values(dates), time.Time.Compare)
	for i := 1; i < len(dates); i++ {
		longest = max(longest, dates[i].Sub(dates[i-1]))
	}
	return longest
}

// separateFields puts marks into dates such as 310326 and 03312026. It returns nil for anything
// else, and for those that start with their century, which sort as numbers.
func separateFields(texts []string) []string {
	if !slices.ContainsFunc(texts, func(text string) bool { return !strings.HasPrefix(text, "20") }) {
		return nil
	}
	return parseAll(texts, func(text string) (string, bool) {
		if len(text)%2 == 1 {
			text = "0" + text // which a spreadsheet drops
		}
		if len(text) != 6 && len(text) != 8 || strings.Trim(text, "0123456789") != "" {
			return "", false
		}
		text = text[:2] + "-" + text[2:4] + "-" + text[4:]
		w, _ := splitDate(text)
		return text, w.isPossible()
	})
}

// parseSerialDate reads a date that is one number: 20260331, a spreadsheet's days since 1900, or
// seconds since 1970, or a thousandth, millionth or billionth of one.
func parseSerialDate(text string) (time.Time, bool) {
	for _, layout := range []string{"20060102", "20060102150405"} {
		if date, err := time.Parse(layout, text); err == nil {
			return date, true
		}
	}
	v, _ := dataset.ParseLabel(text)
	switch {
	case v > 30_000 && v < 80_000:
		const daysTo1970 = 25569
		v = (v - daysTo1970) * 86400
	case v < 1e8 || v > 1e19:
		return time.Time{}, false
	}
	for v > 1e11 {
		v /= 1000
	}
	return time.UnixMicro(int64(v * 1e6)).UTC(), true
}
