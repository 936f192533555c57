package cli

import (
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestAnEditThatLeavesItsDifferenceIsNotListedAsSettled(t *testing.T) {
	finding := func(name string) *model.Finding {
		return &model.Finding{Effect: model.EffectUpdate, Properties: []model.Property{{Path: model.Path{}.Name(name)}}}
	}
	resource := &model.Resource{Address: "t.a", Findings: []*model.Finding{finding("size")}}
	made := []export.Entry{{Resource: resource, Finding: finding("size")}, {Resource: resource, Finding: finding("days")}}
	gone, open := byOutcome(made, &model.Session{Resources: []*model.Resource{resource}})
	if len(gone) != 1 || gone[0].Finding.Title() != "days" || len(open) != 1 {
		t.Errorf("gone %v, open %v", gone, open)
	}
}
