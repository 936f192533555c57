package pulumi_test

import (
	"fmt"
	"testing"

	"example.com/settle/export/internal/code/codetest"
)

func TestAnotherStacksOutputsStay(t *testing.T) {
	// Only this stack has the resource. The program's holes are the constant, its use and the export.
	run := func(language codetest.Language, program, export, constant, use string) {
		t.Run(export, func(t *testing.T) {
			editor := language.Editor(t, map[string]string{
				language.MainFile: fmt.Sprintf(program, "6", "S", export), "Pulumi.dev.yaml": "", "Pulumi.prod.yaml": "",
			})
			after, outcomes := apply(t, editor, language.Edit(t, "set a size = 2 was 6"))
			if got := after[language.MainFile]; got != fmt.Sprintf(program, constant, use, export) {
				t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
			}
		})
	}
	const script = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\nconst S = %s;\nif (pulumi.getStack() === \"dev\") new aws.Thing(\"a\", { size: %s });\n%s\n"
	for _, export := range []string{
		"export const size = S;", "export const a = 1, { b } = { b: [S] };", "export { S };", "export default { S };", "export let n = 0;\nn = S;",
		"exports.size = S;", "module.exports = { S };", "export = async () => ({ S });", "export const low = S < 3 ? true : undefined;",
		"class A extends pulumi.ComponentResource { size = S; constructor() { super(\"my:index:A\", \"x\"); } }\nexport const all = [new A()];",
	} {
		run(inTypeScript, script, export, "6", "2")
	}
	for _, export := range []string{"const other = S;", "export function size() { return S; }", "export const size = pulumi.getStack() === \"dev\" ? S : 0;"} {
		run(inTypeScript, script, export, "2", "S")
	}
	const python = "import pulumi\nimport pulumi_aws as aws\nS = %s\nif pulumi.get_stack() == \"dev\":\n    aws.Thing(\"a\", size=%s)\n%s\n"
	run(inPython, python, `pulumi.export("size", S)`, "6", "2")
	run(inPython, python, `other = S`, "2", "S")
}
