package rules

import (
	"strings"
	"testing"
)

func TestAMistypedSecretRuleIsReported(t *testing.T) {
	const live = `{"tags": {"Licence": "abcdef"}, "user_data": "{\"join\": {\"phrase\": \"abcdef\"}}"}`
	for _, c := range []struct{ inDiff, typ, path, want string }{
		{"aws_instance", "aws_instance", "key_nam", `aws_instance has no property "key_nam"`},
		{"aws_instance", "aws_instance", "root_block_device[0].kms", `has no property "root_block_device.kms"`},
		{"aws_instance", "aws_instance", "user_data.join.prhase", `the diff has "user_data.join.phrase"`},
		{"aws_instance", "aws_instnace", "key_name", `the diff has "aws_instance"`},
		{"acme_server", "acme_sever", "key_name", `the diff has "acme_server"`},
		{"acme_server", "acme_server", "key_nme", `the diff has "key_name"`},
		{"aws:ec2/instance:Instance", "aws:ec2:Instance", "keyName", `the diff has "aws:ec2/instance:Instance"`},

		{"aws_instance", "aws_instance", "key_name", ""},
		{"aws_instance", "aws_instance", `tags["licence"]`, ""},
		{"aws_instance", "aws_*", "keyName", ""},
		{"aws_instance", "*", "Licence", ""},
		{"aws_instance", "aws_*", "join.phrase", ""},
		{"aws_instance", "aws_instance", "root_block_device.kms_key_id", ""},
		{"aws_instance", "aws_instance", `tags["Other"]`, ""},
		{"aws_instance", "aws_instance", "user_data.join.phrase", ""},
		{"aws_instance", "aws_instance", "*_pin", ""},
		{"aws_instance", "*", "passphrase", ""},
		{"aws_instance", "aws_db_instance", "password", ""},
		{"acme_db", "acme_lb", "key_name", ""},
		{"acme_server", "acme_server", "passphrase", ""},
		{"aws:ec2/instance:Instance", "aws_instance", "root_block_device.kms_key_id", ""},
		{"aws:ec2/instance:Instance", "aws:ec2/instance:Instance", "rootBlockDevice.kmsKeyId", ""},
	} {
		k := knowledge(t, "rules: [{secret: true, type: '"+c.typ+"', path: '"+c.path+"'}]")
		got := ""
		for _, warning := range classify(k, withLive(updated(c.inDiff, change("key_name", `"a"`, `"b"`)), live)).Warnings {
			if strings.Contains(warning.Message, "rules.yaml:1 matches nothing") {
				got = warning.Message
			}
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s %s on %s: got %q, want %q", c.typ, c.path, c.inDiff, got, c.want)
		}
	}
}
