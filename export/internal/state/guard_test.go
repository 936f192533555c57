package state

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func terraformWith(resourceType, instance string) string {
	return `{"version":4,"serial":1,"lineage":"l","resources":[{"mode":"managed","type":"` + resourceType + `","name":"c","instances":[` + instance + `]}]}`
}

func TestNoBareValueGoesWhereATypeMayBelong(t *testing.T) {
	for _, c := range []struct {
		resourceType, instance, path, old, value string
		refused                                  bool
	}{
		{"terraform_data", `{"attributes":{"triggers_replace":null}}`, "triggers_replace", "null", `"v1"`, true},
		{"kubernetes_manifest", `{"attributes":{"manifest":null}}`, "manifest", "null", `{"kind":"Pod"}`, true},
		{"a_b", `{"attributes":{"x":{"value":"a","type":"string"}}}`, "x", `"a"`, `"b"`, true},
		{"a_b", `{"attributes":{"x":{"value":{"y":null},"type":["object",{"y":"bool"}]}}}`, "x.y", "null", "true", true},
		{"a_b", `{"attributes":{"settings":null}}`, "settings", "null", `{"a":1}`, true},
		{"a_b", `{"attributes":{"body":null}}`, "body", "null", `"text"`, true},
		{"a_b", `{"attributes":{"body":null},"private":"eyJzY2hlbWFfdmVyc2lvbiI6IjAifQ=="}`, "body", "null", `"text"`, false},
		{"a_b", `{"attributes":{"record":{"value":null,"type":"A"}}}`, "record.value", "null", `"x"`, false},
		{"kubernetes_manifest", `{"attributes":{"force":null}}`, "force", "null", "true", false},
	} {
		s, e := parse(t, model.Terraform, terraformWith(c.resourceType, c.instance)), recording(c.resourceType+".c", c.path, c.old, c.value)
		if c.refused {
			wantRefusal(t, s, e, "dynamic type")
		} else {
			edited(t, s, e)
		}
	}
}

func TestNoEntryIsEditedThatTheEngineOverwrites(t *testing.T) {
	small := parse(t, model.Terraform, smallTerraform)
	wantRefusal(t, small, recording("data.a_b.c", "flag", `"data"`, `"x"`), "anew")
	wantRefusal(t, parse(t, model.Terraform, terraformWith("a_b", `{"status":"tainted","attributes":{"flag":null}}`)),
		recording("a_b.c", "flag", "", "true"), "to be replaced")
	for want, resource := range map[string]model.Resource{
		"imports": {Importing: true}, "to create": {Action: model.ActionCreate}, "to delete": {Action: model.ActionDelete},
	} {
		e := recording("a_b.c", "flag", "", "true")
		resource.Address, e.Resource = "a_b.c", &resource
		wantRefusal(t, small, e, want)
	}
	for mark, want := range map[string]string{`"external":true`: "anew", `"taint":true`: "to be replaced", `"pendingReplacement":true`: "to be replaced"} {
		wantRefusal(t, parse(t, model.Pulumi, strings.Replace(oneQueue, `"custom":true`, `"custom":true,`+mark, 1)), recording(queueURN, "flag", "", "true"), want)
	}
}

func TestAnotherLiveObjectsEntryIsNotEdited(t *testing.T) {
	resource := &model.Resource{Address: "a_b.c", Action: model.ActionUpdate, Findings: []*model.Finding{{Properties: []model.Property{{}}}}}
	for id, fits := range map[string]bool{"x": true, "y": false} {
		session := &model.Session{Resources: []*model.Resource{resource}, Run: model.Run{IDs: map[string]string{"a_b.c": id}}}
		if err := parse(t, model.Terraform, smallTerraform).CheckOwner(session); (err == nil) != fits {
			t.Errorf("with the id %s: %v", id, err)
		}
	}
}

const (
	queueURN = "urn:pulumi:dev::shop::a:b:C::q"
	oneQueue = `{"version":3,"deployment":{"manifest":{"time":"2026-01-01T00:00:00Z"},"resources":[{"urn":"` + queueURN + `","custom":true,"id":"q","type":"a:b:C",
		"outputs":{"size":1,"key":{"4dabf18193072939515e22adb298388d":"1b47061264138c4ac30d75fd1eb44270","ciphertext":"v1:a"}}}]}}`
)

func TestAFingerprintFollowsTheContentAlone(t *testing.T) {
	copied := terraformWith("a_b", `{"attributes":{"id":"x","policy":"<"}}`)
	keyed := strings.Replace(oneQueue, `"resources"`, `"secrets_providers":{"type":"cloud","state":{"url":"awskms://old"}},"resources"`, 1)
	for _, c := range []struct {
		tool           model.Tool
		text, old, new string
		same           bool
	}{
		{model.Pulumi, oneQueue, `"ciphertext":"v1:a"`, `"plaintext":"\"x\""`, true},
		{model.Pulumi, oneQueue, `"custom":true,"id":"q"`, `"id": "q", "dependencies": [], "custom": true`, true},
		{model.Pulumi, oneQueue, `"size":1`, `"size":1,"flag":false`, false},
		{model.Pulumi, oneQueue, `2026`, `2027`, false},
		{model.Pulumi, oneQueue, `:dev:`, `:prod:`, false},
		{model.Pulumi, oneQueue, `}}}]`, `}}},{"urn":"other"}]`, false},
		{model.Pulumi, keyed, `://old`, `://new`, false},
		{model.Terraform, copied, `"id":"x","policy":"<"`, `"policy": "\u003c", "id": "x"`, true},
		{model.Terraform, copied, `"name":"c"`, `"name":"d"`, false},
		{model.Terraform, copied, `"id":"x"`, `"id":"y"`, false},
		{model.Terraform, smallTerraform, `"serial":7`, `"serial": 7`, true},
		{model.Terraform, smallTerraform, `"serial":7`, `"serial":8`, false},
		{model.Terraform, smallTerraform, `"one"`, `"two"`, false},
		{model.Terraform, smallTerraform, smallTerraform, "", false},
	} {
		err := CheckFingerprint([]byte(strings.Replace(c.text, c.old, c.new, 1)), parse(t, c.tool, c.text).Fingerprint())
		if (err == nil) != c.same {
			t.Errorf("with %s: %v", c.new, err)
		}
	}
}
