package tfplugin

import "syscall"

// processAttributes gives the provider a process group, and ends it even if settle is killed.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
