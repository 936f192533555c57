package solve

import (
	"testing"

	"example.com/settle/model"
)

func TestImportsAreSolvesOwnOnlyIfItMendsADiffThatHasNone(t *testing.T) {
	for _, c := range []struct {
		method    model.Method
		importing bool
		own       bool
	}{
		{model.Mend, false, true},
		{model.Mend, true, false},
		{model.Remove, false, false}, // a plan that failed validation may hide the user's imports
	} {
		step := &model.Session{Resources: []*model.Resource{
			{Importing: c.importing}, {Findings: []*model.Finding{{Decision: &model.Decision{Method: c.method}}}},
		}}
		if onlyMendsImport(step) != c.own {
			t.Errorf("%+v does not hold", c)
		}
	}
}
