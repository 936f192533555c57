package engine

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.com/settle/model"
)

// diffOf makes a session of one resource from "action path=effect path|path=effect ...".
func diffOf(text string) *model.Session {
	words := strings.Fields(text)
	resource := &model.Resource{Address: "a_b.c", Action: model.Action(words[0])}
	for _, word := range words[1:] {
		paths, effect, _ := strings.Cut(word, "=")
		finding := &model.Finding{Decision: &model.Decision{Method: model.Record}}
		_ = finding.Effect.UnmarshalText([]byte(effect))
		for text := range strings.SplitSeq(paths, "|") {
			path, _ := model.ParsePath(text)
			finding.Properties = append(finding.Properties, model.Property{Path: path})
		}
		resource.Findings = append(resource.Findings, finding)
	}
	return &model.Session{Resources: []*model.Resource{resource}}
}

func TestWhatBecomesOfFindings(t *testing.T) {
	for _, c := range []struct {
		before, after string
		Run
		want []string
	}{
		{before: "update a=update b=none", after: "update b=none", want: []string{"a gone", "b still there"}},
		{before: "update a=none", after: "update a=update", want: []string{"a still there, worse"}},
		{before: "update a=update", after: "update b=none c=update", want: []string{"a gone", "b new", "c new, worse"}},
		{before: "update tags=update", after: `update tags["a"]=update`, want: []string{"tags still there"}},
		{before: `update tags["a"]=update tags["b"]=update`, after: "update tags.b=update", want: []string{`tags["a"] gone`, `tags["b"] still there`}},
		{before: "none a|b=blocks", after: "replace c=update d=replace", want: []string{"a | b gone", "c new", "d new, worse"}},
		{before: "none a|b=blocks", after: "replace a=replace", want: []string{"a | b still there, worse"}},
		{before: "none a|b=blocks", after: "none c|d=blocks", want: []string{"a | b gone", "c | d new, worse"}},
		{before: "replace a=replace", after: "delete", want: []string{"a gone", "(delete) new, worse"}},
		{before: "update a=update", after: "create", want: []string{"a gone", "(create) new, worse"}},
		{before: "update a=update", after: "replace", want: []string{"a gone", "(replace) new, worse"}},
		{before: "update a=update", after: "none", Run: Run{Failure: "failed"}, want: []string{"a not tried"}},
		{before: "update a=none", after: "update a=none", Run: Run{Caveat: "no state"}, want: []string{"a not tried"}},
	} {
		v := Compare(diffOf(c.before), diffOf(c.after), &c.Run)
		var got []string
		for _, result := range v.Results {
			got = append(got, fmt.Sprint(result.Title, " ", result.Status, map[bool]string{true: ", worse"}[result.Worse]))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s, then %s: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

func TestPastedTextWithoutURNsIsMatchedByName(t *testing.T) {
	before, after := diffOf("update a=update"), diffOf("update a=update")
	before.Tool = model.Pulumi
	was, now := before.Resources[0], after.Resources[0]
	was.Type, was.Name = "aws:ec2:Subnet", "private"
	now.Type, now.Name, now.Address = "aws:ec2/subnet:Subnet", "private", "urn:pulumi:dev::p::aws:ec2/subnet:Subnet::private"
	if v := Compare(before, after, &Run{}); len(v.Results) != 1 || v.Results[0].Status != StillThere {
		t.Errorf("got %+v", v.Results)
	}
}

func TestANewWarningIsWorseOnlyIfGraverThanWhatItsResourceHad(t *testing.T) {
	for before, worse := range map[string]int{"update a=none": 1, "update a=update": 0} {
		after := diffOf("update")
		after.Warnings = []model.Warning{{Address: "a_b.c", Effect: model.EffectUpdate, Message: "No property is shown."}}
		if v := Compare(diffOf(before), after, &Run{}); len(v.Results) != 2 || v.Worse() != worse {
			t.Errorf("after %s: got %+v", before, v.Results)
		}
	}
}

func TestWhatAnEditCausesIsToldFromWhatItReveals(t *testing.T) {
	for _, c := range []struct {
		before, after string
		caused        bool
	}{
		{"update a=update", "update b=update", true},
		{"update a=update", "update knock_on=update", false},
		{"update a=update", "replace knock_on=replace", true},
		{"update rule[0].a=update", "update rule[1].a=update", false},
		{`update tags["a"]=update`, `update tags["b"]=update`, true},
		{"replace a=replace", "update b=update", false},
		{"replace a=replace", "delete", true},
		{"create", "replace b=replace", false},
		{"none a|b=blocks", "replace c=replace d=blocks", false},
		{"update a=blocks b=update", "replace b=replace", true},
	} {
		before := diffOf(c.before)
		before.Resources[0].KnockOn = []string{"knock_on"}
		results := Compare(before, diffOf(c.after), &Run{}).Results
		if got := slices.ContainsFunc(results, func(r Result) bool { return r.Worse && !r.Revealed }); got != c.caused {
			t.Errorf("%s, then %s: got %+v", c.before, c.after, results)
		}
	}
}
