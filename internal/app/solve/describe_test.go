package solve

import (
	"testing"

	"example.com/settle/model"
)

func TestACreationIsNotCountedAsAnUpdate(t *testing.T) {
	got := describe(&model.Session{Resources: []*model.Resource{
		{Address: "t.a", Action: model.ActionCreate},
		{Address: "t.b", Action: model.ActionDelete},
		{Address: "t.c", Action: model.ActionUpdate, Findings: []*model.Finding{{Effect: model.EffectUpdate}}},
	}})
	if want := "1 to delete, 1 to create, 1 to update"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
