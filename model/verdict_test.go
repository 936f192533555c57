package model

import "testing"

func TestVerdictNeverReadsAsCleanByOmission(t *testing.T) {
	harmless := []*Finding{{Effect: EffectNone, Decision: &Decision{Method: Accept}}}
	for name, c := range map[string]struct {
		resource Resource
		warnings []Warning
		want     Verdict
	}{
		"a plain import":          {Resource{Action: ActionNone}, []Warning{{Effect: EffectNone}}, Verdict{}},
		"a harmless update":       {Resource{Action: ActionUpdate, Findings: harmless}, nil, Verdict{None: 1, Findings: 1, Decided: 1}},
		"an unexplained update":   {Resource{Action: ActionUpdate}, nil, Verdict{Warnings: 1, Risk: EffectUpdate}},
		"a creation":              {Resource{Action: ActionCreate}, nil, Verdict{Update: 1}},
		"a deletion":              {Resource{Action: ActionDelete}, nil, Verdict{Replace: 1}},
		"a deletion warned of":    {Resource{Address: "a", Action: ActionDelete}, []Warning{{Address: "a", Effect: EffectReplace}}, Verdict{Replace: 1}},
		"a replacement, no cause": {Resource{Action: ActionReplace, Findings: harmless}, nil, Verdict{Replace: 1, None: 1, Findings: 1, Decided: 1}},
		"a failed plan":           {Resource{Action: ActionNone}, []Warning{{Effect: EffectBlocks}}, Verdict{Warnings: 1, Risk: EffectBlocks}},
	} {
		if got := (&Session{Resources: []*Resource{&c.resource}, Warnings: c.warnings}).Verdict(); got != c.want {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestAWarningFailsTheGateUncounted(t *testing.T) {
	v := (&Session{Warnings: []Warning{{Effect: EffectUpdate}}}).Verdict()
	if v.Update != 0 || !v.Reaches(EffectUpdate) || v.Reaches(EffectReplace) || v.Reaches(EffectNone) {
		t.Errorf("got %+v", v)
	}
}

func TestOutlook(t *testing.T) {
	decided := func(effect Effect, method Method) *Finding {
		return &Finding{Effect: effect, Decision: &Decision{Method: method}, Properties: []Property{{Live: StringValue("a")}}}
	}
	hard := decided(EffectReplace, KeepLive)
	byHand := func(f *Finding) bool { return f == hard }
	for name, c := range map[string]struct {
		finding *Finding
		want    Verdict
		runs    bool
	}{
		"kept":     {decided(EffectUpdate, KeepLive), Verdict{}, false},
		"recorded": {decided(EffectNone, Record), Verdict{}, false},
		"accepted": {decided(EffectNone, Accept), Verdict{None: 1, Warnings: 1, Risk: EffectUpdate}, true},
		"removed":  {decided(EffectUpdate, Remove), Verdict{Update: 1, Warnings: 1, Risk: EffectUpdate}, true},
		"by hand":  {hard, Verdict{ByHand: 1, Warnings: 1, Risk: EffectReplace}, false},
	} {
		resource := &Resource{Address: "a", Action: ActionUpdate, Findings: []*Finding{c.finding}}
		session := &Session{Resources: []*Resource{resource}, Warnings: []Warning{{Address: "a", Effect: EffectUpdate, Message: UnknownUpdate}}}
		c.want.Findings, c.want.Decided = 1, 1
		if got := session.Outlook(byHand, nil); got != c.want || resource.UpdateStillRuns(byHand) != c.runs {
			t.Errorf("%s: got %+v, and Update runs: %t", name, got, !c.runs)
		}
	}
}
