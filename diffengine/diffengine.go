// Package diffengine reads the diff of a Pulumi, Terraform or OpenTofu run, in whatever form it
// comes, and classifies every property that differs.
package diffengine

import (
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/issue"
	"example.com/settle/diffengine/internal/merge"
	"example.com/settle/diffengine/internal/read"
	"example.com/settle/diffengine/internal/rules"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/model"
)

// CheckSize returns the error that Read would end with for an input of this many bytes, or nil.
func CheckSize(size int64) error {
	if size > read.MaxSize {
		return read.ErrTooLarge
	}
	return nil
}

// IsPlanFile reports whether an input that starts with head is a saved plan, which only the engine
// can read: a zip archive, or the envelope of OpenTofu's encryption. That of a state has a lineage.
func IsPlanFile(head []byte) bool {
	has := func(text string) bool { return bytes.Contains(head, []byte(text)) }
	if bytes.HasPrefix(head, []byte("PK\x03\x04")) {
		return bytes.Contains(head[:min(len(head), 64)], []byte("tfplan"))
	}
	return bytes.HasPrefix(head, []byte("{")) && has(`"encrypted_data"`) && has(`"meta"`) && !has(`"lineage"`)
}

// Input is a diff, a run's errors or a state. Its form is told from its content.
type Input struct {
	Name   string // for messages
	Reader io.Reader
}

// Options add to what the input and the built-in catalog tell. The zero value adds nothing.
type Options struct {
	RulesFile   string   // the team's rules
	OuterRules  []string // rules files that RulesFile takes the place of, but for what they call secret
	SchemaFiles []string // providers schema -json, or Pulumi package schemas
	CacheDir    string   // holds the results of probes
	Program     string   // the program's folder, whose lock file names the providers' releases
	// Configured returns the properties that the program gives a resource, so that conflicts can be
	// found before the engine reports them. It may be called concurrently.
	Configured func(*model.Resource) (model.Value, bool)
	// Covered says of resource blocks whether a run names all the instances that the program gives them, where it can tell.
	Covered func(run model.Run, blocks []string) map[string]bool
	// Last says that the diff is not classified again, which saves memory. To try is then an error.
	Last bool
}

// Diff is the inputs of one run, read and merged but not yet classified.
type Diff struct {
	merged *diff.Diff
	inputs []string
	state  string
	spent  bool // see Options.Last
}

// Read reads the inputs of one run. Where they overlap, the richer evidence wins.
func Read(ctx context.Context, inputs []Input) (*Diff, error) {
	if len(inputs) == 0 {
		return nil, errors.New("there is no input; name a diff or a state")
	}
	d := &Diff{}
	var parts []merge.Part
	for _, input := range inputs {
		part, err := read.Diff(ctx, input.Name, input.Reader)
		if err != nil {
			return nil, err
		}
		if part.Form == diff.State {
			d.state = input.Name
		}
		d.inputs = append(d.inputs, filepath.Base(input.Name))
		parts = append(parts, merge.Part{Name: input.Name, Diff: part})
	}
	var err error
	if d.merged, err = merge.All(parts); err != nil {
		return nil, err
	}
	return d, nil
}

// Tool returns the engine that made the inputs.
func (d *Diff) Tool() model.Tool { return d.merged.Tool }

// StateInput returns the name of the input that is a state, or "".
func (d *Diff) StateInput() string { return d.state }

// Classify returns a new review of the diff, with its secrets withheld.
func (d *Diff) Classify(options Options) (*model.Session, error) {
	if d.spent {
		return nil, errors.New("the diff has been classified for the last time; read it again")
	}
	d.spent = options.Last
	known, err := knowledgeOf(options)
	if err != nil {
		return nil, err
	}
	known.Locked, known.Configured, known.Last = lockedProviders(options.Program), options.Configured, options.Last
	known.Covered = options.Covered
	session := rules.Classify(d.merged, known)
	issue.Add(session, d.merged, issue.Knowledge{Catalog: known.Catalog, Configured: options.Configured})
	session.Inputs = d.inputs
	return session, nil
}

// Review reads and classifies in one step.
func Review(ctx context.Context, inputs []Input, options Options) (*model.Session, error) {
	d, err := Read(ctx, inputs)
	if err != nil {
		return nil, err
	}
	options.Last = true
	return d.Classify(options)
}

// SaveRule adds a finding's decision to a team's rules file, which it creates if need be.
func SaveRule(file string, resource *model.Resource, finding *model.Finding) error {
	return team.Append(file, resource.Type, finding)
}
