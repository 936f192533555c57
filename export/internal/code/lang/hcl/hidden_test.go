package hcl

import (
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
)

// In each case the shared module holds the 1 that prod gets. Dev may get it too, behind a value that settle cannot know.
func TestWhatAnUnknownValueMayFallBackOnIsShared(t *testing.T) {
	const sized = "resource \"t\" \"r\" { size = "
	for name, c := range map[string]struct{ module, prod, dev string }{
		"try around a list":        {"variable \"in\" {}\n" + sized + "try([var.in.size], [1])[0] }", "{}", "data.t.d.in"},
		"a template's text":        {"variable \"in\" {}\n" + sized + "jsondecode(templatefile(\"${path.module}/a.json\", var.in)).size }", "{}", "data.t.d.in"},
		"a file that is not there": {"variable \"in\" {}\n" + sized + "merge({ size = 1 }, var.in).size }", "{}", `yamldecode(file("decrypted.yaml"))`},
	} {
		t.Run(name, func(t *testing.T) {
			call := func(source, in string) string {
				return "data \"t\" \"d\" {}\nmodule \"m\" {\n  source = \"" + source + "\"\n  in = " + in + "\n}\n"
			}
			files, _, err := tested.Editor(t, map[string]string{
				"main.tf": call("./m", c.prod), "dev/main.tf": call("../m", c.dev), "m/main.tf": c.module + "\n", "m/a.json": `{"size": 1}`,
			}).Apply([]edit.Edit{tested.Edit(t, "set module.m.t.r size = 2 was 1")})
			codetest.Must(t, err)
			onlyTheRootChanges(t, files)
		})
	}
}

func TestARootThatIsNamedByItsFolderIsEvaluated(t *testing.T) {
	const code = "resource \"t\" \"a\" { size = jsondecode(file(\"../${basename(abspath(path.root))}.json\")).size }\n"
	files, outcomes, err := tested.Editor(t, map[string]string{
		"main.tf":     "resource \"t\" \"a\" { size = jsondecode(file(\"prod.json\")).size }\n",
		"dev/main.tf": code, "prod.json": `{"size": 1}`, "dev.json": `{"size": 1}`,
	}).Apply([]edit.Edit{tested.Edit(t, "set t.a size = 2 was 1")})
	codetest.Must(t, err)
	if len(files) != 1 || files[0].Path != "prod.json" {
		t.Errorf("%d files change, and not prod.json alone: %+v", len(files), outcomes[0])
	}
}

func TestADefaultIsSharedWithWhoeverMayPassNull(t *testing.T) {
	files, _, err := tested.Editor(t, map[string]string{
		"main.tf":     "module \"m\" {\n  source = \"./m\"\n  in = jsondecode(file(\"prod.json\"))\n}\n",
		"prod.json":   "{}",
		"dev/main.tf": "data \"t\" \"d\" {}\nmodule \"m\" {\n  source = \"../m\"\n  in = jsondecode(file(data.t.d.path))\n}\n",
		"m/main.tf":   "variable \"in\" {}\nmodule \"n\" {\n  source = \"../n\"\n  size = try(var.in.size, null)\n}\n",
		"n/main.tf":   "variable \"size\" {\n  default = 1\n  nullable = false\n}\nresource \"t\" \"r\" { size = var.size }\n",
	}).Apply([]edit.Edit{tested.Edit(t, "set module.m.module.n.t.r size = 2 was 1")})
	codetest.Must(t, err)
	onlyTheRootChanges(t, files)
}

func onlyTheRootChanges(t *testing.T, files []edit.File) {
	t.Helper()
	for _, file := range files {
		if file.Path != "main.tf" {
			t.Errorf("%s becomes\n%s", file.Path, file.After)
		}
	}
}
