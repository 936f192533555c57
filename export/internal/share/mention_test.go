package share

import (
	"bytes"
	"testing"

	"example.com/settle/model"
)

// notedReview has a note on a finding, and values that do not differ.
func notedReview(t *testing.T, note string) *model.Session {
	t.Helper()
	s := reviewOf("description", model.StringValue("Rotated by the night shift."))
	only(s).Notes = []model.Note{{Author: "customer", Text: note}}
	unchanged := parsed(t, `{"tags": {"customer": "shell"}, "bucket": "orchardLogs-eu", "status": "available",
		"comment": "for the merger", "policy": "{\"Sid\": \"thunder\"}"}`)
	s.Run.Addresses = []string{s.Resources[0].Address, `aws_vpc.main["walnut"]`}
	s.Run.Values = func(string) (live, planned model.Value) { return unchanged, unchanged }
	return s
}

func savedAndRead(t *testing.T, s *model.Session) *model.Session {
	t.Helper()
	var file bytes.Buffer
	if err := model.WriteSession(&file, s); err != nil {
		t.Fatal(err)
	}
	read, err := model.ReadSession(&file)
	if err != nil {
		t.Fatal(err)
	}
	return read
}

func TestANoteHidesWhatItRepeatsOfAnyDiff(t *testing.T) {
	for note, want := range map[string]string{
		"ask shell about orchard, walnut and thunder": "ask ? about ?, ? and ?",
		"is it rotated by the night shift, or not?":   "is it ?, or not?",
		`it is for the merger, not "for the merger"`:  `it is ?, not "?"`,
		"the night shift says it is available":        "the night shift says it is available",
		"not for the mergers":                         "not for the mergers",
	} {
		first := notedReview(t, note)
		next := reviewOf("description", model.StringValue("other"))
		next.Merge(first)
		gone := &model.Session{Tool: model.Terraform}
		gone.Merge(savedAndRead(t, next))
		for round, s := range []*model.Session{first, next, savedAndRead(t, gone)} {
			shared, _ := Make(s, public, nil)
			var got string
			if len(shared.Retired) > 0 {
				got = shared.Retired[0].Notes[0].Text
			} else {
				got = only(shared).Notes[0].Text
			}
			if got = standInPattern().ReplaceAllString(got, "?"); got != want || shared.Mentions != nil {
				t.Errorf("round %d: got %q with %v, want %q", round, got, shared.Mentions, want)
			}
		}
	}
}

// Each name here is also a provider's term, which would stay if it were only a part of a name.
func TestANoteHidesEachNameInTheAddressOfAResourceThatIsNotShown(t *testing.T) {
	for address, note := range map[string]string{
		`module.refunds.aws_sqs_queue.this`:                          "refunds",
		`module.queue["refunds"].aws_sqs_queue.this`:                 "refunds",
		`module.a.module.b["ledger refunds"].data.aws_vpc.this`:      "ledger refunds",
		`aws_sqs_queue.refunds["a.b"]`:                               "refunds",
		`aws_sqs_queue.refunds (deposed object 1a2b)`:                "refunds",
		`module.queue["refunds"]`:                                    "refunds",
		`urn:pulumi:dev::shop::aws:sqs/queue:Queue::refunds`:         "refunds",
		`urn:pulumi:dev::shop::aws:sqs/queue:Queue::ledger: refunds`: "ledger: refunds",
		`aws:sqs/queue:Queue::refunds`:                               "refunds",
	} {
		first := notedReview(t, "ask about "+note)
		first.Run.Addresses = append(first.Run.Addresses, address)
		next := reviewOf("description", model.StringValue("other"))
		next.Merge(savedAndRead(t, first))
		for round, s := range []*model.Session{first, next} {
			shared, _ := Make(s, public, nil)
			if got := standInPattern().ReplaceAllString(only(shared).Notes[0].Text, "?"); got != "ask about ?" {
				t.Errorf("%s, round %d: got %q", address, round, got)
			}
		}
	}
}

func TestAMentionGoesWithItsNote(t *testing.T) {
	s := notedReview(t, "ask shell")
	s.Mentions, only(s).Notes[0].Text = s.Mentioned(), "ask them"
	if got := s.Mentioned(); len(got) > 0 {
		t.Errorf("got %v", got)
	}
}

func TestACommonWordGoesWhereANoteMarksItAsAName(t *testing.T) {
	for note, want := range map[string]string{
		"the main one is `main`, “main” or \"main\"": "the main one is `?`, “?” or \"?\"",
		"see aws_vpc.main and aws_s3_bucket.data":    "see aws_vpc.? and aws_s3_bucket.?",
		"see module.app.aws_iam_role.team.arn":       "see module.?.aws_iam_role.?.arn",
		"set `description` to `null`, then `apply`":  "set `description` to `null`, then `apply`",
	} {
		shared, _ := Make(notedReview(t, note), public, nil)
		if got := standInPattern().ReplaceAllString(only(shared).Notes[0].Text, "?"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestACommonWordGoesWhereItIsANameUnlessNotesNeedIt(t *testing.T) {
	for key, c := range map[string][2]string{
		"orders":  {"Orders lags: check orders in order", "? lags: check ? in order"},
		"reports": {"ask the reports team", "ask the ? team"},
		"other":   {"the other one has orders", "the other one has orders"},
		"import":  {"import it as it is", "import it as it is"},
	} {
		s := notedReview(t, c[0])
		s.Run.Addresses = append(s.Run.Addresses, `aws_sqs_queue.this["`+key+`"]`)
		shared, _ := Make(s, public, nil)
		if got := standInPattern().ReplaceAllString(only(shared).Notes[0].Text, "?"); got != c[1] {
			t.Errorf("got %q, want %q", got, c[1])
		}
	}
}
