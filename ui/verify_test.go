package ui

import (
	"context"
	"errors"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func verifier(verify func(context.Context, *model.Session, func(string)) (*Verification, error)) func(*Options) {
	return func(o *Options) {
		o.Verify = func(ctx context.Context, session *model.Session, _ *export.Workspace, progress func(string)) (*Verification, error) {
			return verify(ctx, session, progress)
		}
	}
}

func TestVerifyMarksFindingsAndKeepsDecisions(t *testing.T) {
	var st *story
	st = open(t, shop(), verifier(func(_ context.Context, session *model.Session, progress func(string)) (*Verification, error) {
		progress("Running tofu plan")
		st.readInbox()
		st.sees("Verifying", "Running tofu plan", "esc cancel")
		next, added := session.Clone(), realChange("port", model.EffectUpdate, model.NumberValue("5432"), model.NumberValue("3306"))
		next.Resources[2].Findings = append(next.Resources[2].Findings, added)
		return &Verification{Session: next, Verdict: "It would still touch the cloud.", Outcomes: map[*model.Finding]Outcome{
			findingIn(t, next, "engine"): Gone, findingIn(t, next, "allocated_storage"): StillThere, added: New,
		}}, nil
	}))
	st.press("enter", "v").sees("1 gone, 1 still there, 1 new", "It would still touch the cloud.", "Not checked (3)")
	st.press("esc").resize(100, 40).sees("1/6 decided", "unsaved", "by hand gone", "update still", "3306 update new")
	st.press("g", "s").lacks("gone")
}

func TestVerifyCanBeCancelled(t *testing.T) {
	st := open(t, shop(), verifier(func(ctx context.Context, _ *model.Session, _ func(string)) (*Verification, error) {
		if ctx.Err() == nil {
			t.Error("the engine was not stopped")
		}
		return nil, ctx.Err()
	}))
	st.hold().press("v", "s", "esc").sees("Stopping").release().sees("Cancelled.", "0/5 decided")
}

func TestVerifyExplainsWhyItCannot(t *testing.T) {
	open(t, shop()).press("v").sees("pass --program DIR")
	open(t, shop(), verifier(func(context.Context, *model.Session, func(string)) (*Verification, error) {
		return nil, errors.New("tofu is not on the PATH")
	})).press("v").sees("Could not verify", "tofu is not on the PATH")
}

func TestProbingIsOfferedAndNeverRunUnasked(t *testing.T) {
	runs := 0
	st := open(t, shop(), func(o *Options) {
		o.FindProbe = func() *Probe {
			return &Probe{Offer: "Run: settle probe acme", Run: func(_ context.Context, session *model.Session, _ func(string)) (*model.Session, error) {
				runs++
				probed := session.Clone()
				findingIn(t, probed, "allocated_storage").Effect = model.EffectNone
				return probed, nil
			}}
		}
	})
	if st.sees("p probes unknown types").press("p").sees("settle probe acme").press("enter", "esc"); runs != 0 {
		t.Fatal("it ran without a y")
	}
	st.press("p", "y").sees("1 blocks, 3 state only").lacks("p probes")
}

func TestSolvingDecidesAndLeavesTheWorkUnsaved(t *testing.T) {
	session := shop()
	st := open(t, session, func(o *Options) {
		o.Solve = func(_ context.Context, own *model.Session, _ *export.Workspace, _ func(string)) (*Verification, error) {
			storage := findingIn(t, own, "allocated_storage")
			storage.Decision = &model.Decision{Method: model.KeepLive}
			return &Verification{Session: own, Verdict: "One round.", Outcomes: map[*model.Finding]Outcome{storage: Gone}}, nil
		}
	})
	st.press("s", "w", "V").sees("Nothing is applied").press("y").sees("1 gone", "One round.").press("esc").sees("2/5 decided", "unsaved")
	if st.store.journalled.Verdict().Decided != 2 {
		t.Error("the journal lacks what solving decided")
	}
}
