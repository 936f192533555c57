package model

import (
	"slices"
	"strings"
	"testing"
	"time"
)

// without returns the saved review of a later diff, which lacks the finding of s.
func without(t *testing.T, s *Session) *Session {
	t.Helper()
	later := reviewOf("other")
	later.Merge(s)
	read, err := ReadSession(strings.NewReader(written(t, later)))
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestADroppedDecisionStaysDroppedWhenItsFindingReturns(t *testing.T) {
	old, dropped := reviewOf("back").decided(Accept), reviewOf("back")
	dropped.at(0).SetDropped(old.at(0).DroppedFor(nil))
	away := without(t, without(t, dropped))
	if len(away.Gone()) != 0 {
		t.Errorf("reports would list %+v", away.Gone())
	}
	for name, order := range map[string][]*Session{"the old copy last": {away, old}, "the old copy first": {old, away}} {
		again := reviewOf("back")
		for _, other := range order {
			again.Merge(other)
		}
		if f := again.at(0); f.Decision != nil || !slices.Equal(f.Dropped(), dropped.at(0).Dropped()) || len(again.Retired) != 0 {
			t.Errorf("%s: got %+v, retired %+v", name, f, again.Retired)
		}
	}
	open := old.Clone()
	if got := open.MergeSince(old, away); got != (Merged{Undone: 1}) || open.at(0).Decision != nil {
		t.Errorf("a screen that was open meanwhile: got %+v", got)
	}
}

func TestRetiringTakesBackNoEqualDecision(t *testing.T) {
	ours, twin := reviewOf("back").decided(Accept), reviewOf("back").decided(Accept)
	twin.at(0).Decision.Time = morning.Add(time.Hour)
	ours.Merge(twin)
	again := reviewOf("back")
	again.Merge(without(t, ours))
	if got := again.Merge(twin); got != (Merged{Kept: 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestNotesThatOthersRetiredMeanwhileAreKept(t *testing.T) {
	base := reviewOf("back").decided(Accept)
	theirs, note := base.Clone(), Note{"support", morning, "Ask first."}
	theirs.at(0).Notes, theirs.Resources[0].Notes = []Note{note}, []Note{note}
	noResource := &Session{Tool: Terraform}
	noResource.Merge(theirs)
	for name, away := range map[string]*Session{"the finding": without(t, theirs), "the resource": noResource} {
		ours := base.Clone()
		got := ours.MergeSince(base, away)
		if want := []Note{note}; got != (Merged{Notes: 2}) || ours.at(0).Decision == nil || len(ours.Retired) != 0 ||
			!slices.Equal(ours.at(0).Notes, want) || !slices.Equal(ours.Resources[0].Notes, want) {
			t.Errorf("without %s: got %+v, %+v, retired %+v", name, got, ours.at(0), ours.Retired)
		}
	}
}
