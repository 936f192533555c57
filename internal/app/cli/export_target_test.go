package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/internal/app/store"
)

// twoEnvironments has a plan's text that fits both, after the lines of a log.
func twoEnvironments(t *testing.T, log, provider, id string) party {
	t.Helper()
	p := newParty(t, "")
	for name, text := range map[string]string{
		"main.tf": "variable \"days\" {}\nvariable \"account\" {}\nprovider \"aws\" {\n" + provider + "\n}\n" +
			"resource \"aws_sqs_queue\" \"a\" {\n  delay_seconds = var.days\n}\n",
		"envs/prod.tfvars": "days = 30\naccount = \"111111111111\"\n",
		"envs/dev.tfvars":  "days = 30\naccount = \"222222222222\"\n",
		"plan.txt": log + "\nTerraform will perform the following actions:\n\n  # aws_sqs_queue.a will be updated in-place\n" +
			"  ~ resource \"aws_sqs_queue\" \"a\" {\n      ~ delay_seconds = 60 -> 30\n        id = \"" + id + "\"\n    }\n\n" +
			"Plan: 0 to add, 1 to change, 0 to destroy.\n",
	} {
		p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o700))
		p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	return p
}

func TestAPlansTextEditsOnlyItsOwnEnvironment(t *testing.T) {
	const allowed, url = "allowed_account_ids = [var.account]", "https://queue.example.com/111111111111/a"
	for _, c := range []struct{ log, provider, id, dev, prod string }{
		{"$ terraform plan -var-file=envs/prod.tfvars", "", "a", "made with envs/prod.tfvars", ""},
		{"+ tofu plan \\\n  -var-file '/ci/work/envs/prod.tfvars' -var-file=secrets.tfvars", "", "a", "made with /ci/work/envs/prod.tfvars", ""},
		{`PS> terraform plan -var-file=".\envs\prod.tfvars"`, "", "a", "made with", ""},
		{"$ tofu plan -var-file=envs/dev.tfvars\n$ tofu plan -var-file=envs/prod.tfvars", "", "a", "made with", ""},
		{"$ terraform plan -var-file=production.tfvars", "", "a", "made with production.tfvars", ""},
		{"$ terraform plan -var-file=envs/$ENV.tfvars -var-file=/tmp/made.tfvars", "", "a", "", ""},
		{"", allowed, url, "of the account 111111111111", ""},
		{"", allowed, "arn:aws:sqs:eu-west-1:111111111111:a", "of the account 111111111111", ""},
		{"", "forbidden_account_ids = [var.account]", url, "", "of the account 111111111111"},
		{"", allowed, "a", "", ""},
	} {
		p := twoEnvironments(t, c.log, c.provider, c.id)
		p.check(store.Replace(p.path("review.json"), p.review(p.path("plan.txt"))))
		for _, input := range []string{"plan.txt", "review.json"} {
			for name, refusal := range map[string]string{"dev": c.dev, "prod": c.prod} {
				output := p.run("export", p.path(input), "--suggested", "--program", p.dir, "--var-file", "envs/"+name+".tfvars", "--out", p.path("out"))
				if edited := strings.Contains(output, "code.patch"); edited != (refusal == "") || !strings.Contains(output, refusal) {
					t.Errorf("%+v, %s as %s:\n%s", c, input, name, output)
				}
			}
		}
	}
}

func TestALogNamesItsWorkspace(t *testing.T) {
	for log, isProd := range map[string]bool{
		"$ terraform workspace select prod\n$ terraform plan":                                 true,
		"+ tofu -chdir=infra workspace select -or-create=true 'prod' && tofu plan":            true,
		"$ tofu workspace new $ENV\nCreated and switched to workspace \"prod\"!":              true,
		"$ export TF_WORKSPACE=prod\n$ tofu init\n$ tofu plan":                                true,
		"env:\n  TF_WORKSPACE: prod":                                                          true,
		"$ tofu workspace select dev\n$ TF_WORKSPACE=prod tofu plan":                          true,
		"Workspace \"prod\" doesn't exist.\nCreated and switched to workspace \"prod\"!":      true,
		"$ tofu -chdir=infra workspace select prod\n$ tofu -chdir=./infra plan":               true,
		"$ tofu -chdir=../net workspace select prod\n$ tofu plan":                             false,
		"$ tofu workspace select prd\nWorkspace \"prd\" doesn't exist.":                       false,
		"I ran tofu workspace select and then tofu plan:":                                     false,
		"$ TF_WORKSPACE=prod tofu init\n$ tofu plan":                                          false,
		"$ export TF_WORKSPACE=prod\n$ unset TF_WORKSPACE":                                    false,
		"$ tofu workspace select prod\n$ tofu workspace select dev":                           false,
		"$ tofu workspace select prod\n$ tofu workspace select prod-$REGION":                  false,
		"$ tofu workspace select prod\n$ TF_WORKSPACE=${{ inputs.name }} tofu plan -no-color": false,
	} {
		p := twoEnvironments(t, log, "", "a")
		plan, err := os.ReadFile(p.path("plan.txt"))
		p.check(err)
		p.check(os.WriteFile(p.path("plan.txt"), append(plan, "\n$ tofu workspace select default\n"...), 0o600))
		p.check(store.Replace(p.path("review.json"), p.review(p.path("plan.txt"))))
		for _, input := range []string{"plan.txt", "review.json"} {
			for _, selected := range []string{"dev", "prod"} {
				t.Setenv("TF_WORKSPACE", selected)
				_, output := p.try("export", p.path(input), "--suggested", "--program", p.dir, "--var-file", "envs/"+selected+".tfvars", "--out", p.path("out"))
				wrong := isProd && selected == "dev" || strings.HasSuffix(log, "select dev") && selected == "prod"
				if strings.Contains(output, "made or reviewed in the workspace") != wrong {
					t.Errorf("%q, %s in %s: %v", log, input, selected, output)
				}
			}
		}
	}
}
