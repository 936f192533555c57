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

// Issue returns the resource's finding about an issue of one kind, or nil. Issues come before other findings.
func (r *Resource) Issue(kind IssueKind) *Finding {
	for _, finding := range r.Findings {
		if finding.Issue == nil {
			break
		}
		if finding.Issue.Kind == kind {
			return finding
		}
	}
	return nil
}

// MovedAway returns the addresses whose deletion is one half of an issue at another address.
func (s *Session) MovedAway() map[string]bool {
	var moved map[string]bool
	for _, resource := range s.Resources {
		if finding := resource.Issue(IssueMoved); finding != nil {
			if moved == nil {
				moved = map[string]bool{}
			}
			moved[finding.Issue.From] = true
		}
	}
	return moved
}

// outlives reports whether a finding is still there once the resource's other findings have come to
// what left says. The differences from a wrong object go with its id, and children stay if their parent does.
func (r *Resource) outlives(finding *Finding, left func(*Finding) (Effect, bool)) bool {
	if wrong := r.Issue(IssueWrongID); wrong != nil && finding.Issue == nil {
		_, stays := left(wrong)
		return stays
	}
	if finding.Issue == nil || finding.Issue.Kind != IssueGoesAlong {
		return true
	}
	caused := false
	for _, other := range r.Findings {
		if other.Issue == nil && other.Effect == EffectReplace {
			if _, stays := left(other); stays {
				return true
			}
			caused = true
		}
	}
	return !caused
}
