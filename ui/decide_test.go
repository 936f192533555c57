package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
)

func TestFromOpeningToExport(t *testing.T) {
	dir, program := withProgram(t, shopProgram)
	st := open(t, shop(), program)
	st.sees("1 replace 1 blocks 1 update 2 state only", "0/5 decided", "Real change (2)", "> aws_db_instance.ledger engine")
	st.sees(`live "postgres"`, `planned "mysql"`, "disagree about engine", "A replacement loses the data.")
	st.sees("keep the live value (suggested) main.tf:2", `+ engine = "postgres"`)

	st.press("enter").sees("1/5 decided", "✓ keep live", "+ allocated_storage = 50")
	st.press("enter").sees("keep availability_zone (suggested)", `- availability_zone_id = "use1-az1"`)
	st.press("enter", "a", "a").sees("5/5 decided", "All are decided")

	st.press("x").sees("3 in the code", "2 accepted, with no effect", "code.patch", `+ engine = "postgres"`)
	st.press("enter").sees("✓ Exported")
	if patch := readFile(t, dir, "out", "code.patch"); !strings.Contains(patch, "+  allocated_storage = 50") {
		t.Errorf("code.patch:\n%s", patch)
	}
	if readFile(t, dir, "main.tf") != shopProgram {
		t.Error("the program changed although only a folder was asked for")
	}
}

func TestEditingInPlaceAsksFirst(t *testing.T) {
	dir, program := withProgram(t, shopProgram)
	st := open(t, shop(), program)
	st.press("enter", "x").sees("2 undecided, and will touch the cloud")
	st.press("i").sees("Edit 1 file in place?", "main.tf").press("enter", "esc")
	if readFile(t, dir, "main.tf") != shopProgram {
		t.Fatal("the program changed without a y")
	}
	st.press("x", "i", "y").sees("Edited the program")
	if got := readFile(t, dir, "main.tf"); got != strings.Replace(shopProgram, "mysql", "postgres", 1) {
		t.Errorf("main.tf:\n%s", got)
	}
}

func TestAChoiceWithAWarningTakesAnotherKey(t *testing.T) {
	st := open(t, shop())
	st.press("a").sees("The live resource is destroyed and made again.", "y choose anyway")
	st.press("a", "enter").sees("0/5 decided", "This choice has a warning")
	st.press("y").sees("1/5 decided", "✓ accept")
}

func TestAnEditThatCannotBeMadeSaysSoFirst(t *testing.T) {
	_, program := withProgram(t, `resource "aws_s3_bucket" "logs" {}`)
	st := open(t, shop(), program).sees("To be made by hand")
	st.press("E").sees("engine ! To be made by hand").press("esc")
	st.press("s").sees("To be made by hand", "ignore_changes", "0/5 decided")
	st.press("enter").sees("1/5 decided")
}

func TestATypedValueIsCheckedAndShownBeforeItIsChosen(t *testing.T) {
	session := shop()
	_, program := withProgram(t, shopProgram)
	st := open(t, session, program).goTo("storage")
	st.press("r", "j", "j", "j").sees("> type a value")
	st.press("enter").sees("Value: 50")
	st.press("ctrl+u", "plenty", "enter").sees("This property takes a number.", "Value: plenty")
	st.press("ctrl+u", "64", "enter").sees("> write 64", "+ allocated_storage = 64", "0/5 decided")
	st.press("enter", "k").sees("1/5 decided")
	d := findingIn(t, session, "allocated_storage").Decision
	if d.Method != model.SetValue || d.Value.Text() != "64" || d.Author != "customer" || !d.Time.Equal(storyTime) {
		t.Errorf("decision = %+v", d)
	}
}

func TestAnUnavailableChoiceSaysWhy(t *testing.T) {
	open(t, shop()).press("r", "G").sees("record it in the state (unavailable)", "pass --state FILE").
		press("enter", "y").sees("0/5 decided")
}

func TestPickingTheOtherSide(t *testing.T) {
	_, program := withProgram(t, shopProgram)
	st := open(t, shop(), program).goTo("zone")
	st.press("r", "G").sees("> keep availability_zone_id", `- availability_zone = "us-east-1a"`)
	st.press("enter").sees("1/5 decided")
}

func TestUndoAndRedo(t *testing.T) {
	st := open(t, shop())
	st.press("u").sees("nothing to undo")
	st.press("enter", "s").sees("2/5 decided", "unsaved")
	st.press("u").sees("1/5 decided", "Undid allocated_storage", "> aws_db_instance.ledger allocated_storage")
	st.press("u").sees("0/5 decided").lacks("unsaved")
	st.press("ctrl+r", "U").sees("2/5 decided", "✓ suppress")
	st.press("d").sees("1/5 decided")
}

func TestCapitalsDecideLikeFindingsAsOneStep(t *testing.T) {
	st := open(t, shop()).goTo("force_destroy")
	st.press("A").sees("2 findings: let it reach the state?", "apply_immediately", "0/5 decided")
	st.press("tab").sees("1 finding:", "only force_destroy").lacks("apply_immediately")
	st.press("tab", "enter").sees("2/5 decided")
	st.press("u").sees("0/5 decided")
	st.press("S").sees("It disarms the setting").press("enter").sees("0/5 decided")
	st.press("y").sees("2/5 decided")
}

func TestBulkLeavesOutWhatHasAnotherWarning(t *testing.T) {
	session := shop()
	invalid := realChange("iops", model.EffectUpdate, model.NumberValue("0"), model.NumberValue("0"))
	invalid.Cause = model.CauseInvalid
	session.Resources[2].Findings = append(session.Resources[2].Findings, invalid)
	open(t, session).goTo("storage").press("S").sees("1 finding:", "1 left undecided").press("enter")
	if invalid.Decision != nil {
		t.Error("a suppression that is known to fail was made unseen")
	}
}

func TestTakingAllSuggestionsKeepsToTheFilterAndToDecisionsMade(t *testing.T) {
	session := shop()
	st := open(t, session).press("s", "/", "ledger", "enter")
	st.press("E").sees("2 findings: take the suggestion?", "matching ledger")
	st.press("enter").sees("3/5 decided", "The filter hides 2 undecided findings")
	if got := findingIn(t, session, "engine").Decision.Method; got != model.Suppress {
		t.Errorf("engine is now %s", got)
	}
}

func TestFilterAndGrouping(t *testing.T) {
	st := open(t, shop()).resize(80, 50)
	st.press("/", "ephem !logs").sees("Ephemeral setting (1)", "apply_immediately").lacks("force_destroy", "Real change")
	st.press(" x9").sees("Nothing matches").press("esc").sees("Real change (2)")
	st.press("enter", "/", "decided", "enter").sees("Real change (1)").lacks("allocated_storage update")
	st.press("esc", "b").sees("aws_db_instance.ledger (3) > Real change engine", "aws_subnet.private (1)")
}

func TestNotes(t *testing.T) {
	session := shop()
	st := open(t, session)
	st.press("c", "Ask the owner", "enter").sees("engine*", "Ask the owner customer, 2026-03-04 12:00", "0/5 decided")
	st.press("enter", "k", "c", "Agreed", "enter").sees("Ask the owner", "Agreed")
	if f := findingIn(t, session, "engine"); len(f.Notes) != 1 || f.Decision.Note != "Agreed" {
		t.Errorf("notes = %v, decision = %+v", f.Notes, f.Decision)
	}
	st.press("u").lacks("Agreed")
}

func TestStaleAndDisputedDecisionsAreShownForAChoice(t *testing.T) {
	session := shop()
	engine, storage := findingIn(t, session, "engine"), findingIn(t, session, "allocated_storage")
	engine.Disputed = []model.Decision{
		{Method: model.KeepLive, Author: "customer"}, {Method: model.Suppress, Author: "support", Note: "Managed elsewhere"},
	}
	storage.Stale = &model.Decision{Method: model.SetValue, Value: model.NumberValue("30"), Author: "support"}
	st := open(t, session).sees("disputed", "stale", "Disputed: stop managing it support", "Managed elsewhere")
	st.press("E").sees("3 findings", "2 left undecided").press("esc")
	st.press("enter").sees("0/5 decided").press("j", "enter").sees("Stale, decided on another diff: write 30")
	st.press("enter", "enter").sees("2/5 decided").lacks("disputed", "stale")
	if engine.Decision.Method != model.Suppress || engine.Disputed != nil || storage.Decision.Value.Text() != "30" || storage.Stale != nil {
		t.Errorf("engine = %+v, storage = %+v", engine, storage)
	}
}

func TestAGuessIsShownAsAGuess(t *testing.T) {
	session := shop()
	findingIn(t, session, "force_destroy").Evidence = model.EvidenceGuess
	open(t, session).goTo("guess").sees("force_destroy state only?", "a guess")
}

func TestTabShowsEverything(t *testing.T) {
	st := open(t, shop()).sees("tab shows more")
	st.press("tab").sees("Knock-on (2), only because of the replacement: arn, endpoint").press("G").sees("pass --state FILE")
	st.press("esc").sees("Real change (2)")
}

func TestWarningsComeFirstAndStayInSight(t *testing.T) {
	session := shop()
	session.Warnings = []model.Warning{{Effect: model.EffectUpdate, Message: "The text is cut off.", Command: "tofu show -json plan"}}
	st := open(t, session).sees("! 1 warning", "> ! The text is cut off.", "tofu show -json plan")
	st.press("a").sees("nothing to decide here")
	st.press("/", "logs", "enter").sees("! 1 warning").press("!").sees("> ! The text is cut off.")
	st.press("x").sees("1 with a warning")
}

func TestOnlyACleanDiffIsCalledClean(t *testing.T) {
	imported := resource("aws_vpc", "main")
	imported.Action, imported.Importing = model.ActionNone, true
	session := &model.Session{Tool: model.Terraform, Resources: []*model.Resource{imported}}
	open(t, session).sees("✓ Clean.", "imports 1 resource").press("enter", "a", "r", "A", "n", "tab", "j", "y", "t", "E", "esc")

	for _, action := range []model.Action{model.ActionUpdate, model.ActionDelete, model.ActionReplace, model.ActionCreate} {
		imported.Action = action
		open(t, session).sees("Not clean: 1 warning", "plans to "+string(action)).lacks("✓")
	}
}

func TestPastedTextDecidesNothing(t *testing.T) {
	st := open(t, shop())
	st.deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("s"), Paste: true})
	st.sees("0/5 decided")
}

func TestSavingADecisionAsATeamRule(t *testing.T) {
	var saved []string
	st := open(t, shop(), func(o *Options) {
		o.RulesFile = ".settle.yaml"
		o.SaveRule = func(r *model.Resource, f *model.Finding) error {
			saved = append(saved, r.Type+" "+f.Title()+" "+string(f.Decision.Method))
			return nil
		}
	})
	st.press("T").sees("Decide it first")
	st.press("s", "k", "T").sees("engine of every aws_db_instance", ".settle.yaml").press("y").sees("Added the rule")
	if len(saved) != 1 || saved[0] != "aws_db_instance engine suppress" {
		t.Errorf("saved %q", saved)
	}
}

func TestHarmlessFindingsNeverLieBetweenGraverOnes(t *testing.T) {
	session := shop()
	findingIn(t, session, "engine").Class = model.EphemeralSetting
	open(t, session).resize(240, 24).sees("Ephemeral setting, state only (2)").
		press("j", "j").sees("> aws_db_instance.ledger allocated_storage")
}

func TestALargeValueIsWorkedOutWhileTheKeysStayFree(t *testing.T) {
	large := realChange("user_data", model.EffectUpdate, model.StringValue(strings.Repeat("word ", 20_000)), model.NullValue())
	small := realChange("size", model.EffectUpdate, model.NumberValue("2"), model.NumberValue("1"))
	st := open(t, &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("acme_server", "a", small, large)}})
	st.hold().press("G").sees("disagree about user_data", "being worked out").press("enter").sees("0/2 decided")
	st.press("g", "enter").sees("1/2 decided")
	st.release().sees("(suggested)").press("enter").sees("2/2 decided")
}
