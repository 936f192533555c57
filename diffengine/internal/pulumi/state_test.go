package pulumi_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/settle/model"
)

const (
	olderProvider = "urn:pulumi:dev::shop::pulumi:providers:acme::default_1_9_0"
	soundEntries  = `
		{"urn":"` + olderProvider + `","type":"pulumi:providers:acme","custom":true,"id":"p","inputs":{"version":"1.9.0"}},
		{"urn":"urn:pulumi:dev::shop::pulumi:providers:acme::default_1_10_0","type":"pulumi:providers:acme","custom":true,"id":"q"},
		{"urn":"` + thingURN + `","type":"acme:index/thing:Thing","custom":true,"id":"new","protect":true,"provider":"` + olderProvider + `::p",
		 "inputs":{"__defaults":[],"key":` + secretOf + `"plaintext":"\"fake-key\""}},"outputs":{"__meta":"{}","size":12345678901234567890}},
		{"urn":"` + thingURN + `","type":"acme:index/thing:Thing","custom":true,"id":"old","delete":true}`
)

func TestStateEntries(t *testing.T) {
	deployment := `{"resources":[` + soundEntries + `],"pending_operations":[{"type":"creating","resource":{"urn":"` + thingURN + `-more"}}]}`
	for _, input := range []string{
		`{"version":3,"deployment":` + deployment + `}`,
		`{"version":4,"features":["taint"],"checkpoint":{"stack":"org/shop/dev","latest":` + deployment + `}}`,
		`{"target":"dev","latest":` + deployment + `}`,
	} {
		d := load(t, input)
		r := resource(t, d, "one")
		if got := r.State.Inputs.String() + r.State.Outputs.String(); got != `{"key": (secret)}{"size": 12345678901234567890}` {
			t.Errorf("properties are %s", got)
		}
		if r.ID != "new" || !r.State.Protected || r.State.ProviderVersion != "1.9.0" || r.NewerProvider != "1.10.0" || !r.State.Deposed || len(r.Broken) > 0 {
			t.Errorf("got %+v", r)
		}
		if pending := resource(t, d, "one-more").Pending; pending != "creating" || d.Stack != "dev" || !slices.Equal(d.Secrets, []string{"fake-key"}) {
			t.Errorf("pending %q, stack %q, secrets %q", pending, d.Stack, d.Secrets)
		}
	}
}

func TestEveryBrokenEntryIsFound(t *testing.T) {
	entry := func(name, members string) string {
		return `,{"urn":"` + thingURN + name + `","type":"acme:index/thing:Thing","custom":true,` + members + `}`
	}
	d := load(t, `{"version":3,"deployment":{"manifest":{"magic":"wrong","version":"v3.0.0"},"resources":[`+soundEntries+
		entry("-orphan", `"parent":"`+thingURN+`-gone"`)+
		entry("-early", `"propertyDependencies":{"a":["`+thingURN+`-sound"]}`)+
		entry("-sound", `"dependencies":["`+thingURN+`-orphan"],"provider":"`+olderProvider+`::p"`)+
		entry("-stray", `"provider":"`+olderProvider+`::other"`)+
		entry("-odd", `"provider":"urn:pulumi:dev::shop::pul:acme::default::p"`)+
		entry("-twice", `"id":"1"`)+entry("-twice", `"id":"2"`)+`]}}`)
	want := map[string]string{
		"one-orphan": "missing parent", "one-early": "comes after it", "one-stray": "unknown provider", "one-odd": "malformed", "one-twice": "duplicate",
	}
	for _, r := range d.Resources {
		if got := strings.Join(r.Broken, "; "); (got == "") != (want[r.Name] == "") || !strings.Contains(got, want[r.Name]) {
			t.Errorf("%s is broken by %q, want %q", r.Name, got, want[r.Name])
		}
	}
	if len(d.Problems) != 1 || !strings.Contains(d.Problems[0].Summary, "magic") {
		t.Errorf("problems are %v", d.Problems)
	}
}

func TestNewerStatesAreRefused(t *testing.T) {
	for input, reason := range map[string]string{
		`{"version":5,"deployment":{"resources":[]}}`:                         "version 5",
		`{"version":4,"features":["teleport"],"deployment":{"resources":[]}}`: `"teleport"`,
	} {
		if _, err := tryLoad(input); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s gave %v", input, err)
		}
	}
}

func TestWhatExplainsAnImportIsKept(t *testing.T) {
	d := load(t, `{"version":3,"deployment":{"manifest":{"version":"v3.200.0"},"resources":[
		{"urn":"`+thingURN+`","type":"acme:index/thing:Thing","importID":"t-1","ignoreChanges":["tags"],"initErrors":["timed out"],
		 "aliases":["`+thingURN+`-old"],"retainOnDelete":true,"taint":true},
		{"urn":"`+thingURN+`","type":"acme:index/thing:Thing","delete":true}],
		"pending_operations":[{"type":"updating","resource":{"urn":"`+thingURN+`"}}]}}`)
	e := resource(t, d, "one").State
	got := slices.Concat([]string{e.ImportID, e.CLIVersion, e.Pending}, e.IgnoreChanges, e.InitErrors, e.Aliases)
	if !slices.Equal(got, []string{"t-1", "3.200.0", "updating", "tags", "timed out", thingURN + "-old"}) || !e.RetainOnDelete || !e.Tainted || !e.Deposed {
		t.Errorf("got %+v", e)
	}
}

func TestAnOldObjectIsDestroyedAndIsNoPendingOperation(t *testing.T) {
	for option, warnings := range map[string]int{"": 1, `,"retainOnDelete":true`: 0, `,"external":true`: 0} {
		d := load(t, `{"version":3,"deployment":{"resources":[
			{"urn":"`+thingURN+`","type":"acme:index/thing:Thing","delete":true`+option+`},
			{"urn":"`+thingURN+`","type":"acme:index/thing:Thing"}]}}`)
		if r := resource(t, d, "one"); r.Pending != "" || !r.State.Deposed {
			t.Errorf("with %q: pending %q, state %+v", option, r.Pending, r.State)
		}
		if len(d.Gaps) != warnings || warnings > 0 && d.Gaps[0].Effect != model.EffectReplace {
			t.Errorf("with %q: the warnings are %+v", option, d.Gaps)
		}
	}
}
