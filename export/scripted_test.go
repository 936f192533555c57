package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

// scriptWarnings returns the warnings on a plan without differences.
func scriptWarnings(t *testing.T, session *model.Session, files map[string]string, varFiles ...string) (messages string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	workspace, err := export.Open(session.Tool, export.Options{Program: dir, VarFiles: varFiles})
	if err != nil {
		t.Fatal(err)
	}
	workspace.WarnOfScripts(session)
	for warning := range session.Doubts() {
		messages += warning.Message + "\n"
	}
	return messages
}

func TestAConfigValueThatOnlyAScriptPassesIsWarnedOf(t *testing.T) {
	const program = `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
const config = new pulumi.Config();
const note = config.get("note");
new aws.sqs.Queue("a", {
  delaySeconds: config.requireNumber("delay"), maxMessageSize: config.getNumber("size") ?? 1024,
  policy: config.get("policy"), tags: config.getObject("tags"), fifoQueue: config.get("kind") === "fifo",
}, { ignoreChanges: ["policy"] });
export const shown = config.get("shown");`
	const action = "- uses: pulumi/actions@v6\n  with:\n    stack-name: dev\n    config-map: \"{delay: {value: %s, secret: false}}\""
	const automation = "import * as auto from \"@pulumi/pulumi/automation\";\nawait stack.setConfig(\"delay\", { value: \"%s\" });\nawait stack.up();"
	for _, c := range []struct{ name, text, passed, want string }{
		{"up.sh", "pulumi up -c delay=7", "", "up.sh deploys with the config key delay set to another value than the plan had. That may change delaySeconds of"},
		{"up.sh", "pulumi config set delay 7\npulumi up", "", "PULUMI_OPTION_CONFIG=delay=VALUE"},
		{"up.sh", "pulumi up --config \"shop:delay=$D\"", "", "which settle cannot tell"},
		{"up.sh", "pulumi up -c size=2048", "", "maxMessageSize"},
		{"up.sh", "pulumi up -c kind=fifo", "", "fifoQueue"},
		{"up.sh", "pulumi config set --path tags.team b; pulumi up", "", "tags of"},
		{"up.sh", "pulumi config rm delay; pulumi up", "", "delay"},
		{"up.sh", "pulumi up -c aws:region=eu-west-1", "", "the provider aws"},
		{"up.sh", "pulumi up -c delay=7", "delay=8", "delaySeconds"},
		{"up.sh", "pulumi up -c delay=6", "delay=8", "delaySeconds"},
		{".github/workflows/up.yml", strings.Replace(action, "%s", "7", 1), "", "delaySeconds"},
		{"up.ts", strings.Replace(automation, "%s", "7", 1), "", "delaySeconds"},
		{"Makefile", "up:\n\t$(PULUMI) up -c delay=7", "", "set to another value"},
		{"up.sh", "PULUMI_OPTION_CONFIG=note=a,delay=7 pulumi up", "", "set to another value"},
		{"up.py", `subprocess.run(["pulumi", "up", "-c", "delay=7"], check=True)`, "", "set to another value"},
		{"up.py", `subprocess.run(["pulumi", "up", "-c", f"delay={d}"])`, "", "cannot tell"},
		{"cloudbuild.yaml", "- name: pulumi/pulumi\n  args: [up, --yes, -c, \"delay=7\"]", "", "set to another value"},
		{"cloudbuild.yaml", "- name: pulumi/pulumi-nodejs:3\n  dir: .\n  args:\n  - up\n  - -c\n  - delay=7\n- name: other", "", "set to another value"},
		{"azure-pipelines.yml", "- task: Pulumi@1\n  inputs:\n    args: '--yes -c delay=7'\n    command: up", "", "set to another value"},

		{"azure-pipelines.yml", "- task: Pulumi@1\n  inputs:\n    command: preview\n    args: -c delay=7", "", ""},
		{"up.py", `subprocess.run(["pulumi", "up", "-s", "prod", "-c", "delay=7"])`, "", ""},
		{"up.py", `subprocess.run(["pulumi", "up", "-c", "delay=6"])`, "", ""},
		{"up_test.py", `subprocess.run(["pulumi", "up", "-c", "delay=7"])`, "", ""},
		{"up.sh", "pulumi up -c delay=7", "delay=7", ""},
		{"up.sh", "pulumi up -c delay=$D", "note=a,shop:delay=7", ""},
		{"up.sh", "pulumi up -c 'delay=6' -c size=1024 -c kind=plain", "", ""},
		{"up.sh", "pulumi config set -s dev delay \"6\"\npulumi config set --path tags.team a\npulumi config rm size\npulumi up", "", ""},
		{"up.sh", "pulumi up -c note=$A -c unread=$B -c policy=$C -c shown=$D", "", ""},
		{"up.sh", "pulumi up -c aws:region=us-east-1 -c aws:secretKey=$K -c gcp:project=$P", "", ""},
		{"up.sh", "pulumi up -s prod -c delay=7", "", ""},
		{"up.sh", "pulumi preview -c delay=7", "", ""},
		{".github/workflows/up.yml", strings.Replace(action, "%s", "6", 1), "", ""},
		{"up.ts", strings.Replace(automation, "%s", "6", 1), "", ""},
	} {
		t.Setenv("PULUMI_OPTION_CONFIG", c.passed)
		session := &model.Session{Tool: model.Pulumi, Project: "shop", Stack: "dev"}
		session.Run.Addresses = []string{"urn:pulumi:dev::shop::aws:sqs/queue:Queue::a"}
		got := scriptWarnings(t, session, map[string]string{
			"Pulumi.yaml": "name: shop\nruntime: nodejs", "index.ts": program, c.name: c.text,
			"Pulumi.dev.yaml": "config:\n  aws:region: us-east-1\n  shop:delay: 6\n  shop:tags:\n    team: a",
		})
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAVariableThatOnlyAScriptPassesIsWarnedOf(t *testing.T) {
	const program = `variable "delay" { default = 6 }
variable "size" { type = number }
variable "zones" {
  type    = list(string)
  default = ["a"]
}
variable "policy" { default = "" }
variable "shown" { default = "" }
variable "key" { default = "" }
variable "region" { default = "us-east-1" }
provider "aws" {
  region     = var.region
  secret_key = var.key
}
resource "aws_sqs_queue" "a" {
  delay_seconds    = var.delay
  max_message_size = var.size
  tags             = { zones = join(",", var.zones) }
  policy           = var.policy
  lifecycle {
    ignore_changes = [policy]
  }
}
output "shown" { value = var.shown }`
	const workflow = ".github/workflows/up.yml"
	for _, c := range []struct{ name, text, more, want string }{
		{"up.sh", "terraform apply -var delay=7", "", "up.sh deploys with var.delay set to another value than the plan had. That may change delay_seconds of aws_sqs_queue.a."},
		{"up.sh", "export TF_VAR_delay=$D\ntofu apply", "", "as TF_VAR_delay"},
		{"up.sh", "tofu plan -out p -var-file=prod.tfvars \\\n  -var=\"size=$S\"\ntofu apply p", "", "one more --var-file"},
		{"up.sh", "tofu apply -var-file=prod.tfvars -var size=1", "size = 2", "max_message_size"},
		{"up.sh", `tofu apply -var 'zones=["a", "b"]'`, "", "tags of"},
		{"Makefile", "up:\n\t$(TF) apply -var region=eu-west-1", "", "the provider aws"},
		{workflow, "env:\n  TF_VAR_delay: ${{ vars.D }}\nsteps:\n  - run: terraform apply", "", "delay_seconds"},
		{workflow, "- uses: dflook/terraform-apply@v1\n  with:\n    variables: |\n      delay = 7", "", "delay_seconds"},
		{"atlantis.yaml", "steps:\n- plan:\n    extra_args: [\"-var\", \"delay=7\"]", "", "set to another value"},
		{"atlantis.yaml", "steps:\n- env:\n    name: TF_VAR_delay\n    value: 7\n- plan", "", "set to another value"},
		{"atlantis.yaml", "steps:\n- env:\n    name: TF_VAR_delay\n    command: cat delay\n- plan", "", "cannot tell"},
		{"cloudbuild.yaml", "- name: hashicorp/terraform\n  args:\n  - apply\n  - -var\n  - delay=7", "", "set to another value"},
		{"package.json", `{"scripts": {"up": "terraform apply -var delay=7"}}`, "", "delay_seconds"},
		{"up.py", `subprocess.run(["terraform", "apply", "-var", "delay=7"])`, "", "delay_seconds"},
		{".gitlab-ci.yml", "variables:\n  TF_VAR_delay: 7\ninclude:\n- template: Terraform.gitlab-ci.yml", "", "delay_seconds"},
		{"compose.yml", "services:\n  tf:\n    image: hashicorp/terraform\n    environment:\n    - TF_VAR_delay=7", "", "delay_seconds"},

		{"atlantis.yaml", "steps:\n- plan:\n    extra_args: [-var, delay=6]", "", ""},
		{"atlantis.yaml", "steps:\n- plan:\n    extra_args: [\"-var-file\", \"dev.tfvars\", \"-var\", \"delay=7\"]", "", ""},
		{"up.sh", "tofu apply -var-file=prod.tfvars -var size=$S", "size = 2", ""},
		{"up.sh", "tofu apply -var-file=prod.tfvars -var size=2", "size = 2", ""},
		{"up.sh", `TF_VAR_delay=6 tofu apply -var size=1024 -var 'zones=["a"]'`, "", ""},
		{"up.sh", "TF_VAR_size=$S tofu apply -var policy=$P -var shown=$S -var key=$K -var unread=1", "", ""},
		{"up.sh", "tofu apply -var-file=dev.tfvars -var delay=7\ntofu apply -var-file=prod.tfvars", "", ""},
		{"up.sh", "tofu workspace select dev\ntofu apply -var delay=7", "", ""},
		{"up.sh", "tofu plan -var delay=7\ntofu destroy -var delay=8\ntofu apply", "", ""},
		{"up-dev.sh", "tofu apply -var delay=7", "", ""},
		{workflow, "env:\n  TF_VAR_delay: 6 # seconds\nsteps:\n  - run: terraform apply", "", ""},
		{workflow, "env:\n  TF_VAR_delay: 7\nsteps:\n  - run: terraform validate", "", ""},
	} {
		varFiles := []string{"prod.tfvars"}
		if c.more != "" {
			varFiles = append(varFiles, "more.tfvars")
		}
		got := scriptWarnings(t, &model.Session{Tool: model.Terraform}, map[string]string{
			"main.tf": program, "prod.tfvars": "size = 1024", "more.tfvars": c.more, c.name: c.text,
		}, varFiles...)
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAVarFileThatOnlyAScriptPassesIsWarnedOf(t *testing.T) {
	const program = `variable "delay" { default = 6 }
variable "size" { default = 1024 }
resource "aws_sqs_queue" "a" {
  delay_seconds    = var.delay
  max_message_size = var.size
}`
	for _, c := range []struct{ script, named, want string }{
		{"tofu apply -var-file=prod.tfvars", "", "up.sh deploys with a variable in prod.tfvars set to another value than the plan had. That may change delay_seconds of aws_sqs_queue.a. Name prod.tfvars with --var-file."},
		{"tofu plan -var-file prod.tfvars -out p\ntofu apply p", "", "Name prod.tfvars"},
		{"export TF_CLI_ARGS_apply=-var-file=prod.tfvars\ntofu apply", "", "Name prod.tfvars"},
		{"tofu apply -var-file=common.tfvars -var-file=prod.tfvars", "prod.tfvars", "Name common.tfvars"},
		{"tofu apply -var-file=$ENV.tfvars", "", "cannot tell"},
		{"tofu apply -var-file=/run/fetched.tfvars", "", "cannot tell"},
		{"echo \"size = $S\" > ci.auto.tfvars\ntofu apply -var-file=prod.tfvars", "prod.tfvars", "max_message_size"},
		{"cat > terraform.tfvars <<END\nsize = 1\nEND\ntofu apply", "", "a variable in terraform.tfvars"},
		{"cp $ENV.tfvars terraform.tfvars\ntofu apply", "", "cannot tell"},

		{"tofu apply -var-file=prod.tfvars", "prod.tfvars", ""},
		{"tofu apply -var-file=same.tfvars", "", ""},
		{"tofu apply -var-file=prod.tfvars\ntofu apply -auto-approve", "", ""},
		{"tofu apply -var-file=prod.tfvars\ntofu apply -var-file=same.tfvars", "same.tfvars", ""},
		{"tofu workspace select prod\ntofu apply -var-file=prod.tfvars", "", ""},
		{"tofu plan -var-file=prod.tfvars", "", ""},
		{"tofu apply -var-file=$ENV.tfvars", "prod.tfvars", ""},
		{"tofu apply -var-file=prod.tfvars -var-file=secrets.tfvars", "prod.tfvars", ""},
		{"cp $ENV.tfvars terraform.tfvars\ntofu apply", "prod.tfvars", ""},
		{"cp terraform.tfvars kept\ntofu apply", "", ""},
		{"echo \"$D\" > ci.auto.tfvars\ntofu apply -var-file=ci.auto.tfvars", "local/ci.auto.tfvars", ""},
	} {
		got := scriptWarnings(t, &model.Session{Tool: model.Terraform}, map[string]string{
			"main.tf": program, "prod.tfvars": "delay = 7", "same.tfvars": "delay = 6", "common.tfvars": "size = 1", "local/ci.auto.tfvars": "delay = 7", "up.sh": c.script,
		}, strings.Fields(c.named)...)
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
