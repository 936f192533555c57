package catalog

import "strings"

// Call is what a provider sends when one attribute alone changes.
type Call string

// The calls.
const (
	CallUnknown  Call = ""
	CallSilent   Call = "silent"   // no write
	CallRestates Call = "restates" // a write that does not carry the attribute; see Facts.Resends
	CallSends    Call = "sends"    // a write that carries the attribute, or that depends on it
	CallActs     Call = "acts"     // a write that redeploys, makes a revision or applies pending changes
	CallFails    Call = "fails"    // the type cannot be updated, so the apply fails
)

// Update is what a provider does when it is asked for an update in place, whatever changed.
type Update string

// The kinds of update.
const (
	UpdateUnknown Update = ""
	UpdateFails   Update = "fails"   // it has no Update, or one that only refuses
	UpdateGuarded Update = "guarded" // it writes only if particular attributes changed
	UpdateWrites  Update = "writes"  // it writes whatever changed
	UpdateActs    Update = "acts"    // it writes whatever changed, and that redeploys or makes a revision
)

// Operations is a set of a resource's operations.
type Operations uint8

// The operations. UsesKnown tells an attribute that no operation uses from one of which nothing is known.
const (
	AtCreate Operations = 1 << iota
	AtRead
	AtUpdate
	AtDelete
	UsesKnown
)

var operationNames = [...]string{"create", "read", "update", "delete"}

// Only reports whether it is known that at least one of the given operations is in o, and no other.
func (o Operations) Only(allowed Operations) bool {
	return o&UsesKnown != 0 && o&allowed != 0 && o&^(allowed|UsesKnown) == 0
}

// String lists the operations, as in "update, delete".
func (o Operations) String() string {
	var names []string
	for i, name := range operationNames {
		if o&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}
