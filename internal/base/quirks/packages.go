package quirks

// Package is how a Pulumi package, or a Terraform provider, relates to Terraform's types.
type Package struct {
	// Prefix is how those types begin, if not as the package is named.
	Prefix string
	// MajorAhead is how far its major version is ahead of the provider that it wraps, or 0 if that is
	// unknown. Their minor versions are unrelated.
	MajorAhead int
	// Unbridged is set if it wraps no Terraform provider, although its name does not end in -native.
	Unbridged bool
	// Twin is the prefix of a Terraform provider that is made from the same schemas.
	Twin string
}

// Packages has those of which their names do not tell all.
var Packages = Table[map[string]Package]{"the packages' schemas", map[string]Package{
	"aws":         {MajorAhead: 1},
	"aws-native":  {Twin: "awscc"},
	"azure":       {Prefix: "azurerm", MajorAhead: 2},
	"gcp":         {Prefix: "google", MajorAhead: 2},
	"google-beta": {Prefix: "google"},
	"kubernetes":  {Unbridged: true},
	"proxmoxve":   {Prefix: "proxmox"},
}}

// Publishers has, by the prefix of its types, the namespaces under which a built-in provider is or was
// published, other than that prefix. Those under "*" may publish any, or a Pulumi package around it.
var Publishers = Table[map[string][]string]{"the owners of the providers' repositories, and the source addresses in public programs", map[string][]string{
	"*":            {"hashicorp", "opentofu", "terraform-providers", "-", "pulumi", "pulumiverse"},
	"alicloud":     {"aliyun"},
	"argocd":       {"argoproj-labs", "oboukili"},
	"artifactory":  {"jfrog"},
	"azapi":        {"azure"},
	"azuredevops":  {"microsoft"},
	"confluent":    {"confluentinc"},
	"databricks":   {"databrickslabs"},
	"docker":       {"kreuzwerker"},
	"elasticstack": {"elastic"},
	"github":       {"integrations"},
	"hcloud":       {"hetznercloud"},
	"ibm":          {"ibm-cloud"},
	"keycloak":     {"mrparkers"},
	"mongodbatlas": {"mongodb"},
	"oci":          {"oracle"},
	"openstack":    {"terraform-provider-openstack"},
	"postgresql":   {"cyrilgdn"},
	"proxmox":      {"bpg"},
	"rancher2":     {"rancher"},
	"sentry":       {"jianyuan"},
	"snowflake":    {"snowflakedb", "snowflake-labs"},
	"vsphere":      {"vmware"},
}}

// Rename is a top-level attribute to which Pulumi's own package gives a name that no rule predicts.
type Rename struct{ Type, Terraform, Pulumi string }

// Renames has those that are known.
var Renames = Table[[]Rename]{"the SDK of pulumi-aws", []Rename{
	{"aws_api_gateway_authorizer", "rest_api_id", "restApi"},
	{"aws_api_gateway_base_path_mapping", "api_id", "restApi"},
	{"aws_api_gateway_deployment", "rest_api_id", "restApi"},
	{"aws_api_gateway_integration", "rest_api_id", "restApi"},
	{"aws_api_gateway_integration_response", "rest_api_id", "restApi"},
	{"aws_api_gateway_method", "rest_api_id", "restApi"},
	{"aws_api_gateway_method_response", "rest_api_id", "restApi"},
	{"aws_api_gateway_method_settings", "rest_api_id", "restApi"},
	{"aws_api_gateway_model", "rest_api_id", "restApi"},
	{"aws_api_gateway_request_validator", "rest_api_id", "restApi"},
	{"aws_api_gateway_resource", "rest_api_id", "restApi"},
	{"aws_api_gateway_stage", "deployment_id", "deployment"},
	{"aws_api_gateway_stage", "rest_api_id", "restApi"},
	{"aws_cloudwatch_log_subscription_filter", "log_group_name", "logGroup"},
	{"aws_cloudwatch_metric_alarm", "alarm_name", "name"},
	{"aws_dynamodb_table", "global_secondary_index", "globalSecondaryIndexes"},
	{"aws_dynamodb_table", "local_secondary_index", "localSecondaryIndexes"},
	{"aws_elastic_beanstalk_environment", "version_label", "version"},
	{"aws_iot_topic_rule", "elasticsearch", "elasticsearch"},
	{"aws_iot_topic_rule", "kinesis", "kineses"},
	{"aws_iot_topic_rule", "s3", "s3"},
	{"aws_lambda_function", "filename", "code"},
	{"aws_lambda_function", "function_name", "name"},
	{"aws_lambda_layer_version", "filename", "code"},
	{"aws_lambda_permission", "function_name", "function"},
	{"aws_s3_bucket_website_configuration", "routing_rule", "routingRules"},
	{"aws_s3_bucket_website_configuration", "routing_rules", "routingRuleDetails"},
	{"aws_sns_topic_subscription", "topic_arn", "topic"},
}}
