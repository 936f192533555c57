// Package diff is what every reader makes of its input, and all that the rules see of it.
// A reader reports what the input shows and judges nothing.
package diff

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/settle/model"
)

// Form is a kind of input. Where inputs of one run overlap, the higher form wins.
type Form uint8

// The forms, poorest first.
const (
	State       Form = iota // a state with no diff
	Diagnostics             // validate -json, the plan -json stream, or error text alone
	Table                   // Pulumi's progress table
	SavedPlan               // pulumi preview --save-plan
	Text                    // plan text, pulumi preview --diff
	GRPCLog
	JSON   // show -json, pulumi preview --json
	Events // Pulumi's event log
)

// Diff is one input, read.
type Diff struct {
	Tool                    model.Tool
	Form                    Form
	Engine                  string // "pulumi", "terraform" or "tofu", if the input says
	Project, Stack, Lineage string

	// Failed is set when the input shows that the plan or preview did not finish.
	Failed bool
	// RefreshOnly is set when the run compared the state with the cloud and not with the program.
	// Compared is set when a Terraform input shows that it was no such run.
	RefreshOnly, Compared bool
	// Targeted is set when the input shows that the run left resources out, and Untargeted when it
	// shows that it did not. Unplanned is a part of the program that the plan lacks, which may be a sign of either kind of run.
	Targeted, Untargeted bool
	Unplanned            string
	// Blocks has the resource blocks of a plan that would list all their instances and does not say whether it is complete.
	// Doubted has those that it lacks although their for_each reads only variables that have members.
	Blocks, Doubted []string
	// OnlyCounted is set when a Pulumi preview has unchanged resources that it does not show well enough to tell
	// whether they were compared.
	OnlyCounted bool
	// WholeLog is set when a gRPC log has the program's calls, and so is that of a run and not a call copied from it.
	WholeLog bool

	// Held counts the resources in a Pulumi state, but for default providers. A preview gives the least that it implies.
	Held int
	// Managed counts those of them that every finished preview has in its summary, which leaves out what is only read.
	// Pulumi's text, which need not show that it failed, gives how many its summary has. It is 0 if that is not known.
	Managed int
	// OnlyStack is set when such a summary has nothing but the stack itself.
	OnlyStack bool

	// Resources has one entry per address, in the input's order, unchanged ones included.
	Resources []*Resource
	// Others are what the run knows and does not plan: data sources that have been read, and
	// resources that it leaves out. They have only an address, a type and a context.
	Others []*Resource
	// Components has the addresses that the input says only group resources, which not every form can tell.
	Components map[string]bool
	// Plugins has what a Pulumi input tells of each provider, by its URN.
	Plugins map[string]Plugin
	// Variables is an object with the root module's variables, if the input has them.
	Variables model.Value
	// VarFiles are those of the last plan command that the log shows, with slashes.
	VarFiles []string
	// Workspace is the one in which the log shows the plan to be made.
	Workspace string
	// Version is that of the engine which made a JSON plan.
	Version string
	// Problems are the engine's errors and warnings that name no resource.
	Problems []Problem
	// Gaps are parts that could not be read, and counts that the summary gives and the rest does not
	// bear out. The rules report failed plans and updates that show no property.
	Gaps []model.Warning
	// Secrets holds the plain text of masked values and sensitive variables, where the input gives
	// it away, so that copies of them elsewhere can be withheld too.
	Secrets []string

	outlines []Outline
}

// PlanCommand returns the command that makes the richest input for Terraform or OpenTofu.
func (d *Diff) PlanCommand() string {
	engine := cmp.Or(d.Engine, "terraform")
	return engine + " plan -out=tfplan && " + engine + " show -json tfplan > plan.json"
}

// Plugin is the code behind a Pulumi provider.
type Plugin struct {
	Version string
	Source  string // who publishes it, as host/namespace/name
	// Unwrapped is set if these are of a Terraform provider that the dynamic bridge runs, and not of a package around one.
	Unwrapped bool
}

// Bridge is how a Terraform provider is wrapped for Pulumi, which decides what can be ignored.
type Bridge uint8

// The bridges that an input can show.
const (
	BridgeUnknown   Bridge = iota
	BridgeSDKv2            // inputs have __defaults
	BridgeFramework        // Plugin Framework or dynamic: __pulumi_raw_state_delta without __defaults
)

// Resource is one resource instance with all its steps folded.
type Resource struct {
	// Address is the Terraform address or the URN. Where Pulumi text gives no URN, it is "type::name".
	Address string
	// Type is in full if the input has it so; Pulumi's table says aws:ec2:Subnet.
	Type      string
	Name      string // with any instance key
	ID        string
	Action    model.Action
	Importing bool
	ImportID  string // the id as the import gives it, which need not be the provider's ID
	// ImportFails is set by "inputs to import do not match". Action is then ActionUpdate.
	ImportFails bool
	// ShowsLive is set if Context is known to give live values, which spares decoding them to tell.
	ShowsLive bool
	// ReplaceReason is why it is replaced or deleted when no property says: "it is tainted".
	ReplaceReason string
	// Kept is set if a replacement leaves the old object in the cloud.
	Kept bool
	// MovedFrom is its address in the state, if this run moves it.
	MovedFrom string
	// Plan names the plan that it is from, where there are several.
	Plan string

	Bridge Bridge
	// Provider is the address of the Terraform provider that planned it, if the input says.
	Provider string
	// Plugin is the URN of its Pulumi provider, if the input says.
	Plugin string
	// ProviderVersion is what the program uses, and StateProviderVersion what the state names.
	ProviderVersion, StateProviderVersion string
	Source                                model.Position

	// Changes has each top-level property that differs or turns unknown, by name. Bookkeeping
	// (__defaults, __meta, __pulumi_raw_state_delta) is left out at every depth. A resource that is
	// only created or deleted has none.
	Changes []Change
	// Drift has what changed in the cloud since the state was written: Live is the cloud's value
	// and Planned the state's.
	Drift    []Change
	Problems []Problem

	// Context returns the resource's properties, changed or not, as far as the input shows them:
	// the live ones, and the planned ones. Few rules need it, so it may decode on demand. It may be nil.
	Context func() (live, planned model.Value)
	// Unchanged returns one top-level property that is not among the Changes, at less cost than Context. It may be nil.
	Unchanged func(name string) model.Value
	// Sets reports whether the resource's block writes a top-level property. It is nil unless the input has the program.
	Sets func(name string) bool

	// State and the fields below it come from a state.
	State *model.StateEntry
	// Pending is the interrupted operation, such as "creating".
	Pending string
	// Broken says how the entry fails the state's integrity check.
	Broken []string
	// UpdateHooks names the hooks that the last run gave it for before and after an update.
	UpdateHooks []string
	// NewerProvider is the version of a newer default provider of its package in the same state.
	NewerProvider string
}

// Repeats reports whether two inputs show the very same of a resource.
func (r *Resource) Repeats(other *Resource) bool { return r.describe() == other.describe() }

func (r *Resource) describe() string {
	var live, planned model.Value
	if r.Context != nil {
		live, planned = r.Context()
	}
	return fmt.Sprint(r.ID, r.Action, r.Importing, r.Changes, r.Drift, r.Problems, live, planned)
}

// SeveralPlans returns the notice on a diff that holds the plans of several folders.
func SeveralPlans(count int) model.Warning {
	return model.Warning{Effect: model.EffectNone, Message: fmt.Sprintf("The input holds the plans of %d folders. "+
		"An edit goes to whatever has its address in the program, so export from the plan of one folder alone.", count)}
}

// RunsHooks returns the warning on an update that runs Pulumi hooks.
func RunsHooks(address string, hooks []string) model.Warning {
	return model.Warning{Address: address, Effect: model.EffectUpdate,
		Message: "Any update of it runs the program's hooks (" + strings.Join(hooks, ", ") + "), whose effects the preview does not show."}
}

// Change is one top-level property that differs.
//
// A value that exists but is not shown, or not whole, is model.Cut; a list or object with hidden
// members is model.Partial. Text that shows a JSON document as structure gives a string of JSON if
// all of it is shown, and otherwise a Cut whose text is the JSON of what is. Two secrets that are
// shown to be the same are made from the same text, and two that differ from different texts or "".
type Change struct {
	Name          string
	Live, Planned model.Value
	// Origin says whether the program sets the property, where the input tells.
	Origin model.Origin
	marks  *Marks // nil for most changes, which keeps a large diff small
}

// Marks are the parts of a Change that the input singles out. Each path starts with its Name.
type Marks struct {
	// Defaulted lists nested paths that the provider filled in.
	Defaulted []model.Path
	// Replace lists the paths that force replacement.
	Replace []model.Path
	// Paths lists exactly what differs, where the engine says (Pulumi's detailedDiff).
	Paths []model.Path
}

// Marks returns those of c.
func (c Change) Marks() Marks {
	if c.marks == nil {
		return Marks{}
	}
	return *c.marks
}

// Mark replaces c's marks. A copy of c keeps its own.
func (c *Change) Mark(marks Marks) {
	if c.marks = nil; len(marks.Defaulted)+len(marks.Replace)+len(marks.Paths) > 0 {
		c.marks = new(marks)
	}
}

// String spells all of c, so that equal changes read alike.
func (c Change) String() string {
	return fmt.Sprintf("{%s %v %v %v %v}", c.Name, c.Live, c.Planned, c.Origin, c.Marks())
}

// Force replaces the paths that force replacement.
func (c *Change) Force(paths ...model.Path) {
	marks := c.Marks()
	marks.Replace = paths
	c.Mark(marks)
}

// Forces reports whether any of c forces replacement.
func (c Change) Forces() bool { return len(c.Marks().Replace) > 0 }

// Problem is an error or warning of the engine or the provider, in their own words.
type Problem struct {
	Error   bool
	Summary string // Pulumi's messages are all summary, without the "error: " in front
	Detail  string // with wrapped lines joined
	Source  model.Position
	Code    string // the line of the program that it points at, if shown
}
