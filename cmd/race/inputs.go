package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A maker writes made-up results into a folder.
type maker struct {
	dir    string
	random *rand.Rand
	isTiny bool
	err    error
}

// count returns how many to write of something that an input's size does not count, such as runs.
func (m *maker) count(usual int) int {
	if m.isTiny {
		return min(usual, tinySize)
	}
	return usual
}

var sides = []string{"old", "new"}

func (m *maker) file(name string, write func(w io.Writer)) {
	name = filepath.Join(m.dir, name)
	os.MkdirAll(filepath.Dir(name), 0o777) // Create reports a failure
	file, err := os.Create(name)
	if err == nil {
		w := bufio.NewWriter(file)
		write(w)
		err = cmp.Or(w.Flush(), file.Close())
	}
	m.err = cmp.Or(m.err, err)
}

func (m *maker) text(name, text string) {
	m.file(name, func(w io.Writer) { io.WriteString(w, text) })
}

// time returns one run of a case, in nanoseconds. One case in eleven is slower on the new side.
func (m *maker) time(c int, side string) float64 {
	level := float64(50 + c*7919%100_003)
	if side == "new" && c%11 == 0 {
		level *= 1.3
	}
	return level * math.Exp(0.02*m.random.NormFloat64())
}

func name(c int) string { return fmt.Sprint("Operation", c/4) }
func size(c int) int    { return 64 << (2 * (c % 4)) }

func (m *maker) goText(cases, runs int) {
	runs = m.count(runs)
	for _, side := range sides {
		m.file(side+".txt", func(w io.Writer) {
			fmt.Fprint(w, "goos: linux\ngoarch: arm64\npkg: example.com/store\n")
			for i := range cases * runs {
				c := i / runs
				fmt.Fprintf(w, "Benchmark%s/size=%d-4 \t%9d\t%14.1f ns/op\t%9d B/op\t%9d allocs/op\n",
					name(c), size(c), 20_000, m.time(c, side), c%50*16, c%50)
			}
		})
	}
}

// Layouts of one row: a name, a size, a side, a time and a count of bytes.
const (
	csvHeader = "benchmark,size,version,time_ns,peak_bytes\n"
	csvRow    = "%s,%d,%s,%.2f,%d\n"
	quotedRow = "\"%s, cold\",\"%d\",\"%s\",\"%.2f\",\"%d\"\n"
	jsonRow   = `{"benchmark": "%s", "size": %d, "version": "%s", "time_ns": %.2f, "peak_bytes": %d}` + "\n"
)

// rows writes every run of every case on both sides, with the cases scattered.
func (m *maker) rows(file, header, layout string, cases, runs int) {
	m.file(file, func(w io.Writer) {
		io.WriteString(w, header)
		for range m.count(runs) {
			start := m.random.IntN(2 * cases)
			for i := range 2 * cases {
				// The stride is a prime larger than any count, so it visits each place once.
				place := (start + i*1_000_000_007) % (2 * cases)
				c, side := place/2, sides[place%2]
				fmt.Fprintf(w, layout, name(c), size(c), side, m.time(c, side), 8000+m.random.IntN(50_000))
			}
		}
	})
}

func (m *maker) logged(rounds int) {
	m.file("runs.csv", func(w io.Writer) {
		io.WriteString(w, csvHeader)
		for round := range rounds {
			for i := range m.count(2000) {
				c, side := i/2, sides[i%2]
				fmt.Fprintf(w, csvRow, name(c), size(c), side, m.time(c, side), 8000+m.random.IntN(50_000))
			}
			fmt.Fprintf(w, "finished round %d\n", round)
		}
	})
}

func (m *maker) long(cases, metrics int) {
	m.file("runs.csv", func(w io.Writer) {
		io.WriteString(w, "benchmark,version,metric,value\n")
		for i := range cases * 10 {
			for metric := range metrics {
				fmt.Fprintf(w, "case%d,%s,phase%d_ms,%.2f\n", i/10, sides[i%2], metric, m.time(i/10, sides[i%2]))
			}
		}
	})
}

func (m *maker) wide(cases, metrics int) {
	m.file("runs.csv", func(w io.Writer) {
		io.WriteString(w, "benchmark,version")
		for metric := range metrics {
			fmt.Fprintf(w, ",phase%d_ms", metric)
		}
		for i := range m.count(cases) * 10 {
			fmt.Fprintf(w, "\ncase%d,%s", i/10, sides[i%2])
			for range metrics {
				fmt.Fprintf(w, ",%.2f", m.time(i/10, sides[i%2]))
			}
		}
		io.WriteString(w, "\n")
	})
}

func (m *maker) jmh(cases int) {
	const entry = `%s
    {
        "jmhVersion" : "1.37",
        "benchmark" : "com.example.Store.%s",
        "mode" : "avgt",
        "threads" : 1,
        "forks" : 5,
        "measurementIterations" : 5,
        "params" : { "size" : "%d" },
        "primaryMetric" : {
            "score" : %v,
            "scoreError" : %v,
            "scoreUnit" : "ns/op",
            "rawData" : [%s
            ]
        },
        "secondaryMetrics" : {}
    }`
	for _, side := range sides {
		m.file(side+".json", func(w io.Writer) {
			before := "["
			for c := range cases {
				var forks []string
				for range 5 {
					var iterations []string
					for range 5 {
						iterations = append(iterations, fmt.Sprintf("\n%20s%v", "", m.time(c, side)))
					}
					forks = append(forks, fmt.Sprintf("\n%16s[%s\n%16s]", "", strings.Join(iterations, ","), ""))
				}
				fmt.Fprintf(w, entry, before, name(c), size(c), m.time(c, side), m.time(c, side)/70, strings.Join(forks, ","))
				before = ","
			}
			io.WriteString(w, "\n]\n")
		})
	}
}

func (m *maker) folded(stacks int) {
	for _, side := range sides {
		m.file(side+".folded", func(w io.Writer) {
			for range stacks {
				io.WriteString(w, "main")
				for depth := range 4 + m.random.IntN(16) {
					fmt.Fprintf(w, ";store.(*layer%d).step%d", depth, int(m.random.ExpFloat64()*float64(depth)/4))
				}
				fmt.Fprintf(w, " %d\n", 1+m.random.IntN(40))
			}
		})
	}
}

func (m *maker) history(cases, commits int) {
	cases = m.count(cases)
	m.file("runs.csv", func(w io.Writer) {
		io.WriteString(w, "benchmark,commit,time_ns\n")
		for i := range cases * commits {
			c, commit := i%cases, i/cases
			fmt.Fprintf(w, "case%d,%d,%.1f\n", c, commit, m.time(c, sides[2*commit/commits]))
		}
	})
}

const machine = "bench-1"

// recorded writes a project whose experiment has a run for each commit, and the results of one more.
// It writes them as docs/history.md describes, since thousands of commands would take a minute.
func (m *maker) recorded(commits int) {
	m.text("config.toml", siteConfig)
	m.text("content/e/experiment.toml", "title = \"A history\"\n")
	results := func(w io.Writer, layout, side string) {
		for c := range m.count(200) {
			fmt.Fprintf(w, layout, c, m.time(c, side))
		}
	}
	for commit := range commits {
		date := time.Date(2020, 1, 1, commit, 0, 0, 0, time.UTC)
		m.file(fmt.Sprintf("content/e/history/%s-0000-%016x.run", date.Format("20060102T150405Z"), commit), func(w io.Writer) {
			fmt.Fprintf(w, "benchbook-run\t1\ncommit\t%016x%024d\ndate\t%s\nbranch\tmain\nmachine\t%s\n",
				m.random.Uint64(), 0, date.Format(time.RFC3339), machine)
			io.WriteString(w, "dimension\tbenchmark\nmetric\ttime\tns\tlower\n")
			results(w, "result\tcase%d\t%.1f\n", sides[2*commit/commits])
			io.WriteString(w, "end\n")
		})
	}
	m.file("new.csv", func(w io.Writer) {
		io.WriteString(w, "benchmark,time_ns\n")
		results(w, "case%d,%.1f\n", "new")
	})
}

const (
	siteConfig = "title = \"Race\"\ninclude = [\"content/*/experiment.toml\"]\n"
	experiment = "title = \"An experiment\"\nnotes = \"index.md\"\n%s\n[[data]]\npath = \"runs*\"\n\n[[compare]]\nby = \"version\"\nbaseline = \"old\"\n"

	// hugoPage does a part of what a page of benchbook's does: notes, medians, a table and bars.
	hugoPage = `<!doctype html><title>{{ .Title }}</title>{{ .TableOfContents }}{{ .Content }}
{{ $rows := .Resources.Get "runs.csv" | transform.Unmarshal | after 1 }}
{{ range $metric := slice 3 4 }}{{ $runs := newScratch }}{{ $names := slice }}
{{ range $rows }}{{ $name := print (index . 0) " " (index . 1) }}{{ $names = $names | append $name }}
{{- $runs.Add (print $name (index . 2)) (slice (float (index . $metric))) }}{{ end }}
<table>{{ range uniq $names }}
{{- $a := index (print . "old" | $runs.Get | sort) 2 }}{{ $b := index (print . "new" | $runs.Get | sort) 2 }}
<tr><td>{{ . }}<td>{{ $a }}<td>{{ $b }}<td><svg><rect height="9" width="{{ div $b $a | mul 90 }}"/></svg>{{ end }}</table>{{ end }}`
)

// site writes one project that both benchbook and Hugo can build.
func (m *maker) site(pages int) {
	m.text("site.toml", siteConfig)
	m.text("hugo.toml", "disableKinds = [\"taxonomy\", \"term\", \"section\", \"rss\", \"sitemap\"]\n[[cascade]]\n[cascade.build]\npublishResources = false\n")
	m.text("layouts/page.html", hugoPage)
	m.text("layouts/home.html", `{{ range site.RegularPages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}`)
	paragraph := strings.Repeat("The new layout keeps *hot* keys in one `page`, so a look-up touches less memory. ", 6)
	for page := range pages {
		m.text(fmt.Sprintf("content/e%d/index.md",
			page), strings.Repeat("## A heading\n\n"+paragraph+"\n\n"+paragraph+"\n\n", 3))
		m.text(fmt.Sprintf("content/e%d/experiment.toml", page), fmt.Sprintf(experiment, ""))
		m.rows(fmt.Sprintf("content/e%d/runs.csv", page), csvHeader, csvRow, 8, 5)
	}
}

// project writes a site of one experiment, "e", with some more blocks in its config.
func (m *maker) project(blocks string) {
	m.text("config.toml", siteConfig)
	m.text("content/e/index.md", "Notes.\n")
	m.text("content/e/experiment.toml", fmt.Sprintf(experiment, blocks))
}
