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
	if err := checkQuiet(parts); err != nil {
		return err
	}
	if err := checkUpdates(parts); err != nil {
		return err
	}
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

// checkQuiet returns an error if the text says that nothing changes while the JSON has a change, or the other way round.
// Unlike an excerpt, a finished plan without changes leaves nothing out.
func checkQuiet(parts []Part) error {
	var structured, texts []Part
	for _, part := range parts {
		switch {
		case part.RefreshOnly || part.Tool != parts[0].Tool || differ(part.Stack, parts[0].Stack): // checkFit names the last two
		case part.Form >= diff.JSON:
			structured = append(structured, part)
		case part.Form == diff.Text || part.Form == diff.Table:
			texts = append(texts, part)
		}
	}
	for _, sides := range [][2][]Part{{texts, structured}, {structured, texts}} {
		quiet, others := sides[0], sides[1]
		if len(quiet) == 0 || slices.ContainsFunc(quiet, func(p Part) bool { return !isQuiet(p.Diff) }) {
			continue
		}
		for _, other := range others {
			if i := slices.IndexFunc(other.Resources, showsChange); i >= 0 {
				return differentRuns(other, quiet[0], "the first has no changes and the second changes "+other.Resources[i].Address)
			}
		}
	}
	return nil
}

// checkUpdates returns an error if a plan's messages update a resource that its JSON leaves alone.
// They show no property, so nothing of that update would be left after merging.
func checkUpdates(parts []Part) error {
	idle, busy := map[string]Part{}, map[string]bool{}
	for _, part := range parts {
		if part.Tool != model.Terraform || part.Form != diff.JSON {
			continue
		}
		for _, r := range part.Resources {
			idle[r.Address], busy[r.Address] = part, busy[r.Address] || r.Action != model.ActionNone
		}
	}
	for _, part := range parts {
		for _, r := range part.Resources {
			if plan, held := idle[r.Address]; held && !busy[r.Address] && part.Form == diff.Diagnostics && r.Action == model.ActionUpdate {
				return differentRuns(plan, part, "the first updates "+r.Address+" and the second does not")
			}
		}
	}
	return nil
}

// isQuiet reports whether a plan came to its end with nothing to do.
func isQuiet(d *diff.Diff) bool {
	isSummedUp := d.Tool == model.Terraform || d.Form >= diff.JSON || d.Managed > 0
	return isSummedUp && !d.Failed && len(d.Gaps) == 0 && !slices.ContainsFunc(d.Problems, func(p diff.Problem) bool { return p.Error }) &&
		!slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool {
			return r.Importing || r.MovedFrom != "" || len(r.Problems) > 0 || r.Action != model.ActionNone && r.Action != model.ActionRead
		})
}

// showsChange reports whether every form would list a resource. They differ on Pulumi's components and providers, and on masked values.
func showsChange(r *diff.Resource) bool {
	switch {
	case model.IsToken(r.Type) && (r.ID == "" && !r.Importing && r.Action != model.ActionCreate || model.IsProvider(r.Type) || r.Type == model.StackType):
		return false
	case r.Action == model.ActionUpdate && !r.Importing:
		return slices.ContainsFunc(r.Changes, func(c diff.Change) bool {
			return !c.Live.Contains(model.Secret) && !c.Planned.Contains(model.Secret)
		})
	default:
		return r.Importing || r.Action == model.ActionCreate || r.Action == model.ActionReplace || r.Action == model.ActionDelete && !model.IsToken(r.Type)
	}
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
