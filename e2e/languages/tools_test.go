//go:build e2e

package languages

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command is a program to run, with the variables to add to the environment before it.
type command []string

func (c command) run(t *testing.T, dir, input string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "env", c...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = dir, strings.NewReader(input), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%.500s: %v\n%s%s", strings.Join(c, " "), err, out, &stderr)
	}
	return string(out)
}

func run(t *testing.T, dir string, c ...string) string {
	t.Helper()
	return command(c).run(t, dir, "")
}

// decodeLines returns the values in a text with one on each line.
func decodeLines[T any](t *testing.T, text string) (values []T) {
	for line := range strings.Lines(text) {
		var v T
		check(t, json.Unmarshal([]byte(line), &v))
		values = append(values, v)
	}
	return values
}

// glob returns the full paths of the files that match, of which there must be some.
func glob(t *testing.T, pattern string) []string {
	pattern, err := filepath.Abs(pattern)
	check(t, err)
	names, _ := filepath.Glob(pattern)
	if len(names) == 0 {
		t.Fatalf("there is no %s; has e2e/languages/install run?", pattern)
	}
	return names
}

// installed returns the paths of what the install script made.
func installed(t *testing.T, pattern string) []string {
	lab := os.Getenv("SETTLE_LAB")
	if lab == "" {
		home, err := os.UserHomeDir()
		check(t, err)
		lab = filepath.Join(home, ".cache", "settle-e2e")
	}
	return glob(t, filepath.Join(lab, "languages", pattern))
}

// build compiles one of this module's commands.
func build(t *testing.T, pkg string) string {
	binary := filepath.Join(t.TempDir(), "command")
	run(t, "../..", "go", "build", "-tags", "e2e", "-ldflags", "-s -w", "-o", binary, pkg)
	return binary
}

// compileCSharp calls the compiler itself, as `dotnet build` would ask a registry for packages.
func compileCSharp(t *testing.T, sources, libraries []string) command {
	out, root := t.TempDir(), installed(t, "dotnet/lib/dotnet")[0]
	dotnet := command{"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_CLI_TELEMETRY_OPTOUT=1", filepath.Join(root, "dotnet")}
	compiler := glob(t, root+"/sdk/*/Roslyn/bincore")[0]
	arguments := append([]string{compiler + "/csc.dll", "-nologo", "-out:" + out + "/program.dll"}, sources...)
	for _, library := range append(glob(t, root+"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll"), libraries...) {
		arguments = append(arguments, "-r:"+library)
	}
	run(t, out, append(dotnet, arguments...)...)
	for _, library := range libraries {
		check(t, os.Symlink(library, filepath.Join(out, filepath.Base(library))))
	}
	check(t, os.Symlink(compiler+"/csc.runtimeconfig.json", out+"/program.runtimeconfig.json"))
	return append(dotnet, out+"/program.dll")
}
