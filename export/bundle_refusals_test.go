//go:build unix

package export_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

// swapped is two imports with each other's ids. The id that b needs is as given.
func swapped(t *testing.T, idOfB string) (site, *model.Session) {
	program, session := "", &model.Session{Tool: model.Terraform}
	for _, r := range [][4]string{{"a", "n-2", "n-1", "b"}, {"b", "n-1", idOfB, "a"}} {
		program += fmt.Sprintf("resource \"acme_net\" %q {\n}\nimport {\n  to = acme_net.%[1]s\n  id = %q\n}\n", r[0], r[1])
		issue := &model.Issue{Kind: model.IssueWrongID, ID: r[2], Related: []string{"acme_net." + r[3]}}
		session.Resources = append(session.Resources, &model.Resource{
			Address: "acme_net." + r[0], Type: "acme_net", Name: r[0], Importing: true, ImportID: r[1],
			Findings: []*model.Finding{{Issue: issue, Effect: model.EffectReplace, Properties: []model.Property{{}}}},
		})
	}
	return newSite(t, map[string]string{"program/main.tf": program}).open("program", ""), session
}

func TestHalfASwapIsNotSuggested(t *testing.T) {
	for _, c := range []struct {
		idOfB   string
		decided *model.Decision
		want    bool
	}{{"n-2", nil, true}, {"n-2", &model.Decision{Method: model.Mend}, true}, {"", nil, false}, {"n-2", &model.Decision{Method: model.Accept}, false}} {
		s, session := swapped(t, c.idOfB)
		session.Resources[1].Findings[0].Decision = c.decided
		s.workspace.Use(session)
		if _, got := s.workspace.Suggest(session.Resources[0], session.Resources[0].Findings[0]); got != c.want {
			t.Errorf("%+v: suggested is %t", c, got)
		}
	}
}

func TestHalfASwapIsNotMade(t *testing.T) {
	for name, c := range map[string]struct {
		change func(b *model.Resource)
		edits  int
	}{
		"both":      {func(*model.Resource) {}, 2},
		"undecided": {func(b *model.Resource) { b.Findings[0].Decision = nil }, 0},
		"refused":   {func(b *model.Resource) { b.Address = "acme_net.gone" }, 0},
	} {
		s, session := swapped(t, "n-2")
		s.check(s.workspace.TakeSuggestions(t.Context(), session))
		c.change(session.Resources[1])
		session.Resources[0].Findings[0].Issue.Related[0] = session.Resources[1].Address
		bundle, err := s.workspace.Bundle(session)
		if s.check(err); bundle.Counts.Code != c.edits || strings.Count(bundle.Patch, "+  id") != c.edits {
			t.Errorf("%s: got %+v and\n%s", name, bundle.Counts, bundle.Patch)
		}
	}
}

func TestASnippetForASharedPlaceChangesNothingWhenPasted(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"aws_sqs_queue\" \"jobs\" {\n  count = 2\n  delay = data.a_b.c.d\n}\n"}).open("program", "")
	session := queueReview(keptDelay())
	jobs := session.Resources[0]
	jobs.Address += "[1]"
	bundle, err := s.workspace.Bundle(session)
	s.check(err)
	_, snippet, _ := strings.Cut(bundle.Next("out", false), "```terraform\n")
	snippet, _, _ = strings.Cut(snippet, "\n```")
	preview := strings.Join(s.workspace.Preview(jobs, jobs.Findings[0], *jobs.Findings[0].Decision).Lines, "\n")
	for _, text := range []string{snippet, preview} {
		s.wantIn(text, "delay = 5")
		for line := range strings.Lines(text) {
			if !strings.HasPrefix(strings.TrimLeft(line, "+ "), "#") {
				t.Errorf("%q is code, in\n%s", line, text)
			}
		}
	}
}

func TestASnippetIsCodeOnlyIfNoOtherEnvironmentWouldGetIt(t *testing.T) {
	const program = "variable \"who\" {}\nresource \"aws_sqs_queue\" \"jobs\" {\n  name  = var.who\n  delay = data.a_b.c.d\n}\n"
	exists := func() *model.Finding {
		return &model.Finding{
			Issue: &model.Issue{Kind: model.IssueExists, ID: "q-1"}, Effect: model.EffectUpdate,
			Properties: []model.Property{{}}, Decision: &model.Decision{Method: model.Mend},
		}
	}
	for name, c := range map[string]struct {
		finding *model.Finding
		shared  bool
	}{"value": {keptDelay(), false}, "shared value": {keptDelay(), true}, "shared import": {exists(), true}} {
		files := map[string]string{"program/main.tf": program, "program/north.tfvars": "who = \"north\"\n"}
		if c.shared {
			files["program/south.tfvars"] = "who = \"south\"\n"
		}
		s, session := newSite(t, files).open("program", ""), queueReview(c.finding)
		session.Run.Variables = model.ObjectValue(model.Field{Name: "who", Value: model.StringValue("north")})
		bundle, err := s.workspace.Bundle(session)
		s.check(err)
		_, snippet, found := strings.Cut(bundle.Next("out", false), "```terraform\n")
		snippet, _, _ = strings.Cut(snippet, "\n```")
		isCode := slices.ContainsFunc(strings.Split(snippet, "\n"), func(line string) bool { return !strings.HasPrefix(line, "#") })
		if !found || isCode == c.shared {
			t.Errorf("%s: got\n%s", name, bundle.Next("out", false))
		}
	}
}

func TestASecondExportSaysThatItsEditsAreMade(t *testing.T) {
	const viaVariable = "variable \"delay\" {\n  default = 0\n}\nresource \"aws_sqs_queue\" \"jobs\" {\n  delay = var.delay\n}\n"
	for name, files := range map[string]map[string]string{
		"default":  {"program/main.tf": viaVariable},
		"var file": {"program/main.tf": viaVariable, "program/terraform.tfvars": "delay = 0\n"},
		"computed": {"program/main.tf": "resource \"aws_sqs_queue\" \"jobs\" {\n}\n"},
	} {
		s, session := newSite(t, files), queueReview(keptDelay())
		session.Run.Variables = model.ObjectValue(model.Field{Name: "delay", Value: model.NumberValue("0")})
		if name == "computed" {
			session.Resources[0].Findings[0].Properties[0].Planned = model.UnknownValue()
		}
		for round := range 2 {
			bundle, err := s.open("program", "").workspace.Bundle(session)
			s.check(err)
			if next := bundle.Next("out", true); bundle.Counts.Code+bundle.Counts.Already != 1 || strings.Contains(next, "by hand") || len(bundle.Files()) != 1-round {
				t.Errorf("%s, round %d: got %+v and\n%s", name, round, bundle.Counts, next)
			}
			s.check(bundle.Write("out", true))
		}
	}
}

func TestAValueThatTheDiffOverridesIsNotListedAsEdited(t *testing.T) {
	const program = "variable \"slow\" {\n  default = false\n}\nresource \"aws_sqs_queue\" \"jobs\" {\n  delay = var.slow ? 0 : %s\n}\n"
	property := keptDelay().Properties[0]
	for want, files := range map[string]map[string]string{
		"prod.tfvars. Name the plan's with": {"program/prod.tfvars": "slow = true\n"},
		"## Made already":                   {},
	} {
		files["program/main.tf"] = fmt.Sprintf(program, property.Live)
		bundle, err := newSite(t, files).open("program", "").workspace.Bundle(queueReview(keptDelay()))
		if err != nil {
			t.Fatal(err)
		}
		if next := bundle.Next("out", true); !strings.Contains(strings.ReplaceAll(next, "`", ""), want) || strings.Contains(next, "Edits in this export") {
			t.Errorf("want %q, got\n%s", want, next)
		}
	}
}

func TestAValueThatIsUnknownByAReferenceIsNotTakenForMade(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"a_b\" \"c\" {\n}\nresource \"aws_sqs_queue\" \"jobs\" {\n  delay = a_b.c.delay\n}\n"}).open("program", "")
	session := queueReview(keptDelay())
	session.Resources[0].Findings[0].Properties[0].Planned = model.UnknownValue()
	session.Run.Values = func(string) (live, planned model.Value) {
		live = model.ObjectValue(model.Field{Name: "delay", Value: model.NumberValue("5")})
		return live, live
	}
	session.Run.Addresses = []string{"a_b.c", "aws_sqs_queue.jobs"}
	bundle, err := s.workspace.Bundle(session)
	s.check(err)
	s.wantIn(bundle.Next("out", true), "unknown only because")
}

func TestAPartThatTheProviderFillsInIsNotBlamedOnAnotherResource(t *testing.T) {
	s := newSite(t, map[string]string{"program/main.tf": "resource \"aws_sqs_queue\" \"jobs\" {\n  delay = [{ size = 1 }]\n}\n"}).open("program", "")
	session := queueReview(keptDelay())
	resource := session.Resources[0]
	resource.Findings[0].Decision = nil
	resource.Findings[0].Properties[0].Planned = model.ListValue(model.ObjectValue(
		model.Field{Name: "id", Value: model.UnknownValue()}, model.Field{Name: "size", Value: model.NumberValue("1")}))
	s.wantIn(s.workspace.Withheld(resource, resource.Findings[0]), "The provider fills in part of it")
}

func TestACommentInASharedSnippetKeepsItsOneMark(t *testing.T) {
	s := newSite(t, map[string]string{
		"program/Pulumi.yaml": "name: shop\nruntime: nodejs\n",
		"program/index.ts": "import * as acme from \"@pulumi/acme\";\nimport { delay } from \"far\";\n" +
			"for (const name of [\"jobs\", \"mail\"]) {\n  new acme.Queue(name, { delay: delay(name) });\n}\n",
	})
	w, err := export.Open(model.Pulumi, export.Options{Program: "program"})
	s.check(err)
	jobs := &model.Resource{
		Address: "urn:pulumi:prod::shop::acme:index/queue:Queue::jobs", Type: "acme:index/queue:Queue", Name: "jobs",
		Action: model.ActionUpdate, Findings: []*model.Finding{keptDelay()},
	}
	w.Use(&model.Session{Tool: model.Pulumi, Project: "shop", Stack: "prod", Resources: []*model.Resource{jobs}})
	preview := strings.Join(w.Preview(jobs, jobs.Findings[0], *jobs.Findings[0].Decision).Lines, "\n")
	s.wantIn(preview, "+// In the arguments:\n+// delay: 5,")
}

func TestWorkByHandSaysWhenItPreventsAReplacement(t *testing.T) {
	for effect, want := range map[model.Effect]bool{model.EffectReplace: true, model.EffectUpdate: false} {
		session := queueReview(keptDelay())
		session.Resources[0].Findings[0].Effect = effect
		bundle, err := newSite(t, map[string]string{"program/main.tf": "locals {}\n"}).open("program", "").workspace.Bundle(session)
		if err != nil {
			t.Fatal(err)
		}
		next := bundle.Next("out", false)
		if len(bundle.ByHand()) != 1 || strings.Contains(next, "Until this is done, applying **destroys the resource and makes it again**.") != want {
			t.Errorf("%s: got\n%s", effect, next)
		}
	}
}
