// Package origin edits a value where it lives, in any language. It traces a planned value back
// through the program, proposes each place on the way, checks the proposals together by evaluating
// the edited program, steps nearer where a place is shared, and declines where no place is safe.
// A language supplies a Program and its Terms.
package origin

import (
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Program is a program that is evaluated as the engine evaluated it. It is used by one goroutine at a time.
type Program interface {
	// Inputs returns the object of properties that the program gives a resource, in the form that
	// reconcile.Goals describes. With an error it may still return a term, for its place.
	Inputs(resource *model.Resource) (Term, error)
	// Arrange works out an edit that changes no value: Ignore, Import or Move.
	Arrange(e *edit.Edit) (Arrangement, error)
	// AlsoIgnores returns the path that an Ignore leaves unmanaged in another resource, or nil.
	AlsoIgnores(e *edit.Edit, other *model.Resource) model.Path
	// Moves evaluates the program again with the files edited, in every environment that uses them,
	// and returns what is no longer as it was. An error says that an edited file does not parse.
	Moves(files []draft.File) ([]Move, error)
	// Secrets returns the text of the sensitive values in the files that have been read.
	Secrets() []string
	// EachResource visits the properties of every resource of a wanted type, whether or not the diff has it.
	EachResource(wanted func(resourceType string) bool, visit func(resourceType string, properties model.Value))
}

// Copying is a Program that may read a copy of a file. The original gets the copy's edits, which would otherwise be lost.
type Copying interface {
	// Original returns the name of the file of which one is a copy, or "".
	Original(name string) string
}

// Sharing is a Program that tells whether other environments read the text into which an edit's snippet would go.
type Sharing interface {
	IsShared(e *edit.Edit) bool
}

// Doubting is a Program that may have been evaluated with fewer settings than the engine had.
type Doubting interface {
	// Doubt says why an edit that seems to be made already may not be, or returns nil.
	Doubt(e *edit.Edit) error
}

// NullKeeping is a Program whose engine passes on a map's key that is null, so that null does not remove one.
type NullKeeping interface{ KeepsNullKeys() }

// Arrangement is the changes for an edit that needs no trail. It has none if the program is so already.
type Arrangement struct {
	Changes []draft.Change
	Place   model.Position
	Caveat  string
	// Elsewhere names the other environments in which an Ignore would hold.
	Elsewhere string
}

// ImportID is the Property of a Move in which an import gets another id. Only an Import edit may do that.
const ImportID = "the id"

// Move is something that an edit changes.
type Move struct {
	// Environment is "" for the one under review. Otherwise it names another: "the stack prod".
	Environment string
	// Address is the resource as the diff names it. For anything else it is a phrase: "the provider aws".
	Address string
	// Aliases are other addresses that mean it, such as that of all instances of its block.
	Aliases []string
	// Property is the top-level property that changes. It is empty if the thing itself comes, goes or fails.
	Property      string
	Before, After model.Value
	// Unsure says that an unknown part of After may not be what it was.
	Unsure bool
	// Holds says that it is another use of an edited file, whatever the edit.
	Holds bool
	// Invalid says that the program itself would refuse the new value, so no way round it is sought.
	Invalid bool
	// Warns says that it is a check which now fails. That stops no plan, and so no edit.
	Warns bool
	// Resends says that no value changes in the cloud, but an import of the resource now plans an update.
	Resends bool
	// Term gives Before. It tells which change is to blame, and may be nil.
	Term Term
}

// Term is a value together with the way it came about.
type Term interface {
	// At returns the value at a path below the term.
	At(path model.Path) model.Value
	// Node returns the text that gives the value, or nil if there is none to change. The members of a
	// List node are the value's elements, one for one.
	Node() *syntax.Node
	// Hop returns the term's line in a trail. A term with no Text has none, unless it is a literal.
	Hop() model.Hop
	// Back returns goals, one step farther from the resource, each of which may meet this one: the
	// likeliest first. It may offer too many, since all are checked. An error says that the value
	// comes from what settle cannot see or change, and that no expression on the way may be overwritten.
	Back(goal reconcile.Goal) ([]Lead, error)
}

// Outdated is the error of a Back that reaches a setting which the files give otherwise than the diff saw it. No place
// is proposed then, even if the setting only steers the value: an edit elsewhere would repeat it, or hide it.
type Outdated struct{ Why error }

func (o Outdated) Error() string { return o.Why.Error() }

func (o Outdated) Unwrap() error { return o.Why }

// Lead is a goal for another term.
type Lead struct {
	Term Term
	Goal reconcile.Goal
	// Aside marks a term that steers the value and does not give it, such as a condition. Only what
	// is written out there is changed.
	Aside bool
	// Selects marks an Aside that is a condition whose other branch gives the wanted value already.
	Selects bool
	// Alike marks a literal branch whose other branch is the wanted literal, which may then stand for the whole conditional.
	Alike bool
	// Passed marks a goal that is within the arguments of a module's call.
	Passed bool
	// Shadows marks a place that would take over all of what another gives now, for a change to a part of it.
	Shadows bool
	// Broad marks a place that would give the value to all resources at once, beside the way that it takes now.
	// It is tried first. If it fails, the edit is as it would be without it.
	Broad bool
}

// Repeated is a Term whose text is evaluated for several instances or environments.
type Repeated interface {
	// Conditions returns ways to tell this evaluation from the others, the best first.
	Conditions() []syntax.Condition
}

// Derived is a Term that can tell whether its value takes a part from another resource, a secret or
// anything else outside the program's text. Such a value is never written out as a copy.
type Derived interface {
	IsDerived() bool
}

// Formula is a Term that can tell whether it is a template or a loop, or differs from one instance to the next.
type Formula interface {
	IsFormula() bool
}

// Selector is a Term that can tell whether it only asks which instance or environment this is, and so reads no setting.
type Selector interface {
	IsSelector() bool
}

// Text returns the term of a node that needs no evaluation, as in a data file. Name is its line in a trail.
func Text(node *syntax.Node, name string) Term { return text{node, name} }

type text struct {
	node *syntax.Node
	name string
}

func (t text) Node() *syntax.Node { return t.node }

func (t text) Hop() model.Hop { return model.Hop{Text: t.name, Position: t.node.Position()} }

func (t text) At(path model.Path) model.Value {
	if len(path) > 0 {
		if i, ok := t.node.Find(path[0]); ok {
			return text{node: t.node.Members[i].Node}.At(path[1:])
		}
	}
	return t.node.Given().At(path)
}

func (t text) Back(goal reconcile.Goal) (leads []Lead, _ error) {
	if len(goal.Path) > 0 {
		if i, ok := t.node.Find(goal.Path[0]); ok && goal.Enters() {
			return []Lead{{Term: text{node: t.node.Members[i].Node}, Goal: goal.At(goal.Path[1:])}}, nil
		} else if ok {
			return nil, nil
		}
	}
	for _, base := range t.node.Bases {
		if t.node.Kind == syntax.Object && base.Kind == syntax.Expression && len(base.Bases) == 1 {
			base = base.Bases[0] // an alias that is merged in stays, as a key beside it overrides it
		}
		if t.node.Kind != syntax.Object || len(goal.Path) == 0 || gives(base, goal.Path[0]) { // a new key goes into the row
			leads = append(leads, Lead{Term: text{node: base}, Goal: goal})
		}
	}
	if t.node.Kind == syntax.Expression && len(leads) == 0 && t.node.Document == nil {
		return nil, edit.Refuse("The value is computed at %s.", t.node.Position())
	}
	return leads, nil
}

// gives reports whether a node may have a member, as its own or from what it merges in.
func gives(node *syntax.Node, step model.Step) bool {
	_, written := node.Find(step)
	return written || node.Kind == syntax.Expression && len(node.Bases) == 0 ||
		slices.ContainsFunc(node.Bases, func(base *syntax.Node) bool { return gives(base, step) })
}
