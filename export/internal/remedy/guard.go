package remedy

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Plan is what a decision comes to.
type Plan struct {
	// Edits are of code or of state, never both, and are to be made all or none.
	Edits []edit.Edit
	// Unavailable says why the decision cannot be turned into edits at all. There are none then.
	Unavailable string
	// Warning says why it is known to fail or to harm. It may still be made, and is never suggested.
	Warning string
	// Caveat says what harm may come later, where there is no warning. It may still be suggested.
	Caveat string
}

// Plan is the suggestion guard: every suggestion and every decision becomes edits here and nowhere
// else, held against the provider's relations and against what was decided beside it.
func (s Subject) Plan(d model.Decision) Plan {
	plan := Plan{Unavailable: s.unavailable(d), Warning: s.warning(d)}
	switch {
	case plan.Unavailable != "":
	case d.Method == model.SetValue && d.Value.Kind() == model.Absent: // still to be typed, which is not to remove the property
	case d.Method == model.Suppress:
		if plan.Unavailable = s.cancelsSibling(); plan.Unavailable == "" {
			plan.Edits = s.edits(d)
		}
		if plan.Warning == "" && s.refillsDefault() {
			plan.Caveat = "A later update of this resource may send the provider's default all the same, and no plan will show it. Record or type the live value before then."
		}
	default:
		plan.Edits, plan.Unavailable = s.withinRelations(s.edits(d))
	}
	return plan
}

// Suggest returns the best decision that leaves the cloud as it is, and is no worse than applying
// as is, or the zero one. A finding on which someone has decided before gets none. canRecord tells
// whether the state takes the value.
func (s Subject) Suggest(canRecord func() bool) model.Decision {
	if s.Finding.Decision == nil && (s.Finding.Stale != nil || len(s.Finding.Disputed()) > 0) {
		return model.Decision{}
	}
	s.suggesting = true
	for _, method := range s.preferences() {
		if method == "" {
			break
		}
		d := model.Decision{Method: method}
		if plan := s.Plan(d); plan.Unavailable == "" && plan.Warning == "" && (method != model.Record || canRecord()) {
			return d
		}
	}
	return model.Decision{}
}

// Wanted holds the changes that someone has chosen to let through in a Terraform block with several
// instances, by block and top-level property. They share one ignore_changes.
type Wanted map[[2]string][]wantedChange

type wantedChange struct {
	address string
	path    model.Path
}

// WantedIn collects the wanted changes of a review.
func WantedIn(session *model.Session) Wanted {
	wanted := Wanted{}
	for resource, finding := range session.Findings() {
		if !edit.IsWanted(finding) {
			continue
		}
		if block := sharedBlock(resource); block != "" {
			for _, p := range finding.Properties {
				key := [2]string{block, p.Path.Root()}
				wanted[key] = append(wanted[key], wantedChange{resource.Address, p.Path})
			}
		}
	}
	return wanted
}

// sharedBlock returns the block of a resource under count or for_each, or "".
func sharedBlock(resource *model.Resource) string {
	if address, ok := model.ParseAddress(resource.Address); ok {
		if block := address.Block().String(); block != resource.Address {
			return block
		}
	}
	return ""
}

// cancelsSibling says which wanted change an ignore_changes for the finding would cancel, or returns "".
func (s Subject) cancelsSibling() string {
	if len(s.Wanted) == 0 {
		return ""
	}
	block := sharedBlock(s.Resource)
	for _, p := range s.Finding.Properties {
		changes := s.Wanted[[2]string{block, p.Path.Root()}]
		if i := slices.IndexFunc(changes, func(c wantedChange) bool {
			return c.address != s.Resource.Address && c.path.Overlaps(p.Path)
		}); i >= 0 {
			return "The block's instances share one ignore_changes, so it would cancel the change chosen for " + changes[i].address +
				". Apply that change first, or give this instance a block of its own."
		}
	}
	return ""
}
