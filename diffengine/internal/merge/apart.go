package merge

import (
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// tellApart finds the Terraform plans that are of different folders or workspaces. An address that
// they share gets the name of its input after it, so that it is not merged.
func tellApart(parts []Part) {
	plans := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool {
		return p.Tool != model.Terraform || p.Form < diff.Text || p.RefreshOnly
	})
	if len(plans) < 2 {
		return
	}
	type sighting struct {
		form     diff.Form
		resource *diff.Resource
	}
	first, contested := map[string]sighting{}, map[string]bool{}
	several := false
	for i, plan := range plans {
		for _, r := range plan.Resources {
			earlier, seen := first[r.Address]
			switch {
			case !seen:
				first[r.Address] = sighting{plan.Form, r}
				several = several || i > 0 && plans[i-1].Form == plan.Form
			case differ(earlier.resource.ID, r.ID) && earlier.resource.ImportID != r.ID,
				earlier.form == plan.Form && !earlier.resource.Repeats(r):
				contested[r.Address], several = true, true
			}
		}
	}
	if !several {
		return
	}
	for _, plan := range plans {
		plan.Variables, plan.Others = model.Value{}, nil
		rename := func(address *string) {
			if contested[*address] {
				*address += " (" + plan.Name + ")"
			}
		}
		for _, r := range plan.Resources {
			rename(&r.Address)
			r.Plan = plan.Name + r.Plan
		}
		for i := range plan.Gaps {
			rename(&plan.Gaps[i].Address)
		}
	}
	plans[0].Gaps = append(plans[0].Gaps, diff.SeveralPlans(len(plans)))
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }
