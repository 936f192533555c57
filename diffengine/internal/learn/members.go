package learn

import (
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// This file finds the blocks that Read fills only in part. A write that carries one sends members that were never read.

// notePlace notes the whole value of an attribute or a member.
func (x *run) notePlace(key string, v flow.Value, depth int) {
	if x.isFiltered(key, v) {
		top, _, nested := strings.Cut(key, ".")
		x.reduced[top], x.filtered[top] = true, x.filtered[top] || !nested
	}
	x.noteMembers(key, v, depth)
}

// noteMembers notes the places under key that a stored value may fill from the service. A value whose parts
// are not known fills all of its place.
func (x *run) noteMembers(key string, v flow.Value, depth int) {
	const deepest = 12
	for _, option := range flow.Options(flow.Deref(v)) {
		option = flow.Deref(option)
		made := madeBy(option)
		members, isMap := option.(*flow.Map)
		list, isList := option.(*flow.List)
		switch s := structOf(option); {
		case depth > deepest:
			x.filled[key] = true
		case made.Name == "NewSet" && len(flow.Items(made.Arg(1))) > 0: // an empty one is filled by calls
			x.noteMembers(key, made.Args[1], depth+1)
		case isList:
			for _, item := range list.Items {
				x.noteMembers(key, item.Value, depth+1)
			}
		case isMap && members.Rest == nil:
			for name, entry := range members.Entries {
				x.notePlace(key+"."+flow.Text(name), entry.Value, depth+1)
			}
		case s != nil && s.Type.IsModel() && s.Rest == 0:
			for _, field := range s.Type.Fields() {
				if value := s.Get(field.Name); value != nil {
					x.notePlace(strings.TrimSuffix(key+"."+field.Attribute(), "."), value, depth+1)
				}
			}
		case !isBlank(option) && x.m.Scan(option)&flow.Origins != flow.Prior:
			x.filled[key] = true
		}
	}
}

// readInPart reports whether a block that is read back has a string or number that a program may leave unset, and that Read
// leaves out while it fills others beside it.
func (s *study) readInPart(top string) bool {
	for key, a := range s.r.facts.Attributes {
		if !strings.HasPrefix(key, top+".") || a.ReadOnly || a.WriteOnly || a.Required ||
			a.Shape != catalog.ShapeString && a.Shape != catalog.ShapeNumber {
			continue
		}
		if x := s.closeRead(); x.lost == "" && x.fills(key[:strings.LastIndexByte(key, '.')]) && !x.fills(key) {
			return true
		}
	}
	return false
}

// closeRead returns the run of Read that looks into the values that it stores.
func (s *study) closeRead() *run {
	if s.members == nil {
		read := s.run(reading)
		read.filled, read.reduced, read.filtered = map[string]bool{}, map[string]bool{}, map[string]bool{}
		s.members = read.follow(s.r.read)
	}
	return s.members
}

// fills reports whether the run fills a member, what holds it, or a part of it.
func (x *run) fills(key string) bool {
	for filled := range x.filled {
		if filled == anything || strings.HasPrefix(key+".", filled+".") || strings.HasPrefix(filled, key+".") {
			return true
		}
	}
	return false
}
