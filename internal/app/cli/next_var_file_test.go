package cli_test

import (
	"os"
	"strings"
	"testing"
)

func TestTheNextPlanNamesTheVarFileThatTheDiffWasMadeWith(t *testing.T) {
	p := newParty(t, "")
	for name, text := range map[string]string{
		"main.tf":     "variable \"days\" {\n  default = 7\n}\nresource \"aws_cloudwatch_log_group\" \"a\" {\n  retention_in_days = var.days\n}\n",
		"live.tfvars": "days = 30\n",
		"test.tfvars": "days = 1\n",
		"plan.json": `{"format_version":"1.2","variables":{"days":{"value":30}},"resource_changes":[{"address":"aws_cloudwatch_log_group.a",
			"mode":"managed","type":"aws_cloudwatch_log_group","name":"a",
			"change":{"actions":["update"],"before":{"retention_in_days":365},"after":{"retention_in_days":30}}}]}`,
	} {
		p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	p.run("export", p.path("plan.json"), "--suggested", "--program", p.dir, "--out", p.path("out"))
	if next := p.read("out/NEXT.md"); !strings.Contains(next, " plan -var-file live.tfvars\n") {
		t.Error(next)
	}
	p.run("export", p.path("plan.json"), "--suggested", "--program", p.dir, "--var-file", "test.tfvars", "--out", p.path("other"))
	if next := p.read("other/NEXT.md"); !strings.Contains(next, "another environment's") || !strings.Contains(next, " plan -var-file VAR_FILE\n") {
		t.Error(next)
	}
}

func TestTheNextStepsDoNotVouchForAWorkspaceThatSeemsToBeTheWrongOne(t *testing.T) {
	p := newParty(t, "")
	p.check(os.Mkdir(p.path(".terraform"), 0o700))
	for name, text := range map[string]string{
		"main.tf":        "variable \"days\" {}\nresource \"aws_cloudwatch_log_group\" \"a\" {\n  retention_in_days = var.days\n}\n",
		"prod.tfvars":    "days = 30\n",
		"staging.tfvars": "days = 1\n",
		"plan.json": `{"format_version":"1.2","variables":{"days":{"value":30}},"resource_changes":[{"address":"aws_cloudwatch_log_group.a",
			"mode":"managed","type":"aws_cloudwatch_log_group","name":"a",
			"change":{"actions":["update"],"before":{"retention_in_days":365},"after":{"retention_in_days":30}}}]}`,
	} {
		p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	for selected, want := range map[string]string{
		"prod":    "Make sure that the workspace `prod` is selected.",
		"staging": "Select the diff's own workspace, which may not be `staging`",
	} {
		p.check(os.WriteFile(p.path(".terraform/environment"), []byte(selected), 0o600))
		p.run("export", p.path("plan.json"), "--suggested", "--program", p.dir, "--var-file", "prod.tfvars", "--out", p.path(selected))
		if next := p.read(selected + "/NEXT.md"); !strings.Contains(next, want) {
			t.Error(next)
		}
	}
}

func TestTheNextStepsDoubtAWorkspaceWithoutVarFilesToo(t *testing.T) {
	p := newParty(t, "")
	p.check(os.Mkdir(p.path(".terraform"), 0o700))
	for name, text := range map[string]string{
		".terraform/environment": "staging",
		"main.tf":                "resource \"aws_cloudwatch_log_group\" \"a\" {\n  name = \"app-${terraform.workspace}\"\n  retention_in_days = 30\n}\n",
		"plan.json": `{"format_version":"1.2","resource_changes":[{"address":"aws_cloudwatch_log_group.a",
			"mode":"managed","type":"aws_cloudwatch_log_group","name":"a","change":{"actions":["update"],
			"before":{"name":"app-prod","retention_in_days":365},"after":{"name":"app-prod","retention_in_days":30}}}]}`,
	} {
		p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	p.run("export", p.path("plan.json"), "--suggested", "--program", p.dir, "--out", p.path("out"))
	next := p.read("out/NEXT.md")
	if !strings.Contains(next, "which may not be `staging`") || !strings.Contains(next, "you chose. The program gives") || strings.Contains(next, "VAR_FILE") {
		t.Error(next)
	}
}
