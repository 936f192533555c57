package export_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine"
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
	answer, _, err := export.Share(diff("staging-jobs", "one"), diffengine.BuiltIn())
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

func TestAnAnswerIsCheckedWhenOtherResourcesDiffer(t *testing.T) {
	diff := func(workspace string, differing int, withARNs bool) *model.Session {
		s := &model.Session{Tool: model.Terraform, Run: model.Run{IDs: map[string]string{}, ARNs: map[string]string{}}}
		for i, name := range []string{"jobs", "mail"} {
			queue := &model.Resource{Address: "aws_sqs_queue." + name, Type: "aws_sqs_queue", Name: name}
			if i < differing {
				queue.Action, queue.Findings = model.ActionUpdate, []*model.Finding{{Class: model.RealChange, Effect: model.EffectUpdate, Properties: []model.Property{
					{Path: model.Path{}.Name("delay_seconds"), Live: model.NumberValue("5"), Planned: model.NumberValue("0")},
				}}}
			}
			s.Resources, s.Run.IDs[queue.Address] = append(s.Resources, queue), workspace+"-"+name
			if withARNs {
				s.Run.ARNs[queue.Address] = "arn:aws:sqs:us-east-1:210987654321:" + workspace + "-" + name
			}
		}
		return s
	}
	answer, _, err := export.Share(diff("staging", 2, false), diffengine.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	answer.Resources[0].Findings[0].Decision = &model.Decision{Method: model.Accept}
	for differing := 1; differing <= 2; differing++ {
		for _, withARNs := range []bool{false, true} {
			if notice, err := export.Adopt(diff("staging", differing, withARNs), answer); notice != "1 decision taken" {
				t.Errorf("%d differing, ARNs %t: got %q, %v", differing, withARNs, notice, err)
			}
			if _, err := export.Adopt(diff("prod", differing, withARNs), answer); err == nil || !strings.Contains(err.Error(), "other live objects") {
				t.Errorf("%d differing, ARNs %t: another workspace took the answer: %v", differing, withARNs, err)
			}
		}
	}
}

// A plan's text hides the ARNs that its JSON has, but for those of what it imports or replaces.
func TestAnAnswerToJSONFitsTheTextOfTheSamePlan(t *testing.T) {
	diff := func(prefix, account string, arns int) *model.Session {
		s := &model.Session{Tool: model.Terraform, Run: model.Run{IDs: map[string]string{}, ARNs: map[string]string{}}}
		for i, name := range []string{"jobs", "mail"} {
			queue := &model.Resource{Address: "aws_sqs_queue." + name, Type: "aws_sqs_queue", Name: name, Findings: []*model.Finding{{
				Class: model.RealChange, Effect: model.EffectUpdate, Properties: []model.Property{{Path: model.Path{}.Name("delay_seconds")}},
			}}}
			if s.Resources, s.Run.IDs[queue.Address] = append(s.Resources, queue), prefix+name; i < arns {
				s.Run.ARNs[queue.Address] = "arn:aws:sqs:us-east-1:" + account + ":" + prefix + name
			}
		}
		return s
	}
	answer, _, err := export.Share(diff("dev-", "1", 2), diffengine.BuiltIn())
	if err != nil {
		t.Fatal(err)
	}
	answer.Resources[0].Findings[0].Decision = &model.Decision{Method: model.Accept}
	for want, target := range map[string]*model.Session{
		"1 decision taken": diff("dev-", "1", 0), "other live objects": diff("prod-", "1", 0),
		"another workspace's": diff("dev-", "2", 2), "shows fewer": diff("dev-", "1", 1),
	} {
		if notice, err := export.Adopt(target, answer); !strings.Contains(fmt.Sprint(notice, err), want) {
			t.Errorf("got %q, %v, want %s", notice, err, want)
		}
	}
}
