package merge

import (
	"fmt"
	"maps"
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// tellApart finds the Terraform plans that are of different folders or workspaces. An address that
// they share gets the name of its input after it, so that it is not merged. The JSON and the text are
// taken for two views of the same runs, and are refused if they are not, as are Pulumi's previews.
func tellApart(parts []Part) error {
	plans := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool {
		return p.Tool != model.Terraform || p.Form < diff.Text || p.RefreshOnly
	})
	if len(plans) < 2 {
		return checkPreviews(parts)
	}
	if err := checkViews(plans); err != nil {
		return err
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
		return nil
	}
	if richest, poorest := plans[0], plans[len(plans)-1]; len(contested) > 0 && richest.Form != poorest.Form {
		return differentRuns(richest, poorest, "the inputs have more than one "+slices.Min(slices.Collect(maps.Keys(contested))))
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
	return nil
}

// checkViews returns an error if the JSON and the text each change a resource that the other lacks. Either alone may be an excerpt.
func checkViews(plans []Part) error {
	split := slices.IndexFunc(plans, func(p Part) bool { return p.Form != plans[0].Form })
	if split < 0 {
		return nil
	}
	richer, one := changedOnlyIn(plans[:split], plans[split:])
	poorer, other := changedOnlyIn(plans[split:], plans[:split])
	if one == "" || other == "" {
		return nil
	}
	return differentRuns(richer, poorer, "one lacks "+other+" and the other "+one)
}

// changedOnlyIn returns an address that one of the plans changes and none of the others has, or "".
func changedOnlyIn(plans, others []Part) (plan Part, address string) {
	held := map[string]bool{}
	for _, other := range others {
		for _, r := range other.Resources {
			held[r.Address] = true
		}
	}
	for _, plan := range plans {
		for _, r := range plan.Resources {
			if r.Action != model.ActionNone && r.Action != model.ActionRead && !held[r.Address] {
				return plan, r.Address
			}
		}
	}
	return Part{}, ""
}

func differentRuns(richer, poorer Part, sign string) error {
	return fmt.Errorf("%s does not go with %s: %s, so they are of different runs; give the newer one alone, "+
		"or the plans of several folders all as JSON or all as text", poorer.Name, richer.Name, sign)
}

func differ(a, b string) bool { return a != "" && b != "" && a != b }
