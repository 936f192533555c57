package state

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const smallTerraform = `{"version":4,"serial":7,"lineage":"one","resources":[
{"mode":"data","type":"a_b","name":"c","instances":[{"attributes":{"flag":"data"}}]},
{"mode":"managed","type":"a_b","name":"c","instances":[
  {"attributes":{"id":"x","flag":null,"size":18446744073709551617,"name":"live","timeouts":null,"none":[],"rule":[{"p":null},{"p":null}]}},
  {"deposed":"00000001","attributes":{"flag":"deposed"}}]},
{"module":"module.m[\"k\"]","mode":"managed","type":"a_b","name":"c","instances":[
  {"index_key":0,"attributes":{"flag":0}},
  {"index_key":"0","attributes":{"flag":1}},
  {"index_key":"a\"${b}","attributes":{"flag":2}}]}]}`

func TestTerraformEditsReachTheirInstanceAndRaiseTheSerialOnce(t *testing.T) {
	edits := []edit.Edit{
		recording("a_b.c", "flag", "", "false"),
		recording("a_b.c", "timeouts.create", "null", `"5m"`),
		recording(`module.m["k"].a_b.c[0]`, "flag", "0", "10"),
		recording(`module.m["k"].a_b.c["0"]`, "flag", "1", "11"),
		recording(`module.m["k"].a_b.c["a\"$${b}"]`, "flag", "2", "12"),
	}
	want := strings.NewReplacer(`"serial":7`, `"serial":8`, `"flag":null`, `"flag":false`, `"timeouts":null`, `"timeouts":{"create":"5m"}`,
		`"flag":0`, `"flag":10`, `"flag":1`, `"flag":11`, `"flag":2`, `"flag":12`).Replace(smallTerraform)
	got := edited(t, parse(t, model.Terraform, smallTerraform), edits...)
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if again := edited(t, parse(t, model.Terraform, got), edits...); again != got {
		t.Errorf("editing twice gave\n%s", again)
	}
}

func TestTerraformRefusals(t *testing.T) {
	s := parse(t, model.Terraform, smallTerraform)
	wantRefusal(t, s, recording("a_b.other", "flag", "", "true"), "no entry")
	wantRefusal(t, s, recording("a_b.c", "name", `"earlier"`, `"new"`), "no longer holds")
	wantRefusal(t, s, recording("a_b.c", "name", "", `"new"`), "no longer holds")
	wantRefusal(t, s, recording("a_b.c", "size", "18446744073709551616", "1"), "no longer holds")
	wantRefusal(t, s, recording("a_b.c", "name", `"live"`, `["new"]`), "not of the type")
	wantRefusal(t, s, recording("a_b.c", "unheard_of", "", "true"), "no attribute")
	wantRefusal(t, s, recording("a_b.c", "none[0].p", "", "true"), "no place")
	wantRefusal(t, s, recording("a_b.c", "rule[1].p", "", "true"), "another order")
	wantRefusal(t, s, recording("a_b.c", "id", `"x"`, `"y"`), "which live resource")

	flag := recording("a_b.c", "flag", "", "true")
	wantRefusal(t, parse(t, model.Terraform, `{"format_version":"1.0","values":{}}`), flag, "state pull")
	wantRefusal(t, parse(t, model.Terraform, `{"serial":1,"lineage":"l","encrypted_data":"x"}`), flag, "encrypted")
	wantRefusal(t, parse(t, model.Terraform, strings.Replace(smallTerraform, `"version":4`, `"version":5`, 1)), flag, "version 4")
}

func TestAStateMustGoWithTheDiff(t *testing.T) {
	session := func(address string, cause model.Cause, live string) *model.Session {
		property := model.Property{Path: named("name"), Live: must(model.ParseValue(live)), Planned: model.StringValue("planned")}
		return &model.Session{Resources: []*model.Resource{{
			Address: address, Action: model.ActionUpdate, Findings: []*model.Finding{{Cause: cause, Properties: []model.Property{property}}},
		}}}
	}
	unplanned := func(path model.Path) *model.Session {
		added := session("a_b.c", model.CauseDiffers, "null")
		added.Resources[0].Findings[0].Properties[0] = model.Property{Path: path, Live: model.StringValue("added")}
		return added
	}
	s := parse(t, model.Terraform, smallTerraform)
	pulumi := parse(t, model.Pulumi, fixture(acmeState))
	for name, c := range map[string]struct {
		err  error
		want string
	}{
		"the same":            {s.CheckOwner(session("a_b.c", model.CauseNeverRead, `"live"`)), ""},
		"another lineage":     {s.CheckOwner(&model.Session{Lineage: "two"}), `lineage "one"`},
		"other resources":     {s.CheckOwner(session("a_b.d", model.CauseDiffers, `"live"`)), "none of the diff's resources"},
		"a setting moved on":  {s.CheckOwner(session("a_b.c", model.CauseNeverRead, "null")), "no longer holds"},
		"drift, to be read":   {s.CheckOwner(session("a_b.c", model.CauseDiffers, `"drifted"`)), ""},
		"drift, to be edited": {s.CheckValues(session("a_b.c", model.CauseDiffers, `"drifted"`)), "refresh the state"},
		"a key added live":    {s.CheckValues(unplanned(named("tags").Key("Owner"))), ""},
		"another value":       {s.CheckValues(unplanned(named("name"))), "no longer holds"},
		"a qualified stack":   {pulumi.CheckOwner(&model.Session{Project: "acme", Stack: "org/acme/dev"}), ""},
		"another stack":       {pulumi.CheckOwner(&model.Session{Project: "acme", Stack: "prod"}), `stack "dev"`},
		"another project":     {pulumi.CheckOwner(&model.Session{Project: "shop", Stack: "dev"}), `project "acme"`},
	} {
		if (c.err == nil) != (c.want == "") || c.err != nil && !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, c.err, c.want)
		}
	}
}
