package ui

import "golang.org/x/sys/windows"

func dropUnread(terminal uintptr) error {
	return windows.FlushConsoleInputBuffer(windows.Handle(terminal))
}
