package model

import "testing"

func TestASuppressionChosenInSightOfItsReachStaysSoInAMerge(t *testing.T) {
	review := func(everywhere bool) *Session {
		return &Session{Tool: Terraform, Resources: []*Resource{{Address: "t.a", Findings: []*Finding{{
			Class: RealChange, Effect: EffectUpdate, Properties: []Property{{Path: Path{}.Name("size")}},
			Decision: &Decision{Method: Suppress, Everywhere: everywhere},
		}}}}}
	}
	for _, ours := range []bool{false, true} {
		merged := review(ours)
		merged.Merge(review(!ours))
		if d := merged.Resources[0].Findings[0].Decision; d == nil || !d.Everywhere {
			t.Errorf("from %v, the decision becomes %+v", ours, d)
		}
	}
}
