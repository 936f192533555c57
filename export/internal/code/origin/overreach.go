package origin

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// This file finds what an Ignore would stop beside the change that it is meant for.

// plannedChange is a change to a property that an Ignore for another resource must not cancel.
type plannedChange struct {
	resource *model.Resource
	path     model.Path
}

// plannedChanges has changes by their resource's type, in place of its address.
type plannedChanges map[property][]plannedChange

func (c plannedChanges) add(resource *model.Resource, finding *model.Finding) {
	for _, p := range finding.Properties {
		at := property{resource.Type, p.Path.Root()}
		c[at] = append(c[at], plannedChange{resource, p.Path})
	}
}

// cancelledBy returns the address of another resource whose change an Ignore would hold for too, or "".
func (c plannedChanges) cancelledBy(ignore *edit.Edit, program Program) string {
	for _, change := range c[property{ignore.Resource.Type, ignore.Path.Root()}] {
		if change.resource.Address == ignore.Resource.Address {
			continue
		}
		if ignored := program.AlsoIgnores(ignore, change.resource); ignored != nil && change.path.Overlaps(ignored) {
			return change.resource.Address
		}
	}
	return ""
}

// cancelsWanted refuses an Ignore that would also hold for a change that was chosen for another resource, or for another part of a set.
func (s *solver) cancelsWanted(e *edit.Edit) error {
	for _, change := range s.wanted[property{e.Resource.Type, e.Path.Root()}] {
		if change.resource.Address != e.Resource.Address || change.path.Overlaps(e.Path) {
			continue
		}
		if ignored := s.program.AlsoIgnores(e, change.resource); ignored != nil && change.path.Overlaps(ignored) {
			return edit.Refuse("Only all of %s can be ignored, which would cancel the change chosen for %s. Apply that change first.", ignored, change.path)
		}
	}
	if other := s.wanted.cancelledBy(e, s.program); other != "" {
		return edit.RefuseShared("The declaration is shared, so ignoring it there would cancel the change chosen for %s. "+
			"Apply that change first, or give this resource a declaration of its own.", Named(other))
	}
	return nil
}

// reachesUnseen refuses an Ignore that would hold in environments of which whoever chose it was not told.
func reachesUnseen(e *edit.Edit, arrangement Arrangement) error {
	if !e.OnlyHere || arrangement.Elsewhere == "" {
		return nil
	}
	return edit.RefuseShared("Ignoring it would also stop its changes in %s, which was not shown when it was chosen. "+
		"If that is meant, suppress it again on the screen, with --program.", arrangement.Elsewhere)
}

// ignoring returns what an Ignore would change, which is nothing if it cannot be made or is there already.
func (s *solver) ignoring(ignore *edit.Edit) Arrangement {
	if ignore.Check() == nil {
		if arrangement, err := s.program.Arrange(ignore); err == nil && len(arrangement.Changes) > 0 {
			return arrangement
		}
	}
	return Arrangement{}
}

func (e *editor) Elsewhere(ignore edit.Edit) string {
	e.busy.Lock()
	defer e.busy.Unlock()
	return e.solver().ignoring(&ignore).Elsewhere
}

func (e *editor) Overreach(ignore edit.Edit) string {
	e.busy.Lock()
	defer e.busy.Unlock()
	s := e.solver()
	arrangement := s.ignoring(&ignore)
	if len(arrangement.Changes) == 0 {
		return ""
	}
	// The program is evaluated with the live values of what it refers to.
	if ignore.Old.Contains(model.Unknown) {
		if given := s.subject(ignore.Resource).value.At(ignore.Path); given.Known() && !given.Unset() {
			if !givesUnknown(given, ignore.Old) {
				return "The provider fills in part of it only when applying, which changes the live value. " +
					"Make the program agree with the live value; ignoring it is yours to choose."
			}
			return "It is unknown only because another resource is to change, and ignoring it would outlast that. Settle or apply that one first."
		}
	}
	if arrangement.Elsewhere != "" {
		return "Ignoring it would also stop its changes in " + arrangement.Elsewhere + ", so that is yours to choose."
	}
	if other := s.pending.cancelledBy(&ignore, s.program); other != "" {
		return "Ignoring it would also cancel the change to " + Named(other) + ", which was managed before, so that is yours to choose."
	}
	return ""
}

// givesUnknown reports whether the program gives a part that is planned as unknown. Elements may be in any order.
func givesUnknown(given, planned model.Value) bool {
	if given.Unset() || !planned.Contains(model.Unknown) {
		return false
	}
	if given.Kind() != planned.Kind() {
		return true
	}
	return slices.ContainsFunc(planned.Fields(), func(part model.Field) bool {
		return slices.ContainsFunc(given.Fields(), func(own model.Field) bool {
			return (given.Kind() == model.List || own.Name == part.Name) && givesUnknown(own.Value, part.Value)
		})
	})
}
