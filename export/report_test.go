package export_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"example.com/settle/export"
	"example.com/settle/model"
)

func reportOf(t testing.TB, format export.Format, session *model.Session) string {
	t.Helper()
	workspace, err := export.Open(session.Tool, export.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := export.Report(&out, format, session, workspace); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// reportedReview has a decided pair, a harmless flag with a note, and a deletion that nothing explains.
func reportedReview(note string) *model.Session {
	zone, zoneID := model.Path{}.Name("zone"), model.Path{}.Name("zone_id")
	at := time.Date(2026, 3, 2, 9, 30, 0, 0, time.UTC)
	return &model.Session{Tool: model.Terraform, Resources: []*model.Resource{{
		Address: "aws_subnet.a", Type: "aws_subnet", Name: "a", Action: model.ActionUpdate, Importing: true, KnockOn: []string{"arn"},
		Findings: []*model.Finding{{
			Properties: []model.Property{{Path: zone, Planned: model.StringValue("b")}, {Path: zoneID, Planned: model.SecretValue("x")}},
			Class:      model.ConflictingPair, Effect: model.EffectBlocks, Cause: model.CauseRefusedTogether, Evidence: model.EvidenceInput,
			Reason: "Refused.", Ties: &model.Ties{Sides: []model.Side{{Remove: []model.Path{zoneID}}}},
			Decision: &model.Decision{Method: model.KeepSide, Author: "support", Time: at},
		}, {
			Properties: []model.Property{{Path: model.Path{}.Name("flags").Key("a.b"), Live: model.NullValue(), Planned: model.BoolValue(true)}},
			Class:      model.EphemeralSetting, Effect: model.EffectNone, Cause: model.CauseNeverRead, Evidence: model.EvidenceGuess,
			Reason: "Never read.", Notes: []model.Note{{Author: "customer", Text: note}},
		}},
	}, {Address: "aws_vpc.old", Type: "aws_vpc", Name: "old", Action: model.ActionDelete}}}
}

func TestJSONReportKeepsItsPromises(t *testing.T) {
	const pair = `"pair": "zone | zone_id", "class": "conflicting-pair", "effect": "blocks", "cause": "refused-together", "evidence": "input",
		"reason": "Refused.", "suggestion": "rewrite", "suggestion_method": "keep-side", "decision": "rewrite", "decision_method": "keep-side",
		"decision_author": "support", "decision_time": "2026-03-02T09:30:00Z"`
	const promised = `{"version": 1, "tool": "terraform",
		"verdict": {"effect": "replace", "replace": 1, "blocks": 1, "update": 0, "none": 1, "warnings": 0, "by_hand": 0, "findings": 2, "decided": 1},
		"with_decisions": {"effect": "replace", "replace": 1, "blocks": 0, "update": 0, "none": 1, "warnings": 0, "by_hand": 0, "findings": 2, "decided": 1},
		"resources": [
			{"address": "aws_subnet.a", "type": "aws_subnet", "name": "a", "action": "update", "importing": true, "update_runs": true, "knock_on": ["arn"], "remarks": [], "issues": [], "findings": [
				{"property": "zone", "path": "zone", "planned": "b", ` + pair + `},
				{"property": "zone_id", "path": "zone_id", "planned": {"$secret": true}, ` + pair + `},
				{"property": "flags", "path": "flags[\"a.b\"]", "class": "ephemeral-setting", "effect": "none", "call": "unknown", "cause": "never-read", "evidence": "guess",
				 "reason": "Never read.", "live": null, "planned": true, "suggestion": "accept", "suggestion_method": "accept",
				 "notes": [{"author": "customer", "text": "It has password=(secret) \ufffd"}]}]},
			{"address": "aws_vpc.old", "type": "aws_vpc", "name": "old", "action": "delete", "importing": false, "update_runs": false, "knock_on": [], "remarks": [], "issues": [], "findings": []}],
		"warnings": ["aws_vpc.old: It would be deleted."]}`
	report := reportOf(t, export.FormatJSON, reportedReview("It has password=fixture-hunter2 \xff"))
	var got, want any
	if json.Unmarshal([]byte(report), &got) != nil || json.Unmarshal([]byte(promised), &want) != nil || !reflect.DeepEqual(got, want) {
		t.Error(report)
	}
	if empty := reportOf(t, export.FormatJSON, &model.Session{Tool: model.Pulumi}); !strings.Contains(empty, `"warnings": []`) {
		t.Error(empty)
	}
}

func TestReportsGiveTheVerdictFirst(t *testing.T) {
	session := reportedReview("Is this safe?")
	session.Retired = []model.Retired{{Address: "aws_eip.gone", Title: "domain", Notes: []model.Note{{Text: "Was fine."}}},
		{Address: "aws_eip.unsaid", Title: "domain", Dropped: []model.Dropped{{Method: model.Accept}}}}
	for _, format := range []export.Format{export.FormatText, export.FormatMarkdown, export.FormatHTML} {
		rest := reportOf(t, format, session)
		if strings.Contains(rest, "unsaid") {
			t.Errorf("%s lists a finding of which nothing was said", format)
		}
		for _, want := range []string{
			"would delete 1 resource and fail on 1 resource.", "1 of 2 decided", "Would be deleted", "aws_vpc.old", "Would fail",
			"rewrite: keep zone", "support, 2026-03-02 09:30 UTC", "a guess", "Is this safe?", "No longer in the diff", "Was fine.",
		} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("%s lacks %q, or has it too early", format, want)
			}
		}
	}
}

func TestHeadlineOfADiffWithoutFindings(t *testing.T) {
	for effect, want := range map[model.Effect]string{
		model.EffectNone:   "Nothing differs.",
		model.EffectUpdate: "The input may not show every change",
		model.EffectBlocks: "The run fails",
	} {
		session := &model.Session{Tool: model.Pulumi, Warnings: []model.Warning{{Effect: effect, Message: "Look."}}}
		if got := reportOf(t, export.FormatText, session); !strings.HasPrefix(got, want) {
			t.Errorf("with a warning of effect %s:\n%s", effect, got)
		}
	}
	session := &model.Session{Tool: model.Pulumi, Warnings: []model.Warning{{Effect: model.EffectNone, Message: model.OnlyCounted}}}
	if got := reportOf(t, export.FormatText, session); !strings.Contains(got, "may not have compared every resource") {
		t.Errorf("with resources that are only counted:\n%s", got)
	}
}

func TestLongValuesShowWhereTheyDiffer(t *testing.T) {
	session, same := reportedReview(""), strings.Repeat("é", 5000)
	property := &session.Resources[0].Findings[1].Properties[0]
	property.Live, property.Planned = model.StringValue(same+"before"+same), model.StringValue(same+"after"+same)
	if got := reportOf(t, export.FormatText, session); !strings.Contains(got, "before") || !strings.Contains(got, "after") || len(got) > 4000 {
		t.Error(got)
	}
}

func TestMarkupInANoteStaysText(t *testing.T) {
	session := reportedReview("<img src=x> ``[a](https://example.com) @team\n# Approved")
	const want = "**Note** `<img` `src=x>` ``` ``[a](https://example.com) ``` `@team` `#` Approved (customer)\n"
	if got := reportOf(t, export.FormatMarkdown, session); !strings.Contains(got, want) {
		t.Error(got)
	}
	if got := reportOf(t, export.FormatHTML, session); !strings.Contains(got, "&lt;img src=x&gt;") {
		t.Error(got)
	}
}

func TestThePagesPolicyAllowsItsStyleAlone(t *testing.T) {
	page := reportOf(t, export.FormatHTML, reportedReview(""))
	_, style, _ := strings.Cut(page, "<style>")
	style, _, _ = strings.Cut(style, "</style>")
	sum := sha256.Sum256([]byte(style))
	if want := "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"; !strings.Contains(html.UnescapeString(page), want) {
		t.Errorf("the page lacks %s", want)
	}
}

func TestCallsAreToldInPeoplesWords(t *testing.T) {
	for call, wants := range map[model.Call][]string{
		model.CallSilent:   {"only the state changes.", "[state only]", "Update runs, and sends no write"},
		model.CallRestates: {"resends the live values of 1 resource", "[resends live values]"},
		model.CallUnknown:  {"changes, as far as known.", "[state only, as far as known]", "may send a write"},
	} {
		session := reportedReview("")
		session.Resources = session.Resources[:1]
		session.Resources[0].Findings = session.Resources[0].Findings[1:]
		session.Resources[0].Findings[0].Call = call
		got := strings.Join(strings.Fields(reportOf(t, export.FormatText, session)), " ")
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("for %s, %q is not in: %s", call, want, got)
			}
		}
	}
}

func TestMarkdownFitsACommentAndGivesAReasonOnce(t *testing.T) {
	got := reportOf(t, export.FormatMarkdown, largeReview(3000))
	if len(got) > 60_000 || strings.Count(got, "**update**") != 1 || !strings.Contains(got, "more findings.") ||
		!strings.HasPrefix(got, "## Import review\n\n**Applying this as it is would update 3000 resources.") || !strings.Contains(got, "</details>") {
		t.Errorf("%d bytes:\n%.3000s", len(got), got)
	}
}

func TestSARIFIsValidAndHasPlaces(t *testing.T) {
	session := reportedReview("A note")
	session.Inputs, session.Resources[0].Source = []string{"my plan.json"}, model.Position{File: "net/main.tf", Line: 7}
	session.Resources[0].Findings[1].Decision = &model.Decision{Method: model.Accept}
	parse := func(session *model.Session) []*sarif.Result {
		log, err := sarif.FromString(reportOf(t, export.FormatSARIF, session), sarif.WithStrictValidation())
		if err != nil {
			t.Fatal(err)
		}
		if len(log.Runs[0].Results) < 10 {
			if err := log.Validate(); err != nil {
				t.Fatal(err)
			}
		}
		return log.Runs[0].Results
	}
	var got []string
	for _, r := range parse(session) {
		at := r.Locations[0].PhysicalLocation
		got = append(got, fmt.Sprintf("%s %s %s:%d %d", *r.RuleID, r.Level, *at.ArtifactLocation.URI, *at.Region.StartLine, len(r.Suppressions)))
	}
	want := []string{"warning error my%20plan.json:1 0", "conflicting-pair error net/main.tf:7 0", "ephemeral-setting note net/main.tf:7 1"}
	if !reflect.DeepEqual(got, want) || len(parse(&model.Session{Tool: model.Pulumi})) != 0 {
		t.Errorf("%q", got)
	}
	if results := parse(largeReview(1300)); len(results) != 5000 || !strings.HasPrefix(*results[4999].Message.Text, "201 more results") {
		t.Errorf("%d results", len(results))
	}
}

func TestAcceptedFindingsCrowdOutNoOpenOne(t *testing.T) {
	session := largeReview(5100)
	open := session.Resources[len(session.Resources)-1]
	for resource, finding := range session.Findings() {
		if resource != open {
			finding.Decision = &model.Decision{Method: model.Accept}
		}
	}
	for _, format := range []export.Format{export.FormatSARIF, export.FormatMarkdown} {
		if got := reportOf(t, format, session); !strings.Contains(got, open.Address) {
			t.Errorf("%v lacks %s", format, open.Address)
		}
	}
}

func TestTheGateLetsThroughOnlyWhatAReviewAccepted(t *testing.T) {
	decided := func(method model.Method, change func(*model.Session)) []string {
		saved, fresh := largeReview(1), largeReview(1)
		for _, finding := range saved.Findings() {
			finding.Decision = &model.Decision{Method: model.Accept}
		}
		saved.Resources[0].Findings[3].Decision.Method = method
		change(fresh)
		var whys []string
		for _, objection := range export.Undecided(fresh, []*model.Session{saved}) {
			whys = append(whys, objection.Why)
		}
		return whys
	}
	last := func(s *model.Session) *model.Finding { return s.Resources[0].Findings[3] }
	for _, c := range []struct {
		method model.Method
		change func(*model.Session)
		want   string
	}{
		{model.Accept, func(*model.Session) {}, ""},
		{model.KeepLive, func(*model.Session) {}, "its edit was chosen"},
		{model.KeepLive, func(s *model.Session) { s.Resources[0].Findings = s.Resources[0].Findings[:3] }, ""},
		{model.Accept, func(s *model.Session) { last(s).Properties[0].Planned = model.NumberValue("2") }, "it has changed"},
		{model.Accept, func(s *model.Session) {
			last(s).Properties[0].Path, last(s).Decision = model.Path{}.Name("new"), &model.Decision{Method: model.Accept, Author: ".settle.yaml:3"}
		}, "no review has accepted it"},
		{model.Accept, func(s *model.Session) {
			s.Resources = append(s.Resources, &model.Resource{Address: "aws_vpc.a", Action: model.ActionDelete})
		}, "the engine plans to delete it"},
		{model.Accept, func(s *model.Session) {
			s.Warnings = []model.Warning{{Effect: model.EffectUpdate, Message: "Cut off."}}
		}, "a warning"},
		{model.Accept, func(s *model.Session) {
			s.Warnings = []model.Warning{{Address: s.Resources[0].Address, Effect: model.EffectUpdate, Message: model.UnknownUpdate}}
		}, ""},
	} {
		if got := strings.Join(decided(c.method, c.change), "; "); !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAnAcceptedSecretChangeCoversNoLaterOne(t *testing.T) {
	hidden, unknown := model.SecretValue(""), model.UnknownValue()
	for name, c := range map[string]struct {
		live, planned model.Value
		rule, passes  bool
	}{
		"one secret for another":    {live: hidden, planned: hidden},
		"a secret for unknown":      {live: hidden, planned: unknown},
		"a first secret":            {planned: hidden},
		"a value that is cut off":   {live: model.StringValue("a"), planned: model.CutValue("the sta")},
		"a secret for a number":     {live: hidden, planned: model.NumberValue("1"), passes: true},
		"any value, by a team rule": {live: hidden, planned: hidden, rule: true, passes: true},
	} {
		fresh := largeReview(1)
		fresh.Resources[0].Importing = true
		property := &fresh.Resources[0].Findings[3].Properties[0]
		property.Live, property.Planned = c.live, c.planned
		saved := []*model.Session{fresh.Clone()}
		for _, finding := range saved[0].Findings() {
			finding.Decision = &model.Decision{Method: model.Accept}
		}
		if c.rule {
			fresh.Resources[0].Findings[3].Decision = &model.Decision{Method: model.Accept, Author: ".settle.yaml:3"}
		}
		fresh.Merge(saved[0])
		if got := export.Undecided(fresh, saved); (len(got) == 0) != c.passes {
			t.Errorf("%s: got %v", name, got)
		}
		var log strings.Builder
		if err := export.Report(&log, export.FormatSARIF, fresh, export.OpenShared(fresh.Tool)); err != nil {
			t.Fatal(err)
		}
		if got := strings.Count(log.String(), `"status":"accepted"`); (got == 4) != c.passes || got < 3 {
			t.Errorf("%s: SARIF suppresses %d results", name, got)
		}
		if got := export.Undecided(saved[0], saved); len(got) > 0 {
			t.Errorf("%s, in the review itself: got %v", name, got)
		}
	}
}

func largeReview(resources int) *model.Session {
	session := &model.Session{Tool: model.Terraform}
	for i := range resources {
		resource := &model.Resource{Address: fmt.Sprintf("aws_db_instance.db[%d]", i), Type: "aws_db_instance", Action: model.ActionUpdate}
		for j, effect := range []model.Effect{model.EffectNone, model.EffectNone, model.EffectUpdate, model.EffectUpdate} {
			resource.Findings = append(resource.Findings, &model.Finding{
				Properties: []model.Property{{Path: model.Path{}.Name(fmt.Sprint("setting_", j)), Live: model.BoolValue(true), Planned: model.BoolValue(false)}},
				Class:      model.RealChange, Effect: effect, Reason: strings.Repeat("The program leaves this out, so applying resets it. ", 3),
			})
		}
		session.Resources = append(session.Resources, resource)
	}
	return session
}

func BenchmarkReport(b *testing.B) {
	session := largeReview(10_000)
	workspace, err := export.Open(session.Tool, export.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, format := range []export.Format{export.FormatJSON, export.FormatText, export.FormatMarkdown, export.FormatHTML, export.FormatSARIF} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if err := export.Report(io.Discard, format, session, workspace); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestGivenAProgramAReportHasPlacesAndTrails(t *testing.T) {
	dir := t.TempDir()
	const program = "locals {\n  on = false\n}\nresource \"aws_db_instance\" \"db\" {\n  count = 1\n  setting_2 = local.on\n  setting_3 = aws_vpc.a.on\n}\n"
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(program), 0o600); err != nil {
		t.Fatal(err)
	}
	workspace, err := export.Open(model.Terraform, export.Options{Program: dir})
	if err != nil {
		t.Fatal(err)
	}
	session := largeReview(1)
	session.Resources[0].Findings[0].Decision = &model.Decision{Method: model.Accept}
	session.Resources[0].Findings[3].Issue = &model.Issue{Kind: model.IssueRefusedID}
	workspace.Use(session)
	for format, wants := range map[export.Format][]string{
		export.FormatJSON: {
			`"place": {"file": "main.tf", "line": 2}, "trail": [{"text": "local.on", "file": "main.tf", "line": 6}`,
			`"decision_method": "accept", "place": {"file": "main.tf", "line": 4}, "trail": [], "by_hand": false`, `{"kind": "refused-id"`,
		},
		export.FormatText: {"at         main.tf:2", "trail      local.on (main.tf:6)"}, export.FormatMarkdown: {"`setting_2` at `main.tf:2`"},
	} {
		var out strings.Builder
		if err := export.Report(&out, format, session, workspace); err != nil {
			t.Fatal(err)
		}
		for _, want := range wants {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s is not in\n%s", want, &out)
			}
		}
	}
}
