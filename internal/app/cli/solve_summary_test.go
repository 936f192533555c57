package cli

import (
	"context"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/app/solve"
	"example.com/settle/model"
)

func TestAnEditThatLeavesItsDifferenceIsNotListedAsSettled(t *testing.T) {
	finding := func(name string) *model.Finding {
		return &model.Finding{Effect: model.EffectUpdate, Properties: []model.Property{{Path: model.Path{}.Name(name)}}}
	}
	resource := &model.Resource{Address: "t.a", Findings: []*model.Finding{finding("size")}}
	made := []export.Entry{{Resource: resource, Finding: finding("size")}, {Resource: resource, Finding: finding("days")}}
	for _, decision := range []*model.Decision{nil, {Method: model.KeepLive}} {
		resource.Findings[0].Decision = decision
		gone, open := byOutcome(made, &model.Session{Resources: []*model.Resource{resource}})
		if len(gone) != 1 || gone[0].Finding.Title() != "days" || len(open) != 1 {
			t.Errorf("gone %v, open %v", gone, open)
		}
	}
	resource.Findings[0].Decision = &model.Decision{Method: model.Accept}
	last := &model.Session{Resources: []*model.Resource{resource}}
	accepted, _ := leftLines(last)
	if gone, open := byOutcome(made, last); len(gone) != 1 || len(open) != 0 || len(accepted) != 1 {
		t.Errorf("with a typed value: gone %v, open %v, accepted %v", gone, open, accepted)
	}
}

func TestAStateThatTheBackendDidNotConfirmSettlesNothing(t *testing.T) {
	for unconfirmed, want := range map[bool]string{false: "Settled:", true: "Not confirmed:"} {
		result := &solve.Result{Bundle: &export.Bundle{}, Last: &model.Session{}, Run: &engine.Run{Unconfirmed: unconfirmed}}
		if got := solveVerdict(result); result.Settled() == unconfirmed || !strings.HasPrefix(got, want) {
			t.Errorf("settled: %v; the verdict is %q, want %q", result.Settled(), got, want)
		}
		if got := verificationText(&engine.Verification{Session: result.Last, Unconfirmed: unconfirmed}); strings.Contains(got, "leaves the cloud") == unconfirmed {
			t.Errorf("unconfirmed: %v; verify says %q", unconfirmed, got)
		}
	}
}

func TestARunThatStopsInItsFirstRoundExportsNothing(t *testing.T) {
	if err := stoppedWithNothing(&solve.Result{Stopped: context.Canceled}); err == nil || !strings.Contains(err.Error(), "nothing was written") {
		t.Errorf("got %v", err)
	}
	for _, result := range []*solve.Result{{}, {Stopped: context.Canceled, Steps: []*model.Session{{}}}} {
		if err := stoppedWithNothing(result); err != nil {
			t.Errorf("%+v is not exported: %v", result, err)
		}
	}
}

func TestAStaleDecisionIsToldOfTruly(t *testing.T) {
	c := newCustomer(t)
	l := c.load(c.plan)
	for _, f := range l.session.Findings() {
		f.Stale = &model.Decision{Method: model.Accept}
	}
	bundle, err := l.workspace.Bundle(l.session)
	if err != nil {
		t.Fatal(err)
	}
	if got := exportSummary(l.session, bundle, exportOptions{}); strings.Contains(got, "--suggested") || !strings.Contains(got, "stale or disputed") {
		t.Error(got)
	}
	if got := whyUndecided(findingAt(l.session, 0)); !strings.Contains(got, "another live object") {
		t.Error(got)
	}
}

func TestTheVerdictNamesWhatWasPlanned(t *testing.T) {
	for want, last := range map[string]*model.Session{
		"plans: 0. Stack: prod.":     {Stack: "prod"},
		"plans: 0. Workspace: prod.": {Run: model.Run{Workspace: "prod"}},
		"plans: 0.":                  {Run: model.Run{Workspace: "default"}},
	} {
		if got := solveVerdict(&solve.Result{Bundle: &export.Bundle{}, Last: last}); !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
