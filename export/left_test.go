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
		if (bundle.Counts.Undecided == 1) != ended {
			t.Errorf("the counts are %+v", bundle.Counts)
		}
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

func TestASuppressionInAPulumiLoopEndsTheSiblingsUpdate(t *testing.T) {
	for code, ended := range map[string]bool{
		`for (const name of ["a", "b"]) { new aws.sqs.Queue(name, { size: 1 }); }`:                                                                     true,
		`for (const name of ["a", "b"]) { new aws.sqs.Queue(name, { size: 1 }, { ignoreChanges: ["x"] }); }`:                                           true,
		`for (const name of ["a", "b"]) { new aws.sqs.Queue(name, { size: 1 }, name === "a" ? { ignoreChanges: ["x"] } : { ignoreChanges: ["y"] }); }`: false,
		`new aws.sqs.Queue("a", { size: 1 }); new aws.sqs.Queue("b", { size: 1 });`:                                                                    false,
	} {
		s := newSite(t, map[string]string{
			"program/Pulumi.yaml": "name: p\nruntime: nodejs\n",
			"program/index.ts":    "import * as aws from \"@pulumi/aws\";\n" + code + "\n",
		})
		session := diffOf(sized("a", "2", "1", &model.Decision{Method: model.Suppress}), sized("b", "3", "1", nil))
		session.Tool = model.Pulumi
		for _, r := range session.Resources {
			r.Type = "aws:sqs/queue:Queue"
			r.Address = "urn:pulumi:dev::p::" + r.Type + "::" + r.Name
		}
		workspace, err := export.Open(model.Pulumi, export.Options{Program: "program"})
		s.check(err)
		bundle, err := workspace.Bundle(session)
		s.check(err)
		if next := bundle.Next("", false); strings.Contains(next, "Still undecided") == ended || workspace.Places(session)[session.Resources[1].Findings[0]].Ended != ended {
			t.Errorf("%s\n%s", code, next)
		}
	}
}

func TestAnEditThatTheProgramHasIsNoEditOfThisExport(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"t\" \"a\" {\n  size = 1\n  lifecycle {\n    ignore_changes = [size]\n  }\n}\n" +
		"resource \"t\" \"b\" {\n  size = 2\n}\nresource \"t\" \"c\" {}\nresource \"t\" \"d\" {\n  size = 1\n}\n"}).open("program", "")
	keep := &model.Decision{Method: model.KeepLive}
	added, removed := sized("b", "2", "1", keep), sized("c", "2", "1", keep)
	added.Findings[0].Properties[0].Planned, removed.Findings[0].Properties[0].Live = model.Value{}, model.Value{}
	bundle, err := s.workspace.Bundle(diffOf(sized("a", "2", "1", &model.Decision{Method: model.Suppress}), added, removed, sized("d", "2", "1", keep)))
	s.check(err)
	if _, made, _ := strings.Cut(bundle.Next("", false), "Edits in this export"); strings.Count(made, "\n- ") != 1 || bundle.Counts != (export.Counts{Code: 1, Already: 3}) {
		t.Errorf("%+v%s", bundle.Counts, made)
	}
}
