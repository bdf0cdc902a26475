package trend

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"benchbook/generator/dataset"
)

func sortedLabels(column string, labels []string) ([]string, error) {
	var points []*Point
	for _, label := range labels {
		points = append(points, &Point{Label: label})
	}
	_, err := sortPoints(points, &dataset.Dimension{Name: column})
	return labelsOf(points), err
}

func shuffled(labels []string) []string {
	labels = slices.Clone(labels)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
	return labels
}

func TestAnyOrderOfRows(t *testing.T) {
	for _, want := range [][]string{
		{"2", "9", "10", "118"},
		{"0.25", "0.5", "1"},
		{"0.05", "0.1", "0.15", "0.2"},
		{"3.8", "3.9", "3.10", "3.11"},
		{"3.7", "3.9", "3.11", "3.13"},
		{"1.9.12", "1.10.11", "1.12.10", "2.1.10"},
		{"v1.2.0-alpha", "v1.2.0-rc.2", "v1.2.0-rc.10", "v1.2.0", "v1.2.0-3-gabc1234", "v1.9", "1.10.1"},
		{"go1.9", "go1.21rc2", "go1.21.0"},
		{"r99", "r100"},
		{"2026-12-31T23:00:00-05:00", "2027-01-01T05:00:00Z", "2027-01-02"},
		{"1/2/2027 12:30 AM", "1/2/2027 9:00 AM", "1/2/2027 12:05 PM", "1/2/2027 1:00 PM"},
		{"Q3 2025", "Q4 2025", "Q1 2026"},
		{"2025Q4", "2026Q1"},
		{"Dec 2026", "Jan 2027", "February 2027"},
		{"Nov-26", "Dec-26", "Jan-27"},
		{"2026-03-09-fa12bc3", "2026-03-10-0c4d5e6", "2026-03-21-abc1234"},
		{"11/2026", "12/2026", "01/2027"},
		{"December 30th, 2026", "Jan 2nd 2027"},
	} {
		reversed := slices.Clone(want)
		slices.Reverse(reversed)
		for _, labels := range [][]string{want, reversed, shuffled(want), slices.Sorted(slices.Values(want))} {
			if got, err := sortedLabels("run", labels); err != nil || !slices.Equal(got, want) {
				t.Errorf("%q: got %q, %v", labels, got, err)
			}
		}
	}
}

func TestDateSpellings(t *testing.T) {
	for _, layout := range []string{
		"02-01-2006", "01-02-2006", "02.01.06", "2.1.2006", "1/2/06", "2/1/06 15:04", "06-01-02", "06/01/02",
		"1/2/2006 3:04:05 PM", "2006-01-02 15:04:05 MST", "2006-01-02 15:04:05.000 -0700 MST", "2006.01.02", "2006年1月2日",
		"nightly-2006-01-02", "run_01-02-2006.json", "2006_01_02-15_04", "02_01_2006", "Mon Jan 2 15:04:05 2006 -0700",
		"20060102T150405Z", "2006-01-02_15-04-05", "02/Jan/2006:15:04:05 -0700", "2-Jan-06", "Monday, January 2, 2006 at 3:04 PM",
		"Mon Jan 02 2006 15:04:05 GMT-0700 (MST)", time.ANSIC, time.UnixDate, time.RubyDate, time.RFC822, time.RFC850, time.RFC1123Z,
	} {
		var want []string
		for i := range 30 {
			want = append(want, time.Date(2025, 11, 20+3*i, i%24, 4, 5, 0, time.UTC).Format(layout))
		}
		for _, column := range []string{"date", "when"} {
			if got, err := sortedLabels(column, shuffled(want)); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s as %s: got %q, %v", column, layout, got, err)
			}
		}
	}
}

func TestDatesWithoutMarks(t *testing.T) {
	for _, layout := range []string{"01022006", "1022006", "02012006", "020106", "060102", "20060102"} {
		var want []string
		for i := range 30 {
			want = append(want, time.Date(2025, 11, 20+3*i, 0, 0, 0, 0, time.UTC).Format(layout))
		}
		if got, err := sortedLabels("date", shuffled(want)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", layout, got, err)
		}
	}
}

func TestDayOrMonthFirst(t *testing.T) {
	dayFirst := strings.Fields("01/01/2026 08/01/2026 01/02/2026 08/02/2026 01/03/2026 08/03/2026 01/04/2026 08/04/2026")
	monthFirst := strings.Fields("01/01/2026 01/08/2026 02/01/2026 02/08/2026 03/01/2026 03/08/2026 04/01/2026 04/08/2026")
	for _, want := range [][]string{dayFirst, monthFirst} {
		if got, err := sortedLabels("date", want); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v; want the order of the file", got, err)
		}
	}
	for _, test := range []struct {
		labels []string
		want   string
	}{
		{shuffled(dayFirst), "ambiguous"},
		{slices.Sorted(slices.Values(dayFirst)), "ambiguous"},
		{[]string{"13/01/2026", "01/14/2026"}, "some with the month first"},
		{[]string{"2026-01-01", "2026-01-02", "soon"}, `"soon" is not a date`},
		{[]string{"3. März 2026", "1. Mai 2026"}, "is not a date"},
	} {
		if _, err := sortedLabels("date", test.labels); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q: got %v, want %q", test.labels, err, test.want)
		}
	}
}

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"2026-03-31T12:00:00.5+05:30": "2026-03-31T06:30:00.5Z",
		"2026-03-31 12:00 -03:30":     "2026-03-31T15:30:00Z",
		"31/03/2026":                  "2026-03-31T00:00:00Z",
		"03/04/2026":                  "",
		"2026-02-30":                  "",
		"yesterday":                   "",
	} {
		date, ok := ParseDate(text)
		if ok != (want != "") || ok && date.UTC().Format(time.RFC3339Nano) != want {
			t.Errorf("%s: got %v, %v", text, date, ok)
		}
	}
}
