package rules

import (
	"fmt"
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
		{"a stand-in", failing("acme_db", `expected days to be in the range (1 - 30), got 0`), "days provider blocks"},
		{"a mistake", failing("acme_db", `expected days to be in the range (1 - 30), got 45`), "days real blocks"},
		{"no property", failing("acme_db", `Cannot import non-existent remote object`), "!blocks"},
	})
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
			"aws_instance", `{"primary_network_interface":[{"network_interface_id":"eni-1"}],"private_ip":"10.0.0.1","subnet_id":"s"}`,
			`"primary_network_interface": conflicts with private_ip`, "[primary_network_interface]",
		},
	} {
		k := knowledge(t, "")
		k.Configured = func(*model.Resource) (model.Value, bool) { return value(c.program), c.program != "" }
		findings := classify(k, failing(c.typ, c.message)).Resources[0].Findings
		if len(findings) != 1 || fmt.Sprint(findings[0].Sides[0].Remove) != c.removed {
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
		"pending-operation real blocks; provider-version provider none": old,
	} {
		d := &diff.Diff{Tool: model.Pulumi, Form: diff.State, Resources: []*diff.Resource{r}}
		if got := summary(Classify(d, knowledge(t, ""))); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
