//go:build e2e

package engines

import (
	"strings"
	"testing"
)

func TestNoInputPreviewsPulumiProject(t *testing.T) {
	withProject(t, acmeCase, previewItself)
}

func TestNoInputPlansOpenTofuProject(t *testing.T) {
	notInQuickPart(t)
	withProject(t, "terraform-runs/asg-import-block", previewItself)
}

func previewItself(p *project) {
	p.leavingAllUntouched(func() {
		report := p.settle()
		for _, l := range p.labelled(p.T, label.touchesCloud) {
			p.wantLine(report, l.Name)
			p.wantLine(report, l.Property)
		}
	})
}

func TestBinaryPlanReadsAsItsJSON(t *testing.T) {
	notInQuickPart(t)
	for command, name := range map[string]string{"terraform": databaseCase, "tofu": "terraform-runs/iam-s3-sg-import-block"} {
		t.Run(command, func(t *testing.T) {
			withProject(t, name, func(p *project) {
				want := p.reportedFindings(p.plan().file)
				for _, l := range p.labelled(t, label.touchesCloud) {
					p.wantLine(want, l.Address, l.Property, l.Effect.String())
				}
				if got := p.reportedFindings(p.engine.(terraform).binaryPlan()); got != want {
					t.Errorf("the binary plan gives\n%s\nand its JSON\n%s", got, want)
				}
			})
		})
	}
}

// reportedFindings returns a line for each finding in an input.
func (p *project) reportedFindings(input string) string {
	p.Helper()
	var report struct {
		Resources []struct {
			Address  string
			Findings []struct{ Path, Class, Effect, Reason string }
		}
	}
	p.decode(p.settle("report", input, "--format", "json"), &report)
	var lines []string
	for _, resource := range report.Resources {
		for _, f := range resource.Findings {
			lines = append(lines, strings.Join([]string{resource.Address, f.Path, f.Class, f.Effect, f.Reason}, " "))
		}
	}
	return strings.Join(lines, "\n")
}
