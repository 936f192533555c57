package model

// Run is what a diff tells of the run that made it. With it, the program can be evaluated as the
// engine evaluated it. Secrets in it are withheld.
type Run struct {
	// Workspace is Terraform's, if settle made the plan itself.
	Workspace string
	// Selected is otherwise the one that a log's commands choose, or that was selected in the program when the diff was
	// first reviewed with it. Decisions were made for it, but it is no proof of where the diff is from.
	Selected string
	// Version is the engine's, if the input says. No file keeps it.
	Version string
	// OwnImports is set if settle added all of the diff's imports, which then do not show what the user is adopting.
	OwnImports bool
	// Folder is where the diff or the review was saved or piped in, as a real path. No file keeps it.
	Folder string
	// IDs and ARNs have the live ones by address. They stand in for Values in a saved review.
	IDs, ARNs map[string]string
	// Variables is an object with the root module's variables. It is absent if the input has none.
	Variables Value
	// VarFiles are those of the command that a log shows. They are only compared, and never opened.
	VarFiles []string
	// Addresses lists every resource and data source that the input names, unchanged ones too.
	Addresses []string
	// Values returns all properties of one of them, or absent values where the input shows none. It
	// decodes on demand, and may be nil.
	Values func(address string) (live, planned Value)
	// Masked has, as TYPE.NAME, the properties that the input masks in types without facts. A saved
	// review knows no secret's text, so it goes by these.
	Masked []string
	// Secrets is what was withheld from the review. It may be nil.
	Secrets Secrets
	// Ruled returns a test of whether the team's rules call a property secret, or nil for a type in
	// which they call none so. It is nil itself if there is no such rule.
	Ruled func(resourceType string) func(Path) bool
}

// Hop is one line of a trail: the way from a planned value back to the text that gives it.
type Hop struct {
	Text string // var.ci_session, or the literal at the end; never a secret
	Position
	Note string // such as "not passed" or "read only"
}
