package engine

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// startTree starts a command in a job, which its children join, and returns what ends the job.
func startTree(command *exec.Cmd) (end func(), err error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	end = func() {
		_ = windows.TerminateJobObject(job, 1) // it may be empty by now
		_ = windows.CloseHandle(job)
	}
	if err := command.Start(); err != nil {
		end()
		return nil, err
	}
	// Where a job is not allowed, cancelling still ends the engine itself.
	_ = command.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return end, nil
}

// sweepAfterKill does nothing here: only an orderly end removes the folder.
func sweepAfterKill(string) (stop func()) { return func() {} }
