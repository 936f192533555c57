//go:build unix

package terminal

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
	"golang.org/x/term"
)

// patience bounds a wait, so that a fault fails the test and does not hang it.
const patience = time.Minute

var binary, cases string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "settle-terminal-")
	if err == nil {
		cases, err = filepath.Abs("../../testdata/cases")
	}
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "settle")
	if out, err := exec.Command("go", "build", "-o", binary, "../..").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("go build: %v\n%s", err, out))
	}
	m.Run()
}

// session is one run of settle in a terminal of its own.
type session struct {
	t           testing.TB
	cmd         *exec.Cmd
	master, tty *os.File
	before      *term.State
	output      chan []byte
	all         bytes.Buffer
	mark        int // how much of all had come by the last key
}

// start runs settle in dir, which is its home too. stdin is nil for the terminal.
func start(t testing.TB, dir string, stdin io.Reader, args ...string) *session {
	t.Helper()
	master, tty, err := pty.Open()
	if err == nil {
		err = pty.Setsize(master, &pty.Winsize{Cols: 80, Rows: 24})
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &session{t: t, master: master, tty: tty, output: make(chan []byte, 1<<12), cmd: exec.Command(binary, args...)}
	s.before, _ = term.GetState(int(tty.Fd()))
	s.cmd.Dir, s.cmd.Stdin, s.cmd.Stdout, s.cmd.Stderr = dir, tty, tty, tty
	s.cmd.Env = []string{"TERM=xterm-256color", "HOME=" + dir, "TMPDIR=" + dir, "PATH=" + dir + ":/usr/bin:/bin", "EDITOR=editor"}
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	if stdin != nil {
		s.cmd.Stdin = stdin
	}
	if err := s.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = s.cmd.Process.Kill(), master.Close(), tty.Close() })
	go s.read()
	return s
}

func (s *session) read() {
	defer close(s.output)
	for {
		chunk := make([]byte, 1<<14)
		n, err := s.master.Read(chunk)
		if s.output <- chunk[:n]; err != nil {
			return
		}
	}
}

func (s *session) press(keys string) *session {
	s.t.Helper()
	s.mark = s.all.Len()
	if _, err := s.master.WriteString(keys); err != nil {
		s.t.Fatal(err)
	}
	return s
}

// sees waits until a text has been drawn since the last key.
func (s *session) sees(text string) *session {
	s.t.Helper()
	timeout := time.After(patience)
	for !strings.Contains(strings.Join(strings.Fields(ansi.Strip(s.all.String()[s.mark:])), " "), text) {
		select {
		case chunk, open := <-s.output:
			if s.all.Write(chunk); open {
				continue
			}
		case <-timeout:
		}
		s.t.Fatalf("never saw %q in:\n%s", text, ansi.Strip(s.all.String()))
	}
	return s
}

func (s *session) signal(signal syscall.Signal) *session {
	s.t.Helper()
	if err := s.cmd.Process.Signal(signal); err != nil {
		s.t.Fatal(err)
	}
	return s
}

// hangUp closes the terminal's far end, as closing its window does.
func (s *session) hangUp() *session {
	_ = s.master.Close()
	_, _ = s.tty.WriteString("\n") // the close waits for the read that is under way
	return s
}

func (s *session) wait() int {
	defer time.AfterFunc(patience, func() { _ = s.cmd.Process.Kill() }).Stop()
	_ = s.cmd.Wait() // the exit code says it
	return s.cmd.ProcessState.ExitCode()
}

// exits checks the exit code, and that the terminal is as it was found.
func (s *session) exits(code int) *session {
	s.t.Helper()
	if got := s.wait(); got != code {
		s.t.Errorf("exit code %d, want %d", got, code)
	}
	if after, err := term.GetState(int(s.master.Fd())); err == nil && *after != *s.before {
		s.t.Error("the terminal's modes were not restored")
	}
	_ = s.tty.Close() // so that the output ends
	for chunk := range s.output {
		s.all.Write(chunk)
	}
	out := s.all.String()
	if strings.LastIndex(out, "\x1b[?1049h") > strings.LastIndex(out, "\x1b[?1049l") ||
		strings.LastIndex(out, "\x1b[?25l") > strings.LastIndex(out, "\x1b[?25h") {
		s.t.Error("the alternate screen was left on, or the cursor off")
	}
	return s
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
