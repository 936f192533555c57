package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestLearnThenReview(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	source, plan := t.TempDir(), filepath.Join(t.TempDir(), "plan.json")
	archive, err := txtar.ParseFile("../../../diffengine/internal/learn/testdata/sdk.txtar")
	if err == nil {
		err = txtar.Write(archive, source)
	}
	if err == nil {
		err = os.WriteFile(plan, []byte(`{"format_version": "1.2", "resource_changes": [{"address": "acme_server.a", "mode": "managed",
			"type": "acme_server", "name": "a", "change": {"actions": ["update"], "importing": {"id": "eu/web"},
			"before": {"id": "eu/web", "force_destroy": false}, "after": {"id": "eu/web", "force_destroy": true}}}]}`), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
	gate := []string{"report", plan, "--format", "json", "--fail-on", "update"}
	expectOutput(t, gate, exitGate)

	expectOutput(t, []string{"learn", source}, exitDone, "acme 1.2.0+unreleased: 19 of 21 resolved", "acme_loose: what is read back")
	expectOutput(t, gate, exitDone, "ephemeral-setting", "silent", "acme 1.2.0")
	expectFor := func(release string, want int) {
		program := t.TempDir()
		if err := txtar.Write(&txtar.Archive{Files: []txtar.File{
			{Name: "main.tf", Data: []byte("resource \"acme_server\" \"a\" {\n  force_destroy = true\n}\n")},
			{Name: ".terraform.lock.hcl", Data: fmt.Appendf(nil, "provider \"example.com/acme/acme\" {\n  version = %q\n}\n", release)},
		}}, program); err != nil {
			t.Fatal(err)
		}
		expectOutput(t, append([]string{"report", "--program", program}, gate[1:]...), want, release)
	}
	expectFor("1.2.0", exitGate)
	expectOutput(t, []string{"learn", source, "--release", "1.2.0"}, exitDone)
	for release, want := range map[string]int{"1.1.0": exitGate, "1.2.0": exitDone, "1.3.0": exitGate, "2.0.0": exitGate} {
		expectFor(release, want)
	}
	expectOutput(t, []string{"explain", "acme:index/server:Server"}, exitDone,
		"learned from source", "id: {zone}/{name}", "1.2.0: a lasting diff in cores", "writes only if")
	expectOutput(t, []string{"explain", "acme_server_policy"}, exitDone, "overwrites the live setting", "not read back in full: token")

	for change, want := range map[[2]string]int{
		{"acme_vague", "skip_wipe"}: exitDone, {"acme_vague", "force_tls"}: exitGate, {"acme_restarted", "alias"}: exitGate, {"acme_preset", "alias"}: exitGate,
		{"acme_sparing", "skip_wipe"}: exitDone, {"acme_hooked", "skip_wipe"}: exitGate, {"acme_leased", "skip_wipe"}: exitGate,
	} {
		text := fmt.Sprintf(`{"format_version": "1.2", "resource_changes": [{"address": "%[1]s.a", "mode": "managed", "type": %[1]q, "name": "a",
			"change": {"actions": ["update"], "before": {"id": "a", %[2]q: null}, "after": {"id": "a", %[2]q: true}}}]}`, change[0], change[1])
		if err := os.WriteFile(plan, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		expectOutput(t, gate, want)
	}
}

func TestLearnRefusesBadArguments(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	expectOutput(t, []string{"learn"}, exitUsage, "SOURCE_DIR")
	expectOutput(t, []string{"learn", ".", "--release", "new"}, exitUsage, "--release")
	expectOutput(t, []string{"learn", t.TempDir()}, exitFailed, "has no go.mod", "Terraform provider's source")
}
