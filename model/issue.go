package model

// IssueKind says what is wrong with a resource as a whole.
type IssueKind string

// The kinds of issue.
const (
	IssueExists    IssueKind = "probably-exists"  // planned as a create, which would overwrite a live setting
	IssueMoved     IssueKind = "wrong-address"    // deleted at one address and created at another
	IssueWrongID   IssueKind = "wrong-id"         // imported by the id of another resource
	IssueGoesAlong IssueKind = "goes-with-parent" // its replacement or deletion takes imported children with it
	IssueRefusedID IssueKind = "refused-id"       // the provider refuses the form of its import id
)

// Issue is a fault of a whole resource.
type Issue struct {
	Kind    IssueKind
	ID      string   // the id to import it by, if that follows from the diff
	From    string   // the address that it moves from
	Related []string // the other resources concerned: the parent, the children, the owner of the id
}
