// Package edit is what decisions ask of the editors of code and state, and what those answer.
package edit

import (
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Op is a kind of edit.
type Op uint8

// The edits of code, then those of state.
const (
	Set    Op = iota // make the program give Value at Path
	Remove           // take Path out of the program; it is no fault if it is not there
	Ignore           // add Path to ignoreChanges or ignore_changes
	Import           // import the resource by the id in Value, in place of any id in Old
	Move             // say that the resource was at the address in Old

	Record       // write Value at Path in the state, which must still hold Old there
	MoveProvider // move the resource from default provider version Old to version Value
	ClearPending // drop the resource's pending operation
)

// Edit is one change to one resource instance. Everything in it may come from someone else's
// review file, so an editor escapes or refuses every name and value.
type Edit struct {
	Resource *model.Resource
	Op       Op
	Path     model.Path
	Value    model.Value // always Known for Set and Record
	// Old is what the diff saw: for Set the planned value, which lets an editor change only the
	// members that differ; for Record the live one. It may be of any kind.
	Old model.Value
	// Ordered is set if the indexes in Path are known to go into lists, not sets.
	Ordered bool
	// OnlyHere is set on an Ignore that must not hold in another environment.
	OnlyHere bool
}

// Outcome says what became of one edit.
type Outcome struct {
	// Place is where the edit goes, or where to make it by hand, as far as it was found.
	Place model.Position
	// Trail leads from the resource to Place.
	Trail []model.Hop
	// Change is the same for edits that one change of the text makes, and otherwise 0.
	Change int
	// Refusal says in a sentence why the edit was not made. It is empty if the edit was made, or
	// was there already.
	Refusal string
	// Shared says that the refused edit would change others too, if it were written into the declaration.
	// Already says that the files have its value, although the diff was made with another. That need be no refusal.
	Shared, Already bool
	// Caveat says what else the edit affects, such as other instances of the same block.
	Caveat string
}

// File is a file of the program before and after editing.
type File struct {
	Path          string // relative to the program's folder, with slashes; under a root it may start with ../
	Before, After []byte // as saved
	// Secrets are texts that the program marks as sensitive, in this file or another.
	Secrets []string
	// Ruled is what the program gives the properties that the team's rules call secret. It may be nil.
	Ruled *secret.Ruled
}

// Editor edits a program in one language. It reads and parses each file at most once, never
// writes, and is safe for concurrent use.
type Editor interface {
	// Configured returns the properties that the program gives a resource: an object in the tool's
	// own spelling, with expressions as unknown values and HCL blocks as lists. What a Pulumi program
	// makes a secret is one, with no text. It reports false if the declaration cannot be told for certain.
	Configured(resource *model.Resource) (model.Value, bool)

	// Use names the review, whose other findings tell where a shared value may move. Its run is
	// taken from the first call.
	Use(session *model.Session)

	// Overreach says why an Ignore is for a person to choose, or returns "": it would hold in other
	// environments, whose changes no diff shows, or the difference ends without it.
	Overreach(ignore Edit) string

	// Elsewhere names the other environments in which an Ignore would come to hold, or returns "".
	Elsewhere(ignore Edit) string

	// Apply makes the edits on the files as they were read. It returns the files that changed, each
	// of which parses, and one outcome per edit. Edits are checked together, and each changes
	// nothing but the property that it names.
	Apply(edits []Edit) ([]File, []Outcome, error)
}

// Evaluator is an editor that can tell more of a resource than Configured does, and takes longer.
type Evaluator interface {
	// Evaluated is like Configured, with the values of the expressions that can be worked out.
	Evaluated(resource *model.Resource) model.Value
}

// Expander is an editor or a language that can tell the instances of a repeated block.
type Expander interface {
	// Covered says of each resource block whether the run names all its instances, and leaves out those of which it cannot tell.
	Covered(run model.Run, blocks []string) map[string]bool
}

// Targeter is an editor or a program that may tell that it is read as another environment than the diff's.
type Targeter interface {
	CheckTarget() error
}

// Importer is an editor or a program that can tell where else its imports hold.
type Importer interface {
	// SharedImports says which of them have the same id in another environment and what to do, or returns "".
	SharedImports() string
}

// Scripted is an editor that knows how the repository's scripts deploy a stack.
type Scripted interface {
	// ScriptedConfig returns a script that deploys it with another file than its own, or "".
	ScriptedConfig(stack string) string
}

// Overridden is an editor or a program that knows which values the repository's scripts pass when they deploy.
type Overridden interface {
	// Overrides returns those that a plain plan lacks and that may reach a resource.
	Overrides() []Override
}

// Override is such a value. It does not hold the value itself, which may be a secret.
type Override struct {
	Script, Name string
	// Known is set if the script spells the value out.
	Known bool
	// Reached is a phrase for what it may change, and Step a sentence on how to plan with it.
	Reached, Step string
}

// VarFiler is an editor or a program that may know which var files the diff was made with.
type VarFiler interface {
	// VarFiles returns those that were named and those that the diff's variables point to, in the engine's order.
	VarFiles() []string
}
