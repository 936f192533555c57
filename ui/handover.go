package ui

import (
	"io"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"
)

// handOver gives the terminal to another program. Keys that it leaves unread were not meant for the screen.
func handOver(command *exec.Cmd, then tea.ExecCallback) tea.Cmd {
	return tea.Exec(guest{command}, then)
}

type guest struct{ *exec.Cmd }

func (g guest) SetStdin(r io.Reader)  { g.Stdin = r }
func (g guest) SetStdout(w io.Writer) { g.Stdout = w }
func (g guest) SetStderr(w io.Writer) { g.Stderr = w }

func (g guest) Run() error {
	err := g.Cmd.Run()
	if terminal, ok := g.Stdin.(*os.File); ok {
		_ = dropUnread(terminal.Fd()) // at worst they reach the menu of the finding that was edited
	}
	return err
}
