package pulumi_test

import (
	"strings"
	"testing"
)

// The stack prod makes the queue too if, and only if, a script gives it the key.
func TestConfigThatAScriptGivesAnotherStack(t *testing.T) {
	const action = "- uses: pulumi/actions@v6\n  with:\n    stack-name: prod\n    config-map: "
	const automation = "import { LocalWorkspace } from \"@pulumi/pulumi/automation\";\n"
	for text, gives := range map[string]bool{
		automation + `await stack.setConfig("shop:canary", { value: "true" });`:     true,
		automation + `await stack.setAllConfig(settings);`:                          true,
		automation + `await stack.setConfig(key, { value });`:                       true,
		automation + `await stack.setConfig("image", { value });`:                   false,
		"pulumi up -y -s prod --config canary=true":                                 true,
		"pulumi up -s prod \\\n  -c 'shop:canary=true'":                             true,
		"pulumi stack select \"$1\"\npulumi config set canary true":                 true,
		"pulumi config set --stack org/shop/prod --plaintext canary 1":              true,
		"pulumi config -s ${{ matrix.stack }} set canary true":                      true,
		"pulumi -C . config set --path 'canary[0].on' true":                         true,
		"pulumi config set-all --plaintext a=1 --secret canary=true":                true,
		"pulumi config set \"$key\" true -s prod":                                   true,
		"pulumi config cp -s dev --dest prod":                                       true,
		"pulumi up -s prod --config-file ci/live.yaml":                              true,
		action + `"{ shop:canary: { value: true } }"`:                               true,
		action + "|\n      a:\n        value: 1\n      canary:\n       value: true": true,
		action + "${{ steps.config.outputs.map }}":                                  true,
		action + "'{ image: { value: ${{ github.sha }} } }'\n    canary:\n":         false,
		"pulumi up -s prod -c image=$TAG -c aws:canary=true":                        false,
		"pulumi up -s prod\npulumi up -s test -c canary=true":                       false,
		"pulumi stack select test\npulumi config set canary true":                   false,
		"pulumi stack select -c \"$1\"\npulumi up":                                  false,
		"# pulumi config set canary true\npulumi config get canary":                 false,
	} {
		name := map[bool]string{true: "ci/deploy.mjs", false: "deploy.yml"}[strings.HasPrefix(text, automation)]
		editor := open(t, languages["typescript"], t.TempDir(), map[string]string{
			"index.ts": `import * as pulumi from "@pulumi/pulumi";
import * as aws from "@pulumi/aws";
if (pulumi.getStack() === "dev" || new pulumi.Config().get("canary")) new aws.sqs.Queue("a", { delaySeconds: 6 });
`,
			"Pulumi.dev.yaml": "config: {}\n", "Pulumi.prod.yaml": "config: {}\n", name: text + "\n",
		})
		want := map[bool]string{true: `delaySeconds: pulumi.getStack() === "dev" ? 2 : 6 }`, false: "delaySeconds: 2 }"}[gives]
		if after, _ := apply(t, editor, editOf(t, "set Queue/a delaySeconds 2 6")); !strings.Contains(after["index.ts"], want) {
			t.Errorf("with %q, the program lacks %q:\n%s", text, want, after["index.ts"])
		}
	}
}
