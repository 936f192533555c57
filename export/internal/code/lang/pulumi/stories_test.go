package pulumi_test

import (
	"cmp"
	"os"
	"regexp"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/lang/yaml"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// thing reads [PARENT/]NAME as a resource of the stack dev.
func thing(name string) *model.Resource {
	const token = "aws:index/thing:Thing"
	parents := ""
	if parent, child, ok := strings.Cut(name, "/"); ok {
		parents, name = "p:index:"+parent+"$", child
	}
	return &model.Resource{Address: "urn:pulumi:dev::p::" + parents + token + "::" + name, Type: token, Name: name, Action: model.ActionUpdate}
}

func teller(language *form.Language, main string) codetest.Language {
	return codetest.Language{MainFile: main, Resource: thing, Open: func(folder *source.Folder) (edit.Editor, error) {
		settings, _ := pulumi.ReadSettings(folder) // most stories leave the project's file out
		settings.Name, settings.Main, settings.Runtime = "p", ".", cmp.Or(settings.Runtime, "nodejs")
		settings.Languages = map[string]func() *form.Language{"nodejs": typescript.Language, "python": python.Language}
		return pulumi.Open(folder, settings, language, ""), nil
	}}
}

var (
	inTypeScript = teller(typescript.Language(), "index.ts")
	inPython     = teller(python.Language(), "__main__.py")
	inYAML       = teller(pulumi.YAML(), "Pulumi.yaml")
)

func TestTrails(t *testing.T) { inTypeScript.RunStories(t, "testdata/trails.txt") }

func TestOtherUsers(t *testing.T) { inTypeScript.RunStories(t, "testdata/users.txt") }

func TestTrailsInPython(t *testing.T) { inPython.RunStories(t, "testdata/python.txt") }

func TestWrappersInPython(t *testing.T) { inPython.RunStories(t, "testdata/wrappers.txt") }

func TestTrailsInGo(t *testing.T) {
	teller(golang.Language(), "main.go").RunStories(t, "testdata/go.txt")
}

func TestTrailsInCSharp(t *testing.T) {
	teller(csharp.Language(), "Program.cs").RunStories(t, "testdata/csharp.txt")
}

func TestTrailsInJava(t *testing.T) {
	teller(java.Language(), "App.java").RunStories(t, "testdata/java.txt")
}

func TestYAML(t *testing.T) { inYAML.RunStories(t, "testdata/yaml.txt") }

// No program makes the editor panic or the evaluator fail, and what is changed still parses.
func FuzzTrails(f *testing.F) {
	stories, err := os.ReadFile("testdata/trails.txt")
	codetest.Must(f, err)
	for _, program := range regexp.MustCompile(`(?m)^---\n((?:[ +-][^-].*\n)+)`).FindAllSubmatch(stories, -1) {
		f.Add(regexp.MustCompile(`(?m)^\+.*\n|^[ -]`).ReplaceAllString(string(program[1]), ""))
	}
	var edits []edit.Edit
	for _, line := range []string{`set a size = 2 was 6`, `set a tags["team"] = "y"`, `remove a zone`, `ignore a name`, `set d ports = [80, 1] was [80, 443]`} {
		edits = append(edits, inTypeScript.Edit(f, line))
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, program string) {
		after, outcomes := apply(t, inTypeScript.EditorIn(t, dir, map[string]string{"index.ts": program, "Pulumi.prod.yaml": ""}), edits...)
		if _, err := typescript.Language().Parse(nil, source.NewFile("index.ts", []byte(after["index.ts"]))); err != nil {
			t.Error(err)
		}
		if strings.Contains(outcomes[0].Refusal, eval.ErrFault.Error()) {
			t.Error(outcomes[0].Refusal)
		}
	})
}

func FuzzYAML(f *testing.F) {
	inYAML.Fuzz(f, "testdata/yaml.txt", func(text []byte) error {
		_, err := yaml.Parse(source.NewFile("", text))
		return err
	})
}

func TestConfiguredInYAML(t *testing.T) {
	editor := inYAML.Editor(t, map[string]string{"Pulumi.yaml": `resources:
  a:
    type: aws:Thing
    properties: {n: 0x10, s: "$${x}", e: "${x}", z: null, l: [true, {fn::secret: s}], d: 2024-01-02}`})
	got, ok := editor.Configured(thing("a"))
	if want := `{"d": "2024-01-02", "e": (unknown), "l": [true, (secret)], "n": 16, "s": "${x}", "z": null}`; !ok || got.String() != want {
		t.Errorf("got %v, %v; want %s", got, ok, want)
	}
	if _, ok := editor.Configured(thing("Component/a")); ok {
		t.Error("a component's child is taken for the program's resource of the same name")
	}
}

func TestImportsAndAliases(t *testing.T) {
	const head, old = "import * as aws from \"@pulumi/aws\";\nimport * as pulumi from \"@pulumi/pulumi\";\n", "urn:pulumi:dev::p::aws:index/thing:Thing::old"
	importing := edit.Edit{Resource: thing("a"), Op: edit.Import, Value: model.StringValue("id-1")}
	moving := edit.Edit{Resource: thing("a"), Op: edit.Move, Old: model.StringValue(old)}
	for _, test := range []struct {
		edit                  edit.Edit
		before, after, stacks string
	}{
		{importing, `new aws.Thing("a");`, `new aws.Thing("a", {}, { import: "id-1" });`, ""},
		{importing, `new aws.Thing("a", {}, { import: "id-2" });`, `new aws.Thing("a", {}, { import: "id-1" });`, ""},
		{importing, `new aws.Thing("a", {}, opts);`, `new aws.Thing("a", {}, pulumi.mergeOptions(opts, { import: "id-1" }));`, ""},
		{
			importing, `for (const [n, id] of [["a", "x"], ["b", "x"]]) new aws.Thing(n, {}, { import: id });`,
			`for (const [n, id] of [["a", "id-1"], ["b", "x"]]) new aws.Thing(n, {}, { import: id });`, "",
		},
		{
			importing, `new aws.Thing("a", {}, { protect: true });`,
			`new aws.Thing("a", {}, { protect: true, import: pulumi.getStack() === "dev" ? "id-1" : undefined });`, "prod",
		},
		{importing, `new aws.Thing("a");`, `new aws.Thing("a", {}, pulumi.getStack() === "dev" ? { import: "id-1" } : undefined);`, "prod"},
		{importing, `new aws.Thing("a", {}, { import: "id-2" });`, `new aws.Thing("a", {}, { import: pulumi.getStack() === "dev" ? "id-1" : "id-2" });`, "prod"},
		{importing, `new aws.Thing("a", {}, opts);`, "in the stack prod", "prod"},
		{moving, `new aws.Thing("a", {}, { aliases: [{ name: "z" }] });`, `new aws.Thing("a", {}, { aliases: [{ name: "z" }, "` + old + `"] });`, ""},
		{moving, `new aws.Thing("a", {});`, `new aws.Thing("a", {}, { aliases: ["` + old + `"] });`, "prod"},
		{moving, `["a", "b"].map(n => new aws.Thing(n));`, "several resources", ""},
	} {
		files := map[string]string{"index.ts": head + test.before}
		if test.stacks != "" {
			files["Pulumi."+test.stacks+".yaml"] = "config: {}\n"
		}
		after, outcomes := apply(t, inTypeScript.Editor(t, files), test.edit)
		if refusal := outcomes[0].Refusal; after["index.ts"] != head+test.after && !strings.Contains(refusal, test.after) {
			t.Errorf("%s gives %q (%s), want %s", test.before, strings.TrimPrefix(after["index.ts"], head), refusal, test.after)
		} else if files["index.ts"] = after["index.ts"]; refusal == "" {
			if again, outcomes := apply(t, inTypeScript.Editor(t, files), test.edit); len(again) > 0 || outcomes[0].Refusal != "" {
				t.Errorf("%s is edited a second time: %v, %v", test.before, again, outcomes)
			}
		}
	}
	const program = "resources:\n  a:\n    type: aws:Thing\n"
	after, _ := apply(t, inYAML.Editor(t, map[string]string{"Pulumi.yaml": program}), importing, moving)
	if want := program + "    options:\n      aliases:\n        - " + old + "\n      import: id-1\n"; after["Pulumi.yaml"] != want {
		t.Errorf("got\n%s\nwant\n%s", after["Pulumi.yaml"], want)
	}
}
