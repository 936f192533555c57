//go:build e2e

package engines

import (
	"io/fs"
	"os"
	"reflect"
	"testing"

	"example.com/settle/model"
)

// quickCases span both tools, refused plans and replacements, and have no slow resource.
var quickCases = []string{
	"pulumi-runs/default-not-read-import-option",
	acmeCase,
	"terraform-runs/asg-import-block",
	"terraform-runs/subnet-generate-config",
}

// TestRoundTrip makes the suggested edits once, and lets the engine judge them.
func TestRoundTrip(t *testing.T) {
	names := quickCases
	if !testing.Short() {
		names = must(fs.Glob(os.DirFS(casesDir), "*-runs/*"))(t)
	}
	if len(names) == 0 {
		t.Fatalf("%s has no recorded runs", casesDir)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { withProject(t, name, roundTrip) })
	}
}

func roundTrip(p *project) {
	before := p.plan()
	p.requireAsLabelled(before)
	p.exportSuggested(before, "--write")

	after := p.plan()
	p.wantSafe(after)
	for _, l := range p.Labels {
		if asked, got := before.value(l), after.value(l); l.isHarmlessFlag() && l.Unsettled == "" && !arrives(asked, got) {
			p.Errorf("%s was to be %v, and is now to be %v", l, asked, got)
		}
	}
	if p.Failed() {
		return
	}

	if before.failed && p.Tool == "terraform" {
		// The errors hid all other differences, so these get their one round now.
		p.exportSuggested(after, "--write")
		p.wantSafe(p.plan())
	}

	p.apply()
	p.wantNoWrites(p.Restated...)
	if last := p.plan(); last.failed || len(last.pending()) > 0 {
		p.Errorf("after applying, the plan is not empty (failed: %t): %v", last.failed, last.pending())
	}
}

// requireAsLabelled checks that the lab reproduces the harm that the case records.
func (p *project) requireAsLabelled(unedited plan) {
	p.Helper()
	for _, l := range p.Labels {
		if !unedited.failed && (l.Effect == model.EffectBlocks || l.touchesCloud() && !unedited.changes(l)) {
			p.Fatalf("before any edit, %s does not have its labelled effect, %s", l, l.Effect)
		}
	}
}

// wantSafe checks that a plan succeeds, destroys nothing, and changes nothing labelled as reaching the cloud.
func (p *project) wantSafe(edited plan) {
	p.Helper()
	if edited.failed {
		p.Fatal("the plan fails after the edits")
	}
	for key, resource := range edited.resources {
		if resource.destroyed {
			p.Errorf("%s is replaced or deleted", key)
		}
	}
	for _, l := range p.Labels {
		if _, ok := edited.resources[l.resource()]; !ok {
			p.Errorf("%s is not in the plan", l.resource())
		}
		if l.touchesCloud() && l.Unsettled == "" && edited.changes(l) {
			p.Errorf("%s still changes", l)
		}
	}
}

// arrives reports whether a flag keeps the value that was asked for. Providers read unset as false or 0.
func arrives(asked, got any) bool {
	return asked == nil || reflect.DeepEqual(asked, got) || got == nil && reflect.ValueOf(asked).IsZero()
}
