package learn

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"example.com/settle/diffengine/internal/catalog"
)

func folder(t testing.TB, archive *txtar.Archive) string {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func provider(t testing.TB, name string) (dir string, wanted string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	_, wanted, _ = strings.Cut(strings.TrimSpace(string(archive.Comment)), "\n\n")
	return folder(t, archive), wanted
}

type summary []string

func (s *summary) add(holds bool, word string) {
	if holds {
		*s = append(*s, word)
	}
}

func (s *summary) named(name, value string) { s.add(value != "", name+"="+value) }

func describeAttribute(f *catalog.Facts, key string) string {
	var s summary
	a := f.Attributes[key]
	s.add(a.Required, "required")
	s.add(a.ForceNew, "replaces")
	s.add(a.Sensitive, "secret")
	s.add(a.Integer, "integer")
	s.add(!a.Default.Unset(), "default="+a.Default.Text())
	s.add(a.ReadBack, "read")
	s.add(a.NeverRead != "", a.NeverRead)
	if !a.WriteOnly {
		s.named("call", string(a.Call))
	}
	s.named("uses", strings.ReplaceAll(a.Uses.String(), " ", ""))
	fix, _ := f.FixAfter(key, "")
	s.named("fixed", fix.Version)
	return strings.Join(s, " ")
}

func describeType(f *catalog.Facts, relations bool) string {
	var s summary
	if relations {
		for _, pair := range f.Conflicts {
			s.named("conflicts", pair[0]+"+"+pair[1])
		}
		return strings.Join(s, " ")
	}
	if len(f.Gaps) > 0 {
		topic, _, _ := strings.Cut(f.Gaps[0], ":")
		return "gap=" + topic
	}
	s.named("update", string(f.Update))
	s.named("resends", strings.Join(f.Resends, ","))
	s.named("clears", strings.Join(f.Clears, ","))
	s.named("id", strings.Join(f.Import.Forms, ","))
	s.named("example", f.Import.Example)
	s.add(f.Import.Overwrites, "overwrites="+f.Import.ParentType)
	s.add(f.Import.Unsupported, "no-importer")
	return strings.Join(s, " ")
}

func TestProviders(t *testing.T) {
	for name, types := range map[string]int{"sdk": 21, "framework": 3, "families": 3} {
		dir, wanted := provider(t, name)
		result, err := Source(t.Context(), dir, "")
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Types) != types {
			t.Errorf("%s has %d types, want %d", name, len(result.Types), types)
		}
		for line := range strings.Lines(wanted) {
			subject, want, _ := strings.Cut(strings.TrimSpace(line), ":")
			typ, key, _ := strings.Cut(subject, ".")
			f, got := result.Types[typ], "missing"
			if f != nil && key == "" {
				got = describeType(f, strings.Contains(want, "conflicts"))
			} else if f != nil && f.Attributes[key].Shape != catalog.ShapeUnknown {
				got = describeAttribute(f, key)
			}
			if got != strings.TrimSpace(want) {
				t.Errorf("%s:\n got %s\nwant%s", subject, got, want)
			}
		}
	}
}

func TestVersion(t *testing.T) {
	dir, _ := provider(t, "sdk")
	named := filepath.Join(t.TempDir(), "acme@2.0.1")
	if err := os.CopyFS(named, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct{ dir, given, want string }{{dir, "", "acme 1.2.0+unreleased"}, {named, "", "acme 2.0.1"}, {named, "v3.0.0", "acme 3.0.0"}} {
		if result, err := Source(t.Context(), test.dir, test.given); err != nil || result.String() != test.want {
			t.Errorf("got %v, %v; want %s", result, err, test.want)
		}
	}
}

func TestTheSameSourceGivesTheSameBytes(t *testing.T) {
	dir, _ := provider(t, "sdk")
	var written [2][]byte
	for i := range written {
		result, err := Source(t.Context(), dir, "")
		path := filepath.Join(t.TempDir(), "facts.zip")
		if err = errors.Join(err, result.Write(path)); err != nil {
			t.Fatal(err)
		}
		written[i], _ = os.ReadFile(path)
	}
	if len(written[0]) == 0 || !bytes.Equal(written[0], written[1]) {
		t.Error("two runs differ")
	}
}

func TestWhatIsNoProvider(t *testing.T) {
	const module = "-- go.mod --\nmodule example.com/tool\n"
	for files, want := range map[string]string{
		"-- README.md --\n":       "has no go.mod",
		"-- go.mod --\ngo 1.22\n": "names no module",
		module + "-- main.go --\npackage main\nfunc main() {}\n": "found no resource type",
		module + "-- main.go --\npackage main\nfunc {\n":         "main.go:2",
	} {
		if _, err := Source(t.Context(), folder(t, txtar.Parse([]byte(files))), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for path, want := range map[string]string{"learn.go": "is a file", "missing": "cannot read missing"} {
		if _, err := Source(t.Context(), path, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestInterruption(t *testing.T) {
	dir, _ := provider(t, "sdk")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Source(ctx, dir, ""); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// TestDoubtIsNeverNeverRead gives Read bodies that may set the attribute from the service, or that never end.
func TestDoubtIsNeverNeverRead(t *testing.T) {
	for _, body := range []string{
		`set := d.Set; set("a", live.A)`,
		`defer func() { d.Set("a", live.A) }()`,
		`go d.Set("a", live.A)`,
		`other.Retry(func() error { return d.Set("a", live.A) })`,
		`other.Filler{Data: d}.Fill(live)`,
		`missingFunction(d, live)`,
		`d.Set("a", meta.(*other.Client).Info().A)`,
		`d.Set("a", other.DefaultClient.Get().A)`,
		`d.Set(strings.ToLower(live.Key), live.A)`,
		`v := d.Get("a").(map[string]any); v["k"] = live.A; d.Set("a", v)`,
		`v := d.Get("a").(*schema.Set); v.Add(live.A); d.Set("a", v)`,
		`var v string; meta.(*other.Client).Get("/a", &v); d.Set("a", v)`,
		`v := ""; for _, item := range live.Items { if item.Skip { continue }; v = "on" }; d.Set("a", v)`,
		`if !live.On { return nil }; d.Set("a", "on")`,
		`if _, err := live.Parse(); err != nil { d.Set("a", live.A); return nil }`,
		`switch live.Kind { case "x": fallthrough; case "y": d.Set("a", live.A) }`,
		`first := true; for range live.Items { if !first { d.Set("a", live.A) }; first = false }`,
		`keys := []string{"b"}; if live.On { keys = append(keys, "a") }; for _, k := range keys { d.Set(k, live.A) }`,
		`outer: for { for range live.Items { break outer } }; d.Set("a", live.A)`,
		`d.Set("a", d.Get("b"))`,
		`var f func(); f = func() { f(); f(); f() }; f(); d.Set("a", live.A)`,
		`s := "x"; for i := 0; i < 200; i++ { s += s }; d.Set(s, live.A)`,
		`l := []string{"a"}; for i := 0; i < 200; i++ { l = append(l, l...) }; d.Set(l[0], live.A)`,
	} {
		result, err := Source(t.Context(), folder(t, txtar.Parse([]byte(`-- go.mod --
module example.com/terraform-provider-acme
-- main.go --
package main
import ("strings"; "example.com/other"; "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema")
var all = map[string]*schema.Resource{"acme_x": {Create: read, Read: read, Schema: map[string]*schema.Schema{"a": {Optional: true}, "b": {Optional: true}}}}
func read(d *schema.ResourceData, meta any) error {
	live := meta.(*other.Client).Get()
	`+body+`
	return nil
}`))), "")
		if err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		if a := result.Types["acme_x"].Attributes["a"]; a.NeverRead != "" {
			t.Errorf("%s: %s", body, a.NeverRead)
		}
	}
}

// TestDoubtIsNeverSilence gives Update bodies that may write when only the attribute changes.
func TestDoubtIsNeverSilence(t *testing.T) {
	for _, body := range []string{
		`client.Frobnicate()`,
		`client.Lock("thing")`,
		`if d.HasChange("a") { client.NewThingPatch().WithFlag(true).Do() }`,
		`if d.HasChange("a") { client.ReadOnlyEnable() }`,
		`client.Queue <- d.Id()`,
		`other.DefaultClient.Post()`,
		`client.GetOrCreateThing()`,
		`client.ReadReplicaPromote(d.Id())`,
		`client.ListDeleteItem(d.Id())`,
		`client.Things().SearchIndexRebuild(d.Id()).Execute()`,
		`client.Things().UpdateThing().Execute()`,
		`client.Get().Restart()`,
		`other.Push(d)`,
		`other.Push(client)`,
		`shared.Send("x")`,
		`http.Post("u", "", nil)`,
		`exec.Command("tool").Run()`,
		`if d.HasChangesExcept("b") { client.Update() }`,
		`if d.HasChange("a.0.inner") { client.Update() }`,
		`if d.HasChange(client.Key) { client.Update() }`,
		`if old, new := d.GetChange("a"); old != new { client.Update() }`,
		`if d.GetRawPlan().GetAttr("a").IsNull() { client.Update() }`,
		`other.Retry(func() error { return client.Update() })`,
		`defer client.Commit()`,
		`if _, err := client.Get(); err != nil { return client.Create() }`,
		`step := func() {}; if d.HasChange("a") { step = client.Update }; step()`,
	} {
		result, err := Source(t.Context(), folder(t, txtar.Parse([]byte(`-- go.mod --
module example.com/terraform-provider-acme
-- main.go --
package main
import ("net/http"; "os/exec"; "example.com/other"; "github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema")
var shared *other.Client
var all = map[string]*schema.Resource{"acme_x": {Create: update, Read: schema.Noop, Update: update, Schema: map[string]*schema.Schema{"a": {Optional: true}}}}
func update(d *schema.ResourceData, meta any) error {
	client := meta.(*other.Client)
	`+body+`
	return nil
}`))), "")
		if err != nil {
			t.Fatalf("%s: %v", body, err)
		}
		if result.Types["acme_x"].Attributes["a"].Call == catalog.CallSilent {
			t.Errorf("%s is silent", body)
		}
	}
}

func TestDocumentedForms(t *testing.T) {
	f := &catalog.Facts{Attributes: map[string]catalog.Attribute{"project": {}}}
	for example, want := range map[string]string{
		"<zone>/<name>": "{zone}/{name}",
		"projects/{{project_id}}/topics/{{topic}} roles/viewer user:jane@example.com": "projects/{project}/topics/{topic} {role} {member}",
		"{{zone}}/my-server": "",
		"<zone>/sample":      "",
		"srv-123":            "",
	} {
		if got := documentedForm(f, example); got != want {
			t.Errorf("%s: got %q, want %q", example, got, want)
		}
	}
}

func TestAPatternForTheWholeIDIsNoFormOfSeveralParts(t *testing.T) {
	f := &catalog.Facts{Attributes: map[string]catalog.Attribute{"org": {}, "name": {}, "number": {ReadOnly: true}}}
	clues := idClues{patterns: []string{"(?P<name>.+)"}}
	for example, want := range map[string]string{
		"{{name}}":                  "{name}",
		"{{org}}/groups/{{name}}":   "{org}/groups/{name}",
		"{{name}}/items/{{number}}": "",
	} {
		if got := strings.Join(clues.forms(f, example), " "); got != want {
			t.Errorf("%s: got %q, want %q", example, got, want)
		}
	}
}
