package requests_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"benchbook/generator/dataset"
	"benchbook/generator/read"
	"benchbook/generator/read/source"
)

// logOf writes 1,001 requests that take 1 to 1,001 ms, and 99 that fail at once, 10 ms apart.
func logOf(header string, line func(i, ms int, failed bool) string) string {
	text := header
	for i, n := range rand.New(rand.NewPCG(1, 2)).Perm(1100) {
		if n > 1000 {
			text += line(i, 0, true) + "\n"
		} else {
			text += line(i, n+1, false) + "\n"
		}
	}
	return text
}

func pick[T any](failed bool, bad, good T) T {
	if failed {
		return bad
	}
	return good
}

func instant(i int) time.Time {
	return time.Unix(1_790_000_000, 0).Add(time.Duration(i) * 10 * time.Millisecond).UTC()
}

func stamp(i int) string { return instant(i).Format(time.RFC3339Nano) }

func vegetaLog() string {
	type Result struct {
		Code      uint16
		Timestamp time.Time
		Latency   time.Duration
		URL       string
	}
	var data bytes.Buffer
	encoder := gob.NewEncoder(&data)
	logOf("", func(i, ms int, failed bool) string {
		encoder.Encode(Result{pick[uint16](failed, 0, 200), instant(i), time.Duration(ms) * time.Millisecond, "http://a/"})
		return ""
	})
	return data.String()
}

type sample struct {
	name, text string
	hasClock   bool
}

func samples() []sample {
	f := fmt.Sprintf
	code := func(failed bool) int { return pick(failed, 503, 200) }
	return []sample{
		{"hey, under a title and over a rule", logOf("Nightly\nresponse-time,DNS+dialup,DNS,Request-write,"+
			"Response-delay,Response-read,status-code,offset\n,,,,,,,\n---,---,---,---,---,---,---,---\n",
			func(i, ms int, failed bool) string {
				return f("%.4f,0,0,0,0,0,%d,%.4f", float64(ms)/1000, code(failed), float64(i)/100)
			}), true},
		{"vegeta CSV, with an id in each URL", logOf("", func(i, ms int, failed bool) string {
			return f("%d,%d,%d,0,2,,,,%d,GET,http://localhost/item/%d,", instant(i).UnixNano(), code(failed), ms*1e6, i, i)
		}), true},
		{"vegeta JSON", logOf("", func(i, ms int, failed bool) string {
			return f(`{"attack":"","code":200,"timestamp":%q,"latency":%d,"bytes_in":2,"error":%q,"headers":{"A":["b"]}}`,
				stamp(i), ms*1e6, pick(failed, "unexpected EOF", ""))
		}), true},
		{"vegeta binary", vegetaLog(), true},
		{"k6 CSV", logOf("metric_name,timestamp,metric_value,expected_response,scenario\n", func(i, ms int, failed bool) string {
			return f("vus,%d,7,,\nhttp_req_duration,%[1]d,%d,%t,default", instant(i).Unix(), ms, !failed)
		}), true},
		{"k6 JSON", logOf(`{"type":"Metric","data":{"name":"http_req_duration"},"metric":"http_req_duration"}`+"\n",
			func(i, ms int, failed bool) string {
				return f(`{"metric":"http_req_duration","type":"Point","data":{"time":%q,"value":%d,"tags":{"expected_response":"%t"}}}`,
					stamp(i), ms, !failed)
			}), true},
		{"JMeter, with a message of several lines", logOf("timeStamp,elapsed,label,success,failureMessage,Latency\r\n",
			func(i, ms int, failed bool) string {
				return f("%d,%d,home,%t,%s,1\r", instant(i).UnixMilli(), ms, !failed, pick(failed, "\"no\n\n\"\"x\"\"\"", ""))
			}), true},
		{"JMeter, with no header", logOf("", func(i, ms int, failed bool) string {
			return f("%d,%d,home,200,OK,users 1-1,text,%t,12,1", instant(i).UnixMilli(), ms, !failed)
		}), true},
		{"ids and a timestamp", logOf("timestamp,request_id,status,latency_ms\n", func(i, ms int, failed bool) string {
			return f("%s,r%x,%d,%d", stamp(i), i*7919, code(failed), ms)
		}), true},
		{"a time that counts up", logOf("time_s,status,duration_ms\n", func(i, ms int, failed bool) string {
			return f("%.2f,%d,%d", float64(i)/100, code(failed), ms)
		}), true},
		{"a row of totals", logOf("endpoint,status,latency_ms\n", func(_, ms int, failed bool) string {
			return f("/a,%d,%d", code(failed), ms)
		}) + "Total,,501501\n", false},
		{"JSON Lines from workers", logOf("", func(i, ms int, failed bool) string {
			return f(`{"worker": %d, "ok": %t, "response_time_ms": %d}`, i%8, !failed, ms)
		}), false},
		{"no latency where it failed", logOf("name,latency_ms\n", func(_, ms int, failed bool) string {
			return "get," + pick(failed, "timeout", fmt.Sprint(ms))
		}), false},
		{"Markdown in two units", logOf("| latency | status |\n|---|---|\n", func(i, ms int, failed bool) string {
			return f("| %s | %d |", pick(i%2 == 0, f("%dms", ms), f("%dµs", ms*1000)), code(failed))
		}), false},
	}
}

func tableOf(t *testing.T, text string, choice source.Choice) *dataset.Table {
	t.Helper()
	file, err := read.Read("log", strings.NewReader(text), read.Options{Options: source.Options{Requests: choice}})
	if err != nil {
		t.Fatal(err)
	}
	if len(file.Tables) != 1 {
		t.Fatalf("%d tables, want one", len(file.Tables))
	}
	return file.Tables[0]
}

func columnEnding(t *dataset.Table, suffix string) *dataset.Column {
	for _, c := range t.Columns {
		if strings.HasSuffix(c.Name, suffix) {
			return c
		}
	}
	return nil
}

func TestEveryLogGivesTheSamePercentiles(t *testing.T) {
	ms := dataset.NewMetric("", "ms").Unit
	for _, s := range samples() {
		t.Run(s.name, func(t *testing.T) {
			table := tableOf(t, s.text, source.Auto)
			if table.Len() != 1 {
				t.Fatalf("%d rows, want one", table.Len())
			}
			for name, want := range map[string]float64{"p50": 501, "p90": 901, "p99": 991} {
				c := columnEnding(table, name)
				factor, _ := c.Unit.To(ms)
				value, summary := c.Value(0), c.Summary(0)
				if math.Abs(value*factor-want) > 1e-6 || !(summary.Low < value && value < summary.High) {
					t.Errorf("%s is %v %s in %v to %v, want %v ms", name, value, c.Unit.Name, summary.Low, summary.High, want)
				}
				if got := summary.Distribution.Timeline != nil; got != s.hasClock {
					t.Errorf("has a timeline: %v", got)
				}
			}
			if got := table.FindColumn("error rate").Value(0); math.Abs(got-9) > 1e-9 {
				t.Errorf("the error rate is %v%%, want 9%%", got)
			}
			if columnEnding(table, "p99.9") != nil {
				t.Error("a thousand requests gave a p99.9")
			}
		})
	}
}

func rowsOf(header string, n int, line func(i int) string) string {
	var text strings.Builder
	text.WriteString(header + "\n")
	for i := range n {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func TestWhatCountsAsALog(t *testing.T) {
	value := func(i int) string { return fmt.Sprintf("%.2f", 10+float64(i*37%101)/7) }
	labelled := func(count int) func(int) string {
		return func(i int) string { return fmt.Sprintf("q%d,%s", i%count, value(i)) }
	}
	for _, c := range []struct {
		name, text string
		choice     source.Choice
		rows       int
	}{
		{"hundreds for each case", rowsOf("name,latency_ms", 600, labelled(2)), source.Auto, 2},
		{"the same, denied", rowsOf("name,latency_ms", 600, labelled(2)), source.Never, 600},
		{"ten runs of sixty cases", rowsOf("name,latency_ms", 600, labelled(60)), source.Auto, 600},
		{"hundreds of benchmarks", rowsOf("name,latency_ms", 600, labelled(600)), source.Auto, 600},
		{"times of whole runs", rowsOf("name,time_ms", 600, labelled(2)), source.Auto, 600},
		{"the same, declared", rowsOf("name,time_ms", 600, labelled(2)), source.Always, 2},
		{"a p99 for each second", rowsOf("name,latency_p99_ms", 600, labelled(2)), source.Auto, 600},
		{"three runs in one file", rowsOf("run,latency_ms", 900, func(i int) string {
			return fmt.Sprintf("%d,%s", 1+i/300, value(i))
		}), source.Auto, 3},
	} {
		if got := tableOf(t, c.text, c.choice).Len(); got != c.rows {
			t.Errorf("%s: %d rows, want %d", c.name, got, c.rows)
		}
	}
}

func TestALogOfNothingButFailuresHasFailed(t *testing.T) {
	text := rowsOf("status,latency_ms", 300, func(i int) string { return fmt.Sprintf("500,0.%d", 1+i%97) })
	if c := columnEnding(tableOf(t, text, source.Auto), "p50"); c == nil || c.Failure(0) == dataset.NoFailure {
		t.Errorf("p50 is %v, want a failure", c)
	}
}

func FuzzLogs(f *testing.F) {
	for _, s := range samples() {
		f.Add(s.text[:600])
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := read.Read("log", strings.NewReader(text), read.Options{Options: source.Options{Requests: source.Always}})
		if err == nil && len(file.Tables) == 0 {
			t.Error("neither results nor an error")
		}
	})
}

func BenchmarkLongLog(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	text := rowsOf("endpoint,status,latency_ms", 1_000_000, func(int) string {
		return fmt.Sprintf("/api/items/%d,200,%.3f", random.IntN(20), 10*math.Exp(random.NormFloat64()/3))
	})
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := read.Read("log", strings.NewReader(text), read.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAMissingLatencyIsNoFailureWhereTheLogSaysSo(t *testing.T) {
	for _, c := range []struct {
		header, latency, status string
		rate                    float64
		isGuess                 bool
	}{
		{"latency_ms,status", "n/a", ",200", 0, false},
		{"latency_ms,status", "#DIV/0!", ",200", 0, false},
		{"latency_ms,status", "", ",200", 0, false},
		{"latency_ms,status", "timeout", ",200", 2, false},
		{"latency_ms,name", "timeout", ",a", 2, false},
		{"latency_ms,name", "", ",a", 2, true},
	} {
		text := rowsOf(c.header, 400, func(i int) string {
			return pick(i%50 == 7, c.latency, fmt.Sprintf("%.2f", 10+float64(i*37%101)/7)) + c.status
		})
		rate := columnEnding(tableOf(t, text, source.Auto), "error rate")
		if rate.Value(0) != c.rate || (rate.Guess != "") != c.isGuess {
			t.Errorf("%q under %s: %g%% errors, guess %q", c.latency, c.header, rate.Value(0), rate.Guess)
		}
	}
}
