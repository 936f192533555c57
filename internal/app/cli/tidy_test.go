package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func tidyFixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "tidy", name+".txt"))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func generating(t *testing.T, name, text string) party {
	t.Helper()
	p := newParty(t, "")
	p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	p.check(os.WriteFile(p.path("imports.tf"), []byte(tidyFixture(t, "imports.tf")), 0o600))
	p.check(os.WriteFile(p.path("build.gradle"), []byte("com.pulumi:aws:7.0.0"), 0o600)) // any manifest tells the version
	return p
}

func TestTidyGivesTheSameInEachLanguageAndThenRests(t *testing.T) {
	for _, name := range strings.Fields("generated.tf imported.yaml imported.ts imported.py imported.go imported.cs imported.java") {
		for ending, restyle := range map[string]*strings.Replacer{"LF": strings.NewReplacer(), "CRLF": strings.NewReplacer("\n", "\r\n")} {
			t.Run(name+" "+ending, func(t *testing.T) {
				p := generating(t, name, restyle.Replace(tidyFixture(t, name)))
				p.run("tidy", p.path(name), "--write")
				if diff := cmp.Diff(restyle.Replace(tidyFixture(t, "tidied"+filepath.Ext(name))), p.read(name)); diff != "" {
					t.Error(diff)
				}
				if output := p.run("tidy", p.path(name)); !strings.Contains(output, "nothing to tidy") {
					t.Errorf("a second run gives\n%s", output)
				}
			})
		}
	}
}

func TestTidyPrintsAPatchAndWritesNothing(t *testing.T) {
	before := tidyFixture(t, "generated.tf")
	p := generating(t, "generated.tf", before)
	output := p.run("tidy", p.path("generated.tf"))
	if p.read("generated.tf") != before {
		t.Fatal("the file was written")
	}
	for _, want := range []string{"var.login_value", "no facts on acme_box", "aws_sqs_queue.by_hand is left as it is"} {
		if !strings.Contains(output, want) {
			t.Errorf("%q is not in\n%s", want, output)
		}
	}
	apply := exec.CommandContext(t.Context(), "git", "apply")
	apply.Dir, apply.Stdin = p.dir, strings.NewReader(output)
	if said, err := apply.CombinedOutput(); err != nil || p.read("generated.tf") != tidyFixture(t, "tidied.tf") {
		t.Errorf("%v: %s", err, said)
	}
}

func TestTidyShowsNoSecret(t *testing.T) {
	p := generating(t, "generated.tf", "# __generated__ by OpenTofu\nresource \"acme_box\" \"b\" {\n  description = null\n  password    = \"fixture-hunter\"\n}\n")
	if output := p.run("tidy", p.path("generated.tf")); strings.Contains(output, "hunter") || !strings.Contains(output, "does not apply") {
		t.Error(output)
	}
}

func TestTidyRefusesWhatItCannotRead(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"generated.tf": {"resource \"a_b\" \"c\" {\n", "generated.tf:1"},
		"import.txt":   {"Importing (dev):", "tidy takes the"},
		"empty.ts":     {"export {};", "declares no Pulumi resource"},
	} {
		p := generating(t, name, c.text)
		if code, output := p.try("tidy", p.path(name), "--write"); code != 1 || !strings.Contains(output, c.want) || p.read(name) != c.text {
			t.Errorf("%s: exit %d: %s", name, code, output)
		}
	}
	p := generating(t, "generated.tf", "")
	for want, args := range map[string][]string{"no such file": {p.path("other.tf")}, "lies outside": {p.path("generated.tf"), "--program", t.TempDir()}} {
		if code, output := p.try(append([]string{"tidy"}, args...)...); code != 1 || !strings.Contains(output, want) {
			t.Errorf("exit %d: %s", code, output)
		}
	}
}

func TestTidyKeepsAZeroThatIsNoDefaultAndAnIDWithItsResource(t *testing.T) {
	const marked = "# __generated__ by OpenTofu from \"/app/key\"\nresource \"aws_ssm_parameter\" \"key\" {\n"
	p := generating(t, "generated.tf", marked+`  name  = "/app/key"
  type  = "SecureString"
  value = null # sensitive
}

# __generated__ by OpenTofu
resource "google_storage_bucket" "logs" {
  name     = "logs"
  location = "US"
  soft_delete_policy {
    retention_duration_seconds = 0
  }
}
`)
	p.run("tidy", p.path("generated.tf"), "--write")
	for _, want := range []string{marked, "var.key_value", "retention_duration_seconds = 0"} {
		if got := p.read("generated.tf"); !strings.Contains(got, want) {
			t.Errorf("%q is not in\n%s", want, got)
		}
	}
}

func TestTidyTakesImportIDsFromAVarFile(t *testing.T) {
	p := generating(t, "generated.tf", "resource \"aws_vpc\" \"a\" {\n}\n\nresource \"aws_internet_gateway\" \"a\" {\n  vpc_id = \"vpc-0a1b2c3d\"\n}\n")
	p.check(os.WriteFile(p.path("imports.tf"), []byte(`variable "ids" {}
import {
  to = aws_vpc.a
  id = var.ids.vpc
}
import {
  to = aws_internet_gateway.a
  id = "igw-0a1b2c3d"
}
`), 0o600))
	p.check(os.WriteFile(p.path("prod.tfvars"), []byte(`ids = { vpc = "vpc-0a1b2c3d" }`), 0o600))
	if output := p.run("tidy", p.path("generated.tf")); !strings.Contains(output, "nothing to tidy") {
		t.Errorf("without the file:\n%s", output)
	}
	if output := p.run("tidy", p.path("generated.tf"), "--var-file", "prod.tfvars"); !strings.Contains(output, "vpc_id = aws_vpc.a.id") {
		t.Errorf("with it:\n%s", output)
	}
	for _, flags := range [][]string{{"--var-file", "dev.tfvars"}, {"--stack", "dev"}} {
		if code, output := p.try(append([]string{"tidy", p.path("generated.tf")}, flags...)...); code == 0 || !strings.Contains(output, flags[0]) {
			t.Errorf("%v: exit %d: %s", flags, code, output)
		}
	}
}

func TestTidyKeepsTheRegionIfAnImportIDMayBeOverridden(t *testing.T) {
	for _, c := range []struct {
		file, text string
		flags      []string
		drops      bool
	}{
		{"prod.tfvars", `id = "app@us-west-2"`, nil, false},
		{"prod.tfvars.gpg", "x", nil, false},
		{"plan.sh", "terraform plan -var id=app@us-west-2", nil, false},
		{"prod.tfvars", `id = "web"`, []string{"--var-file", "prod.tfvars"}, true},
		{"prod.tfvars", `other = 1`, nil, true},
	} {
		p := generating(t, "generated.tf", "resource \"aws_cloudwatch_log_group\" \"a\" {\n  name   = \"app\"\n  region = \"us-west-2\"\n}\n")
		p.check(os.WriteFile(p.path("imports.tf"), []byte(`variable "id" { default = "app" }
import {
  to = aws_cloudwatch_log_group.a
  id = var.id
}
`), 0o600))
		p.check(os.WriteFile(p.path(c.file), []byte(c.text), 0o600))
		if output := p.run(append([]string{"tidy", p.path("generated.tf")}, c.flags...)...); strings.Contains(output, "-  region") != c.drops {
			t.Errorf("%+v:\n%s", c, output)
		}
	}
}

func TestTidyWritesBesideTheProgramOnlyWithARoot(t *testing.T) {
	p := generating(t, "imported.ts", tidyFixture(t, "imported.ts"))
	p.check(os.Mkdir(p.path("prod"), 0o700))
	args := []string{"tidy", p.path("imported.ts"), "--program", p.path("prod"), "--stack", "prod"}
	if code, output := p.try(args...); code != 1 || !strings.Contains(output, "--root") {
		t.Errorf("exit %d: %s", code, output)
	}
	args = append(args, "--root", p.dir)
	if output := p.run(args...); !strings.Contains(output, "--- a/imported.ts") || !strings.Contains(output, " --stack prod") {
		t.Error(output)
	}
	if p.run(append(args, "--write")...); p.read("imported.ts") != tidyFixture(t, "tidied.ts") {
		t.Error(p.read("imported.ts"))
	}
}

func TestTidyRefusesTheStateOfAnotherStack(t *testing.T) {
	p := generating(t, "imported.ts", tidyFixture(t, "imported.ts"))
	state := filepath.Join("..", "..", "..", "testdata", "cases", "pulumi-runs", "subnet-zone-conflict", "state.json")
	if code, output := p.try("tidy", p.path("imported.ts"), "--state", state, "--stack", "prod"); code != 1 || !strings.Contains(output, "of the stack dev") {
		t.Errorf("exit %d: %s", code, output)
	}
	p.run("tidy", p.path("imported.ts"), "--state", state, "--stack", "acme/dev")
}

// An import through the dynamic bridge writes each rule with no values.
func TestTidyLeavesNoEmptyListThatWouldDeleteTheLiveRules(t *testing.T) {
	const rule = "        - cidrBlocks: []\n          fromPort: 0\n          protocol: \"\"\n          toPort: 0\n"
	const head = "resources:\n  web:\n    type: aws:SecurityGroup\n    properties:\n"
	p := generating(t, "imported.yaml", head+"      ingresses:\n"+rule+rule+"      name: web\n")
	if p.run("tidy", p.path("imported.yaml"), "--write"); p.read("imported.yaml") != head+"      name: web\n" {
		t.Error(p.read("imported.yaml"))
	}
}

func TestTidyRefusesTheStateOfAnotherProject(t *testing.T) {
	p := generating(t, "imported.ts", tidyFixture(t, "imported.ts"))
	p.check(os.WriteFile(p.path("Pulumi.yaml"), []byte("name: another\nruntime: nodejs\n"), 0o600))
	state := filepath.Join("..", "..", "..", "testdata", "cases", "pulumi-runs", "subnet-zone-conflict", "state.json")
	if code, output := p.try("tidy", p.path("imported.ts"), "--state", state); code != 1 || !strings.Contains(output, "export that of another") {
		t.Errorf("exit %d: %s", code, output)
	}
}
