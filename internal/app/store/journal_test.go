package store

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/settle/model"
)

// screen is what a screen does with the store.
type screen struct {
	t       *testing.T
	session *model.Session
	file    *File
	journal *Journal
	offer   *Unsaved
}

// start opens the diff with the review at path, if there is one.
func start(t *testing.T, diff *model.Session, path string) *screen {
	t.Helper()
	s := &screen{t: t, session: diff, file: Resume(path, nil)}
	if _, err := os.Stat(path); err == nil {
		var saved *model.Session
		s.file, saved = open(t, path)
		diff.Merge(saved)
	}
	var err error
	s.journal, err = OpenJournal(diff, path)
	check(t, err)
	s.offer, err = s.journal.Unsaved()
	check(t, err)
	t.Cleanup(s.kill)
	return s
}

func (s *screen) kill() { s.journal.Close() }

func (s *screen) decide(methods string) *screen {
	check(s.t, s.journal.Write(decide(s.session, methods)))
	return s
}

func (s *screen) restore() *screen {
	s.journal.Restore(s.session)
	check(s.t, s.journal.Write(s.session))
	return s
}

func (s *screen) save() *screen {
	_, err := s.file.Save(s.session)
	if err != nil && strings.Contains(err.Error(), "another diff") {
		return s // another screen made the file meanwhile, and the work stays in the journal
	}
	check(s.t, err)
	s.journal.Follow(s.session, s.file.Path())
	check(s.t, s.journal.Write(s.session))
	return s
}

func newDesk(t *testing.T) (reviewPath string) {
	t.Setenv("SETTLE_STATE_DIR", t.TempDir())
	return filepath.Join(t.TempDir(), "review.json")
}

func TestUnsavedWorkIsOfferedUntilItIsDiscarded(t *testing.T) {
	path := newDesk(t)
	first := start(t, review(3), path).decide("accept - accept").save().decide("- suppress accept")
	info, err := os.Stat(first.journal.own.path)
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the journal has mode %v", info.Mode())
	}
	if start(t, review(3), path).offer != nil {
		t.Error("the work of an open screen is offered to another")
	}
	first.kill()
	if start(t, review(4), path+".other").offer != nil {
		t.Error("it is offered to another review of another diff")
	}

	start(t, review(3), path).kill() // leaving at the offer keeps it
	second := start(t, review(3), path)
	if second.offer == nil || second.offer.Findings != 2 || methods(second.restore().session) != "- suppress accept" {
		t.Fatalf("offered %+v, which gives %s", second.offer, methods(second.session))
	}
	check(t, second.journal.Discard())
	second.kill()
	if left, _ := filepath.Glob(filepath.Join(second.journal.dir, "*")); left != nil {
		t.Errorf("left behind: %v", left)
	}
}

func TestWorkOnOneTicketIsNotOfferedToAnotherOfTheSameName(t *testing.T) {
	path := newDesk(t)
	ticket := func(findings int, sharing model.Sharing) *model.Session {
		session := review(findings)
		session.Shared = &sharing
		return session
	}
	first := model.Sharing{DiffSeal: "af6b", ObjectSeal: "486a"}
	start(t, ticket(2, first), path).decide("accept -").kill()
	for _, other := range []*model.Session{
		ticket(2, model.Sharing{DiffSeal: "0c11", ObjectSeal: "486a"}), ticket(2, model.Sharing{DiffSeal: "af6b", ObjectSeal: "77e0"}), review(2),
	} {
		s := start(t, other, path)
		if s.kill(); s.offer != nil {
			t.Errorf("it is offered to %+v", other.Shared)
		}
	}
	if got := methods(start(t, ticket(3, first), path).restore().session); got != "accept - -" {
		t.Errorf("the ticket's next round has %s", got)
	}
}

func TestASecondScreenLeavesTheFirstOnesJournal(t *testing.T) {
	path := newDesk(t)
	first, second := start(t, review(2), path).decide("suppress -"), start(t, review(2), path).decide("- accept").decide("- -")
	check(t, second.journal.Discard())
	first.kill()
	if got := methods(start(t, review(2), path).restore().session); got != "suppress -" {
		t.Errorf("restored %s", got)
	}
}

func TestWorkIsOfferedAfterTheRulesChanged(t *testing.T) {
	path := newDesk(t)
	start(t, review(2), path).decide("suppress -").kill()
	reclassified := review(2)
	reclassified.Resources[0].Findings[1].Class = model.EphemeralSetting
	same := start(t, review(2), path)
	same.kill()
	again := start(t, reclassified, path)
	if same.offer.OtherDiff || !again.offer.OtherDiff {
		t.Errorf("the same diff is offered %+v, and the other %+v", same.offer, again.offer)
	}
	if got := methods(again.restore().save().session); got != "suppress -" {
		t.Errorf("restored %s", got)
	}
}

func TestRestoringDisputesWhatAColleagueSavedMeanwhile(t *testing.T) {
	path := newDesk(t)
	ours, theirs := start(t, review(1), path).decide("accept"), start(t, review(1), path)
	theirs.session.Resources[0].Findings[0].Notes = []model.Note{{Text: "Do not accept."}}
	theirs.decide("suppress").save()
	ours.kill()
	if f := start(t, review(1), path).restore().session.Resources[0].Findings[0]; len(f.Disputed()) != 2 || len(f.Notes) != 1 {
		t.Errorf("got %+v", f)
	}
}

// TestNoSequenceLosesWork has screens on one review open, write, save, restore and get killed at
// random, under changing rules and plans. Each decision sets a value of its own, and each note has a
// text of its own, so all that nobody took back must be in the file at the end.
func TestNoSequenceLosesWork(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, path := rand.New(rand.NewPCG(seed, 0)), newDesk(t)
			diff := func(variant int) *model.Session {
				session := review(4)
				switch findings := &session.Resources[0].Findings; variant {
				case 1: // a new rule
					(*findings)[1].Class = model.EphemeralSetting
				case 2: // a new plan
					(*findings)[2].Properties[0].Planned, *findings = model.NumberValue("1"), (*findings)[:3]
				}
				return session
			}
			var screens []*screen
			var story []string
			written := map[string]bool{}
			for step := range 40 {
				if len(screens) == 0 || len(screens) < 3 && random.IntN(5) == 0 {
					variant := random.IntN(3)
					screens, story = append(screens, start(t, diff(variant), path).restore()), append(story, fmt.Sprint("open ", variant))
				}
				i, word, at := random.IntN(len(screens)), fmt.Sprintf("w%02dw", step), time.Unix(int64(1e9+step), 0)
				s := screens[i]
				resource := s.session.Resources[0]
				k := random.IntN(len(resource.Findings))
				finding, action := resource.Findings[k], random.IntN(8)
				story = append(story, fmt.Sprintf("screen %d does %d on %d: %s", i, action, k, word))
				switch action {
				case 0, 1, 2: // it takes back the decisions that the user sees
					for _, d := range slices.Concat([]*model.Decision{finding.Decision, finding.Stale}, pointers(finding.Disputed())) {
						if d != nil {
							delete(written, d.Value.Text())
						}
					}
					finding.Decision, finding.Stale = &model.Decision{Method: model.SetValue, Value: model.StringValue(word), Time: at}, nil
					finding.SetDisputed(nil)
					written[word] = true
				case 3:
					finding.Notes, written[word] = append(finding.Notes, model.Note{Text: word, Time: at}), true
				case 4:
					resource.Notes, written[word] = append(resource.Notes, model.Note{Text: word, Time: at}), true
				case 5, 6:
					s.save()
				default:
					s.kill()
					screens = slices.Delete(screens, i, i+1)
					continue
				}
				check(t, s.journal.Write(s.session))
			}
			for _, s := range screens {
				s.kill()
			}
			for variant := range 3 {
				start(t, diff(variant), path).restore().save().kill()
			}
			for word := range written {
				if !strings.Contains(content(t, path), word) {
					t.Fatalf("%s is lost after\n%s", word, strings.Join(story, "\n"))
				}
			}
		})
	}
}

func pointers(decisions []model.Decision) (list []*model.Decision) {
	for i := range decisions {
		list = append(list, &decisions[i])
	}
	return list
}
