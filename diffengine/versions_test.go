package diffengine_test

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

func TestFactsOfAnotherReleaseAreTrustedLess(t *testing.T) {
	const plan = `{"format_version":"1.2","resource_changes":[{"address":"aws_s3_bucket.a","mode":"managed","type":"aws_s3_bucket","name":"a",
		"change":{"actions":["update"],"before":{"force_destroy":null},"after":{"force_destroy":true}}}]}`
	for version, says := range map[string]string{"5.100.0": "you use 5.100.0, which is or wraps another major", "6.999.0": "you use the later 6.999.0"} {
		dir := t.TempDir()
		lock := "provider \"example.test/hashicorp/aws\" {\n  version = \"" + version + "\"\n}\n"
		if err := os.WriteFile(filepath.Join(dir, ".terraform.lock.hcl"), []byte(lock), 0o600); err != nil {
			t.Fatal(err)
		}
		session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "plan", Reader: strings.NewReader(plan)}}, diffengine.Options{Program: dir})
		if err != nil {
			t.Fatal(err)
		}
		if f := session.Resources[0].Findings[0]; f.Call != model.CallUnknown || !strings.Contains(f.Reason, says) {
			t.Errorf("%s: %s: %s", version, f.Call, f.Reason)
		}
	}
}

func TestAPlansConstraintNamesTheMajorVersion(t *testing.T) {
	for constraint, other := range map[string]bool{"~> 5.0": true, ">= 4.0.0, < 6.0.0": true, "~> 6.0": false, ">= 5.0": false} {
		plan := `{"format_version":"1.2","resource_changes":[{"address":"aws_s3_bucket.a","mode":"managed","type":"aws_s3_bucket","name":"a",
			"provider_name":"example.test/hashicorp/aws","change":{"actions":["update"],"before":{"force_destroy":null},"after":{"force_destroy":true}}}],
			"configuration":{"provider_config":{"aws":{"full_name":"example.test/hashicorp/aws","version_constraint":"` + constraint + `"}}}}`
		session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "plan", Reader: strings.NewReader(plan)}}, diffengine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		r := session.Resources[0]
		if f := r.Findings[0]; (f.Call == model.CallUnknown) != other || strings.Contains(f.Reason, "you use 5,") != other || r.ProviderVersion != "" {
			t.Errorf("%s: version %q, %s: %s", constraint, r.ProviderVersion, f.Call, f.Reason)
		}
	}
}

func TestAForkIsKnownOnlyAsFarAsItsOriginal(t *testing.T) {
	const text = "  # aws_s3_bucket.a will be updated in-place\n  ~ resource \"aws_s3_bucket\" \"a\" {\n      + force_destroy = true\n    }\n"
	for address, fork := range map[string]bool{
		"registry.terraform.io/acme/aws": true, "registry.terraform.io/hashicorp/aws": false,
		"registry.opentofu.org/hashicorp/aws": false, "registry.opentofu.org/opentofu/aws": false, "mirror.example.test/HashiCorp/aws": false,
	} {
		dir := t.TempDir()
		lock := "provider \"" + address + "\" {\n  version = \"6.0.0\"\n}\n"
		if err := os.WriteFile(filepath.Join(dir, ".terraform.lock.hcl"), []byte(lock), 0o600); err != nil {
			t.Fatal(err)
		}
		plan := `{"format_version":"1.2","resource_changes":[{"address":"aws_s3_bucket.a","mode":"managed","type":"aws_s3_bucket","name":"a",
			"provider_name":"` + address + `","change":{"actions":["update"],"before":{"force_destroy":null},"after":{"force_destroy":true}}}]}`
		for input, program := range map[string]string{plan: "", text: dir} {
			session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "plan", Reader: strings.NewReader(input)}}, diffengine.Options{Program: program})
			if err != nil {
				t.Fatal(err)
			}
			if f := session.Resources[0].Findings[0]; (f.Call == model.CallUnknown) != fork || strings.Contains(f.Reason, "a fork") != fork {
				t.Errorf("%s, program %q: %s: %s", address, program, f.Call, f.Reason)
			}
		}
	}
}

func TestAPulumiPackageIsKnownAsFarAsItsPlugin(t *testing.T) {
	bridged := func(source, version string) string {
		parameter := base64.StdEncoding.EncodeToString([]byte(`{"remote":{"url":"` + source + `","version":"` + version + `"}}`))
		return `"__internal":{"parameterization":"` + parameter + `"}`
	}
	for _, test := range []struct{ name, inputs, says string }{
		{"default_7_0_0", "", ""},
		{"default_7_0_0_github_/api.github.com/pulumi/pulumi-aws", "", ""},
		{"default_7_0_0_https_/get.pulumi.com/releases", "", ""},
		{"default_7_0_0_github_/api.github.com/acme", "", "a fork"},
		{"own", `"version":"7.0.0"`, ""},
		{"own", `"version":"5.0.0"`, "another major version"},
		{"own", `"pluginDownloadURL":"https://plugins.example.test"`, "a fork"},
		{"own", `"__internal":{"pluginDownloadURL":"github://api.github.com/acme"}`, "a fork"},
		{"default_6_0_0", bridged("registry.opentofu.org/hashicorp/aws", "6.0.0"), ""},
		{"default_6_0_0", bridged("registry.opentofu.org/acme/aws", "6.0.0"), "a fork"},
		{"default_6_999_0", bridged("hashicorp/aws", "6.999.0"), "the later 6.999.0"},
	} {
		provider := "urn:pulumi:dev::shop::pulumi:providers:aws::" + test.name
		inputs := []diffengine.Input{{Name: "preview", Reader: strings.NewReader(`{"steps":[{"op":"update","urn":"urn:pulumi:dev::shop::aws:s3/bucket:Bucket::a",
			"provider":"` + provider + `::1","oldState":{"custom":true,"id":"a","inputs":{},"outputs":{"bucket":"a"}},
			"newState":{"custom":true,"inputs":{"forceDestroy":true}},"diffReasons":["forceDestroy"]}]}`)}}
		if test.inputs != "" {
			inputs = append(inputs, diffengine.Input{Name: "state", Reader: strings.NewReader(
				`{"deployment":{"resources":[{"urn":"` + provider + `","custom":true,"id":"1","type":"pulumi:providers:aws","inputs":{` + test.inputs + `}}]}}`)})
		}
		session, err := diffengine.Review(t.Context(), inputs, diffengine.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if f := session.Resources[0].Findings[0]; (f.Call == model.CallUnknown) != (test.says != "") || !strings.Contains(f.Reason, test.says) {
			t.Errorf("%s with %s: %s: %s", test.name, test.inputs, f.Call, f.Reason)
		}
	}
}
