package catalog

// renames lists the top-level attributes to which a Pulumi package gives a name of its own.
var renames = [...]struct{ typ, terraform, pulumi string }{
	{"aws_lambda_function", "filename", "code"},
	{"aws_lambda_function", "function_name", "name"},
	{"aws_lambda_layer_version", "filename", "code"},
	{"aws_lambda_permission", "function_name", "function"},
}
