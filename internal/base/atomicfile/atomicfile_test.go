//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolder makes a folder with the files and enters it.
func inFolder(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		must(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func wantFolder(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(entry.Name())
		must(t, err)
		got[entry.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWriteSetsTheModeAndUpdateKeepsIt(t *testing.T) {
	inFolder(t, map[string]string{"set": "old", "kept": "old"})
	must(t, os.Chmod("kept", 0o775))
	must(t, Write("set", []byte("new"), 0o600))
	must(t, Update("kept", []byte("new"), 0o600))
	must(t, Update("made", []byte("new"), 0o600))

	wantFolder(t, map[string]string{"set": "new", "kept": "new", "made": "new"})
	for name, want := range map[string]fs.FileMode{"set": 0o600, "kept": 0o775, "made": 0o600} {
		info, err := os.Stat(name)
		must(t, err)
		if info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", name, info.Mode(), want)
		}
	}
}

func TestLinksStayLinks(t *testing.T) {
	inFolder(t, map[string]string{"real": "old"})
	must(t, os.Symlink("real", "link"))
	must(t, os.Symlink("missing", "dangling"))
	must(t, Write("link", []byte("a"), 0o644))
	must(t, Write("dangling", []byte("b"), 0o644))
	wantFolder(t, map[string]string{"real": "a", "link": "a", "missing": "b", "dangling": "b"})
}

func TestOnlyRegularFilesAreReplaced(t *testing.T) {
	inFolder(t, nil)
	must(t, syscall.Mkfifo("pipe", 0o600))
	must(t, os.Mkdir("folder", 0o700))
	must(t, os.Symlink("loop", "loop"))
	for _, path := range []string{"pipe", "folder", "loop", filepath.Join("missing", "file")} {
		if err := Write(path, nil, 0o600); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") {
			t.Errorf("writing %s: %v", path, err)
		}
	}
}

func TestCommitMakesAllChangesOrNone(t *testing.T) {
	before := map[string]string{"edited": "old", "removed": "old", "last": "old"}
	changes := func(last Change) []Change {
		return []Change{
			{Path: "edited", Data: []byte("new"), KeepMode: true, Expect: []byte("old")},
			{Path: "made", Data: []byte("new"), Mode: 0o644},
			{Path: "removed", Remove: true},
			{Path: "never there", Remove: true},
			last,
		}
	}
	last := Change{Path: "last", Data: []byte("new"), Mode: 0o644}
	inFolder(t, before)

	for name, bad := range map[string]Change{
		"a missing folder": {Path: "missing/file"},
		"changed content":  {Path: "last", Expect: []byte("other")},
		"a deleted file":   {Path: "gone", Expect: []byte{}},
		"one file twice":   {Path: "./edited"},
	} {
		if Commit(changes(bad)...) == nil {
			t.Errorf("%s was no error", name)
		}
		wantFolder(t, before)
	}

	err := commit(changes(last), func(file *staged) error {
		if file.Path == "last" {
			return syscall.ENOSPC
		}
		return file.swap()
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("a failed rename gave %v", err)
	}
	wantFolder(t, before)

	must(t, Commit(changes(last)...))
	wantFolder(t, map[string]string{"edited": "new", "made": "new", "last": "new"})
}
