//go:build unix

package run

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Interrupts are the signals on which a run should be cancelled.
var Interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGPIPE}

// grace is how long a process has to tidy up before it is killed.
const grace = 2 * time.Second

func shell(line string) *exec.Cmd { return exec.Command("sh", "-c", line) }

// start starts cmd in a session of its own. StopAll ends every process in that.
func start(cmd *exec.Cmd) (stopAll func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return func() {
		session := cmd.Process.Pid
		deadline := time.Now().Add(grace)
		for alive := signalSession(session, syscall.SIGTERM); alive; alive = signalSession(session, 0) {
			if time.Now().After(deadline) {
				signalSession(session, syscall.SIGKILL)
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
	}, cmd.Start()
}

// signalSession signals the session's first process group and, where /proc lists them, the
// processes that left it, as those under timeout(1) do. It reports whether there were any.
func signalSession(session int, signal syscall.Signal) (found bool) {
	found = syscall.Kill(-session, signal) == nil
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if its, _ := unix.Getsid(pid); its != session {
			continue
		}
		if group, _ := unix.Getpgid(pid); group != session && syscall.Kill(pid, signal) == nil {
			found = true
		}
	}
	return found
}
