package read

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// manyRuns makes a table of runs in no order, from a header and the format of a row.
func manyRuns(header, format string, rows int) string {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	text.WriteString(header)
	for range rows {
		id := random.IntN(max(rows/1000, 8))
		fmt.Fprintf(&text, format, fmt.Sprint("ParseTree", id/4), 16<<(id%4*4), []string{"old", "new"}[random.IntN(2)],
			float64(id+1)*(100+random.Float64()), 4096+random.IntN(60000))
	}
	return text.String()
}

const (
	csvHeader = "benchmark,size,version,time_ns,peak_bytes\n"
	csvRow    = "%s,%d,%s,%.2f,%d\n"
	jsonRow   = `{"benchmark": "%s", "size": %d, "version": "%s", "time_ns": %.2f, "peak_bytes": %d}` + "\n"
)

func BenchmarkTables(b *testing.B) {
	for _, test := range []struct {
		name, header, row string
		rows              int
	}{
		{"CSV", csvHeader, csvRow, 1_000_000},
		{"QuotedCSV", csvHeader, `"%s","%d","%s","%.2f","%d"` + "\n", 1_000_000},
		{"JSONLines", "", jsonRow, 1_000_000},
		{"JSON", "[\n", " " + strings.TrimSpace(jsonRow) + ",\n", 100_000},
		{"Markdown", "|benchmark|size|version|time|peak|\n|-|-|-|-|-|\n", "| %s | %d | %s | %.2f ns | %d B |\n", 100_000},
		{"Aligned", "benchmark     size  version  time_ns  peak_bytes\n", "%-12s %6d  %s %12.2f %8d\n", 100_000},
		{"SmallCSV", csvHeader, csvRow, 80},
	} {
		b.Run(test.name, func(b *testing.B) {
			text := manyRuns(test.header, test.row, test.rows)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				file, err := Read("runs", strings.NewReader(text), Options{})
				if err != nil || file.Tables[0].Len() != test.rows {
					b.Fatal(err)
				}
			}
		})
	}
}
