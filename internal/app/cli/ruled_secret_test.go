package cli_test

import (
	"os"
	"strings"
	"testing"
)

const (
	licence     = "kq83-ppzx-1190"
	licenceRule = "rules: [{type: acme_job, path: 'settings[\"LICENCE\"]', secret: true}]\n"
	licencedJob = `resource "acme_job" "a" {
  memory   = 128
  retries  = null
  settings = { LICENCE = "` + licence + `" }
}

import {
  to = acme_job.a
  id = "a"
}
`
	licencedPlan = `{"format_version": "1.2", "terraform_version": "1.11.4", "planned_values": {}, "resource_changes": [
{"address": "acme_job.a", "mode": "managed", "type": "acme_job", "name": "a", "change": {"actions": ["update"],
"before": {"memory": 512, "about": "runs with ` + licence + `", "settings": {"LICENCE": "` + licence + `"}},
"after": {"memory": 128, "settings": {"LICENCE": "` + licence + `"}}}}]}`
	licencedText = `Terraform will perform the following actions:

  # acme_job.a will be updated in-place
  ~ resource "acme_job" "a" {
      ~ memory = 512 -> 128
        # (2 unchanged attributes hidden)
    }

Plan: 0 to add, 1 to change, 0 to destroy.
`
)

func TestARuledSecretThatDoesNotDifferIsWithheld(t *testing.T) {
	for name, rules := range map[string]map[string]string{
		"beside the program":  {"app/.settle.yaml": licenceRule},
		"above a nearer file": {".settle.yml": licenceRule, "app/.settle.yaml": "rules: []\n"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			p.check(os.MkdirAll(p.path("app"), 0o700))
			p.check(os.MkdirAll(p.path(".git"), 0o700))
			for _, files := range []map[string]string{rules, {".git/HEAD": "", "app/main.tf": licencedJob, "app/plan.json": licencedPlan, "app/plan.txt": licencedText}} {
				for file, text := range files {
					p.check(os.WriteFile(p.path(file), []byte(text), 0o600))
				}
			}
			shown := map[string]string{"tidy": p.run("tidy", p.path("app/main.tf"))}
			for _, plan := range []string{"plan.json", "plan.txt"} {
				shown["report of "+plan] = p.run("report", p.path("app/"+plan), "--program", p.path("app"))
				p.run("export", p.path("app/"+plan), "--program", p.path("app"), "--suggested", "--out", p.path("out"))
				if shown["patch for "+plan] = p.read("out/code.patch"); !strings.Contains(p.read("out/code.patch"), "= 512") {
					t.Errorf("the patch for %s lacks the edit", plan)
				}
			}
			for what, text := range shown {
				if strings.Contains(text, licence) {
					t.Errorf("%s:\n%s", what, text)
				}
			}
		})
	}
}
