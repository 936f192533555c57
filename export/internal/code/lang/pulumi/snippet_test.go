package pulumi_test

import (
	"strings"
	"testing"
)

const services = `import os
import pulumi_aws as aws

def service(name, delay=0):
    aws.sqs.Queue(name, max_message_size=int(os.environ["SIZE"]), delay_seconds=delay)
    aws.sqs.Queue(name + "-dead", delay_seconds=5)

for name in ["web", "api", "crm"]:
    service(name)
aws.sqs.Queue("alone", max_message_size=int(os.environ["SIZE"]))
`

func TestASnippetNamesTheSiblingsThatItWouldChange(t *testing.T) {
	editor := open(t, languages["python"], t.TempDir(), map[string]string{"__main__.py": services})
	_, outcomes := apply(t, editor, editOf(t, "set Queue/crm maxMessageSize 2"), editOf(t, "set Queue/alone maxMessageSize 2"))
	const want = `Written at __main__.py:5, the edit also holds for "web", "api" of this stack; to avoid that, pass the value for this resource alone.`
	if got := outcomes[0].Refusal; !strings.HasSuffix(got, want) {
		t.Errorf("a shared declaration is refused with %q", got)
	}
	if got := outcomes[1].Refusal; got == "" || strings.Contains(got, "Written") {
		t.Errorf("a declaration of one resource is refused with %q", got)
	}
}

func TestInstancesThatNeedOneValueShareABranch(t *testing.T) {
	editor := open(t, languages["python"], t.TempDir(), map[string]string{"__main__.py": services})
	after, _ := apply(t, editor, editOf(t, "set Queue/api-dead delaySeconds 9 5"), editOf(t, "set Queue/crm-dead delaySeconds 9 5"))
	if got := after["__main__.py"]; !strings.Contains(got, `delay_seconds=9 if name == "api" or name == "crm" else 5)`) {
		t.Errorf("the program is\n%s", got)
	}
}

func TestARoundedValueNeedsNoSnippet(t *testing.T) {
	const program = `import math
import pulumi_aws as aws

aws.sqs.Queue("up", delay_seconds=math.ceil(5 / 2))
aws.sqs.Queue("down", delay_seconds=math.floor(5 / 2))
`
	editor := open(t, languages["python"], t.TempDir(), map[string]string{"__main__.py": program})
	for name, want := range map[string]string{"up": "3", "down": "2"} {
		if inputs, _ := editor.Configured(resourceOf("Queue/" + name)); inputs.Field("delaySeconds").Text() != want {
			t.Errorf("%s has %s", name, inputs)
		}
	}
}
