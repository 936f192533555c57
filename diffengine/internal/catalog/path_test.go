package catalog

import (
	"testing"

	"example.com/settle/model"
)

func TestResolve(t *testing.T) {
	c := open(t, Options{})
	for _, test := range []struct {
		tool            model.Tool
		typ, path, want string
	}{
		{model.Terraform, "aws_instance", "root_block_device[0].volume_size", "root_block_device.volume_size"},
		{model.Terraform, "aws_instance", `tags["a.b/c"]`, "tags"},
		{model.Terraform, "aws_instance", "tags.Name", "tags"},
		{model.Terraform, "aws_instance", "root_block_device[0].nothing", ""},
		{model.Terraform, "aws_instance", "userData", ""},
		{model.Terraform, "aws_instance", "", ""},
		{model.Terraform, "aws_iam_policy", "policy.Statement[0].Action", "policy"},
		{model.Terraform, "acme_server", "name", ""},
		{model.Pulumi, "aws_instance", "ebsBlockDevices[1].volumeSize", "ebs_block_device.volume_size"},
		{model.Pulumi, "aws_instance", "ipv6Addresses[0]", "ipv6_addresses"},
		{model.Pulumi, "aws_network_interface", "privateIp", "private_ip"},
		{model.Pulumi, "aws_network_interface", "privateIps", "private_ips"},
		{model.Pulumi, "aws_iam_role", "inlinePolicies[0].name", "inline_policy.name"},
		{model.Pulumi, "aws_autoscaling_group", "vpcZoneIdentifiers", "vpc_zone_identifier"},
		{model.Pulumi, "aws_lambda_function", "code", "filename"},
		{model.Pulumi, "aws_lambda_function", "name", "function_name"},
		{model.Pulumi, "aws_lambda_function", "functionName", "function_name"},
		{model.Pulumi, "aws_s3_bucket_website_configuration", "routingRules", "routing_rule"},
		{model.Pulumi, "aws_wafv2_web_acl_rule", "nothing2", ""},
		{model.Pulumi, "azurerm_api_management", "security.tlsRsaWithAes128CbcShaCiphersEnabled", "security.tls_rsa_with_aes128_cbc_sha_ciphers_enabled"},
	} {
		path, err := model.ParsePath(test.path)
		if err != nil {
			t.Fatal(err)
		}
		got, ok := c.Lookup(model.Terraform, test.typ).Resolve(test.tool, path)
		if got != test.want || ok != (test.want != "") {
			t.Errorf("%s %s resolves to %q, %v; want %q", test.typ, test.path, got, ok, test.want)
		}
	}
}

func TestResolveDigitsAndMapsOfObjects(t *testing.T) {
	facts := &Facts{Attributes: map[string]Attribute{
		"tls_1_2": {Shape: ShapeBool}, "rules": {Shape: ShapeMap}, "rules.is_on": {Shape: ShapeBool},
	}}
	for text, want := range map[string]string{"tls12": "tls_1_2", `rules["isOn"]`: "rules", `rules["a"].isOn`: "rules.is_on"} {
		path, _ := model.ParsePath(text)
		if got, _ := facts.Resolve(model.Pulumi, path); got != want {
			t.Errorf("%s resolves to %q, want %q", text, got, want)
		}
	}
}

func TestPulumiPath(t *testing.T) {
	c := open(t, Options{})
	for _, test := range []struct{ typ, dotted, want string }{
		{"aws_autoscaling_group", "vpc_zone_identifier", "vpcZoneIdentifiers"},
		{"aws_autoscaling_group", "availability_zones", "availabilityZones"},
		{"aws_autoscaling_group", "launch_template.0.name", "launchTemplate.name"},
		{"aws_iam_role", "inline_policy.1.name", "inlinePolicies[1].name"},
		{"aws_security_group", "ingress.0.cidr_blocks", "ingress[0].cidrBlocks"},
		{"aws_instance", "tags.cost_centre.x", `tags["cost_centre.x"]`},
		{"aws_glue_catalog_table", "partition_index", "partitionIndices"},
		{"aws_lambda_function", "filename", "code"},
		{"gitlab_project", "container_expiration_policy.0.name_regex", "containerExpirationPolicy[0].nameRegex"},
	} {
		if got := PulumiPath(c.Lookup(model.Terraform, test.typ), test.dotted).String(); got != test.want {
			t.Errorf("%s %s is %s, want %s", test.typ, test.dotted, got, test.want)
		}
	}
}

func TestDynamicBridgeRenamesNothing(t *testing.T) {
	facts := open(t, Options{}).Lookup(model.Pulumi, "aws:index/lambdaFunction:LambdaFunction")
	if got := PulumiPath(facts, "filename").String(); got != "filename" {
		t.Errorf("filename is %s", got)
	}
}
