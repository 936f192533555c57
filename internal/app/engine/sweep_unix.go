//go:build unix

package engine

import (
	"os/exec"
	"syscall"
)

// sweepAfterKill has a shell remove dir if this process ends without calling stop, as it does when
// it is killed. The shell waits for the end of a pipe that only this process holds open.
func sweepAfterKill(dir string) (stop func()) {
	sweeper := exec.Command("/bin/sh", "-c", `read -r _; command -p rm -rf -- "$1"`, "settle-sweep", dir)
	sweeper.Dir, sweeper.Env, sweeper.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setsid: true}
	pipe, err := sweeper.StdinPipe()
	if err != nil || sweeper.Start() != nil {
		return func() {} // with no shell, only an orderly end removes it
	}
	return func() {
		_ = pipe.Close()
		_ = sweeper.Wait() // the caller has removed dir, and reported any failure
	}
}
