package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"benchbook/generator/dataset"
)

// A Failure is a command that went wrong.
type Failure struct {
	Side, Command string
	Why           dataset.Failure
	How           string // follows "the command": "exited with 1"
	// Stdout and Stderr are the last lines of each, as written.
	Stdout, Stderr []string
}

// execute runs a line in the shell, and then ends whatever that left running.
// The outputs go straight to files, so that nothing competes with the command for the processor.
func (r *runner) execute(ctx context.Context, line string, timeout time.Duration) (*Failure, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	out, err := os.Create(r.path(stdout))
	if err != nil {
		return nil, err
	}
	defer out.Close()
	errOut, err := os.Create(r.path(stderr))
	if err != nil {
		return nil, err
	}
	defer errOut.Close()

	cmd := shell(line)
	cmd.Dir, cmd.Stdout, cmd.Stderr = r.dir, out, errOut
	if r.tree != nil {
		cmd.Env = withoutRepository(cmd.Environ())
	}
	stopAll, err := start(cmd)
	if err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	var expired <-chan time.Time
	if timeout > 0 {
		expired = time.After(timeout)
	}
	select {
	case <-ctx.Done():
		stopAll()
		<-exited
		return nil, ctx.Err()
	case <-expired:
		stopAll()
		<-exited
		return r.newFailure(dataset.TimedOut, line, "was stopped after "+timeout.String()), nil
	case err = <-exited:
		stopAll()
	}
	exit, ok := errors.AsType[*exec.ExitError](err)
	switch {
	case !ok:
		return nil, err
	case exit.Exited():
		return r.newFailure(dataset.NonZeroExit, line, fmt.Sprintf("exited with %d", exit.ExitCode())), nil
	}
	return r.newFailure(dataset.Crashed, line, "crashed ("+exit.String()+")"), nil
}

func (r *runner) newFailure(why dataset.Failure, command, how string) *Failure {
	return &Failure{
		Side: r.Name, Command: command, Why: why, How: how,
		Stdout: lastLines(r.path(stdout)), Stderr: lastLines(r.path(stderr)),
	}
}

// lastLines returns as much of a file's end as is worth a place on the screen.
func lastLines(path string) []string {
	const mostBytes, mostLines = 8 << 10, 40
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	file.Seek(-mostBytes, io.SeekEnd) // which leaves a shorter file at its start
	end, _ := io.ReadAll(file)
	lines := strings.FieldsFunc(string(end), func(r rune) bool { return r == '\n' || r == '\r' })
	return lines[max(0, len(lines)-mostLines):]
}
