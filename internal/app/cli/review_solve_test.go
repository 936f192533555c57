package cli

import (
	"testing"

	"example.com/settle/model"
)

func TestTheScreenGetsTheEditsThatTheLoopTried(t *testing.T) {
	round := func(method model.Method, planned string) *model.Session {
		f := &model.Finding{Properties: []model.Property{{Path: model.Path{}.Name("reason"), Planned: model.StringValue(planned)}}}
		if method != "" {
			f.Decision = &model.Decision{Method: method}
		}
		return &model.Session{Resources: []*model.Resource{{Address: "acme_box.a", Findings: []*model.Finding{f}}}}
	}
	for name, c := range map[string]struct {
		own, first, second, want model.Method
		planned                  string
		untaken                  bool
	}{
		"an edit after an accept": {"", model.Accept, model.Record, model.Record, "later", false},
		"an edit after none":      {"", "", model.Record, model.Record, "later", false},
		"an accept after an edit": {"", model.KeepLive, model.Accept, model.KeepLive, "first", false},
		"two edits":               {"", model.KeepLive, model.Suppress, model.KeepLive, "first", true},
		"the user's accept":       {model.Accept, model.Accept, model.Record, model.Accept, "first", true},
	} {
		review := round(c.own, "first")
		f := review.Resources[0].Findings[0]
		f.Notes = []model.Note{{Text: "mine"}}
		untaken := takeDecisions(review, []*model.Session{round(c.first, "first"), round(c.second, "later")})
		if f.Decision == nil || f.Decision.Method != c.want || f.Properties[0].Planned.Text() != c.planned || untaken[f] != c.untaken || len(f.Notes) != 1 {
			t.Errorf("%s: got %+v, decided %+v, untaken %t", name, f, f.Decision, untaken[f])
		}
	}
}
