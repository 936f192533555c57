package ui

import (
	"strconv"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
)

func TestFromOpeningToExport(t *testing.T) {
	dir, program := withProgram(t, shopProgram)
	st := open(t, shop(), program)
	st.sees("now: 1 replace, 1 blocks, 1 update, 2 state only", "0/5 decided", "Real change (2)").at(`ledger engine "postgres" → "mysql" replace`)
	st.sees(`to turn "postgres" into "mysql"`, "A replacement loses the data.", `keep "postgres" (suggested) main.tf:2`, `+ engine = "postgres"`)

	st.press("enter").sees("1/5 decided", ": 1 blocks, 1 update", "✓ rewritten", "+ allocated_storage = 50", "a let it become 20")
	st.press("enter").sees("keep availability_zone (suggested)", `- availability_zone_id = "use1-az1"`)
	st.press("P").sees("The patch so far", `+ engine = "postgres"`, "+ allocated_storage = 50").lacks("- availability_zone_id").press("esc")
	st.press("enter", "a").sees("5/5 decided", "All are decided", "with your decisions: 2 state only")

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
	st.press("y").sees("1/5 decided", "! accepted", "as decided: 1 replace").lacks("✓")
}

func TestAByHandFindingIsNeverShownAsDone(t *testing.T) {
	_, program := withProgram(t, `resource "aws_s3_bucket" "logs" {}`)
	st := open(t, shop(), program).sees(`keep "postgres" (suggested) by hand`, "! By hand:", `+ engine = "postgres"`)
	st.press("enter").sees("Left to do by hand", "as decided: 1 blocks, 1 update, 1 by hand").lacks("✓")
	st.press("k").at("engine", "by hand").lacks("✓")
	st.press("j", "s").sees("! By hand:", "ignore_changes", "1/5 decided").press("enter").sees("2 by hand")
	st.press("E").sees("availability_zone_id ! By hand:")
	st.hold().press("enter").release().sees("3 edits to make by hand").press("P").sees("It is empty.", "By hand", "ledger engine")
	st.press("esc", "/", "by-hand", "enter").lacks("Ephemeral", "✓").press("x").sees("3 to be made by hand")
}

func TestAnEditIsNotDoneBeforeItWasTried(t *testing.T) {
	_, program := withProgram(t, shopProgram)
	st := open(t, shop(), program).press("j", "S").sees("1 finding: suppress?")
	st.hold().press("enter").sees("checking…", "1 being checked").lacks("✓").release().sees("✓ ignored")
}

func TestWithoutAProgramEveryEditIsByHand(t *testing.T) {
	open(t, shop()).sees("by hand, or pass --program").press("E", "enter").sees("with your decisions: 3 by hand").lacks("✓ rewritten")
}

func TestFindingsThatChangeOnlyTheStateFold(t *testing.T) {
	session := shop()
	st := open(t, session).press("G").at("▸ 2 that change only the state", "state only")
	st.sees("Applying changes only the state.", "For 1 of them, the resource is being replaced anyway", "force_destroy null → false logs")
	st.press("l", "j").at("logs force_destroy null → false").press("s", "y").at("apply_immediately")
	st.press("h").at("▸ 2 that", "1 of 2").press("enter").sees("2/5 decided")
	if got := findingIn(t, session, "force_destroy").Decision.Method; got != model.Suppress {
		t.Errorf("deciding the row overruled a decision of its own: %s", got)
	}
	st.press("G", "d").sees("0/5 decided").press("u").sees("2/5 decided")
}

func TestWhetherAWriteIsSentIsSaidInPlainWords(t *testing.T) {
	for call, words := range map[model.Call][]string{
		model.CallSilent:   {"false state only ─", "Applying changes only the state."},
		model.CallRestates: {"false resends", "resends the live values"},
		model.CallUnknown:  {"false state only?", "only the state, as far as known"},
	} {
		f := neverRead("force_destroy")
		f.Call = call
		open(t, &model.Session{Tool: model.Terraform, Resources: []*model.Resource{resource("aws_s3_bucket", "logs", f)}}).sees(words...)
	}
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
	st.press("u").sees("1/5 decided", "Undid allocated_storage").at("allocated_storage")
	st.press("u").sees("0/5 decided").lacks("unsaved")
	st.press("ctrl+r", "U").sees("2/5 decided").at("allocated_storage", "by hand")
	st.press("d").sees("1/5 decided")
}

func TestCapitalsDecideLikeFindingsAsOneStep(t *testing.T) {
	st := open(t, shop()).goTo("force_destroy")
	st.press("A").sees("2 findings: accept?", "apply_immediately", "0/5 decided")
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
	st.press("enter", "/", "decided", "enter").sees("Real change (1)").lacks("allocated_storage")
	st.press("esc", "b").sees("aws_db_instance.ledger (3) > real engine", "aws_subnet.private (1)")
}

func TestGroupingByModuleAndFile(t *testing.T) {
	session := shop()
	session.Resources[0].Address = `module.app["eu"].aws_s3_bucket.logs`
	_, program := withProgram(t, shopProgram)
	st := open(t, session, program).resize(80, 50)
	st.press("b", "b").sees("Root module (4)", `module.app["eu"] (1)`).at("engine")
	st.press("b").sees("main.tf (3)").at("engine").press("b").sees("Real change (2)")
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

func TestANoteOutlastsItsDecision(t *testing.T) {
	old := model.Decision{Method: model.Suppress, Author: "support", Note: "Managed elsewhere"}
	for name, mark := range map[string]func(*model.Finding){
		"standing": func(f *model.Finding) { f.Decision = &old },
		"stale":    func(f *model.Finding) { f.Stale = &old },
		"disputed": func(f *model.Finding) { f.SetDisputed([]model.Decision{{Method: model.KeepLive}, old}) },
	} {
		for _, keys := range [][]string{{"d"}, {"a", "y"}} {
			session := shop()
			engine := findingIn(t, session, "engine")
			mark(engine)
			st := open(t, session).press("/", "engine", "enter").press(keys...)
			if len(engine.Notes) != 1 || !engine.Notes[0].Same(old.AsNote()) {
				t.Errorf("%s, after %v: notes = %v", name, keys, engine.Notes)
			}
			if st.press("u"); len(engine.Notes) > 0 {
				t.Errorf("%s, after undoing %v: notes = %v", name, keys, engine.Notes)
			}
		}
	}
}

func TestStaleAndDisputedDecisionsAreShownForAChoice(t *testing.T) {
	session := shop()
	engine, storage := findingIn(t, session, "engine"), findingIn(t, session, "allocated_storage")
	engine.SetDisputed([]model.Decision{
		{Method: model.KeepLive, Author: "customer"}, {Method: model.Suppress, Author: "support", Note: "Managed elsewhere"},
	})
	storage.Stale = &model.Decision{Method: model.SetValue, Value: model.NumberValue("30"), Author: "support"}
	st := open(t, session).sees("disputed", "stale", "Disputed: stop managing it support", "Managed elsewhere")
	st.press("E").sees("3 findings", "2 left undecided").press("esc")
	st.press("enter").sees("0/5 decided").press("j", "enter").sees("Stale, decided on another diff: write 30")
	st.press("enter", "enter").sees("2/5 decided").lacks("disputed", "stale")
	if engine.Decision.Method != model.Suppress || engine.Disputed() != nil || storage.Decision.Value.Text() != "30" || storage.Stale != nil {
		t.Errorf("engine = %+v, storage = %+v", engine, storage)
	}
}

func TestAGuessIsShownAsAGuess(t *testing.T) {
	session := shop()
	findingIn(t, session, "force_destroy").Evidence = model.EvidenceGuess
	open(t, session).goTo("guess").at("force_destroy", "state only?").sees("This is a guess.", "(suggested, on a guess)")
}

func TestTheEvidenceIsAKeyAway(t *testing.T) {
	st := open(t, shop()).sees("tab shows more").lacks("disagree about engine", "endpoint")
	st.press("tab").sees("disagree about engine", "only because of the replacement: arn, endpoint")
	st.press("G").sees("pass --state FILE", "Real change, by what the input shows.")
	st.press("esc").sees("Real change (2)")
}

func TestWarningsStayInSightButTheGravestFindingComesFirst(t *testing.T) {
	session := shop()
	session.Warnings = []model.Warning{{Effect: model.EffectUpdate, Message: "The text is cut off.", Command: "tofu show -json plan"}}
	st := open(t, session).sees("! 1 warning The text is cut off.").at("engine")
	st.press("/", "logs", "enter").sees("! 1 warning").press("!").at("! The text is cut off.").sees("tofu show -json plan")
	st.press("a").sees("nothing to decide here")
	st.press("E", "enter", "x").sees("1 with a warning")

	session.Resources, session.Warnings[0].Effect = session.Resources[:1], model.EffectReplace
	open(t, session).at("! The text is cut off.")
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

func TestKeysWaitForAnEditOnlyIfTheyNeedIt(t *testing.T) {
	_, program := withProgram(t, shopProgram)
	st := open(t, shop(), program).hold().press("j").at("allocated_storage").sees("from 50 to 20").lacks("(suggested)")
	st.press("j", "k", "enter", "enter").sees("Working out the edit", "0/5 decided")
	st.release().sees("2/5 decided").at("2 that change only the state")
}

func TestInALargeReviewOtherEditsAreTriedWhenAskedFor(t *testing.T) {
	session := shop()
	for i := range largeReview {
		session.Resources = append(session.Resources, &model.Resource{Address: "acme_box.b" + strconv.Itoa(i), Action: model.ActionNone})
	}
	_, program := withProgram(t, shopProgram)
	st := open(t, session, program).resize(80, 50).sees(`+ engine = "postgres"`, "s stop managing it").lacks("ignore_changes")
	st.press("a").sees("y choose anyway").press("j").sees("ignore_changes = [engine]").press("enter").sees("✓ ignored")
}

func TestAFoldHidesNoWarningAboutItsResources(t *testing.T) {
	session := shop()
	session.Warnings = []model.Warning{
		{Effect: model.EffectUpdate, Message: "The text is cut off."},
		{Address: "aws_s3_bucket.logs", Effect: model.EffectUpdate, Message: "Its Update may send more."},
	}
	open(t, session).press("jjj").at("2 that change only the state").sees("anyway. ! Its Update may send more.")
}

func TestANoteThatWouldLoseWordsCanBeReworded(t *testing.T) {
	for want, keys := range map[string][]string{
		"password: (secret)":    {"enter"},
		"Jane accepts the risk": {"ctrl+u", "Jane accepts the risk", "enter"},
	} {
		session := shop()
		st := open(t, session).press("c", "password: accepted risk", "enter").sees("may hold a secret", "as: password: (secret)")
		if notes := findingIn(t, session, "engine").Notes; len(notes) > 0 {
			t.Errorf("saved %v unasked", notes)
		}
		st.press(keys...)
		if notes := findingIn(t, session, "engine").Notes; len(notes) != 1 || notes[0].Text != want {
			t.Errorf("notes = %v, want %q", notes, want)
		}
	}
}
