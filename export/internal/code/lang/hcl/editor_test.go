package hcl

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

var tested = codetest.Language{
	Open:     func(folder *source.Folder) (edit.Editor, error) { return Open(folder, nil) },
	MainFile: "main.tf",
	Resource: func(address string) *model.Resource { return &model.Resource{Address: address} },
}

func TestStories(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no stories", err)
	}
	for _, file := range files {
		t.Run(strings.TrimSuffix(filepath.Base(file), ".txt"), func(t *testing.T) { tested.RunStories(t, file) })
	}
}

func FuzzEditedProgramsParse(f *testing.F) {
	tested.Fuzz(f, "testdata/values.txt", func(after []byte) error {
		_, err := parseFile(source.NewFile("main.tf", after))
		return err
	})
}

func TestConfigured(t *testing.T) {
	editor := tested.Editor(t, map[string]string{
		"main.tf": `resource "t" "a" {
  count = 2
  name  = "x"
  zone  = null
  size  = -1.5
  id    = var.id
  tags  = { a = "b", c = local.c }
  all   = merge(var.tags, { a = "b" })
  disk { size = 1 }
  dynamic "rule" {
    content {}
  }
  lifecycle {}
}`,
		"override.tf": `resource "t" "a" { name = "y" }`,
	})
	got, ok := editor.Configured(tested.Resource("t.a.1"))
	want := `{"all": (unknown), "disk": [{"size": 1}], "id": (unknown), "name": "y", "rule": (unknown), ` +
		`"size": -1.5, "tags": {"a": "b", "c": (unknown)}, "zone": null}`
	if !ok || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, ok, want)
	}
	if _, ok := editor.Configured(tested.Resource("t.b")); ok {
		t.Error("a resource that is not declared is reported as configured")
	}
}

func TestALabelledAddressIsNotThePlainOne(t *testing.T) {
	editor := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" {\n  for_each = var.all\n}\n"})
	for address, want := range map[string]string{
		`t.a (staging)`:                "Several plans",
		`t.a["x (y)"] (plan 2)`:        "Several plans",
		`t.a (deposed object 1a) (eu)`: "deposed object",
		`t.a["x (y)"]`:                 "",
	} {
		e := tested.Edit(t, "set t.a size = 2")
		e.Resource = tested.Resource(address)
		files, outcomes, err := editor.Apply([]edit.Edit{e})
		codetest.Must(t, err)
		if got := outcomes[0].Refusal; !strings.Contains(got, want) || (len(files) == 0) != (want != "") {
			t.Errorf("%s: %d files change, with the refusal %q", address, len(files), got)
		}
		if got := Snippet([]edit.Edit{e}); !strings.HasPrefix(got, `resource "t" "a" {`) {
			t.Errorf("%s has the snippet\n%s", address, got)
		}
	}
}

func TestWhatAnEphemeralVariableIsGivenIsASecret(t *testing.T) {
	files, _, err := tested.Editor(t, map[string]string{
		"main.tf":          "variable \"token\" { ephemeral = true }\nresource \"t\" \"a\" {}\n",
		"terraform.tfvars": `token = "heron"`,
	}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2")})
	codetest.Must(t, err)
	if got := strings.Join(files[0].Secrets, ","); got != "heron" {
		t.Errorf("the secrets are %q", got)
	}
}

func TestWhatAPasswordIsGivenIsASecret(t *testing.T) {
	files, _, err := tested.Editor(t, map[string]string{
		"main.tf":          "variable \"rds\" {}\nresource \"t\" \"a\" {}\nresource \"t\" \"db\" {\n  password = var.rds\n  secret_id = \"db\"\n}\n",
		"terraform.tfvars": `rds = "heron"`,
	}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2")})
	codetest.Must(t, err)
	if got := strings.Join(files[0].Secrets, ","); got != "heron" {
		t.Errorf("the secrets are %q", got)
	}
}

func TestTheFilesThatLieLikeAVarFileAreEnvironments(t *testing.T) {
	for used, other := range map[string]string{
		"env/prod.vars": "env/dev.vars", ".env/prod.tfvars": ".env/dev.tfvars", "env/prod/terraform.tfvars": "env/dev/terraform.tfvars", "prod.tfvars": "shared-services.tfvars",
		"env/prod.json": "env/dev.json", "terraform.tfvars.prod": "terraform.tfvars.dev", "vars/prod": "vars/dev",
	} {
		layout := map[bool]string{true: `{"tier": %q}`, false: `tier = %q`}[strings.HasSuffix(used, ".json")]
		named := tested
		named.Open = func(folder *source.Folder) (edit.Editor, error) { return Open(folder, []string{used}) }
		_, outcomes, err := named.Editor(t, map[string]string{
			"main.tf": "variable \"tier\" {}\nresource \"t\" \"a\" {}\n", used: fmt.Sprintf(layout, "a"), other: fmt.Sprintf(layout, "b"), "env/dev/backend.tf": "",
		}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2")})
		codetest.Must(t, err)
		if got := outcomes[0].Refusal; !strings.Contains(got, other) {
			t.Errorf("with %s, the refusal is %q", used, got)
		}
	}
}

func TestADefaultThatTheEnvironmentHidesIsNotEdited(t *testing.T) {
	t.Setenv("TF_VAR_size", "1")
	files, outcomes, err := tested.Editor(t, map[string]string{
		"main.tf": "variable \"size\" { default = 1 }\nresource \"t\" \"a\" { size = var.size }\n",
	}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1")})
	codetest.Must(t, err)
	if len(files) > 0 || !strings.Contains(outcomes[0].Refusal, "TF_VAR_size") {
		t.Errorf("%d files change, with the refusal %q", len(files), outcomes[0].Refusal)
	}
}

func TestAVariableThatAScriptOverridesIsNotEdited(t *testing.T) {
	for _, c := range []struct {
		script, varFile string
		refused         bool
	}{
		{"export TF_VAR_size=1", "", true},
		{"export TF_VAR_size=1", "size = 1\n", false},
		{"terraform apply -var size=1", "size = 1\n", true},
		{"# terraform apply -var size=1", "", false},
		{"terraform apply -var other=1", "", false},
	} {
		files, outcomes, err := tested.Editor(t, map[string]string{
			"main.tf":   "variable \"size\" { default = 1 }\nresource \"t\" \"a\" { size = var.size }\n",
			"deploy.sh": c.script + "\n", "terraform.tfvars": c.varFile,
		}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1")})
		codetest.Must(t, err)
		if strings.Contains(outcomes[0].Refusal, "pipeline sets var.size") != c.refused || (len(files) == 0) != c.refused {
			t.Errorf("%+v: %d files change, with the refusal %q", c, len(files), outcomes[0].Refusal)
		}
	}
}

func TestWhatTheProgramMarksSensitiveIsNamed(t *testing.T) {
	editor := tested.Editor(t, map[string]string{
		"main.tf": "locals { all = jsondecode(file(\"a.json\")) }\nresource \"t\" \"a\" {\n  size = local.all.size\n  word = sensitive(local.all.word)\n}\n",
		"a.json":  `{"size": 1, "word": "plain-looking"}`,
	})
	files, _, err := editor.Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1")})
	if err != nil || len(files) != 1 || fmt.Sprint(files[0].Secrets) != "[plain-looking]" {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestASnippetForOneInstanceOfAModuleSaysSo(t *testing.T) {
	for module, want := range map[string]string{`m["x"]`: "one instance of the module alone", "m": "this call of the module alone"} {
		if got := Snippet([]edit.Edit{tested.Edit(t, "set module."+module+".t.a size = 2")}); !strings.Contains(got, want) {
			t.Errorf("the snippet is\n%s", got)
		}
	}
}

func TestSnippet(t *testing.T) {
	var edits []edit.Edit
	for _, line := range []string{
		`set module.m.t.a["x"] size = 2`, `set t.a tags["k"] = "${v}"`, `set t.a disk[0].iops = 3`, `remove t.a zone_id`,
		`ignore t.a password`, `ignore t.a rule[0].port`, `set t.a provisioner = 1`,
	} {
		edits = append(edits, tested.Edit(t, line))
	}
	want := `resource "t" "a" {
  # The values are for the instance ["x"] alone.
  # Remove zone_id.
  # Keep the rest of tags.
  # Keep the rest of disk.
  size = 2
  tags = {
    k = "$${v}"
  }

  disk {
    iops = 3
  }

  lifecycle {
    ignore_changes = [password, rule]
  }
}
`
	if got := Snippet(edits); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// estate returns a program with five resources in each file, and two edits to each of them.
func estate(tb testing.TB, count int) (files map[string]string, edits []edit.Edit) {
	files = map[string]string{}
	for i := range count * 5 {
		files[fmt.Sprintf("f%d.tf", i/5)] += fmt.Sprintf(
			"resource \"t\" \"r%d\" {\n  name = \"r\"\n  size = 1\n  zone = var.zone\n  tags = {\n    team = \"a\"\n  }\n}\n\n", i)
		edits = append(edits, tested.Edit(tb, fmt.Sprintf("set t.r%d size = 2 was 1", i)), tested.Edit(tb, fmt.Sprintf("ignore t.r%d zone", i)))
	}
	return files, edits
}

func TestAnEditorServesSeveralCallersAtOnce(t *testing.T) {
	files, edits := estate(t, 20)
	e := tested.Editor(t, files)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			e.Use(&model.Session{})
			e.Configured(edits[0].Resource)
			if changed, _, err := e.Apply(edits); err != nil || len(changed) != len(files) {
				t.Errorf("%d files changed, error %v; want %d", len(changed), err, len(files))
			}
		})
	}
	group.Wait()
}

func TestVeryManyEditsToOneResourceCompose(t *testing.T) {
	var edits []edit.Edit
	for i := range 150 {
		edits = append(edits, tested.Edit(t, fmt.Sprintf(`set t.a tags["k%d"] = "v"`, i)), tested.Edit(t, fmt.Sprintf(`ignore t.a labels["k%d"]`, i)))
	}
	files, _, err := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" {\n}\n"}).Apply(edits)
	codetest.Must(t, err)
	text := string(files[0].After)
	for part, want := range map[string]int{"tags = {": 1, "lifecycle": 1, `= "v"`: 150, "labels[": 150} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("%q appears %d times, want %d, in\n%s", part, got, want, text)
		}
	}
}

func benchmarkApply(b *testing.B, open func() edit.Editor, edits []edit.Edit) {
	b.ReportAllocs()
	for b.Loop() {
		_, outcomes, err := open().Apply(edits)
		if err != nil || outcomes[len(outcomes)-1].Refusal != "" {
			b.Fatal(err, outcomes[len(outcomes)-1])
		}
	}
}

func BenchmarkExport5000EditsOver500Files(b *testing.B) {
	files, edits := estate(b, 500)
	dir := b.TempDir()
	tested.EditorIn(b, dir, files)
	benchmarkApply(b, func() edit.Editor { return tested.EditorIn(b, dir, nil) }, edits)
}

func BenchmarkPreviewOneEditIn500Files(b *testing.B) {
	files, edits := estate(b, 500)
	editor := tested.Editor(b, files)
	editor.Use(&model.Session{})
	benchmarkApply(b, func() edit.Editor { return editor }, edits[:1])
}

func BenchmarkExport5000Instances(b *testing.B) {
	editor := tested.Editor(b, map[string]string{"main.tf": "resource \"t\" \"a\" {\n  count = var.n\n}\n"})
	var edits []edit.Edit
	for i := range 5000 {
		edits = append(edits, tested.Edit(b, fmt.Sprintf("set t.a[%d] size = %d", i, i)))
	}
	benchmarkApply(b, func() edit.Editor { return editor }, edits)
}

func BenchmarkExport5000KeysOfOneMap(b *testing.B) {
	editor := tested.Editor(b, map[string]string{"main.tf": "resource \"t\" \"a\" {\n}\n"})
	var edits []edit.Edit
	for i := range 5000 {
		edits = append(edits, tested.Edit(b, fmt.Sprintf(`set t.a tags["k%d"] = "v"`, i)))
	}
	benchmarkApply(b, func() edit.Editor { return editor }, edits)
}

func BenchmarkListOf10000(b *testing.B) {
	list := func(from int) string {
		items := make([]string, 10000)
		for i := range items {
			items[i] = fmt.Sprintf(`"%d"`, from+i)
		}
		return "[" + strings.Join(items, ",") + "]"
	}
	editor := tested.Editor(b, map[string]string{"main.tf": "resource \"t\" \"a\" {\n  l = " + list(0) + "\n}\n"})
	benchmarkApply(b, func() edit.Editor { return editor }, []edit.Edit{tested.Edit(b, "set t.a l = "+list(5000)+" was "+list(0))})
}

func TestAnIndexIsIgnoredOnlyInAKnownList(t *testing.T) {
	for ordered, want := range map[bool]string{true: "[rule[0].port]", false: "[rule]"} {
		e := tested.Edit(t, "ignore t.a rule[0].port")
		e.Ordered = ordered
		if got := Snippet([]edit.Edit{e}); !strings.Contains(got, "ignore_changes = "+want) {
			t.Errorf("want %s in\n%s", want, got)
		}
	}
}

// BenchmarkExportThroughModules keeps one value of each instance, 25 to a module call. Each is in a
// row of the call's table, except every fifth, which the rows leave to a default.
func BenchmarkExportThroughModules(b *testing.B) {
	for _, calls := range []int{20, 200, 2000} {
		b.Run(fmt.Sprint(calls*25, " instances"), func(b *testing.B) {
			var root strings.Builder
			var edits []edit.Edit
			for call := range calls {
				fmt.Fprintf(&root, "module \"m%d\" {\n  source = \"./m\"\n  name   = \"m%d\"\n  rows = {\n", call, call)
				for row := range 25 {
					fmt.Fprintf(&root, "    r%d = %s\n", row, map[bool]string{true: "{}", false: "{ days = 30 }"}[row%5 == 0])
					edits = append(edits, tested.Edit(b, fmt.Sprintf(`set module.m%d.t.r["r%d"] days = %d was 30`, call, row, 31+row)))
				}
				root.WriteString("  }\n}\n")
			}
			dir := b.TempDir()
			tested.EditorIn(b, dir, map[string]string{"main.tf": root.String(), "m/main.tf": `variable "name" {}
variable "rows" { type = map(object({ days = optional(number) })) }
variable "days" { default = 30 }
resource "t" "r" {
  for_each = var.rows
  name     = "${var.name}-${each.key}"
  days     = coalesce(each.value.days, var.days)
  tags     = merge({ team = "a" }, { name = each.key })
}
`})
			benchmarkApply(b, func() edit.Editor { return tested.EditorIn(b, dir, nil) }, edits)
		})
	}
}

// BenchmarkExportOneTable keeps one value of each row of a table that passes through a function or a condition.
func BenchmarkExportOneTable(b *testing.B) {
	for _, c := range []struct{ name, loop string }{
		{"flatten", `{ for row in flatten([for key, row in local.rows : [merge(row, { key = key })]]) : row.key => row }`},
		{"condition", `local.rows != null && length(local.rows) > 0 ? merge(local.rows, {}) : {}`},
	} {
		for _, rows := range []int{500, 5000} {
			b.Run(fmt.Sprint(c.name, "-", rows), func(b *testing.B) {
				var table strings.Builder
				var edits []edit.Edit
				for row := range rows {
					fmt.Fprintf(&table, "    r%d = { days = 30 }\n", row)
					edits = append(edits, tested.Edit(b, fmt.Sprintf(`set t.r["r%d"] days = %d was 30`, row, 31+row)))
				}
				dir := b.TempDir()
				tested.EditorIn(b, dir, map[string]string{"main.tf": "locals {\n  rows = {\n" + table.String() + "  }\n}\n" +
					"resource \"t\" \"r\" {\n  for_each = " + c.loop + "\n  days     = each.value.days\n}\n"})
				benchmarkApply(b, func() edit.Editor { return tested.EditorIn(b, dir, nil) }, edits)
			})
		}
	}
}
