//go:build unix

package export_test

import (
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func sized(name, live, planned string, decision *model.Decision) *model.Resource {
	return &model.Resource{Address: "t." + name, Type: "t", Name: name, Action: model.ActionUpdate, Findings: []*model.Finding{{
		Class: model.RealChange, Effect: model.EffectUpdate, Decision: decision,
		Properties: []model.Property{{Path: model.Path{}.Name("size"), Live: model.NumberValue(live), Planned: model.NumberValue(planned)}},
	}}}
}

func diffOf(resources ...*model.Resource) *model.Session {
	return &model.Session{Tool: model.Terraform, Resources: resources}
}

func TestATypedValueThatTheNextRoundAcceptsIsListedOnce(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"t\" \"a\" {\n  size = 1\n}\n"}).open("program", "")
	first, err := s.workspace.Bundle(diffOf(sized("a", "2", "1", &model.Decision{Method: model.SetValue, Value: model.NumberValue("3")})))
	s.check(err)
	last, err := s.workspace.BundleAfter(first, diffOf(sized("a", "2", "3", &model.Decision{Method: model.Accept})))
	s.check(err)
	if next := last.Next("", false); strings.Count(next, "changes the live resource") != 1 || !strings.Contains(next, "What was typed") {
		t.Error(next)
	}
}

func TestAReportCountsNoUpdateThatASiblingsSuppressionEnds(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"t\" \"a\" {\n  count = 2\n  size  = 1\n}\n"}).open("program", "")
	var out strings.Builder
	session := diffOf(sized("a[0]", "2", "1", &model.Decision{Method: model.Suppress}), sized("a[1]", "3", "1", nil))
	s.check(export.Report(&out, export.FormatText, session, s.workspace))
	if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), "1 of 2 decided, which leaves 0 replace, 0 blocks, 0 update") {
		t.Error(&out)
	}
}

func TestAnEditThatLeavesAChangeIsCountedApart(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"t\" \"a\" {\n  size = 1\n}\nresource \"t\" \"b\" {\n  size = 1\n}\n"}).open("program", "")
	typed := func(number string) *model.Decision {
		return &model.Decision{Method: model.SetValue, Value: model.NumberValue(number)}
	}
	bundle, err := s.workspace.Bundle(diffOf(sized("a", "2", "1", typed("3")), sized("b", "2", "1", typed("2"))))
	s.check(err)
	if want := (export.Counts{Code: 2, Changing: 1}); bundle.Counts != want {
		t.Errorf("got %+v, want %+v", bundle.Counts, want)
	}
}

func TestNextTellsOfNoDestructionThatAnEditEnds(t *testing.T) {
	for program, ended := range map[string]bool{"resource \"t\" \"a\" {\n  size = 1\n}\n": true, "resource \"t\" \"other\" {}\n": false} {
		s := newSite(t, map[string]string{"program/main.tf": program}).open("program", "")
		parent, child := sized("a", "2", "1", &model.Decision{Method: model.KeepLive}), sized("b", "2", "1", nil)
		parent.Action, parent.Findings[0].Effect = model.ActionReplace, model.EffectReplace
		along := &model.Finding{Class: model.RealChange, Effect: model.EffectReplace, Issue: &model.Issue{Kind: model.IssueGoesAlong}}
		along.Properties = []model.Property{{Path: model.Path{}.Name(string(model.IssueGoesAlong))}}
		parent.Findings = []*model.Finding{along, parent.Findings[0]}
		child.Findings[0].Cause = model.CauseFollows
		bundle, err := s.workspace.Bundle(diffOf(parent, child))
		s.check(err)
		next := bundle.Next("", false)
		if strings.Contains(next, "`goes-with-parent`: ended by") != ended || strings.Contains(next, "`goes-with-parent`: **destroys") == ended {
			t.Error(next)
		}
		s.wantIn(next, "only while the resource that it names is replaced")
	}
}

func TestATypedValueThatALaterRoundAcceptsTouchesTheCloudOnce(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"t\" \"a\" {\n  size = 1\n}\n"}).open("program", "")
	first, err := s.workspace.Bundle(diffOf(sized("a", "2", "1", &model.Decision{Method: model.SetValue, Value: model.NumberValue("3")})))
	s.check(err)
	second, err := s.workspace.BundleAfter(first, diffOf(sized("a", "2", "3", &model.Decision{Method: model.Accept})))
	s.check(err)
	if want := (export.Counts{Code: 1, Live: 1}); second.Counts != want {
		t.Errorf("got %+v, want %+v", second.Counts, want)
	}
}
