// Race times benchbook beside its peers, and checks that it scales, on inputs that it makes up.
// It prints Markdown tables, of which docs/performance.md keeps that of the peers.
//
//	go build -o bin/benchbook ./cmd/benchbook
//	go run ./cmd/race [flags] [name ...]
//
// A name is "peers", "scaling", "readers" or a row of one. A peer that is not on PATH is left out.
// The name "turns" counts the verdicts of `benchbook run` on real noise; it runs only when given.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var (
	binary = flag.String("benchbook", "bin/benchbook", "the `program` to time")
	rounds = flag.Int("rounds", 5, "runs of each command, of which the median counts")
	scale  = flag.Float64("scale", 1, "multiplies the size of every input")
	seed   = flag.Uint64("random", 1, "the `number` that the inputs are made from")
	keep   = flag.String("keep", "", "leave the inputs in this `folder`, for profiling")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() (err error) {
	if *binary, err = filepath.Abs(*binary); err != nil {
		return err
	}
	scratch := *keep
	if scratch == "" {
		if scratch, err = os.MkdirTemp("", "benchbook-race"); err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
	}
	if slices.Contains(flag.Args(), "turns") {
		if err := turnsTable(scratch); err != nil {
			return err
		}
	}
	if err := table(scratch, "peers", "| Race | benchbook | Peer | Time | Memory |", races, raceRow); err != nil {
		return err
	}
	if err := table(scratch, "scaling", "| Task | Ten cases | A tenth | Full size | Time | Memory |", tasks, taskRow); err != nil {
		return err
	}
	return table(scratch, "readers", "| Compare two files of 10 MB | A tenth | Full size | Time | Memory |",
		readerTasks(), scalingRow)
}

func table(scratch, name, header string, all []task, row func(dir string, t task) (string, error)) error {
	for _, t := range all {
		if flag.NArg() > 0 && !slices.Contains(flag.Args(), name) && !slices.Contains(flag.Args(), t.name) {
			continue
		}
		if header != "" {
			fmt.Printf("\n%s\n|---|%s\n", header, strings.Repeat("--:|", strings.Count(header, "|")-2))
			header = ""
		}
		dir := filepath.Join(scratch, t.name)
		cells, err := row(dir, t)
		if err != nil {
			return fmt.Errorf("%s: %w", t.name, err)
		}
		if fmt.Printf("| %s: %s | %s |\n", t.name, t.about, cells); *keep == "" {
			os.RemoveAll(dir)
		}
	}
	return nil
}

func raceRow(dir string, t task) (string, error) {
	if err := t.prepare(dir, *scale); err != nil {
		return "", err
	}
	jobs := []job{{dir, t.ours()}}
	if _, err := exec.LookPath(t.peer[0]); err == nil {
		jobs = append(jobs, job{dir, t.peer})
	}
	costs, err := measure(jobs...)
	if err != nil {
		return "", err
	} else if len(costs) == 1 {
		return fmt.Sprintf("%v | no %s | |", costs[0], t.peer[0]), nil
	}
	return fmt.Sprintf("%v | %s %v | %s", costs[0], t.peer[0], costs[1], costs[0].over(costs[1])), nil
}

// taskRow adds a task's time on a really small input, which is mostly that of starting up.
func taskRow(dir string, t task) (string, error) {
	costs, err := t.measureAt(dir, *scale/10, *scale, tiny)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%.3f s | %s", costs[2].seconds, growth(costs[0], costs[1])), nil
}

func scalingRow(dir string, t task) (string, error) {
	costs, err := t.measureAt(dir, *scale/10, *scale)
	if err != nil {
		return "", err
	}
	return growth(costs[0], costs[1]), nil
}

func growth(tenth, full cost) string {
	return fmt.Sprintf("%v | %v | %s", tenth, full, full.over(tenth))
}

// measureAt gives each scale a folder of its own, so that they can take turns.
func (t task) measureAt(dir string, scales ...float64) ([]cost, error) {
	var jobs []job
	for _, scale := range scales {
		j := job{filepath.Join(dir, fmt.Sprint(scale)), t.ours()}
		if err := t.prepare(j.dir, scale); err != nil {
			return nil, err
		}
		jobs = append(jobs, j)
	}
	return measure(jobs...)
}

func (t task) ours() []string { return append([]string{*binary}, strings.Fields(t.command)...) }
