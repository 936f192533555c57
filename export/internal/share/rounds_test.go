package share

import (
	"slices"
	"testing"
	"time"

	"example.com/settle/model"
)

func TestNotesOfTwoRoundsNameTheSamePeopleOnceMerged(t *testing.T) {
	at := func(minute int) time.Time { return time.Date(2026, 1, 1, 9, minute, 0, 0, time.UTC) }
	own := reviewOf("description", model.StringValue("other"))
	only(own).Notes = []model.Note{{Author: "priya", Time: at(1), Text: "ask Kowalczyk first"}}
	first, _ := Make(own, public, nil)
	answer := savedAndRead(t, first)
	only(answer).Notes = append(only(answer).Notes, model.Note{Author: "bob", Time: at(2), Text: "anon-word-1 may be told"})
	own.Resources[0].Notes = []model.Note{{Author: "dmitri", Time: at(3), Text: "it is for Abernathy"}}
	second, _ := Make(own, public, nil)

	rounds := map[string]*model.Session{"later first": second.Clone(), "earlier first": answer.Clone(), "saved over the later": answer.Clone()}
	rounds["later first"].Merge(answer)
	rounds["earlier first"].Merge(second)
	rounds["saved over the later"].MergeSince(first, second)
	for name, merged := range rounds {
		if notes := only(merged).Notes; len(notes) != 2 {
			t.Errorf("%s: the finding has the notes %v", name, notes)
		}
		restored, _, err := Restore(merged, own)
		if err != nil {
			t.Fatal(err)
		}
		want := []model.Note{{Author: "bob", Time: at(2), Text: "Kowalczyk may be told"}}
		if got := only(restored).Notes; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestAValueTypedAnewIsToldFromTheEarlierOneOnceMerged(t *testing.T) {
	at := func(minute int) time.Time { return time.Date(2026, 1, 1, 9, minute, 0, 0, time.UTC) }
	own := reviewOf("description", model.StringValue("zorvath"))
	only(own).Decision = &model.Decision{Method: model.SetValue, Value: model.StringValue("zq-heron"), Note: "not zorvath", Author: "priya", Time: at(1)}
	first, _ := Make(own, public, nil)
	answer, earlier := savedAndRead(t, first), *only(first).Decision
	only(answer).Notes = []model.Note{{Author: "bob", Time: at(2), Text: earlier.Value.Text() + " is wrong"}}
	only(own).Decision = &model.Decision{Method: model.SetValue, Value: model.StringValue("zq-wren"), Note: "not zorvath", Author: "priya", Time: at(3)}
	only(own).SetDropped([]model.Dropped{{Method: model.SetValue, Time: at(1)}})
	second, _ := Make(own, public, nil)

	rounds := map[string]*model.Session{"later first": second.Clone(), "earlier first": answer.Clone(), "saved over the later": answer.Clone()}
	rounds["later first"].Merge(answer)
	rounds["earlier first"].Merge(second)
	rounds["saved over the later"].MergeSince(first, second)
	for name, merged := range rounds {
		if d := only(merged).Decision; d == nil || !d.Time.Equal(at(3)) || d.Note != earlier.Note {
			t.Fatalf("%s: the decision is %v", name, d)
		}
		if note := only(merged).Notes[0].Text; note == only(merged).Decision.Value.Text()+" is wrong" {
			t.Errorf("%s: %q is now said of the later value", name, note)
		}
		if again := merged.Clone().Merge(second); again != (model.Merged{}) {
			t.Errorf("%s: merged again: %s", name, again)
		}
	}
}

func TestAnEarlierAnswersDecisionComesBackBesideAReviewThatNeverHadIt(t *testing.T) {
	ours := model.Decision{Method: model.Accept, Author: "priya", Time: morning}
	theirs := model.Decision{Method: model.KeepLive, Note: "never turn this off", Author: "bob", Time: morning.Add(time.Hour)}
	for name, c := range map[string]struct {
		decided           *model.Decision
		dropped           []model.Dropped
		decision, dispute bool
	}{
		"undecided":         {decision: true},
		"decided otherwise": {decided: &ours, dispute: true},
		"seen and dropped":  {dropped: []model.Dropped{{Method: theirs.Method, Time: theirs.Time}}},
	} {
		round := reviewOf("description", model.StringValue("other"))
		own := round.Clone()
		only(round).Decision = &theirs
		answer, _ := Make(round, public, nil)
		only(own).Decision = c.decided
		only(own).SetDropped(c.dropped)

		DropOwnDecisions(answer, own)
		restored, _, err := Restore(answer, own)
		if err != nil {
			t.Fatal(err)
		}
		own.Merge(restored)
		f := only(own)
		if taken := f.Decision != nil && f.Decision.Note == theirs.Note; taken != c.decision || (len(f.Disputed()) == 2) != c.dispute {
			t.Errorf("%s: the decision is %v, and the disputed ones are %v", name, f.Decision, f.Disputed())
		}
	}
}
