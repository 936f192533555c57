package store

import (
	"slices"

	"example.com/settle/model"
)

// unsavedPart returns the findings and resources whose work differs, as each session has them.
func unsavedPart(saved, session *model.Session) (then, now *model.Session) {
	then, now = &model.Session{Tool: session.Tool}, &model.Session{Tool: session.Tool}
	if !sameRetired(saved, session) {
		now.Retired = session.Retired
	}
	addressed := make(map[string]*model.Resource, len(saved.Resources))
	for _, resource := range saved.Resources {
		addressed[resource.Address] = resource
	}
	for _, resource := range session.Resources {
		old := addressed[resource.Address]
		if old == nil {
			old = &model.Resource{}
		}
		was, is := changedFindings(old, resource)
		if is != nil || !sameNotes(old.Notes, resource.Notes) {
			part := model.Resource{Address: resource.Address, Type: resource.Type, Name: resource.Name, Action: resource.Action}
			before, after := part, part
			before.Findings, before.Notes, after.Findings, after.Notes = was, old.Notes, is, resource.Notes
			then.Resources, now.Resources = append(then.Resources, &before), append(now.Resources, &after)
		}
	}
	return then, now
}

// changedFindings relies on findings being only ever appended to a resource that is under review.
func changedFindings(old, resource *model.Resource) (was, is []*model.Finding) {
	for i, finding := range resource.Findings {
		switch {
		case i >= len(old.Findings) && !sameWork(finding, &model.Finding{}):
			is = append(is, finding)
		case i < len(old.Findings) && !sameWork(finding, old.Findings[i]):
			was, is = append(was, old.Findings[i]), append(is, finding)
		}
	}
	return was, is
}

func sameNotes(a, b []model.Note) bool { return slices.EqualFunc(a, b, model.Note.Same) }

func sameWork(a, b *model.Finding) bool {
	same := func(x, y model.Decision) bool { return x.Same(y) && x.Note == y.Note }
	sameOrNil := func(x, y *model.Decision) bool { return x == y || x != nil && y != nil && same(*x, *y) }
	return sameOrNil(a.Decision, b.Decision) && sameOrNil(a.Stale, b.Stale) && slices.EqualFunc(a.Disputed(), b.Disputed(), same) && sameNotes(a.Notes, b.Notes)
}
