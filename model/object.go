package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// LiveObject names the object that a diff saw at an address. Either part may be unknown, and so empty.
// An ARN tells apart the objects that have one id in two accounts or regions.
type LiveObject struct{ ID, ARN string }

// LiveObject returns the object that the diff saw at a resource's address.
func (s *Session) LiveObject(r *Resource) LiveObject {
	var live Value
	if s.Run.Values != nil {
		live, _ = s.Run.Values(r.Address)
	}
	known := func(name string) string {
		if field := live.Field(name); field.Kind() == String {
			return field.Text()
		}
		return ""
	}
	id := cmp.Or(known("id"), s.Run.IDs[r.Address])
	if stamp := stampedID.FindString(id); stamp != "" && r.Importing && r.ImportID != "" && !strings.Contains(r.ImportID, stamp) {
		id = "" // the provider makes up another at each import
	}
	return LiveObject{id, cmp.Or(known("arn"), s.Run.ARNs[r.Address])}
}

// stampedID matches the time and counter with which the plugin SDK ends an id that it makes up.
var stampedID = regexp.MustCompile(`\d{18}[\da-f]{8}$`)

// LiveID returns the id of that object, or "".
func (s *Session) LiveID(r *Resource) string { return s.LiveObject(r).ID }

// IsOther reports whether the two are known to be different objects.
func (o LiveObject) IsOther(other LiveObject) bool {
	return knownApart(o.ID, other.ID) || knownApart(o.ARN, other.ARN)
}

func knownApart(a, b string) bool { return a != "" && b != "" && a != b }

// seesOther reports whether other saw another object at theirs than s did at ours, as in another workspace.
func (s *Session) seesOther(ours *Resource, other *Session, theirs *Resource) bool {
	return knownApart(s.Lineage, other.Lineage) || s.LiveObject(ours).IsOther(other.LiveObject(theirs))
}

// DecidedElsewhere reports whether other has decided on other live objects than s sees at their addresses.
func (s *Session) DecidedElsewhere(other *Session) bool {
	for theirs, ours := range s.matchResources(other) {
		if theirs.decided() && s.seesOther(ours, other, theirs) {
			return true
		}
	}
	return false
}

func (r *Resource) decided() bool {
	return slices.ContainsFunc(r.Findings, func(f *Finding) bool { return len(f.choices()) > 0 })
}

// SameDiff reports whether the two review the same findings of the same live objects, as far as is known.
func (s *Session) SameDiff(other *Session) bool {
	if s.Digest() != other.Digest() {
		return false
	}
	for theirs, ours := range s.matchResources(other) {
		if len(ours.Findings) > 0 && s.seesOther(ours, other, theirs) {
			return false
		}
	}
	return true
}
