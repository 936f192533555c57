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
