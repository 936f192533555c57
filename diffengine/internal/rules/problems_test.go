package rules

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

func failing(typ string, messages ...string) *diff.Resource {
	r := &diff.Resource{Address: typ + ".x", Type: typ, Name: "x", Action: model.ActionNone}
	for _, message := range messages {
		r.Problems = append(r.Problems, diff.Problem{Error: true, Summary: message})
	}
	return r
}

func TestValidationMessages(t *testing.T) {
	check(t, knowledge(t, ""), []example{
		{"both directions are one item", failing("acme_db", `"a": conflicts with b`, `"b": conflicts with a`), "a | b conflicting blocks"},
		{"Pulumi's spelling", failing("aws:autoscaling/group:Group", `has a problem: "availability_zones": conflicts with vpc_zone_identifier. Examine values`),
			"availabilityZones | vpcZoneIdentifiers conflicting blocks"},
		{"the framework's", failing("acme_db", `Attribute "run[0].a" cannot be specified when "b" is specified`), "b | run[0].a conflicting blocks"},
		{"a placeholder", failing("acme_db", `expected days to be in the range (1 - 30), got 0`), "days provider blocks"},
		{"a mistake", failing("acme_db", `expected days to be in the range (1 - 30), got 45`), "days real blocks"},
		{"one and only one", failing("acme_db", `2 attributes specified when one (and only one) of [a,b] is required`), "a | b conflicting blocks"},
		{"none of them", failing("acme_db", `No attribute specified when one (and only one) of [a,b] is required`), "a | b ephemeral blocks"},
		{"at least one", failing("acme_db", `At least one of these attributes must be configured: [a,b]`), "a | b ephemeral blocks"},
		{"only together", failing("acme_db", `These attributes must be configured together: [a,b]`), "a | b conflicting blocks"},
		{"a required placeholder", failing("acme_db", `"zone" must not be empty`, `The argument "zone" is required`), "zone real blocks"},
		{"written by hand", failing("acme_db", "`a` cannot be set when `b` is set"), "a | b conflicting blocks"},
		{"a condition on a value", failing("acme_db", "`a` cannot be set when `b` is set to `Basic`"), "!blocks"},
		{"an empty string", failing("acme_db", `"key_arn" () is an invalid ARN`), "key_arn provider blocks"},
		{"a wrong string", failing("acme_db", `"key_arn" (key) is an invalid ARN`), "key_arn real blocks"},
		{"an empty list", failing("acme_db", `Attribute zones requires 1 item minimum, but config has only 0 declared.`), "zones provider blocks"},
		{"a short list", failing("acme_db", `Attribute zones requires 2 item minimum, but config has only 1 declared.`), "zones real blocks"},
		{"a value not shown, beside a placeholder", failing("acme_db", `expected mode to be one of [A B], got `, `invalid value for cert (must end in .pem)`, `expected size to be one of [S], got XL`),
			"mode provider blocks; cert provider blocks; size real blocks"},
		{"a value not shown, alone", failing("acme_db", `invalid value for cert (must end in .pem)`), "cert real blocks"},
		{"a required secret", failing("acme_db", `The argument "admin_password" is required, but no definition was found. Missing required argument`), "admin_password ephemeral blocks"},
		{"a required size", failing("acme_db", `"size": required field is not set`), "size real blocks"},
		{"required in some nested block", failing("aws_instance", `Missing required argument The argument "device_name" is required`), "!blocks"},
		{"no property", failing("acme_db", `Cannot import non-existent remote object`), "!blocks"},
	})
}

func TestTheFrameworkGivesTheValueInTheDetail(t *testing.T) {
	for got, want := range map[string]string{`""`: "mode provider blocks", `"x"`: "mode real blocks"} {
		r := failing("acme_db", "Invalid Attribute Value Match")
		r.Problems[0].Detail = `Attribute mode value must be one of: ["a"], got: ` + got
		check(t, knowledge(t, ""), []example{{got, r, want}})
	}
}

func TestErrorsInsideBlocks(t *testing.T) {
	const (
		bare    = `expected transition_to_archive to be one of ["AFTER_1_DAY"], got `
		missing = `Missing required argument The argument "health_check_logs.0.bucket" is required`
	)
	for _, c := range []struct{ typ, program, message, want string }{
		{"aws_efs_file_system", "", bare, "lifecycle_policy[0].transition_to_archive provider blocks"},
		{"aws_efs_file_system", `{"lifecycle_policy":[{"transition_to_archive":"AFTER_1_DAY"},{"transition_to_archive":""}]}`, bare,
			"lifecycle_policy[1].transition_to_archive provider blocks"},
		{"aws_lb", `{"health_check_logs":[{"bucket":null,"enabled":null}]}`, missing, "health_check_logs provider blocks"},
		{"aws_lb", `{"health_check_logs":[{"bucket":null,"enabled":true}]}`, missing, "health_check_logs[0].bucket real blocks"},
		{"acme_table", `{"route":[{"cidr_block":"0.0.0.0/0","ipv6_cidr_block":"","gateway_id":""}]}`, `"" is not a valid CIDR block`, "route[0].ipv6_cidr_block provider blocks"},
	} {
		k := knowledge(t, "")
		k.Configured = func(*model.Resource) (model.Value, bool) { return value(c.program), c.program != "" }
		check(t, k, []example{{c.program, failing(c.typ, c.message), c.want}})
	}
}

func TestAValueThatAnImportWroteAndTheErrorDoesNotShow(t *testing.T) {
	r := failing("acme:index:Db", `acme:index:Db resource 'x' has a problem: "port" must be a port. Examine values at 'x.port'.`)
	r.Problems[0].Error = false
	f := classify(knowledge(t, ""), r).Resources[0].Findings[0]
	if f.Class != model.ProviderDefault || !strings.HasSuffix(f.Reason, `The provider says: "port" must be a port. (This is a guess.)`) {
		t.Errorf("got %s: %s", f.Class, f.Reason)
	}
}

func TestSuggestedSide(t *testing.T) {
	for _, c := range []struct{ typ, program, message, removed string }{
		{"aws_subnet", "", `"availability_zone_id": conflicts with availability_zone`, "[availability_zone_id]"},
		{"aws_iam_role", "", `"name": conflicts with name_prefix`, "[name_prefix]"},
		{"aws_iam_role", `{"name":"","name_prefix":"ci-"}`, `"name": conflicts with name_prefix`, "[name]"},
		{"aws_cloudwatch_event_rule", `{"is_enabled":true,"state":"ENABLED"}`, `"state": conflicts with is_enabled`, "[is_enabled]"},
		{"acme_db", `{"a":"","b":""}`, "\"a\": only one of `a,b` can be specified, but `a,b` were specified.", "[b]"},
		{"acme_db", "", "\"mirror\": all of `mirror,url` must be specified", "[mirror]"},
		{
			"aws_lb", `{"subnets":["a"],"subnet_mapping":[{"subnet_id":"a","ipv6_address":""}]}`,
			"\"subnets\": only one of `subnet_mapping,subnets` can be specified, but `subnet_mapping,subnets` were specified.", "[subnet_mapping]",
		},
		{
			"aws_lb", `{"subnets":["a"],"subnet_mapping":[{"subnet_id":"a","allocation_id":"eip-1"}]}`,
			"\"subnets\": only one of `subnet_mapping,subnets` can be specified, but `subnet_mapping,subnets` were specified.", "[subnets]",
		},
		{"aws_lambda_function", `{"image_uri":"","source_kms_key_arn":""}`, `"source_kms_key_arn": conflicts with image_uri`, "[source_kms_key_arn]"},
		{
			"aws_instance", `{"primary_network_interface":[{"network_interface_id":"eni-1"}],"private_ip":"10.0.0.1","subnet_id":"s"}`,
			`"primary_network_interface": conflicts with private_ip`, "[primary_network_interface]",
		},
		{
			"aws_instance", `{"network_interface":[{"network_interface_id":"eni-1"}],"source_dest_check":false}`,
			`"network_interface": conflicts with source_dest_check`, "[network_interface]",
		},
		{
			"aws_instance", `{"primary_network_interface":[{"network_interface_id":"eni-1"}],"source_dest_check":false}`,
			`"primary_network_interface": conflicts with source_dest_check`, "[primary_network_interface]",
		},
	} {
		k := knowledge(t, "")
		k.Configured = func(*model.Resource) (model.Value, bool) { return value(c.program), c.program != "" }
		findings := classify(k, failing(c.typ, c.message)).Resources[0].Findings
		if len(findings) != 1 || fmt.Sprint(findings[0].Sides()[0].Remove) != c.removed {
			t.Errorf("%s %s: want one finding that removes %s, got %+v", c.typ, c.message, c.removed, findings[0])
		}
	}
}

func TestStateWalk(t *testing.T) {
	entry := func(typ, inputs, outputs string) *diff.Resource {
		return &diff.Resource{Type: typ, Action: model.ActionNone, State: &model.StateEntry{Inputs: value(inputs), Outputs: value(outputs), ProviderVersion: "7.0.0"}}
	}
	old := entry("aws:sqs/queue:Queue", "{}", "{}")
	old.NewerProvider, old.Pending = "7.1.0", "updating"
	for want, r := range map[string]*diff.Resource{
		"availabilityZone | availabilityZoneId conflicting blocks":      entry("aws:ec2/subnet:Subnet", `{"availabilityZone":"a","availabilityZoneId":"b"}`, "{}"),
		"recoveryWindowInDays ephemeral none":                           entry("aws:secretsmanager/secret:Secret", `{"name":"a","namePrefix":""}`, `{"forceOverwriteReplicaSecret":false}`),
		"pending-operation real update; provider-version provider none": old,
	} {
		d := &diff.Diff{Tool: model.Pulumi, Form: diff.State, Resources: []*diff.Resource{r}}
		if got := summary(Classify(d, knowledge(t, ""))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
