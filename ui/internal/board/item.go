package board

import "example.com/settle/model"

// Item is a finding with its resource, a warning, or a resource by itself.
type Item struct {
	Resource *model.Resource // nil for a warning about none
	Finding  *model.Finding
	Warning  *model.Warning
	Implied  bool // the warning is not the session's, but stands for an action that nothing accounts for
	// Edit is what is known so far of the edit for the finding's decision, or else for its suggestion.
	Edit Edit

	resource, finding int    // indexes, which hold in a clone of the session too
	index             int    // among all findings
	change            int    // the same for findings that one edit settles, and otherwise 0
	words             string // what the filter searches, in lower case
}

// Edit is what trying a decision on the program or the state has shown.
type Edit struct {
	Decision model.Decision
	Chosen   bool // the decision was the finding's own, and not its suggestion
	File     string
	ByHand   string // why settle cannot make it
	Ended    bool   // the finding was undecided, and a sibling's suppression ends it
}

// IsOf reports whether what was tried holds for a decision.
func (e Edit) IsOf(d model.Decision) bool {
	return d.Same(e.Decision) && d.Everywhere == e.Decision.Everywhere
}

// In returns the item's resource and any finding in a clone of its session.
func (i *Item) In(session *model.Session) (*model.Resource, *model.Finding) {
	resource := session.Resources[i.resource]
	if i.Finding == nil {
		return resource, nil
	}
	return resource, resource.Findings[i.finding]
}

// Effect returns the effect of the finding or warning.
func (i *Item) Effect() model.Effect {
	if i.Finding == nil {
		return i.Warning.Effect
	}
	return i.Finding.Effect
}

// Undecided reports whether i is a finding that has no decision.
func (i *Item) Undecided() bool { return i.Finding != nil && i.Finding.Decision == nil }

// Moot reports whether i is a finding that needs no decision, as that on another of its resource ends it.
func (i *Item) Moot() bool { return i.Undecided() && !i.Resource.Outlives(i.Finding) }

// Waiting reports whether i is a finding that needs a decision.
func (i *Item) Waiting() bool { return i.Undecided() && !i.Moot() }

// Contested reports whether i is a finding with an earlier decision that is stale or disputed.
func (i *Item) Contested() bool {
	return i.Finding != nil && (i.Finding.Stale != nil || len(i.Finding.Disputed()) > 0)
}

// Noted reports whether i is a finding that has a note, or whose decision has one.
func (i *Item) Noted() bool {
	f := i.Finding
	return f != nil && (len(f.Notes) > 0 || f.Decision != nil && f.Decision.Note != "")
}

// Progress says how far a finding is from being done.
type Progress uint8

// The stages, from the least done.
const (
	Open     Progress = iota // it has no decision
	Checking                 // its edit is yet to be tried
	ByHand                   // settle cannot make its edit
	Remains                  // as decided, it touches the cloud or fails the run
	Done
)

// Progress returns the stage of a finding. Only an edit that was tried is ever Done.
func (i *Item) Progress() Progress {
	switch d := i.Finding.Decision; {
	case d == nil:
		return Open
	case d.Method == model.Accept:
	case !i.Edit.IsOf(*d):
		return Checking
	case i.Edit.ByHand != "":
		return ByHand
	}
	if effect, stays := i.Finding.Left(); stays && effect != model.EffectNone && i.Resource.Outlives(i.Finding) {
		return Remains
	}
	return Done
}
