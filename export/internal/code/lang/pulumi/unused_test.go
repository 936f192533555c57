package pulumi_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestNoNameIsLeftUnusedWhereTheCompilerForbidsIt(t *testing.T) {
	const (
		locals     = `{"compilerOptions": {"noUnusedLocals": true}}`
		parameters = `{"compilerOptions": {"noUnusedParameters": true}}`
		thing      = `new aws.Thing("a", { tags: { app: "shop", team } });`
		local      = `const team = "web"; ` + thing
		parameter  = `function f(team: string) { ` + thing + ` } f("web");`
	)
	for name, c := range map[string]struct {
		code, tsconfig string
		declined       bool
	}{
		"local":                     {local, locals, true},
		"import":                    {`import { team } from "./names"; ` + thing, locals, true},
		"variable of a loop":        {`for (const team of ["web"]) ` + thing, locals, true},
		"local with a namesake":     {local + ` export const f = (team: string) => team;`, locals, true},
		"parameter":                 {parameter, parameters, true},
		"option of a base":          {local, `{"extends": "./base"}`, true},
		"option that is turned off": {local, `{"extends": "./base", "compilerOptions": {"noUnusedLocals": false}}`, false},
		"local without its option":  {local, parameters, false},
		"parameter without its":     {parameter, locals, false},
		"local that is read again":  {local + ` console.log(team);`, locals, false},
		"exported local":            {"export " + local, locals, false},
		"name that was unused":      {`const spare = 1; export ` + local, locals, false},
	} {
		t.Run(name, func(t *testing.T) {
			editor := inTypeScript.Editor(t, map[string]string{
				inTypeScript.MainFile: "import * as aws from \"@pulumi/aws\";\n" + c.code + "\n",
				"names.ts":            `export const team = "web";`, "tsconfig.json": c.tsconfig, "base.json": locals,
			})
			after, outcomes := apply(t, editor, inTypeScript.Edit(t, `remove a tags.team was "web"`))
			got, why := after[inTypeScript.MainFile], fmt.Sprint(outcomes[0].Refusal)
			if c.declined && (len(after) > 0 || !strings.HasPrefix(why, "After the edit, team would be unused")) || !c.declined && !strings.Contains(got, `{ app: "shop" }`) {
				t.Errorf("got %q\n%s", why, got)
			}
		})
	}
}
