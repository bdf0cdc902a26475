package run

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Interrupts are the signals on which a run should be cancelled.
var Interrupts = []os.Signal{os.Interrupt, syscall.SIGTERM}

func shell(line string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	// cmd.exe does not follow the rules by which Go quotes arguments. In a group of its own, the
	// command does not see Ctrl+C, which would pass for its failure.
	cmd.SysProcAttr = &syscall.SysProcAttr{
		CmdLine:       `cmd.exe /d /s /c "` + line + `"`,
		CreationFlags: windows.CREATE_NEW_PROCESS_GROUP,
	}
	return cmd
}

// start starts cmd in a job of its own. StopAll ends every process in that.
func start(cmd *exec.Cmd) (stopAll func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	// This fails for a command that has already finished, which leaves nothing to stop.
	cmd.Process.WithHandle(func(process uintptr) { windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return func() {
		windows.TerminateJobObject(job, 1)
		windows.CloseHandle(job)
	}, nil
}
