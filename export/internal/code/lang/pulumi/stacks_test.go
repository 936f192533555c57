package pulumi_test

import (
	"strings"
	"testing"
)

func TestStacksOfAFileBackendInTheRepository(t *testing.T) {
	for _, c := range []struct {
		name, text string
		shared     bool
	}{
		{".pulumi/stacks/shop/prod.json", "{}", true},
		{"state/.pulumi/stacks/shop/prod.json.gz", "", true},
		{".pulumi/stacks/prod.json", `{"urn":"urn:pulumi:prod::shop::a:b:C::d"}`, true},
		{".pulumi/stacks/prod.json", `{"urn":"urn:pulumi:prod::mail::a:b:C::d"}`, false},
		{".pulumi/stacks/mail/prod.json", "{}", false},
		{".pulumi/stacks/shop/prod.json.bak", "{}", false},
		{".pulumi/stacks/shop/dev.json", "{}", false},
	} {
		editor := open(t, languages["typescript"], t.TempDir(), map[string]string{
			"index.ts": `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
new aws.sqs.Queue("a", { delaySeconds: 6 });
`,
			"Pulumi.dev.yaml": "config: {}\n", c.name: c.text,
		})
		want := map[bool]string{true: `delaySeconds: pulumi.getStack() === "dev" ? 2 : 6 }`, false: "delaySeconds: 2 }"}[c.shared]
		if after, _ := apply(t, editor, editOf(t, "set Queue/a delaySeconds 2 6")); !strings.Contains(after["index.ts"], want) {
			t.Errorf("with %+v, the program lacks %q:\n%s", c, want, after["index.ts"])
		}
	}
}
