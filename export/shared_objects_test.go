package export_test

import (
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestAnAnswerFitsOnlyTheObjectsThatWereShared(t *testing.T) {
	diff := func(id, lineage string) *model.Session {
		finding := &model.Finding{Class: model.RealChange, Effect: model.EffectUpdate, Properties: []model.Property{
			{Path: model.Path{}.Name("delay_seconds"), Live: model.NumberValue("5"), Planned: model.NumberValue("0")},
		}}
		queue := &model.Resource{Address: "aws_sqs_queue.jobs", Type: "aws_sqs_queue", Name: "jobs", Action: model.ActionUpdate, Findings: []*model.Finding{finding}}
		return &model.Session{Tool: model.Terraform, Lineage: lineage, Resources: []*model.Resource{queue}, Run: model.Run{IDs: map[string]string{queue.Address: id}}}
	}
	answer, _, err := export.Share(diff("staging-jobs", "one"))
	if err != nil {
		t.Fatal(err)
	}
	answer.Resources[0].Findings[0].Decision = &model.Decision{Method: model.Accept}
	for _, same := range []*model.Session{diff("staging-jobs", "one"), diff("", "")} {
		if notice, err := export.Adopt(same, answer); notice != "1 decision taken" {
			t.Errorf("got %q, %v", notice, err)
		}
	}
	prod := diff("prod-jobs", "")
	if _, err := export.Adopt(prod, answer); err == nil || !strings.Contains(err.Error(), "other live objects") {
		t.Errorf("another workspace took the answer: %v", err)
	}
	if len(export.Undecided(prod, []*model.Session{answer})) != 1 {
		t.Error("another workspace passed the gate")
	}
}
