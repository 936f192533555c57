package export_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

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
			Reason: "Refused.", Sides: []model.Side{{Remove: []model.Path{zoneID}}},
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
		"verdict": {"effect": "replace", "replace": 1, "blocks": 1, "update": 0, "none": 1, "findings": 2, "decided": 1},
		"resources": [
			{"address": "aws_subnet.a", "type": "aws_subnet", "name": "a", "action": "update", "importing": true, "knock_on": ["arn"], "remarks": [], "issues": [], "findings": [
				{"property": "zone", "path": "zone", "planned": "b", ` + pair + `},
				{"property": "zone_id", "path": "zone_id", "planned": {"$secret": true}, ` + pair + `},
				{"property": "flags", "path": "flags[\"a.b\"]", "class": "ephemeral-setting", "effect": "none", "call": "unknown", "cause": "never-read", "evidence": "guess",
				 "reason": "Never read.", "live": null, "planned": true, "suggestion": "accept", "suggestion_method": "accept",
				 "notes": [{"author": "customer", "text": "It has password=(secret) \ufffd"}]}]},
			{"address": "aws_vpc.old", "type": "aws_vpc", "name": "old", "action": "delete", "importing": false, "knock_on": [], "remarks": [], "issues": [], "findings": []}],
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
	session.Retired = []model.Retired{{Address: "aws_eip.gone", Title: "domain", Notes: []model.Note{{Text: "Was fine."}}}}
	for _, format := range []export.Format{export.FormatText, export.FormatMarkdown, export.FormatHTML} {
		rest := reportOf(t, format, session)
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
		model.EffectNone:   "Nothing differs in 0 resources.",
		model.EffectUpdate: "The input may not show every change",
		model.EffectBlocks: "The run fails",
	} {
		session := &model.Session{Tool: model.Pulumi, Warnings: []model.Warning{{Effect: effect, Message: "Look."}}}
		if got := reportOf(t, export.FormatText, session); !strings.HasPrefix(got, want) {
			t.Errorf("with a warning of effect %s:\n%s", effect, got)
		}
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

func BenchmarkReport(b *testing.B) {
	session := &model.Session{Tool: model.Terraform}
	for i := range 10_000 {
		resource := &model.Resource{Address: fmt.Sprintf("aws_db_instance.db[%d]", i), Type: "aws_db_instance", Action: model.ActionUpdate}
		for j, effect := range []model.Effect{model.EffectNone, model.EffectNone, model.EffectUpdate, model.EffectUpdate} {
			resource.Findings = append(resource.Findings, &model.Finding{
				Properties: []model.Property{{Path: model.Path{}.Name(fmt.Sprint("setting_", j)), Live: model.BoolValue(true), Planned: model.BoolValue(false)}},
				Class:      model.RealChange, Effect: effect, Reason: strings.Repeat("The program leaves this out, so applying resets it. ", 3),
			})
		}
		session.Resources = append(session.Resources, resource)
	}
	workspace, err := export.Open(session.Tool, export.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, format := range []export.Format{export.FormatJSON, export.FormatText, export.FormatMarkdown, export.FormatHTML} {
		b.Run(string(format), func(b *testing.B) {
			for b.Loop() {
				if err := export.Report(io.Discard, format, session, workspace); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
