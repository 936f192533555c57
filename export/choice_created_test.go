package export

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestAValueThatMayComeFromANewResourceIsNotSuppressed(t *testing.T) {
	for action, want := range map[model.Action]model.Method{model.ActionCreate: "", model.ActionNone: model.Suppress} {
		finding := &model.Finding{Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate, Properties: []model.Property{
			{Path: model.Path{}.Name("role"), Live: model.StringValue("old"), Planned: model.UnknownValue()},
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
