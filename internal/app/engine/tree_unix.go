//go:build unix

package engine

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/unix"
)

// startTree starts a command in a session of its own, and returns what ends all of that session.
// A process group would not do, as Pulumi gives each plugin its own.
func startTree(command *exec.Cmd) (end func(), err error) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGINT) }
	if err := command.Start(); err != nil {
		return nil, err
	}
	session := command.Process.Pid
	stop := endAfterKill(session)
	return func() {
		defer stop()
		// What has ended by itself cannot be signalled, and need not be.
		_ = unix.Kill(-session, unix.SIGKILL)
		killed := map[int]bool{}
		for more := true; more; { // one may have started another meanwhile
			more = false
			for _, pid := range processIDs() {
				if id, err := unix.Getsid(pid); err == nil && id == session && !killed[pid] {
					_ = unix.Kill(pid, unix.SIGKILL)
					killed[pid], more = true, true
				}
			}
		}
	}, nil
}
