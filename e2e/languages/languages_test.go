//go:build e2e

package languages

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestEditedPrograms(t *testing.T) {
	settle := filepath.Join(t.TempDir(), "settle")
	run(t, "../..", "go", "build", "-o", settle, ".")

	t.Run("typescript", func(t *testing.T) {
		dir := export(t, settle, "typescript")
		check(t, os.Symlink(installed(t, "node/node_modules"), filepath.Join(dir, "node_modules")))
		run(t, dir, "node", "node_modules/typescript/bin/tsc")
		checkRegistered(t, run(t, dir, "node", "mocks.cjs"))
	})
	t.Run("go", func(t *testing.T) {
		dir := export(t, settle, "go")
		for _, name := range []string{"go.mod", "go.sum"} {
			check(t, os.Symlink(installed(t, "go/"+name), filepath.Join(dir, name)))
		}
		if unformatted := run(t, dir, "gofmt", "-l", "."); unformatted != "" {
			t.Errorf("gofmt would change %s", unformatted)
		}
		checkRegistered(t, run(t, dir, "go", "run", "."))
	})
	t.Run("python", func(t *testing.T) {
		run(t, export(t, settle, "python"), "python3", "-W", "error", "-m", "py_compile", "__main__.py")
	})
	t.Run("java", func(t *testing.T) {
		run(t, export(t, settle, "java"), "javac", "-encoding", "UTF-8", "-proc:none",
			"-XDshould-stop.ifNoError=PARSE", "-XDshould-stop.ifError=PARSE", "App.java")
	})
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %s: %v\n%s%s", name, strings.Join(args, " "), err, out, &stderr)
	}
	return string(out)
}

// installed returns the path of something that the install script made.
func installed(t *testing.T, name string) string {
	lab := os.Getenv("SETTLE_LAB")
	if lab == "" {
		home, err := os.UserHomeDir()
		check(t, err)
		lab = filepath.Join(home, ".cache", "settle-e2e")
	}
	path := filepath.Join(lab, "languages", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("%v; run e2e/languages/install first", err)
	}
	return path
}

// export makes the suggested edits in a copy of a program, twice, and returns the copy's folder.
func export(t *testing.T, settle, language string) string {
	work := t.TempDir()
	dir := filepath.Join(work, "program")
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", language))))
	check(t, os.WriteFile(filepath.Join(work, "preview.json"), preview(t, shop()), 0o644))
	write := func(out string) map[string]string {
		run(t, work, settle, "export", "preview.json", "--suggested", "--program", dir, "--write", "--out", out)
		return contents(t, dir)
	}
	before, first, second := contents(t, dir), write("first"), write("second")
	if maps.Equal(before, first) {
		t.Fatal("the export changed nothing")
	}
	if !maps.Equal(first, second) {
		t.Errorf("a second export changed\n%v\nto\n%v", first, second)
	}
	for name, text := range first {
		if text != before[name] {
			t.Logf("%s:\n%s", name, text)
		}
	}
	return dir
}

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		files[path] = string(text)
		return err
	}))
	return files
}

// checkRegistered compares what the mocks printed, a resource a line, with what the shop expects.
func checkRegistered(t *testing.T, printed string) {
	type registration struct {
		Name          string
		Inputs        object
		IgnoreChanges []string
	}
	got := map[string]registration{}
	for line := range strings.Lines(printed) {
		var r registration
		check(t, json.Unmarshal([]byte(line), &r))
		got[r.Name] = r
	}
	for _, want := range shop() {
		if want.inputs == nil {
			want.inputs = want.live
		}
		if inputs := canonical(t, got[want.name].Inputs); inputs != canonical(t, want.inputs) {
			t.Errorf("%s has the inputs\n%s, want\n%s", want.name, inputs, canonical(t, want.inputs))
		}
		if ignored := slices.Sorted(slices.Values(got[want.name].IgnoreChanges)); !slices.Equal(ignored, want.ignoreChanges) {
			t.Errorf("%s ignores %q, want %q", want.name, ignored, want.ignoreChanges)
		}
	}
}

func canonical(t *testing.T, inputs object) string {
	text, err := json.Marshal(inputs)
	check(t, err)
	return string(text)
}
