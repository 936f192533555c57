package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestAnImportThatAnotherEnvironmentSharesIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		arguments       string
		alone, isShared bool
	}{
		"one id":          {arguments: `id = "vpc-1"`, isShared: true},
		"a loop for all":  {arguments: "for_each = toset([\"vpc-1\"])\nid = each.key", isShared: true},
		"limited":         {arguments: "for_each = toset(var.env == \"prod\" ? [\"vpc-1\"] : [])\nid = each.key"},
		"an id for each":  {arguments: `id = "vpc-${var.env}"`},
		"one environment": {arguments: `id = "vpc-1"`, alone: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			files := map[string]string{
				"main.tf":     "variable \"env\" {}\nresource \"t_a\" \"a\" {}\n",
				"imports.tf":  "import {\nto = t_a.a\n" + c.arguments + "\n}\n",
				"prod.tfvars": "env = \"prod\"\n",
			}
			if c.alone {
				files["main.tf"], files["prod.tfvars"] = "resource \"t_a\" \"a\" {}\n", ""
			} else {
				files["staging.tfvars"] = "env = \"staging\"\n"
			}
			for name, text := range files {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			options := export.Options{Program: dir, VarFiles: []string{"prod.tfvars"}}
			workspace, err := export.Open(model.Terraform, options)
			if err != nil {
				t.Fatal(err)
			}
			bundle, err := workspace.Bundle(&model.Session{Tool: model.Terraform})
			if err != nil {
				t.Fatal(err)
			}
			job := export.TidyJob{Options: options, Files: []string{filepath.Join(dir, "main.tf")}}
			job.Facts = func(model.Tool, string) *export.TidyFacts { return nil }
			job.RuledSecrets = func(model.Tool, string) func(model.Path) bool { return nil }
			tidied, err := export.Tidy(job)
			if err != nil {
				t.Fatal(err)
			}
			for _, text := range []string{bundle.SharedImports(), bundle.Next("", false), strings.Join(tidied.Notes, "\n")} {
				if strings.Contains(text, "(imports.tf:1)") != c.isShared || c.isShared && !strings.Contains(text, "staging.tfvars") {
					t.Errorf("shared: %v, and it says:\n%s", c.isShared, text)
				}
			}
		})
	}
}
