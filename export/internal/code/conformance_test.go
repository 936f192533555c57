package code

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// conformance has edits that every language makes alike. After each, the property reads back as
// the edit's value and all else as before, unless the edit is refused for the reason given.
var conformance = []struct{ edit, refused string }{
	{edit: `set q delaySeconds = 45 was 5`},
	{edit: `set q delaySeconds = 0 was 5`},
	{edit: `set q fifoQueue = true was false`},
	{edit: `set q name = "" was "jobs"`},
	{edit: `set q name = "a\"b\\c\n${d} {e} %{f} é $$ 'g'" was "jobs"`},
	{edit: `set q name = "010" was "jobs"`},
	{edit: `set q kmsMasterKeyId = "key"`},
	{edit: `set q sqsManagedSseEnabled = false was true`},
	{edit: `remove q fifoQueue`},
	{edit: `remove q policy`},
	{edit: `set q tags["a.b/c"] = "x"`},
	{edit: `set q tags["snake_Key"] = ""`},
	{edit: `remove q tags["a"] was "1"`},
	{edit: `set q tags = map {"a":"9","c":"3"} was map {"a":"1","b":"2"}`},
	{edit: `set q tags = map {} was map {"a":"1","b":"2"}`},
	{edit: `set g availabilityZones = ["a","x","b"] was ["a","b"]`},
	{edit: `set g availabilityZones = ["b"] was ["a","b"]`},
	{edit: `set g availabilityZones = ["b","a"] was ["a","b"]`},
	{edit: `set g loadBalancers = ["one","two"]`},
	{edit: `set g tags[0].value = "w" was "v"`},
	{edit: `set g tags = [{"key":"k","value":"v"},{"key":"e","value":""}] was [{"key":"k","value":"v"}]`},
	{edit: `set q delaySeconds = 45 was 6`, refused: "changed since"},
	{edit: `set q tags = map {"a":"1"} was map {"a":"2"}`, refused: "changed since"},
	{edit: `set g warmPool[0].minSize = 1`, refused: "has no"},
}

func TestEveryLanguageConforms(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/conformance.txtar")
	codetest.Must(t, err)
	programs, err := txtar.FS(archive)
	codetest.Must(t, err)
	top := t.TempDir()
	codetest.Must(t, os.CopyFS(top, programs))
	for _, language := range []string{"hcl", "yaml", "typescript", "python", "go", "csharp", "java"} {
		for _, test := range conformance {
			t.Run(language+"/"+test.edit, func(t *testing.T) {
				tool, line := model.Pulumi, test.edit
				types := map[string]string{"q": "aws:sqs/queue:Queue", "g": "aws:autoscaling/group:Group"}
				if language == "hcl" {
					tool, types = model.Terraform, map[string]string{"q": "aws_sqs_queue", "g": "aws_autoscaling_group"}
					line = regexp.MustCompile(`^\w+ \w \w+`).ReplaceAllStringFunc(line, func(head string) string {
						return strings.ToLower(regexp.MustCompile(`[A-Z]`).ReplaceAllString(head, "_$0"))
					})
				}
				e := codetest.Language{Resource: func(name string) *model.Resource {
					address := map[model.Tool]string{model.Pulumi: "urn:pulumi:dev::p::" + types[name] + "::" + name, model.Terraform: types[name] + "." + name}[tool]
					return &model.Resource{Address: address, Type: types[name], Name: name}
				}}.Edit(t, line)
				e.Resource.Findings = []*model.Finding{{Properties: []model.Property{{Path: e.Path, Live: e.Value, Planned: e.Old}}}}
				conforms(t, tool, filepath.Join(top, language), e, test.refused)
			})
		}
	}
}

func conforms(t *testing.T, tool model.Tool, dir string, e edit.Edit, refused string) {
	edited := map[string][]byte{}
	apply := func() (model.Value, []edit.File, string) {
		editor, err := Open(tool, dir, Options{Edited: edited})
		codetest.Must(t, err)
		given, _ := editor.Configured(e.Resource)
		files, outcomes, err := editor.Apply([]edit.Edit{e})
		codetest.Must(t, err)
		return given, files, outcomes[0].Refusal
	}
	before, files, refusal := apply()
	if refusal != "" || refused != "" {
		if !strings.Contains(refusal, cmp.Or(refused, "nothing")) || len(files) > 0 {
			t.Fatalf("refused: %q, want %q", refusal, refused)
		}
		return
	}
	for _, file := range files {
		if edited[file.Path] = file.After; !strings.Contains(string(file.After), " kept\n") {
			t.Errorf("a comment is lost in\n%s", file.After)
		}
	}
	after, again, refusal := apply()
	if want := reconcile.Apply(before, reconcile.Goal{Path: e.Path, Value: e.Value}); !before.Known() || len(reconcile.Diff(after, want, false)) > 0 {
		t.Errorf("got %v, want %v, from %s", after, want, edited)
	}
	if len(again) > 0 || refusal != "" {
		t.Errorf("a second export changes %d files, and says %q", len(again), refusal)
	}
}
