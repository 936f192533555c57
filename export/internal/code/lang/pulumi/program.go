package pulumi

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// program is a project with one stack under review. It implements origin.Program.
type program struct {
	*project
	stack, projectName string
	stacks             map[string]string // the file of each
	others             []*program
	referenced         map[string]string // see referencedOutputs
	evaluated          map[string]bool   // see evaluates
	takenNextDoor      map[string]bool   // see isTakenNextDoor
	scanned            []script          // see scripts
	allScripts         func() []script   // shared with the others
	session            *model.Session
	byName             map[string][]*model.Resource

	// loose names the files that are run beside the entry, for the edits in hand.
	loose    []string
	looseKey string
	hurried  bool // only a short run is allowed
	runs     map[runKey]*run
	named    map[runKey][]string // see namedStacks
	guides   map[string]*guide   // by address
	nodes    map[nodeKey]*printer
	imported map[string]fileImports // by path, see importsOf
	// imports holds the ids that resources are to be imported by, by their identity.
	imports map[uint64]string
	// listed holds the paths and URNs that edits add to ignoreChanges or aliases, or take out.
	listed []model.Value
}

type runKey struct {
	stack, loose string
	hurried      bool
}

// run is the program as it is, evaluated for a stack.
type run struct {
	*eval.Result
	named   map[string][]*eval.Declaration
	unnamed []*eval.Declaration
	files   map[*source.File]bool
	atCall  map[*form.Node][]*eval.Declaration // what each call declares
	// resources has the diff's resource for each declaration that has been found.
	resources map[*eval.Declaration]*model.Resource
	typed     []*form.Unit // see typedUnits
	// These are nil until an edit is checked.
	paths     *eval.Paths
	readers   []heldReader
	outsiders []outsider
}

// heldReader is a reader, and the fingerprint of what it gets.
type heldReader struct {
	eval.Reader
	print uint64
}

func newProgram(project *project, stack string) *program {
	return &program{
		project: project, stack: model.StackName(stack), projectName: project.settings.Name,
		runs: map[runKey]*run{}, named: map[runKey][]string{}, guides: map[string]*guide{}, imported: map[string]fileImports{}, nodes: map[nodeKey]*printer{},
		takenNextDoor: map[string]bool{},
		allScripts:    sync.OnceValue(func() []script { return repositoryScripts(project.Folder) }),
	}
}

// prepare takes from the edits the stack, if that is not known yet, and the names of properties.
func (p *program) prepare(edits []edit.Edit) {
	if p.stacks == nil {
		p.stacks = p.stackFiles()
	}
	p.loose, p.looseKey, p.imports, p.listed = nil, "", map[uint64]string{}, nil
	for _, e := range edits {
		if urn, ok := model.ParseURN(e.Resource.Address); ok && p.stack == "" {
			p.stack, p.projectName = urn.Stack, cmp.Or(p.projectName, urn.Project)
		}
		if p.stack == "" && len(p.stacks) == 1 {
			p.stack = slices.Collect(maps.Keys(p.stacks))[0]
		}
		p.guideOf(e.Resource).learn(e.Path, e.Value, e.Old)
	}
}

// widen adds the project's other files to the run, if the program is not seen to reach a resource or
// loads modules that cannot be told.
func (p *program) widen(edits []edit.Edit) {
	var classes []string
	for _, e := range edits {
		if class := form.ParseType(e.Resource.Type).Class; !slices.Contains(classes, class) && (len(p.candidates(e.Resource)) == 0 || p.isBeyondRun(e.Resource.Source)) {
			classes = append(classes, class)
		}
	}
	blind := slices.ContainsFunc(p.own().Effects, func(effect eval.Effect) bool { return effect.What == eval.UnknownImport })
	if (blind || len(classes) > 0) && len(p.language.Suffixes) > 0 {
		p.loose = p.looseFiles(classes)
		p.looseKey = fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(p.loose, "\n"))))
	}
}

// isBeyondRun reports whether a position lies in a source file that the program is not seen to load.
func (p *program) isBeyondRun(at model.Position) bool {
	file, err := p.Read(p.original(at).File)
	return err == nil && !form.IsDocument(file.Path) && !p.own().files[file]
}

// baseline returns the run of the program as it is.
func (p *program) baseline(stack string) *run {
	key := runKey{stack, p.looseKey, p.hurried}
	// A hurried run that came to its end serves again, unless it lacks what the scripts say.
	if early := p.runs[runKey{stack, p.looseKey, true}]; p.runs[key] == nil && early != nil && early.Err == nil && len(p.scripted(stack)) == 0 {
		p.runs[key] = early
	}
	if p.runs[key] == nil {
		r := &run{
			Result: p.evaluate(p.project, stack), named: map[string][]*eval.Declaration{},
			atCall: map[*form.Node][]*eval.Declaration{}, resources: map[*eval.Declaration]*model.Resource{},
		}
		r.files = map[*source.File]bool{}
		for _, unit := range r.Units {
			r.files[unit.File] = true
		}
		for _, d := range r.Declarations {
			r.atCall[d.Calls[0].Node] = append(r.atCall[d.Calls[0].Node], d)
			if name, ok := d.Name.Text(); ok {
				r.named[name] = append(r.named[name], d)
			} else {
				r.unnamed = append(r.unnamed, d)
			}
		}
		p.runs[key] = r
	}
	return p.runs[key]
}

func (p *program) own() *run { return p.baseline(p.stack) }

func (p *program) evaluate(files eval.Files, name string) *eval.Result {
	return p.evaluateAs(files, name, name == p.stack)
}

// evaluateAs takes a key that the files lack for unset if the diff shows the stack's config, and else for unknown where it may be set.
func (p *program) evaluateAs(files eval.Files, name string, inDiff bool) *eval.Result {
	stack := eval.Stack{Name: name}
	if !p.hurried {
		stack.Scripted = p.scripted(name)
	}
	return p.evaluateWith(files, stack, inDiff)
}

// evaluateWith adds to a stack what the files give it, and runs it.
func (p *program) evaluateWith(files eval.Files, stack eval.Stack, inDiff bool) *eval.Result {
	name := stack.Name
	stack.Project = p.projectName
	stack.ProjectFile, _ = files.Unit(p.settings.file) // without it, the project gives no config
	var broken []eval.Broken
	if file := p.stacks[name]; file != "" {
		var err error
		if stack.File, err = files.Unit(file); err != nil {
			stack.Elsewhere = fmt.Sprintf("a file that cannot be read (%v)", err)
		} else if !inDiff && p.hasEnvironment(name) {
			stack.Elsewhere = "the stack's environment"
		}
	} else if !inDiff {
		stack.Elsewhere = "the config of a stack that has no file"
	}
	entry, err := p.language.Entry(p.project)
	if err != nil {
		broken = append(broken, eval.Broken{Name: p.Main(), Err: err})
	}
	result := eval.Run(eval.Program{Language: p.language, Files: files, Entry: entry, Loose: p.loose, Hurried: p.hurried}, stack)
	result.Broken = append(result.Broken, broken...)
	return result
}

// Inputs implements origin.Program.
func (p *program) Inputs(resource *model.Resource) (origin.Term, error) {
	found, err := p.find(resource)
	if found.Declaration == nil {
		return nil, err
	}
	if err == nil && found.Many {
		err = edit.Refuse("The declaration may make several resources, which settle cannot tell apart: their name comes from %s.", found.Name.Reason())
	}
	return p.inputs(found.Declaration, resource, p.own().Untransformed(found.Declaration, resource.Type)), err
}

// KeepsNullKeys implements origin.NullKeeping, since only providers made with Terraform's older SDK drop such keys.
func (*program) KeepsNullKeys() {}

// EachResource implements origin.Program. A class tells a type only if the diff has a resource of that type.
func (p *program) EachResource(wanted func(string) bool, visit func(string, model.Value)) {
	types := map[string]bool{}
	for _, resource := range p.session.Resources {
		types[resource.Type] = true
	}
	for _, address := range p.session.Run.Addresses {
		if urn, ok := model.ParseURN(address); ok {
			types[urn.Type] = true
		}
	}
	for _, d := range p.own().Declarations {
		if d.Token != "" {
			types[d.Token] = true
		}
	}
	for typ := range types {
		if !wanted(typ) {
			continue
		}
		for _, d := range p.own().Declarations {
			if !d.Component && p.isOfType(d, typ) {
				visit(typ, p.inputs(d, nil, d.Inputs).At(nil))
			}
		}
	}
}

// Secrets implements origin.Program.
func (p *program) Secrets() (secrets []string) {
	for _, r := range p.runs {
		secrets = append(secrets, r.Secrets...)
	}
	slices.Sort(secrets)
	return slices.Compact(secrets)
}
