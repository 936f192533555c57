//go:build e2e

package engines

import "testing"

const (
	cloudUnchanged   = "applying leaves the cloud as it is"
	exitVerifyFailed = 3
)

func TestVerifyWithTerraform(t *testing.T) {
	withProject(t, databaseCase, func(p *project) { verifySuggestions(p, "ledger", "skip_final_snapshot", cloudUnchanged) })
}

func TestVerifyWithOpenTofu(t *testing.T) {
	notInQuickPart(t)
	withProject(t, "terraform-runs/instance-eni-cli-import", func(p *project) {
		verifySuggestions(p, "reports", "user_data_replace_on_change", cloudUnchanged)
	})
}

func TestVerifyWithPulumi(t *testing.T) {
	withProject(t, acmeCase, func(p *project) {
		// settle has no facts on these providers, so it does not vouch for what their updates send.
		verifySuggestions(p, "platform", "waitForCapacityTimeout", "No change of the cloud is shown")
	})
}

// verifySuggestions verifies against the backend, and then against an edited copy of the state. Only
// the second ends the difference of the given harmless flag.
func verifySuggestions(p *project, resource, flag, verdict string) {
	diff, state := p.plan().file, p.stateFile()
	var ofCode, ofBoth string
	p.leavingAllUntouched(func() {
		ofCode = p.settle("verify", diff, "--suggested")
		ofBoth = p.settle("verify", diff, "--suggested", "--state", state)
	})
	for _, output := range []string{ofCode, ofBoth} {
		for _, l := range p.labelled(p.T, label.touchesCloud) {
			p.wantLine(output, "gone", l.resource(), l.Property)
		}
		p.wantLine(output, " 0 new", verdict)
	}
	p.wantLine(ofCode, "still there", resource, flag)
	p.wantLine(ofBoth, "gone", resource, flag)
}

func TestVerifyFailsOnNewReplacement(t *testing.T) {
	withProject(t, acmeCase, func(p *project) {
		diff := p.plan().file
		p.edit("Pulumi.yaml", "name: heron-web", "name: heron-renamed")
		p.leavingAllUntouched(func() {
			verified := p.try(*settleBinary, "verify", diff, "--suggested")
			if verified.code != exitVerifyFailed {
				p.Errorf("the exit code is %d, want %d", verified.code, exitVerifyFailed)
			}
			p.wantLine(verified.stdout, "new", "replace", "web", "name", "MORE DESTRUCTIVE")
		})
	})
}
