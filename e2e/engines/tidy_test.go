//go:build e2e

package engines

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The provider reads all that it plans for these, so nothing but the import need be left.
var readWhole = regexp.MustCompile(`(?s)import \{\n  to = aws_(kms_key|kms_alias|dynamodb_table|ecr_repository|ecr_lifecycle_policy|sns_topic|route53_zone)\..*?\n\}\n`)

func TestTidyAndSolveLeaveOnlyImports(t *testing.T) {
	notInQuickPart(t)
	withProject(t, "terraform-runs/shop-generate-config", func(p *project) {
		imports := filepath.Join(p.program, "imports.tf")
		p.write(imports, strings.Join(readWhole.FindAllString(p.read(imports), -1), "\n"))
		check(p.T, os.Remove(filepath.Join(p.program, "generated.tf")))
		if p.try(p.command(), "plan", "-no-color", "-generate-config-out=generated.tf").code == 0 {
			p.Fatal("the generated code is valid as it is, so this proves little")
		}

		p.settle("tidy", "generated.tf", "--write")
		p.run(p.command(), "validate", "-no-color")
		p.wantLine(p.settle("solve", "--write"), "9 to import, 0 to add, 0 to change, 0 to destroy")
		code := p.read(filepath.Join(p.program, "generated.tf"))
		p.wantLine(code, "target_key_id", "aws_kms_key.orders_key.id")
		if strings.Contains(code, "ignore_changes") {
			p.Errorf("a property is no longer managed:\n%s", code)
		}
		p.wantLine(p.run(p.command(), "apply", "-auto-approve", "-no-color"), "9 imported, 0 added, 0 changed, 0 destroyed")
		p.wantNoWrites()
	})
}
