package pulumi_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
)

const queueWith = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\n%s\nnew aws.sqs.Queue(\"a\", { delaySeconds: %s });\n"

func TestAFileWhosePathIsHandedOnKeepsItsValue(t *testing.T) {
	const program = "import json, os, shutil, subprocess\nimport pulumi_aws as aws\nimport pulumi_std as std\nfrom fn.sizes import S\n" +
		"D = json.load(open(\"www/data.json\"))\naws.Thing(\"a\", size=%s)\n%s\n"
	for _, c := range []struct {
		read, code string
		held       bool
	}{
		{`D["n"]`, `aws.Thing("b", source="www/data.json")`, true},
		{`D["n"]`, `aws.Thing("b", files=["www/*.json"])`, true},
		{`D["n"]`, `aws.Thing("b", create="./seed.sh --from=./www/data.json")`, true},
		{`D["n"]`, `aws.Thing("b", directory="www")`, true},
		{`D["n"]`, `aws.Thing("b", content=std.file(input="www/data.json").result)`, true},
		{`D["n"]`, `subprocess.check_output(["jq", ".n", "www/data.json"])`, true},
		{`S`, `std.get_file(source_dir="fn")`, true},
		{`S`, `shutil.make_archive("out", "zip", "fn")`, true},
		{`D["n"]`, `aws.Thing("b", name="www", path="/", key="data.json")`, false},
		{`D["n"]`, "print(\"www/data.json\")\nos.path.exists(\"www/data.json\")", false},
		{`D["n"]`, `aws.Thing("b", binary_media_types=["*/*"], resources=["arn:aws:s3:::*/*"])`, false},
		{`S`, `aws.Thing("b", tags={"Source": "fn"})`, false},
		{`S`, `aws.Thing("b", name="fn", command="python fn/sizes.py")`, false},
	} {
		editor := inPython.Editor(t, map[string]string{
			inPython.MainFile: fmt.Sprintf(program, c.read, c.code), "www/data.json": `{"n": 6}`, "fn/sizes.py": "S = 6\n",
		})
		after, outcomes := apply(t, editor, inPython.Edit(t, "set a size = 2 was 6"))
		if held := after["www/data.json"]+after["fn/sizes.py"] == ""; held != c.held || outcomes[0].Refusal != "" {
			t.Errorf("with %s, got %q %s", c.code, after, outcomes[0].Refusal)
		}
	}
}

func TestAFileThatKustomizeListsKeepsItsValue(t *testing.T) {
	editor := open(t, languages["typescript"], t.TempDir(), map[string]string{
		"index.ts": fmt.Sprintf(queueWith, `const app = require("./k8s/app.json");`, "app.delay"), "k8s/app.json": `{"delay": 6}`,
		"k8s/kustomization.yaml": "configMapGenerator:\n  - name: app\n    files: [app.json]\n",
	})
	if after, _ := apply(t, editor, editOf(t, "set Queue/a delaySeconds 2 6")); after["k8s/app.json"] != "" || after["index.ts"] == "" {
		t.Errorf("got %q", after)
	}
}

func TestAStackFileIsEditedOnlyIfItServesThisStackAlone(t *testing.T) {
	const operated = "apiVersion: pulumi.com/v1\nkind: Stack\nspec:\n  stack: acme/shop/%s\n  config:\n    shop:delay: \"6\"\n"
	for _, c := range []struct {
		name, text       string
		edited, replaced bool
	}{
		{"up.sh", "pulumi up -s dev --config-file Pulumi.dev.yaml", true, false},
		{"up.sh", "pulumi up -s $1 --config-file Pulumi.$1.yaml", true, false},
		{"up.sh", "pulumi up -s pr-$1 --config-file ci/review.yaml", true, false},
		{"up.sh", "pulumi up -s prod --config-file config/prod.yaml", true, false},
		{"up.sh", "pulumi up -s dev-eu --config-file Pulumi.dev.yaml", false, false},
		{"up.sh", "for s in dev dev-eu; do pulumi up -s $s --config-file=./Pulumi.dev.yaml; done", false, false},
		{"up.sh", "pulumi up -s dev --config-file config/live.yaml", false, true},
		{"up.sh", "pulumi up -s ${{ matrix.stack }} --config-file config/${{ matrix.stack }}.yaml", false, true},
		{"tf/main.tf", `locals { config = yamldecode(file("../Pulumi.dev.yaml")) }`, false, false},
		{"stack.yaml", fmt.Sprintf(operated, "dev"), false, false},
		{"stack.yaml", fmt.Sprintf(operated, "prod"), true, false},
	} {
		editor := open(t, languages["typescript"], t.TempDir(), map[string]string{
			"index.ts": fmt.Sprintf(queueWith, "", `new pulumi.Config().requireNumber("delay")`), "Pulumi.dev.yaml": "config:\n  shop:delay: 6\n", c.name: c.text + "\n",
		})
		if after, _ := apply(t, editor, editOf(t, "set Queue/a delaySeconds 2 6")); (after["Pulumi.dev.yaml"] != "") != c.edited {
			t.Errorf("with %q, got %q", c.text, after)
		}
		scripted, ok := editor.(edit.Scripted)
		if !ok {
			t.Fatal("the editor knows no scripts")
		}
		if replacing := scripted.ScriptedConfig("dev"); (replacing != "") != c.replaced {
			t.Errorf("with %q, the file is replaced by %q", c.text, replacing)
		}
	}
}

// editBeside edits a queue's delay in a repository of several projects, whose backend was not asked.
func editBeside(t *testing.T, files map[string]string) map[string]string {
	t.Helper()
	dir := t.TempDir()
	open(t, languages["typescript"], dir, files)
	program, err := source.Open(dir, "")
	check(t, err)
	settings := pulumi.Settings{Name: "shop", Main: ".", Languages: map[string]func() *form.Language{"nodejs": typescript.Language}}
	after, _ := apply(t, pulumi.Open(program, settings, typescript.Language(), ""), editOf(t, "set Queue/a delaySeconds 2 6"))
	return after
}

func TestAStackThatAnotherProjectNamesKeepsItsValue(t *testing.T) {
	for code, shared := range map[string]bool{
		`new pulumi.StackReference("acme/shop/prod");`:                                                                   true,
		"new pulumi.StackReference(`${org}/shop/${pulumi.getStack()}`);":                                                 true,
		`new pulumi.StackReference("acme/shop/" + pulumi.getStack());`:                                                   true,
		`import * as ps from "@pulumi/pulumiservice"; new ps.DeploymentSettings("a", { project: "shop", stack: "eu" });`: true,
		`new pulumi.StackReference(org + "/shop/prod");`:                                                                 true,
		`new pulumi.StackReference("acme/net/prod"); const parameter = "/shop/password";`:                                false,
		`new pulumi.StackReference("acme/shop/dev");`:                                                                    false,
		`import "../shop/lib"; new pulumi.StackReference("acme/net/prod");`:                                              false,
	} {
		after := editBeside(t, map[string]string{
			"index.ts": fmt.Sprintf(queueWith, "", "6"), "Pulumi.dev.yaml": "config: {}\n",
			"mail/Pulumi.yaml": "name: mail\nruntime: nodejs\n", "mail/Pulumi.prod.yaml": "config: {}\n", "mail/index.ts": code + "\n",
		})
		if want := map[bool]string{true: `pulumi.getStack() === "dev" ? 2 : 6`, false: "2"}[shared]; after["index.ts"] != fmt.Sprintf(queueWith, "", want) {
			t.Errorf("with %s, got %q", code, after)
		}
	}
}

func TestAComponentPackageOfAnotherProjectKeepsItsValue(t *testing.T) {
	for packages, want := range map[string]string{"{queues: ../queues}": "6", "{queues: {source: git.example.com/acme/repo/queues}}": "6", "{other: ../other}": "2"} {
		after := editBeside(t, map[string]string{
			"index.ts": fmt.Sprintf(queueWith, `import { delay } from "./queues";`, "delay"), "queues/index.ts": "export const delay = 6;\n",
			"queues/PulumiPlugin.yaml": "runtime: nodejs\n", "mail/Pulumi.yaml": "name: mail\nruntime: nodejs\npackages: " + packages + "\n", "mail/index.ts": "\n",
		})
		if got := cmp.Or(after["queues/index.ts"], "delay = 6;"); !strings.Contains(got, "delay = "+want+";") {
			t.Errorf("with %s, the package is %q", packages, got)
		}
	}
}

func TestAProjectThatStartsFromTheSameFileKeepsItsValue(t *testing.T) {
	const fromConfig, project = `new pulumi.Config("shop").requireNumber("delay")`, "name: mail\nruntime: nodejs\n"
	for _, c := range []struct{ own, settings, other, file string }{
		{"6", project + "main: ../\n", "1", "index.ts"},
		{fromConfig, project + "stackConfigDir: ..\n", fromConfig, "Pulumi.dev.yaml"},
	} {
		files := map[string]string{
			"index.ts": fmt.Sprintf(queueWith, "", c.own), "Pulumi.dev.yaml": "config:\n  shop:delay: 6\n",
			"mail/Pulumi.yaml": c.settings, "mail/index.ts": fmt.Sprintf(queueWith, "", c.other),
		}
		if after := editBeside(t, files); after[c.file] != "" {
			t.Errorf("with %q, got %q", c.settings, after)
		}
		files["mail/Pulumi.yaml"] = project
		if after := editBeside(t, files); !strings.Contains(after[c.file], ": 2") {
			t.Errorf("without %q, got %q", c.settings, after)
		}
	}
}
