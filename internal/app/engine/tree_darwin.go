package engine

import "golang.org/x/sys/unix"

func processIDs() (pids []int) {
	processes, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // without a list, the process group is ended at least
	for _, process := range processes {
		if process.Proc.P_pid > 0 {
			pids = append(pids, int(process.Proc.P_pid))
		}
	}
	return pids
}
