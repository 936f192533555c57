//go:build unix

package tfplugin

import (
	"os"
	"syscall"
)

// killAll kills the process group that processAttributes gave the provider.
func killAll(process *os.Process) error { return syscall.Kill(-process.Pid, syscall.SIGKILL) }
