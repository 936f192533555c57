package pulumi_test

import (
	"fmt"
	"testing"

	"example.com/settle/export/internal/code/codetest"
)

// A spread of a promise or an output has none of its members, so what it would give is lost.
func TestNoKeyIsLaidOverAPromiseOrOutput(t *testing.T) {
	const (
		typeScript = "import * as pulumi from \"@pulumi/pulumi\";\nimport * as aws from \"@pulumi/aws\";\n%s\nnew aws.Thing(\"a\", { tags: %s });\nnew aws.Thing(\"b\", { tags: %s });\n"
		python     = "import pulumi\nimport pulumi_aws as aws\n%s\naws.Thing(\"a\", tags=%s)\naws.Thing(\"b\", tags=%s)\n"
		tags       = `{ team: "web", tier: "1" }`
		function   = "async function f() { return " + tags + "; }"
		own        = `{ team: "web", tier: "2" }`
	)
	for name, c := range map[string]struct {
		language                  codetest.Language
		program, code, read, want string
	}{
		"function":            {inTypeScript, typeScript, function, "f()", own},
		"arrow":               {inTypeScript, typeScript, "const f = async () => (" + tags + ");", "f()", own},
		"method":              {inTypeScript, typeScript, "class C { static async f() { return " + tags + "; } }", "C.f()", own},
		"object's method":     {inTypeScript, typeScript, "const o = { async f() { return " + tags + "; } };", "o.f()", own},
		"through variable":    {inTypeScript, typeScript, function + "\nconst p = f();", "p", own},
		"awaited":             {inTypeScript, typeScript, function + "\nconst p = await f();", "p", `{ ...p, tier: "2" }`},
		"member of an output": {inTypeScript, typeScript, "const o = pulumi.output({ tags: " + tags + " });", "o.tags", own},
		"member of an apply":  {inTypeScript, typeScript, "const o = pulumi.output(1).apply(() => ({ in: { tags: " + tags + " } }));", "o.in.tags", own},
		"all":                 {inTypeScript, typeScript, "const o = pulumi.all(" + tags + ");", "o", own},
		"element of all":      {inTypeScript, typeScript, "const o = pulumi.all([" + tags + "]);", "o[0]", own},
		"item of an output":   {inPython, python, "o = pulumi.Output.from_input({\"tags\": {\"team\": \"web\", \"tier\": \"1\"}})", "o[\"tags\"]", `{"team": "web", "tier": "2"}`},
		"coroutine":           {inPython, python, "async def f():\n    return {\"team\": \"web\", \"tier\": \"1\"}", "f()", `{"team": "web", "tier": "2"}`},
	} {
		t.Run(name, func(t *testing.T) {
			file := c.language.MainFile
			editor := c.language.Editor(t, map[string]string{file: fmt.Sprintf(c.program, c.code, c.read, c.read)})
			after, outcomes := apply(t, editor, c.language.Edit(t, `set a tags.tier = "2" was "1"`))
			if got := after[file]; got != fmt.Sprintf(c.program, c.code, c.want, c.read) {
				t.Errorf("got %q\n%s", outcomes[0].Refusal, got)
			}
		})
	}
}
