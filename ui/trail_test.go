package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export"
)

// openDemo opens a copy of the demo: an import into a program with two modules.
func openDemo(t *testing.T) (st *story, program string) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../internal/app/cli/demo")); err != nil {
		t.Fatal(err)
	}
	st = openCase(t, filepath.Join(dir, "plan.json"))
	program, st.screen.options.OutDir = filepath.Join(dir, "program"), filepath.Join(dir, "out")
	st.screen.options.Reopen = func() (*export.Workspace, error) {
		return export.Open(st.screen.review.session.Tool, export.Options{Program: program, State: filepath.Join(dir, "state.json")})
	}
	return st, program
}

func TestAModulesValueIsKeptWhereItLives(t *testing.T) {
	st, program := openDemo(t)
	module := readFile(t, program, "modules", "role", "main.tf")
	st.goTo("max_session").at("ci/this", "14400 → 3600", "update")
	st.sees("keep 14400 (suggested) terraform.tfvars:1", "var.max_session_duration", "← var.ci_session", "- ci_session = 3600", "+ ci_session = 14400")
	st.press("enter", "u").press("U").at("✓ rewritten").press("x", "i").sees("Edit 1 file in place?").press("y")
	if !strings.HasPrefix(readFile(t, program, "terraform.tfvars"), "ci_session = 14400\n") || readFile(t, program, "modules", "role", "main.tf") != module {
		t.Error("the value was not written into the var file alone")
	}
}

func TestFindingsThatOneEditSettlesAreOneRow(t *testing.T) {
	st, _ := openDemo(t)
	st.goTo("visibility").at("audit/this +1", "60 → 30").sees("2 findings that one edit settles", "audit/this, refunds/this", "+ queue_timeout = 60")
	st.press("s").sees("modules/queue", "0/11 decided").press("esc")
	st.press("enter").sees("2/11 decided").press("P").sees("+ queue_timeout = 60").press("esc", "u")
	st.press("l", "j", "a").at("refunds/this").sees("+ visibility_timeout = 60").lacks("+ queue_timeout")
}

func TestAValueChangedInTheEditorIsSeenOnReturn(t *testing.T) {
	st, program := openDemo(t)
	st.goTo("max_session").withEditor(func(args []string) {
		if want := filepath.Join(program, "terraform.tfvars"); args[1] != "+1" || args[2] != want {
			t.Fatalf("the editor got %q", args)
		}
		if err := os.WriteFile(args[2], []byte("# CI\n"+readFile(t, args[2])), 0o600); err != nil {
			t.Fatal(err)
		}
	}).press("o").sees("terraform.tfvars:2")
}
