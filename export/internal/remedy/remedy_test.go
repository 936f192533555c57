package remedy

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

var (
	unset  = model.NullValue()
	text   = model.StringValue("a")
	secret = model.SecretValue("hunter22")
)

func finding(class model.Class, effect model.Effect, cause model.Cause, live, planned model.Value) Subject {
	return Subject{Tool: model.Terraform, Resource: &model.Resource{}, Finding: &model.Finding{
		Class: class, Effect: effect, Cause: cause,
		Properties: []model.Property{{Path: model.Path{}.Name("x"), Live: live, Planned: planned}},
	}}
}

func withState(s Subject) Subject { s.HasState = true; return s }

func inPulumi(s Subject, token, version string) Subject {
	s.Tool, s.Resource = model.Pulumi, &model.Resource{Type: token, ProviderVersion: version}
	return s
}

func TestSuggestions(t *testing.T) {
	flag := finding(model.EphemeralSetting, model.EffectNone, model.CauseNeverRead, unset, model.BoolValue(false))
	importing := withState(flag)
	importing.Resource = &model.Resource{Importing: true}
	real := func(live, planned model.Value) Subject {
		return withState(finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, live, planned))
	}
	sent := func(planned model.Value) Subject {
		return finding(model.EphemeralSetting, model.EffectReplace, model.CauseNeverRead, unset, planned)
	}
	demanded := sent(text)
	demanded.Finding.Properties[0].Required = true
	blank := real(model.StringValue(""), text)
	blank.Finding.Properties[0].Required = true
	for name, c := range map[string]struct {
		subject Subject
		want    model.Method
	}{
		"a real change":                {real(text, unset), model.KeepLive},
		"an empty text":                {real(model.StringValue(""), text), model.KeepLive},
		"an empty text, demanded":      {blank, model.Suppress},
		"a live secret":                {real(secret, text), model.Suppress},
		"a live value cut off":         {real(model.CutValue("a"), text), ""},
		"a partly shown list":          {real(model.ListValue(text).With(model.Partial), unset), ""},
		"an unknown planned value":     {real(text, model.UnknownValue()), model.Suppress},
		"a flag":                       {flag, model.Accept},
		"a flag, with a state":         {withState(flag), model.Record},
		"a flag with no state entry":   {importing, model.Accept},
		"false before pulumi-aws 7.27": {inPulumi(withState(flag), "aws:s3/bucket:Bucket", "7.26.1"), model.Record},
		"false from pulumi-aws 7.27":   {inPulumi(withState(flag), "aws:s3/bucket:Bucket", "7.27.0"), model.Accept},
		"create-only":                  {sent(text), model.Suppress},
		"demanded":                     {demanded, model.Suppress},
		"demanded, in Pulumi":          {inPulumi(demanded, "aws:lambda/function:Function", ""), ""},
		"demanded, in Pulumi's state":  {inPulumi(withState(demanded), "aws:lambda/function:Function", ""), model.Record},
		"create-only, with a state":    {withState(sent(text)), model.Record},
		"a password, with a state":     {withState(sent(secret)), model.Suppress},
		"another spelling":             {finding(model.ProviderDefault, model.EffectReplace, model.CauseEqual, text, text), model.KeepLive},
		"null against empty":           {withState(finding(model.ProviderDefault, model.EffectNone, model.CauseEqual, model.ListValue(), unset)), model.Accept},
		"an invalid stand-in":          {finding(model.ProviderDefault, model.EffectBlocks, model.CauseInvalid, unset, text), model.Remove},
		"an invalid mistake":           {finding(model.RealChange, model.EffectBlocks, model.CauseInvalid, unset, text), ""},
		"a default that fails an import": {
			inPulumi(finding(model.ProviderDefault, model.EffectBlocks, model.CauseUnreadDefault, unset, model.Value{}), "", ""), "",
		},
	} {
		if got := c.subject.Suggest(func() bool { return true }); got.Method != c.want {
			t.Errorf("%s: suggested %q, want %q", name, got.Method, c.want)
		}
	}
}

func TestHarmfulChoicesAreMarked(t *testing.T) {
	for _, c := range []struct {
		subject Subject
		method  model.Method
		want    string
	}{
		{finding(model.EphemeralSetting, model.EffectNone, model.CauseNeverRead, unset, text), model.Suppress, "disarms"},
		{finding(model.EphemeralSetting, model.EffectUpdate, model.CauseNeverRead, unset, secret), model.Accept, "overwrites"},
		{finding(model.ConflictingPair, model.EffectBlocks, model.CauseRefusedTogether, unset, text), model.Suppress, "still fails"},
		{finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, text, unset), model.Record, "undoes"},
		{finding(model.ProviderDefault, model.EffectNone, model.CauseNeverRead, unset, text), model.SetValue, "diff stays"},
	} {
		if got := c.subject.Plan(model.Decision{Method: c.method}).Warning; !strings.Contains(got, c.want) {
			t.Errorf("%s of a %s: warning %q lacks %q", c.method, c.subject.Finding.Class, got, c.want)
		}
	}
}

func TestIgnoredDefaultIsSentWithAnotherUpdate(t *testing.T) {
	filledIn := finding(model.ProviderDefault, model.EffectUpdate, model.CauseNeverRead, unset, model.NumberValue("200"))
	flag := finding(model.EphemeralSetting, model.EffectNone, model.CauseNeverRead, unset, model.BoolValue(true))
	reset := finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, unset, model.BoolValue(true))
	reset.Finding.Properties[0].Origin = model.OriginProvider
	overridden := finding(model.EphemeralSetting, model.EffectUpdate, model.CauseNeverRead, unset, model.NumberValue("5"))
	overridden.Finding.Properties[0].HasDefault = true
	password := finding(model.EphemeralSetting, model.EffectUpdate, model.CauseNeverRead, unset, secret)
	change := func(method model.Method) Subject {
		s := finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, model.NumberValue("30"), model.NumberValue("7"))
		s.Finding.Decision = &model.Decision{Method: method}
		return s
	}
	beside := func(s Subject, other Subject) Subject {
		s.Resource = &model.Resource{Findings: []*model.Finding{s.Finding, other.Finding}}
		return s
	}
	for name, c := range map[string]struct {
		subject Subject
		sent    bool
	}{
		"alone":                                {filledIn, false},
		"beside a flag":                        {beside(filledIn, flag), true},
		"a real change beside a flag":          {beside(reset, flag), true},
		"beside a flag that can be recorded":   {withState(beside(filledIn, flag)), false},
		"beside an accepted change":            {beside(filledIn, change(model.Accept)), true},
		"in Pulumi":                            {beside(inPulumi(overridden, "", ""), change(model.Accept)), true},
		"beside a change that is undone":       {beside(filledIn, change(model.KeepLive)), false},
		"a default that the program overrides": {beside(overridden, change(model.Accept)), true},
		"a value without a default":            {beside(password, change(model.Accept)), false},
	} {
		warning := c.subject.Plan(model.Decision{Method: model.Suppress}).Warning
		suggestion := c.subject.Suggest(func() bool { return true })
		if strings.Contains(warning, "still sent") != c.sent || (suggestion.Method == model.Suppress) == c.sent {
			t.Errorf("%s: suggested %q, with the warning %q on suppressing", name, suggestion.Method, warning)
		}
	}
}

func TestAChangeWarnsOfTheIgnoredDefaultThatItSends(t *testing.T) {
	ignored := finding(model.ProviderDefault, model.EffectUpdate, model.CauseNeverRead, unset, model.NumberValue("200"))
	ignored.Finding.Decision = &model.Decision{Method: model.Suppress}
	change := finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, text, model.StringValue("b"))
	change.Resource.Findings = []*model.Finding{ignored.Finding, change.Finding}
	for _, c := range []struct {
		decision model.Decision
		sends    bool
	}{
		{model.Decision{Method: model.Accept}, true},
		{model.Decision{Method: model.SetValue, Value: model.StringValue("c")}, true},
		{model.Decision{Method: model.SetValue, Value: text}, false},
		{model.Decision{Method: model.KeepLive}, false},
	} {
		if warning := change.Plan(c.decision).Warning; strings.Contains(warning, "also sends the default of x") != c.sends {
			t.Errorf("%s %s: the warning is %q", c.decision.Method, c.decision.Value, warning)
		}
	}
}

func TestRemovingAnUnreadValueLeavesItsDefault(t *testing.T) {
	for _, hasDefault := range []bool{false, true} {
		s := finding(model.EphemeralSetting, model.EffectUpdate, model.CauseNeverRead, unset, model.BoolValue(false))
		s.Finding.Properties[0].HasDefault, s.Finding.Decision = hasDefault, &model.Decision{Method: model.Remove}
		warning := s.Plan(*s.Finding.Decision).Warning
		if _, stays := s.Finding.Left(); stays != hasDefault || (warning != "") != hasDefault {
			t.Errorf("with a default %t: stays %t, warning %q", hasDefault, stays, warning)
		}
	}
}

func TestOnlyKnownValuesBecomeEdits(t *testing.T) {
	for _, v := range []model.Value{secret, model.UnknownValue(), model.CutValue("a"), model.ListValue(secret),
		model.StringValue("caf\ufffd"), model.ListValue(model.StringValue("[secret]"))} {
		s := withState(finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, v, v))
		for _, d := range []model.Decision{{Method: model.KeepLive}, {Method: model.Record}, {Method: model.SetValue, Value: v}, {Method: model.KeepSide, Side: 3}} {
			if edits := s.Plan(d).Edits; edits != nil || s.Plan(d).Unavailable == "" {
				t.Errorf("%s with %s gave %v", d.Method, v, edits)
			}
		}
	}
	edits := finding(model.RealChange, model.EffectUpdate, model.CauseDiffers, unset, text).Plan(model.Decision{Method: model.KeepLive}).Edits
	if len(edits) != 1 || edits[0].Op != edit.Remove {
		t.Errorf("keeping an unset live value should remove the property, got %v", edits)
	}
}

func TestTypedValuesAreChecked(t *testing.T) {
	ports := model.ListValue(model.NumberValue("80"))
	for _, c := range []struct {
		like        model.Value
		typed, want string
	}{
		{text, `true`, `"true"`},
		{text, `"quoted"`, `"quoted"`},
		{model.NumberValue("1"), `30`, `30`},
		{model.NumberValue("1"), `thirty`, "this property takes a number"},
		{model.BoolValue(true), `1`, "this property takes true or false"},
		{ports, `[443]`, `[443]`},
		{ports, `["443"]`, "each element takes a number"},
	} {
		value, err := ParseValue(finding(0, 0, 0, c.like, unset).Finding, c.typed)
		got := value.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%s typed for %s: got %s, want %s", c.typed, c.like, got, c.want)
		}
	}
}
