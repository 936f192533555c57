package ui

import (
	"testing"
	"time"

	"example.com/settle/model"
)

func TestAnOverruledDecisionDoesNotComeBackUnlessThatIsUndone(t *testing.T) {
	f := realChange("size", model.EffectUpdate, model.NumberValue("2"), model.NumberValue("1"))
	f.Decision = &model.Decision{Method: model.Accept, Author: "support", Time: time.Unix(1e9, 0)}
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("t", "a", f)}}
	answer := session.Clone()
	st := open(t, session)
	for _, step := range []struct {
		key  string
		want model.Method
	}{{"s", model.Suppress}, {"u", model.Accept}} {
		st.press(step.key)
		ours, theirs := st.screen.review.session.Clone(), answer.Clone()
		theirs.Merge(ours)
		ours.Merge(answer)
		for _, merged := range []*model.Session{ours, theirs} {
			if got := merged.Resources[0].Findings[0]; got.Decision == nil || got.Decision.Method != step.want {
				t.Errorf("after %s: %+v", step.key, got)
			}
		}
	}
}
