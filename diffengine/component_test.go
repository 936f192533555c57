package diffengine_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

// A component's old inputs are the arguments that it was last given, and nothing in the cloud.
func TestArgumentsOfAComponentAreNoFindings(t *testing.T) {
	const (
		pool    = "urn:pulumi:dev::shop::shop:index:Pool::web"
		below   = "urn:pulumi:dev::shop::shop:index:Pool$"
		digest  = `{"steps":[{"op":%[1]q,"urn":%[2]q,"oldState":{"custom":false,"inputs":{"size":5}},"newState":{"custom":false,"inputs":{"size":2}}}],"changeSummary":{%[1]q:1}}`
		event   = `{"resourcePreEvent":{"metadata":{"op":%q,"urn":%q,"old":{"id":"","inputs":{"size":5}},"new":{"id":"","inputs":{"size":2}}}}}` + "\n"
		child   = `{"resourcePreEvent":{"metadata":{"op":"same","urn":"` + below + `acme:index:Thing::a","old":{"custom":true,"id":"a"},"new":{"custom":true,"id":"a"}}}}` + "\n"
		summary = `{"summaryEvent":{"resourceChanges":{%q:1}}}`
	)
	events := func(op, urn, more string) string {
		return fmt.Sprintf(event, op, urn) + more + fmt.Sprintf(summary, op)
	}
	text := func(typ, id, more string) []string {
		return []string{"  ~ " + typ + ": (update)\n" + id + "      [urn=urn:pulumi:dev::shop::" + typ + "::web]\n    ~ size: 5 => 2\n" + more}
	}
	const id = "      [id=a]\n"
	for name, test := range map[string]struct {
		inputs   []string
		want     model.Effect
		findings int
	}{
		"the digest":             {[]string{fmt.Sprintf(digest, "update", pool)}, model.EffectNone, 0},
		"events with a child":    {[]string{events("update", pool, child)}, model.EffectNone, 0},
		"a new one with a child": {[]string{events("create", pool, child)}, model.EffectNone, 0},
		"both, with no child":    {[]string{fmt.Sprintf(digest, "update", pool), events("update", pool, "")}, model.EffectNone, 0},
		"both, of a new one":     {[]string{fmt.Sprintf(digest, "create", pool), events("create", pool, "")}, model.EffectNone, 0},
		"events of a view":       {[]string{events("update", below+"shop:tf:box::b", child)}, model.EffectUpdate, 1},
		"text":                   {text("shop:index:Pool", "", ""), model.EffectUpdate, 0},
		"text of a library's":    {text("awsx:ec2:Vpc", "", ""), model.EffectUpdate, 0},
		"text of a short type":   {text("acme:Pool", "", ""), model.EffectUpdate, 0},
		"text with a child":      {text("my:web/pool:Pool", "", "    acme:index:Thing: (same)\n      [urn=urn:pulumi:dev::shop::my:web/pool:Pool$acme:index:Thing::a]\n"), model.EffectUpdate, 0},
		"text with other ids":    {text("my:web/pool:Pool", "", "    acme:index:Thing: (same)\n"+id), model.EffectUpdate, 0},
		"text of a resource":     {text("acme:index:Thing", id, ""), model.EffectUpdate, 1},
		"text that lost its ids": {text("acme:web/thing:Thing", "", ""), model.EffectUpdate, 1},
	} {
		var inputs []diffengine.Input
		for _, text := range test.inputs {
			inputs = append(inputs, diffengine.Input{Name: "input", Reader: strings.NewReader(text)})
		}
		session, err := diffengine.Review(t.Context(), inputs, diffengine.Options{})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		findings := 0
		for _, resource := range session.Resources {
			findings += len(resource.Findings)
		}
		if got := session.Verdict().Effect(); got != test.want || findings != test.findings {
			t.Errorf("%s: the effect is %s, with %d findings and %v", name, got, findings, session.Warnings)
		}
	}
}
