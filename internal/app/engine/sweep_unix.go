//go:build unix

package engine

import (
	"os/exec"
	"strconv"
	"syscall"
)

// afterKill has a shell run a script if this process ends without calling stop, as it does when it
// is killed. The shell waits for the end of a pipe that only this process holds open.
func afterKill(script, argument string) (stop func()) {
	watcher := exec.Command("/bin/sh", "-c", `read -r _ && exit; `+script, "settle-sweep", argument)
	watcher.Dir, watcher.Env, watcher.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Setsid: true}
	pipe, err := watcher.StdinPipe()
	if err != nil || watcher.Start() != nil {
		return func() {} // with no shell, only an orderly end cleans up
	}
	return func() {
		_, _ = pipe.Write([]byte("\n"))
		_ = watcher.Wait() // the caller has cleaned up, and reported any failure
	}
}

// sweepAfterKill removes dir if this process is killed.
func sweepAfterKill(dir string) (stop func()) { return afterKill(`command -p rm -rf -- "$1"`, dir) }

// endAfterKill ends a session if this process is killed. The interrupt lets Pulumi end its plugins. It misses
// one that is just starting, in a group of its own, which is found where there is a /proc.
func endAfterKill(session int) (stop func()) {
	const script = `kill -s INT -- "-$1" && command -p sleep 2 && kill -s KILL -- "-$1"
session=$1
for stat in /proc/[0-9]*/stat; do
	read -r line <"$stat" || continue
	set -- ${line##*) }
	[ "$4" = "$session" ] && kill -s KILL "${line%% *}"
done`
	return afterKill(script, strconv.Itoa(session))
}
