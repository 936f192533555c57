package diffengine_test

import (
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine"
	"example.com/settle/model"
)

func reviewOf(t *testing.T, text string) *model.Session {
	t.Helper()
	session, err := diffengine.Review(t.Context(), []diffengine.Input{{Name: "input", Reader: strings.NewReader(text)}}, diffengine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestRunHasVariablesAndDataSourcesWithoutTheirSecrets(t *testing.T) {
	session := reviewOf(t, `{"format_version":"1.2",
	"variables":{"size":{"value":3},"pin":{"value":"open-sesame"},"db_password":{"value":"hunter-two"}},
	"resource_changes":[{"address":"acme_box.a","change":{"actions":["no-op"],"importing":{"id":"eu/a"},
		"before":{"id":"a","note":"say open-sesame"},"after":{"id":"a","note":"say open-sesame"}}}],
	"prior_state":{"values":{"root_module":{"resources":[{"address":"acme_box.a","values":{"id":"a"}}],
		"child_modules":[{"resources":[{"address":"module.m.data.acme_site.s","type":"acme_site",
		"values":{"region":"eu","word":"swordfish"},"sensitive_values":{"word":true}}]}]}}},
	"configuration":{"root_module":{"variables":{"pin":{"sensitive":true}}}}}`)
	run := session.Run
	if want := []string{"acme_box.a", "module.m.data.acme_site.s"}; !slices.Equal(run.Addresses, want) {
		t.Errorf("addresses: %q", run.Addresses)
	}
	_, box := run.Values("acme_box.a")
	_, site := run.Values("module.m.data.acme_site.s")
	if run.Variables.Field("size").Text() != "3" || site.Field("region").Text() != "eu" || session.Resources[0].ImportID != "eu/a" {
		t.Errorf("variables %v, site %v, import id %q", run.Variables, site, session.Resources[0].ImportID)
	}
	for i, v := range []model.Value{run.Variables.Field("pin"), run.Variables.Field("db_password"), box.Field("note"), site.Field("word")} {
		if v.Kind() != model.Secret {
			t.Errorf("secret %d shows as %v", i, v)
		}
	}
}

func TestTextDoesNotClearAnUpdateOfForcingAReplacement(t *testing.T) {
	for more, warns := range map[string]bool{"": false, `      ~ userData: "a" => "b"` + "\n": true} {
		session := reviewOf(t, `    +-aws:ec2/instance:Instance: (replace)
        [urn=urn:pulumi:dev::app::aws:ec2/instance:Instance::web]
      ~ ami     : "ami-0a" => "ami-0b"
`+more+"Resources:\n    +-1 to replace\n")
		if got := slices.ContainsFunc(session.Warnings, func(w model.Warning) bool { return w.Effect == model.EffectReplace }); got != warns {
			t.Errorf("with %q: %v", more, session.Warnings)
		}
	}
}
