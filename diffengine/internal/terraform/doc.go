// Package terraform reads what Terraform and OpenTofu print: plans as JSON and as text,
// diagnostics, and states. ReadText reads text, and JSONForms lists the rest.
//
// An input may hold several plans, as a Terragrunt run does. Each is read by itself into a plan,
// and combine joins them.
package terraform
