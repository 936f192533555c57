package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestAPendingChangeBesideAnImportIsNotUndone(t *testing.T) {
	const program = `locals { days = 90 }
resource "t" "adopted" {
  days = local.days
}
resource "t" "managed" {
  days     = local.days
  release  = "1.5"
  password = "new"
}
`
	differs := func(name string, live, planned model.Value) *model.Finding {
		return &model.Finding{Class: model.RealChange, Cause: model.CauseDiffers, Effect: model.EffectUpdate, Properties: []model.Property{
			{Path: model.Path{}.Name(name), Live: live, Planned: planned},
		}}
	}
	for name, c := range map[string]struct{ imports, own, kept bool }{
		"an import block":           {imports: true, kept: true},
		"imported by a command":     {},
		"an import of settle's own": {imports: true, own: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(program), 0o644); err != nil {
				t.Fatal(err)
			}
			days := func() *model.Finding { return differs("days", model.NumberValue("30"), model.NumberValue("90")) }
			managed := &model.Resource{Address: "t.managed", Type: "t", Name: "managed", Action: model.ActionUpdate, Findings: []*model.Finding{
				days(), differs("release", model.StringValue("1.4"), model.StringValue("1.5")), differs("password", model.SecretValue("1"), model.SecretValue("2")),
			}}
			session := &model.Session{Tool: model.Terraform, Run: model.Run{OwnImports: c.own}, Resources: []*model.Resource{
				{Address: "t.adopted", Type: "t", Name: "adopted", Action: model.ActionUpdate, Importing: c.imports, Findings: []*model.Finding{days()}}, managed,
			}}
			w, err := Open(model.Terraform, Options{Program: dir})
			if err != nil {
				t.Fatal(err)
			}
			if err := w.TakeSuggestions(t.Context(), session); err != nil {
				t.Fatal(err)
			}
			for _, f := range managed.Findings {
				if why := w.Withheld(managed, f); f.Open() != c.kept || strings.Contains(why, "may be meant") != c.kept {
					t.Errorf("%s is decided as %v: %s", f.Properties[0].Path, f.Decision, why)
				}
			}
			bundle, err := w.BundleAfter(nil, session)
			if err != nil {
				t.Fatal(err)
			}
			got, want := string(bundle.Files()["main.tf"]), strings.Replace(program, "days = local.days", "days = 30", 1)
			if (got == want) != c.kept || !strings.Contains(got, "30") {
				t.Errorf("the program becomes\n%s", got)
			}
		})
	}
}
