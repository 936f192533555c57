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

// learnable writes a provider whose Update always sends the members, which its Read stores as given.
func learnable(t *testing.T, module, read string) string {
	t.Helper()
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse(fmt.Appendf(nil, `-- go.mod --
module %s
-- main.go --
package main
import ("strings"; "example.com/api"; "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema")
func Provider() *schema.Provider { return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"acme_team": team()}} }
func team() *schema.Resource {
	return &schema.Resource{Create: update, Read: read, Update: update, Schema: map[string]*schema.Schema{
		"force_destroy": {Type: schema.TypeBool, Optional: true},
		"members": {Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}}}
}
func read(d *schema.ResourceData, meta any) error { live, _ := meta.(*api.Client).GetTeam(d.Id()); %s; return nil }
func update(d *schema.ResourceData, meta any) error { return meta.(*api.Client).UpdateTeam(d.Id(), d.Get("members")) }
`, module, read)), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// gateOnTeam returns the command that gates a change of force_destroy alone.
func gateOnTeam(t *testing.T, provider, members string) []string {
	t.Helper()
	plan := filepath.Join(t.TempDir(), "plan.json")
	if err := os.WriteFile(plan, fmt.Appendf(nil, `{"format_version": "1.2", "resource_changes": [{"address": "acme_team.a", "mode": "managed",
		"type": "acme_team", "name": "a", "provider_name": %q, "change": {"actions": ["update"], "importing": {"id": "a"},
		"before": {"id": "a", "members": %[2]s, "force_destroy": null}, "after": {"id": "a", "members": %[2]s, "force_destroy": true}}}]}`, provider, members), 0o600); err != nil {
		t.Fatal(err)
	}
	return []string{"report", plan, "--format", "json", "--fail-on", "update"}
}

func TestAFilteredListIsNotRepeatedEvenIfEmpty(t *testing.T) {
	const filter = `var own []string; for _, m := range live.Members { if !strings.HasPrefix(m, "system:") { own = append(own, m) } }; d.Set("members", own)`
	expectOutput(t, []string{"learn", learnable(t, "example.com/terraform-provider-acme", filter)}, exitDone)
	for _, members := range []string{`["a"]`, `[]`} {
		expectOutput(t, gateOnTeam(t, "example.com/acme/acme", members), exitGate, "may set members too")
	}
}

func TestLearnedFactsAreOfOnePublisher(t *testing.T) {
	const whole, stranger = `d.Set("members", live.Members)`, "registry.terraform.io/stranger/acme"
	source := learnable(t, "github.com/Corp/terraform-provider-acme", whole)
	expectOutput(t, []string{"learn", source}, exitDone)
	for _, own := range []string{"registry.terraform.io/corp/acme", "tf.corp.example/platform/acme", "registry.terraform.io/local/acme", ""} {
		expectOutput(t, gateOnTeam(t, own, `["a"]`), exitDone, "restates")
	}
	for _, other := range []string{stranger, "registry.opentofu.org/stranger/acme"} {
		expectOutput(t, gateOnTeam(t, other, `["a"]`), exitGate, "another publisher", "--namespace")
	}
	// A fork mostly keeps its original's module path.
	expectOutput(t, []string{"learn", source, "--namespace", "Stranger"}, exitDone)
	expectOutput(t, gateOnTeam(t, stranger, `["a"]`), exitDone, "restates")

	expectOutput(t, []string{"learn", learnable(t, "example.com/terraform-provider-acme", whole)}, exitDone)
	expectOutput(t, gateOnTeam(t, stranger, `["a"]`), exitDone, "restates")
}

func TestLearnRefusesBadArguments(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	expectOutput(t, []string{"learn"}, exitUsage, "SOURCE_DIR")
	expectOutput(t, []string{"learn", ".", "--release", "new"}, exitUsage, "--release")
	expectOutput(t, []string{"learn", ".", "--namespace", "acme/aws"}, exitUsage, "one name")
	expectOutput(t, []string{"learn", t.TempDir()}, exitFailed, "has no go.mod", "Terraform provider's source")
}
