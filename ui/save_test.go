package ui

import (
	"errors"
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestQuitAsksOnlyAboutUnsavedWork(t *testing.T) {
	if st := open(t, shop()).press("esc"); st.quit || !st.press("q").quit {
		t.Fatal("esc must only go back, and q must quit")
	}
	st := open(t, shop()).press("enter", "q").sees("Save before quitting?", "plan.review.json")
	st.press("esc", "w").sees("Saved to plan.review.json.").lacks("unsaved")
	st.press("enter", "q", "w")
	if result := st.close(); !st.quit || !result.Saved || result.Journalled || st.store.saved.Verdict().Decided != 2 {
		t.Errorf("quit = %v, result = %+v", st.quit, result)
	}
}

func TestEveryChangeIsJournalled(t *testing.T) {
	st := open(t, shop())
	for _, step := range []struct {
		key     string
		decided int
	}{{"enter", 1}, {"s", 2}, {"u", 1}} {
		if got := st.press(step.key).store.journalled.Verdict().Decided; got != step.decided {
			t.Fatalf("after %s the journal has %d decisions", step.key, got)
		}
	}
	if st.press("q", "d").close(); st.store.journalled != nil {
		t.Error("discarded work is still in the journal")
	}
}

func TestInterruptKeepsWorkThatWasNotYetJournalled(t *testing.T) {
	st := open(t, shop()).hold().press("enter", "ctrl+c")
	if result := st.close(); !result.Journalled || st.store.journalled.Verdict().Decided != 1 {
		t.Errorf("result = %+v", result)
	}
}

func TestAnUnfinishedNoteIsJournalledBesideTheOneItEdits(t *testing.T) {
	for name, end := range map[string][]string{"an interrupt": {"ctrl+c"}, "a closed terminal": nil} {
		st := open(t, shop()).goTo("engine").press("s").goTo("engine").press("c", "agreed", "enter", "c", "ctrl+u", "but ask").press(end...)
		st.close()
		f := findingIn(t, st.store.journalled, "engine")
		if f.Decision.Note != "agreed" || len(f.Notes) != 1 || f.Notes[0].Text != "but ask" {
			t.Errorf("after %s the decision's note is %q, and the others are %+v", name, f.Decision.Note, f.Notes)
		}
	}
	if result := open(t, shop()).press("c", "ctrl+c").close(); result.Journalled {
		t.Error("an empty note was kept")
	}
}

func TestInterruptAsksIfThereIsNoJournal(t *testing.T) {
	st := open(t, shop())
	st.store.recordErr = errors.New("no space left on device")
	st.press("enter").sees("Save with w", "No space left on device")
	st.press("ctrl+c").sees("Save before quitting?")
}

func TestUnsavedWorkIsOfferedAtTheStart(t *testing.T) {
	recovery := func(o *Options) {
		o.Recovery = &Recovery{Findings: 1, Time: storyTime, Restore: func(session *model.Session) {
			findingIn(t, session, "engine").Decision = &model.Decision{Method: model.Suppress}
		}}
	}
	open(t, shop(), recovery).sees("Restore unsaved work?", "of this diff", "1 finding").press("enter").sees("1/5 decided", "unsaved")
	open(t, shop(), recovery, func(o *Options) { o.Recovery.OtherDiff = true }).sees("in the same file", "another diff")

	for key, kept := range map[string]bool{"d": false, "q": true, "ctrl+c": true} {
		st := open(t, shop(), recovery)
		earlier := shop()
		st.store.journalled = earlier
		if st.press(key).close(); (st.store.journalled == earlier) != kept {
			t.Errorf("after %s, kept is not %v", key, kept)
		}
	}
}

func TestSavingOverAChangedFileShowsTheMerge(t *testing.T) {
	st := open(t, shop())
	st.store.theirs = shop()
	findingIn(t, st.store.theirs, "engine").Decision = &model.Decision{Method: model.Suppress, Author: "support"}
	findingIn(t, st.store.theirs, "force_destroy").Decision = &model.Decision{Method: model.Accept, Author: "support"}
	st.press("enter", "q", "w").sees("1 disagreement to settle", "disputed").at("allocated_storage")
	if st.quit {
		t.Error("it quit with the merge unseen")
	}
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	st := open(t, shop())
	st.store.saveErr = errors.New("plan.review.json: read-only file system")
	st.press("enter").hold().press("w", "q", "d").release().sees("Saving failed", "read-only file system", "unsaved")
	st.press("esc", "W", "ctrl+u", "other.json", "enter").sees("Saved to other.json.")
	if st.quit || st.store.saved.Verdict().Decided != 1 {
		t.Error("keys typed ahead of the failure were obeyed")
	}
}

func TestKeysTypedDuringASaveFollowIt(t *testing.T) {
	if st := open(t, shop()).press("enter").hold().press("w", "q").sees("Saving…").release(); !st.quit {
		t.Errorf("it did not quit:\n%s", st.view())
	}
}

func TestASharedReviewIsDecidedButNotExported(t *testing.T) {
	session := shop()
	session.Shared = &model.Sharing{}
	open(t, session).sees("names are stand-ins").press("enter", "x").sees("1/5 decided", "send it back")
}

func TestNoticesAreShownWhole(t *testing.T) {
	notices := func(sentences ...string) func(*Options) { return func(o *Options) { o.Notices = sentences } }
	open(t, shop(), notices("old.json: 1 decision stale.")).sees("1 decision stale.", "enter suggested")
	open(t, shop(), notices(strings.Repeat("It is long. ", 30), "Export will fail.")).sees("Export will fail.").press("enter").sees("0/5 decided")
}
