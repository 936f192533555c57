package cli_test

import (
	"os"
	"testing"
)

func TestTheProgramTellsAnEmptyBlockFromOneThatIsLeftOut(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	for _, test := range []struct {
		repetition, references string
		hasX                   bool
		exit                   int
	}{
		{`for_each = local.rows`, "local.rows", false, 3},
		{`for_each = local.rows`, "local.rows", true, 3},
		{`for_each = { x = local.rows.x }`, "local.rows", true, 0},
		{`for_each = { for k, v in var.rows : k => v if v > 5 }`, "var.rows", false, 0},
		{`for_each = { for k, v in var.rows : k => v if v > 1 }`, "var.rows", false, 3},
		{`for_each = data.acme_rows.all.rows`, "data.acme_rows.all", false, 0},
		{`for_each = terraform.workspace == "default" ? local.rows : {}`, "terraform.workspace", false, 0},
	} {
		t.Run(test.repetition, func(t *testing.T) {
			t.Chdir(t.TempDir())
			const unchanged = `","change":{"actions":["no-op"],"before":{},"after":{}}}`
			changes := `{"address":"acme_box.a` + unchanged
			if test.hasX {
				changes += `,{"address":"acme_box.b[\"x\"]` + unchanged
			}
			for name, text := range map[string]string{
				"main.tf": "variable \"rows\" {\n  default = {}\n}\nlocals {\n  rows = var.rows\n}\n" +
					"resource \"acme_box\" \"a\" {}\nresource \"acme_box\" \"b\" {\n  " + test.repetition + "\n}\n",
				"plan.json": `{"format_version":"1.2","variables":{"rows":{"value":{"x":1,"y":2}}},"resource_changes":[` + changes + `],
					"configuration":{"root_module":{"resources":[{"address":"acme_box.a","mode":"managed"},
					{"address":"acme_box.b","mode":"managed","for_each_expression":{"references":["` + test.references + `"]}}]}}}`,
			} {
				if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			wantExit(t, test.exit, "report plan.json --program . --fail-on update")
		})
	}
}
