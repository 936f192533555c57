package hcl

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func TestWithoutARepositoryTheRootsThatUseTheseFilesAreSpared(t *testing.T) {
	const own = "variable \"days\" {}\nresource \"t\" \"a\" {\n  size = 1\n  days = var.days\n}\n"
	for name, c := range map[string]struct {
		file, text string
		shared     bool
	}{
		"a link":               {"stg/app/main.tf", "", true},
		"a module's source":    {"prod/next/main.tf", "module \"m\" {\n  source = \"../app\"\n  days = 1\n}\n", true},
		"a Terragrunt unit":    {"stg/terragrunt.hcl", "terraform {\n  source = \"../prod//app\"\n}\ninputs = { days = 1 }\n", true},
		"a root that is alike": {"stg/app/main.tf", own, false},
	} {
		t.Run(name, func(t *testing.T) {
			top := t.TempDir()
			other := filepath.Join(top, c.file)
			codetest.Must(t, os.MkdirAll(filepath.Dir(other), 0o755))
			if c.text == "" {
				codetest.Must(t, os.Symlink("../../prod/app/main.tf", other))
			} else {
				codetest.Must(t, os.WriteFile(other, []byte(c.text), 0o644))
			}
			files, outcomes, err := tested.EditorIn(t, filepath.Join(top, "prod/app"), map[string]string{"main.tf": own, "terraform.tfvars": "days = 7\n"}).
				Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1"), tested.Edit(t, "set t.a days = 9 was 7")})
			codetest.Must(t, err)
			if strings.Contains(outcomes[0].Refusal, "The place is shared") != c.shared || (len(files) < 2) != c.shared {
				t.Errorf("%d files change, with the refusal %q", len(files), outcomes[0].Refusal)
			}
			if outcomes[1].Refusal != "" && c.file != "stg/terragrunt.hcl" { // that one loads this var file too
				t.Errorf("the root's own var file is refused: %s", outcomes[1].Refusal)
			}
		})
	}
}

func TestAUnitWhoseFileIsALinkUsesItsModule(t *testing.T) {
	top := t.TempDir()
	codetest.Must(t, os.MkdirAll(filepath.Join(top, "stg"), 0o755))
	codetest.Must(t, os.Symlink("../common/unit.hcl", filepath.Join(top, "stg/terragrunt.hcl")))
	editor := tested.EditorIn(t, filepath.Join(top, "prod"), map[string]string{
		"main.tf": "resource \"t\" \"a\" { size = 1 }\n", "../.git/HEAD": "",
		"../common/unit.hcl": "terraform {\n  source = \"${get_repo_root()}/prod\"\n}\n",
	})
	for _, text := range []string{`import t.a id = "a-1"`, `set t.a size = 2 was 1`} {
		files, outcomes, err := editor.Apply([]edit.Edit{tested.Edit(t, text)})
		codetest.Must(t, err)
		if len(files) > 0 || !strings.Contains(outcomes[0].Refusal, "stg") {
			t.Errorf("%s changes %d files, with the refusal %q", text, len(files), outcomes[0].Refusal)
		}
	}
}

func TestNoBlockIsAddedToAFileThatABrokenRootLoads(t *testing.T) {
	top := t.TempDir()
	codetest.Must(t, os.MkdirAll(filepath.Join(top, "stg"), 0o755))
	codetest.Must(t, os.Symlink("../prod/main.tf", filepath.Join(top, "stg/main.tf")))
	codetest.Must(t, os.WriteFile(filepath.Join(top, "stg/terraform.tfvars"), []byte("size = [\n"), 0o644))
	for _, text := range []string{`import t.a id = "a-1"`, `move t.a from was "t.old"`} {
		files, outcomes, err := tested.EditorIn(t, filepath.Join(top, "prod"), map[string]string{"main.tf": "resource \"t\" \"a\" {}\n"}).
			Apply([]edit.Edit{tested.Edit(t, text)})
		codetest.Must(t, err)
		if len(files) > 0 || !strings.Contains(outcomes[0].Refusal, "stg") {
			t.Errorf("%s changes %d files, with the refusal %q", text, len(files), outcomes[0].Refusal)
		}
	}
}

func TestAPlansTextMustTellTheRootsApart(t *testing.T) {
	code := func(name string) string { return "resource \"t\" \"a\" {\n  name = \"" + name + "\"\n  days = 7\n}\n" }
	for _, c := range []struct {
		shown, savedIn string
		refused        bool
	}{
		{`{"id": "1", "days": 7}`, ".", true},
		{`{"id": "1", "days": 7}`, "stg", true},
		{`{"id": "1", "days": 7}`, "prod", false},
		{`{"id": "app-prod", "days": 7}`, ".", false},
		{`{"id": "1", "name": "app-prod", "days": 7}`, ".", false},
	} {
		top, err := filepath.EvalSymlinks(t.TempDir())
		codetest.Must(t, err)
		editor := tested.EditorIn(t, filepath.Join(top, "prod"), map[string]string{"main.tf": code("app-prod"), "../stg/main.tf": code("app-stg"), "../.git/HEAD": ""})
		shown, err := model.ParseValue(c.shown)
		codetest.Must(t, err)
		editor.Use(&model.Session{Run: model.Run{
			Folder: filepath.Join(top, c.savedIn), Addresses: []string{"t.a"}, Values: func(string) (live, planned model.Value) { return shown, shown },
		}})
		files, outcomes, err := editor.Apply([]edit.Edit{tested.Edit(t, "set t.a days = 9 was 7")})
		codetest.Must(t, err)
		if strings.Contains(outcomes[0].Refusal, "fits ../stg") != c.refused || (len(files) == 0) != c.refused {
			t.Errorf("%+v: %d files change, with the refusal %q", c, len(files), outcomes[0].Refusal)
		}
	}
}

func TestASavedReviewMustTellTheRootsApart(t *testing.T) {
	code := func(name string) string { return "resource \"t\" \"a\" {\n  name = \"" + name + "\"\n  days = 7\n}\n" }
	for _, c := range []struct{ id, savedIn, refusal string }{
		{"1", ".", "fits ../stg"},
		{"1", "prod", ""},
		{"app", ".", ""},
		{"app-stg", "prod", "names of ../stg"},
		{"projects/p/topics/app-stg", ".", "names of ../stg"},
	} {
		top, err := filepath.EvalSymlinks(t.TempDir())
		codetest.Must(t, err)
		editor := tested.EditorIn(t, filepath.Join(top, "prod"), map[string]string{"main.tf": code("app"), "../stg/main.tf": code("app-stg"), "../.git/HEAD": ""})
		editor.Use(&model.Session{Run: model.Run{
			Folder: filepath.Join(top, c.savedIn), Workspace: "default", Addresses: []string{"t.a"}, IDs: map[string]string{"t.a": c.id},
		}})
		files, outcomes, err := editor.Apply([]edit.Edit{tested.Edit(t, "set t.a days = 9 was 7")})
		codetest.Must(t, err)
		if !strings.Contains(outcomes[0].Refusal, c.refusal) || (len(files) == 0) != (c.refusal != "") {
			t.Errorf("%+v: %d files change, with the refusal %q", c, len(files), outcomes[0].Refusal)
		}
	}
}

func TestASavedPlanMustTellTheWorkspacesApart(t *testing.T) {
	const rows = "locals { days = { dev = 7, prod = 7 } }\nresource \"t\" \"a\" {\n  days = local.days[terraform.workspace]\n"
	for name, c := range map[string]struct {
		code, named, planned string
		refused              bool
	}{
		"nothing tells":    {code: rows + "}\n", refused: true},
		"TF_WORKSPACE":     {code: rows + "}\n", named: "dev"},
		"settle's own run": {code: rows + "}\n", planned: "dev"},
		"a name":           {code: rows + "  name = \"app-${terraform.workspace}\"\n}\n"},
		"a reference":      {code: rows + "  name = t.b.name\n}\nresource \"t\" \"b\" {}\n", refused: true},
		"an import's id":   {code: rows + "}\nimport {\n  to = t.a\n  id = { dev = \"1\", prod = \"2\" }[terraform.workspace]\n}\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("TF_WORKSPACE", c.named)
			top := t.TempDir()
			editor := tested.EditorIn(t, top, map[string]string{"main.tf": c.code, ".terraform/environment": "dev"})
			shown, err := model.ParseValue(`{"id": "1", "name": "app-dev", "days": 7}`)
			codetest.Must(t, err)
			editor.Use(&model.Session{
				Resources: []*model.Resource{{Address: "t.a", Type: "t", ImportID: "1", Importing: true}},
				Run:       model.Run{Folder: top, Workspace: c.planned, Addresses: []string{"t.a"}, Values: func(string) (live, planned model.Value) { return shown, shown }},
			})
			files, outcomes, err := editor.Apply([]edit.Edit{tested.Edit(t, "set t.a days = 9 was 7")})
			codetest.Must(t, err)
			if strings.Contains(outcomes[0].Refusal, "fits the workspace prod") != c.refused || (len(files) == 0) != c.refused {
				t.Errorf("%d files change, with the refusal %q", len(files), outcomes[0].Refusal)
			}
		})
	}
}

func TestTheWorkspaceIsReadFromADataFolderAnywhere(t *testing.T) {
	data := t.TempDir()
	codetest.Must(t, os.WriteFile(filepath.Join(data, "environment"), []byte("prod"), 0o644))
	t.Setenv("TF_DATA_DIR", data)
	files, _, err := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" { size = 1 }\n"}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1")})
	codetest.Must(t, err)
	if len(files) != 1 || !strings.Contains(string(files[0].After), `terraform.workspace == "prod" ? 2 : 1`) {
		t.Errorf("got %+v", files)
	}
}

func TestThePlansVersionSaysWhetherAnImportCanLoop(t *testing.T) {
	for version, loops := range map[string]bool{"1.5.7": false, "1.7.0": true, "1.11.2": true} {
		editor := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" { for_each = var.all }\n"})
		editor.Use(&model.Session{Run: model.Run{Version: version}})
		files, _, err := editor.Apply([]edit.Edit{tested.Edit(t, `import t.a["x"] id = "1"`), tested.Edit(t, `import t.a["y"] id = "2"`)})
		codetest.Must(t, err)
		if len(files) != 1 || strings.Contains(string(files[0].After), "each.key") != loops {
			t.Errorf("%s: got %+v", version, files)
		}
	}
}
