//go:build e2e

package engines

import (
	"fmt"
	"strings"
	"testing"
)

// TestFunctionsGiveWhatTheConsoleGives writes each expression of testdata/functions.txt as a property, and
// hands settle a plan with the value from `tofu console`. settle edits a property only if it gets that value too.
func TestFunctionsGiveWhatTheConsoleGives(t *testing.T) {
	isolated(t, noAccount, func() {
		p := &project{T: t, program: t.TempDir(), scratch: t.TempDir()}
		expressions := strings.Split(strings.TrimSpace(p.read("testdata/functions.txt")), "\n")
		p.write(p.program+"/rows.csv", "a,b\n1,\"x,y\"\n")
		p.write(p.program+"/say.tftpl", "%{ for w in words ~}\n${w}!\n%{ endfor ~}\n")
		var locals, resources strings.Builder
		for i, expression := range expressions {
			fmt.Fprintf(&locals, "  e%d = base64encode(jsonencode(%s))\n", i, expression)
			fmt.Fprintf(&resources, "resource \"acme_thing\" \"e%d\" {\n  size = \"${sha1(local.all.e%[1]d)}-1\"\n}\n", i)
		}
		p.write(p.program+"/main.tf", "locals {\n  all = {\n"+locals.String()+"  }\n}\n")
		console := p.run("bash", "-c", `echo 'jsonencode({for k, v in local.all : k => [sha1(v), base64decode(v)]})' | tofu console`)
		var text string
		var given map[string][2]string
		p.decode(strings.NewReplacer("$${", "${", "%%{", "%{").Replace(console), &text)
		p.decode(text, &given)

		var changes []string
		for name, value := range given {
			changes = append(changes, fmt.Sprintf(`{"address": "acme_thing.%s", "mode": "managed", "type": "acme_thing", "name": %[1]q,
				"change": {"actions": ["update"], "before": {"size": "%[2]s-2"}, "after": {"size": "%[2]s-1"}}}`, name, value[0]))
		}
		plan := p.save("plan.json", `{"format_version": "1.2", "resource_changes": [`+strings.Join(changes, ",")+`]}`)
		p.write(p.program+"/things.tf", resources.String())
		p.settle("export", plan, "--suggested", "--program", ".", "--write", "--out", p.scratch+"/out")
		edited := p.read(p.program + "/things.tf")
		for i, expression := range expressions {
			if !strings.Contains(edited, fmt.Sprintf(`e%d)}-2"`, i)) {
				t.Errorf("settle does not get %s from %s", given[fmt.Sprint("e", i)][1], expression)
			}
		}
	})
}
