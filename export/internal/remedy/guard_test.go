package remedy

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func name(text string) model.Path { return model.Path{}.Name(text) }

func changed(property string, live, planned model.Value, relations ...model.Relation) *model.Finding {
	return &model.Finding{
		Class: model.RealChange, Effect: model.EffectUpdate, Cause: model.CauseDiffers, Ties: &model.Ties{Relations: relations},
		Properties: []model.Property{{Path: name(property), Live: live, Planned: planned}},
	}
}

func decided(f *model.Finding, method model.Method) *model.Finding {
	f.Decision = &model.Decision{Method: method}
	return f
}

// suggested renders the edits of what is suggested for the last of a resource's findings.
func suggested(wanted Wanted, address string, findings ...*model.Finding) string {
	s := Subject{Tool: model.Terraform, Resource: &model.Resource{Address: address, Findings: findings}, Finding: findings[len(findings)-1], Wanted: wanted}
	d := s.Suggest(func() bool { return false })
	var parts []string
	for _, e := range s.Plan(d).Edits {
		parts = append(parts, fmt.Sprint(map[edit.Op]string{edit.Set: "set ", edit.Remove: "remove ", edit.Ignore: "ignore "}[e.Op], e.Path))
	}
	return strings.Join(parts, ", ")
}

func TestEditsKeepTheProvidersRelations(t *testing.T) {
	empty := model.StringValue("")
	relation := func(kind model.RelationKind, given ...string) model.Relation {
		r := model.Relation{Kind: kind, Members: []model.Path{name("a"), name("b")}}
		for _, member := range given {
			r.Given = append(r.Given, name(member))
		}
		return r
	}
	hasB, hasNone, oneB := relation(model.AtMostOne, "b"), relation(model.AtMostOne), relation(model.ExactlyOne, "b")
	needs, both := relation(model.Requires), relation(model.Requires, "a", "b")
	required := model.Relation{Kind: model.AtLeastOne, Members: []model.Path{name("a")}, Given: []model.Path{name("a")}}
	hasA, on, off := relation(model.AtMostOne, "a"), model.BoolValue(true), model.BoolValue(false)
	defaulted := changed("a", empty, text)
	defaulted.Properties[0].HasDefault = true
	for _, c := range []struct {
		name     string
		findings []*model.Finding
		want     string
	}{
		{"the partner goes", []*model.Finding{changed("b", empty, text, hasB), changed("a", text, unset, hasB)}, "set a, remove b"},
		{"the partner is wanted", []*model.Finding{decided(changed("b", empty, text, hasB), model.Accept), changed("a", text, unset, hasB)}, "ignore a"},
		{"the partner does not differ", []*model.Finding{changed("a", text, unset, hasB)}, "ignore a"},
		{"both are live", []*model.Finding{changed("b", text, unset, hasNone), changed("a", text, unset, hasNone)}, "ignore a"},
		{"one must stay", []*model.Finding{changed("a", text, unset, oneB), changed("b", empty, text, oneB)}, "remove b, set a"},
		{"it needs another", []*model.Finding{changed("b", text, unset, needs), changed("a", text, unset, needs)}, "set a, set b"},
		{"it needs a secret", []*model.Finding{changed("b", secret, unset, needs), changed("a", text, unset, needs)}, "ignore a"},
		{"another needs it", []*model.Finding{changed("b", unset, text, both)}, "ignore b"},
		{"required", []*model.Finding{changed("a", unset, text, required)}, "ignore a"},
		{"a switch that is off is written", []*model.Finding{changed("a", off, on, hasA)}, "set a"},
		{"also beside a rival that only seems given", []*model.Finding{changed("a", off, on, relation(model.AtMostOne, "a", "b"))}, "set a"},
		{"unless its rival is to come", []*model.Finding{changed("b", text, unset, hasA), changed("a", off, on, hasA)}, "remove a"},
		{"an empty string is unset", []*model.Finding{changed("a", empty, text)}, "remove a"},
		{"unless a default would come", []*model.Finding{defaulted}, "set a"},
	} {
		if got := suggested(nil, "acme_db.x", c.findings...); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestSuggestionsLeaveAlone(t *testing.T) {
	stale, steering, tag := changed("a", text, unset), changed("a", model.BoolValue(false), model.BoolValue(true)), changed("tags_all", unset, text)
	stale.Stale = &model.Decision{Method: model.Accept}
	steering.Properties[0].Steers = true
	body := changed("a", unset, text)
	body.Class, body.Cause, body.Properties[0].Erased = model.EphemeralSetting, model.CauseNeverRead, true
	tag.Cause, tag.Properties[0].Path = model.CauseDerived, name("tags_all").Key("K")
	wanted := WantedIn(&model.Session{Resources: []*model.Resource{
		{Address: `module.m[0].acme_db.x["a"]`, Findings: []*model.Finding{decided(changed("a", secret, text), model.Accept)}},
	}})
	for _, c := range []struct {
		name, address string
		finding       *model.Finding
		want          string
	}{
		{"a stale decision", "acme_db.x", stale, ""},
		{"what an update would erase", "acme_db.x", body, ""},
		{"a switch", "acme_db.x", steering, ""},
		{"a sibling's change", `module.m[1].acme_db.x["b"]`, changed("a", secret, text), ""},
		{"but not another property", `module.m[1].acme_db.x["b"]`, changed("b", secret, text), "ignore b"},
		{"nor another block", `module.m[1].acme_db.y["b"]`, changed("a", secret, text), "ignore a"},
		{"nor a default tag", "acme_db.x", tag, `ignore tags_all["K"]`},
	} {
		if got := suggested(wanted, c.address, c.finding); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAValueCanBeTypedForAPropertyThatMustStay(t *testing.T) {
	for _, kind := range []model.RelationKind{model.ExactlyOne, model.AtLeastOne} {
		f := changed("a", unset, text, model.Relation{Kind: kind, Members: []model.Path{name("a"), name("b")}, Given: []model.Path{name("a")}})
		s := Subject{Tool: model.Terraform, Resource: &model.Resource{Address: "acme_db.x", Findings: []*model.Finding{f}}, Finding: f}
		if plan := s.Plan(model.Decision{Method: model.SetValue}); plan.Unavailable != "" || len(plan.Edits) > 0 {
			t.Errorf("%s, before it is typed: got %+v, want it on offer and no edit", kind, plan)
		}
		if plan := s.Plan(model.Decision{Method: model.SetValue, Value: text}); len(plan.Edits) != 1 || plan.Edits[0].Op != edit.Set {
			t.Errorf("%s, once it is typed: got %+v, want one edit that sets it", kind, plan)
		}
		if plan := s.Plan(model.Decision{Method: model.Remove}); plan.Unavailable == "" {
			t.Errorf("%s: removing it is on offer", kind)
		}
	}
}
