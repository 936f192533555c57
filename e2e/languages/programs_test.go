//go:build e2e

package languages

import (
	"encoding/json"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// compilers check the program in a folder, and return the command that runs it under mocks.
// TypeScript and Go have the real SDKs, and the others those that testdata/stand-ins generates.
var compilers = map[string]func(t *testing.T, dir, standIns string) command{
	"typescript": func(t *testing.T, dir, _ string) command {
		link(t, installed(t, "node/node_modules")[0], dir)
		run(t, dir, "node", "node_modules/typescript/bin/tsc")
		return command{"node", "mocks.cjs"}
	},
	"go": func(t *testing.T, dir, _ string) command {
		for _, name := range installed(t, "go/go.*") {
			run(t, dir, "cp", name, ".")
		}
		if unformatted := run(t, dir, "gofmt", "-l", "."); unformatted != "" {
			t.Errorf("gofmt would change %s", unformatted)
		}
		binary := filepath.Join(t.TempDir(), "shop")
		run(t, dir, "CGO_ENABLED=0", "GOFLAGS=", "GOPROXY=off", "go", "build", "-buildvcs=false", "-ldflags", "-s -w", "-o", binary, ".")
		return command{binary}
	},
	"python": func(_ *testing.T, _, standIns string) command {
		return command{"PYTHONPATH=" + standIns + "/python", "python3", "-B", "-W", "error", "."}
	},
	"csharp": func(t *testing.T, dir, standIns string) command {
		return compileCSharp(t, append(glob(t, dir+"/*.cs"), glob(t, standIns+"/csharp/*.cs")...), nil)
	},
	"java": func(t *testing.T, dir, standIns string) command {
		classes := t.TempDir()
		run(t, dir, "javac", "-encoding", "UTF-8", "-d", classes, "-sourcepath", "src/main/java:"+standIns+"/java", "src/main/java/shop/App.java")
		return command{"java", "-cp", classes, "shop.App"}
	},
}

func link(t *testing.T, target, dir string) {
	if err := os.Symlink(target, filepath.Join(dir, filepath.Base(target))); !os.IsExist(err) {
		check(t, err)
	}
}

// TestPrograms runs one program in each language, makes a preview in which the cloud differs from
// what it registers, and lets settle edit it. Since settle makes no edit unless it has evaluated the
// planned value, this holds the evaluator against the real run too.
func TestPrograms(t *testing.T) {
	settle, standIns := build(t, "."), t.TempDir()
	run(t, ".", "python3", "testdata/stand-ins/generate.py", standIns)
	for language, compile := range compilers {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			alone, shared := copyOf(t, language, "dev"), copyOf(t, language, "dev", "prod")
			original := compile(t, alone, standIns)
			planned, prod := registered(t, original, alone, alone, "dev"), registered(t, original, alone, shared, "prod")
			live := drifted(t, planned)
			preview := previewOf(t, planned, live)

			if !maps.Equal(export(t, settle, alone, preview), export(t, settle, alone, preview)) {
				t.Error("a second export changed the program again")
			}
			edited := compile(t, alone, standIns)
			compare(t, "with one stack", registered(t, edited, alone, alone, "dev"), live)

			// Beside another stack, what is not in the config may be declined.
			export(t, settle, shared, preview)
			edited = compile(t, shared, standIns)
			after := registered(t, edited, shared, shared, "prod")
			for name, r := range after {
				r.IgnoreChanges = prod[name].IgnoreChanges
			}
			compare(t, "in the other stack", after, prod)
			audit := registered(t, edited, shared, shared, "dev")["audit"]
			for _, property := range []string{"visibilityTimeoutSeconds", "receiveWaitTimeSeconds"} {
				if got, want := audit.Inputs[property], live["audit"].Inputs[property]; got != want {
					t.Errorf("beside another stack, audit has the %s %v, want %v", property, got, want)
				}
			}
		})
	}
}

func copyOf(t *testing.T, language string, stacks ...string) string {
	dir := filepath.Join(t.TempDir(), "program")
	check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", language))))
	for _, stack := range stacks {
		run(t, "testdata/stacks", "cp", "Pulumi."+stack+".yaml", dir)
	}
	return dir
}

// registered runs the program in dir with the config that a stack has in the folder stacks.
func registered(t *testing.T, program command, dir, stacks, stack string) resources {
	text, err := os.ReadFile(filepath.Join(stacks, "Pulumi."+stack+".yaml"))
	check(t, err)
	var file struct{ Config object }
	check(t, yaml.Unmarshal(text, &file))
	config := map[string]string{}
	for key, value := range file.Config {
		config[key] = strings.Trim(encode(t, value), `"`)
	}
	all := resources{}
	printed := append(command{"PULUMI_STACK=" + stack, "PULUMI_CONFIG=" + encode(t, config)}, program...).run(t, dir, "")
	for _, r := range decodeLines[*resource](t, printed) {
		all[r.Name] = r
	}
	return all
}

func encode(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	check(t, err)
	return string(text)
}

// export makes the suggested edits, and returns the program's files.
func export(t *testing.T, settle, dir, preview string) map[string]string {
	work, before := t.TempDir(), contents(t, dir)
	check(t, os.WriteFile(filepath.Join(work, "preview.json"), []byte(preview), 0o644))
	// settle exits with 3 if it leaves an edit to be made by hand.
	t.Log(run(t, work, "SETTLE_STATE_DIR="+work, "sh", "-c", `"$@" 2>&1 || [ $? = 3 ]`, "-", settle,
		"export", "preview.json", "--suggested", "--program", dir, "--write", "--out", "out"))
	after := contents(t, dir)
	for name, text := range after {
		if text != before[name] {
			t.Logf("%s:\n%s", name, text)
		}
	}
	return after
}

func contents(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	check(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		text, err := os.ReadFile(path)
		files[path] = string(text)
		return err
	}))
	return files
}

func compare(t *testing.T, when string, got, want resources) {
	if len(got) != len(want) {
		t.Fatalf("%s, the program makes %d resources, want %d", when, len(got), len(want))
	}
	for name, r := range want {
		if !reflect.DeepEqual(got[name].Inputs, r.Inputs) {
			t.Errorf("%s, %s has the inputs\n%s, want\n%s", when, name, encode(t, got[name].Inputs), encode(t, r.Inputs))
		}
		if ignored := slices.Sorted(slices.Values(got[name].IgnoreChanges)); !slices.Equal(ignored, r.IgnoreChanges) {
			t.Errorf("%s, %s ignores %q, want %q", when, name, ignored, r.IgnoreChanges)
		}
	}
}
