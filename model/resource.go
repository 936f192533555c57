package model

import "strconv"

// Tool is the engine that made a diff. OpenTofu counts as Terraform.
type Tool string

// The tools.
const (
	Terraform Tool = "terraform"
	Pulumi    Tool = "pulumi"
)

// Action is what the engine plans for a resource, with all its steps folded into one.
type Action string

// The actions. An import with nothing else to do is ActionNone.
const (
	ActionNone    Action = "none"
	ActionCreate  Action = "create"
	ActionUpdate  Action = "update"
	ActionReplace Action = "replace"
	ActionDelete  Action = "delete"
	ActionRead    Action = "read"
)

// Resource is one resource instance and what differs in it.
type Resource struct {
	Address   string // the Terraform address or the URN; unique in a session
	Type      string // aws_db_instance, or aws:rds/instance:Instance
	Name      string // the last part of the address, with any instance key
	Action    Action
	Importing bool   // this run imports it, so it has no state entry yet
	ImportID  string // the id that it is imported by, if the input says

	// ProviderVersion is the version of the provider that the program uses, if the input says.
	ProviderVersion string
	// Source is where the program declares it, if the input says. It is a hint from the input and
	// may name any file.
	Source Position

	Findings []*Finding
	// KnockOn names the other top-level properties that differ, only because of the findings.
	KnockOn []string
	// Remarks hold for the resource as a whole, such as what a replacement would lose.
	Remarks []string
	// Notes are people's comments on the resource as a whole.
	Notes []Note

	// State is the resource's entry in the state, if one was given and holds it.
	State *StateEntry
}

// Position is a line in a file of the program. The path uses slashes.
type Position struct {
	File string
	Line int
}

// String spells the position as in main.tf:14, or gives the file alone if the line is not known.
func (p Position) String() string {
	if p.File == "" || p.Line == 0 {
		return p.File
	}
	return p.File + ":" + strconv.Itoa(p.Line)
}

// StateEntry is what a state holds of a resource, with its secrets withheld.
type StateEntry struct {
	ID              string
	Parent          string // the parent's URN or the module's address; empty at the top
	Provider        string
	ProviderVersion string
	Protected       bool
	Inputs          Value // absent for Terraform, whose state keeps none
	Outputs         Value
	Dependencies    []string // addresses
	CLIVersion      string   // of the engine that last wrote the state
	Tainted         bool     // the next run replaces it
	// Deposed is set for the old object of a replacement, which the next run destroys. A Pulumi entry
	// has it while the state holds such an object under the same URN.
	Deposed bool

	// Only a Pulumi state has the rest.
	ImportID       string
	IgnoreChanges  []string // property paths
	InitErrors     []string // why it was left half made, in the provider's words
	Aliases        []string // URNs
	RetainOnDelete bool
	Pending        string // the interrupted operation, such as "creating"
}

// Outlives reports whether a finding is still there once the decisions on r's other findings are carried out.
func (r *Resource) Outlives(finding *Finding) bool { return r.outlives(finding, (*Finding).Left) }
