package quirks

import (
	"path"
	"slices"
	"testing"

	"example.com/settle/model"
)

func TestEveryEntryIsWellFormed(t *testing.T) {
	for _, e := range append(entries, linkEntries...) {
		if e.source == "" {
			t.Errorf("%v lacks its source", e.types)
		}
		for _, pattern := range slices.Concat(e.types, e.except) {
			if _, err := path.Match(pattern, ""); err != nil {
				t.Errorf("%s: %v", pattern, err)
			}
		}
		for _, alias := range e.Aliases {
			if _, err := model.ParseValue(alias.ImpliedJSON); err != nil {
				t.Errorf("%v: %v", alias, err)
			}
		}
	}
}

func TestQuirksGoWithTheirTypes(t *testing.T) {
	if q := For("kubernetes:helm.sh/v3:Release"); !q.Redeploys || !q.Native || len(Notes("kubernetes:helm.sh/v3:Release")) != 3 {
		t.Errorf("a Helm release has %+v", q)
	}
	if q := For("kubernetes_service"); q.Redeploys || q.Native || q.Fills != nil || Notes("kubernetes_service") != nil {
		t.Errorf("a type of Terraform's provider has %+v", q)
	}
}

func TestShortReferencesNameOnlyGroupsOfTheFullOnes(t *testing.T) {
	for _, r := range slices.Concat(References.Rows, azure.References) {
		for _, name := range r.Short().SubexpNames()[1:] {
			if r.Full().SubexpIndex(name) < 0 {
				t.Errorf("%s has no group %q", r.Full(), name)
			}
		}
	}
}

func TestExceptionsAreLeftOut(t *testing.T) {
	for token, want := range map[string]bool{
		"kubernetes:acme.example/v1:Thing": true, "pulumi-nodejs:dynamic/acme:Thing": true,
		"kubernetes:networking.k8s.io/v1:Ingress": false, "kubernetes:core/v1:Pod": false,
	} {
		if For(token).OwnersName != want {
			t.Errorf("%s: OwnersName is not %t", token, want)
		}
	}
	if For("aws:sqs/queue:Queue").DropsZerosFrom == "" || For("aws:index/sqsQueue:SqsQueue").DropsZerosFrom != "" {
		t.Error("the dynamic bridge is not told from Pulumi's own package")
	}
}
