package export

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestAValueThatMayComeFromANewResourceIsNotSuppressed(t *testing.T) {
	old := model.StringValue("old")
	for _, c := range []struct {
		action model.Action
		live   model.Value
		want   model.Method
	}{{model.ActionCreate, old, ""}, {model.ActionNone, old, model.Suppress}, {model.ActionCreate, model.Value{}, model.Suppress}} {
		action, want := c.action, c.want
		finding := &model.Finding{Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate, Properties: []model.Property{
			{Path: model.Path{}.Name("role"), Live: c.live, Planned: model.UnknownValue()},
		}}
		user := &model.Resource{Address: "t.user", Action: model.ActionUpdate, Findings: []*model.Finding{finding}}
		w, err := Open(model.Terraform, Options{})
		if err != nil {
			t.Fatal(err)
		}
		w.Use(&model.Session{Tool: model.Terraform, Resources: []*model.Resource{user, {Address: "t.role", Action: action}}})
		if got, _ := w.Suggest(user, finding); got.Method != want || strings.Contains(w.Withheld(user, finding), "t.role") != (want == "") {
			t.Errorf("beside %v, %q is suggested: %s", action, got.Method, w.Withheld(user, finding))
		}
	}
}
