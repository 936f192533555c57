package cli

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"example.com/settle/internal/app/engine"
	"example.com/settle/model"
	"example.com/settle/ui"
)

func reviewOf(addressesAndProperties ...string) *model.Session {
	session := &model.Session{Tool: model.Terraform}
	for _, entry := range addressesAndProperties {
		words := strings.Fields(entry)
		resource := &model.Resource{Address: words[0], Action: model.ActionUpdate}
		for _, name := range words[1:] {
			resource.Findings = append(resource.Findings, &model.Finding{
				Properties: []model.Property{{Path: model.Path{}.Name(name)}}, Class: model.RealChange, Effect: model.EffectUpdate,
			})
		}
		session.Resources = append(session.Resources, resource)
	}
	return session
}

func TestWhatVerifyingRevealsJoinsTheReview(t *testing.T) {
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	session := reviewOf("a.x zone")
	keeper := newKeeper(&loaded{session: session}, filepath.Join(t.TempDir(), "review.json"))
	zone := session.Resources[0].Findings[0]
	zone.Decision = &model.Decision{Method: model.Suppress}

	shown := screenVerification(session, &engine.Verification{Session: reviewOf("a.x size", "a.y tags"), Results: []engine.Result{
		{Address: "a.x", Title: "zone", Finding: zone, Status: engine.Gone},
		{Address: "a.x", Title: "size", Status: engine.New},
		{Address: "a.y", Title: "tags", Status: engine.New},
		{Address: "a.z", Title: "(delete)", Status: engine.New, Effect: model.EffectReplace, Worse: true},
	}})
	want := map[string]ui.Outcome{"zone": ui.Gone, "size": ui.New, "tags": ui.New}
	for _, finding := range shown.Session.Findings() {
		if got := shown.Outcomes[finding]; got != want[finding.Title()] {
			t.Errorf("%s: outcome %d", finding.Title(), got)
		}
	}
	if v := shown.Session.Verdict(); v.Findings != 3 || v.Decided != 1 || session.Verdict().Findings != 1 {
		t.Errorf("the review is now %+v, and the one verified %+v", v, session.Verdict())
	}
	if !shown.Failed || len(shown.Notes) != 1 || !strings.Contains(shown.Notes[0], "a.z (delete)") {
		t.Errorf("failed = %v, notes = %q", shown.Failed, shown.Notes)
	}

	// The next start opens the first diff. It gets the work on that, and the rest as notes.
	shown.Session.Resources[1].Findings[0].Decision = &model.Decision{Method: model.Accept}
	if err := keeper.Journal(shown.Session); err != nil {
		t.Fatal(err)
	}
	keeper.close()
	again := reviewOf("a.x zone")
	next := newKeeper(&loaded{session: again}, "")
	defer next.close()
	recovery, err := next.recovery()
	if err != nil || recovery == nil || recovery.Findings != 2 {
		t.Fatalf("recovery = %+v, %v", recovery, err)
	}
	if recovery.Restore(again); again.Verdict().Decided != 1 || len(again.Retired) != 1 {
		t.Errorf("restored %+v", again)
	}
}

func TestEveryCommandsHelpHasExamples(t *testing.T) {
	var check func(*cobra.Command)
	check = func(command *cobra.Command) {
		if !strings.Contains(command.Example, "settle") {
			t.Errorf("%s has no example", command.CommandPath())
		}
		for _, sub := range command.Commands() {
			check(sub)
		}
	}
	check((&app{}).rootCommand())
}

func TestThemeNamesAreCompleted(t *testing.T) {
	var out, complaints bytes.Buffer
	if code := Main([]string{"__complete", "--theme", ""}, nil, &out, &complaints); code != exitDone || !strings.Contains(out.String(), "high-contrast\n") {
		t.Errorf("exit %d: %s%s", code, &out, &complaints)
	}
}

func TestAChangeOfAnotherStackIsNotCalledDestructive(t *testing.T) {
	v := &engine.Verification{Results: []engine.Result{
		{Address: "stack prod", Title: "the output days", Status: engine.New, Effect: model.EffectNone, Worse: true, Elsewhere: true},
	}}
	shown := screenVerification(reviewOf("a.x zone"), v)
	for _, text := range []string{verificationText(v), shown.Verdict, strings.Join(shown.Notes, " ")} {
		if text = strings.ToLower(text); strings.Contains(text, "destructive") || !strings.Contains(text, "another stack") {
			t.Errorf("it says %q", text)
		}
	}
}
