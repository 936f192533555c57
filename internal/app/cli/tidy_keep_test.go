package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// tidyTwice tidies Terraform resources, each given as its labels and lines, and returns the code with single spaces.
func tidyTwice(t *testing.T, resources ...[]string) string {
	t.Helper()
	var code, imports strings.Builder
	for _, r := range resources {
		code.WriteString("resource " + r[0] + " {\n" + strings.Join(r[1:], "\n") + "\n}\n")
		imports.WriteString("import {\nto = " + strings.ReplaceAll(r[0], " ", ".") + "\nid = \"x@y\"\n}\n")
	}
	p := generating(t, "generated.tf", code.String())
	p.check(os.WriteFile(p.path("imports.tf"), []byte(imports.String()), 0o600))
	p.run("tidy", p.path("generated.tf"), "--write")
	p.run("tidy", p.path("generated.tf"), "--write")
	return strings.Join(strings.Fields(p.read("generated.tf")), " ")
}

func TestTidyKeepsSettingsAndDropsPlaceholders(t *testing.T) {
	for _, c := range []struct {
		resource []string
		want     string
	}{
		{[]string{"vault_ldap_auth_backend a", "deny_null_bind = false", `certificate = ""`}, "{ deny_null_bind = false }"},
		{[]string{"aws_cognito_user_pool_client a", "enable_token_revocation = false", "id_token_validity = 0"}, "{ enable_token_revocation = false }"},
		{[]string{"aws_security_group a", "egress = []", "ingress = []", "tags = {}"}, "{ egress = [] ingress = [] }"},
		{[]string{"aws_subnet a", `availability_zone = "us-east-1a"`, "availability_zone_id = var.zone"}, "{ availability_zone_id = var.zone }"},
		{[]string{"aws_default_security_group a", "egress = []"}, "{ egress = [] }"},
		{[]string{"aws_route53_record a", `records = ["10.0.0.1"]`, "ttl = 0"}, "ttl = 0"},
		{[]string{"aws_route53_record a", "records = []", "ttl = 0", "alias {", `name = "n"`, "}"}, `{ alias { name = "n" } }`},
		{[]string{"google_pubsub_subscription a", "expiration_policy {", `ttl = ""`, "}"}, `{ expiration_policy { ttl = "" } }`},
		{[]string{"aws_lambda_function a", "dead_letter_config {", `target_arn = ""`, "}"}, `target_arn = ""`},
		{[]string{"aws_dynamodb_table a", "point_in_time_recovery {", "enabled = false", "}"}, "enabled = false"},
		{[]string{"aws_route_table a", "propagating_vgws = []", "route = []"}, "{ propagating_vgws = [] route = [] }"},
		{[]string{"aws_iam_role a", "managed_policy_arns = []"}, "{ managed_policy_arns = [] }"},
		{[]string{"aws_lambda_function a", "layers = []", `role = "r"`}, `{ role = "r" }`},
		{[]string{"aws_lb_target_group a", "port = 80", "target_control_port = 0"}, "{ port = 80 }"},
		{[]string{"aws_lb_target_group a", "target_control_port = 3000"}, "{ target_control_port = 3000 }"},
		{[]string{"aws_kms_key a", "enable_key_rotation = true", "rotation_period_in_days = 0"}, "{ enable_key_rotation = true }"},
		{[]string{"aws_kms_key a", "enable_key_rotation = true", "rotation_period_in_days = 90"}, "rotation_period_in_days = 90"},
		{[]string{"linode_instance a", `image = "i"`, "swap_size = 0"}, "swap_size = 0"},
		{[]string{"aws_vpc a", `ipv6_cidr_block = "c"`, `ipv6_ipam_pool_id = "p"`, "ipv6_netmask_length = 0"}, `{ ipv6_cidr_block = "c" ipv6_ipam_pool_id = "p" }`},
		{[]string{"aws_subnet a", `ipv6_cidr_block = "c"`, `ipv6_ipam_pool_id = "p"`, "ipv6_netmask_length = 0"}, `{ ipv6_cidr_block = "c" ipv6_ipam_pool_id = "p" }`},
		{[]string{"aws_network_interface a", `interface_type = "interface"`, `subnet_id = "s"`}, `{ subnet_id = "s" }`},
		{[]string{"aws_dynamodb_table a", `hash_key = "pk"`, "global_secondary_index {", `hash_key = "g"`, "}"}, `{ hash_key = "pk" global`},
		{
			[]string{"aws_instance a", "source_dest_check = false", `subnet_id = "s"`, `vpc_security_group_ids = ["g"]`, "primary_network_interface {", `network_interface_id = "n"`, "}"},
			`{ source_dest_check = false subnet_id = "s" vpc_security_group_ids = ["g"] }`,
		},
	} {
		if got := tidyTwice(t, c.resource); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestTidyRefersToNoNamesakeElsewhere(t *testing.T) {
	got := tidyTwice(t,
		[]string{"aws_cloudwatch_log_group eu", `name = "/api"`, `region = "eu-west-1"`},
		[]string{"aws_cloudwatch_log_stream us", `log_group_name = "/api"`, `region = "us-east-1"`},
		[]string{"aws_cloudwatch_log_stream home", `log_group_name = "/api"`},
		[]string{"aws_cloudwatch_log_stream eu", `log_group_name = "/api"`, `region = "eu-west-1"`},
		[]string{"google_compute_network n", `name = "default"`, `project = "a"`},
		[]string{"google_compute_firewall a", `network = "default"`, `project = "a"`},
		[]string{"google_compute_firewall b", `network = "default"`, `project = "b"`})
	for _, want := range []string{
		`us" { log_group_name = "/api"`, `home" { log_group_name = "/api"`, `eu" { log_group_name = aws_cloudwatch_log_group.eu.name`,
		`a" { network = google_compute_network.n.name`, `b" { network = "default"`,
	} {
		if !strings.Contains(strings.ReplaceAll(got, `"`, ""), strings.ReplaceAll(want, `"`, "")) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestTidyKeepsAnEmptyListThatForbidsRulesInPulumi(t *testing.T) {
	const code = "import * as aws from \"@pulumi/aws\";\nnew aws.ec2.SecurityGroup(\"a\", {\n    egress: [],\n%s});\n"
	p := generating(t, "index.ts", fmt.Sprintf(code, "    tags: {},\n"))
	if p.run("tidy", p.path("index.ts"), "--write"); p.read("index.ts") != fmt.Sprintf(code, "") {
		t.Error(p.read("index.ts"))
	}
}

func TestTidyRefersToAnOutputByPulumisName(t *testing.T) {
	const id = "projects/p/global/networks/n"
	p := generating(t, "index.ts", `import * as gcp from "@pulumi/gcp";
const n = new gcp.compute.Network("n", { name: "n" }, { import: "`+id+`" });
new gcp.compute.Subnetwork("s", { network: "https://www.googleapis.com/compute/v1/`+id+`" });
`)
	if p.run("tidy", p.path("index.ts"), "--write"); !strings.Contains(p.read("index.ts"), "network: n.selfLink") {
		t.Error(p.read("index.ts"))
	}
}

func TestTidyMakesNoResourceWaitForItsOwnPart(t *testing.T) {
	got := tidyTwice(t,
		[]string{"aws_iam_role ci", `name = "ci"`, "inline_policy {", `name = "logs"`, `policy = "{}"`, "}"},
		[]string{"aws_iam_role_policy logs", `name = "logs"`, `role = "ci"`})
	if strings.Contains(got, "aws_iam_role_policy.logs") || !strings.Contains(got, "role = aws_iam_role.ci.name") {
		t.Error(got)
	}
}

// Vault takes these for patterns, and a role needs its connection first.
func TestTidyMakesNoConnectionWaitForItsRoles(t *testing.T) {
	got := tidyTwice(t,
		[]string{"vault_database_secret_backend_role ro", `name = "ro"`, `backend = "db"`},
		[]string{"vault_database_secret_backend_connection pg", `allowed_roles = ["ro"]`, `backend = "db"`})
	if !strings.Contains(got, `allowed_roles = ["ro"]`) {
		t.Error(got)
	}
}

func TestTidyHeedsOverrideAndJSONFiles(t *testing.T) {
	const code = `# __generated__ by OpenTofu
resource "aws_ssm_parameter" "token" {
  name  = "/a"
  type  = "SecureString"
  value = null # sensitive
}
resource "aws_iam_role" "ci" {
  name                 = "ci"
  max_session_duration = 3600
}
resource "aws_iam_instance_profile" "ci" {
  role = "ci"
}
`
	const imports = `{"import": [{"to": "aws_iam_role.ci", "id": "ci"}, {"to": "aws_iam_instance_profile.ci", "id": "p"}]}`
	for _, c := range []struct{ file, text, want string }{
		{"other.tf", "", "role = aws_iam_role.ci.name"},
		{"other.tf.json", `{"variable": {"token_value": {}}}`, "var.token_value_2"},
		{"override.tf", `resource "aws_iam_role" "ci" { name = "other" }`, `role = "ci"`},
		{"override.tf", `resource "aws_iam_role" "ci" { path = "/" }`, "role = aws_iam_role.ci.name"},
		{"override.tf", `resource "aws_iam_role" "ci" { count = 1 }`, "3600"},
		{"override.tf", `resource "aws_iam_role" "ci" { provider = aws.other }`, `role = "ci"`},
		{"override.tf", `resource "aws_ssm_parameter" "token" { value = var.own }`, "value = null"},
		{"a_override.tf.json", `{"resource": {"aws_iam_role": {"ci": {"name": "other"}}}}`, `role = "ci"`},
		{"a_override.tf.json", `{"resource": {"aws_iam_role": {"ci": {"tags": {"a": "${aws_iam_instance_profile.ci.id}"}}}}}`, `role = "ci"`},
		{"a_override.tf.json", `{"resource": {"aws_iam_role": {"ci": {"depends_on": ["aws_iam_instance_profile.ci"]}}}}`, `role = "ci"`},
	} {
		p := generating(t, "generated.tf", code)
		p.check(os.WriteFile(p.path("imports.tf.json"), []byte(imports), 0o600))
		p.check(os.WriteFile(p.path(c.file), []byte(c.text), 0o600))
		if p.run("tidy", p.path("generated.tf"), "--write"); !strings.Contains(p.read("generated.tf"), c.want) {
			t.Errorf("beside %s, %s is not in\n%s", c.text, c.want, p.read("generated.tf"))
		}
	}
}

// Without its default, an override would give way to the value that it hides.
func TestTidyLeavesAnOverrideFileAlone(t *testing.T) {
	const code = "# __generated__ by OpenTofu\nresource \"aws_iam_role\" \"a\" {\n  max_session_duration = 3600\n}\n"
	p := generating(t, "override.tf", code)
	if output := p.run("tidy", p.path("override.tf"), "--write"); p.read("override.tf") != code {
		t.Error(output)
	}
}

// In aws 5, which Pulumi's package 6 wraps, a cluster is public unless the program says otherwise.
func TestTidyRemovesNoDefaultOfAnotherMajorVersion(t *testing.T) {
	code := map[string]string{
		"generated.tf": "# __generated__ by OpenTofu\nresource \"aws_redshift_cluster\" \"a\" {\n  publicly_accessible = false\n  tags = {}\n}\n",
		"index.ts":     "import * as aws from \"@pulumi/aws\";\nnew aws.redshift.Cluster(\"a\", {\n    publiclyAccessible: false,\n    tags: {},\n});\n",
	}
	required := func(entry string) string {
		return "terraform {\n  required_providers {\n    aws = " + entry + "\n  }\n}\n"
	}
	for _, c := range []struct{ file, manifest, text, same, other string }{
		{"generated.tf", ".terraform.lock.hcl", "provider \"example.com/hashicorp/aws\" {\n  version = \"N.1.0\"\n}\n", "6", "5"},
		{"generated.tf", "versions.tf", required(`{ source = "hashicorp/aws", version = "~> N.1" }`), "6", "5"},
		{"generated.tf", "versions.tf", required(`{ version = ">= 4.2, < N.0.0" }`), "7", "6"},
		{"generated.tf", "versions.tf", required(`"N"`), ">= 5", "5.31.0"},
		{"index.ts", "package.json", `{"dependencies": {"@pulumi/aws": "N"}}`, "7.1.0", "catalog:"},
		{"index.ts", "package.json", `{"dependencies": {"@pulumi/awsx": "^2.0.0", "@pulumi/aws": "^N.0.0"}}`, "7", "6"},
		{"index.ts", "requirements.txt", "pulumi>=3.0.0\npulumi-aws>=N.0.0\n", "7", "6"},
		{"index.ts", "go.mod", "require github.com/pulumi/pulumi-aws/sdk/vN vN.1.0\n", "7", "6"},
		{"index.ts", "a.csproj", `<PackageReference Include="Pulumi.Aws" Version="N.*" />`, "7", "6"},
		{"index.ts", "pom.xml", "<groupId>com.pulumi</groupId>\n<artifactId>aws</artifactId>\n<version>N.1.0</version>", "7", "6"},
	} {
		for version, stays := range map[string]bool{c.same: false, c.other: true} {
			p := generating(t, c.file, code[c.file])
			p.check(os.Remove(p.path("build.gradle")))
			p.check(os.WriteFile(p.path(c.manifest), []byte(strings.ReplaceAll(c.text, "N", version)), 0o600))
			output := p.run("tidy", p.path(c.file), "--write")
			if got := p.read(c.file); strings.Contains(got, "false") != stays || strings.Contains(got, "tags") || strings.Contains(output, "another major") != stays {
				t.Errorf("%s at %s gives\n%s%s", c.manifest, version, got, output)
			}
		}
	}
}

func TestTidyRemovesNoDefaultOfAPackageWhoseVersionTellsNothing(t *testing.T) {
	p := generating(t, "index.ts", "import * as cloudflare from \"@pulumi/cloudflare\";\nnew cloudflare.DnsRecord(\"a\", {\n    proxied: false,\n});\n")
	p.check(os.WriteFile(p.path("package.json"), []byte(`{"dependencies": {"@pulumi/cloudflare": "^5.0.0"}}`), 0o600))
	if output := p.run("tidy", p.path("index.ts"), "--write"); !strings.Contains(p.read("index.ts"), "proxied") || !strings.Contains(output, "another major") {
		t.Errorf("it gives\n%s%s", p.read("index.ts"), output)
	}
}

func TestTidyMakesNoCycleInYAML(t *testing.T) {
	for _, c := range []struct{ key, reference, want string }{
		{"inline", "plain", "role: ${app.name}"},
		{"inline", "${inline.name}", "role: dev-app"},
		{"app-inline", `${["app-inline"].name}`, "role: dev-app"},
		{"1st.policy", `${["1st.policy"].name}`, "role: dev-app"},
		{"inline", "${label}", "role: dev-app"},
	} {
		p := generating(t, "generated.yaml", `variables:
  label: of ${inline.name}
resources:
  app:
    type: aws:iam:Role
    properties:
      name: dev-app
      description: `+c.reference+`
  `+c.key+`:
    type: aws:iam:RolePolicy
    properties:
      name: inline
      role: dev-app
`)
		if output := p.run("tidy", p.path("generated.yaml"), "--write"); !strings.Contains(p.read("generated.yaml"), c.want) {
			t.Errorf("%s is not in\n%s%s", c.want, p.read("generated.yaml"), output)
		}
	}
}

func TestTidyNamesASecretThatIsSpelledOutAndPrintsNone(t *testing.T) {
	const ts = "import * as aws from \"@pulumi/aws\";\nimport * as pulumi from \"@pulumi/pulumi\";\nnew aws.%s(\"a\", {\n    tags: {},\n    %s,\n});\n"
	const yaml = "resources:\n  a:\n    type: aws:ssm:Parameter\n    properties:\n      type: SecureString\n      tags: {}\n      value:%s\n"
	const document = "# __generated__ by OpenTofu\nresource \"acme_box\" \"a\" {\n  note = null\n" +
		"  containers = jsonencode([{\n    environment = [{\n      name = %q\n      value = %q\n    }]\n  }])\n}\n"
	const entry = "# __generated__ by OpenTofu\nresource \"acme_box\" \"a\" {\n  part {\n    %s\n    note = null\n    %s\n  }\n}\n"
	for _, c := range []struct{ file, code, left string }{
		{"a.yaml", fmt.Sprintf(yaml, " fixture-hunter"), "value"},
		{"a.yaml", fmt.Sprintf(yaml, "\n        fn::secret: fixture-hunter"), "value"},
		{"a.yaml", fmt.Sprintf(yaml, " ${key}") + "config:\n  key: {type: string, secret: true}\n", ""},
		{"a.ts", fmt.Sprintf(ts, "ssm.Parameter", `type: aws.ssm.ParameterType.SecureString, value: pulumi.secret("fixture-hunter")`), "value"},
		{"a.ts", fmt.Sprintf(ts, "ssm.Parameter", `type: "String", value: "plain"`), ""},
		{"a.ts", fmt.Sprintf(ts, "ssm.Parameter", `type: "SecureString", value: new pulumi.Config().requireSecret("key")`), ""},
		{"a.ts", fmt.Sprintf(ts, "cognito.IdentityProvider", `providerDetails: {client_secret: "fixture-hunter"}`), "client_secret"},
		{"a.ts", fmt.Sprintf(ts, "glue.Connection", `connectionProperties: {dsn: "fixture-hunter"}`), "dsn"},
		{"a.ts", fmt.Sprintf(ts, "codebuild.Project", `environment: {environmentVariables: [{name: "DB_PASSWORD", value: "fixture-hunter"}]}`), "value"},
		{"a.ts", fmt.Sprintf(ts, "codebuild.Project", `environment: {environmentVariables: [{name: "MODE", value: "plain"}]}`), ""},
		{"a.ts", fmt.Sprintf(ts, "ecs.TaskDefinition", `containerDefinitions: JSON.stringify([{environment: [{name: "DB_PASSWORD", value: "fixture-hunter"}]}])`), "containerDefinitions"},
		{"a.tf", fmt.Sprintf(document, "DB_PASSWORD", "fixture-hunter"), "containers"},
		{"a.tf", fmt.Sprintf(document, "MODE", "plain"), ""},
		{"a.tf", fmt.Sprintf(entry, `http_header_name = "X-Api-Key"`, `values = ["fixture-hunter"]`), "values"},
		{"a.tf", fmt.Sprintf(entry, `parameter_name = "DB_PASSWORD"`, `parameter_value = "fixture-hunter"`), "parameter_value"},
		{"a.tf", fmt.Sprintf(entry, `http_header_name = "Host"`, `values = ["plain"]`), ""},
		{"a.tf", "# __generated__ by OpenTofu\nresource \"acme_box\" \"a\" {\n  note = null\n  env = { DB_PASSWORD = \"fixture-hunter\" }\n}\n", "DB_PASSWORD"},
	} {
		p := generating(t, c.file, c.code)
		output := p.run("tidy", p.path(c.file))
		_, note, _ := strings.Cut(output, "spells out the secret ")
		if note, _, _ = strings.Cut(note, ";"); strings.Contains(output, "hunter") || !strings.Contains(note, c.left) || c.left == "" && note != "" {
			t.Errorf("%s gives\n%s", c.code, output)
		}
	}
}

func TestTidyRefersOnlyByANameThatStillMeansTheResource(t *testing.T) {
	const (
		python = "import pulumi_aws as aws\napp = aws.iam.Role(\"app\", name=\"dev-app\")\n"
		policy = "aws.iam.RolePolicy(\"inline\", name=\"inline\", role=\"dev-app\")\n"
		ts     = "import * as aws from \"@pulumi/aws\";\nconst app = new aws.iam.Role(\"app\", {name: \"dev-app\"});\n"
	)
	for _, c := range []struct {
		file, code string
		refers     bool
	}{
		{"a.py", python + policy, true},
		{"a.py", python + policy + "app = None\n", true},
		{"a.py", python + "app = aws.sqs.Queue(\"app\", name=\"jobs\")\n" + policy, false},
		{"a.py", python + "def attach(app):\n    " + policy + "attach(1)\n", false},
		{"a.py", python + "def attach():\n    " + policy + "app = None\nattach()\n", false},
		{"a.ts", ts + "for (const app of [1]) {\n  new aws.iam.RolePolicy(\"inline\", {name: \"inline\", role: \"dev-app\"});\n}\n", false},
	} {
		p := generating(t, c.file, c.code)
		if output := p.run("tidy", p.path(c.file), "--write"); strings.Contains(p.read(c.file), "app.name") != c.refers {
			t.Errorf("%s gives\n%s%s", c.code, p.read(c.file), output)
		}
	}
}

// Without its region, such a resource previews as unchanged, and a later change makes it anew in the provider's region.
func TestTidyKeepsTheRegionThatPulumisIDDoesNotName(t *testing.T) {
	const head = "resources:\n  audit:\n    type: aws:CloudwatchLogGroup\n    properties:\n"
	const kept = "      name: audit\n      region: eu-west-1\n"
	p := generating(t, "imported.yaml", head+"      cloudwatchLogGroupId: audit\n"+kept)
	if p.run("tidy", p.path("imported.yaml"), "--write"); p.read("imported.yaml") != head+kept {
		t.Error(p.read("imported.yaml"))
	}
}

// Spelling out its digits would take hours.
func TestTidyKeepsANumberThatIsTooLongToPrint(t *testing.T) {
	if got := tidyTwice(t, []string{"acme_box a", "note = null", "size = 1e600000000"}); !strings.Contains(got, "{ size = 1e600000000 }") {
		t.Error(got)
	}
}

func TestTidyNamesOnlyTheFirstTypesOfAnotherVersion(t *testing.T) {
	code := "import * as aws from \"@pulumi/aws\";\n"
	for _, class := range strings.Fields("redshift.Cluster sqs.Queue sns.Topic ec2.Vpc ec2.Subnet iam.Role kms.Key") {
		code += "new aws." + class + "(\"a\", {\n    tags: {},\n});\n"
	}
	p := generating(t, "index.ts", code)
	p.check(os.Remove(p.path("build.gradle")))
	p.check(os.WriteFile(p.path("package.json"), []byte(`{"dependencies": {"@pulumi/aws": "catalog:"}}`), 0o600))
	if output := p.run("tidy", p.path("index.ts"), "--write"); !strings.Contains(output, "and 4 more") {
		t.Error(output)
	}
}

func TestTidyKeepsCommentsInsideWhatItWouldRemove(t *testing.T) {
	got := tidyTwice(t,
		[]string{"aws_security_group a", "ingress = [{", `description = ""`, "ipv6_cidr_blocks = [", `# "::/0",`, "]", "}]"},
		[]string{"aws_lb a", "subnets = [", `"s", # zone a`, "]", "subnet_mapping {", "# fixed", `subnet_id = "s"`, "}"})
	for _, want := range []string{`ipv6_cidr_blocks = [ # "::/0", ]`, `subnets = [ "s", # zone a ]`, "subnet_mapping { # fixed"} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in %s", want, got)
		}
	}
}

func TestTidyKeepsACommentedPropertyInPulumi(t *testing.T) {
	for name, c := range map[string]struct{ code, goes string }{
		"index.ts": {
			"import * as aws from \"@pulumi/aws\";\nnew aws.ec2.Vpc(\"a\", {\n    tags: {\n        // none yet\n    },\n%s});\n" +
				"new aws.ec2.Vpc(\"b\", {\n    tags: /* none yet */ {},\n});\nnew aws.ec2.Vpc(\"c\", {\n    // none yet\n    tags: {},\n});\n",
			"    ipv6IpamPoolId: \"\",\n",
		},
		"__main__.py": {
			"import pulumi_aws as aws\naws.ec2.Vpc(\"a\",\n    tags={},  # none yet\n%s    cidr_block=\"c\")\n",
			"    ipv6_ipam_pool_id=\"\",\n",
		},
		"generated.yaml": {
			"resources:\n  a:\n    type: aws:ec2:Vpc\n    properties:\n      tags: {} # none yet\n%s      cidrBlock: c\n",
			"      ipv6IpamPoolId: \"\"\n",
		},
		"main.go": {
			"package main\n\nimport (\n\t\"github.com/pulumi/pulumi-aws/sdk/v7/go/aws/ec2\"\n\t\"github.com/pulumi/pulumi/sdk/v3/go/pulumi\"\n)\n\n" +
				"func main() {\n\tpulumi.Run(func(ctx *pulumi.Context) error {\n\t\t_, err := ec2.NewVpc(ctx, \"a\", &ec2.VpcArgs{\n" +
				"\t\t\tTags: pulumi.StringMap{}, // none yet\n%s\t\t})\n\t\treturn err\n\t})\n}\n",
			"\t\t\tIpv6IpamPoolId: pulumi.String(\"\"),\n",
		},
		"Program.cs": {
			"using Pulumi;\nusing Aws = Pulumi.Aws;\nreturn await Deployment.RunAsync(() =>\n{\n    var a = new Aws.Ec2.Vpc(\"a\", new()\n    {\n" +
				"        Ipv6CidrBlock = \"\", // none yet\n%s    });\n});\n",
			"        Ipv6IpamPoolId = \"\",\n",
		},
		"App.java": {
			"import com.pulumi.Pulumi;\nimport com.pulumi.aws.ec2.Vpc;\nimport com.pulumi.aws.ec2.VpcArgs;\npublic class App {\n" +
				"    public static void main(String[] args) {\n        Pulumi.run(ctx -> {\n            new Vpc(\"a\", VpcArgs.builder()\n" +
				"                .ipv6CidrBlock(\"\") // none yet\n%s                .build());\n        });\n    }\n}\n",
			"                .ipv6IpamPoolId(\"\")\n",
		},
	} {
		p := generating(t, name, fmt.Sprintf(c.code, c.goes))
		if p.run("tidy", p.path(name), "--write"); p.read(name) != fmt.Sprintf(c.code, "") {
			t.Errorf("%s is now:\n%s", name, p.read(name))
		}
	}
}
