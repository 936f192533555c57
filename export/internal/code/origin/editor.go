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
	// quiet has the addresses of the imports for which the provider's Update need not run.
	quiet map[string]bool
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
	quiet := map[string]bool{}
	for _, resource := range session.Resources {
		if resource.Importing && !slices.ContainsFunc(resource.Findings, keepsUpdate) {
			quiet[resource.Address] = true
		}
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.siblings, e.wanted, e.pending, e.quiet = siblings, wanted, pending, quiet; e.run == nil {
		e.run = &Run{Engine: session.Engine, Run: session.Run, Resources: session.Resources}
	}
}

// keepsUpdate reports whether a finding stays in the plan: by a decision, or as one that is harmless and so needs no edit.
func keepsUpdate(finding *model.Finding) bool {
	_, stays := finding.Left()
	return stays && len(finding.Properties) > 0 && (finding.Decision != nil || finding.Effect == model.EffectNone)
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
	return &solver{program: program, folder: e.folder, run: run, siblings: e.siblings, wanted: e.wanted, pending: e.pending, quiet: e.quiet,
		inputs: map[*model.Resource]*subject{}}
}

func (e *editor) VarFiles() []string {
	e.busy.Lock()
	defer e.busy.Unlock()
	if program, ok := e.solver().program.(edit.VarFiler); ok {
		return program.VarFiles()
	}
	return nil
}

func (e *editor) Overrides() []edit.Override {
	e.busy.Lock()
	defer e.busy.Unlock()
	if program, ok := e.solver().program.(edit.Overridden); ok {
		return program.Overrides()
	}
	return nil
}

func (e *editor) SharedImports() string {
	e.busy.Lock()
	defer e.busy.Unlock()
	if program, ok := e.solver().program.(edit.Importer); ok {
		return program.SharedImports()
	}
	return ""
}

func (e *editor) CheckTarget() error {
	e.busy.Lock()
	defer e.busy.Unlock()
	if program, ok := e.solver().program.(edit.Targeter); ok {
		return program.CheckTarget()
	}
	return nil
}

func (e *editor) Covered(run model.Run, blocks []string) map[string]bool {
	if language, ok := e.Language.(edit.Expander); ok {
		return language.Covered(run, blocks)
	}
	return nil
}

func (e *editor) Evaluated(resource *model.Resource) model.Value {
	e.busy.Lock()
	defer e.busy.Unlock()
	return e.solver().subject(resource).value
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
