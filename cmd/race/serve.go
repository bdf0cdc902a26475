package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// patience is how long a server has to say what is awaited.
const patience = time.Minute

// timeServer times a server until it listens. With a last argument of ">>file", it times instead
// the rebuild that follows from adding a line to that file.
func timeServer(dir string, command []string) (cost, error) {
	edited, edits := strings.CutPrefix(command[len(command)-1], ">>")
	if edits {
		command = command[:len(command)-1]
	}
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	stderr, err := cmd.StderrPipe()
	start := time.Now()
	if err = cmp.Or(err, cmd.Start()); err != nil {
		return cost{}, err
	}
	defer time.AfterFunc(patience, func() { cmd.Process.Kill() }).Stop()
	lines := bufio.NewScanner(stderr)
	await := func(opening string) error {
		said := ""
		for lines.Scan() {
			if strings.HasPrefix(lines.Text(), opening) {
				return nil
			}
			said += "\n" + lines.Text()
		}
		return fmt.Errorf("%v never said %q%s", command, opening, said)
	}
	if err = await("serving at"); err == nil && edits {
		start = time.Now()
		if err = addLine(filepath.Join(dir, edited)); err == nil {
			err = await("rebuilt in")
		}
	}
	took := time.Since(start)
	cmd.Process.Kill()
	cmd.Wait()
	return cost{took.Seconds(), peakMegabytes(cmd.ProcessState)}, err
}

func addLine(name string) error {
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, append(text, "One more thought.\n"...), 0o666)
}
