package catalog

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"example.com/settle/model"
)

func open(t testing.TB, options Options) *Catalog {
	t.Helper()
	c, err := Open(options)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestACreateActsUnlessItPutsTheSameObject(t *testing.T) {
	for typ, want := range map[string]Update{"okta_domain_certificate": UpdateActs, "azurerm_storage_account": UpdateWrites} {
		if got := open(t, Options{}).Lookup(model.Terraform, typ).Update; got != want {
			t.Errorf("%s: the update is %q, want %q", typ, got, want)
		}
	}
}

func TestLookup(t *testing.T) {
	c := open(t, Options{})
	for _, test := range []struct {
		tool      model.Tool
		typ, want string
	}{
		{model.Terraform, "aws_db_instance", "aws_db_instance"},
		{model.Terraform, "aws_dbinstance", ""},
		{model.Terraform, "acme_server", ""},
		{model.Terraform, "../tokens/aws_x", ""},
		{model.Terraform, "", ""},
		{model.Pulumi, "aws:rds/instance:Instance", "aws_db_instance"},
		{model.Pulumi, "aws:index/dbInstance:DbInstance", "aws_db_instance"},
		{model.Pulumi, "aws:index:S3Bucket", "aws_s3_bucket"},
		{model.Pulumi, "aws:ec2:Subnet", "aws_subnet"},
		{model.Pulumi, "aws:s3/bucketV2:BucketV2", "aws_s3_bucket"},
		{model.Pulumi, "aws:newservice/instance:Instance", ""},
		{model.Pulumi, "gcp:compute/vPNTunnel:VPNTunnel", "google_compute_vpn_tunnel"},
		{model.Pulumi, "google:index/storageBucket:StorageBucket", "google_storage_bucket"},
		{model.Pulumi, "google:storage/bucket:Bucket", "google_storage_bucket"},
		{model.Pulumi, "azure:core/resourceGroup:ResourceGroup", "azurerm_resource_group"},
		{model.Pulumi, "github:index/repository:Repository", "github_repository"},
		{model.Pulumi, "cloudflare:index/pageRule:PageRule", "cloudflare_page_rule"},
		{model.Pulumi, "random:index/randomPassword:RandomPassword", "random_password"},
		{model.Pulumi, "random:index/password:Password", "random_password"},
		{model.Pulumi, "kubernetes:index/configMapV1:ConfigMapV1", "kubernetes_config_map_v1"},
		{model.Pulumi, "kubernetes:core/v1:ConfigMap", ""},
		{model.Pulumi, "kubernetes:config:Map", ""},
		{model.Pulumi, "aws-native:s3:Bucket", "aws-native:s3:Bucket"},
		{model.Pulumi, "azure-native:resources:ResourceGroup", ""},
		{model.Pulumi, "pulumi:providers:aws", ""},
		{model.Pulumi, "aws_instance", ""},
	} {
		got := ""
		if facts := c.Lookup(test.tool, test.typ); facts != nil {
			got = facts.Type
		}
		if got != test.want {
			t.Errorf("Lookup(%s, %q) found %q, want %q", test.tool, test.typ, got, test.want)
		}
	}
}

func TestEmbeddedFacts(t *testing.T) {
	facts := open(t, Options{}).Lookup(model.Terraform, "aws_autoscaling_group")
	wait := facts.Attributes["wait_for_capacity_timeout"]
	if facts.Source != "aws 6.46.0" || wait.Default.Text() != "10m" || wait.NeverRead != NeverSet || !wait.Uses.Only(AtCreate|AtUpdate) {
		t.Errorf("got %+v from %s", wait, facts.Source)
	}
}

func TestEveryEmbeddedArchiveDecodes(t *testing.T) {
	names, _ := fs.Glob(embedded, "data/*.zip")
	for _, name := range names {
		data, _ := embedded.ReadFile(name)
		p, err := ReadArchive(data)
		if err != nil || len(p.Types) == 0 || p.Version == "" {
			t.Fatalf("%s has no stamped facts: %v", name, err)
		}
	}
}

func BenchmarkFirstLookups(b *testing.B) {
	for b.Loop() {
		c := open(b, Options{})
		for _, typ := range []string{"aws:rds/instance:Instance", "aws:ec2/subnet:Subnet", "aws:s3/bucket:Bucket"} {
			c.Lookup(model.Pulumi, typ)
		}
	}
}

func TestEveryMappedTokenHasFacts(t *testing.T) {
	names, _ := fs.Glob(tokenFiles, "tokens/*.txt")
	for _, name := range names {
		data, _ := embedded.ReadFile("data/" + PackagePrefix(strings.TrimSuffix(path.Base(name), ".txt")) + ".zip")
		p, err := ReadArchive(data)
		if err != nil {
			t.Fatal(err)
		}
		lines, _ := tokenFiles.ReadFile(name)
		for line := range strings.Lines(string(lines)) {
			if fields := strings.Fields(line); fields[0] != "#" && p.Types[fields[1]] == nil {
				t.Errorf("%s maps %s to the unknown type %s", name, fields[0], fields[1])
			}
		}
	}
}
