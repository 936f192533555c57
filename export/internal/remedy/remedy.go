// Package remedy knows which decisions work for which findings, what each of them edits, and how
// to say so. It rests on how the engines were measured to behave, and looks at no file.
package remedy

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Subject is a finding in its setting.
type Subject struct {
	Tool     model.Tool
	HasState bool
	Resource *model.Resource
	Finding  *model.Finding
	Wanted   Wanted // of the whole review

	suggesting bool
}

func (s Subject) property() *model.Property { return &s.Finding.Properties[0] }

// aboutState reports whether the finding is about the state entry rather than a property.
func (s Subject) aboutState() bool {
	cause := s.Finding.Cause
	return cause == model.CauseOldProvider || cause == model.CausePendingOperation || cause == model.CauseBrokenState
}

// The methods on offer for each kind of finding.
var (
	forProperty = []model.Method{model.Accept, model.Suppress, model.KeepLive, model.SetValue, model.Remove, model.Record}
	forPair     = []model.Method{model.Accept, model.Suppress, model.KeepSide}
	forDerived  = []model.Method{model.Accept, model.Suppress}
	forEntry    = []model.Method{model.Accept, model.Record}
	forBroken   = []model.Method{model.Accept}
)

func (s Subject) methods() []model.Method {
	switch {
	case s.Finding.Issue != nil:
		return s.issueMethods()
	case s.Finding.Cause == model.CauseBrokenState:
		return forBroken
	case s.Finding.Cause == model.CauseDerived:
		return forDerived
	case s.aboutState():
		return forEntry
	case s.Finding.Class == model.ConflictingPair:
		return forPair
	default:
		return forProperty
	}
}

// Decisions lists every decision worth showing, whether or not it works.
func (s Subject) Decisions() []model.Decision {
	var list []model.Decision
	for _, method := range s.methods() {
		count := 1
		if method == model.KeepSide {
			count = len(s.Finding.Sides())
		}
		for side := range count {
			list = append(list, model.Decision{Method: method, Side: side})
		}
	}
	return list
}

// edits returns what an available decision changes of its own finding.
func (s Subject) edits(d model.Decision) []edit.Edit {
	p := s.property()
	switch d.Method {
	case model.Suppress:
		var edits []edit.Edit
		onlyHere := !d.Everywhere && !d.Standing() // a team's rule is for every environment
		for _, member := range s.Finding.Properties {
			edits = append(edits, edit.Edit{Resource: s.Resource, Op: edit.Ignore, Path: member.Path, Old: member.Planned, Ordered: member.Ordered, OnlyHere: onlyHere})
		}
		return edits
	case model.KeepLive:
		if len(s.Finding.Sides()) > 0 {
			return s.sideEdits(s.Finding.Sides()[0])
		}
		return []edit.Edit{s.keepLive(*p)}
	case model.SetValue:
		return []edit.Edit{s.write(*p, d.Value)}
	case model.Remove:
		return []edit.Edit{s.edit(edit.Remove, p.Path, model.Value{}, p.Planned)}
	case model.KeepSide:
		return s.sideEdits(s.Finding.Sides()[d.Side])
	case model.Mend:
		return []edit.Edit{s.mend()}
	case model.Record:
		return []edit.Edit{s.edit(s.stateOp(), p.Path, p.Planned, p.Live)}
	default:
		return nil
	}
}

func (s Subject) edit(op edit.Op, path model.Path, value, old model.Value) edit.Edit {
	return edit.Edit{Resource: s.Resource, Op: op, Path: path, Value: value, Old: old}
}

// write makes the program give value. A property that is to be unset is removed.
func (s Subject) write(p model.Property, value model.Value) edit.Edit {
	if value.Unset() {
		return s.edit(edit.Remove, p.Path, model.Value{}, p.Planned)
	}
	return s.edit(edit.Set, p.Path, value, p.Planned)
}

func (s Subject) keepLive(p model.Property) edit.Edit {
	if s.liveIsUnset(p) {
		return s.write(p, model.Value{})
	}
	return s.write(p, p.Live)
}

// liveIsUnset reports whether the live value is kept by leaving the property out. Providers read an
// unset string as "", and their validation takes that, like any zero, for a value. A switch that is
// off is a setting, though: left out, the next update may turn it on. It goes only to make room for a rival.
func (s Subject) liveIsUnset(p model.Property) bool {
	if p.Live.Unset() {
		return true
	}
	if p.HasDefault || p.Origin == model.OriginProvider || p.Path[len(p.Path)-1].Kind != model.NameStep || !p.Live.Empty() && !isZero(p.Live) {
		return false
	}
	excluded := false
	for _, relation := range s.Finding.Relations() {
		if slices.ContainsFunc(relation.Members, p.Path.Equal) {
			if len(relation.Members) == 1 {
				return false // required
			}
			if relation.Kind == model.AtMostOne || relation.Kind == model.ExactlyOne {
				excluded = excluded || !p.Live.False() || !p.Planned.True() || s.hasRival(p.Path, relation)
			}
		}
	}
	return excluded || p.Live.Kind() == model.String
}

// hasRival reports whether another member of the relation differs, and has a live value that may have to be written.
func (s Subject) hasRival(own model.Path, relation model.Relation) bool {
	return slices.ContainsFunc(relation.Members, func(member model.Path) bool {
		return !member.Equal(own) && slices.ContainsFunc(s.Resource.Findings, func(f *model.Finding) bool {
			return slices.ContainsFunc(f.Properties, func(p model.Property) bool { return p.Path.Overlaps(member) && !p.Live.Empty() })
		})
	})
}

func (s Subject) sideEdits(side model.Side) []edit.Edit {
	var edits []edit.Edit
	for _, path := range side.Remove {
		edits = append(edits, s.edit(edit.Remove, path, model.Value{}, model.Value{}))
	}
	for _, member := range side.Set {
		edits = append(edits, s.keepLive(member))
	}
	return edits
}

func (s Subject) stateOp() edit.Op {
	switch s.Finding.Cause {
	case model.CauseOldProvider:
		return edit.MoveProvider
	case model.CausePendingOperation:
		return edit.ClearPending
	default:
		return edit.Record
	}
}
