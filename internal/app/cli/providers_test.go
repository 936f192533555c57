package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
)

// expectOutput runs settle and checks its exit code, and that it prints each wanted text.
func expectOutput(t *testing.T, args []string, code int, wanted ...string) string {
	t.Helper()
	var out bytes.Buffer
	if got := Main(args, strings.NewReader(""), &out, &out); got != code {
		t.Errorf("%q exits with %d, want %d:\n%s", args, got, code, &out)
	}
	for _, want := range wanted {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%q does not print %q:\n%s", args, want, &out)
		}
	}
	return out.String()
}

// installAcme builds the probe's test provider where `init` would put it.
func installAcme(t *testing.T, program string) string {
	t.Helper()
	binary := filepath.Join(program, filepath.FromSlash(".terraform/providers/example.com/test/acme/1.2.3/any/terraform-provider-acme_v1.2.3.exe"))
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "../../../diffengine/internal/probe/testdata/sdk")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func TestOfferProbeAndExplainAnUnknownType(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	program := filepath.Join(t.TempDir(), "my program")
	binary := installAcme(t, program)
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{
		{Type: "acme_server"}, {Type: "acme_crash"}, {Type: "acme_server"},
		{Type: "acme_lookup", Action: model.ActionRead}, {Type: "aws_subnet"}, {Type: "other_thing"},
	}}
	a := &app{}
	want := "settle probe " + shell.Word(binary) + " --types " + shell.Word("acme_crash,acme_server")
	if offer := a.probeOffer(session, program); !strings.HasSuffix(offer, want) {
		t.Errorf("the offer is %q, want it to end in %q", offer, want)
	}
	if _, err := os.Stat(filepath.Join(filepath.Dir(binary), "pids")); err == nil {
		t.Error("the offer ran the provider")
	}
	expectOutput(t, []string{"explain", "acme_server"}, exitFailed, "nothing is known of acme_server", "settle probe")

	probe := []string{"probe", binary, "--types", "acme_crash, acme_server"}
	expectOutput(t, probe, exitDone, "[1/2] acme_crash", "acme 1.2.3: 2 probed, 0 already", "acme_crash: defaults: the provider crashed")
	expectOutput(t, probe, exitDone, "0 probed, 2 already")
	expectOutput(t, []string{"explain", "acme:index/server:Server", "zoneId"}, exitDone, "acme 1.2.3, probed", "zone conflicts with zoneId")
	if offer := a.probeOffer(session, program); offer != "" {
		t.Errorf("after the probe, the offer is %q", offer)
	}
}

func TestOfferForAnotherMajorVersion(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{{Type: "aws_subnet"}}}
	for version, wanted := range map[string]bool{"6.1.0": false, "4.67.0": true} {
		program := t.TempDir()
		dir := filepath.Join(program, ".terraform", "plugins", "any")
		if err := os.MkdirAll(dir, 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, "terraform-provider-aws_v"+version+"_x5.exe"), nil, 0o700); err != nil {
			t.Fatal(err)
		}
		if offer := (&app{}).probeOffer(session, program); (offer != "") != wanted {
			t.Errorf("with version %s, the offer is %q", version, offer)
		}
	}
}

func TestProbeRefusesBadArguments(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	expectOutput(t, []string{"probe"}, exitUsage, "PROVIDER_BINARY")
	expectOutput(t, []string{"probe", "x", "--types", " "}, exitUsage, "--types names no type")
	expectOutput(t, []string{"probe", "x", "--timeout", "0"}, exitUsage, "--timeout")
	expectOutput(t, []string{"probe", "missing"}, exitFailed, "cannot probe missing")
}

func TestExplain(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	expectOutput(t, []string{"explain", "aws_autoscaling_group"}, exitDone,
		"Known from aws 6.46.0.", `default "10m", never read back`, "exactly one of launch_configuration, launch_template, mixed_instances_policy")
	expectOutput(t, []string{"explain", "aws:autoscaling/group:Group", "availabilityZones"}, exitDone,
		"(aws_autoscaling_group in Terraform)", "keeps the live value", "availabilityZones conflicts with vpcZoneIdentifiers")
	expectOutput(t, []string{"explain", "aws_s3_bucket", "forceDestroy"}, exitDone, "never reads it back", "used at delete")
	expectOutput(t, []string{"explain", "aws_instance", "root_block_device.0.encrypted"}, exitDone, "replaces the resource")
	expectOutput(t, []string{"explain", "aws_instance", "nonsense"}, exitFailed, "nothing is known of nonsense in aws_instance")
	expectOutput(t, []string{"explain"}, exitUsage, "TYPE [PROPERTY]")
	expectOutput(t, []string{"explain", "cloud-native:storage/v1:Account", "--schema", "../../../diffengine/internal/catalog/testdata/native.json"},
		exitDone, "cloud-native 3.1.0, from native.json", "required, replaces, input only")
}

func TestExplainShowsTheTeamsRules(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	file := filepath.Join(t.TempDir(), "rules.yaml")
	rules := `rules:
  - {type: "aws_db_*", path: apply_immediately, decision: accept, reason: "We apply at night.\e[2J"}
  - {type: acme_server, path: admin_password, default: fixture-Heron-42}
`
	if err := os.WriteFile(file, []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	out := expectOutput(t, []string{"explain", "aws:rds/instance:Instance", "applyImmediately", "--rules", file}, exitDone,
		"rules.yaml:2: apply_immediately: decision accept", "We apply at night.")
	out += expectOutput(t, []string{"explain", "acme_server", "--rules", file}, exitDone, "Known only from the team's rules", "default (secret)")
	if strings.Contains(out, "\x1b") || strings.Contains(out, "fixture-") {
		t.Errorf("an escape or a secret is printed: %q", out)
	}
}
