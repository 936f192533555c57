package hcl

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func TestBesideANamedVarFileOnlyACommonOneIsTakenUp(t *testing.T) {
	named := tested
	named.Open = func(folder *source.Folder) (edit.Editor, error) { return Open(folder, []string{"prod.tfvars"}) }
	for _, c := range []struct{ prod, other, edited string }{
		{"days = 60\n", "staging.tfvars", ""},
		{"days = 60\n", "common.tfvars", ""},
		{"\n", "staging.tfvars", ""},
		{"\n", "common.tfvars", "common.tfvars"},
	} {
		editor := named.Editor(t, map[string]string{
			"main.tf":     "variable \"days\" {}\nresource \"t\" \"a\" {\n  days = var.days\n}\n",
			"prod.tfvars": c.prod, c.other: "days = 30\n",
		})
		editor.Use(&model.Session{Run: model.Run{Variables: model.ObjectValue(model.Field{Name: "days", Value: model.NumberValue("30")})}})
		files, outcomes, err := editor.Apply([]edit.Edit{named.Edit(t, "set t.a days = 90 was 30")})
		codetest.Must(t, err)
		edited := ""
		for _, file := range files {
			edited += file.Path
		}
		if edited != c.edited || edited == "" && !strings.Contains(outcomes[0].Refusal, "has changed since") {
			t.Errorf("%+v: edited %q, refusal %q", c, edited, outcomes[0].Refusal)
		}
	}
}
