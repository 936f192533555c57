//go:build unix

package export_test

import (
	"os"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestASuppressionThatOverreachesIsNotSuggested(t *testing.T) {
	const program = `variable "name" { default = "a" }
resource "t" "source" { name = var.name }
resource "t" "a" {
  key    = var.key
  time   = timestamp()
  triggers = timestamp()
  source = "${t.source.arn}/*"
}
`
	for _, c := range []struct {
		title, property string
		planned         model.Value
		shared          bool
		withheld        string
	}{
		{"a secret", "key", model.SecretValue(""), false, ""},
		{"a secret that staging has too", "key", model.SecretValue(""), true, "in the environment of staging.tfvars"},
		{"a value that is never known", "time", model.UnknownValue(), false, ""},
		{"a trigger that has fired before", "triggers", model.UnknownValue(), false, "disarms the trigger"},
		{"a value that waits for another resource", "source", model.UnknownValue(), false, "another resource is to change"},
	} {
		t.Run(c.title, func(t *testing.T) {
			files := map[string]string{"program/main.tf": program}
			if c.shared {
				files["program/staging.tfvars"] = `name = "b"`
			}
			w := newSite(t, files).open("program", "").workspace
			finding := &model.Finding{
				Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate,
				Properties: []model.Property{{Path: model.Path{}.Name(c.property), Live: model.StringValue("x/*"), Planned: c.planned}},
			}
			resource := &model.Resource{Address: "t.a", Type: "t", Name: "a", Action: model.ActionUpdate, Findings: []*model.Finding{finding}}
			session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource}}
			session.Run.Values = func(address string) (live, planned model.Value) {
				if address != "t.source" {
					return live, planned
				}
				return model.ObjectValue(model.Field{Name: "arn", Value: model.StringValue("x")}), model.ObjectValue(model.Field{Name: "arn", Value: model.UnknownValue()})
			}
			if err := w.TakeSuggestions(t.Context(), session); err != nil {
				t.Fatal(err)
			}
			if taken := finding.Decision != nil && finding.Decision.Method == model.Suppress; taken != (c.withheld == "") {
				t.Errorf("the decision is %v", finding.Decision)
			}
			var offered export.Choice
			for _, choice := range w.Choices(resource, finding) {
				if choice.Decision.Method == model.Suppress {
					offered = choice
				}
			}
			if offered.Unavailable != "" || offered.Suggested != (c.withheld == "") || !strings.Contains(offered.Warning, c.withheld) {
				t.Errorf("suppressing is offered as %+v", offered)
			}
		})
	}
}

// differingSecret returns a resource whose key can only be suppressed.
func differingSecret(address string, importing bool) *model.Resource {
	return &model.Resource{Address: address, Type: "t", Name: "a", Action: model.ActionUpdate, Importing: importing, Findings: []*model.Finding{{
		Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate,
		Properties: []model.Property{{Path: model.Path{}.Name("key"), Live: model.SecretValue(""), Planned: model.SecretValue("")}},
	}}}
}

func TestASuppressionIsNotSuggestedInAFileThatAnotherRootLinksTo(t *testing.T) {
	s := newSite(t, map[string]string{
		".git/HEAD": "", "stack/main.tf": "resource \"t\" \"a\" {\n  key = sensitive(local.key)\n}\n",
		"prod/env.tf": `locals { key = "p" }`, "stage/env.tf": `locals { key = "s" }`,
	})
	s.check(os.Symlink("../stack/main.tf", "prod/main.tf"))
	s.check(os.Symlink("../stack/main.tf", "stage/main.tf"))
	w, err := export.Open(model.Terraform, export.Options{Program: "prod", Root: "."})
	s.check(err)
	resource := differingSecret("t.a", true)
	s.check(w.TakeSuggestions(t.Context(), &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource}}))
	if f := resource.Findings[0]; f.Decision != nil || !strings.Contains(w.Withheld(resource, f), "in ../stage") {
		t.Errorf("the decision is %v, and the reason %q", f.Decision, w.Withheld(resource, f))
	}
}

func TestASuppressionThatCancelsAPendingChangeIsNotSuggested(t *testing.T) {
	const resource = "resource \"t\" \"a\" {\n  key = sensitive(\"k\")\n}\n"
	for other, withheld := range map[string]bool{"module.stage.t.a": true, "t.a": false} {
		t.Run(other, func(t *testing.T) {
			s := newSite(t, map[string]string{
				"program/main.tf":   resource + "module \"prod\" { source = \"./m\" }\nmodule \"stage\" { source = \"./m\" }\n",
				"program/m/main.tf": resource,
			}).open("program", "")
			imported := differingSecret("module.prod.t.a", true)
			s.check(s.workspace.TakeSuggestions(t.Context(), &model.Session{Tool: model.Terraform, Resources: []*model.Resource{imported, differingSecret(other, false)}}))
			f := imported.Findings[0]
			if why := s.workspace.Withheld(imported, f); (f.Decision == nil) != withheld || strings.Contains(why, "change to "+other) != withheld {
				t.Errorf("the decision is %v, and the reason %q", f.Decision, why)
			}
		})
	}
}

func TestASuppressionIsNotSuggestedForAnotherStack(t *testing.T) {
	s := newSite(t, map[string]string{
		"shop/Pulumi.yaml":     "name: shop\nruntime: yaml\nresources:\n  a:\n    type: acme:index:Box\n    properties:\n      key: x\n",
		"shop/Pulumi.dev.yaml": "config: {}\n", "shop/Pulumi.prod.yaml": "config: {}\n",
	})
	w, err := export.Open(model.Pulumi, export.Options{Program: "shop"})
	s.check(err)
	finding := &model.Finding{
		Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate,
		Properties: []model.Property{{Path: model.Path{}.Name("key"), Live: model.SecretValue("y"), Planned: model.SecretValue("x")}},
	}
	resource := &model.Resource{Address: "urn:pulumi:dev::shop::acme:index:Box::a", Type: "acme:index:Box", Name: "a", Findings: []*model.Finding{finding}}
	s.check(w.TakeSuggestions(t.Context(), &model.Session{Tool: model.Pulumi, Resources: []*model.Resource{resource}}))
	if why := w.Withheld(resource, finding); finding.Decision != nil || !strings.Contains(why, "the stack prod") {
		t.Errorf("the decision is %v, and the reason %q", finding.Decision, why)
	}
}

func TestAnIgnoredDefaultIsSaidToGoOutLaterWhereverItIsChosen(t *testing.T) {
	finding := differing("delay", model.Suppress)
	finding.Properties[0].Live, finding.Properties[0].Origin = model.NullValue(), model.OriginProvider
	session := queueReview(finding)
	workspace, err := export.Open(session.Tool, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	bundle, err := workspace.Bundle(session)
	if err != nil {
		t.Fatal(err)
	}
	texts := map[export.Format]string{"screen": workspace.Preview(session.Resources[0], finding, *finding.Decision).Caveat, "NEXT.md": bundle.Next("", false)}
	for _, format := range []export.Format{export.FormatText, export.FormatJSON, export.FormatMarkdown, export.FormatHTML} {
		texts[format] = reportOf(t, format, session)
	}
	for where, text := range texts {
		if strings.Count(text, "A later update") != 1 {
			t.Errorf("%s: %s", where, text)
		}
	}
}
