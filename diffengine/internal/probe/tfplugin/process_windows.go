package tfplugin

import (
	"os"
	"syscall"
)

func processAttributes() *syscall.SysProcAttr { return nil }

func killAll(process *os.Process) error { return process.Kill() }
