package main

import (
	"context"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

// comparisons is how many times each row of the turns table is tried, at a scale of 1.
const comparisons = 20

// A trial is one row of the turns table. The baseline always does 20 pieces of work.
type trial struct {
	name   string
	pieces int
	loaded bool
}

var trials = []trial{
	{"unchanged, quiet", 20, false},
	{"5% slower, quiet", 21, false},
	{"unchanged, beside a load", 20, true},
	{"5% slower, beside a load", 21, true},
}

// A tally counts one tool's verdicts over the comparisons of a trial.
type tally struct {
	comparisons, results int
	flagged, gated       int // comparisons with any verdict, and with a regression
	worse                int
}

// add counts a comparison, from the sign of each result's verdict: 1 for worse, 0 for none.
func (t *tally) add(signs []int) {
	t.comparisons++
	t.results += len(signs)
	for _, sign := range signs {
		t.worse += max(sign, 0)
	}
	if slices.Contains(signs, 1) {
		t.gated++
	}
	if slices.Contains(signs, 1) || slices.Contains(signs, -1) {
		t.flagged++
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d of %d | %d of %d | %d of %d",
		t.flagged, t.comparisons, t.gated, t.comparisons, t.worse, t.results)
}

// turnsTable counts the verdicts of `benchbook run` on real benchmarks, and benchstat's on the same files.
func turnsTable(scratch string) error {
	workload := filepath.Join(scratch, "workload.test")
	if _, err := output("go", "test", "-c", "-o", workload, "./cmd/race/testdata/workload"); err != nil {
		return err
	}
	fmt.Print("\n| Code and machine | Judge | With any verdict | With a regression | Benchmarks called worse |\n")
	fmt.Print("|---|---|--:|--:|--:|\n")
	for i, t := range trials {
		ours, peer, err := t.run(workload, filepath.Join(scratch, "turns", fmt.Sprint(i+1)))
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		fmt.Printf("| %s | benchbook | %v |\n", t.name, ours)
		if peer.comparisons > 0 {
			fmt.Printf("| | benchstat | %v |\n", peer)
		}
	}
	return nil
}

func (t trial) run(workload, dir string) (ours, peer tally, err error) {
	if t.loaded {
		ctx, stop := context.WithCancel(context.Background())
		defer stop()
		go comeAndGo(ctx)
	}
	_, noPeer := exec.LookPath("benchstat")
	command := fmt.Sprintf("%q -test.bench . -test.benchtime 35ms -pieces ", workload)
	for i := range max(1, int(comparisons**scale)) {
		folder := filepath.Join(dir, fmt.Sprint(i+1))
		out, err := output(*binary, "run", "old="+command+"20", "new="+command+fmt.Sprint(t.pieces),
			"-o", folder, "--format", "csv")
		if err != nil {
			return ours, peer, err
		}
		ours.add(signsUnder("verdict", out, func(cell string) int {
			return map[string]int{"worse": 1, "better": -1}[cell]
		}))
		if noPeer != nil {
			continue
		}
		if out, err = benchstat(folder); err != nil {
			return ours, peer, err
		}
		peer.add(signsUnder("vs base", out, func(cell string) int { return map[byte]int{'+': 1, '-': -1}[cell[0]] }))
	}
	return ours, peer, nil
}

func benchstat(folder string) (string, error) {
	args := []string{"-format", "csv"}
	for _, side := range []string{"old", "new"} {
		files, _ := filepath.Glob(filepath.Join(folder, side, "round-*"))
		for _, file := range files {
			args = append(args, side+"="+file)
		}
	}
	return output("benchstat", args...)
}

// signsUnder returns the sign of each benchmark's cell in a column of some CSV.
func signsUnder(heading, text string, sign func(cell string) int) (signs []int) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1
	records, _ := reader.ReadAll()
	column := -1
	for _, record := range records {
		if column < 0 {
			column = slices.Index(record, heading)
		} else if column < len(record) && record[column] != "" && !slices.Contains(record, "geomean") {
			signs = append(signs, sign(record[column]))
		}
	}
	return signs
}

// comeAndGo keeps every core and the memory busy, on and off, for 0.5 to 3 seconds at a time.
func comeAndGo(ctx context.Context) {
	random := rand.New(rand.NewPCG(*seed, 0))
	spell := func() time.Duration { return time.Duration(500+random.IntN(2500)) * time.Millisecond }
	buffers := make([][]byte, runtime.NumCPU())
	for i := range buffers {
		buffers[i] = make([]byte, 32<<20)
	}
	for ctx.Err() == nil {
		busy := spell()
		end := time.Now().Add(busy)
		for _, buffer := range buffers {
			go func() {
				for time.Now().Before(end) && ctx.Err() == nil {
					copy(buffer, buffer[len(buffer)/2:])
				}
			}()
		}
		time.Sleep(busy + spell())
	}
}

func output(name string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", name, err, &stderr)
	}
	return string(out), nil
}
