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

func TestAVarFileOfAnotherEnvironmentThanThePlanIsNotEdited(t *testing.T) {
	for _, c := range []struct{ named, prodSize, stagingPrefix, edited string }{
		{"prod.tfvars", "1", "", "prod.tfvars"},
		{"prod.tfvars", "2", `prefix = "shop-stg"`, "prod.tfvars"},
		{"staging.tfvars", "1", `prefix = "shop-stg"`, ""},
		{"staging.tfvars", "1", "", ""},
		{"staging.tfvars", "2", `prefix = "shop-stg"`, ""},
	} {
		named := tested
		named.Open = func(folder *source.Folder) (edit.Editor, error) { return Open(folder, []string{c.named}) }
		editor := named.Editor(t, map[string]string{
			"main.tf": "variable \"prefix\" { default = \"shop-dev\" }\nvariable \"size\" {}\nvariable \"days\" {}\n" +
				"resource \"t\" \"a\" {\n  name = var.prefix\n  size = var.size\n  days = var.days\n}\n",
			"prod.tfvars":    "prefix = \"shop\"\ndays = 30\nsize = " + c.prodSize + "\n",
			"staging.tfvars": c.stagingPrefix + "\ndays = 30\nsize = 1\n",
		})
		editor.Use(&model.Session{Run: model.Run{Variables: model.ObjectValue(
			model.Field{Name: "days", Value: model.NumberValue("30")},
			model.Field{Name: "prefix", Value: model.StringValue("shop")},
			model.Field{Name: "size", Value: model.NumberValue("1")},
		)}})
		files, outcomes, err := editor.Apply([]edit.Edit{named.Edit(t, "set t.a days = 90 was 30")})
		codetest.Must(t, err)
		edited := ""
		for _, file := range files {
			edited += file.Path
		}
		if edited != c.edited || edited == "" && !strings.Contains(outcomes[0].Refusal, "var.prefix is that of prod.tfvars") {
			t.Errorf("%+v: edited %q, refusal %q", c, edited, outcomes[0].Refusal)
		}
	}
}

func TestASettingThatAVarFileHasGainedSinceThePlanIsNeitherRepeatedNorHidden(t *testing.T) {
	const merged = `merge({ days = 30 }, lookup(var.v, "a", {})).days`
	for _, c := range []struct {
		name, days, planned, given, edit string
		made, already                    bool
	}{
		{"the override is made", merged, `{}`, `{ a = { days = 90 } }`, "90 was 30", false, true},
		{"the override is another", merged, `{}`, `{ a = { days = 60 } }`, "90 was 30", false, false},
		{"another row has changed", merged, `{}`, `{ b = { days = 60 } }`, "90 was 30", true, false},
		{"the switch is turned", `var.v ? 30 : 90`, `true`, `false`, "90 was 30", false, true},
		{"the key is changed", `{ s = 30, l = 90 }[var.v]`, `"s"`, `"l"`, "90 was 30", false, true},
		{"the element is added", `var.v`, `[30]`, `[30, 90]`, "[30,90] was [30]", false, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			editor := tested.Editor(t, map[string]string{
				"main.tf":          "variable \"v\" {}\nresource \"t\" \"a\" {\n  days = " + c.days + "\n}\n",
				"terraform.tfvars": "v = " + c.given + "\n",
			})
			planned, _ := model.ParseValue(c.planned)
			editor.Use(&model.Session{Run: model.Run{Variables: model.ObjectValue(model.Field{Name: "v", Value: planned})}})
			files, outcomes, err := editor.Apply([]edit.Edit{tested.Edit(t, "set t.a days = "+c.edit)})
			codetest.Must(t, err)
			if made := len(files) > 0; made != c.made || outcomes[0].Already != c.already {
				t.Errorf("edited %v, outcome %+v", made, outcomes[0])
			}
		})
	}
}
