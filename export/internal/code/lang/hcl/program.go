// Package hcl reads Terraform, OpenTofu and Terragrunt programs, evaluates them, and prints changes
// to them.
package hcl

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

type language struct {
	folder   *source.Folder
	varFiles []string
	files    *source.Memo[*source.File, *parsedFile]

	// declared serves Configured, which is asked before the engine is known.
	mutex    sync.Mutex
	declared func() (*world, error)
}

// Open returns the editor of the root module or the Terragrunt unit in folder. It parses nothing yet.
func Open(folder *source.Folder, varFiles []string) (edit.Editor, error) {
	suffixes := append([]string{unitName}, tofuSuffixes...)
	folder = folder.WithNeighbours(suffixes...)
	names, err := folder.List(".", suffixes...)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, errors.New("it has no .tf or .tofu files; give --program the folder in which you run the plan")
	}
	for _, name := range varFiles {
		if _, err := folder.Read(name); err != nil && !errors.Is(err, source.ErrOutside) {
			return nil, fmt.Errorf("--var-file %w", err)
		}
	}
	l := &language{folder: folder, varFiles: varFiles, files: &source.Memo[*source.File, *parsedFile]{}}
	l.declared = sync.OnceValues(func() (*world, error) {
		s := l.sources("")
		return s.evaluate(s.environment("."))
	})
	return origin.NewEditor(folder, l), nil
}

func (l *language) sources(engine string) *sources {
	if engine == "terraform" {
		return &sources{folder: l.folder, suffixes: terraformSuffixes, files: l.files}
	}
	return &sources{folder: l.folder, suffixes: tofuSuffixes, files: l.files}
}

// declarationAt finds a resource's block without evaluating anything. It also returns the place
// that it got to.
func (w *world) declarationAt(address model.Address) (d declaration, place model.Position, err error) {
	m := w.root.module
	for i, call := range address.Modules {
		if d, err = m.declaration(blockID{kind: "module", first: call.Name}); len(d) > 0 {
			place = d[0].place()
		}
		if err == nil {
			m, err = w.called(w.environment, m, address.Modules[:i], d)
		}
		if err != nil {
			return nil, place, err
		}
	}
	if d, err = m.declaration(resourceID(address)); len(d) > 0 {
		place = d[0].place()
	}
	return d, place, err
}

func resourceID(a model.Address) blockID {
	if a.Mode == "" {
		return blockID{"resource", a.Type, a.Name}
	}
	return blockID{a.Mode, a.Type, a.Name}
}

// program is the environment under review, and the others that its files serve.
type program struct {
	*sources
	current    func() (*world, error)
	repository func() *repository
	secrets    func() []string
	// target says why the diff is not of this program, if it is not.
	target func() error
	// others has the environments that have been looked at, by their folder.
	others    map[string][]*world
	adoptions *adoptions // found on first use
}

func (l *language) Program(run origin.Run) origin.Program {
	p := &program{sources: l.sources(run.Engine), others: map[string][]*world{}}
	p.repository, p.secrets = sync.OnceValue(p.survey), sync.OnceValue(p.findSecrets)
	p.target = sync.OnceValue(func() error { return cmp.Or(p.checkProgram(), p.checkBinding()) })
	p.current = sync.OnceValues(func() (*world, error) {
		e := p.environment(".")
		e.run, e.varFiles, e.listsAll = run, slices.Clone(l.varFiles), run.Variables.Kind() != model.Absent
		w, err := p.evaluate(e)
		if err == nil {
			if e.exported = p.repository().outputs; len(e.varFiles) == 0 {
				e.original = p.repository().original(p.folder)
			}
			w.adopt(sync.OnceValue(func() []string { return p.repository().varFilesFor(w) }))
			p.others["."] = p.evaluateAll(p.repository().variants(w, ""))
			w.mark(p.others["."], p.repository())
			e.isShared = func(name string) bool { return len(p.users(map[string]*parsedFile{name: nil})) > 0 }
		}
		return w, err
	})
	return p
}

func (p *program) VarFiles() []string {
	if w, err := p.current(); err == nil {
		return w.varFiles
	}
	return nil
}

// evaluateAll gives an environment that cannot be evaluated a world with no root.
func (p *program) evaluateAll(environments []*environment) (worlds []*world) {
	for _, e := range environments {
		w, err := p.evaluate(e)
		if err != nil && len(e.varFiles) > 0 { // without the file, its variables are unknown or have their defaults
			w, err = p.evaluate(e.variant(e.name, e.workspace))
		}
		if err != nil {
			w = &world{environment: e}
		}
		worlds = append(worlds, w)
	}
	return worlds
}

// find returns the diff's instance at an address or, with an error, the place that it got to.
func (p *program) find(text string) (m *member, place model.Position, err error) {
	w, err := p.current()
	if err == nil {
		m, place, err = p.locate(w, text)
	}
	if err == nil {
		_, err = p.checkResource(w, m)
	}
	if err == nil {
		err = p.target()
	}
	return m, place, err
}

func (p *program) locate(w *world, text string) (m *member, place model.Position, err error) {
	address, ok := model.ParseAddress(text)
	switch {
	case !ok:
		return nil, place, edit.Refuse("%q is not the address of a resource.", text)
	case address.IsDeposed():
		return nil, place, edit.Refuse("This is a deposed object, and the code describes its successor.")
	case address.Label != "":
		return nil, place, edit.Refuse("Several plans in the input have this address, and settle cannot tell which is this program's. Give it one plan at a time.")
	}
	if _, place, err = w.declarationAt(address); err != nil {
		return nil, place, err
	}
	in, vague := w.root, false
	for _, call := range address.Modules {
		if m, err = in.find(blockID{kind: "module", first: call.Name}, call.Key); err == nil {
			vague = vague || m == m.any
			in, err = m.module()
		}
		if err != nil {
			return nil, place, err
		}
	}
	if m, err = in.find(resourceID(address), address.Key); err != nil {
		return nil, place, err
	}
	if m.name() != text || vague || m == m.any {
		block := address.Block().String()
		known := w.aliases[block]
		put((*map[string]model.Address)(&known), text, address)
		put(&w.aliases, block, known)
	}
	return m, place, nil
}

func (in *instance) find(id blockID, key model.Value) (*member, error) {
	x, err := in.expand(id)
	if err != nil {
		return nil, err
	}
	count := len(x.members)
	m, ok := x.member(key)
	if !ok {
		return nil, edit.Refuse("The program has no %s: it has changed since the diff was made, or the diff is of another environment.", x.address(key))
	}
	if block := x.address(model.Value{}); len(x.members) > count && !key.Unset() {
		known := in.keysOf(block)
		in.keys[block.String()] = append(known, key)
	}
	return m, nil
}

// placeOnly is the term of a resource that cannot be evaluated.
type placeOnly struct {
	textOnly
	place model.Position
}

func (p placeOnly) Hop() model.Hop { return model.Hop{Position: p.place} }

func (p *program) Inputs(resource *model.Resource) (origin.Term, error) {
	m, place, err := p.findBound(resource)
	if err != nil {
		return placeOnly{place: place}, err
	}
	return m.inputs(), nil
}

func (p *program) Arrange(e *edit.Edit) (origin.Arrangement, error) {
	if e.Op != edit.Ignore {
		return p.adopt(e)
	}
	m, place, err := p.findBound(e.Resource)
	if err != nil {
		return origin.Arrangement{Place: place}, err
	}
	return p.ignore(m, e)
}

func (p *program) Moves(files []draft.File) (moves []origin.Move, _ error) {
	current, err := p.current()
	if err != nil {
		return nil, err
	}
	after, err := p.with(files)
	if err != nil {
		return nil, err
	}
	for _, file := range files {
		if what, user := p.unfollowedUse(file.Before.Path); user != "" {
			moves = append(moves, origin.Move{Address: "a use of the " + what + " in " + user, Unsure: true})
		}
	}
	for _, before := range append([]*world{current}, p.users(after.edited)...) {
		before.steps = 0
		if before.root == nil || before.dir != "." && before.isUnclear(after.edited) {
			if slices.ContainsFunc(files, func(f draft.File) bool {
				return before.dir == "." || strings.HasPrefix(before.dir, "..") && p.repository().names(before.dir, f.Before.Path) || strings.HasPrefix(f.Before.Path, "../")
			}) {
				moves = append(moves, origin.Move{Address: before.name, Unsure: true})
			}
		}
		if before.root == nil {
			continue
		}
		if edited, err := after.evaluate(before.environment); err != nil {
			moves = append(moves, origin.Move{Environment: before.name, Address: "whether the program can be evaluated"})
		} else {
			moves = append(moves, compare(before, edited)...)
		}
		moves = append(moves, before.handedMoves(after.edited)...)
	}
	return moves, nil
}

// unfollowedUse returns a file that settle cannot follow and that may use the named one, or its module, and says which.
func (p *program) unfollowedUse(name string) (what, user string) {
	if affix.Ends(name, tofuSuffixes...) {
		return "module", cmp.Or(p.repository().claimant(p.folder, path.Dir(name)), p.folder.User(name, p.follows))
	}
	return "file", p.folder.User(name, p.follows)
}

// isUnclear reports whether another root module may call an edited module in a way that cannot be read.
func (w *world) isUnclear(edited map[string]*parsedFile) bool {
	return (w.root.module.fault != nil || w.sourceUnknown) && slices.ContainsFunc(slices.Collect(maps.Keys(edited)), func(name string) bool { return affix.Ends(name, tofuSuffixes...) })
}

// users returns the other environments that may read the files.
func (p *program) users(edited map[string]*parsedFile) []*world {
	current, _ := p.current() // an edit has been found in it
	r, users := p.repository(), slices.Clone(p.others["."])
	for _, dir := range slices.Sorted(maps.Keys(r.uses)) {
		if dir == "." || dir == current.root.module.dir || r.called[dir] || !r.reaches(dir, edited, map[string]bool{}) {
			continue
		}
		if _, ok := p.others[dir]; !ok {
			e := p.environment(dir)
			e.name = dir
			if p.others[dir] = p.evaluateAll([]*environment{e}); p.others[dir][0].root != nil {
				p.others[dir] = append(p.others[dir], p.evaluateAll(r.variants(p.others[dir][0], dir+", "))...)
			}
		}
		users = append(users, p.others[dir]...)
	}
	return users
}

// IsShared implements origin.Sharing. An import or a move goes into the root module, and all else into the declaration.
func (p *program) IsShared(e *edit.Edit) bool {
	w, err := p.current()
	if err != nil {
		return false
	}
	if address, ok := model.ParseAddress(e.Resource.Address); ok && e.Op != edit.Import && e.Op != edit.Move {
		if d, _, err := w.declarationAt(address); err == nil {
			return p.elsewhere(d[0].file.Path) != ""
		}
	}
	return slices.ContainsFunc(w.root.module.files, func(f *parsedFile) bool { return p.elsewhere(f.file.Path) != "" })
}

// KeepsNullKeys implements origin.NullKeeping, since only providers made with the older SDK drop such keys.
func (*program) KeepsNullKeys() {}
