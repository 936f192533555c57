package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/internal/app/cli"
)

// wantExit runs settle in this process, and checks its exit code and what it says.
func wantExit(t *testing.T, code int, args string, says ...string) {
	t.Helper()
	var output strings.Builder
	if got := cli.Main(strings.Fields(args), nil, &output, &output); got != code {
		t.Errorf("settle %s: exit %d, want %d\n%s", args, got, code, &output)
	}
	for _, part := range says {
		if !strings.Contains(output.String(), part) {
			t.Errorf("settle %s does not say %q:\n%s", args, part, &output)
		}
	}
}

// enterDatabaseImport makes a copy of a captured import the current folder.
func enterDatabaseImport(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../../testdata/cases/terraform-runs/secrets-db-terraform")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	t.Chdir(dir)
}

func TestExportSaysWhatItDid(t *testing.T) {
	enterDatabaseImport(t)
	const all = "export input.json --suggested --program program --state state.json"
	wantExit(t, 0, "export input.json", "12 undecided", "--suggested")
	wantExit(t, 0, "export input.json --suggested", "6 to do by hand", "6 accepted")
	wantExit(t, 2, "export input.json --write", "--program")
	wantExit(t, 1, all+" --out .", "the state that was given")
	wantExit(t, 0, all, "5 in "+filepath.Join("settle-export", "code.patch"), "7 in "+filepath.Join("settle-export", "state.json"))
	wantExit(t, 0, all+" --write", "5 written to the program")
	wantExit(t, 0, all+" --write", "5 not edited: the files have the value", "-var")
}

func TestVerifyFailsOnWhatBecameMoreDestructive(t *testing.T) {
	bin := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", bin, "./testdata/tofu").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	enterDatabaseImport(t)
	t.Setenv("PATH", bin)
	t.Setenv("SETTLE_ENGINE", "")
	planTo := func(action string) {
		t.Setenv("FAKE_PLAN", fmt.Sprintf(`{"format_version":"1.2","terraform_version":"1.11.5","planned_values":{},"resource_changes":[
			{"address":"aws_db_instance.ledger","mode":"managed","type":"aws_db_instance","name":"ledger","change":{"actions":[%q]}}]}`, action))
	}
	wantExit(t, 2, "verify input.json", "--program")

	planTo("no-op")
	wantExit(t, 0, "verify input.json --suggested --program program --state state.json", "12 gone, 0 still there, 0 new", "is not confirmed")
	planTo("delete")
	wantExit(t, 3, "verify input.json --suggested --program program --out after.json", "(delete)  MORE DESTRUCTIVE")
	wantExit(t, 0, "report after.json", "aws_db_instance.ledger")
}
