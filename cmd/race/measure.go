package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"benchbook/generator/stats"
)

// A cost is a command's wall time and peak memory.
type cost struct{ seconds, megabytes float64 }

func (c cost) String() string { return fmt.Sprintf("%.3f s, %.0f MB", c.seconds, c.megabytes) }

func (c cost) over(other cost) string {
	return fmt.Sprintf("%.2f× | %.2f×", c.seconds/other.seconds, c.megabytes/other.megabytes)
}

// A job is a command and the folder that it runs in.
type job struct {
	dir     string
	command []string
}

// measure returns each job's median cost. They take turns, so that drift affects all alike.
func measure(jobs ...job) ([]cost, error) {
	seconds, megabytes := make([][]float64, len(jobs)), make([][]float64, len(jobs))
	for range *rounds {
		for i, j := range jobs {
			c, err := measureOnce(j.dir, j.command)
			if err != nil {
				return nil, err
			}
			seconds[i], megabytes[i] = append(seconds[i], c.seconds), append(megabytes[i], c.megabytes)
		}
	}
	costs := make([]cost, len(jobs))
	for i := range costs {
		costs[i] = cost{stats.Median(seconds[i]), stats.Median(megabytes[i])}
	}
	return costs, nil
}

// measureOnce runs a command with no output left from before. Commands write under "out".
// Arguments before "&&" are a step that prepares for it, and is not timed.
func measureOnce(dir string, command []string) (cost, error) {
	out := filepath.Join(dir, "out")
	if err := os.RemoveAll(out); err != nil {
		return cost{}, err
	}
	if err := os.Mkdir(out, 0o777); err != nil {
		return cost{}, err
	}
	if i := slices.Index(command, "&&"); i >= 0 {
		if _, err := timeCommand(dir, command[:i]); err != nil {
			return cost{}, err
		}
		command = slices.Concat(command[:1], command[i+1:])
	}
	if command[1] == "serve" {
		return timeServer(dir, command)
	}
	return timeCommand(dir, command)
}

// timeCommand pipes a last argument of "<file" to the command.
func timeCommand(dir string, command []string) (cost, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	if name, isPiped := strings.CutPrefix(command[len(command)-1], "<"); isPiped {
		file, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return cost{}, err
		}
		defer file.Close()
		// Anything but a file reaches the command through a pipe.
		cmd.Args, cmd.Stdin = command[:len(command)-1], bufio.NewReader(file)
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%v: %w\n%s", command, err, &stderr)
	}
	return cost{time.Since(start).Seconds(), peakMegabytes(cmd.ProcessState)}, nil
}
