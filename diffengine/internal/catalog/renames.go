package catalog

import "slices"

// rename is a top-level attribute to which Pulumi's own package gives a name that no rule predicts.
type rename struct{ typ, terraform, pulumi string }

var renames = [...]rename{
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
}

// renamed returns the rename of f's type for which wanted reports true.
func (f *Facts) renamed(wanted func(rename) bool) (rename, bool) {
	i := slices.IndexFunc(renames[:], func(r rename) bool { return r.typ == f.Type && wanted(r) })
	if i < 0 || f.dynamicBridge || !f.has(renames[i].terraform) {
		return rename{}, false
	}
	return renames[i], true
}
