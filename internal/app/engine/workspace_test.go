//go:build unix

package engine

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// workspace makes a repository of files, in which ROOT stands for its path, and of links.
func workspace(t *testing.T, files, links map[string]string) string {
	root := must(paths.Real(t.TempDir()))
	for name, text := range files {
		check(writePrivate(filepath.Join(root, name), []byte(strings.ReplaceAll(text, "ROOT", root))))
	}
	for name, destination := range links {
		check(os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		check(os.Symlink(destination, filepath.Join(root, name)))
	}
	return root
}

// editedCopy edits one file, named from the project in root/infra.
func editedCopy(t *testing.T, root, name string) *Copy {
	program := Program{Dir: filepath.Join(root, "infra"), Root: root}
	c := must(NewCopy(t.Context(), &model.Session{Tool: model.Pulumi}, program, nil))
	t.Cleanup(c.Close)
	check(c.setUp(t.Context(), Edits{Files: map[string][]byte{name: []byte("edited")}}))
	return c
}

func TestAWorkspacesPackageIsLoadedWithItsEdits(t *testing.T) {
	newWorld(t, nil, pulumi)
	links := map[string]string{"node_modules/lib": "../lib", "node_modules/@org/lib": "../../lib", "infra/node_modules/@org/lib": "../../../lib"}
	root := workspace(t, map[string]string{"infra/Pulumi.yaml": "", "lib/index.ts": "original", "node_modules/@org/sdk/index.js": "sdk"}, links)
	c := editedCopy(t, root, "../lib/index.ts")
	for link := range links {
		copied, own := read(filepath.Join(c.dir, "..", link, "index.ts")), read(filepath.Join(root, link, "index.ts"))
		if copied != "edited" || own != "original" {
			t.Errorf("through %s, the copy has %q and the user %q", link, copied, own)
		}
	}
	if sdk := "node_modules/@org/sdk"; must(paths.Real(filepath.Join(c.dir, "..", sdk))) != filepath.Join(root, sdk) {
		t.Error("an installed package was copied")
	}
}

func TestAnEditedPackageIsCompiled(t *testing.T) {
	w := newWorld(t, nil, pulumi)
	check(os.WriteFile(filepath.Join(filepath.Dir(w.log), "node"), []byte(`#!/bin/sh
[ "$2" = --showConfig ] && echo '{"compilerOptions": {"outDir": "./dist"}}' && exit
/bin/cp src/index.ts dist/index.js
`), 0o700))
	for _, manifest := range []string{`{"main": "dist/index.js"}`, `{"exports": {".": {"require": "./dist/index.js"}}}`} {
		root := workspace(t, map[string]string{
			"infra/Pulumi.yaml": "", "node_modules/typescript/bin/tsc": "", "lib/package.json": manifest,
			"lib/tsconfig.json": `{"extends": "@org/base"}`, "lib/src/index.ts": "original", "lib/dist/index.js": "original",
		}, map[string]string{"node_modules/lib": "../lib"})
		c := editedCopy(t, root, "../lib/src/index.ts")
		if got := read(filepath.Join(c.dir, "../node_modules/lib/dist/index.js")); got != "edited" {
			t.Errorf("with %s, the engine would run %q", manifest, got)
		}
	}
}

func TestPythonImportsTheCopyOfAnEditableInstall(t *testing.T) {
	newWorld(t, nil, pulumi)
	t.Setenv("VIRTUAL_ENV", "")
	const site = "/lib/python3.12/site-packages/"
	for name, text := range map[string]string{
		"PYTHONPATH":                 "",
		".venv" + site + "fleet.pth": "import os\nROOT/lib\n",
		"infra/venv" + site + "__editable___fleet_finder.py": "MAPPING: dict[str, str] = {'fleet': 'ROOT/lib/fleet'}\n",
	} {
		files := map[string]string{"infra/Pulumi.yaml": "", "lib/fleet/pool.py": "original", name: text}
		if strings.HasPrefix(name, "infra/") {
			files["infra/Pulumi.yaml"] = "runtime:\n  name: python\n  options:\n    virtualenv: venv\n"
		}
		root := workspace(t, files, nil)
		if t.Setenv("PYTHONPATH", ""); text == "" {
			t.Setenv("PYTHONPATH", filepath.Join(root, "lib"))
		}
		c := editedCopy(t, root, "../lib/fleet/pool.py")
		if folder := strings.TrimPrefix(c.env[len(c.env)-1], "PYTHONPATH="); read(filepath.Join(folder, "fleet/pool.py")) != "edited" {
			t.Errorf("with %s, the environment is %q", name, c.env)
		}
	}
}

func TestAPreviewThatRanTheOriginalOfAnEditedFileFails(t *testing.T) {
	newWorld(t, nil, pulumi)
	root := workspace(t, map[string]string{"infra/Pulumi.yaml": "", "lib/pool.py": "", "lib/sizes.py": ""}, nil)
	c := editedCopy(t, root, "../lib/sizes.py")
	for ran, fails := range map[string]bool{
		filepath.Join(c.dir, "../lib/pool.py"): false, filepath.Join(root, "other/pool.py"): false, filepath.Join(root, "lib/pool.py"): true,
	} {
		position := `"project:///` + must(filepath.Rel(c.dir, ran)) + `#3"` // the fake engine prints index.ts
		run := must(c.Preview(t.Context(), Edits{Files: map[string][]byte{"../lib/sizes.py": {}, "index.ts": []byte(position)}}))
		if strings.Contains(run.Failure, "sizes.py from your own folder") != fails {
			t.Errorf("having run %s, the failure is %q", ran, run.Failure)
		}
	}
}

func TestAProjectThatStartsInItsCompiledOutputIsKnown(t *testing.T) {
	for _, c := range []struct {
		file, project, out string
		want               bool
	}{
		{"Pulumi.yaml", "runtime: nodejs\nmain: dist/\n", "./dist", true},
		{"Pulumi.yml", "main: ./dist/index.js\n", "./dist", true},
		{"Pulumi.json", "{\n\t\"runtime\": \"nodejs\",\n\t\"main\": \"dist\"\n}", "./dist", true},
		{"package.json", "\uFEFF" + `{"main": "dist/index.js"}`, "./dist", true},
		{"Pulumi.yaml", "main: dist", "", false},
		{"Pulumi.yaml", "main: distant", "./dist", false},
		{"Pulumi.yaml", "runtime: nodejs", "./dist", false},
		{"Pulumi.yaml", "main: ../dist", "../dist", false},
	} {
		dir := workspace(t, map[string]string{c.file: c.project}, nil)
		if got := startsInOutput(startOf(dir), c.out); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
