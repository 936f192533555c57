package state

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/model"
)

// CheckOwner returns an error if the state is of another stack or lineage than the diff, or if it
// no longer holds what the diff saw of a setting that only the state knows.
func (s *State) CheckOwner(session *model.Session) error {
	own := s.Identity()
	stack := model.StackName(session.Stack)
	for _, pair := range []struct{ what, state, diff string }{
		{"project", own.Project, session.Project},
		{"stack", own.Stack, stack},
		{"lineage", own.Lineage, session.Lineage},
	} {
		if pair.state != "" && pair.diff != "" && pair.state != pair.diff {
			return fmt.Errorf("it is of the %s %q, but the diff is of %q", pair.what, pair.state, pair.diff)
		}
	}
	if s.garbled {
		return nil
	}
	for _, resource := range session.Resources {
		if resource.State != nil && s.ReadOnly() != "" && isAnother(resource.State.Outputs.Field("id").Text(), session, resource) {
			return errOtherID(resource)
		}
	}
	if s.ReadOnly() != "" {
		return nil
	}
	if err := s.checkResources(session); err != nil {
		return err
	}
	return s.checkValues(session, func(f *model.Finding, _ model.Property) bool {
		return f.NeverRead()
	})
}

// CheckValues returns an error if a plain value that the diff shows is neither live nor planned in
// the state. As plan JSON has no lineage, this is what tells one workspace's state from another's.
// It is stricter than CheckOwner, and is for a state that is about to be edited.
func (s *State) CheckValues(session *model.Session) error {
	err := s.checkValues(session, func(f *model.Finding, p model.Property) bool {
		isPlain := p.Live.Known() && !p.Live.Empty() && len(p.Live.Fields()) == 0 && !strings.ContainsAny(p.Live.Text(), "{[\n")
		isListed := slices.ContainsFunc(p.Path, func(step model.Step) bool { return step.Kind == model.IndexStep })
		return f.Cause == model.CauseDiffers && isPlain && !isListed
	})
	if err != nil {
		return fmt.Errorf("%w (if that has changed in the cloud, refresh the state first)", err)
	}
	return nil
}

func hasEntry(resource *model.Resource) bool {
	return !resource.Importing && resource.Action != model.ActionCreate && resource.Action != model.ActionRead
}

// checkResources asks for one resource only, as a moved or renamed one has another address in the state.
func (s *State) checkResources(session *model.Session) error {
	expected, found := false, session.StateOnly
	for _, resource := range session.Resources {
		views := s.document.views(resource.Address)
		found = found || views != nil
		// Only an update is sure to have an entry: a failed import shows no action at all.
		expected = expected || hasEntry(resource) && resource.Action == model.ActionUpdate
		if views == nil {
			continue
		}
		id := stringAt(views[0], "id")
		if resource.State != nil && differ(id, resource.State.Outputs.Field("id").Text()) || isAnother(id, session, resource) {
			return errOtherID(resource)
		}
	}
	if expected && !found {
		return errors.New("it holds none of the diff's resources")
	}
	return nil
}

// isAnother reports whether a state's id is not that of the object which the diff would change.
func isAnother(id string, session *model.Session, resource *model.Resource) bool {
	return hasEntry(resource) && len(resource.Findings) > 0 && differ(id, session.LiveID(resource))
}

func errOtherID(resource *model.Resource) error {
	return fmt.Errorf("its %s has another id than the one that was reviewed", resource.Address)
}

func differ(id, reviewed string) bool {
	return id != "" && reviewed != "" && reviewed != id && !strings.Contains(reviewed, "(secret)")
}

func (s *State) checkValues(session *model.Session, compare func(*model.Finding, model.Property) bool) error {
	for _, resource := range session.Resources {
		if !hasEntry(resource) || len(resource.Findings) == 0 {
			continue
		}
		views := s.document.views(resource.Address)
		for _, finding := range resource.Findings {
			p := finding.Properties[0]
			if views != nil && compare(finding, p) && !slices.ContainsFunc(views, func(view string) bool { return agrees(view, p) }) {
				return fmt.Errorf("it no longer holds the value that the diff saw for %s of %s", p.Path, resource.Address)
			}
		}
	}
	return nil
}

// agrees also takes the planned value: the state holds that after an earlier export, or if the
// resource drifted and the diff refreshed it. A key that was added in the cloud is in neither state nor plan.
func agrees(view string, p model.Property) bool {
	held := valueAt(view, p.Path)
	isPlanned := p.Planned.Known() || p.Planned.Unset()
	return holds(held, p.Live) || isPlanned && holds(held, p.Planned) || touchesSecret(view, p.Path) || touchesDynamic(view, p.Path)
}
