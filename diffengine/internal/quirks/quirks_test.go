package quirks

import (
	"path"
	"testing"

	"example.com/settle/model"
)

func TestEveryEntryIsWellFormed(t *testing.T) {
	for _, e := range entries {
		if e.says == "" || e.source == "" {
			t.Errorf("%v lacks its sentence or its source", e.types)
		}
		for _, pattern := range e.types {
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
