package source

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func write(t *testing.T, dir string, names ...string) {
	t.Helper()
	for _, name := range names {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte("text"), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func open(t *testing.T, dir string) *Folder {
	t.Helper()
	folder, err := Open(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestNothingOutsideIsRead(t *testing.T) {
	top := t.TempDir()
	write(t, top, "outside.ts", "program/inside.ts")
	dir := filepath.Join(top, "program")
	for name, target := range map[string]string{"out.ts": "../outside.ts", "up": "..", "in.ts": "inside.ts"} {
		if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	folder := open(t, dir)
	for _, name := range []string{"../outside.ts", "a/../../outside.ts", filepath.ToSlash(filepath.Join(top, "outside.ts")), "out.ts", "up/outside.ts"} {
		if _, err := folder.Read(name); !errors.Is(err, ErrOutside) {
			t.Errorf("reading %s gives %v", name, err)
		}
	}
	linked, err := folder.Read("in.ts")
	if direct, _ := folder.Read("inside.ts"); err != nil || linked != direct || linked.Path != "inside.ts" {
		t.Errorf("a link inside the folder gives %v, %v; want the file it leads to", linked, err)
	}
}

func TestWalkSkipsWhatIsNotTheProgram(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a.py", "a.txt", ".hidden.py", "src/b.py", "node_modules/c.py", ".terraform/d.py", "env/pyvenv.cfg", "env/e.py", "src/obj/f.py", "src/app.csproj")
	if got, err := open(t, dir).Walk(".", ".py"); err != nil || !slices.Equal(got, []string{"a.py", "src/b.py"}) {
		t.Errorf("Walk gives %v, %v", got, err)
	}
	if got, err := open(t, dir).List(".", ".py"); err != nil || !slices.Equal(got, []string{"a.py"}) {
		t.Errorf("List gives %v, %v", got, err)
	}
}

func TestTheRepositoryIsReadAndOnlyTheRootWritten(t *testing.T) {
	top := t.TempDir()
	write(t, top, ".git/HEAD", "modules/m.tf", "envs/common.tf", "envs/prod/main.tf", "envs/prod/.terraform/modules/x/x.tf")
	folder, err := Open(filepath.Join(top, "envs/prod"), filepath.Join(top, "envs"))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(top, "envs/prod"))
	for name, want := range map[string]string{"main.tf": "", "../common.tf": "", "../../modules/m.tf": "--root ../..,", ".terraform/modules/x/x.tf": "installed"} {
		if _, err := folder.Read(name); err != nil {
			t.Error(err)
		}
		if err := folder.Writable(name); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("writing %s: %v, want %q", name, err, want)
		}
	}
	if _, err := Open(filepath.Join(top, "modules"), filepath.Join(top, "envs")); err == nil {
		t.Error("a root beside the program is taken")
	}
}

func TestASignedFileIsNotWritten(t *testing.T) {
	folder := open(t, t.TempDir()).With(NewFile("a.yaml", []byte("sops:\n  mac: ENC[AES256_GCM,data:AA==]\n")))
	if err := folder.Writable("a.yaml"); err == nil || !strings.Contains(err.Error(), "sops") {
		t.Errorf("got %v", err)
	}
}

func TestAFileKeepsItsEncoding(t *testing.T) {
	for _, saved := range []string{"é", BOM + "é", "\xFF\xFE\xE9\x00", "\xFE\xFF\x00\xE9", "\xE9"} {
		file := Decode("f", []byte(saved))
		if text := file.Text(file.Start(), len(file.Bytes)); text != "é" && saved != "\xE9" || string(file.Encode(file.Bytes)) != saved {
			t.Errorf("%q reads as %q and is saved as %q", saved, text, file.Encode(file.Bytes))
		}
	}
}

func TestLayout(t *testing.T) {
	file := NewFile("f", []byte(BOM+"a\r\n * comment\r\n    b"))
	b := len(file.Bytes) - 1
	got := []any{file.Newline(), file.Indent(), file.LineStart(3), file.LineEnd(3), file.Line(b), file.IndentAt(b), file.StartsLine(b), file.NextLine(b)}
	if want := []any{"\r\n", "    ", 3, 4, 3, "    ", true, b + 1}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestApply(t *testing.T) {
	got, err := Apply([]byte("abcd"), []Splice{{1, 3, "X"}, {1, 1, "1"}, {3, 3, "3"}, {1, 1, "2"}})
	if err != nil || string(got) != "a12X3d" {
		t.Errorf("got %q, %v", got, err)
	}
	for _, splices := range [][]Splice{{{0, 2, ""}, {1, 3, ""}}, {{0, 2, ""}, {1, 1, "x"}}, {{3, 5, ""}}, {{-1, 0, ""}}} {
		if _, err := Apply([]byte("abcd"), splices); !errors.Is(err, ErrOverlap) {
			t.Errorf("%v gives %v", splices, err)
		}
	}
}

func TestWhatASparseCheckoutLeavesOutMayUseSharedFiles(t *testing.T) {
	top := t.TempDir()
	write(t, top, "modules/m.tf", "envs/dev/main.tf", "envs/prod/main.tf", "docs/a.md", "envs/dev/lent/main.tf", "envs/dev/unit/main.tf")
	sources := `source = "../dev/lent"` + "\n" + `source = "${get_repo_root()}/envs//dev/unit"`
	if err := os.WriteFile(filepath.Join(top, "envs/prod/main.tf"), []byte(sources), 0o600); err != nil {
		t.Fatal(err)
	}
	git := func(args ...string) {
		if out, err := exec.Command("git", append([]string{"-C", top, "-c", "user.name=a", "-c", "user.email=a@b", "-c", "commit.gpgsign=false"}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
	}
	git("init")
	git("add", ".")
	git("commit", "-m", "all")
	for kept, shared := range map[string]bool{"envs": false, "envs/dev": true} {
		git("sparse-checkout", "set", "modules", kept)
		folder, err := Open(filepath.Join(top, "envs/dev"), top)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"../../modules/m.tf", "lent/main.tf", "unit/main.tf"} {
			if err := folder.Writable(name); (err != nil) != shared || shared && !strings.Contains(err.Error(), "../prod/main.tf") {
				t.Errorf("%s with %s: %v", name, kept, err)
			}
		}
		if err := folder.Writable("main.tf"); err != nil {
			t.Error(err)
		}
	}
}

func TestWhatIsBundledOrVendoredIsNotWritten(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "package.json", "dist/index.js", "lib/index.js", "third_party/a/main.tf")
	folder := open(t, dir).With(NewFile(".gitignore", []byte("/dist/\n")), NewFile("vendir.yml", []byte("directories:\n- path: third_party\n")))
	for name, want := range map[string]string{"dist/index.js": "build output", "lib/index.js": "", "third_party/a/main.tf": "installed"} {
		if err := folder.Writable(name); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("writing %s: %v, want %q", name, err, want)
		}
	}
}

func TestALineOfGitignoreThatStartsWithASlashHoldsOnlyBesideIt(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "package.json", "lib/index.js", "infra/package.json", "infra/lib/index.ts", "infra/out/index.js")
	folder := open(t, dir).With(NewFile(".gitignore", []byte("/lib/\nout/\n")))
	for name, built := range map[string]bool{"lib/index.js": true, "infra/lib/index.ts": false, "infra/out/index.js": true} {
		if err := folder.Writable(name); (err != nil) != built {
			t.Errorf("writing %s: %v", name, err)
		}
	}
}
