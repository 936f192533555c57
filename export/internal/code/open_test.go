package code

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func folderWith(t *testing.T, name, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestOpenSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct {
		tool      model.Tool
		dir, want string
	}{
		{model.Terraform, filepath.Join(t.TempDir(), "missing"), "--program"},
		{model.Terraform, filepath.Join(folderWith(t, "main.tf", ""), "main.tf"), "not a folder"},
		{model.Terraform, folderWith(t, "Pulumi.yaml", "runtime: yaml"), "no .tf"},
		{model.Pulumi, folderWith(t, "main.tf", ""), "no Pulumi.yaml"},
		{model.Pulumi, folderWith(t, "Pulumi.yaml", "name: p"), "no runtime"},
		{model.Pulumi, folderWith(t, "Pulumi.yaml", "runtime: yaml\nmain: ../other"), "outside"},
	} {
		if _, err := Open(test.tool, test.dir, Options{}); err == nil || !strings.Contains(err.Error(), test.want) || !strings.Contains(err.Error(), test.dir) {
			t.Errorf("got %v, want an error with %q and the folder", err, test.want)
		}
	}
}

func TestAStackThatOnlyTheBackendHasDoesNotMove(t *testing.T) {
	dir := folderWith(t, "Pulumi.yaml", "name: p\nruntime: yaml\nresources:\n  a: {type: aws:Thing, properties: {size: 6}}\n")
	resource := &model.Resource{Address: "urn:pulumi:dev::p::aws:index/thing:Thing::a", Type: "aws:index/thing:Thing", Name: "a"}
	for stacks, refused := range map[string]bool{"dev": false, "dev pr-7": true} {
		editor, err := Open(model.Pulumi, dir, Options{Stacks: strings.Fields(stacks)})
		if err != nil {
			t.Fatal(err)
		}
		_, outcomes, err := editor.Apply([]edit.Edit{{Resource: resource, Path: model.Path{}.Name("size"), Value: model.NumberValue("2"), Old: model.NumberValue("6")}})
		if err != nil || strings.Contains(outcomes[0].Refusal, "the stack pr-7") != refused || (outcomes[0].Refusal != "") != refused {
			t.Errorf("with %s: got %+v, %v", stacks, outcomes, err)
		}
	}
}

func TestCodeThatTestsForItsOnlyStackHasOthers(t *testing.T) {
	dir := folderWith(t, "Pulumi.yaml", "name: p\nruntime: python\n")
	program := "import pulumi\nimport pulumi_aws as aws\nstack = pulumi.get_stack()\naws.Thing(\"a\", size=6, spot=stack == \"dev\")\n"
	if err := os.WriteFile(filepath.Join(dir, "__main__.py"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	resource := &model.Resource{Address: "urn:pulumi:dev::p::aws:index/thing:Thing::a", Type: "aws:index/thing:Thing", Name: "a"}
	for listed, want := range map[string]string{"": `size=2 if stack == "dev" else 6,`, "dev": "size=2,"} {
		editor, err := Open(model.Pulumi, dir, Options{Stack: "dev", Stacks: strings.Fields(listed)})
		if err != nil {
			t.Fatal(err)
		}
		files, outcomes, err := editor.Apply([]edit.Edit{{Resource: resource, Path: model.Path{}.Name("size"), Value: model.NumberValue("2"), Old: model.NumberValue("6")}})
		if err != nil || len(files) != 1 || !strings.Contains(string(files[0].After), want) {
			t.Errorf("with %q in the backend: got %v, %+v, %v", listed, files, outcomes, err)
		}
	}
}

func TestRuntime(t *testing.T) {
	for dir, want := range map[string]string{
		"": "yaml",
		folderWith(t, "Pulumi.yml", "runtime: go"):               "go",
		folderWith(t, "Pulumi.yaml", "runtime:\n  name: nodejs"): "nodejs",
	} {
		if got := Runtime(dir); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnUnknownRuntimeGetsYAMLSnippets(t *testing.T) {
	editor, err := Open(model.Pulumi, folderWith(t, "Pulumi.yaml", "runtime: cobol"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	edits := []edit.Edit{{Resource: &model.Resource{Name: "a"}, Op: edit.Ignore, Path: model.Path{}.Name("size")}}
	if _, outcomes, _ := editor.Apply(edits); !strings.Contains(outcomes[0].Refusal, "cobol") {
		t.Errorf("got %v, want a refusal that names the runtime", outcomes)
	}
	if text, language := Snippet(model.Pulumi, "cobol", edits); language != "yaml" || !strings.Contains(text, "- size") {
		t.Errorf("got %q in %s", text, language)
	}
}
