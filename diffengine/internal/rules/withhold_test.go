package rules

import (
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

func TestWhatIsLiveWhereTheProgramHasASecretIsWithheld(t *testing.T) {
	marked := model.SecretValue("")
	for live, planned := range map[string]model.Value{
		`"earlier"`:                     marked,
		`{"a": "earlier"}`:              marked,
		`["plain", {"dsn": "earlier"}]`: model.ListValue(value(`"other"`), model.ObjectValue(model.Field{Name: "dsn", Value: marked})),
	} {
		c := change("motto", live, "")
		c.Planned = planned
		shown := classify(knowledge(t, ""), updated("acme:index/thing:Thing", c)).Resources[0].Findings[0].Properties[0].Live.String()
		if strings.Contains(shown, "earlier") || strings.Contains(shown, "plain") != strings.Contains(live, "plain") {
			t.Errorf("%s is shown as %s", live, shown)
		}
	}
}

func TestAValueThatAnotherMemberNamesAsASecretIsWithheld(t *testing.T) {
	for _, c := range []struct {
		resource, property, live string
		shown                    bool
	}{
		{`{"name": "/app/db_password"}`, "insecure_value", `"hunter22"`, false},
		{`{"variableName": "DEPLOY_TOKEN"}`, "value", `"hunter22"`, false},
		{`{"key": "Smtp:Password"}`, "value", `"hunter22"`, false},
		{`{"key": "conf/db_password.txt"}`, "content", `"hunter22"`, false},
		{`{}`, "condition", `[{"http_header_name": "X-Api-Key", "values": ["hunter22"]}]`, false},
		{`{}`, "header", `[{"name": "X-Origin-Verify", "value": "hunter22hunter"}]`, false},
		{`{}`, "match", `[{"search_string": "hunter22", "field": [{"header": [{"name": "x-api-key"}]}]}]`, false},
		{`{}`, "env", `[{"name": "AUTH_SALT", "value": "hunter22"}]`, false},
		{`{}`, "env", `[{"name": "SALT_MASTER", "value": "hunter22"}]`, true},
		{`{}`, "values", `{"jwt": {"signingKey": "hunter22"}}`, false},
		{`{}`, "spec", `{"topologyKey": "hunter22"}`, true},
		{`{}`, "disk", `{"encryptionKey": "hunter22"}`, true},
		{`{"name": "/app/db_password_arn"}`, "value", `"hunter22"`, true},
		{`{"name": "/app/db_password"}`, "description", `"hunter22"`, true},
		{`{"name": "RotateDbPassword"}`, "content", `"hunter22"`, true},
		{`{}`, "match", `[{"search_string": "hunter22", "field": [{"header": [{"name": "host"}]}]}]`, true},
	} {
		resource := withLive(updated("acme:index/thing:Thing", change(c.property, c.live, "")), c.resource)
		live := classify(knowledge(t, ""), resource).Resources[0].Findings[0].Properties[0].Live.String()
		if strings.Contains(live, "hunter22") != c.shown {
			t.Errorf("%s of %s is shown as %s", c.property, c.resource, live)
		}
	}
}

func TestPulumisTextIsWithheldWhereTheStateHasASecret(t *testing.T) {
	marked := model.ObjectValue(model.Field{Name: "motto", Value: model.SecretValue("")})
	for name, state := range map[string]*model.StateEntry{"an input": {Inputs: marked}, "an output": {Outputs: marked}} {
		r := updated("acme:index/thing:Thing", change("motto", `"pw1"`, `"later words"`), change("title", `"open"`, `"plain"`))
		r.State = state
		session := Classify(&diff.Diff{Tool: model.Pulumi, Form: diff.Text, Resources: []*diff.Resource{r}}, knowledge(t, ""))
		for _, f := range session.Findings() {
			p, want := f.Properties[0], model.String
			if p.Path.Root() == "motto" {
				want = model.Secret
			}
			if p.Live.Kind() != want || p.Planned.Kind() != want {
				t.Errorf("%s: %s is shown as %s and %s", name, p.Path, p.Live, p.Planned)
			}
		}
	}
}

func TestAPasswordThatIsANumberIsWithheld(t *testing.T) {
	resource := updated("acme:index/thing:Thing", change("values", `{"password": 552211, "port": 5432}`, ""))
	live := classify(knowledge(t, ""), resource).Resources[0].Findings[0].Properties[0].Live.String()
	if strings.Contains(live, "552211") || !strings.Contains(live, "5432") {
		t.Errorf("it is shown as %s", live)
	}
}
