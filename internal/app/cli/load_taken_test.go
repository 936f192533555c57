package cli

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/settle/internal/app/store"
	"example.com/settle/model"
)

// customer has a plan, and beside it a saved review that accepts its first finding.
type customer struct {
	*testing.T
	plan, review string
}

func newCustomer(t *testing.T) customer {
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	c := customer{t, "../../../testdata/cases/terraform-runs/iam-s3-sg-import-block/input.json", filepath.Join(t.TempDir(), "plan.review.json")}
	session := c.load(c.plan).session
	findingAt(session, 0).Decision = &model.Decision{Method: model.Accept, Author: "customer", Note: "Ask Holly."}
	c.save(c.review, session)
	return c
}

func (c customer) load(inputs ...string) *loaded {
	c.Helper()
	l, err := (&app{}).load(c.Context(), sources{inputs: inputs}, nil)
	if err != nil {
		c.Fatal(err)
	}
	return l
}

func (c customer) save(path string, session *model.Session) {
	c.Helper()
	base, _ := os.ReadFile(path) // it may be new
	if _, err := store.Resume(path, base).Save(session); err != nil {
		c.Fatal(err)
	}
}

func findingAt(session *model.Session, n int) *model.Finding {
	var all []*model.Finding
	for _, f := range session.Findings() {
		all = append(all, f)
	}
	return all[n]
}

// decide does what the screen does.
func decide(f *model.Finding, d *model.Decision) {
	f.SetDropped(f.DroppedFor(d))
	f.Decision = d
}

func TestADroppedDecisionOfAnAnswerStaysDropped(t *testing.T) {
	c := newCustomer(t)
	ticket := filepath.Join(t.TempDir(), "ticket.json")
	if Main([]string{"share", c.plan, "--out", ticket}, nil, io.Discard, io.Discard) != exitDone {
		t.Fatal("it was not shared")
	}
	answer := c.load(ticket).session
	for i := range 2 { // the customer has accepted the first one too
		decide(findingAt(answer, i), &model.Decision{Method: model.Accept, Author: "support", Time: time.Unix(1e9, 0)})
	}
	c.save(ticket, answer)
	mine := c.load(c.plan, c.review, ticket).session
	decide(findingAt(mine, 0), nil)
	decide(findingAt(mine, 1), nil)
	c.save(c.review, mine)
	for _, inputs := range [][]string{{c.plan, ticket}, {c.plan, ticket, c.review}, {ticket, c.review}} {
		l := c.load(inputs...)
		keeper := newKeeper(l, c.review)
		_, err := keeper.Save(c.review, l.session)
		keeper.close()
		if saved := c.load(c.review).session; err != nil || !findingAt(saved, 0).Open() || !findingAt(saved, 1).Open() {
			t.Errorf("%v: saved %+v and %+v, with error %v", inputs, findingAt(saved, 0), findingAt(saved, 1), err)
		}
	}
	decide(findingAt(answer, 1), &model.Decision{Method: model.Accept, Author: "support", Time: time.Unix(2e9, 0)})
	c.save(ticket, answer)
	if findingAt(c.load(c.review, ticket).session, 1).Decision == nil {
		t.Error("a decision that was made anew is left out")
	}
}

func TestADecisionDroppedBesideItsDiffStaysDropped(t *testing.T) {
	for _, saveAs := range []bool{false, true} {
		c := newCustomer(t)
		l, theirs, fallback := c.load(c.plan, c.review), c.load(c.review).session, c.review
		if saveAs {
			fallback += ".other"
		}
		keeper := newKeeper(l, fallback)
		findingAt(theirs, 1).Decision = &model.Decision{Method: model.Suppress, Author: "colleague"}
		c.save(c.review, theirs)
		findingAt(l.session, 0).Decision = nil
		_, err := keeper.Save(c.review, l.session)
		keeper.close()
		if saved := c.load(c.review).session; err != nil || !findingAt(saved, 0).Open() || findingAt(saved, 1).Decision == nil {
			t.Errorf("saved %+v and %+v, with error %v", findingAt(saved, 0), findingAt(saved, 1), err)
		}
	}
}

func TestADecisionTakenBackStaysSoAlthoughAnotherScreenSavedIt(t *testing.T) {
	for _, exists := range []bool{false, true} {
		c := newCustomer(t)
		answer := c.load(c.review).session
		findingAt(answer, 1).Decision = &model.Decision{Method: model.Accept, Author: "support"}
		c.save(c.review, answer)
		path, inputs := filepath.Join(t.TempDir(), "mine.json"), []string{c.plan, c.review}
		if exists {
			c.save(path, c.load(c.plan).session)
			inputs = append(inputs, path)
		}
		ours, theirs := c.load(inputs...).session, c.load(inputs...).session
		keeper := newKeeper(c.load(inputs...), path)
		save := func(want ...model.Method) {
			t.Helper()
			if _, err := keeper.Save(path, ours); err != nil {
				t.Fatal(err)
			}
			for i, method := range want {
				f := findingAt(c.load(path).session, i)
				if len(f.Disputed()) > 0 || f.Open() != (method == "") || !f.Open() && f.Decision.Method != method {
					t.Errorf("the file exists: %v; finding %d is saved as %+v, want %q", exists, i, f, method)
				}
			}
		}
		findingAt(theirs, 2).Decision = &model.Decision{Method: model.Suppress}
		c.save(path, theirs)
		decide(findingAt(ours, 0), nil)
		decide(findingAt(ours, 1), &model.Decision{Method: model.Suppress})
		save("", model.Suppress, model.Suppress)

		// Made again after it was seen to be gone, it is a new decision.
		theirs = c.load(path).session
		findingAt(theirs, 0).Decision = findingAt(answer, 0).Decision
		c.save(path, theirs)
		save(model.Accept, model.Suppress, model.Suppress)
		keeper.close()
	}
}

func TestAnAnswerBringsBackNoDecisionThatWasDroppedSince(t *testing.T) {
	c := newCustomer(t)
	ticket := filepath.Join(t.TempDir(), "ticket.json")
	var complaints bytes.Buffer
	if Main([]string{"share", c.plan, c.review, "--out", ticket}, nil, io.Discard, &complaints) != exitDone {
		t.Fatal(&complaints)
	}
	answer := c.load(ticket).session
	findingAt(answer, 1).Decision = &model.Decision{Method: model.Suppress, Author: "support"}
	c.save(ticket, answer)
	if f := findingAt(c.load(c.plan, ticket, c.review).session, 0); f.Decision.Author != "customer" || len(f.Notes) > 0 {
		t.Errorf("the customer's decision came back as %+v, with the notes %+v", f.Decision, f.Notes)
	}

	mine := c.load(c.review).session
	findingAt(mine, 0).SetDropped(findingAt(mine, 0).DroppedFor(nil))
	findingAt(mine, 0).Decision = nil
	c.save(c.review, mine)
	for _, inputs := range [][]string{{c.plan, c.review, ticket}, {c.plan, ticket, c.review}, {ticket, c.review}} {
		if session := c.load(inputs...).session; !findingAt(session, 0).Open() || findingAt(session, 1).Decision == nil {
			t.Errorf("%v: got %+v and %+v", inputs, findingAt(session, 0), findingAt(session, 1))
		}
	}
	if findingAt(c.load(c.plan, ticket).session, 0).Decision == nil {
		t.Error("the answer is the only record of the decision, and it was left out")
	}
}

func TestAReviewOfOtherLiveObjectsIsNotSavedOver(t *testing.T) {
	c := newCustomer(t)
	saved := c.load(c.review).session
	for address := range saved.Run.IDs {
		saved.Run.IDs[address] = "prod"
	}
	c.save(c.review, saved)
	l, err := (&app{}).load(t.Context(), sources{inputs: []string{c.plan}, session: c.review}, nil)
	if err != nil {
		t.Fatal(err)
	}
	keeper := newKeeper(l, c.review)
	defer keeper.close()
	if _, err := keeper.Save(c.review, l.session); err == nil || findingAt(c.load(c.review).session, 0).Decision == nil {
		t.Errorf("the decision on the other object is lost, with error %v", err)
	}
	if _, err := keeper.Save(c.review+".other", l.session); err != nil {
		t.Error(err)
	}
}
