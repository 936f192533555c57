package pulumi_test

import (
	"cmp"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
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

func TestAProjectInAHiddenFolderKeepsItsValue(t *testing.T) {
	const queue = "import * as aws from \"@pulumi/aws\";\nnew aws.sqs.Queue(\"a\", { delaySeconds: delay });\n"
	for folder, want := range map[string]string{".stacks": "6", ".cache": "2"} {
		dir := t.TempDir()
		open(t, languages["typescript"], dir, map[string]string{
			"index.ts": "import { delay } from \"./sizes\";\n" + queue, "sizes.ts": "export const delay = 6;\n",
			folder + "/mail/Pulumi.yaml": "name: mail\nruntime: nodejs\n",
			folder + "/mail/index.ts":    "import { delay } from \"../../sizes\";\n" + queue,
		})
		program, err := source.Open(dir, "")
		check(t, err)
		settings := pulumi.Settings{Name: "shop", Main: ".", Languages: map[string]func() *form.Language{"nodejs": typescript.Language}}
		after, _ := apply(t, pulumi.Open(program, settings, typescript.Language(), ""), editOf(t, "set Queue/a delaySeconds 2 6"))
		if got := cmp.Or(after["sizes.ts"], "delay = 6;"); !strings.Contains(got, "delay = "+want+";") {
			t.Errorf("with a project in %s, the shared file is %q", folder, got)
		}
	}
}
