package cli_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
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

func TestARuledSecretInAVarFileIsWithheld(t *testing.T) {
	const program = `variable "memory" {}
variable "licence" {}
variable "name" {}

resource "acme_job" "a" {
  name     = var.name
  memory   = var.memory
  settings = { LICENCE = "${var.name}/${var.licence}" }
}
`
	const values = `"name": "night-shift", "settings": {"LICENCE": "night-shift/` + licence + `"}`
	p := newParty(t, "")
	for file, text := range map[string]string{
		".settle.yaml":     "rules: [{type: 'acme_*', path: 'settings.LIC*', secret: true}]\n",
		"main.tf":          program,
		"terraform.tfvars": "memory  = 128\nname    = \"night-shift\"\nlicence = \"" + licence + "\"\n",
		"plan.txt":         licencedText,
		"plan.json": `{"format_version": "1.2", "terraform_version": "1.11.4", "planned_values": {},
"variables": {"memory": {"value": 128}, "name": {"value": "night-shift"}, "licence": {"value": "` + licence + `"}}, "resource_changes": [
{"address": "acme_job.a", "mode": "managed", "type": "acme_job", "name": "a", "change": {"actions": ["update"],
"before": {"memory": 512, ` + values + `}, "after": {"memory": 128, ` + values + `}}}]}`,
	} {
		p.check(os.WriteFile(p.path(file), []byte(text), 0o600))
	}
	plan, err := os.Open(p.path("plan.json"))
	p.check(err)
	defer plan.Close()
	session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "plan.json", Reader: plan}}, diffengine.Options{RulesFile: p.path(".settle.yaml")})
	p.check(err)
	var saved bytes.Buffer
	p.check(model.WriteSession(&saved, session))
	if text := saved.String(); strings.Contains(text, licence) || !strings.Contains(text, "night-shift") {
		t.Errorf("the review should withhold the licence and keep the name:\n%s", text)
	}
	p.check(os.WriteFile(p.path("review.json"), saved.Bytes(), 0o600))
	for _, input := range []string{"plan.json", "plan.txt", "review.json"} {
		p.run("export", p.path(input), "--program", p.path("."), "--suggested", "--out", p.path("out"))
		if patch := p.read("out/code.patch"); strings.Contains(patch, licence) || !strings.Contains(patch, "= 512") {
			t.Errorf("the patch for %s:\n%s", input, patch)
		}
	}
}

func TestARuledSecretInAStacksConfigIsWithheld(t *testing.T) {
	p := newParty(t, "")
	for file, text := range map[string]string{
		".settle.yaml": "rules: [{type: 'acme:*', path: 'settings.LIC*', secret: true}]\n",
		"Pulumi.yaml": "name: p\nruntime: yaml\nconfig:\n  memory: {type: integer}\n  licence: {type: string}\nresources:\n  a:\n    type: acme:Job\n" +
			"    properties:\n      memory: ${memory}\n      settings:\n        LICENCE: v2/${licence}\n",
		"Pulumi.dev.yaml": "config:\n  p:licence: " + licence + "\n  p:memory: 128\n",
		"preview.txt": "Previewing update (dev):\n    ~ acme:index/job:Job: (update)\n        [id=a]\n" +
			"        [urn=urn:pulumi:dev::p::acme:index/job:Job::a]\n      ~ memory: 512 => 128\nResources:\n    ~ 1 to update\n",
	} {
		p.check(os.WriteFile(p.path(file), []byte(text), 0o600))
	}
	p.run("export", p.path("preview.txt"), "--program", p.path("."), "--suggested", "--out", p.path("out"))
	if patch := p.read("out/code.patch"); strings.Contains(patch, licence) || !strings.Contains(patch, "memory: 512") {
		t.Errorf("the patch:\n%s", patch)
	}
}

func TestASecretRuleHolds(t *testing.T) {
	for name, c := range map[string]struct{ path, before, after, named string }{
		"in a mirror":            {path: `tags["L"]`, before: `"tags_all": {"L": "` + licence + `"}`, after: `"tags_all": {}`},
		"in a document":          {path: "body.jobs.lic", before: `"body": "{\"jobs\": [{\"lic\": \"` + licence + `\"}]}"`, after: `"body": "{}"`},
		"by the end of its path": {path: "lic", before: `"spec": [{"lic": "` + licence + `"}]`, after: `"spec": [{"lic": "x"}]`},
		"by a document's member": {path: "lic", before: `"body": "{\"jobs\": [{\"lic\": \"` + licence + `\"}]}"`, after: `"body": "{}"`},
		"in another spelling":    {path: "job.licNo", before: `"spec": {"job": {"lic_no": "` + licence + `"}}`, after: `"spec": {}`},
		"beside other rules":     {path: "about", before: `"about": "` + licence + `"`, after: `"about": "x"`, named: "ci.yaml"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newParty(t, "")
			for file, text := range map[string]string{
				".settle.yaml": "rules: [{type: acme_job, path: '" + c.path + "', secret: true}]\n",
				"ci.yaml":      "rules: []\n",
				"main.tf":      "resource \"acme_job\" \"a\" {}\n",
				"plan.json": `{"format_version": "1.2", "planned_values": {}, "resource_changes": [{"address": "acme_job.a", "mode": "managed", "type": "acme_job", "name": "a",
"change": {"actions": ["update"], "before": {` + c.before + `}, "after": {` + c.after + `}}}]}`,
			} {
				p.check(os.WriteFile(p.path(file), []byte(text), 0o600))
			}
			args := []string{"report", p.path("plan.json"), "--program", p.path(".")}
			if c.named != "" {
				args = append(args, "--rules", p.path(c.named))
			}
			if report := p.run(args...); strings.Contains(report, licence) || !strings.Contains(report, "1 update") {
				t.Error(report)
			}
		})
	}
}

func TestAVariableUnderASecretsKeyIsWithheld(t *testing.T) {
	p := newParty(t, "")
	for file, text := range map[string]string{
		"main.tf": "variable \"memory\" {}\nvariable \"grain\" {}\n\nresource \"acme_job\" \"a\" {\n  memory = var.memory\n" +
			"  environment {\n    variables = { AUTH_SALT = var.grain }\n  }\n}\n",
		"terraform.tfvars": "grain  = \"seaside\"\nmemory = 128\n",
		"plan.txt":         licencedText,
	} {
		p.check(os.WriteFile(p.path(file), []byte(text), 0o600))
	}
	p.run("export", p.path("plan.txt"), "--program", p.path("."), "--suggested", "--out", p.path("out"))
	if patch := p.read("out/code.patch"); strings.Contains(patch, "seaside") || !strings.Contains(patch, "= 512") {
		t.Errorf("the patch:\n%s", patch)
	}
}
