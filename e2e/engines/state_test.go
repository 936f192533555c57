//go:build e2e

package engines

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStateRecordsFlagsForPulumi(t *testing.T) {
	notInQuickPart(t)
	withProject(t, "pulumi-runs/asg-defaults-after-import", recordFlags)
}

func TestStateRecordsFlagsForTerraform(t *testing.T) {
	withProject(t, databaseCase, recordFlags)
}

// recordFlags follows an export that edits the state. The flags then leave the plan with no apply.
func recordFlags(p *project) {
	flags := p.labelled(p.T, label.isHarmlessFlag)
	before := p.plan()
	for _, l := range flags {
		if !before.changes(l) {
			p.Fatalf("before any edit, %s does not differ", l)
		}
	}

	p.follow(p.exportSuggested(before, "--state", p.stateFile()))

	after := p.plan()
	p.wantSafe(after)
	for _, l := range flags {
		if after.changes(l) {
			p.Errorf("%s still differs", l)
		}
		if asked, got := before.value(l), after.value(l); !arrives(asked, got) {
			p.Errorf("%s was to be %v, and is now to be %v", l, asked, got)
		}
	}
}

func TestStateMovesToNewerProvider(t *testing.T) {
	withProject(t, acmeCase, func(p *project) {
		upgraded := p.read(filepath.Join(p.dir, "more/remedies/remedy-newer-provider-in-state.yaml"))
		p.write(filepath.Join(p.program, "Pulumi.yaml"), upgraded)
		p.wantAcmeVersion("1.0.0")

		p.follow(p.exportSuggested(p.plan(), "--state", p.stateFile()))

		p.wantAcmeVersion("1.1.0")
		after := p.plan()
		p.wantSafe(after)
		for _, name := range []string{"platform", "private", "web"} {
			if slices.Contains(after.pending(), name) {
				p.Errorf("%s still differs", name)
			}
		}
		p.apply()
		p.run("pulumi", "refresh", "--yes")
		p.run("pulumi", "preview", "--expect-no-changes")
	})
}

// wantAcmeVersion checks the provider that the backend's state names for each acme resource.
func (p *project) wantAcmeVersion(want string) {
	p.Helper()
	var state struct {
		Deployment struct {
			Resources []struct {
				URN, ID, Type, Provider string
				Inputs                  struct{ Version string }
			}
		}
	}
	p.decode(p.pullState(), &state)
	versions := map[string]string{}
	var got []string
	for _, resource := range state.Deployment.Resources { // providers come before their resources
		versions[resource.URN+"::"+resource.ID] = resource.Inputs.Version
		if strings.HasPrefix(resource.Type, "acme:") {
			got = append(got, versions[resource.Provider])
		}
	}
	if !slices.Equal(got, []string{want, want, want}) {
		p.Errorf("the acme resources are on the versions %q, want all three on %s", got, want)
	}
}

func TestAStackThatMovedOnKeepsItsState(t *testing.T) {
	withProject(t, acmeCase, func(p *project) {
		export := p.exportSuggested(p.plan(), "--state", p.stateFile())
		p.run("pulumi", "refresh", "--yes")
		movedOn := p.pullState()

		p.wantLine(p.try("bash", "-c", p.commandsOf(export)).stderr, "not the state that was edited")
		if p.pullState() != movedOn {
			p.Error("the commands replaced the state")
		}
	})
}
