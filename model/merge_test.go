package model

import (
	"slices"
	"testing"
	"time"
)

// reviewOf returns a review of one resource, with one finding for each property.
func reviewOf(properties ...string) *Session {
	resource := &Resource{Address: "aws_sqs_queue.jobs", Action: ActionUpdate}
	for _, name := range properties {
		resource.Findings = append(resource.Findings, &Finding{
			Properties: []Property{{Path: Path{}.Name(name), Live: SecretValue(""), Planned: NumberValue("30")}},
			Class:      RealChange, Effect: EffectUpdate,
		})
	}
	return &Session{Tool: Terraform, Resources: []*Resource{resource}}
}

func (s *Session) at(i int) *Finding { return s.Resources[0].Findings[i] }

func (s *Session) decided(methods ...Method) *Session {
	for i, method := range methods {
		if s.at(i).Decision = nil; method != "" {
			s.at(i).Decision = &Decision{Method: method, Time: morning}
		}
	}
	return s
}

func (s *Session) methods() (methods []Method) {
	for _, finding := range s.Findings() {
		if methods = append(methods, ""); finding.Decision != nil {
			methods[len(methods)-1] = finding.Decision.Method
		}
	}
	return methods
}

func TestCarryOver(t *testing.T) {
	saved := reviewOf("same", "value", "effect", "gone").decided(Suppress, Accept, Accept, KeepLive)
	saved.at(1).Notes = []Note{{"support", morning, "Check with the team."}}
	fresh := reviewOf("same", "value", "effect", "new")
	fresh.at(1).Properties[0].Planned = NumberValue("31")
	fresh.at(2).Effect = EffectReplace

	if got, want := fresh.Merge(saved), (Merged{Kept: 1, Stale: 2, Retired: 1, Notes: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := fresh.methods(); !slices.Equal(got, []Method{Suppress, "", "", ""}) || fresh.at(1).Stale == nil || fresh.at(2).Stale == nil {
		t.Errorf("decided %q", got)
	}
	if len(fresh.Retired) != 1 || fresh.Retired[0].Notes[0].Text != "An earlier decision: keep-live" {
		t.Errorf("retired %+v", fresh.Retired)
	}
	once := written(t, fresh)
	if fresh.Merge(saved); written(t, fresh) != once {
		t.Error("merging again changed the review")
	}
}

func TestAFindingThatComesBackHasItsNotes(t *testing.T) {
	older, again := reviewOf("other"), reviewOf("back")
	older.Merge(reviewOf("back").decided(KeepLive))
	again.Merge(older)
	if notes := again.at(0).Notes; len(again.Retired) != 0 || len(notes) != 1 || !notes[0].RecordsDecision() {
		t.Errorf("notes %+v, retired %+v", notes, again.Retired)
	}
}

func TestAValueThatShowsAtLastKeepsAnEditButNotAnAcceptance(t *testing.T) {
	saved, fresh := reviewOf("a", "b").decided(Suppress, Accept), reviewOf("a", "b")
	for _, finding := range saved.Findings() {
		finding.Properties[0].Planned = CutValue("")
	}
	if fresh.Merge(saved); !slices.Equal(fresh.methods(), []Method{Suppress, ""}) || fresh.at(1).Stale == nil {
		t.Errorf("decided %q", fresh.methods())
	}
}

func TestADecisionHoldsHoweverTheDiffSpellsUnset(t *testing.T) {
	saved, fresh := reviewOf("null", "empty").decided(Accept, Accept), reviewOf("null", "empty")
	saved.at(0).Properties[0].Planned, fresh.at(0).Properties[0].Planned = Value{}, NullValue()
	saved.at(1).Properties[0].Planned, fresh.at(1).Properties[0].Planned = Value{}, StringValue("")
	if fresh.Merge(saved); !slices.Equal(fresh.methods(), []Method{Accept, ""}) {
		t.Errorf("decided %q", fresh.methods())
	}
}

func TestMergeShowsDisagreementsUntilSomeoneChooses(t *testing.T) {
	ours, theirs := reviewOf("a", "b", "c").decided(Accept, Accept, ""), reviewOf("a", "b", "c").decided(Accept, Suppress, Remove)
	theirs.at(0).Decision.Note = "Harmless."
	if got, want := ours.Merge(theirs), (Merged{Kept: 1, Disputed: 1, Notes: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := ours.methods(); !slices.Equal(got, []Method{Accept, "", Remove}) || len(ours.at(1).Disputed()) != 2 {
		t.Errorf("decided %q, disputed %+v", got, ours.at(1).Disputed())
	}
	chosen := reviewOf("a", "b", "c")
	chosen.at(1).Decision = &Decision{Method: Suppress, Time: morning.Add(time.Hour)}
	if ours.Merge(chosen); ours.methods()[1] != Suppress || ours.at(1).Disputed() != nil {
		t.Errorf("a later choice left %+v", ours.at(1))
	}
}

func TestAKeptSideFollowsItsEditsNotItsIndex(t *testing.T) {
	first, second := Side{Remove: []Path{Path{}.Name("a")}}, Side{Remove: []Path{Path{}.Name("b")}}
	saved, swapped, fewer := reviewOf("a").decided(KeepSide), reviewOf("a"), reviewOf("a")
	saved.at(0).Tie([]Side{first, second}, nil)
	swapped.at(0).Tie([]Side{second, first}, nil)
	fewer.at(0).Tie([]Side{second}, nil)
	if swapped.Merge(saved); swapped.at(0).Decision.Side != 1 {
		t.Errorf("got %+v", swapped.at(0).Decision)
	}
	if m := fewer.Merge(saved); m.Stale != 1 || fewer.at(0).Decision != nil || len(fewer.at(0).Notes) != 1 {
		t.Errorf("got %+v", fewer.at(0))
	}
}

func TestPulumiTextMatchesAURNOnlyIfItIsTheOnlyOne(t *testing.T) {
	pulumi := func(token string, addresses ...string) *Session {
		s := &Session{Tool: Pulumi}
		for _, address := range addresses {
			s.Resources = append(s.Resources, &Resource{Address: address, Type: token, Name: "a", Findings: reviewOf("p").Resources[0].Findings})
		}
		return s
	}
	const long = "aws:ec2/subnet:Subnet"
	text := pulumi("aws:ec2:Subnet", "aws:ec2:Subnet::a").decided(Accept)
	for name, c := range map[string]struct {
		fresh, saved *Session
		kept         int
	}{
		"one URN":       {pulumi(long, "urn:prod"), text, 1},
		"two URNs":      {pulumi(long, "urn:prod", "urn:prod-child"), text, 0},
		"another stack": {pulumi(long, "urn:prod"), pulumi(long, "urn:dev").decided(Accept), 0},
	} {
		if got := c.fresh.Merge(c.saved); got.Kept != c.kept || got.Retired != 1-c.kept {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestMergeSinceResurrectsNothing(t *testing.T) {
	blank := func() *Session {
		return reviewOf("we_undo", "they_undo", "they_change", "both_change", "undo_and_change")
	}
	base := blank().decided(Accept, Accept, Accept, Accept, Accept)
	ours := blank().decided("", Accept, Accept, Suppress, "")
	theirs := blank().decided(Accept, "", Remove, Remove, Remove)
	weDelete, theyDelete, theyAdd := Note{Text: "1"}, Note{Text: "2"}, Note{Text: "3"}
	base.at(0).Notes, ours.at(0).Notes, theirs.at(0).Notes = []Note{weDelete, theyDelete}, []Note{theyDelete}, []Note{weDelete, theyAdd}

	if got, want := ours.MergeSince(base, theirs), (Merged{Kept: 2, Undone: 2, Disputed: 1, Notes: 1}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := ours.methods(); !slices.Equal(got, []Method{"", "", Remove, "", Remove}) || len(ours.at(3).Disputed()) != 2 {
		t.Errorf("decided %q", got)
	}
	if got := ours.at(0).Notes; !slices.Equal(got, []Note{theyAdd}) {
		t.Errorf("notes %+v", got)
	}
}

func TestDigestFollowsTheDiffAlone(t *testing.T) {
	plain, decided, changed := reviewOf("a"), reviewOf("a").decided(Accept), reviewOf("a")
	decided.Inputs, decided.at(0).Reason = []string{"other.json"}, "Other words."
	changed.at(0).Properties[0].Planned = NumberValue("31")
	if plain.Digest() != decided.Digest() || plain.Digest() == changed.Digest() {
		t.Error(plain.Digest(), decided.Digest(), changed.Digest())
	}
}

func BenchmarkMerge(b *testing.B) {
	saved := large()
	for b.Loop() {
		saved.restate(saved)
	}
}

func TestADecisionOnAnotherLiveObjectIsStale(t *testing.T) {
	at := func(id, arn, lineage string) *Session {
		s := reviewOf("delay")
		s.Lineage, s.Run.IDs, s.Run.ARNs = lineage, map[string]string{"aws_sqs_queue.jobs": id}, map[string]string{"aws_sqs_queue.jobs": arn}
		return s
	}
	saved := at("jobs", "arn:1", "staging").decided(Accept)
	for fresh, want := range map[*Session]Merged{
		at("jobs", "arn:1", "staging"): {Kept: 1}, at("", "", ""): {Kept: 1},
		at("prod-jobs", "", ""): {Elsewhere: 1}, at("jobs", "arn:2", ""): {Elsewhere: 1}, at("jobs", "", "prod"): {Elsewhere: 1},
	} {
		holds := want.Kept == 1
		if got := fresh.Merge(saved); got != want || (fresh.at(0).Decision != nil) != holds || fresh.SameDiff(saved) != holds {
			t.Errorf("%+v of %q: got %+v", fresh.Run, fresh.Lineage, got)
		}
	}
}
