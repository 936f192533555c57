package hcl

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/codetest"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func TestAProgramMustBeBoundToTheDiffsObjects(t *testing.T) {
	const states = "terraform.tfstate.d/"
	state := func(arn string) string {
		return `{"resources":[{"type":"t","instances":[{"attributes":{"id":"1","arn":"arn:p:s:north-1:1:` + arn + `"}}]}]}`
	}
	for _, c := range []struct {
		files             map[string]string
		importID, refusal string
	}{
		{map[string]string{"p.tf": `provider "t" { region = "north-1" }`}, "", ""},
		{map[string]string{"p.tf": `provider "t" { region = "south-1" }`}, "", "of the region north-1"},
		{map[string]string{"i.tf": "import {\n  to = t.a\n  id = \"one\"\n}\n"}, "one", ""},
		{map[string]string{"i.tf": "import {\n  to = t.a\n  id = \"two\"\n}\n"}, "one", "by another id"},
		{map[string]string{".terraform/environment": "prod", states + "prod/terraform.tfstate": state("a"), states + "dev/terraform.tfstate": state("b")}, "", ""},
		{map[string]string{".terraform/environment": "dev", states + "prod/terraform.tfstate": state("a"), states + "dev/terraform.tfstate": state("b")}, "", "workspace prod, and dev"},
		{map[string]string{states + "prod/terraform.tfstate": state("a")}, "", "workspace prod, and default"},
	} {
		c.files["main.tf"] = "resource \"t\" \"a\" {\n  days = 7\n}\n"
		e := tested.Edit(t, "set t.a days = 9 was 7")
		e.Resource.Type, e.Resource.ImportID, e.Resource.Importing = "t", c.importID, c.importID != ""
		editor := tested.Editor(t, c.files)
		editor.Use(&model.Session{Resources: []*model.Resource{e.Resource}, Run: model.Run{
			Addresses: []string{"t.a"}, IDs: map[string]string{"t.a": "1"}, ARNs: map[string]string{"t.a": "arn:p:s:north-1:1:a"},
		}})
		files, outcomes, err := editor.Apply([]edit.Edit{e})
		codetest.Must(t, err)
		if !strings.Contains(outcomes[0].Refusal, c.refusal) || (len(files) == 0) != (c.refusal != "") {
			t.Errorf("%+v: %d files change, with the refusal %q", c, len(files), outcomes[0].Refusal)
		}
	}
}

func TestTheRegionOfAnObjectBindsItsEdits(t *testing.T) {
	for _, c := range []struct{ region, id, refusal string }{
		{"eu-north-1", "https://queue.eu-north-1.example.com/1/a", ""},
		{"eu-south-1", "https://queue.eu-north-1.example.com/1/a", "region eu-north-1"},
		{"eu-south-1", "https://queue.example.com/eu-north-1.a", ""},
	} {
		set := tested.Edit(t, "set t.a days = 9 was 7")
		move := edit.Edit{Op: edit.Move, Resource: set.Resource, Old: model.StringValue("t.old")}
		for address, e := range map[string]edit.Edit{"t.a": set, "t.old": move} {
			editor := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" {\n  days = 7\n}\n", "p.tf": `provider "t" { region = "` + c.region + `" }`})
			editor.Use(&model.Session{Resources: []*model.Resource{e.Resource}, Run: model.Run{Addresses: []string{address}, IDs: map[string]string{address: c.id}}})
			files, outcomes, err := editor.Apply([]edit.Edit{e})
			codetest.Must(t, err)
			if !strings.Contains(outcomes[0].Refusal, c.refusal) || (len(files) == 0) != (c.refusal != "") {
				t.Errorf("%+v, %s: %d files change, with the refusal %q", c, address, len(files), outcomes[0].Refusal)
			}
		}
	}
}

func TestAMoveYieldsToTheProgramsOwnBlocks(t *testing.T) {
	for block, refusal := range map[string]string{
		"moved {\n  from = t.z\n  to = t.a\n}\n":                     "takes only one",
		"moved {\n  from = t.z\n  to = t.old\n}\n":                   "",
		"removed {\n  from = t.z\n}\nremoved {\n  from = t.old\n}\n": "meant to go",
		"removed {\n  from = t.z\n}\n":                               "",
	} {
		move := edit.Edit{Op: edit.Move, Resource: tested.Edit(t, "set t.a days = 9 was 7").Resource, Old: model.StringValue("t.old")}
		files, outcomes, err := tested.Editor(t, map[string]string{"main.tf": "resource \"t\" \"a\" {}\n" + block}).Apply([]edit.Edit{move})
		codetest.Must(t, err)
		if !strings.Contains(outcomes[0].Refusal, refusal) || (len(files) == 0) != (refusal != "") {
			t.Errorf("%q: %d files change, with the refusal %q", block, len(files), outcomes[0].Refusal)
		}
	}
}
