package ui

import "golang.org/x/sys/unix"

func dropUnread(terminal uintptr) error {
	return unix.IoctlSetInt(int(terminal), unix.TCFLSH, unix.TCIFLUSH)
}
