package state

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestAMovedResourceIsEditedAtItsOldAddress(t *testing.T) {
	const state = `{"version":4,"serial":1,"lineage":"one","resources":[
{"mode":"managed","type":"a_b","name":"old","instances":[{"attributes":{"id":"x","flag":null}}]},
{"mode":"managed","type":"a_b","name":"new","instances":[{"attributes":{"id":"y","flag":null}}]}]}`
	e := recording("a_b.new", "flag", "null", "true")
	e.Resource.Type, e.Resource.State = "a_b", &model.StateEntry{ID: "x"}
	want := strings.NewReplacer(`"serial":1`, `"serial":2`, `"x","flag":null`, `"x","flag":true`).Replace(state)
	if got := edited(t, parse(t, model.Terraform, state), e); got != want {
		t.Errorf("got\n%s", got)
	}
}
