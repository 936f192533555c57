package origin

import (
	"bytes"
	"slices"
	"sync"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Language is the front end of one program.
type Language interface {
	// Configured is as in edit.Editor. It must be quick, and safe for concurrent use.
	Configured(resource *model.Resource) (model.Value, bool)
	// Program returns the program as the run evaluated it. It need evaluate nothing yet.
	Program(run Run) Program
}

// Run is what the diff says of the run that made it. Any of it may be missing.
type Run struct {
	Engine string
	model.Run
	// Resources may be read for the values of their findings, and not for decisions, which change.
	Resources []*model.Resource
}

// sibling is a finding, as far as it says where its property may move.
type sibling struct {
	finding *model.Finding
	// held is set if the property must stay as planned, unless an edit of its own says otherwise.
	held bool
}

// plannedChange is a change to a property that an Ignore for another resource must not cancel.
type plannedChange struct {
	resource *model.Resource
	path     model.Path
}

// plannedChanges has changes by their resource's type, in place of its address.
type plannedChanges map[property][]plannedChange

func (c plannedChanges) add(resource *model.Resource, finding *model.Finding) {
	for _, p := range finding.Properties {
		at := property{resource.Type, p.Path.Root()}
		c[at] = append(c[at], plannedChange{resource, p.Path})
	}
}

// cancelledBy returns the address of another resource whose change an Ignore would hold for too, or "".
func (c plannedChanges) cancelledBy(ignore *edit.Edit, program Program) string {
	for _, change := range c[property{ignore.Resource.Type, ignore.Path.Root()}] {
		if change.resource.Address == ignore.Resource.Address {
			continue
		}
		if ignored := program.AlsoIgnores(ignore, change.resource); ignored != nil && change.path.Overlaps(ignored) {
			return change.resource.Address
		}
	}
	return ""
}

type editor struct {
	Language
	folder *source.Folder

	busy    sync.Mutex // guards program and ruled
	program Program
	ruled   *secret.Ruled // see ruledSecrets

	mutex    sync.Mutex // guards the rest, which is replaced and never modified
	run      *Run
	siblings map[string][]sibling
	// wanted has the changes that someone has chosen to let through, and pending the undecided ones
	// of resources that were managed before the import.
	wanted, pending plannedChanges
}

// NewEditor returns the editor of the program that a language reads from folder.
func NewEditor(folder *source.Folder, language Language) edit.Editor {
	return &editor{Language: language, folder: folder}
}

func (e *editor) Use(session *model.Session) {
	siblings, wanted, pending := map[string][]sibling{}, plannedChanges{}, plannedChanges{}
	scope := edit.ScopeOf(session)
	for resource, finding := range session.Findings() {
		mayBeMeant := finding.Open() && scope.Excludes(resource, finding)
		if edit.IsWanted(finding) {
			wanted.add(resource, finding)
		} else if mayBeMeant {
			pending.add(resource, finding)
		}
		follows := finding.Open() && !mayBeMeant && finding.Effect != model.EffectNone ||
			finding.Decision != nil && (finding.Decision.Method == model.KeepLive || finding.Decision.Method == model.Suppress)
		differs := finding.Class == model.RealChange || finding.Class == model.ProviderDefault
		held := !follows || !differs || edit.ComparesWrongObject(resource, finding)
		siblings[resource.Address] = append(siblings[resource.Address], sibling{finding, held})
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.siblings, e.wanted, e.pending = siblings, wanted, pending; e.run == nil {
		e.run = &Run{Engine: session.Engine, Run: session.Run, Resources: session.Resources}
	}
}

func (e *editor) solver() *solver {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	var run Run
	program := e.program
	if e.run != nil {
		run = *e.run
	}
	if program == nil {
		program = e.Program(run)
	}
	if e.run != nil {
		e.program = program
	}
	return &solver{program: program, folder: e.folder, run: run, siblings: e.siblings, wanted: e.wanted, pending: e.pending, inputs: map[*model.Resource]*subject{}}
}

func (e *editor) VarFiles() []string {
	e.busy.Lock()
	defer e.busy.Unlock()
	if program, ok := e.solver().program.(edit.VarFiler); ok {
		return program.VarFiles()
	}
	return nil
}

func (e *editor) Evaluated(resource *model.Resource) model.Value {
	e.busy.Lock()
	defer e.busy.Unlock()
	return e.solver().subject(resource).value
}

func (e *editor) Overreach(ignore edit.Edit) string {
	e.busy.Lock()
	defer e.busy.Unlock()
	if ignore.Check() != nil {
		return ""
	}
	s := e.solver()
	arrangement, err := s.program.Arrange(&ignore)
	if err != nil || len(arrangement.Changes) == 0 {
		return ""
	}
	// The program is evaluated with the live values of what it refers to.
	if ignore.Old.Contains(model.Unknown) {
		if given := s.subject(ignore.Resource).value.At(ignore.Path); given.Known() && !given.Unset() {
			if !givesUnknown(given, ignore.Old) {
				return "The provider fills in part of it only when applying, which changes the live value. " +
					"Make the program agree with the live value; ignoring it is yours to choose."
			}
			return "It is unknown only because another resource is to change, and ignoring it would outlast that. Settle or apply that one first."
		}
	}
	if arrangement.Elsewhere != "" {
		return "Ignoring it would also stop its changes in " + arrangement.Elsewhere + ", so that is yours to choose."
	}
	if other := s.pending.cancelledBy(&ignore, s.program); other != "" {
		return "Ignoring it would also cancel the change to " + other + ", which was managed before, so that is yours to choose."
	}
	return ""
}

// givesUnknown reports whether the program gives a part that is planned as unknown. Elements may be in any order.
func givesUnknown(given, planned model.Value) bool {
	if given.Unset() || !planned.Contains(model.Unknown) {
		return false
	}
	if given.Kind() != planned.Kind() {
		return true
	}
	return slices.ContainsFunc(planned.Fields(), func(part model.Field) bool {
		return slices.ContainsFunc(given.Fields(), func(own model.Field) bool {
			return (given.Kind() == model.List || own.Name == part.Name) && givesUnknown(own.Value, part.Value)
		})
	})
}

func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	e.busy.Lock()
	defer e.busy.Unlock()
	s := e.solver()
	drafts, outcomes := s.solve(edits)
	if sharing, ok := s.program.(Sharing); ok {
		for i := range outcomes {
			if o := &outcomes[i]; o.Refusal != "" && !o.Shared && edits[i].Resource != nil {
				o.Shared = sharing.IsShared(&edits[i])
			}
		}
	}
	var files []edit.File
	for _, d := range drafts {
		if !bytes.Equal(d.Before.Bytes, d.After.Bytes) {
			files = append(files, edit.File{Path: d.Before.Path, Before: d.Before.Encode(d.Before.Bytes), After: d.Before.Encode(d.After.Bytes)})
		}
	}
	if copying, ok := s.program.(Copying); ok {
		for _, file := range files {
			if file.Path = copying.Original(file.Path); file.Path != "" {
				files = append(files, file)
			}
		}
	}
	if len(files) > 0 {
		files[0].Secrets, files[0].Ruled = s.program.Secrets(), e.ruledSecrets(s)
	}
	return files, outcomes, nil
}
