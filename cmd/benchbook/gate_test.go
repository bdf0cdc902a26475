package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A trial is one run of a made-up benchmark.
type trial struct {
	side, benchmark, size, repeat int
	time                          float64
	random                        *rand.Rand
}

// regressed is 1 for the one case that the candidate makes twice as slow, on the candidate's side.
func (t trial) regressed() int {
	if t.benchmark == 1 && t.size == 0 {
		return t.side
	}
	return 0
}

// extras are columns to add, each under any of some names.
var extras = []struct {
	names string
	cell  func(trial) any
}{
	{"k threads flags", func(trial) any { return 4 }},
	{"k workers build", func(t trial) any { return 4 + 4*t.side }},
	{"run i essai seed", func(t trial) any { return t.repeat + 1 }},
	{"k weight sparsity", func(t trial) any { return []float64{0.37, 0.91}[t.repeat%2] }},
	{"iterations n ops x", func(t trial) any { return 1000 * int(4000/t.time+1) }},
	{"iterations count x", func(t trial) any { return int(1e7 / t.time) }},
	{"load score std error size", func(t trial) any { return t.random.Float64() }},
	{"pid id x nodes", func(t trial) any { return t.random.IntN(90000) }},
	{"cpu worker x level", func(t trial) any { return t.random.IntN(4) }},
	{"shard tag note", func(t trial) any { return fmt.Sprint("s", t.random.IntN(3)) }},
	{"shard host", func(t trial) any { return fmt.Sprint("s", t.random.IntN(30)) }},
	{"uuid log run_id", func(t trial) any { return fmt.Sprintf("f%08x", t.random.Uint32()) }},
	{"class group", func(t trial) any { return fmt.Sprint("g", t.benchmark) }},
	{"plan status result", func(t trial) any { return fmt.Sprint("p", t.regressed()) }},
	{"batch k depth", func(t trial) any { return 64 << t.regressed() }},
	{"status check", func(trial) any { return "ok" }},
	{"unit metric value mean", func(trial) any { return "" }},
	{"mean_ms throughput p50", func(t trial) any { return 5 + t.random.Float64()/10 }},
	{"when timestamp", func(t trial) any { return fmt.Sprintf("2024-05-0%d 10:00:0%d", t.side+1, t.repeat) }},
}

// plant writes a table for each side, with its rows and columns in any order and one more column.
func plant(random *rand.Rand) (tables [2]string) {
	pick := func(words string) string {
		choices := strings.Fields(words)
		return choices[random.IntN(len(choices))]
	}
	benchmarks, sizes, repeats := 2+random.IntN(3), 1+random.IntN(2), 1+random.IntN(8)
	added := extras[random.IntN(len(extras))]
	header := []string{"benchmark", pick("input length tamanho"), "time_ms", pick(added.names)}
	order := random.Perm(len(header))
	for side := range tables {
		var rows [][]string
		for i := range benchmarks * sizes * repeats {
			t := trial{side: side, random: random}
			t.benchmark, t.size, t.repeat = i%benchmarks, i/benchmarks%sizes, i/benchmarks/sizes
			t.time = float64((7+3*t.benchmark)*(1+9*t.size)*(1+t.regressed())) * (1 + random.Float64()/50)
			name, size := fmt.Sprint("Parse", t.benchmark), fmt.Sprint(100+900*t.size)
			rows = append(rows, []string{name, size, fmt.Sprintf("%.3f", t.time), fmt.Sprint(added.cell(t))})
		}
		if random.IntN(2) == 0 {
			random.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		}
		if random.IntN(4) == 0 {
			order = random.Perm(len(header))
		}
		for _, row := range slices.Insert(rows, 0, header) {
			var cells []string
			for _, column := range order {
				cells = append(cells, row[column])
			}
			tables[side] += strings.Join(cells, ",") + "\n"
		}
	}
	return tables
}

func TestNoLayoutHidesARegression(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 2))
	paths := []string{filepath.Join(t.TempDir(), "old.csv"), filepath.Join(t.TempDir(), "new.csv")}
	const trials = 600
	found := 0
	for range trials {
		tables := plant(random)
		for side, path := range paths {
			if err := os.WriteFile(path, []byte(tables[side]), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var messages strings.Builder
		args := []string{"compare", paths[0], paths[1], "--fail-on", "worse"}
		if run(t.Context(), args, nil, io.Discard, &messages) != exitFailed {
			t.Errorf("the gate did not fail:\n%s\n%s\n%s", tables[0], tables[1], &messages)
		}
		if text := messages.String(); strings.Contains(text, "got worse") || strings.Contains(text, "wrong way to pass") {
			found++
		}
	}
	// Failing because nothing pairs is safe, but must stay the exception.
	if found < trials*80/100 {
		t.Errorf("the gate named the regression in only %d of %d trials", found, trials)
	}
}

// asJSONLines rewrites a planted table, with one more field if it is given a side.
func asJSONLines(table, side string) (text string) {
	lines := strings.Split(strings.TrimSpace(table), "\n")
	header := strings.Split(lines[0], ",")
	for _, line := range lines[1:] {
		var fields []string
		if side != "" {
			fields = append(fields, fmt.Sprintf(`"version":%q`, side))
		}
		for i, cell := range strings.Split(line, ",") {
			if !json.Valid([]byte(cell)) {
				cell = strconv.Quote(cell)
			}
			fields = append(fields, fmt.Sprintf("%q:%s", header[i], cell))
		}
		text += "{" + strings.Join(fields, ",") + "}\n"
	}
	return text
}

func TestNoLayoutHidesARegressionInJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 3))
	old := filepath.Join(t.TempDir(), "old.jsonl")
	for range 200 {
		tables := plant(random)
		if err := os.WriteFile(old, []byte(asJSONLines(tables[0], "")), 0o666); err != nil {
			t.Fatal(err)
		}
		for input, args := range map[string][]string{
			asJSONLines(tables[1], ""): {old, "-"},
			asJSONLines(tables[1], "after") + asJSONLines(tables[0], "before"): {"-", "--by", "version"},
		} {
			var messages strings.Builder
			args = append([]string{"compare", "--fail-on", "worse"}, args...)
			if run(t.Context(), args, strings.NewReader(input), io.Discard, &messages) != exitFailed {
				t.Errorf("%v did not fail the gate:\n%s\n%s\n%s", args, tables[0], tables[1], &messages)
			}
		}
	}
}

func TestZerosInOneFileAreNoSpeedup(t *testing.T) {
	dir := t.TempDir()
	for name, rows := range map[string]string{"old.csv": "a,10.1\na,10.2\n", "new.csv": "a,0\na,0\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("name,time_ms\n"+rows), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	args := []string{"compare", filepath.Join(dir, "old.csv"), filepath.Join(dir, "new.csv"), "--fail-on", "worse"}
	if code := run(t.Context(), args, nil, &out, io.Discard); code != exitFailed || !strings.Contains(out.String(), "failed") {
		t.Errorf("exit code %d after:\n%s", code, &out)
	}
}

func TestGuessesAreShown(t *testing.T) {
	const results = "name,size,value\na,10,0.01\na,100,0.1\na,1000,1.1\nb,10,0.02\nb,100,0.3\nb,1000,3.1\n"
	for flags, want := range map[string]bool{"--by name": true, "--by name --better value=lower": false} {
		var out strings.Builder
		run(t.Context(), strings.Fields("compare - "+flags), strings.NewReader(results), &out, io.Discard)
		if got := strings.Contains(out.String(), "was taken for a time"); got != want {
			t.Errorf("%s:\n%s", flags, &out)
		}
	}
}
