//go:build unix

package atomicfile

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const killVariable = "SETTLE_TEST_KILL_AT"

var fourChanges = []Change{
	{Path: "edited", Data: []byte("new"), KeepMode: true},
	{Path: "made", Data: []byte("new"), Mode: 0o644},
	{Path: "removed", Remove: true},
	{Path: "last", Data: []byte("new"), Mode: 0o644},
}

// TestMain plays a process that is killed after some of its files are in place.
func TestMain(m *testing.M) {
	if left, err := strconv.Atoi(os.Getenv(killVariable)); err == nil {
		die := func() {
			if left--; left < 0 {
				_ = syscall.Kill(os.Getpid(), syscall.SIGKILL)
				select {}
			}
		}
		_ = commit(fourChanges, func(file *staged) error {
			if file.Path == "edited" {
				die()
			}
			defer die()
			return file.swap()
		})
	}
	os.Exit(m.Run())
}

func killAfter(t *testing.T, files int) {
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	self, err := os.Executable()
	must(t, err)
	inFolder(t, map[string]string{"edited": "old", "removed": "old", "last": "old"})
	writer := exec.CommandContext(t.Context(), self)
	writer.Env = append(os.Environ(), killVariable+"="+strconv.Itoa(files))
	if err := writer.Run(); err == nil || writer.ProcessState.Exited() {
		t.Fatalf("it was not killed: %v", err)
	}
}

func TestAKilledWriteIsUndoneOrWhole(t *testing.T) {
	for files := range len(fourChanges) + 1 {
		t.Run(fmt.Sprint(files), func(t *testing.T) {
			killAfter(t, files)
			notice, err := Recover()
			must(t, err)
			want := map[string]string{"edited": "old", "removed": "old", "last": "old"}
			if files == len(fourChanges) {
				want = map[string]string{"edited": "new", "made": "new", "last": "new"}
			}
			if wantFolder(t, want); (notice == "") != (files == 0 || files == len(fourChanges)) {
				t.Errorf("the notice is %q", notice)
			}
		})
	}
}

func TestGitSeesNoCopyThatAKillLeaves(t *testing.T) {
	killAfter(t, 1)
	must(t, exec.CommandContext(t.Context(), "git", "init", "--quiet").Run())
	seen, err := exec.CommandContext(t.Context(), "git", "ls-files", "--others", "--exclude-standard").Output()
	must(t, err)
	if string(seen) != "edited\nlast\nremoved\n" {
		t.Errorf("git would add %q", seen)
	}
}

func TestUndoingLeavesWhatTheUserWroteSince(t *testing.T) {
	killAfter(t, 2)
	must(t, os.WriteFile("edited", []byte("mine"), 0o644))
	if notice, err := Recover(); err != nil || !strings.Contains(notice, "its edits stay") {
		t.Errorf("got %q, %v", notice, err)
	}
	wantFolder(t, map[string]string{"edited": "mine", "made": "new", "removed": "old", "last": "old"})
}

func TestAWriteThatGitHasBeenGivenIsNotUndone(t *testing.T) {
	const commit = "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit --quiet --no-verify -m edits"
	for _, c := range []struct{ commands, want string }{
		{"add last", "old"},
		{"add edited", "new"},
		{"add .;" + commit, "new"},
	} {
		t.Run(c.commands[:5], func(t *testing.T) {
			killAfter(t, 2)
			for command := range strings.SplitSeq("init --quiet;"+c.commands, ";") {
				must(t, exec.CommandContext(t.Context(), "git", strings.Fields(command)...).Run())
			}
			notice, err := Recover()
			must(t, errors.Join(err, os.RemoveAll(".git")))
			if got, _ := os.ReadFile("edited"); string(got) != c.want || exists("made") != (c.want == "new") {
				t.Errorf("got %q, with the notice %q", got, notice)
			}
		})
	}
}

func TestAWriteThatTheUserFinishedIsNotUndone(t *testing.T) {
	killAfter(t, 3)
	must(t, os.WriteFile("last", []byte("mine"), 0o644))
	must(t, os.Chtimes("last", time.Time{}, time.Unix(1, 0)))
	if notice, err := Recover(); err != nil || !strings.Contains(notice, "its edits stay") {
		t.Errorf("got %q, %v", notice, err)
	}
	wantFolder(t, map[string]string{"edited": "new", "made": "new", "last": "mine"})
}

func TestOfWritersThatExpectTheSameOneWins(t *testing.T) {
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	inFolder(t, nil)
	var writers sync.WaitGroup
	results := make([]error, 8)
	for i := range results {
		writers.Go(func() { results[i] = Commit(Change{Path: "file", Data: []byte("mine"), Mode: 0o644, Fresh: true}) })
	}
	writers.Wait()
	if all := errors.Join(results...); strings.Count(fmt.Sprint(all), ErrChanged.Error()) != len(results)-1 {
		t.Errorf("got %v", all)
	}
}
