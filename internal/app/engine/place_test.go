package engine

import (
	"testing"

	"example.com/settle/model"
)

func TestWhatDiffersOnlyByTheCopysPathIsNoFinding(t *testing.T) {
	for _, c := range []struct {
		live         string
		action, want model.Action
	}{
		{"/work/app/a.zip", model.ActionUpdate, model.ActionNone},
		{"/work/old/a.zip", model.ActionUpdate, model.ActionUpdate},
		{"/work/app/a.zip", model.ActionReplace, model.ActionReplace},
	} {
		resource := &model.Resource{Action: c.action, Findings: []*model.Finding{{Cause: model.CauseDiffers, Properties: []model.Property{
			{Live: model.StringValue(c.live), Planned: model.StringValue("/scratch/copy/work/app/a.zip")},
		}}}}
		(&Run{copyIn: "/scratch/copy"}).Discount(&model.Session{Resources: []*model.Resource{resource}})
		if resource.Action != c.want || (len(resource.Findings) == 0) != (c.want == model.ActionNone) {
			t.Errorf("%+v: got %v with %d findings", c, resource.Action, len(resource.Findings))
		}
	}
}
