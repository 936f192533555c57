package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const swappedPlan = `{"format_version": "1.2", "resource_changes": [
 {"address": "acme_net.a", "change": {"actions": ["delete", "create"], "importing": {"id": "n-2"},
  "before": {"id": "n-2", "range": "10.2"}, "after": {"range": "10.1"}, "replace_paths": [["range"]]}},
 {"address": "acme_net.b", "change": {"actions": ["delete", "create"], "importing": {"id": "n-1"},
  "before": {"id": "n-1", "range": "10.1"}, "after": {"range": "10.2"}, "replace_paths": [["range"]]}}]}`

const swappedProgram = `resource "acme_net" "a" { range = "10.1" }
resource "acme_net" "b" { range = "10.2" }

import {
  to = acme_net.a
  id = "n-2"
}

import {
  to = acme_net.b
  id = "n-1"
}
`

func TestSwappedIDsAreMendedAndTheCodeIsLeftAlone(t *testing.T) {
	plan := filepath.Join(t.TempDir(), "plan.json")
	if err := os.WriteFile(plan, []byte(swappedPlan), 0o600); err != nil {
		t.Fatal(err)
	}
	dir, program := withProgram(t, swappedProgram)
	st := open(t, openCase(t, plan).screen.review.session, program)
	st.sees("Whole resource (2)").at("acme_net.a", "wrong id", "id n-1").sees("mend the id (suggested, on a guess)", `+ id = "n-1"`)
	st.press("G").sees("Mend the id first").press("g")
	st.press("enter", "enter").sees("with your decisions: no changes", "not needed", "The rest need no decision")
	st.press("x", "i", "y")
	if want := strings.NewReplacer(`"n-1"`, `"n-2"`, `"n-2"`, `"n-1"`).Replace(swappedProgram); readFile(t, dir, "main.tf") != want {
		t.Errorf("main.tf:\n%s", readFile(t, dir, "main.tf"))
	}
}
